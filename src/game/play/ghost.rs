//! A pale double of the thief, who shows the solver's route, and of each dog that gives chase.

use crate::game::prelude::*;
use crate::{
    game::stage::{Drawn, Layer, world_of},
    picture::{Posture, Stance},
    rules::{Board, Direction, Dogs, Pos, Step},
};

const STEP_SECONDS: f32 = 0.14;
/// With dogs there is more to watch.
const CHASED_STEP_SECONDS: f32 = 0.3;
const MOST_SECONDS: f32 = 20.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Play), spawn)
        .add_systems(Update, (walk, give_chase).chain().in_set(Phase::Show));
}

/// With no places it is hidden, and with one it stands there. With more it walks them and goes.
#[derive(Component, Default)]
pub(super) struct Ghost {
    places: Vec<(Pos, Direction)>,
    /// For each dog that moves: where it starts, and where it is after each half of each move.
    chases: Vec<Vec<(Pos, Direction)>>,
    walked: f32,
}

/// The figure for one of the ghost's chases.
#[derive(Component)]
struct GhostDog(usize);

impl Ghost {
    pub fn walking(board: &Board, dogs: &Dogs, steps: &[Step]) -> Self {
        let start = steps.first().map(|step| (board.pos(step.from), step.direction));
        let rest = steps.iter().map(|step| (board.pos(step.to), step.direction));
        let chases = (0..dogs.len()).filter_map(|dog| chase(board, *dogs, steps, dog)).collect();
        Self { places: start.into_iter().chain(rest).collect(), chases, walked: 0.0 }
    }

    pub fn is_walking(&self) -> bool {
        self.places.len() > 1 && self.walked < self.places.len() as f32
    }

    pub fn standing(pos: Pos, facing: Direction) -> Self {
        Self { places: vec![(pos, facing)], ..default() }
    }
}

fn chase(
    board: &Board,
    mut dogs: Dogs,
    steps: &[Step],
    dog: usize,
) -> Option<Vec<(Pos, Direction)>> {
    let first = board.trots_along(&dogs, steps).find(|trot| trot.dog == dog)?;
    let mut place = (board.pos(first.from), first.direction);
    let mut places = vec![place];
    for step in steps {
        let mut trots = board.trots(&dogs, step.chase).filter(|trot| trot.dog == dog);
        for trot in [trots.next(), trots.next()] {
            place = trot.map_or(place, |trot| (board.pos(trot.to), trot.direction));
            places.push(place);
        }
        dogs = board.dogs_after(&dogs, step.chase);
    }
    Some(places)
}

fn spawn(mut commands: Commands) {
    let figure = Drawn(Piece::Ghost(Direction::Down));
    commands.spawn((Ghost::default(), figure, Visibility::Hidden, DespawnOnExit(Screen::Play)));
    for dog in 0..Dogs::MAX {
        let figure = Drawn(Piece::GhostDog(Stance::ON_GUARD));
        commands.spawn((GhostDog(dog), figure, Visibility::Hidden, DespawnOnExit(Screen::Play)));
    }
}

fn walk(
    ghost: Single<(&mut Ghost, &mut Drawn, &mut Transform, &mut Visibility)>,
    mut motion: Motion,
) {
    let (mut ghost, mut drawn, mut transform, mut visibility) = ghost.into_inner();
    let count = ghost.places.len();
    if ghost.is_walking() {
        let seconds = if ghost.chases.is_empty() { STEP_SECONDS } else { CHASED_STEP_SECONDS };
        ghost.walked += motion.share_of(seconds.min(MOST_SECONDS / count as f32));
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

fn give_chase(
    ghost: Single<&Ghost>,
    figures: Query<(&GhostDog, &mut Drawn, &mut Transform, &mut Visibility)>,
) {
    let trotted = 2.0 * ghost.walked;
    for (&GhostDog(dog), mut drawn, mut transform, mut visibility) in figures {
        let places = ghost.chases.get(dog).filter(|_| ghost.is_walking());
        visibility.set_if_neq(if places.is_some() { default() } else { Visibility::Hidden });
        let Some(places) = places else { continue };
        let place = |index: usize| places[index.min(places.len() - 1)];
        let ((here, _), (next, facing)) = (place(trotted as usize), place(trotted as usize + 1));
        let stance = match here == next {
            true => Stance(Posture::Watch, facing),
            false => Stance::trotting(facing, trotted.fract()),
        };
        drawn.set_if_neq(Drawn(Piece::GhostDog(stance)));
        *transform = Layer::Ghost.at(world_of(here).lerp(world_of(next), trotted.fract()));
    }
}
