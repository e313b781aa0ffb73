//! The naive player, who never looks past the next item.

use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::{
    rules::{Board, Cell, State, Tile, Walk, Walks},
    solver::Allowance,
};

/// How the better of two simple habits does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(tag = "outcome", rename_all = "snake_case")]
pub enum Naive {
    /// The budget ran out. This sorts first, since the unfinished habit might be the better one.
    Undecided,
    /// Leaves with the best haul.
    Finishes { moves: u32 },
    /// Ends up shut in, going in circles, or with less.
    Fails,
}

#[derive(Clone, Copy)]
enum Habit {
    NearestItem,
    NearestLootElseKey,
}

impl Naive {
    /// The percentage over par from which a level counts as beating the naive player.
    pub const MARGIN: u32 = 15;

    pub fn play(board: &Board, best_haul: u32, allowance: &Allowance) -> Self {
        let play = |habit: Habit| habit.play(board, best_haul, allowance);
        play(Habit::NearestItem).min(play(Habit::NearestLootElseKey))
    }

    /// Rounded down, and `None` unless the naive player finishes.
    pub fn percent_over(self, par: u32) -> Option<u32> {
        let Self::Finishes { moves } = self else { return None };
        Some((u64::from(moves.saturating_sub(par)) * 100 / u64::from(par.max(1))) as u32)
    }

    /// Whether the naive player fails, or is at least this many percent over par.
    pub fn is_beaten_by(self, percent: u32, par: u32) -> bool {
        self == Self::Fails || self.percent_over(par).is_some_and(|over| over >= percent)
    }
}

impl Habit {
    fn play(self, board: &Board, best_haul: u32, allowance: &Allowance) -> Naive {
        let (mut state, mut moves) = (board.start_state(), 0);
        // Only by switches can a position come round again.
        let mut on_switches = FxHashSet::default();
        while !board.ends_heist(&state, best_haul) {
            if allowance.is_spent() {
                return Naive::Undecided;
            }
            let Some(walk) = self.next_walk(board, &state, best_haul) else { return Naive::Fails };
            walk.steps.iter().for_each(|&step| board.retake(&mut state, step));
            moves += walk.steps.len() as u32;
            if board.tile(state.at()) == Tile::Switch && !on_switches.insert(state.clone()) {
                return Naive::Fails;
            }
        }
        Naive::Finishes { moves }
    }

    fn next_walk(self, board: &Board, state: &State, best_haul: u32) -> Option<Walk> {
        let nearest = |wanted: &dyn Fn(Cell) -> bool| Walks::nearest(board, state, wanted);
        let is_item = |cell| board.tile(cell).is_item() && !state.has_used(cell);
        let preferred = match self {
            _ if state.loot() >= best_haul => nearest(&|cell| board.may_leave_from(cell)),
            Self::NearestLootElseKey => nearest(&|cell| is_item(cell) && board.is_loot(cell)),
            Self::NearestItem => None,
        };
        let is_switch = |cell| board.tile(cell) == Tile::Switch && cell != state.at();
        preferred.or_else(|| nearest(&is_item)).or_else(|| nearest(&is_switch))
    }
}
