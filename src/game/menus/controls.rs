//! Choosing keys and gamepad buttons.

use crate::game::input::{Bindings, CANCELS_REBINDING, Device, Press};
use crate::game::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Controls), spawn);
    app.add_systems(OnEnter(Menu::Rebind), spawn_prompt);
    app.add_systems(Update, rebind.run_if(in_state(Menu::Rebind)).in_set(Phase::Act));
    app.add_systems(Update, show_bindings.in_set(Phase::Direct));
}

/// A button for one row of the [`Bindings`] on one device.
#[derive(Component, Clone, Copy)]
struct BindingButton {
    row: usize,
    device: Device,
}

#[derive(Resource)]
struct Rebinding(BindingButton);

fn spawn(mut menu: MenuBuilder, bindings: Res<Bindings>) {
    let first_column = || Node { width: px(110), ..default() };
    let rebindable = bindings.iter().enumerate().filter(|(_, control)| control.saved_as.is_some());
    menu.dialog("Controls", 640, |ui| {
        let heading = |name| (filling(centred(row(0))), children![Type::CAPTION.line(name)]);
        ui.spawn((row(6), children![first_column(), heading("KEYBOARD"), heading("GAMEPAD")]));
        ui.spawn(scrolling(column(3))).with_children(|ui| {
            for (index, control) in rebindable {
                ui.spawn((
                    rigid(row(6)),
                    children![
                        (Type::BODY.line(control.label), first_column()),
                        binding_button(index, Device::Keyboard),
                        binding_button(index, Device::Gamepad),
                    ],
                ));
            }
        });
        let restore =
            |_: On<Activate>, mut settings: ResMut<LiveSettings>| settings.bindings.clear();
        ui.spawn((
            Node { justify_content: JustifyContent::FlexEnd, ..row(8) },
            children![(button("Restore the defaults"), observe(restore)), back_button("Back")],
        ));
    });
}

fn binding_button(index: usize, device: Device) -> impl Bundle {
    let button = BindingButton { row: index, device };
    let ask = move |_: On<Activate>, mut commands: Commands| {
        commands.insert_resource(Rebinding(button));
        commands.trigger(Show(Menu::Rebind));
    };
    (
        button_frame(Node { height: px(30), ..filling(centred(row(0))) }, Look::Raised),
        (button, Focusable, Name::new(format!("{device:?} {index}")), observe(ask)),
        children![Type::SMALL.line("")],
    )
}

fn show_bindings(
    bindings: Res<Bindings>,
    buttons: Query<(&BindingButton, &Children)>,
    mut texts: Query<(&mut Words, &mut TextColor)>,
) -> Result {
    for (&BindingButton { row, device }, parts) in buttons {
        let names = bindings[row].names(device).join(",  ");
        let (text, ink) = match bindings.conflict(&bindings[row], device) {
            Some(other) => (format!("{names}  (also {other})"), palette::FAULT),
            None => (names, palette::TEXT),
        };
        let (mut words, mut color) = texts.get_mut(parts[0])?;
        words.set_if_neq(Words(text));
        color.set_if_neq(TextColor(ink));
    }
    Ok(())
}

fn spawn_prompt(mut menu: MenuBuilder, rebinding: Res<Rebinding>, bindings: Res<Bindings>) {
    let BindingButton { row, device } = rebinding.0;
    let [cancel_key, cancel_button] = CANCELS_REBINDING;
    let (thing, cancel) = match device {
        Device::Keyboard => ("key", cancel_key),
        Device::Gamepad => ("button", cancel_button),
    };
    menu.dialog(bindings[row].label, 420, |ui| {
        let prompt = format!("Press the {thing} to use, or {cancel} to keep the old one.");
        ui.spawn(Type::BODY.text(&prompt));
        ui.spawn(back_button("Cancel"));
    });
}

fn rebind(
    mut commands: Commands,
    mut presses: MessageReader<Press>,
    (rebinding, bindings): (Res<Rebinding>, Res<Bindings>),
    mut settings: ResMut<LiveSettings>,
) {
    let Some(press) = presses.read().next() else { return };
    if press.device() == rebinding.0.device {
        bindings[rebinding.0.row].rebind(press, &mut settings);
    }
    commands.trigger(GoBack);
}
