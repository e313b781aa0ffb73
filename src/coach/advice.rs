//! What to do from a position, and how the heist stands.

use std::fmt;

use super::{Coach, Hint, Par, Setback, rest_of, steps_of};
use crate::{
    level::wording::counted,
    rules::{Heist, Step},
    solver::{Allowance, Budget, Solution},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// `None` when no way out is known from here.
    pub hint: Option<Hint>,
    /// The whole remaining route, which starts with the hint's path.
    pub route: Vec<Step>,
    pub pace: Pace,
    pub setback: Option<Setback>,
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
        let allowance = Allowance::new(budget);
        let setback = Setback::find(&self.level, self.opening.haul(), heist, &allowance.share(4));
        let solution = rest_of(&self.opening, heist.steps())
            .unwrap_or_else(|| self.solver.solve(heist.state(), &allowance.share(1), &mut |_| {}));
        let route = (solution.plan.as_ref())
            .map(|plan| steps_of(self.level.board(), heist.state(), &plan.route));
        Advice {
            hint: (route.as_ref())
                .map(|route| Hint::along(&self.level, heist.state(), route, solution.proven())),
            route: route.unwrap_or_default(),
            pace: Pace::of(Par::of(&self.opening), heist.steps().len() as u32, &solution),
            setback,
        }
    }
}

impl Pace {
    fn of(par: Option<Par>, played: u32, rest: &Solution) -> Self {
        let proven = rest.proven();
        let Some(plan) = &rest.plan else { return Self::NoWayOut { proven } };
        let (loot, moves) = (plan.loot, played + plan.moves());
        let Some(par) = par.map(|par| par.after(loot, moves)) else {
            return Self::Undecided { loot, moves };
        };
        if (loot, moves) == (par.loot, par.moves) {
            Self::OnPar { moves, proven: par.proven }
        } else if rest.haul().reaches(par.loot) == Some(false) {
            Self::ShortHaul { loot, moves, proven }
        } else if rest.haul().proven() && played + rest.lower_bound > par.moves {
            Self::ParGone { moves, proven }
        } else {
            Self::Undecided { loot, moves }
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
