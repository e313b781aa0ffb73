//! One sitting at one level, with no window.
//!
//! A [`Session`] owns the heist, whether it is over, whether it was aided, and the best result that
//! is known. It never calls the solver itself: it puts [`Question`]s, which its owner answers where
//! it likes, and takes in the [`Answer`]s.
//!
//! ```
//! use keyheist::{level::Level, session::{Session, Topic}, solver::Budget};
//!
//! let level = Level::parse(r#"(map: ["b.@.aA$"])"#).unwrap();
//! let mut session = Session::new(level);
//! session.play(&"LLRRRRRR".parse().unwrap()).unwrap();
//! assert!(session.is_over());
//!
//! session.consult(Topic::Par, &Budget::default());
//! session.consult(Topic::Review, &Budget::default());
//! assert_eq!((session.par().unwrap().moves, session.score().points), (4, 50));
//! assert_eq!(session.review().unwrap().mistakes[0].cost, Some(4));
//! ```

mod agenda;
mod hints;
mod moves;
mod questions;
mod saving;
mod verdict;

use std::mem;

pub use agenda::Topic;
pub use hints::{Depth, Tip};
pub use questions::{Answer, Question};

use self::{agenda::Agenda, hints::OpenHint};
use crate::{
    coach::{Coach, Par, Review, Score, Setback},
    level::{Diagnostic, Level},
    rules::{Blocked, Direction, Heist, Route, Step},
    solver::Solution,
    store::LevelId,
};

#[derive(Clone)]
pub struct Session {
    /// `None` in a playtest and on the command line, where nothing is saved.
    id: Option<LevelId>,
    heist: Heist,
    coach: Coach,
    ending: Option<Ending>,
    /// The player has had help. Nothing that they do in this sitting makes them forget it.
    aided: bool,
    /// Why the level cannot be solved.
    faults: Vec<Diagnostic>,
    hint: Option<OpenHint>,
    setback: Option<Setback>,
    /// The steps up to the last that cannot be walked back. No later one changes the setback.
    committed: Vec<Step>,
    review: Option<Review>,
    agenda: Agenda,
    /// The best known result has changed since the last save.
    has_new_par: bool,
    events: Vec<SessionEvent>,
}

/// How a heist that is over stands.
#[derive(Clone)]
struct Ending {
    /// Help that comes after the getaway is no part of it.
    aided: bool,
    reviewed: bool,
    saved: bool,
}

/// What has happened, for whoever shows the session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SessionEvent {
    Stepped(Step),
    Bumped(Direction, Blocked),
    /// By undo, redo, restart or rewind.
    Jumped,
    CannotLeave,
    GotAway,
    Hinted,
    /// It has turned out that the heist can no longer be won.
    Lost,
}

impl Session {
    pub fn new(level: Level) -> Self {
        let mut session = Self {
            id: None,
            heist: Heist::new(level.board().clone()),
            coach: Coach::new(level),
            ending: None,
            aided: false,
            faults: Vec::new(),
            hint: None,
            setback: None,
            committed: Vec::new(),
            review: None,
            agenda: Agenda::default(),
            has_new_par: false,
            events: Vec::new(),
        };
        session.agenda.raise(Topic::Par);
        session.seek_faults();
        session
    }

    pub fn id(&self) -> Option<&LevelId> {
        self.id.as_ref()
    }

    pub fn level(&self) -> &Level {
        self.coach.level()
    }

    pub fn heist(&self) -> &Heist {
        &self.heist
    }

    pub fn loot(&self) -> u32 {
        self.heist.state().loot()
    }

    pub fn moves(&self) -> u32 {
        self.heist.steps().len() as u32
    }

    /// The best of every route on hand, and the best bounds.
    pub fn best(&self) -> &Solution {
        self.coach.best()
    }

    pub fn par(&self) -> Option<Par> {
        self.coach.par()
    }

    pub fn par_route(&self) -> Option<&Route> {
        self.par().and(self.best().plan.as_ref()).map(|plan| &plan.route)
    }

    /// Whether the level can be completed; `None` while that is undecided.
    pub fn solvable(&self) -> Option<bool> {
        self.best().haul().reaches(self.level().quota())
    }

    /// The loot to aim for. A level may ask for less than can be had, but a star takes it all.
    pub fn wanted_loot(&self) -> u32 {
        self.best().haul().found.unwrap_or_default().max(self.level().quota())
    }

    /// The loot with which a move ends the heist, since no route leaves with more. A level whose
    /// loot is all out of reach has none, or it could not be walked.
    pub fn ending_haul(&self) -> Option<u32> {
        self.best().haul_bound.filter(|&bound| bound > 0 || self.level().quota() == 0)
    }

    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    /// Whether it is over with the loot that the level asks for.
    pub fn is_completed(&self) -> bool {
        self.is_over() && self.loot() >= self.level().quota()
    }

    /// Whether going back in could bring out more.
    pub fn has_more_to_take(&self) -> bool {
        self.ending_haul().is_none_or(|haul| haul > self.loot())
    }

    /// Whether the player had help with the result, or has had any with the heist in progress.
    pub fn is_aided(&self) -> bool {
        self.ending.as_ref().map_or(self.aided, |ending| ending.aided)
    }

    /// The score of a heist that is over.
    pub fn score(&self) -> Score {
        self.coach.score(self.loot(), self.moves())
    }

    pub fn faults(&self) -> &[Diagnostic] {
        &self.faults
    }

    pub fn setback(&self) -> Option<&Setback> {
        self.setback.as_ref()
    }

    /// Of the heist as it stands, once there has been time for one.
    pub fn review(&self) -> Option<&Review> {
        self.review.as_ref()
    }

    /// The player is shown the review. To go on with that heist is then to be aided.
    pub fn show_review(&mut self) {
        if let Some(ending) = &mut self.ending {
            ending.reviewed = true;
        }
    }

    /// The player is shown the best route, which aids whatever they play next.
    pub fn show_best_route(&mut self) {
        self.aided = true;
    }

    /// What has happened since the last call, in order.
    pub fn take_events(&mut self) -> Vec<SessionEvent> {
        mem::take(&mut self.events)
    }
}
