//! Shortening a route with thousands of stops.
//!
//! The route is cut at each step that changes where the thief can go: one that unlocks a letter,
//! spends a key or touches a turnstile. Those steps stay. Between them every walk can be made in
//! either direction, so the items of each [`Stretch`] can be taken in any order.

use super::stretch::Stretch;
use crate::{
    rules::{Cell, Direction, Effect, Lock, State, Tile},
    solver::{
        budget::{Meter, Spent},
        map::{Flood, Floor},
    },
};

/// A route from `state` that takes the same loot as `moves`, and is no longer.
pub fn polish(
    floor: &Floor,
    state: &State,
    moves: &[Direction],
    flood: &mut Flood,
    meter: &Meter,
) -> Result<Vec<Direction>, Spent> {
    let board = floor.board;
    let is_turnstile = |cell| matches!(board.tile(cell), Tile::Turnstile(_));
    let (mut polished, mut places) = (Vec::new(), vec![u32::MAX; board.cell_count()]);
    // The state at the start of the stretch, and where the old route has got to.
    let (mut settled, mut state) = (state.clone(), state.clone());
    let (mut stops, mut first_move) = (vec![(state.at(), 0)], 0);
    // The search for improvements ends early enough to leave time for spelling out the moves.
    let hurry = meter.share(60);
    for index in 0..=moves.len() {
        let from = state.at();
        let step = moves
            .get(index)
            .map(|&direction| board.step(&mut state, direction).expect("the route is legal"));
        let (is_stop, is_cut) = match step.map(|step| (step, step.effect)) {
            None | Some((_, Some(Effect::SpentKey(_)))) => (false, true),
            Some((step, _)) if is_turnstile(from) || is_turnstile(step.to) => (false, true),
            Some((step, Some(Effect::TookKey(letter)))) => (
                board.is_loot(step.to) || board.lock(letter) != Lock::AnyKey,
                state.keys()[letter] == board.keys_needed(letter),
            ),
            Some((_, effect)) => (effect.is_some(), false),
        };
        if is_cut {
            if stops[stops.len() - 1].1 < index {
                stops.push((from, index));
            }
            if stops.len() < 4 {
                polished.extend(&moves[first_move..index]);
            } else {
                let is_free = |cell: Cell| !is_turnstile(cell) && floor.is_free(&settled, cell);
                let mut stretch = Stretch::new(floor, flood, is_free, &mut places, &stops);
                stretch.improve(&hurry).ok();
                stretch.spell_out(&mut polished, meter)?;
            }
            polished.extend(moves.get(index));
            let played = &moves[first_move..moves.len().min(index + 1)];
            board.play(&mut settled, played).expect("the route is legal");
            first_move = index + 1;
            stops = vec![(state.at(), first_move)];
        } else if is_stop {
            stops.push((state.at(), index + 1));
        }
    }
    meter.absorb(hurry);
    Ok(polished)
}
