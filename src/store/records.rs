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
pub struct PersonalBest {
    pub route: Route,
    pub hints: bool,
    pub loot: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub best: Option<PersonalBest>,
    /// The best without hints, which may be the same.
    pub unaided: Option<PersonalBest>,
    /// `None` for a level that has changed, until [`Store::learn_par`](super::Store::learn_par).
    pub par: Option<Par>,
    /// The route that made that par. Version 1 did not keep it.
    pub par_route: Option<Route>,
    /// The best has the loot that the level asks for.
    pub completed: bool,
}

impl PersonalBest {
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

/// The best verified attempt, and the best without hints.
fn personal_bests<'a>(
    attempts: impl Iterator<Item = &'a Attempt>,
    board: &Board,
    par: Option<Par>,
) -> [Option<PersonalBest>; 2] {
    let mut bests: Vec<_> =
        attempts.filter_map(|attempt| PersonalBest::verify(attempt, board, par)).collect();
    bests.sort_by_key(|best| (Reverse(best.loot), best.moves(), best.hints));
    [bests.first().cloned(), bests.into_iter().find(|best| !best.hints)]
}

/// News about a level.
pub struct RecordUpdate {
    pub id: LevelId,
    pub board: Arc<Board>,
    pub attempt: Option<Attempt>,
    pub par: Option<(Par, Route)>,
}

/// The results on one version of a level.
#[derive(Clone, Serialize, Deserialize)]
struct Record {
    /// Where it was last played from.
    level: LevelId,
    fingerprint: Fingerprint,
    par: Option<Par>,
    #[serde(default)]
    par_route: Option<Route>,
    attempts: Vec<Attempt>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Records(Vec<Record>);

impl Records {
    pub fn standing(&self, id: &LevelId, level: &Level) -> Standing {
        let fingerprint = Fingerprint::of_board(level.board());
        let record = self.0.iter().find(|record| record.fingerprint == fingerprint);
        // Version 1 could hold an unproven route short of the quota as par.
        let par = record.and_then(|record| record.par);
        let par = par.filter(|par| par.proven || par.loot >= level.quota());
        let [best, unaided] = personal_bests(self.attempts(id, fingerprint), level.board(), par);
        let par = match &best {
            Some(best) => par.map(|par| par.after(best.loot, best.moves())),
            None => par,
        };
        let par_route = record.and_then(|record| record.par_route.clone());
        let completed = best.as_ref().is_some_and(|best| best.loot >= level.quota());
        Standing { best, unaided, par, par_route, completed }
    }

    pub fn add(&mut self, update: &RecordUpdate) {
        let fingerprint = Fingerprint::of_board(&update.board);
        let index = self.0.iter().position(|record| record.fingerprint == fingerprint);
        let (mut par, mut par_route) =
            index.map_or((None, None), |index| (self.0[index].par, self.0[index].par_route.take()));
        // A figure with neither a proof nor a route behind it gives way to any route.
        let backed = par.filter(|par| par.proven || par_route.is_some());
        if let Some((new, route)) = &update.par
            && backed.is_none_or(|old| old.best(*new) == *new)
        {
            (par, par_route) = (Some(*new), Some(route.clone()));
        }
        let attempts = self.attempts(&update.id, fingerprint).chain(&update.attempt);
        let mut attempts: Vec<_> = (personal_bests(attempts, &update.board, par).into_iter())
            .flatten()
            .map(|PersonalBest { route, hints, .. }| Attempt { route, hints })
            .collect();
        attempts.dedup();
        let record = Record { level: update.id.clone(), fingerprint, par, par_route, attempts };
        match index {
            Some(index) => self.0[index] = record,
            None => {
                self.0.retain(|other| !(other.attempts.is_empty() && record.attempts.is_empty()));
                self.0.push(record);
            }
        }
    }

    /// Those made on this very level under any name, and on its earlier versions.
    fn attempts(&self, id: &LevelId, fingerprint: Fingerprint) -> impl Iterator<Item = &Attempt> {
        (self.0.iter())
            .filter(move |record| record.fingerprint == fingerprint || record.level == *id)
            .flat_map(|record| &record.attempts)
    }
}
