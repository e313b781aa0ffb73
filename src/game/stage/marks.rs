//! Arrows, brackets and numbers laid over the map.

use super::{Layer, sprite_of};
use crate::game::prelude::*;
use crate::{
    picture::{stops, trail},
    rules::{Board, Step},
};

/// More than a screen can show legibly. A route over a huge level would otherwise stall a frame.
const MOST_MARKS: usize = 4000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_marks.in_set(Phase::Show));
}

/// One overlay. Its entity's children are the sprites.
#[derive(Component, Default, PartialEq, Deref)]
#[require(Transform, Visibility)]
pub struct Marks(Vec<Placed>);

impl Marks {
    /// A route with its stops numbered. Of a very long one it shows the beginning.
    pub(in crate::game) fn of_route(board: &Board, steps: &[Step], ink: Ink) -> Self {
        const MOST_STOPS: usize = 99;
        stops(board, steps, ink).take(MOST_STOPS).chain(trail(board, steps, ink)).collect()
    }
}

pub trait AddOverlay {
    /// While `state` lasts there are [`Marks`] on an entity that systems find by its `T`.
    fn add_overlay<T: Component + Default>(&mut self, state: impl States + Copy) -> &mut Self;
}

impl AddOverlay for App {
    fn add_overlay<T: Component + Default>(&mut self, state: impl States + Copy) -> &mut Self {
        self.add_systems(OnEnter(state), move |mut commands: Commands| {
            commands.spawn((T::default(), Marks::default(), DespawnOnExit(state)));
        })
    }
}

impl FromIterator<Placed> for Marks {
    fn from_iter<I: IntoIterator<Item = Placed>>(marks: I) -> Self {
        Self(marks.into_iter().take(MOST_MARKS).collect())
    }
}

fn draw_marks(mut commands: Commands, overlays: Query<(Entity, &Marks), Changed<Marks>>) {
    for (overlay, marks) in overlays {
        commands.entity(overlay).despawn_children().with_children(|overlay| {
            for &mark in marks.iter() {
                let layer = match mark.piece {
                    Piece::Wash(_) => Layer::Torch,
                    piece if piece.is_footprint() => Layer::Route,
                    Piece::GhostDog(_) => Layer::Ghost,
                    Piece::Stop(..) | Piece::Paw | Piece::ArrowKey(_) => Layer::Sparkle,
                    _ => Layer::Highlight,
                };
                overlay.spawn(sprite_of(mark, layer));
            }
        });
    }
}
