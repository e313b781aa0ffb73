//! What a session asks of the solver, and what it makes of the answers.
//!
//! When the heist changes under a question, that is put afresh or dropped, and answers to the old one
//! are no longer heard.

use std::{iter, time::Duration};

use super::{Session, SessionEvent, Topic};
use crate::{
    check,
    coach::{Advice, Coach, Review, Setback},
    level::Diagnostic,
    rules::{Heist, Route},
    solver::{self, Allowance, Budget, Solution},
};

/// A hint or a review is sought for each of these times in turn, and then for all that is left.
const EARLY_STAGES: [Duration; 2] = [Duration::from_millis(80), Duration::from_millis(800)];

/// All that is needed to answer, so that it can go to another thread.
pub struct Question {
    pub topic: Topic,
    coach: Coach,
    heist: Heist,
}

#[derive(Clone, Debug)]
pub enum Answer {
    /// A better route or bound from the start.
    Best(Solution),
    Faults(Vec<Diagnostic>),
    Setback(Setback),
    Advice(Box<Advice>),
    Review(Review),
    /// There is no more to say.
    Done,
}

impl Topic {
    /// How long a player's question may take.
    pub fn time(self) -> Duration {
        Duration::from_secs(match self {
            Self::Par | Self::Review => 10,
            Self::Setback => 3,
            Self::Faults | Self::Hint => 2,
        })
    }
}

impl Question {
    /// Tells any number of answers, each better than the last, and then [`Answer::Done`].
    pub fn answer(self, budget: &Budget, tell: &mut (dyn FnMut(Answer) + Send)) {
        let Self { topic, mut coach, heist } = self;
        let allowance = Allowance::new(budget);
        let early = EARLY_STAGES.into_iter().map(|time| {
            let share = allowance.share(4);
            Budget { time: share.time.map(|share| share.min(time)), ..share }
        });
        let stages = early.chain(iter::once_with(|| allowance.share(1)));
        match topic {
            Topic::Par => {
                let start = Heist::new(heist.board().clone());
                let best =
                    coach.solve(&start, budget, &mut |best| tell(Answer::Best(best.clone())));
                tell(Answer::Best(best));
            }
            Topic::Faults => {
                let report = check::draft(coach.level().draft(), Some(coach.best()), budget);
                tell(Answer::Faults(report.errors().cloned().collect()));
            }
            Topic::Setback => {
                coach.setback(&heist, budget).map(Answer::Setback).into_iter().for_each(&mut *tell)
            }
            Topic::Hint => {
                for budget in stages {
                    let advice = coach.advise(&heist, &budget);
                    let is_final = advice.rest.proven();
                    tell(Answer::Advice(Box::new(advice)));
                    if is_final || allowance.is_spent() {
                        break;
                    }
                }
            }
            Topic::Review => {
                for budget in stages {
                    let review = coach.review(&heist, &budget);
                    let is_final = review.is_final;
                    tell(Answer::Best(coach.best().clone()));
                    tell(Answer::Review(review));
                    if is_final || allowance.is_spent() {
                        break;
                    }
                }
            }
        }
        tell(Answer::Done);
    }
}

impl Session {
    /// The next question that is due. It replaces any earlier one on its topic.
    pub fn next_question(&mut self) -> Option<Question> {
        self.agenda.next_due().map(|topic| self.put(topic))
    }

    fn put(&mut self, topic: Topic) -> Question {
        self.agenda.put(topic);
        Question { topic, coach: self.coach.clone(), heist: self.heist.snapshot() }
    }

    /// Whether an answer on this topic is yet to come.
    pub fn awaits(&self, topic: Topic) -> bool {
        self.agenda.awaits(topic)
    }

    /// Puts a question and waits for the answers.
    pub fn consult(&mut self, topic: Topic, budget: &Budget) {
        self.put(topic).answer(budget, &mut |answer| self.hear(topic, answer));
    }

    /// Seeks only the best haul, which is all that decides where a heist ends.
    pub fn seek_haul(&mut self, budget: &Budget) {
        let board = self.level().board();
        let haul_bound = solver::best_haul(board, &board.start_state(), budget).bound;
        self.learn(Topic::Par, |coach| {
            coach.learn(Solution { plan: None, haul_bound, lower_bound: 0 })
        });
    }

    /// Takes in a route from elsewhere, which may be the best known.
    pub fn offer(&mut self, route: &Route) {
        self.learn(Topic::Par, |coach| coach.offer(route.iter().copied()));
    }

    /// Seeks the best way on from where the thief stands.
    pub fn solve(&self, budget: &Budget, progress: &mut (dyn FnMut(&Solution) + Send)) -> Solution {
        self.coach.clone().solve(&self.heist, budget, progress)
    }

    /// Takes in an answer to the last question that was put on a topic.
    pub fn hear(&mut self, topic: Topic, answer: Answer) {
        if !self.agenda.hears(topic) {
            return;
        }
        match answer {
            Answer::Best(best) => self.learn(topic, |coach| coach.learn(best)),
            Answer::Faults(faults) => self.faults = faults,
            Answer::Setback(setback) => {
                if self.setback.replace(setback).is_none() {
                    self.events.push(SessionEvent::Lost);
                }
            }
            Answer::Advice(advice) => {
                self.learn(topic, |coach| coach.learn_from(&advice));
                self.take_advice(*advice);
                self.agenda.note_answer(topic);
            }
            Answer::Review(review) => {
                self.review = Some(review);
                self.agenda.note_answer(topic);
            }
            Answer::Done => self.agenda.close(topic),
        }
    }

    /// Tells the coach something, and puts afresh each other question that rested on less.
    fn learn(&mut self, source: Topic, lesson: impl FnOnce(&mut Coach)) {
        let (haul, par) = (self.best().haul(), self.par());
        lesson(&mut self.coach);
        if self.par() != par {
            self.has_new_par = true;
            if source != Topic::Hint {
                self.renew_hint();
            }
            if source != Topic::Review && self.is_over() {
                self.agenda.renew(Topic::Review);
            }
        }
        if self.best().haul() != haul {
            self.agenda.raise(Topic::Setback);
            self.seek_faults();
            self.notice_getaway();
        }
    }

    pub(super) fn seek_faults(&mut self) {
        if self.solvable() == Some(false) {
            self.agenda.raise(Topic::Faults);
        }
    }
}
