//! Figures about a candidate level, for searches that must give the same level in every release.
//!
//! Each rests on the best haul and par, which have one right answer, or on a player whose choices
//! are fixed. None rests on a route that the solver chose or on how hard it had to work, so the
//! solver has no limit on time or work.

use super::{Naive, careless::careless_percent};
use crate::{
    rules::{Board, Mechanic, Pos, Setup, Tile},
    solver::{self, Allowance, Budget, Reach},
};

/// A level whose loot can all be had.
pub struct Measured<'a> {
    setup: &'a Setup,
    pub board: Board,
    pub par: u32,
}

impl<'a> Measured<'a> {
    /// `None` unless some route leaves with all the loot.
    ///
    /// # Panics
    /// If the level has no start, or is so large that a proof outgrows the solver's memory.
    pub fn of(setup: &'a Setup) -> Option<Self> {
        let board = Board::new(setup).expect("a candidate has one start");
        let (start, loot) = (board.start_state(), board.total_loot());
        let reach = Reach::of(&board, &start);
        if !reach.can_leave() || reach.loot() < loot {
            return None;
        }
        let solution = solver::solve(&board, &start, &unlimited());
        assert!(solution.proven(), "a candidate is too small to outgrow the solver's memory");
        let par = solution.plan.filter(|plan| plan.loot == loot)?.moves();
        Some(Self { setup, board, par })
    }

    /// Par without these mechanics, or `None` if some loot could then not be had.
    pub fn par_without(&self, mechanics: &[Mechanic]) -> Option<u32> {
        let plainer = mechanics.iter().fold(self.setup.clone(), |setup, mechanic| {
            mechanic.removed_from(&setup).unwrap_or(setup)
        });
        par_of(&plainer)
    }

    pub fn naive(&self) -> Naive {
        Naive::play(&self.board, self.board.total_loot(), &Allowance::new(&unlimited()))
    }

    pub fn careless_percent(&self) -> u32 {
        careless_percent(&self.board, self.board.total_loot(), &Allowance::new(&unlimited()))
            .expect("nothing limits it")
    }

    pub fn uses(&self, mechanic: Mechanic) -> bool {
        mechanic.removed_from(self.setup).is_some()
    }

    /// The plain tiles that could stand in for a piece with no change to par: floor, and for a gate
    /// wall. Each takes a solve, which is put off until it is asked for.
    pub fn stand_ins(&self, piece: Pos) -> impl Iterator<Item = Tile> {
        let wall = self.setup.map[piece].is_gate().then_some(Tile::Wall);
        [Tile::Floor]
            .into_iter()
            .chain(wall)
            .filter(move |&tile| !self.differs_with(&[piece], tile))
    }

    /// Whether par would be different with this tile in all these places.
    pub fn differs_with(&self, places: &[Pos], tile: Tile) -> bool {
        let mut setup = self.setup.clone();
        places.iter().for_each(|&at| setup.map[at] = tile);
        par_of(&setup) != Some(self.par)
    }
}

fn unlimited() -> Budget {
    Budget { time: None, ..Budget::default() }
}

fn par_of(setup: &Setup) -> Option<u32> {
    Measured::of(setup).map(|level| level.par)
}
