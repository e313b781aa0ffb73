//! Volume, interface size, full screen and motion.

use std::ops::RangeInclusive;

use crate::game::prelude::*;
use crate::store::Settings;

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
        ui.spawn((RoomNote, Type::SMALL.text(""), HiddenIfEmpty));
        ui.spawn(setting_stepper("Full screen", Setting::FullScreen));
        ui.spawn(setting_stepper("Reduced motion", Setting::ReducedMotion));
        ui.spawn((button("Controls"), opens(Menu::Controls)));
        ui.spawn(back_button("Back"));
    });
}

fn setting_stepper(label: &str, setting: Setting) -> impl Bundle + use<> {
    let change = move |adjust: On<Adjust>, mut settings: ResMut<LiveSettings>| match setting {
        Setting::Volume => add_tenths(&mut settings.volume, adjust.by, Settings::VOLUME),
        Setting::InterfaceSize => add_tenths(&mut settings.ui_scale, adjust.by, Settings::UI_SCALE),
        Setting::FullScreen => settings.fullscreen ^= true,
        Setting::ReducedMotion => settings.reduced_motion ^= true,
    };
    (stepper(label, ""), setting, Focusable, observe(change))
}

fn add_tenths(value: &mut f32, tenths: i32, within: RangeInclusive<f32>) {
    *value =
        (((10.0 * *value).round() + tenths as f32) / 10.0).clamp(*within.start(), *within.end());
}

fn show_values(settings: Res<LiveSettings>, steppers: Query<(&Setting, &mut Words)>) {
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
    settings: Res<LiveSettings>,
    window: Single<&Window>,
    mut note: Single<&mut Words, With<RoomNote>>,
) {
    let most = largest_setting(&window);
    let room = format!("This window has room for {}.", percentage(most));
    note.set_if_neq(if settings.ui_scale > most + 0.01 { Words(room) } else { default() });
}

fn percentage(share: f32) -> String {
    format!("{:.0}%", 100.0 * share)
}
