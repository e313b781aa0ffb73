//! Hints, each giving away more than the last: the next target, the path to it, the whole route.

use super::{Session, SessionEvent, Topic};
use crate::{
    coach::{Advice, Loss, Pace, Sentence, Setback},
    rules::Step,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Target,
    Path,
    Route,
}

/// What to tell a player who has asked for a hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tip<'a> {
    Thinking,
    /// No route from here would complete the level.
    Lost(&'a Setback),
    /// None is known that would.
    Stuck(Pace),
    Go {
        depth: Depth,
        /// What is left of the steps, as far as this depth goes.
        ahead: &'a [Step],
        /// How many the player has followed already.
        followed: usize,
        why: &'a Sentence,
        pace: Pace,
    },
}

#[derive(Clone)]
pub(super) struct OpenHint {
    depth: Depth,
    /// `None` until the coach has answered.
    advice: Option<Advice>,
}

impl Session {
    /// Asks for a hint, then for more of it, and at last puts it away.
    pub fn ask_for_hint(&mut self) {
        let has_route = !matches!(self.tip(), Some(Tip::Lost(_) | Tip::Stuck(_)));
        match self.hint.as_mut().map(|open| &mut open.depth) {
            None if self.ending.is_none() => {
                self.hint = Some(OpenHint { depth: Depth::Target, advice: None });
                self.agenda.raise(Topic::Hint);
            }
            Some(depth @ Depth::Target) if has_route => *depth = Depth::Path,
            Some(depth @ Depth::Path) if has_route => *depth = Depth::Route,
            _ => self.close_hint(),
        }
    }

    /// `None` unless a hint is open.
    pub fn tip(&self) -> Option<Tip<'_>> {
        let OpenHint { depth, advice } = self.hint.as_ref()?;
        if let Some(setback) = self.setback().filter(|setback| setback.loss > Loss::BestHaul) {
            return Some(Tip::Lost(setback));
        }
        let Some(advice) = advice else { return Some(Tip::Thinking) };
        let pace = self.coach.pace(advice);
        let Some(hint) = &advice.hint else {
            return Some(self.setback().map_or(Tip::Stuck(pace), Tip::Lost));
        };
        let followed = self.heist.steps().len() - advice.heist.steps().len();
        let ahead = &advised(advice, *depth)[followed..];
        Some(Tip::Go { depth: *depth, ahead, followed, why: &hint.why, pace })
    }

    /// Advice may come after the player has moved on along an earlier, worse hint.
    pub(super) fn take_advice(&mut self, advice: Advice) {
        let steps = self.heist.steps();
        let Some(open) = self.hint.as_mut().filter(|open| is_on_course(&advice, open.depth, steps))
        else {
            return self.renew_hint();
        };
        self.aided |= advice.hint.is_some();
        if open.advice.replace(advice).is_none() {
            self.events.push(SessionEvent::Hinted);
        }
    }

    /// A hint that is not proven may rest on a route that has just been beaten.
    pub(super) fn renew_hint(&mut self) {
        let Some(OpenHint { advice, .. }) = &self.hint else { return };
        if advice.as_ref().is_none_or(|advice| !advice.rest.proven()) {
            self.agenda.renew(Topic::Hint);
        }
    }

    /// A hint stays while the player follows it, and goes when they arrive or stray.
    pub(super) fn follow_hint(&mut self) {
        let stays = self.hint.as_ref().is_some_and(|OpenHint { depth, advice }| {
            advice.as_ref().is_some_and(|advice| is_on_course(advice, *depth, self.heist.steps()))
        });
        if !stays {
            self.close_hint();
        }
    }

    pub(super) fn close_hint(&mut self) {
        self.hint = None;
        self.agenda.close(Topic::Hint);
    }
}

fn advised(advice: &Advice, depth: Depth) -> &[Step] {
    match (&advice.hint, depth) {
        (Some(hint), Depth::Route) => &hint.route,
        (Some(hint), Depth::Target | Depth::Path) => &hint.route[..hint.to_target],
        (None, _) => &[],
    }
}

fn is_on_course(advice: &Advice, depth: Depth, steps: &[Step]) -> bool {
    let advised = advised(advice, depth);
    steps.strip_prefix(advice.heist.steps()).is_some_and(|since| {
        since.is_empty() || (advised.starts_with(since) && since.len() < advised.len())
    })
}
