//! Which part of the map is on screen, so that a huge level costs no more than a large one.

use std::sync::Arc;

use super::{Furnishing, Stage, View, tile_at};
use crate::game::prelude::*;
use crate::{
    picture::{Ground, Scene},
    rules::{Pos, Setup},
    workbench::TileRect,
};

/// With more tiles than this on screen, each is a few pixels wide and none is an entity.
const MOST_TILES: f32 = 12_000.0;
/// How far beyond the window's edge is ready for a pan, in interface pixels.
const MARGIN: f32 = 96.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Scenery>().init_resource::<Sight>().add_systems(
        Update,
        (compose_scenery.run_if(resource_changed::<Stage>), find_tiles_in_sight)
            .chain()
            .in_set(Furnishing::Survey),
    );
}

/// The [`Stage`] with its ground chosen, in a form that a job can share.
#[derive(Resource, Clone)]
pub(super) struct Scenery {
    pub setup: Arc<Setup>,
    scene: Arc<Scene>,
}

impl FromWorld for Scenery {
    fn from_world(world: &mut World) -> Self {
        Self::of(world.resource::<Stage>())
    }
}

impl Scenery {
    fn of(setup: &Setup) -> Self {
        Self { setup: Arc::new(setup.clone()), scene: Arc::new(Scene::of(setup)) }
    }

    pub fn ground_at(&self, pos: Pos) -> Option<Ground> {
        let corner = self.scene.corner();
        *self.scene.ground().get(Pos::new(pos.x - corner.x, pos.y - corner.y))?
    }

    /// The map, and the street or wall round it.
    fn extent(&self) -> TileRect {
        let (corner, last) = (self.scene.corner(), TileRect::of(&self.setup.map).max);
        TileRect::new(corner, Pos::new(last.x - corner.x, last.y - corner.y))
    }
}

#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(super) enum Sight {
    #[default]
    Nothing,
    /// These tiles, to be shown as entities.
    Near(TileRect),
    /// These tiles at this side in pixels, to be shown as one picture.
    Far(TileRect, u32),
}

/// What shows the tiles when they are far. It is hidden until it has been drawn.
#[derive(Component, Default)]
pub(super) struct FarPicture;

fn compose_scenery(stage: Res<Stage>, mut scenery: ResMut<Scenery>) {
    *scenery = Scenery::of(&stage);
}

fn find_tiles_in_sight(
    view: Res<View>,
    scenery: Res<Scenery>,
    window: Single<&Window>,
    mut sight: ResMut<Sight>,
) {
    let (window, extent) = (window.physical_size().as_vec2(), scenery.extent());
    let ready = Rect::from_corners(Vec2::ZERO, window).inflate(MARGIN * view.density());
    let tiles = TileRect::new(tile_at(view.world_at(ready.min)), tile_at(view.world_at(ready.max)));
    // Counted apart from where the camera is, so that a pan never changes the kind of sight.
    let whole = Vec2::new(extent.width() as f32, extent.height() as f32);
    let is_far = whole.min(window / view.tile_side() as f32).element_product() > MOST_TILES;
    sight.set_if_neq(match tiles.within(extent) {
        Some(tiles) if is_far => Sight::Far(tiles, view.tile_side()),
        Some(tiles) => Sight::Near(tiles),
        None => Sight::Nothing,
    });
}
