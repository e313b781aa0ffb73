//! The player's best results. Only moves are stored, and what they are worth is worked out anew.

use std::{cmp::Reverse, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Fingerprint, LevelId};
use crate::{
    coach::{Par, Score},
    level::Level,
    rules::{Board, IllegalMove, Route},
};

/// A route from which the player left.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    pub route: Route,
    /// It was reached with hints, or pasted.
    pub hints: bool,
}

/// An attempt that was verified on the level as it is now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub route: Route,
    pub hints: bool,
    pub loot: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub best: Option<Outcome>,
    /// The best without hints, which may be the same.
    pub unaided: Option<Outcome>,
    /// `None` for a level that has changed, until [`Store::learn_par`](super::Store::learn_par).
    pub par: Option<Par>,
    /// The best has the loot that the level asks for.
    pub completed: bool,
}

impl Outcome {
    pub fn moves(&self) -> u32 {
        self.route.len() as u32
    }

    pub fn score(&self, par: Par) -> Score {
        par.score(self.loot, self.moves())
    }

    fn verify(attempt: &Attempt, board: &Board, par: Option<Par>) -> Option<Self> {
        let mut state = board.start_state();
        let best_haul = par.filter(|par| par.proven).map(|par| par.loot);
        let Attempt { mut route, hints } = attempt.clone();
        match board.play_to_end(&mut state, &route, best_haul) {
            Ok(_) => {}
            // The player went on looking for more, before it was proven that there is none.
            Err(IllegalMove::AfterEnd { number }) => route.0.truncate(number - 1),
            Err(IllegalMove::Blocked { .. }) => return None,
        }
        board.may_leave(&state).then_some(Self { route, hints, loot: state.loot() })
    }
}

impl Standing {
    /// The score of the best result.
    pub fn score(&self) -> Option<Score> {
        Some(self.best.as_ref()?.score(self.par?))
    }
}

/// The best verified outcome, and the best without hints.
fn best_outcomes<'a>(
    attempts: impl Iterator<Item = &'a Attempt>,
    board: &Board,
    par: Option<Par>,
) -> [Option<Outcome>; 2] {
    let mut outcomes: Vec<_> =
        attempts.filter_map(|attempt| Outcome::verify(attempt, board, par)).collect();
    outcomes.sort_by_key(|outcome| (Reverse(outcome.loot), outcome.moves(), outcome.hints));
    [outcomes.first().cloned(), outcomes.into_iter().find(|outcome| !outcome.hints)]
}

/// News about a level.
pub struct Report {
    id: LevelId,
    board: Arc<Board>,
    attempt: Option<Attempt>,
    par: Option<Par>,
}

impl Report {
    pub fn new(id: &LevelId, level: &Level, attempt: Option<Attempt>, par: Option<Par>) -> Self {
        Self { id: id.clone(), board: level.board().clone(), attempt, par }
    }
}

/// The results on one version of a level.
#[derive(Clone, Serialize, Deserialize)]
struct Record {
    /// Where it was last played from.
    level: LevelId,
    fingerprint: Fingerprint,
    par: Option<Par>,
    attempts: Vec<Attempt>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Records(Vec<Record>);

impl Records {
    pub fn standing(&self, id: &LevelId, level: &Level) -> Standing {
        let fingerprint = Fingerprint::of_board(level.board());
        let par = self.position(fingerprint).and_then(|index| self.0[index].par);
        let [best, unaided] = best_outcomes(self.attempts(id, fingerprint), level.board(), par);
        let par = match &best {
            Some(best) => par.map(|par| par.after(best.loot, best.moves())),
            None => par,
        };
        let completed = best.as_ref().is_some_and(|best| best.loot >= level.quota());
        Standing { best, unaided, par, completed }
    }

    pub fn add(&mut self, report: &Report) {
        let fingerprint = Fingerprint::of_board(&report.board);
        let position = self.position(fingerprint);
        let known_par = position.and_then(|index| self.0[index].par);
        let par = known_par.into_iter().chain(report.par).reduce(Par::best);
        let attempts = self.attempts(&report.id, fingerprint).chain(&report.attempt);
        let mut attempts: Vec<_> = (best_outcomes(attempts, &report.board, par).into_iter())
            .flatten()
            .map(|Outcome { route, hints, .. }| Attempt { route, hints })
            .collect();
        attempts.dedup();
        let record = Record { level: report.id.clone(), fingerprint, par, attempts };
        match position {
            Some(index) => self.0[index] = record,
            None => self.0.push(record),
        }
    }

    fn position(&self, fingerprint: Fingerprint) -> Option<usize> {
        self.0.iter().position(|record| record.fingerprint == fingerprint)
    }

    /// Those made on this very level under any name, and on its earlier versions.
    fn attempts(&self, id: &LevelId, fingerprint: Fingerprint) -> impl Iterator<Item = &Attempt> {
        (self.0.iter())
            .filter(move |record| record.fingerprint == fingerprint || record.level == *id)
            .flat_map(|record| &record.attempts)
    }
}
