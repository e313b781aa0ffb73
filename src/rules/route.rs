//! A list of moves, its text, and playing it through the rules.

use std::{fmt, ops::Deref, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Blocked, Board, Direction, State, Step};

/// Moves in order, written with the letters `U D L R`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Route(pub Vec<Direction>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} is {found:?}, but a route is written with U, D, L and R")]
pub struct BadMoveLetter {
    /// Counted from 1.
    pub number: usize,
    pub found: char,
}

/// The first move of a route that the rules refuse, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("move {number} is blocked: {reason}")]
    Blocked { number: usize, reason: Blocked },
    #[error("move {number} comes after the heist has ended")]
    AfterEnd { number: usize },
}

impl Board {
    /// Plays moves from `state`, which is left where the last legal one led.
    pub fn play(&self, state: &mut State, moves: &[Direction]) -> Result<Vec<Step>, IllegalMove> {
        self.play_to_end(state, moves, None)
    }

    /// The steps of a route that a search found from `state`.
    ///
    /// # Panics
    /// If a move is blocked.
    pub fn steps_of(&self, state: &State, moves: &[Direction]) -> Vec<Step> {
        self.play(&mut state.clone(), moves).expect("a search returns only legal routes")
    }

    /// Follows `moves` while they are legal, and tells `on_step` of each. Returns the most loot with
    /// which the thief could leave on the way, and after how many moves that first comes.
    pub fn richest_getaway(
        &self,
        state: &State,
        moves: impl IntoIterator<Item = Direction>,
        mut on_step: impl FnMut(Step),
    ) -> Option<(u32, usize)> {
        let mut state = state.clone();
        let mut getaway = self.may_leave(&state).then_some((state.loot(), 0));
        for (played, direction) in (1..).zip(moves) {
            let Ok(step) = self.step(&mut state, direction) else { break };
            on_step(step);
            if getaway.is_none_or(|(loot, _)| state.loot() > loot) && self.may_leave(&state) {
                getaway = Some((state.loot(), played));
            }
        }
        getaway
    }

    /// Like [`Board::play`], but once the best haul is proven no move may follow the getaway.
    pub fn play_to_end(
        &self,
        state: &mut State,
        moves: &[Direction],
        best_haul: Option<u32>,
    ) -> Result<Vec<Step>, IllegalMove> {
        let mut steps = Vec::with_capacity(moves.len());
        for (number, &direction) in (1..).zip(moves) {
            if number > 1 && best_haul.is_some_and(|haul| self.ends_heist(state, haul)) {
                return Err(IllegalMove::AfterEnd { number });
            }
            let step = self.step(state, direction);
            steps.push(step.map_err(|reason| IllegalMove::Blocked { number, reason })?);
        }
        Ok(steps)
    }
}

impl FromStr for Route {
    type Err = BadMoveLetter;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        (1..)
            .zip(text.chars().filter(|letter| !letter.is_whitespace()))
            .map(|(number, found)| {
                Direction::ALL
                    .into_iter()
                    .find(|direction| direction.letter() == found.to_ascii_uppercase())
                    .ok_or(BadMoveLetter { number, found })
            })
            .collect()
    }
}

impl fmt::Display for Route {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.iter().map(|direction| direction.letter()).collect::<String>())
    }
}

impl From<Route> for String {
    fn from(route: Route) -> Self {
        route.to_string()
    }
}

impl TryFrom<String> for Route {
    type Error = BadMoveLetter;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl FromIterator<Direction> for Route {
    fn from_iter<I: IntoIterator<Item = Direction>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl Deref for Route {
    type Target = [Direction];

    fn deref(&self) -> &[Direction] {
        &self.0
    }
}
