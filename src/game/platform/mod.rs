//! All that needs a real window, GPU, loudspeaker or clipboard. Headless tests leave it out.

mod art;
mod clipboard;
mod idle;
mod speaker;
mod window;

use bevy_ecs_tilemap::TilemapPlugin;

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        window::plugin,
        TilemapPlugin,
        art::plugin,
        clipboard::plugin,
        idle::plugin,
        speaker::plugin,
    ));
}
