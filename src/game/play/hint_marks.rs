//! A hint on the map.

use super::{InPlay, ghost::Ghost};
use crate::game::prelude::*;
use crate::{
    game::stage::{AddOverlay, Marks, View},
    picture::{ghost_dogs, pins, tracks, trail},
    session::{Depth, Tip},
};

pub(super) fn plugin(app: &mut App) {
    app.add_overlay::<HintMarks>(Screen::Play);
    let changed = resource_exists_and_changed::<InPlay>;
    app.add_systems(Update, mark_hint.run_if(changed).in_set(Phase::Direct.on(Screen::Play)));
}

#[derive(Component, Default)]
struct HintMarks;

fn mark_hint(
    session: Res<InPlay>,
    mut overlay: Single<&mut Marks, With<HintMarks>>,
    (mut ghost, mut view): (Single<&mut Ghost>, ResMut<View>),
) {
    let (board, dogs) = (session.level().board(), session.heist().state().dogs());
    let bracket = |cell, ink| Placed::at(board.pos(cell), Piece::Target(ink));
    let marks = match session.tip() {
        None | Some(Tip::Thinking | Tip::Stuck(_)) => Marks::default(),
        Some(Tip::Lost(setback)) => {
            let cut_off = setback.cut_off.iter().map(|&cell| bracket(cell, Ink::Fault));
            pins(board, &setback.why.pieces, Ink::Fault).chain(cut_off).collect()
        }
        Some(Tip::Go { depth: Depth::Route, ahead, .. }) => {
            Marks::of_route(board, ahead, Ink::Advice)
        }
        Some(Tip::Go { depth, ahead, why, .. }) => {
            let target = ahead.last().map(|step| bracket(step.to, Ink::Advice));
            let named = if why.needs_pins(board) { &why.pieces[..] } else { &[] };
            let path = if depth == Depth::Path { ahead } else { &[] };
            let pins = pins(board, named, Ink::Advice);
            let chase = tracks(board, dogs, path).chain(ghost_dogs(board, dogs, path));
            target
                .into_iter()
                .chain(pins)
                .chain(trail(board, path, Ink::Advice))
                .chain(chase)
                .collect()
        }
    };
    if !overlay.set_if_neq(marks) {
        return;
    }
    **ghost = default();
    view.keep_in_sight(board.pos(session.heist().state().at()));
    match session.tip() {
        Some(Tip::Go { depth: Depth::Route, followed: 0, ahead, .. }) => {
            **ghost = Ghost::walking(board, dogs, ahead);
        }
        Some(Tip::Go { depth: Depth::Target, followed: 0, ahead: [.., last], .. }) => {
            view.keep_in_sight(board.pos(last.to));
        }
        _ => {}
    }
}
