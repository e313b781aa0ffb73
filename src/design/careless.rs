//! The careless player, who never thinks ahead.
//!
//! They pick any [stop](super::stops) in reach at random, or the way out once the haul is in hand,
//! and walk straight there: never onto a tile twice, and never into a dog's jaws.

use std::collections::VecDeque;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::stops::is_stop;
use crate::{
    dice::Dice,
    rules::{Board, Direction, State},
    solver::Allowance,
};

/// A player who only flips switches back and forth gives up after this many walks.
const MOST_WALKS: usize = 300;
/// The estimate rests on this many games, or on fewer if they bring this many wins.
const MOST_GAMES: u32 = 120;
const ENOUGH_WINS: u32 = 6;

/// About how many games in a hundred the careless player leaves with `haul`. The estimate is the
/// same on every machine. It is closest where wins are rare, and rough where they are common.
/// `None` if the allowance runs out.
pub fn careless_percent(board: &Board, haul: u32, allowance: &Allowance) -> Option<u32> {
    let mut player = CarelessPlayer {
        board,
        haul,
        dice: Dice::new(0, 0),
        positions: IndexSet::from_iter([board.start_state()]),
        choices: FxHashMap::default(),
    };
    let (mut wins, mut games) = (0, 0);
    while wins < ENOUGH_WINS && games < MOST_GAMES {
        wins += u32::from(player.wins(allowance)?);
        games += 1;
    }
    Some((100 * wins).div_ceil(games))
}

struct CarelessPlayer<'a> {
    board: &'a Board,
    haul: u32,
    dice: Dice,
    /// The start, and where each walk so far could have ended.
    positions: IndexSet<State, FxBuildHasher>,
    /// For a position and an order of preference among directions, where the next walk may end.
    choices: FxHashMap<(usize, [Direction; 4]), Vec<usize>>,
}

impl CarelessPlayer<'_> {
    fn wins(&mut self, allowance: &Allowance) -> Option<bool> {
        let mut position = 0;
        for _ in 0..MOST_WALKS {
            if self.board.ends_heist(&self.positions[position], self.haul) {
                return Some(true);
            }
            if allowance.is_spent() {
                return None;
            }
            let mut order = Direction::ALL;
            self.dice.shuffle(&mut order);
            let choices = self.choices.entry((position, order)).or_insert_with(|| {
                let ends = walk_ends(self.board, &self.positions[position], self.haul, order);
                ends.into_iter().map(|end| self.positions.insert_full(end).0).collect()
            });
            let Some(next) = self.dice.pick(choices) else { break };
            position = next;
        }
        Some(false)
    }
}

/// Where the straight walk to each stop ends, or only the one that ends the heist.
fn walk_ends(board: &Board, from: &State, haul: u32, order: [Direction; 4]) -> Vec<State> {
    let mut seen = vec![false; board.cell_count()];
    seen[from.at().index()] = true;
    let (mut queue, mut ends) = (VecDeque::from([from.clone()]), Vec::new());
    while let Some(state) = queue.pop_front() {
        for direction in order {
            if board.passage(state.at(), direction).is_none_or(|to| seen[to.index()]) {
                continue;
            }
            let Ok(step) = board.preview(&state, direction) else { continue };
            seen[step.to.index()] = true;
            let mut next = state.clone();
            board.retake(&mut next, step);
            if board.ends_heist(&next, haul) {
                return vec![next];
            }
            if is_stop(&step) { ends.push(next) } else { queue.push_back(next) }
        }
    }
    ends
}
