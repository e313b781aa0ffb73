//! The design report: whether a level is a good puzzle.
//!
//! Each finding comes from asking the solver a what-if: another next stop, a door walled up, a key
//! taken away. One that the budget leaves unproven is left out, and its [`Survey`] says so.
//!
//! ```
//! use keyheist::{design::Report, level::Level, solver::Budget};
//!
//! let level = Level::parse(r#"(map: ["b@.aA$"])"#).unwrap();
//! let report = Report::of(&level, &Budget::default()).unwrap();
//! assert_eq!(report.par, 4);
//! assert_eq!(report.decisions.found[0].cost, Some(2));
//! ```

mod choices;
mod empty_walk;
mod grade;
mod lines;
mod naive;
mod pieces;
mod twist;

use serde::Serialize;

pub use choices::{Detour, NextBest};
pub use grade::Grade;
pub use lines::Line;
pub use naive::Naive;
pub use pieces::{Bypass, Piece};
pub use twist::Twist;

use crate::{
    coach::Allowance,
    level::Level,
    rules::{Board, Pos, State},
    solver::{self, Budget, Plan, Solution},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Report {
    /// The best haul.
    pub loot: u32,
    pub par: u32,
    /// Whether those two are proven. If not, they are the best known and no what-if is asked.
    pub proven: bool,
    pub naive: Naive,
    /// For each real decision on the best route, the worst of its tempting detours.
    pub decisions: Survey<Vec<Detour>>,
    pub next_best: Survey<NextBest>,
    /// The tiles of the best route's longest stretch with nothing new on it.
    pub longest_empty_walk: Vec<Pos>,
    pub bypasses: Survey<Vec<Bypass>>,
    /// The keys, doors and turnstiles whose removal changes neither the best haul nor par.
    pub idle: Survey<Vec<Piece>>,
    /// `None` while anything that it rests on is undecided.
    pub grade: Option<Grade>,
}

/// What a series of what-ifs has proven.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Survey<T> {
    pub found: T,
    /// Whether every one of them was decided.
    pub complete: bool,
}

impl Report {
    /// `None` unless a route that completes the level was found. The budget's time covers the
    /// whole report; its other limits apply to each search.
    pub fn of(level: &Level, budget: &Budget) -> Option<Self> {
        let (board, allowance) = (&level.board, Allowance::new(budget));
        let solution = solver::solve(board, &board.start_state(), &allowance.share(2));
        Self::given(level, &solution, &allowance.share(1))
    }

    /// Like [`Report::of`], for a caller that has already solved the level from its start.
    pub fn given(level: &Level, solution: &Solution, budget: &Budget) -> Option<Self> {
        let (board, allowance) = (&level.board, Allowance::new(budget));
        let proven = solution.proven();
        let best = solution.plan.clone().filter(|plan| plan.loot >= level.haul)?;
        let steps = board.play(&mut board.start_state(), &best.route).ok()?;

        let mut report = Self {
            loot: best.loot,
            par: best.moves(),
            proven,
            naive: Naive::play(board, best.loot, &allowance),
            decisions: Survey::default(),
            next_best: Survey::default(),
            longest_empty_walk: empty_walk::longest(board, &steps),
            bypasses: Survey::default(),
            idle: Survey::default(),
            grade: None,
        };
        if proven {
            let study = Study { level, best, allowance };
            (report.decisions, report.next_best) = study.choices(&steps);
            report.bypasses = study.bypasses();
            report.idle = study.idle_pieces();
            report.grade = Grade::of(&report);
        }
        Some(report)
    }

    /// Whether the budget was enough for every finding.
    pub fn is_complete(&self) -> bool {
        self.grade.is_some() && self.bypasses.complete && self.idle.complete
    }
}

/// A level with its proven best plan, which each what-if is held against.
struct Study<'a> {
    level: &'a Level,
    best: Plan,
    allowance: Allowance<'a>,
}

/// The budget ran out before a proof.
struct Undecided;

impl Study<'_> {
    /// The proven best plan from `state`, or `None` if no route leaves.
    fn solve(&self, board: &Board, state: &State) -> Result<Option<Plan>, Undecided> {
        let solution = solver::solve(board, state, &self.allowance.share(2));
        if solution.proven() { Ok(solution.plan) } else { Err(Undecided) }
    }

    /// Puts a question to each subject for as long as the budget lasts, and keeps the answers.
    fn survey<S, T>(
        &self,
        subjects: impl IntoIterator<Item = S>,
        mut ask: impl FnMut(S) -> Result<Option<T>, Undecided>,
    ) -> Survey<Vec<T>> {
        let mut survey = Survey { found: Vec::new(), complete: true };
        for subject in subjects {
            if self.allowance.is_spent() {
                return Survey { complete: false, ..survey };
            }
            match ask(subject) {
                Ok(answer) => survey.found.extend(answer),
                Err(Undecided) => survey.complete = false,
            }
        }
        survey
    }
}
