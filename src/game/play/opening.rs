//! Solves the level from its start while the player is already playing.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use bevy::prelude::*;

use super::{Begin, Playing, Session, remove};
use crate::{
    check::CheckReport,
    coach::{Coach, Par},
    game::{
        Screen,
        examine::examine,
        jobs::{Job, Reporter, Workers},
        saves::Saves,
    },
    level::{Diagnostic, Level},
    solver::{Budget, Haul, Reach, Solution, Solver},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(start).add_systems(OnExit(Screen::Play), remove::<Opening>);
    app.add_systems(Update, listen.in_set(Playing::Think).in_set(Listen));
}

/// The systems after this set see this frame's news.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Listen;

/// What is known so far of the level from its start.
#[derive(Resource)]
pub struct Opening {
    level: Level,
    solution: Solution,
    haul: Haul,
    /// The player's best result, which may beat an unproven par.
    record: Option<Par>,
    /// Why the level cannot be solved.
    pub faults: Vec<Diagnostic>,
    /// Once the search has ended. It stays warm from one question to the next.
    coach: Option<Arc<Mutex<Coach>>>,
    job: Job<News>,
}

enum News {
    Verdict(Option<Haul>, Vec<Diagnostic>),
    Better(Solution),
    Done(Box<Coach>),
}

impl Opening {
    pub fn haul(&self) -> Haul {
        self.haul
    }

    /// The loot with which a move ends the heist, since no route leaves with more. A level whose
    /// loot is all out of reach has none, or it could not be walked.
    pub fn ending_haul(&self) -> Option<u32> {
        self.haul.bound.filter(|&bound| bound > 0 || self.level.quota() == 0)
    }

    pub fn par(&self) -> Option<Par> {
        Par::of(&self.solution).into_iter().chain(self.record).reduce(Par::best)
    }

    pub fn is_searching(&self) -> bool {
        self.coach.is_none()
    }

    /// Puts a question to the coach, on another thread.
    pub(super) fn ask<T: Send + 'static>(
        &self,
        workers: &Workers,
        time: Duration,
        question: impl FnOnce(&mut Coach, &Budget) -> T + Send + 'static,
    ) -> Job<T> {
        let coach = self.coach.clone().unwrap_or_else(|| {
            let solver = Solver::new(self.level.board().clone());
            Arc::new(Mutex::new(Coach::new(&self.level, solver, self.solution.clone())))
        });
        workers.start(move |reporter| {
            let mut coach = coach.lock().expect("no earlier question panicked");
            reporter.send(question(&mut coach, &reporter.budget(time)));
        })
    }

    pub(super) fn note_result(&mut self, loot: u32, moves: u32) {
        let result = Par { loot, moves, proven: false };
        self.record = Some(self.record.map_or(result, |record| record.best(result)));
        self.learn_haul(Haul { found: Some(loot), ..self.haul });
    }

    fn learn_haul(&mut self, news: Haul) {
        self.haul =
            Haul { found: self.haul.found.max(news.found), bound: self.haul.bound.min(news.bound) };
    }

    fn learn(&mut self, solution: Solution) {
        self.learn_haul(solution.haul());
        self.solution = solution;
    }
}

fn start(begin: On<Begin>, mut commands: Commands, workers: Res<Workers>, saves: Res<Saves>) {
    let Session { id, level, .. } = &begin.0;
    // One flood bounds the haul, so that even a route typed before any answer ends where it should.
    let reach = Reach::of(level.board(), &level.board().start_state());
    let bound = reach.can_leave().then_some(reach.loot());
    let subject = level.clone();
    let mut opening = Opening {
        level: level.clone(),
        solution: Solution { plan: None, haul_bound: bound, lower_bound: 0 },
        haul: Haul { found: None, bound },
        record: None,
        faults: Vec::new(),
        coach: None,
        job: workers.start(move |reporter| search(&subject, reporter)),
    };
    if let Some(best) = id.as_ref().and_then(|id| saves.standing(id, level).best) {
        opening.note_result(best.loot, best.moves());
    }
    commands.insert_resource(opening);
}

fn search(level: &Level, reporter: &Reporter<News>) {
    let verdict =
        |report: CheckReport| News::Verdict(report.haul, report.errors().cloned().collect());
    if let Some((_, solver, solution)) = examine(level.draft(), reporter, verdict, News::Better) {
        reporter.send(News::Done(Box::new(Coach::new(level, solver, solution))));
    }
}

fn listen(mut opening: ResMut<Opening>, session: Res<Session>, mut saves: ResMut<Saves>) {
    while let Some(news) = opening.job.answer() {
        match news {
            News::Verdict(haul, faults) => {
                haul.into_iter().for_each(|haul| opening.learn_haul(haul));
                opening.faults = faults;
            }
            News::Better(solution) => opening.learn(solution),
            News::Done(coach) => {
                opening.coach = Some(Arc::new(Mutex::new(*coach)));
                if let Some((id, par)) = session.id.as_ref().zip(opening.par()) {
                    saves.learn_par(id, &session.level, par);
                }
            }
        }
    }
}
