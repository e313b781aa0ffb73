//! Volume, interface size, full screen and motion.

use std::ops::RangeInclusive;

use bevy::{prelude::*, ui_widgets::observe, window::PrimaryWindow};

use super::{AddMenu, Menu, MenuBuilder, Refresh, back_button, opens};
use crate::{
    game::{
        saves::Settings,
        ui::{Adjust, Focusable, Type, button, largest_setting, on_off, stepper},
    },
    store,
};

pub(super) fn plugin(app: &mut App) {
    app.add_menu(Menu::Settings, draw);
}

fn draw(
    mut menu: MenuBuilder,
    settings: Res<Settings>,
    window: Single<&Window, With<PrimaryWindow>>,
) {
    let percent = |share: f32| format!("{:.0}%", 100.0 * share);
    menu.dialog("Settings", 420, |ui| {
        ui.spawn(setting("Volume", &percent(settings.volume), |settings, by| {
            settings.volume = tenths(settings.volume, by, store::Settings::VOLUME);
        }));
        ui.spawn(setting("Interface size", &percent(settings.ui_scale), |settings, by| {
            settings.ui_scale = tenths(settings.ui_scale, by, store::Settings::UI_SCALE);
        }));
        if settings.ui_scale > largest_setting(&window) + 0.01 {
            let most = percent(largest_setting(&window));
            ui.spawn(Type::SMALL.text(&format!("This window has room for {most}.")));
        }
        ui.spawn(setting("Full screen", on_off(settings.fullscreen), |settings, _| {
            settings.fullscreen ^= true
        }));
        ui.spawn(setting("Reduced motion", on_off(settings.reduced_motion), |settings, _| {
            settings.reduced_motion ^= true;
        }));
        ui.spawn((button("Controls"), opens(Menu::Controls)));
        ui.spawn(back_button("Back"));
    });
}

fn setting(label: &str, value: &str, change: fn(&mut store::Settings, i32)) -> impl Bundle + use<> {
    let adjust = move |adjust: On<Adjust>,
                       mut settings: ResMut<Settings>,
                       mut refresh: MessageWriter<Refresh>| {
        change(&mut settings, adjust.by);
        refresh.write_default();
    };
    (stepper(label, value), Focusable, observe(adjust))
}

fn tenths(value: f32, by: i32, within: RangeInclusive<f32>) -> f32 {
    (((10.0 * value).round() + by as f32) / 10.0).clamp(*within.start(), *within.end())
}
