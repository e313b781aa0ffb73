//! Grows the interface with the window, and never past what the window can hold.

use bevy::prelude::*;

use crate::game::{Phase, saves::LiveSettings};

/// Above this window size the interface grows.
const USUAL: Vec2 = Vec2::new(1440.0, 810.0);
/// Every screen is laid out to fit in this many interface pixels.
const SMALLEST: Vec2 = Vec2::new(1000.0, 600.0);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(PixelDensity(1.0));
    app.add_systems(Update, fit_window.in_set(Phase::Input));
}

/// The screen's pixels to one of the interface's.
#[derive(Resource, Clone, Copy, Deref, PartialEq)]
pub struct PixelDensity(f32);

/// The highest setting of the interface's size that this window has room for.
pub fn largest_setting(window: &Window) -> f32 {
    (window.size() / SMALLEST).min_element() / usual_scale(window)
}

fn usual_scale(window: &Window) -> f32 {
    (window.size() / USUAL).min_element().max(1.0)
}

fn fit_window(
    window: Single<&Window>,
    settings: Res<LiveSettings>,
    scale: ResMut<UiScale>,
    mut density: ResMut<PixelDensity>,
) {
    let wanted = usual_scale(&window) * settings.ui_scale.min(largest_setting(&window));
    // In steps, since every new scale draws the font and the icons again.
    let stepped = ((wanted * 20.0 + 0.01).floor() / 20.0).max(0.25);
    scale.map_unchanged(|scale| &mut scale.0).set_if_neq(stepped);
    density.set_if_neq(PixelDensity(stepped * window.scale_factor()));
}
