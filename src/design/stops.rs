//! The stops that the thief could make next, and the ways to them.
//!
//! A *stop* is a step that takes an item, spends a key or flips a switch. Without security, all
//! walks to one stop end in the same position, so the shortest stands for them all. With it, they
//! may leave the dogs elsewhere or other glass cracked, and each such position counts.

use std::{collections::BTreeMap, sync::Arc};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::what_ifs::Undecided;
use crate::{
    rules::{Board, Cell, Direction, Effect, State, Step, Walks},
    solver::Allowance,
};

/// The positions between two stops that a search may hold: about 40 MB on a small level.
const MOST_POSITIONS: usize = 1 << 17;

/// A stop that can come next.
pub struct NextStop {
    pub cell: Cell,
    /// The moves of the shortest walk to it.
    pub nearest: u32,
    ways: Ways,
}

enum Ways {
    /// Kept as steps, since a large level may have very many stops and large states.
    One(Vec<Step>),
    /// Each position in which it can be made, with the fewest moves to that. The nearest is first.
    Several(Vec<(u32, State)>),
}

pub fn is_stop(step: &Step) -> bool {
    step.effect.is_some_and(Effect::is_stop)
}

impl NextStop {
    /// All stops within `most_moves` of a position, in reading order. No walk goes on from where
    /// `haul` ends the heist.
    pub fn all(
        board: &Arc<Board>,
        state: &State,
        haul: u32,
        most_moves: u32,
        allowance: &Allowance,
    ) -> Result<Vec<Self>, Undecided> {
        if board.has_security() {
            return Self::by_every_way(board, state, haul, most_moves, allowance);
        }
        let walks = Walks::direct(board, state);
        let cells = board.tiles().map(|(cell, _)| cell);
        let stops = cells.filter(|&cell| matches!(board.enter(state, cell), Ok(Some(_))));
        let stops = stops.filter_map(|cell| {
            let steps = walks.to(cell)?.steps;
            Some(Self { cell, nearest: steps.len() as u32, ways: Ways::One(steps) })
        });
        Ok(stops.filter(|stop| stop.nearest <= most_moves).collect())
    }

    /// A breadth-first search over true states.
    fn by_every_way(
        board: &Board,
        state: &State,
        haul: u32,
        most_moves: u32,
        allowance: &Allowance,
    ) -> Result<Vec<Self>, Undecided> {
        type Moves = IndexMap<State, u32, FxBuildHasher>;
        let most_positions = MOST_POSITIONS / board.cell_count().div_ceil(1024);
        let (mut between, mut arrivals) =
            (Moves::from_iter([(state.clone(), 0)]), Moves::default());
        let mut next = 0;
        while let Some((here, &moves)) =
            between.get_index(next).filter(|(_, moves)| **moves < most_moves)
        {
            if between.len() + arrivals.len() > most_positions || allowance.is_spent() {
                return Err(Undecided);
            }
            let here = here.clone();
            for step in Direction::ALL.into_iter().filter_map(|way| board.preview(&here, way).ok())
            {
                let mut there = here.clone();
                board.retake(&mut there, step);
                if is_stop(&step) {
                    arrivals.entry(there).or_insert(moves + 1);
                } else if !board.ends_heist(&there, haul) {
                    between.entry(there).or_insert(moves + 1);
                }
            }
            next += 1;
        }
        let mut by_cell = BTreeMap::<Cell, Vec<_>>::new();
        for (state, moves) in arrivals {
            by_cell.entry(state.at()).or_default().push((moves, state));
        }
        let stop = |(cell, ways): (Cell, Vec<(u32, State)>)| Self {
            cell,
            nearest: ways[0].0,
            ways: Ways::Several(ways),
        };
        Ok(by_cell.into_iter().map(stop).collect())
    }

    /// The moves of each way to it from `state`, and the position at its end. The nearest is first.
    pub fn arrivals(self, board: &Board, state: &State) -> Vec<(u32, State)> {
        match self.ways {
            Ways::One(steps) => {
                let mut state = state.clone();
                steps.iter().for_each(|&step| board.retake(&mut state, step));
                vec![(self.nearest, state)]
            }
            Ways::Several(arrivals) => arrivals,
        }
    }
}
