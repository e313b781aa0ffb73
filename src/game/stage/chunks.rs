//! The squares of the map whose tiles, props and doors exist as entities: those in sight.

use super::{
    Furnishing,
    sight::{FarPicture, Sight},
};
use crate::game::prelude::*;
use crate::{rules::Pos, workbench::TileRect};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, keep_chunks_in_sight.in_set(Furnishing::Divide));
}

/// A square of the map, by its top left tile.
#[derive(Component, Clone, Copy, PartialEq)]
pub(super) struct Chunk(Pos);

impl Chunk {
    pub const SIDE: i32 = 32;
    /// The first chunk takes in the street and its verge, so a small level needs no other.
    const ORIGIN: i32 = -2;

    pub fn tiles(self) -> TileRect {
        TileRect::new(self.0, Pos::new(self.0.x + Self::SIDE - 1, self.0.y + Self::SIDE - 1))
    }

    fn covering(tiles: TileRect) -> Vec<Self> {
        let starts = |first: i32, last: i32| {
            let start = first - (first - Self::ORIGIN).rem_euclid(Self::SIDE);
            (start..=last).step_by(Self::SIDE as usize)
        };
        let row = |y| starts(tiles.min.x, tiles.max.x).map(move |x| Self(Pos::new(x, y)));
        starts(tiles.min.y, tiles.max.y).flat_map(row).collect()
    }
}

/// Ties an entity to its chunk's life. As a child it would be walked by transform propagation.
#[derive(Component)]
#[relationship(relationship_target = Contents)]
pub(super) struct InChunk(pub Entity);

#[derive(Component)]
#[relationship_target(relationship = InChunk, linked_spawn)]
pub(super) struct Contents(Vec<Entity>);

fn keep_chunks_in_sight(
    mut commands: Commands,
    sight: Res<Sight>,
    picture: Single<&Visibility, With<FarPicture>>,
    chunks: Query<(Entity, &Chunk)>,
) {
    let mut wanted = match *sight {
        Sight::Near(tiles) => Chunk::covering(tiles),
        // They stand in for the picture until it has been drawn.
        Sight::Far(..) if *picture == Visibility::Hidden => return,
        Sight::Far(..) | Sight::Nothing => Vec::new(),
    };
    for (entity, chunk) in chunks {
        match wanted.iter().position(|other| other == chunk) {
            Some(index) => _ = wanted.swap_remove(index),
            None => commands.entity(entity).despawn(),
        }
    }
    for chunk in wanted {
        commands.spawn(chunk);
    }
}
