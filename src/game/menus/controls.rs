//! Choosing keys and gamepad buttons.

use bevy::{
    input::keyboard::Key,
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::{AddMenu, Canvas, GoBack, Menu, Refresh, Show, back_button};
use crate::game::{
    Phase,
    input::{BINDABLE, Bindings, Device, Press},
    saves::Settings,
    ui::{
        Focusable, Look, Type, Ui, button, button_frame,
        layout::{centred, column, filling, row, scrolling},
        palette,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Rebinding>()
        .add_menu(Menu::Controls, draw)
        .add_menu(Menu::Rebind, draw_prompt);
    app.add_systems(Update, bind.run_if(in_state(Menu::Rebind)).in_set(Phase::Act));
}

/// A row of [`BINDABLE`], and the device that it is to be bound on.
#[derive(Resource, Default, Clone, Copy)]
struct Rebinding(usize, Device);

fn draw(mut canvas: Canvas, settings: Res<Settings>) {
    let bindings = Bindings::of(&settings);
    canvas.dialog("Controls", 640, |ui| {
        ui.spawn(row(6)).with_children(|ui| {
            ui.spawn(Node { width: px(110), ..default() });
            for device in ["KEYBOARD", "GAMEPAD"] {
                ui.spawn((filling(centred(row(0))), children![Type::CAPTION.line(device)]));
            }
        });
        ui.spawn(scrolling(column(3))).with_children(|ui| {
            for (index, bindable) in BINDABLE.iter().enumerate() {
                ui.spawn(Node { flex_shrink: 0.0, ..row(6) }).with_children(|ui| {
                    ui.spawn((
                        Type::BODY.line(bindable.label),
                        Node { width: px(110), ..default() },
                    ));
                    for device in [Device::Keyboard, Device::Gamepad] {
                        cell(ui, &bindings, Rebinding(index, device));
                    }
                });
            }
        });
        ui.spawn((
            Node { justify_content: JustifyContent::FlexEnd, ..row(8) },
            children![(button("Restore the defaults"), observe(restore)), back_button("Back")],
        ));
    });
}

fn cell(ui: &mut Ui, bindings: &Bindings, cell: Rebinding) {
    let Rebinding(index, device) = cell;
    let names = bindings.names(&BINDABLE[index], device).join(",  ");
    let (text, color) = match bindings.conflict(&BINDABLE[index], device) {
        Some(other) => (format!("{names}  (also {other})"), palette::FAULT),
        None => (names, palette::TEXT),
    };
    let ask = move |_: On<Activate>, mut commands: Commands| {
        commands.insert_resource(cell);
        commands.trigger(Show(Menu::Rebind));
    };
    let frame = button_frame(Node { height: px(30), ..filling(centred(row(0))) }, Look::Raised);
    ui.spawn((frame, Focusable, observe(ask), children![Type::SMALL.colored(color).line(&text)]));
}

fn restore(_: On<Activate>, mut settings: ResMut<Settings>, mut refresh: MessageWriter<Refresh>) {
    settings.bindings.clear();
    refresh.write_default();
}

fn draw_prompt(mut canvas: Canvas, rebinding: Res<Rebinding>) {
    let Rebinding(index, device) = *rebinding;
    canvas.dialog(BINDABLE[index].label, 420, |ui| {
        ui.spawn(Type::BODY.text(match device {
            Device::Keyboard => "Press the key to use, or Esc to keep the old one.",
            Device::Gamepad => "Press the button to use, or Start to keep the old one.",
        }));
        ui.spawn(back_button("Cancel"));
    });
}

fn bind(
    mut commands: Commands,
    mut presses: MessageReader<Press>,
    rebinding: Res<Rebinding>,
    mut settings: ResMut<Settings>,
) {
    let Some(press) = presses.read().next() else { return };
    let cancels = match press {
        Press::Key(key) => key.key == Key::Escape,
        Press::Pad(button) => *button == GamepadButton::Start,
    };
    if !cancels && press.device() == rebinding.1 {
        Bindings::rebind(&mut settings, &BINDABLE[rebinding.0], press);
    }
    commands.trigger(GoBack);
}
