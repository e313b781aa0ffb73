//! Moving, going back, and the end of a heist.

use super::{Ending, Session, SessionEvent, Topic};
use crate::rules::{Direction, Heist, IllegalMove, Route};

impl Session {
    /// Does nothing once the heist is over, and nor do undo, redo, restart and leave.
    pub fn step(&mut self, direction: Direction) {
        self.take_step(direction, false);
    }

    /// A further step of one walk, which one undo takes back whole.
    pub fn walk_on(&mut self, direction: Direction) {
        self.take_step(direction, true);
    }

    /// Plays a whole route from the start, if it is legal.
    pub fn play(&mut self, route: &Route) -> Result<(), IllegalMove> {
        self.check(route)?;
        self.carry_on(0);
        route.iter().for_each(|&direction| self.step(direction));
        Ok(())
    }

    /// Goes to the start for a route that the player did not find, if it is legal.
    pub fn begin_replay(&mut self, route: &Route) -> Result<(), IllegalMove> {
        self.check(route)?;
        self.carry_on(0);
        self.aided = true;
        Ok(())
    }

    /// Whether a route is legal from the start, by what is known so far of the best haul.
    pub fn check(&self, route: &Route) -> Result<(), IllegalMove> {
        let board = self.level().board();
        board.play_to_end(&mut board.start_state(), route, self.ending_haul()).map(drop)
    }

    pub fn undo(&mut self) {
        self.jump(Heist::undo);
    }

    pub fn redo(&mut self) {
        self.jump(Heist::redo);
    }

    pub fn restart(&mut self) {
        self.jump(Heist::restart);
    }

    /// Ends the heist with what is in hand, where the rules allow.
    pub fn leave(&mut self) {
        if !self.heist.board().may_leave(self.heist.state()) {
            self.events.push(SessionEvent::CannotLeave);
        } else if !self.is_over() {
            self.finish();
        }
    }

    /// Takes up the heist again with at most so many of its moves, but not one that would end it.
    pub fn carry_on(&mut self, moves: usize) {
        self.aided |= self.ending.take().is_some_and(|ending| ending.reviewed);
        self.drop_review();
        let moves = self.last_move().map_or(moves, |last| moves.min(last - 1));
        self.jump(|heist| heist.rewind_to(moves));
    }

    /// Starts a new attempt, which undo does not lead back from.
    pub fn try_again(&mut self) {
        self.ending = None;
        self.jump(|heist| {
            *heist = Heist::new(heist.board().clone());
            true
        });
    }

    fn take_step(&mut self, direction: Direction, is_joined: bool) {
        if self.is_over() {
            return;
        }
        let step = match self.heist.step(direction) {
            Ok(step) => step,
            Err(blocked) => return self.events.push(SessionEvent::Bumped(direction, blocked)),
        };
        if is_joined {
            self.heist.join_last_step();
        }
        self.events.push(SessionEvent::Stepped(step));
        if !step.reversible {
            self.committed.extend(&self.heist.steps()[self.committed.len()..]);
            self.agenda.raise(Topic::Setback);
        }
        self.drop_review();
        self.follow_hint();
        let (board, state) = (self.heist.board(), self.heist.state());
        if self.ending_haul().is_some_and(|haul| board.ends_heist(state, haul)) {
            self.finish();
        }
    }

    /// Changes the heist by any other means than a step. `change` returns whether it did.
    pub(super) fn jump(&mut self, change: impl FnOnce(&mut Heist) -> bool) {
        if !self.is_over() && change(&mut self.heist) {
            self.note_jump();
            self.notice_getaway();
        }
    }

    fn note_jump(&mut self) {
        self.events.push(SessionEvent::Jumped);
        self.drop_review();
        self.follow_hint();
        let steps = self.heist.steps();
        let committed =
            &steps[..steps.iter().rposition(|step| !step.reversible).map_or(0, |at| at + 1)];
        if committed != self.committed {
            // What is lost stays lost until a step is taken back.
            self.setback.take_if(|_| !committed.starts_with(&self.committed));
            self.committed = committed.to_vec();
            self.agenda.raise(Topic::Setback);
        }
    }

    /// The proof of the best haul may come after the move that took it, and after further moves.
    pub(super) fn notice_getaway(&mut self) {
        let Some(last) = self.last_move() else { return };
        let went_on = self.heist.rewind_to(last);
        if went_on {
            self.note_jump();
        }
        if went_on || !self.is_over() {
            self.finish();
        }
    }

    /// The number of the move that ends the heist, if it has been made.
    pub(super) fn last_move(&self) -> Option<usize> {
        let haul = self.ending_haul().filter(|&haul| self.loot() >= haul)?;
        let (board, mut steps) = (self.heist.board(), self.heist.steps().iter());
        let mut state = board.start_state();
        let index = steps.position(|&step| {
            board.retake(&mut state, step);
            board.ends_heist(&state, haul)
        });
        Some(index? + 1)
    }

    fn finish(&mut self) {
        let ending = Ending { aided: self.aided, reviewed: false, saved: false };
        match &mut self.ending {
            Some(earlier) => earlier.saved = false,
            None => {
                self.ending = Some(ending);
                self.events.push(SessionEvent::GotAway);
            }
        }
        self.close_hint();
        self.coach.offer(self.heist.route().0);
        self.has_new_par = true;
        self.agenda.raise(Topic::Review);
    }

    fn drop_review(&mut self) {
        self.review = None;
        self.agenda.close(Topic::Review);
    }
}
