//! The position that the review has on the stage.

use bevy::prelude::*;

use super::{AddMenu, Menu};
use crate::{
    coach::Decision,
    game::{
        Phase,
        play::{Begin, Ghost, Reviews, Session},
        stage::{Marks, Pose},
    },
    picture::{Ink, trail},
    rules::Direction,
};

/// How many of the player's steps trail behind the thief.
const WAKE: usize = 12;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Replayer>().add_menu(Menu::Review, pose);
    app.add_observer(|_: On<Begin>, mut replayer: ResMut<Replayer>| *replayer = default());
    app.add_systems(OnEnter(Menu::Review), (spawn_overlay, go_to_worst_decision));
    app.add_systems(OnExit(Menu::Review), |mut ghost: Single<&mut Ghost>| **ghost = default());
    app.add_systems(
        Update,
        go_to_worst_decision
            .run_if(resource_changed::<Reviews>)
            .run_if(in_state(Menu::Review))
            .in_set(Phase::Act),
    );
}

#[derive(Resource, Default)]
pub(super) struct Replayer {
    /// The moves made in the position on show.
    pub moves: usize,
    pub shows_best: bool,
    pub has_revealed: bool,
}

#[derive(Component)]
struct Overlay;

impl Replayer {
    /// The decision that the position lies within, or just before or after.
    pub fn decision<'a>(&self, decisions: &'a [Decision]) -> Option<&'a Decision> {
        decisions.iter().rfind(|it| (it.first_move - 1..=it.last_move).contains(&self.moves))
    }
}

fn spawn_overlay(mut commands: Commands) {
    commands.spawn((Overlay, Marks::default(), DespawnOnExit(Menu::Review)));
}

/// A decision with no cost in moves lost loot, which is worse than any number of them.
fn go_to_worst_decision(reviews: Res<Reviews>, mut replayer: ResMut<Replayer>) {
    let decisions = reviews.latest.iter().flat_map(|review| review.mistakes.iter().rev());
    let worst = decisions.max_by_key(|decision| decision.cost.unwrap_or(u32::MAX));
    (replayer.moves, replayer.shows_best) = (worst.map_or(0, |worst| worst.first_move - 1), false);
}

fn pose(
    (session, reviews, replayer): (Res<Session>, Res<Reviews>, Res<Replayer>),
    mut pose: ResMut<Pose>,
    (mut overlay, mut ghost): (Single<&mut Marks, With<Overlay>>, Single<&mut Ghost>),
) -> Result {
    let (board, steps, moves) = (session.level.board(), session.heist.steps(), replayer.moves);
    let mut state = board.start_state();
    board.play(&mut state, &session.heist.route()[..moves])?;
    *pose = Pose::new(board, &state);

    let review = reviews.latest.as_ref();
    let decision = review.and_then(|review| replayer.decision(&review.mistakes));
    let costly =
        decision.map_or(moves..moves, |decision| decision.first_move - 1..decision.last_move);
    let wake = &steps[costly.start.saturating_sub(WAKE)..costly.start];
    let own = trail(board, wake, Ink::Plain).chain(trail(board, &steps[costly], Ink::Fault));

    let route =
        review.and_then(|review| review.best_route.as_ref()).filter(|_| replayer.shows_best);
    let best = board.play(&mut board.start_state(), route.map_or(&[], |route| route))?;
    let advised = match decision.filter(|_| replayer.shows_best) {
        Some(decision) => Marks::of_route(board, &decision.instead, Ink::Advice),
        None => Marks::of_route(board, &best, Ink::Advice),
    };
    **overlay = own.chain(advised.iter().copied()).collect();
    **ghost = match best[..moves.min(best.len())].last() {
        Some(step) => Ghost::standing(board.pos(step.to), step.direction),
        None if best.is_empty() => default(),
        None => Ghost::standing(board.pos(board.start()), Direction::Down),
    };
    Ok(())
}
