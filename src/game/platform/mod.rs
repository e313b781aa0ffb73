//! All that needs a real window, GPU or loudspeaker. Headless tests run the game without it.

mod art;
mod idle;
mod speaker;
mod window;

use bevy::prelude::*;
use bevy_ecs_tilemap::TilemapPlugin;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((window::plugin, TilemapPlugin, art::plugin, idle::plugin, speaker::plugin));
}
