//! The map on screen. Play, review, the editor and the title all show theirs through it.
//!
//! They set [`Stage`] to say what is built and [`Pose`] to say how the heist stands, and lay
//! [`Marks`] on top. One world unit is one tile.
//!
//! Only the chunks of the map that are in sight have entities, which for an ordinary level is all
//! of it. A huge one that is seen from afar is a single picture, the [`Miniature`].

mod beacons;
mod camera;
mod chunks;
mod dogs;
mod doors;
mod fixtures;
mod ground;
mod marks;
mod miniature;
mod pointer;
mod props;
mod sight;
mod thief;

use std::sync::Arc;

pub use camera::{StageArea, View};
pub use dogs::Dog;
pub(super) use dogs::{Deed, DogBegan};
pub use doors::Doorway;
pub use fixtures::Installed;
pub(super) use ground::{Dimmed, TILESET};
pub(super) use marks::AddOverlay;
pub use marks::Marks;
pub use miniature::Miniature;
pub(super) use pointer::{Pointed, Pointing};
pub use props::Prop;
pub use thief::Thief;
pub(super) use thief::{Bumped, Flinched, Strode};

use super::prelude::*;
use crate::{
    picture::Fixture,
    rules::{Board, Direction, Grid, Pos, Setup, State, Step, Tile},
};

pub(super) fn plugin(app: &mut App) {
    use Furnishing as F;
    app.configure_sets(
        Update,
        (F::Survey, F::Picture, F::Divide, F::Fill, F::Pose).chain().in_set(Phase::Build),
    );
    app.init_resource::<Stage>().init_resource::<Pose>().add_plugins((
        sight::plugin,
        miniature::plugin,
        chunks::plugin,
        ground::plugin,
        props::plugin,
        doors::plugin,
        fixtures::plugin,
        thief::plugin,
        dogs::plugin,
        marks::plugin,
        camera::plugin,
        beacons::plugin,
        pointer::plugin,
    ));
}

/// The steps of [`Phase::Build`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Furnishing {
    /// Find the tiles in sight.
    Survey,
    /// Draw them as the miniature, if they are far.
    Picture,
    /// Spawn and despawn their chunks, if they are near.
    Divide,
    /// Give the chunks their ground, props, doors and fixtures.
    Fill,
    /// Show on those how the heist stands.
    Pose,
}

#[derive(Resource, Deref, PartialEq)]
pub struct Stage(pub Setup);

impl Default for Stage {
    fn default() -> Self {
        Self(Setup::new(Grid::new(1, vec![Tile::Wall])))
    }
}

/// `None` for a draft that cannot be played yet.
#[derive(Resource, Clone, Default)]
pub struct Pose(pub Option<(Arc<Board>, State)>);

impl Pose {
    pub fn new(board: &Arc<Board>, state: &State) -> Self {
        Self(Some((board.clone(), state.clone())))
    }

    pub fn at_start(board: &Arc<Board>) -> Self {
        Self::new(board, &board.start_state())
    }

    fn has_used(&self, pos: Pos) -> bool {
        let Some((board, state)) = &self.0 else { return false };
        board.cell(pos).is_some_and(|cell| state.has_used(cell))
    }

    /// Whether the thief could step there, and neither take nor spend anything.
    fn is_free(&self, pos: Pos) -> bool {
        let Some((board, state)) = &self.0 else { return false };
        board.cell(pos).is_some_and(|cell| board.enter(state, cell) == Ok(None))
    }

    fn fixture_at(&self, setup: &Setup, pos: Pos) -> Option<Fixture> {
        match &self.0 {
            Some((board, state)) => Fixture::during(board, state, board.cell(pos)?),
            None => Fixture::of(*setup.map.get(pos)?),
        }
    }

    /// The way from this pose's thief to the other's, if they are neighbours.
    fn way_to(&self, other: &Self) -> Option<Direction> {
        let place = |pose: &Self| pose.0.as_ref().map(|(board, state)| board.pos(state.at()));
        let (from, to) = (place(self)?, place(other)?);
        Direction::ALL.into_iter().find(|&way| from.toward(way) == to)
    }

    /// The steps that these moves make, if they lead from this pose to the other.
    fn steps_to(&self, other: &Self, moves: &[Direction]) -> Option<Vec<Step>> {
        let ((board, mut state), (_, reached)) = (self.0.clone()?, other.0.as_ref()?);
        board.play(&mut state, moves).ok().filter(|_| state == *reached)
    }
}

/// A tile-sized sprite of this piece.
#[derive(Component, Clone, Copy, PartialEq)]
#[require(Sprite::sized(Vec2::ONE))]
pub struct Drawn(pub Piece);

/// What lies over what, from the floor up.
#[derive(Clone, Copy)]
pub(super) enum Layer {
    Torch = 1,
    Threshold,
    Route,
    Prop,
    Leaf,
    Plate,
    Highlight,
    Ghost,
    Dog,
    Thief,
    Sparkle,
}

impl Layer {
    pub fn at(self, place: Vec2) -> Transform {
        Transform::from_translation(place.extend(f32::from(self as u8)))
    }
}

/// The centre of a tile. Rows count downward, and the world's y upward.
pub(super) fn world_of(pos: Pos) -> Vec2 {
    Vec2::new(pos.x as f32, -pos.y as f32)
}

/// One tile that way.
fn world_step(way: Direction) -> Vec2 {
    world_of(Pos::default().toward(way))
}

fn tile_at(world: Vec2) -> Pos {
    Pos::new(world.x.round() as i32, -world.y.round() as i32)
}

fn transform_of(placed: Placed, layer: Layer) -> Transform {
    layer.at(Vec2::new(placed.x, -placed.y)).with_rotation(Quat::from_rotation_z(-placed.angle))
}

fn sprite_of(placed: Placed, layer: Layer) -> (Drawn, Transform) {
    (Drawn(placed.piece), transform_of(placed, layer))
}
