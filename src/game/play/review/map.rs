//! The review's position on the stage, with the mistake's pieces pinned.

use super::{Playback, ShowReview};
use crate::game::prelude::*;
use crate::{
    game::{
        play::{InPlay, ghost::Ghost},
        stage::{AddOverlay, Marks, Pose},
    },
    picture::{ghost_dogs, pins, tracks, trail},
    rules::Direction,
};

/// How many of the player's steps trail behind the thief.
const WAKE: usize = 12;

pub(super) fn plugin(app: &mut App) {
    app.add_overlay::<ReviewMarks>(Menu::Review);
    app.add_systems(OnExit(Menu::Review), |mut ghost: Single<&mut Ghost>| **ghost = default());
    app.add_systems(Update, show_position.in_set(ShowReview));
}

#[derive(Component, Default)]
struct ReviewMarks;

fn show_position(
    (session, playback): (Res<InPlay>, Res<Playback>),
    mut pose: ResMut<Pose>,
    (mut overlay, mut ghost): (Single<&mut Marks, With<ReviewMarks>>, Single<&mut Ghost>),
) -> Result {
    let (board, steps) = (session.level().board(), session.heist().steps());
    let moves = playback.moves.min(steps.len());
    let mut state = board.start_state();
    board.play(&mut state, &session.heist().route()[..moves])?;
    *pose = Pose::new(board, &state);

    let mistake = playback.mistake(&session).filter(|mistake| mistake.analysed);
    let costly = mistake.map_or(moves..moves, |mistake| mistake.first_move - 1..mistake.last_move);
    let wake = &steps[costly.start.saturating_sub(WAKE)..costly.start];
    let named = pins(board, mistake.map_or(&[], |mistake| &mistake.explanation.pieces), Ink::Gold);
    let mut dogs = *board.dogs();
    for step in &steps[..costly.start - wake.len()] {
        dogs = board.dogs_after(&dogs, step.chase);
    }
    let chase = tracks(board, &dogs, &steps[costly.start - wake.len()..costly.end]);
    let own = named.chain(chase).chain(trail(board, wake, Ink::Plain)).chain(trail(
        board,
        &steps[costly],
        Ink::Fault,
    ));

    let route = session.par_route().filter(|_| playback.shows_best);
    let best = board.play(&mut board.start_state(), route.map_or(&[], |route| route))?;
    let advised = match mistake.filter(|_| playback.shows_best) {
        Some(mistake) => trail(board, &mistake.instead, Ink::Advice).collect(),
        None => Marks::of_route(board, &best, Ink::Advice),
    };
    let best_so_far = &best[..moves.min(best.len())];
    let ghost_dogs = ghost_dogs(board, board.dogs(), best_so_far);
    overlay.set_if_neq(own.chain(ghost_dogs).chain(advised.iter().copied()).collect());
    **ghost = match best_so_far.last() {
        Some(step) => Ghost::standing(board.pos(step.to), step.direction),
        None if best.is_empty() => default(),
        None => Ghost::standing(board.pos(board.start()), Direction::Down),
    };
    Ok(())
}
