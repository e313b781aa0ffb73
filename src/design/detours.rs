//! The choices along the best route, and what it costs to choose otherwise.
//!
//! At the start and after each [stop](super::stops) the thief picks the next one. Any other pick
//! than the best route's is a detour, priced by solving the level from there.
//!
//! Under security it matters how a stop is reached, so there are two prices. What tempts a player
//! is the straight walk, which may be wrong even to the right stop. Another plan is as good as the
//! best of all the ways to its stop.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{
    Finding, PlacedTile, WhatIfs,
    stops::{NextStop, is_stop},
    what_ifs::Undecided,
};
use crate::{
    coach::Replay,
    rules::{Pos, State, Step},
};

/// Heading for another stop than the best route's next one, or straight for one that takes cunning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Detour {
    /// The moves of the best route that come before it.
    pub after: u32,
    pub to: PlacedTile,
    /// Only the shortest walks there were priced, and a longer one may do better.
    pub straight: bool,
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

/// Which ways to a stop its price is the best of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WaysPriced {
    Shortest,
    All,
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
            let tempts = |stop: &NextStop| stop.cell != leg.stop().to || stop.nearest < leg.moves();
            let priced =
                self.detours(state, leg, leg.tempting_moves(), WaysPriced::Shortest, tempts);
            all.found.extend(priced.found);
            all.complete &= priced.complete;
        }
        all
    }

    pub(super) fn next_best(&self, tempting: &Finding<Vec<Detour>>) -> Finding<NextBest> {
        if self.level.board().has_security() {
            self.next_best_by_every_way()
        } else {
            self.next_best_by_shortest_ways(tempting)
        }
    }

    /// Only a way that takes longer than the next best plan so far can be left out.
    fn next_best_by_every_way(&self) -> Finding<NextBest> {
        let mut all = Finding { found: NextBest::default(), complete: true };
        let mut replay = Replay::new(self.level.board(), self.steps);
        // Late detours are quick to price, and then limit the early ones.
        for leg in self.legs().into_iter().rev() {
            let rest = self.best.moves() - leg.after;
            let most_moves = all.found.cost().map_or(u32::MAX, |cost| rest + cost - 1);
            let (state, is_other) =
                (replay.after(leg.after as usize), |it: &NextStop| it.cell != leg.stop().to);
            let priced = self.detours(state, leg, most_moves, WaysPriced::All, is_other);
            all.complete &= priced.complete;
            priced.found.into_iter().for_each(|detour| all.found.consider(detour));
        }
        all
    }

    /// Most of the untempting detours need no solving. Without security, holding more never makes
    /// the rest of a heist longer, so what is left after a stop late in the route is a lower bound
    /// for the same stop made earlier. That is why this works backward.
    fn next_best_by_shortest_ways(&self, tempting: &Finding<Vec<Detour>>) -> Finding<NextBest> {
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
            let may_count = |other: &NextStop| {
                let rest = least_rest.get(&board.pos(other.cell)).copied().unwrap_or(Some(0));
                other.cell != stop.to
                    && other.nearest > leg.tempting_moves()
                    && rest.is_some_and(|rest| leg.after + other.nearest + rest < to_beat)
            };
            let state = replay.after(leg.after as usize);
            let priced = self.detours(state, leg, u32::MAX, WaysPriced::Shortest, may_count);
            complete &= priced.complete;
            priced.found.iter().for_each(|&detour| next_best.consider(detour));

            let known = tempting.found.iter().filter(|detour| detour.after == leg.after);
            least_rest.extend(known.chain(&priced.found).map(|it| (it.to.at, it.rest)));
            least_rest.insert(board.pos(stop.to), Some(par - leg.after - leg.moves()));
        }
        Finding { found: next_best, complete }
    }

    fn legs(&self) -> Vec<RouteLeg<'_>> {
        let (mut legs, mut after) = (Vec::new(), 0);
        for steps in self.steps.split_inclusive(is_stop) {
            legs.push(RouteLeg { after, steps });
            after += steps.len() as u32;
        }
        legs
    }

    /// Prices the wanted stops within `most_moves` of `state`, which is where `leg` starts.
    fn detours(
        &self,
        state: &State,
        leg: RouteLeg,
        most_moves: u32,
        ways: WaysPriced,
        wanted: impl Fn(&NextStop) -> bool,
    ) -> Finding<Vec<Detour>> {
        let board = self.level.board();
        let Ok(stops) = NextStop::all(board, state, self.best.loot, most_moves, &self.allowance)
        else {
            return Finding::default();
        };
        self.ask_each(stops.into_iter().filter(wanted).collect(), |stop| {
            let to = PlacedTile { tile: board.tile(stop.cell), at: board.pos(stop.cell) };
            let is_shortest = ways == WaysPriced::Shortest;
            let longest = if is_shortest { stop.nearest } else { most_moves };
            let arrivals = stop.arrivals(board, state);
            let finish =
                self.best_finish(arrivals.iter().filter(|(moves, _)| *moves <= longest))?;
            Ok(Some(Detour {
                after: leg.after,
                to,
                straight: is_shortest && board.has_security(),
                cost: finish.map(|(moves, rest)| leg.after + moves + rest - self.best.moves()),
                rest: finish.map(|(_, rest)| rest),
            }))
        })
    }

    /// Of some arrivals, the nearest first, the moves to the best and the moves after it.
    fn best_finish<'a>(
        &self,
        arrivals: impl Iterator<Item = &'a (u32, State)>,
    ) -> Result<Option<(u32, u32)>, Undecided> {
        let mut best = None;
        for (moves, state) in arrivals {
            let to_beat = best.map_or(u32::MAX, |(moves, rest)| moves + rest);
            if *moves >= to_beat {
                break;
            }
            if self.allowance.is_spent() {
                return Err(Undecided);
            }
            let rest = self.moves_to_best_haul(self.level.board(), state)?;
            best = rest.filter(|rest| moves + rest < to_beat).map(|rest| (*moves, rest)).or(best);
        }
        Ok(best)
    }
}

impl RouteLeg<'_> {
    fn stop(self) -> Step {
        self.steps[self.steps.len() - 1]
    }

    fn moves(self) -> u32 {
        self.steps.len() as u32
    }

    /// How far off a stop is tempting: at most half as far again as the right one.
    fn tempting_moves(self) -> u32 {
        3 * self.moves() / 2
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
