//! The choices along the best route, and what it costs to choose otherwise.
//!
//! A *stop* is a tile where something is taken or spent. At the start and after each stop the
//! thief picks the next one. Any other pick is a detour, priced by solving the level from there.

use serde::Serialize;

use super::{Piece, Study, Survey, Undecided};
use crate::{
    coach::{Walk, Walks},
    rules::{State, Step},
};

/// Heading for another stop than the best route's next one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Detour {
    /// The moves of the best route that come before it.
    pub after: u32,
    pub to: Piece,
    /// The moves lost; `None` if the best haul is.
    pub cost: Option<u32>,
    /// At most half as far again as the right stop.
    #[serde(skip)]
    tempting: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct NextBest {
    /// The cheapest detour that loses moves and keeps the best haul.
    pub detour: Option<Detour>,
    /// How many detours cost nothing.
    pub ties: u32,
}

impl Study<'_> {
    /// The real decisions, which have a detour that is both tempting and wrong, and the next best plan.
    pub(super) fn choices(&self, steps: &[Step]) -> (Survey<Vec<Detour>>, Survey<NextBest>) {
        let board = &self.level.board;
        let (mut state, mut after) = (board.start_state(), 0);
        let legs = steps.split_inclusive(|step| step.effect.is_some());
        let mut every_detour_priced = true;
        let forks = self.survey(legs, |leg| {
            let detours = self.detours(&state, after, leg);
            every_detour_priced &= detours.complete;
            state = self.state_after(&state, leg);
            after += leg.len() as u32;
            Ok(Some(detours.found))
        });
        let complete = forks.complete && every_detour_priced;

        let worst_temptation = |fork: &Vec<Detour>| {
            let wrong = fork.iter().filter(|detour| detour.tempting && detour.cost != Some(0));
            wrong.max_by_key(|detour| detour.cost.unwrap_or(u32::MAX)).copied()
        };
        let decisions = forks.found.iter().filter_map(worst_temptation).collect();
        let detours = || forks.found.iter().flatten().copied();
        let next_best = NextBest {
            detour: detours().filter(|detour| detour.cost > Some(0)).min_by_key(|it| it.cost),
            ties: detours().filter(|detour| detour.cost == Some(0)).count() as u32,
        };
        (Survey { found: decisions, complete }, Survey { found: next_best, complete })
    }

    /// Prices every stop that could be made from `state` in place of the one that ends `leg`.
    fn detours(&self, state: &State, after: u32, leg: &[Step]) -> Survey<Vec<Detour>> {
        let board = &self.level.board;
        let walks = Walks::direct(board, state);
        let chosen = leg.last().map(|step| step.to);
        let others = board
            .tiles()
            .map(|(cell, _)| cell)
            .filter(|&cell| Some(cell) != chosen && matches!(board.enter(state, cell), Ok(Some(_))))
            .filter_map(|cell| Some((cell, walks.to(cell)?)));
        self.survey(others, |(cell, walk)| {
            let to = Piece { tile: board.tile(cell), at: board.pos(cell) };
            let cost = self.cost(state, after, &walk)?;
            Ok(Some(Detour { after, to, cost, tempting: 2 * walk.steps.len() <= 3 * leg.len() }))
        })
    }

    fn cost(&self, state: &State, after: u32, walk: &Walk) -> Result<Option<u32>, Undecided> {
        let rest = self.solve(&self.level.board, &self.state_after(state, &walk.steps))?;
        let rest = rest.filter(|plan| plan.loot == self.best.loot);
        Ok(rest.map(|plan| after + walk.steps.len() as u32 + plan.moves() - self.best.moves()))
    }

    fn state_after(&self, state: &State, steps: &[Step]) -> State {
        let mut state = state.clone();
        for step in steps {
            self.level.board.step(&mut state, step.direction).expect("the steps are legal");
        }
        state
    }
}
