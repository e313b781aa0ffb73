//! A pale double of the thief, who shows the solver's route.

use crate::game::prelude::*;
use crate::{
    game::stage::{Drawn, Layer, world_of},
    rules::{Board, Direction, Pos, Step},
};

const STEP_SECONDS: f32 = 0.14;
const MOST_SECONDS: f32 = 20.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Play), spawn).add_systems(Update, walk.in_set(Phase::Show));
}

/// With no places it is hidden, and with one it stands there. With more it walks them and goes.
#[derive(Component, Default)]
pub(super) struct Ghost {
    places: Vec<(Pos, Direction)>,
    walked: f32,
}

impl Ghost {
    pub fn walking(board: &Board, steps: &[Step]) -> Self {
        let start = steps.first().map(|step| (board.pos(step.from), step.direction));
        let rest = steps.iter().map(|step| (board.pos(step.to), step.direction));
        Self { places: start.into_iter().chain(rest).collect(), walked: 0.0 }
    }

    pub fn standing(pos: Pos, facing: Direction) -> Self {
        Self { places: vec![(pos, facing)], walked: 0.0 }
    }
}

fn spawn(mut commands: Commands) {
    let figure = Drawn(Piece::Ghost(Direction::Down));
    commands.spawn((Ghost::default(), figure, Visibility::Hidden, DespawnOnExit(Screen::Play)));
}

fn walk(
    ghost: Single<(&mut Ghost, &mut Drawn, &mut Transform, &mut Visibility)>,
    mut motion: Motion,
) {
    let (mut ghost, mut drawn, mut transform, mut visibility) = ghost.into_inner();
    let count = ghost.places.len();
    if count > 1 && ghost.walked < count as f32 {
        ghost.walked += motion.share_of(STEP_SECONDS.min(MOST_SECONDS / count as f32));
    }
    let index = ghost.walked as usize;
    let Some(&here) = ghost.places.get(index) else {
        visibility.set_if_neq(Visibility::Hidden);
        return;
    };
    let (next, facing) = ghost.places.get(index + 1).copied().unwrap_or(here);
    visibility.set_if_neq(Visibility::Inherited);
    drawn.set_if_neq(Drawn(Piece::Ghost(facing)));
    transform
        .set_if_neq(Layer::Ghost.at(world_of(here.0).lerp(world_of(next), ghost.walked.fract())));
}
