//! Walls, floors and street, as a tilemap for each chunk.

use std::sync::Arc;

use bevy::asset::uuid_handle;
use bevy_ecs_tilemap::prelude::*;

use super::{
    Furnishing,
    chunks::{Chunk, InChunk},
    sight::Scenery,
    world_of,
};
use crate::game::prelude::*;
use crate::{
    picture::Ground,
    rules::{Grid, Pos},
};

/// The tilemap renderer never frees a texture, so every tileset goes by this one handle.
pub const TILESET: Handle<Image> = uuid_handle!("6b1f6a0e-52c3-4a8e-9d53-1f0c7be4a7d2");

pub(super) fn plugin(app: &mut App) {
    let outdated = resource_changed::<Scenery>
        .or_eager(resource_changed::<Dimmed>)
        .or_eager(any_match_filter::<Added<Chunk>>);
    app.init_resource::<Dimmed>().add_observer(lay_tiles);
    app.add_systems(Update, paint_tiles.run_if(outdated).in_set(Furnishing::Fill));
}

/// The tiles of the map to show in shadow.
#[derive(Resource, Clone, Default, PartialEq)]
pub struct Dimmed(pub Option<Arc<Grid<bool>>>);

impl Dimmed {
    pub(super) fn tint_at(&self, pos: Pos) -> Srgba {
        let is_dim = self.0.as_ref().and_then(|dimmed| dimmed.get(pos)) == Some(&true);
        if is_dim { Srgba::rgb(0.42, 0.42, 0.5) } else { Srgba::WHITE }
    }
}

#[derive(Component)]
struct GroundTile(Pos);

fn lay_tiles(added: On<Add, Chunk>, mut commands: Commands, chunks: Query<&Chunk>) -> Result {
    let (tilemap, tiles) = (added.entity, chunks.get(added.entity)?.tiles());
    // A tilemap counts its rows from the bottom.
    let origin = Pos::new(tiles.min.x, tiles.max.y);
    let size = UVec2::splat(Chunk::SIDE as u32);
    let mut storage = TileStorage::empty(size.into());
    for pos in tiles.positions() {
        let position = TilePos::new(pos.x.abs_diff(origin.x), pos.y.abs_diff(origin.y));
        let tile = TileBundle { position, tilemap_id: TilemapId(tilemap), ..default() };
        storage.set(&position, commands.spawn((GroundTile(pos), tile, InChunk(tilemap))).id());
    }
    commands.entity(tilemap).insert(TilemapBundle {
        size: size.into(),
        storage,
        transform: Transform::from_translation(world_of(origin).extend(0.0)),
        grid_size: TilemapGridSize::new(1.0, 1.0),
        tile_size: TilemapTileSize::new(1.0, 1.0),
        texture: TilemapTexture::TextureContainer(TILESET),
        render_settings: TilemapRenderSettings { render_chunk_size: size, ..default() },
        ..default()
    });
    Ok(())
}

/// Touches only the tiles that differ, since each has its chunk meshed again.
fn paint_tiles(
    scenery: Res<Scenery>,
    dimmed: Res<Dimmed>,
    tiles: Query<(&GroundTile, &mut TileTextureIndex, &mut TileVisible, &mut TileColor)>,
) {
    for (&GroundTile(pos), mut index, mut visible, color) in tiles {
        let ground = scenery.ground_at(pos);
        index.set_if_neq(TileTextureIndex(ground.map_or(0, Ground::index) as u32));
        visible.set_if_neq(TileVisible(ground.is_some()));
        color.map_unchanged(|color| &mut color.0).set_if_neq(dimmed.tint_at(pos).into());
    }
}
