//! What the dogs would do about each move that the thief could make next.

use super::{
    Began, Happened, InPlay,
    ghost::Ghost,
    pointer::{Guide, preview},
};
use crate::game::prelude::*;
use crate::{
    game::stage::{AddOverlay, Dog, Marks},
    picture::{Posture, Stance, prints},
    rules::{self, Blocked, Board, Cell, Direction, Tile, Trot},
    session::{Depth, SessionEvent, Tip},
};

/// How far a key moves aside for the thief or a dog, in tiles.
const FIGURE_CLEARANCE: f32 = 0.2;

pub(super) fn plugin(app: &mut App) {
    app.add_overlay::<Forecast>(Screen::Play);
    app.add_observer(|_: On<Began>, mut forecast: Single<&mut Forecast>| {
        forecast.refused = None;
    });
    app.add_systems(
        Update,
        (note_refusals, mark_forecast)
            .chain()
            .after(preview)
            .in_set(Phase::Direct.on(Screen::Play)),
    );
}

#[derive(Component, Default)]
struct Forecast {
    /// The move that was last tried, if a dog would have punished it.
    refused: Option<Direction>,
}

fn note_refusals(mut happened: MessageReader<Happened>, mut forecast: Single<&mut Forecast>) {
    for &Happened(event) in happened.read() {
        match event {
            SessionEvent::Bumped(way, Blocked::Caught { .. }) => forecast.refused = Some(way),
            SessionEvent::Stepped(_) | SessionEvent::Jumped => forecast.refused = None,
            _ => {}
        }
    }
}

fn mark_forecast(
    (session, menu, settings): (Res<InPlay>, Res<State<Menu>>, Res<LiveSettings>),
    (guide, ghost, dogs): (Single<&Guide>, Single<&Ghost>, Query<&Dog>),
    overlay: Single<(&Forecast, &mut Marks)>,
) {
    let (forecast, mut overlay) = overlay.into_inner();
    let (board, state) = (session.level().board(), session.heist().state());
    if session.is_over() || **menu == Menu::Review {
        overlay.set_if_neq(default());
        return;
    }
    let mut marks: Vec<_> = jaws(board, state).collect();

    let has_arrived = |dog: &Dog| {
        state.dogs().get(dog.number).is_some_and(|&cell| dog.stands_on(board.pos(cell)))
    };
    let are_still = settings.reduced_motion || dogs.iter().all(has_arrived);
    // Each of these shows the dogs' way in its own manner.
    let shows_a_chase = guide.shows_a_walk()
        || ghost.is_walking()
        || matches!(session.tip(), Some(Tip::Go { depth: Depth::Path, .. }));
    if are_still && !shows_a_chase {
        marks.extend(paws(board, state));
    }

    let refused = forecast.refused.filter(|_| !guide.shows_a_walk());
    let lunge = refused.map(|way| board.lunge(state, way)).unwrap_or_default();
    marks.extend(lunge.iter().map(|&trot| prints(board, trot, Ink::Fault)));
    let leap = lunge.last().filter(|_| settings.reduced_motion);
    marks.extend(leap.map(|&trot| still_leap(board, trot)));
    overlay.set_if_neq(marks.into_iter().collect());
}

/// On each neighbouring tile where a dog would catch the thief.
fn jaws(board: &Board, state: &rules::State) -> impl Iterator<Item = Placed> {
    let is_unsafe = |&way: &_| matches!(board.preview(state, way), Err(Blocked::Caught { .. }));
    let mark = |way| Placed::at(board.pos(state.at()).toward(way), Piece::Jaws);
    Direction::ALL.into_iter().filter(is_unsafe).map(mark)
}

/// On each tile that a dog would move to, with the key of each move that sends it there, unless
/// all of several do.
fn paws(board: &Board, state: &rules::State) -> Vec<Placed> {
    let steps = Direction::ALL.into_iter().filter_map(|way| board.preview(state, way).ok());
    let outcomes: Vec<_> =
        steps.map(|step| (step.direction, board.dogs_after(state.dogs(), step.chase))).collect();
    let mut marks = Vec::new();
    for (dog, &from) in state.dogs().iter().enumerate() {
        for &(way, after) in outcomes.iter().filter(|(_, after)| after[dog] != from) {
            let to = after[dog];
            let place = if is_bare(board, state, to) { Placed::at } else { Placed::in_corner };
            let paw = place(board.pos(to), Piece::Paw);
            if !marks.contains(&paw) {
                marks.push(paw);
            }
            if outcomes.len() == 1 || outcomes.iter().any(|(_, other)| other[dog] != to) {
                let clearance = if state.is_occupied(to) { FIGURE_CLEARANCE } else { 0.0 };
                marks.push(Placed::at(board.pos(to), Piece::ArrowKey(way)).shifted(way, clearance));
            }
        }
    }
    marks
}

/// Whether a mark in the middle of this tile would hide nothing.
fn is_bare(board: &Board, state: &rules::State, cell: Cell) -> bool {
    let tile = board.tile(cell);
    let has_piece = tile.is_piece() && tile != Tile::Dog && !state.has_used(cell);
    !has_piece && !state.is_occupied(cell)
}

/// What stands for the lunge when motion is reduced.
fn still_leap(board: &Board, trot: Trot) -> Placed {
    Placed::at(board.pos(trot.to), Piece::GhostDog(Stance(Posture::Leap, trot.direction)))
}
