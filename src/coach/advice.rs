//! What to do from a position, and how the heist stands.

use std::fmt;

use super::{Coach, Hint, routes};
use crate::{
    level::wording::counted,
    rules::Heist,
    solver::{Budget, Solution},
};

#[derive(Clone, Debug)]
pub struct Advice {
    /// The heist as it stood.
    pub heist: Heist,
    pub rest: Solution,
    /// `None` when no route that is known from there would complete the level.
    pub hint: Option<Hint>,
}

/// How the best finish from a position compares with par. `moves` counts the whole heist, and
/// without `proven` it is only the best known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    OnPar {
        moves: u32,
        proven: bool,
    },
    ParGone {
        moves: u32,
        proven: bool,
    },
    /// The best finish has less than the best haul.
    ShortHaul {
        loot: u32,
        moves: u32,
        proven: bool,
    },
    /// The finish that was found misses par, but a better one is not ruled out.
    Undecided {
        loot: u32,
        moves: u32,
    },
    NoWayOut {
        proven: bool,
    },
}

impl Coach {
    pub fn advise(&mut self, heist: &Heist, budget: &Budget) -> Advice {
        let rest = self.solve(heist, budget, &mut |_| {});
        let (haul, quota) = (self.best.haul(), self.level.quota());
        // Where the level cannot be completed, the best haul is still worth showing.
        let wanted = if haul.reaches(quota) == Some(false) { haul.found } else { Some(quota) };
        let hint = rest.plan.as_ref().filter(|plan| Some(plan.loot) >= wanted).map(|plan| {
            let route = heist.board().steps_of(heist.state(), &plan.route);
            Hint::along(&self.level, heist.state(), route, rest.proven())
        });
        Advice { heist: heist.clone(), rest, hint }
    }

    /// Takes in advice that a clone gave, so that no later answer is worse.
    pub fn learn_from(&mut self, Advice { heist, rest, .. }: &Advice) {
        self.solver.learn(heist.state(), rest);
        match heist.steps() {
            [] => self.learn(rest.clone()),
            steps => self.offer(routes::way_on(steps, rest)),
        }
    }

    /// Holds advice that has been learnt from against par as it is now.
    pub fn pace(&self, Advice { heist, rest, .. }: &Advice) -> Pace {
        let (played, proven) = (heist.steps().len() as u32, rest.proven());
        let Some(plan) = &rest.plan else { return Pace::NoWayOut { proven } };
        let (loot, moves) = (plan.loot, played + plan.moves());
        let Some(par) = self.par() else { return Pace::Undecided { loot, moves } };
        if (loot, moves) == (par.loot, par.moves) {
            Pace::OnPar { moves, proven: par.proven }
        } else if rest.haul().reaches(par.loot) == Some(false) {
            Pace::ShortHaul { loot, moves, proven }
        } else if rest.haul().proven() && played + rest.lower_bound > par.moves {
            Pace::ParGone { moves, proven }
        } else {
            Pace::Undecided { loot, moves }
        }
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let best = |proven| if proven { "best" } else { "best known" };
        let finish = |loot, moves: u32| format!("a haul of {loot} in {}", counted(moves, "move"));
        formatter.pad(&match *self {
            Self::OnPar { moves, proven: true } => format!("Par is still on: {moves}"),
            Self::OnPar { moves, .. } => format!("The best known result is still on: {moves}"),
            Self::ParGone { moves, proven } => {
                format!("Par is gone; {} from here: {moves}", best(proven))
            }
            Self::ShortHaul { loot, moves, proven } => {
                format!(
                    "The best haul is gone; {} from here: {}",
                    best(proven),
                    finish(loot, moves)
                )
            }
            Self::Undecided { loot, moves } => {
                format!("Best known from here: {}", finish(loot, moves))
            }
            Self::NoWayOut { proven: true } => "There is no way out from here".to_owned(),
            Self::NoWayOut { .. } => "No way out was found in the time given".to_owned(),
        })
    }
}
