//! Volume, interface size, full screen and motion.

use std::ops::RangeInclusive;

use bevy::{prelude::*, ui_widgets::observe, window::PrimaryWindow};

use crate::{
    game::{
        Menu, Phase,
        saves::Settings,
        ui::{
            Adjust, Focusable, MenuBuilder, Shown, Type, Words, back_button, button,
            largest_setting, on_off, opens, stepper,
        },
    },
    store,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Settings), spawn);
    app.add_systems(Update, (show_values, show_room).in_set(Phase::Direct));
}

#[derive(Component, Clone, Copy)]
enum Setting {
    Volume,
    InterfaceSize,
    FullScreen,
    ReducedMotion,
}

/// Says so when the window is too small for the chosen interface size.
#[derive(Component)]
struct RoomNote;

fn spawn(mut menu: MenuBuilder) {
    menu.dialog("Settings", 420, |ui| {
        ui.spawn(setting_stepper("Volume", Setting::Volume));
        ui.spawn(setting_stepper("Interface size", Setting::InterfaceSize));
        ui.spawn((RoomNote, Type::SMALL.text(""), Shown(false)));
        ui.spawn(setting_stepper("Full screen", Setting::FullScreen));
        ui.spawn(setting_stepper("Reduced motion", Setting::ReducedMotion));
        ui.spawn((button("Controls"), opens(Menu::Controls)));
        ui.spawn(back_button("Back"));
    });
}

fn setting_stepper(label: &str, setting: Setting) -> impl Bundle + use<> {
    let change = move |adjust: On<Adjust>, mut settings: ResMut<Settings>| match setting {
        Setting::Volume => add_tenths(&mut settings.volume, adjust.by, store::Settings::VOLUME),
        Setting::InterfaceSize => {
            add_tenths(&mut settings.ui_scale, adjust.by, store::Settings::UI_SCALE)
        }
        Setting::FullScreen => settings.fullscreen ^= true,
        Setting::ReducedMotion => settings.reduced_motion ^= true,
    };
    (stepper(label, ""), setting, Focusable, observe(change))
}

fn add_tenths(value: &mut f32, tenths: i32, within: RangeInclusive<f32>) {
    *value =
        (((10.0 * *value).round() + tenths as f32) / 10.0).clamp(*within.start(), *within.end());
}

fn show_values(settings: Res<Settings>, steppers: Query<(&Setting, &mut Words)>) {
    for (setting, mut words) in steppers {
        words.set_if_neq(Words(match setting {
            Setting::Volume => percentage(settings.volume),
            Setting::InterfaceSize => percentage(settings.ui_scale),
            Setting::FullScreen => on_off(settings.fullscreen).into(),
            Setting::ReducedMotion => on_off(settings.reduced_motion).into(),
        }));
    }
}

fn show_room(
    settings: Res<Settings>,
    window: Single<&Window, With<PrimaryWindow>>,
    note: Single<(&mut Words, &mut Shown), With<RoomNote>>,
) {
    let ((mut words, mut shown), most) = (note.into_inner(), largest_setting(&window));
    words.set_if_neq(Words(format!("This window has room for {}.", percentage(most))));
    shown.set_if_neq(Shown(settings.ui_scale > most + 0.01));
}

fn percentage(share: f32) -> String {
    format!("{:.0}%", 100.0 * share)
}
