//! Walls, floors and street, as one tilemap.

use bevy::{asset::uuid_handle, prelude::*};
use bevy_ecs_tilemap::prelude::*;

use super::{Stage, world_of};
use crate::{
    game::Phase,
    picture::{Ground, Scene},
    rules::{Grid, Pos},
};

/// The tilemap renderer never frees a texture, so every tileset goes by this one handle.
pub const TILESET: Handle<Image> = uuid_handle!("6b1f6a0e-52c3-4a8e-9d53-1f0c7be4a7d2");

/// The side of the squares of tiles that are meshed and culled together.
const CHUNK: u32 = 32;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Dimmed>().add_systems(
        Update,
        (
            lay_ground.run_if(resource_changed::<Stage>),
            dim_ground.run_if(resource_changed::<Stage>.or_else(resource_changed::<Dimmed>)),
        )
            .chain()
            .in_set(Phase::Build),
    );
}

/// The tiles of the map to show in shadow.
#[derive(Resource, Default, PartialEq)]
pub struct Dimmed(pub Option<Grid<bool>>);

#[derive(Component, Deref)]
struct Laid(Scene);

impl Laid {
    /// Whole chunks, so that resizing a map by a tile seldom needs a new tilemap.
    fn size(&self) -> TilemapSize {
        let round_up = |tiles: usize| (tiles as u32).next_multiple_of(CHUNK);
        TilemapSize::new(round_up(self.ground().width()), round_up(self.ground().height()))
    }

    /// A tilemap counts its rows from the bottom.
    fn pos_of(&self, tile: &TilePos) -> Pos {
        Pos::new(tile.x as i32, (self.size().y - 1 - tile.y) as i32)
    }

    fn look_of(&self, tile: &TilePos) -> (TileTextureIndex, TileVisible) {
        let ground = self.ground().get(self.pos_of(tile)).copied().flatten();
        (TileTextureIndex(ground.map_or(0, Ground::index) as u32), TileVisible(ground.is_some()))
    }

    fn transform(&self) -> Transform {
        let Pos { x, y } = self.corner();
        Transform::from_translation(world_of(Pos::new(x, y + self.size().y as i32 - 1)).extend(0.0))
    }
}

fn lay_ground(
    mut commands: Commands,
    stage: Res<Stage>,
    old: Option<Single<(Entity, &Laid)>>,
    tiles: Query<(&TilePos, &mut TileTextureIndex, &mut TileVisible)>,
) {
    let laid = Laid(Scene::of(&stage));
    match old.map(Single::into_inner) {
        // An edit changes a few tiles, and only their chunks are meshed again.
        Some((tilemap, old)) if old.size() == laid.size() => {
            for (tile, mut index, mut visible) in tiles {
                let pos = laid.pos_of(tile);
                if old.ground().get(pos) != laid.ground().get(pos) {
                    (*index, *visible) = laid.look_of(tile);
                }
            }
            commands.entity(tilemap).insert((laid.transform(), laid));
        }
        old => {
            if let Some((tilemap, _)) = old {
                commands.entity(tilemap).despawn();
            }
            commands.queue(move |world: &mut World| spawn_tilemap(world, laid));
        }
    }
}

fn spawn_tilemap(world: &mut World, laid: Laid) {
    let (size, transform) = (laid.size(), laid.transform());
    let tilemap = world.spawn_empty().id();
    let positions = || (0..size.y).flat_map(|y| (0..size.x).map(move |x| TilePos { x, y }));
    let tiles = world.spawn_batch(positions().map(|position| {
        let (texture_index, visible) = laid.look_of(&position);
        let tilemap_id = TilemapId(tilemap);
        (TileBundle { position, texture_index, visible, tilemap_id, ..default() }, TileOf(tilemap))
    }));
    let mut storage = TileStorage::empty(size);
    for (tile, position) in tiles.zip(positions()) {
        storage.set(&position, tile);
    }
    world.entity_mut(tilemap).insert((
        laid,
        TilemapBundle {
            size,
            storage,
            transform,
            grid_size: TilemapGridSize::new(1.0, 1.0),
            tile_size: TilemapTileSize::new(1.0, 1.0),
            texture: TilemapTexture::TextureContainer(TILESET),
            render_settings: TilemapRenderSettings {
                render_chunk_size: UVec2::splat(CHUNK),
                ..default()
            },
            ..default()
        },
    ));
}

/// Ties tiles to their map's life. As children they would be walked by transform propagation.
#[derive(Component)]
#[relationship(relationship_target = Tiles)]
struct TileOf(Entity);

#[derive(Component)]
#[relationship_target(relationship = TileOf, linked_spawn)]
struct Tiles(Vec<Entity>);

fn dim_ground(dimmed: Res<Dimmed>, laid: Single<&Laid>, tiles: Query<(&TilePos, &mut TileColor)>) {
    let corner = laid.corner();
    for (tile, mut color) in tiles {
        let pos = laid.pos_of(tile);
        let pos = Pos::new(pos.x + corner.x, pos.y + corner.y);
        let is_dim = dimmed.0.as_ref().and_then(|dimmed| dimmed.get(pos)) == Some(&true);
        let tint = if is_dim { Color::srgb(0.42, 0.42, 0.5) } else { Color::WHITE };
        if color.0 != tint {
            color.0 = tint;
        }
    }
}
