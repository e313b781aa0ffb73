//! The choices along the best route, and what it costs to choose otherwise.
//!
//! A *stop* is a tile where something is taken or spent. At the start and after each stop the
//! thief picks the next one. Any other pick is a detour, priced by solving the level from there.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Finding, PlacedTile, WhatIfs};
use crate::{
    coach::Replay,
    rules::{Pos, State, Step, Walks},
};

/// Heading for another stop than the best route's next one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Detour {
    /// The moves of the best route that come before it.
    pub after: u32,
    pub to: PlacedTile,
    /// The moves lost; `None` if the best haul is.
    pub cost: Option<u32>,
    /// The moves that are left on reaching its stop.
    #[serde(skip)]
    rest: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct NextBest {
    /// The cheapest detour that loses moves and keeps the best haul.
    pub detour: Option<Detour>,
    /// How many detours cost nothing.
    pub ties: u32,
}

/// The part of the best route from one stop to the next.
#[derive(Clone, Copy)]
struct RouteLeg<'a> {
    /// The moves that come before it.
    after: u32,
    steps: &'a [Step],
}

/// A detour that has no price yet.
struct UnpricedDetour {
    to: PlacedTile,
    steps: Vec<Step>,
}

/// For each real decision, the worst of its detours that are both tempting and wrong.
pub(super) fn decisions(tempting: &Finding<Vec<Detour>>) -> Finding<Vec<Detour>> {
    let worst = |detours: &[Detour]| {
        let wrong = detours.iter().filter(|detour| detour.cost != Some(0));
        wrong.max_by_key(|detour| detour.cost.unwrap_or(u32::MAX)).copied()
    };
    let by_leg = tempting.found.chunk_by(|one, other| one.after == other.after);
    Finding { found: by_leg.filter_map(worst).collect(), complete: tempting.complete }
}

impl WhatIfs<'_> {
    /// Prices every tempting detour, in the order of the route.
    pub(super) fn tempting_detours(&self) -> Finding<Vec<Detour>> {
        let mut all = Finding { found: Vec::new(), complete: true };
        let mut replay = Replay::new(self.level.board(), self.steps);
        for leg in self.legs() {
            if self.allowance.is_spent() {
                return Finding { complete: false, ..all };
            }
            let state = replay.after(leg.after as usize);
            let priced = self.detours(state, leg, |other| leg.is_rivalled_by(other));
            all.found.extend(priced.found);
            all.complete &= priced.complete;
        }
        all
    }

    /// Most of the other detours need no solving. Holding more never makes the rest of a heist
    /// longer, so what is left after a stop late in the route is a lower bound for the same stop
    /// made earlier. That is why this works backward.
    pub(super) fn next_best(&self, tempting: &Finding<Vec<Detour>>) -> Finding<NextBest> {
        let (mut next_best, mut complete) = (NextBest::default(), tempting.complete);
        tempting.found.iter().for_each(|&detour| next_best.consider(detour));

        let (board, par) = (self.level.board(), self.best.moves());
        let mut replay = Replay::new(board, self.steps);
        let mut least_rest = FxHashMap::<Pos, Option<u32>>::default();
        for leg in self.legs().into_iter().rev() {
            if self.allowance.is_spent() {
                return Finding { found: next_best, complete: false };
            }
            let stop = leg.stop();
            if !stop.reversible {
                // Before this stop the thief had more.
                least_rest.clear();
            }
            let to_beat = next_best.cost().map_or(u32::MAX, |cost| par + cost);
            let may_count = |other: &UnpricedDetour| {
                let arrival = leg.after + other.steps.len() as u32;
                let rest = least_rest.get(&other.to.at).copied().unwrap_or(Some(0));
                !leg.is_rivalled_by(other) && rest.is_some_and(|rest| arrival + rest < to_beat)
            };
            let priced = self.detours(replay.after(leg.after as usize), leg, may_count);
            complete &= priced.complete;
            priced.found.iter().for_each(|&detour| next_best.consider(detour));

            let known = tempting.found.iter().filter(|detour| detour.after == leg.after);
            least_rest.extend(known.chain(&priced.found).map(|it| (it.to.at, it.rest)));
            least_rest.insert(board.pos(stop.to), Some(par - leg.after - leg.steps.len() as u32));
        }
        Finding { found: next_best, complete }
    }

    fn legs(&self) -> Vec<RouteLeg<'_>> {
        let (mut legs, mut after) = (Vec::new(), 0);
        for steps in self.steps.split_inclusive(|step| step.effect.is_some()) {
            legs.push(RouteLeg { after, steps });
            after += steps.len() as u32;
        }
        legs
    }

    /// Prices the wanted stops that could be made from `state` in place of the one that ends `leg`.
    fn detours(
        &self,
        state: &State,
        leg: RouteLeg,
        wanted: impl Fn(&UnpricedDetour) -> bool,
    ) -> Finding<Vec<Detour>> {
        let board = self.level.board();
        let walks = Walks::direct(board, state);
        let is_stop = |cell| matches!(board.enter(state, cell), Ok(Some(_)));
        let stops = board.tiles().filter(|&(cell, _)| cell != leg.stop().to && is_stop(cell));
        let others = stops.filter_map(|(cell, tile)| {
            let to = PlacedTile { tile, at: board.pos(cell) };
            Some(UnpricedDetour { to, steps: walks.to(cell)?.steps })
        });
        self.ask_each(others.filter(wanted).collect(), |UnpricedDetour { to, steps }| {
            let mut state = state.clone();
            steps.iter().for_each(|&step| board.retake(&mut state, step));
            let rest = self.moves_to_best_haul(board, &state)?;
            let cost = rest.map(|rest| leg.after + steps.len() as u32 + rest - self.best.moves());
            Ok(Some(Detour { after: leg.after, to, cost, rest }))
        })
    }
}

impl RouteLeg<'_> {
    fn stop(self) -> Step {
        self.steps[self.steps.len() - 1]
    }

    /// Whether a detour is tempting: at most half as far again as the right stop.
    fn is_rivalled_by(self, other: &UnpricedDetour) -> bool {
        2 * other.steps.len() <= 3 * self.steps.len()
    }
}

impl NextBest {
    pub(super) fn cost(self) -> Option<u32> {
        self.detour?.cost
    }

    fn consider(&mut self, detour: Detour) {
        match detour.cost {
            Some(0) => self.ties += 1,
            Some(cost) if self.cost().is_none_or(|known| cost < known) => {
                self.detour = Some(detour)
            }
            _ => {}
        }
    }
}
