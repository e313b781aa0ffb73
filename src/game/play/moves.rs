//! Carries out the player's moves through the rules.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{Begin, Opening, Playing, Session};
use crate::{
    game::{frame_messages::AddFrameMessage, input::Action, motion::Motion},
    rules::{Blocked, Direction, Step},
};

pub(super) fn plugin(app: &mut App) {
    app.add_frame_message::<Moved>().init_resource::<Autopilot>();
    app.add_observer(|_: On<Begin>, mut autopilot: ResMut<Autopilot>| autopilot.stop());
    app.add_systems(Update, (obey, follow_autopilot).chain().in_set(Playing::Act));
}

/// What came of an attempt to move.
#[derive(Message, Clone, Copy)]
pub enum Moved {
    Stepped(Step),
    Bumped(Direction, Blocked),
    /// By undo, redo, restart or rewind.
    Jumped,
}

/// Steps that are walked for the player: to a tile that they clicked, or of a pasted route.
/// One undo takes them all back.
#[derive(Resource, Default)]
pub struct Autopilot {
    steps: VecDeque<Direction>,
    seconds_a_step: f32,
    /// The steps that are due, and the fraction of the next.
    due: f32,
    has_set_off: bool,
}

impl Autopilot {
    /// Walks briskly, or faster if it must to arrive within `most_seconds`.
    pub fn walk(&mut self, steps: impl IntoIterator<Item = Direction>, most_seconds: f32) {
        let steps: VecDeque<_> = steps.into_iter().collect();
        let seconds_a_step = (most_seconds / steps.len() as f32).min(0.07);
        *self = Self { steps, seconds_a_step, due: 1.0, has_set_off: false };
    }

    pub fn stop(&mut self) {
        self.steps.clear();
    }

    pub fn is_walking(&self) -> bool {
        !self.steps.is_empty()
    }
}

fn obey(
    mut actions: MessageReader<Action>,
    mut session: ResMut<Session>,
    opening: Res<Opening>,
    mut autopilot: ResMut<Autopilot>,
    mut moved: MessageWriter<Moved>,
) {
    for action in actions.read() {
        let outcome = match *action {
            Action::Move(way) => step(&mut session, &opening, way),
            Action::Undo => session.heist.undo().then_some(Moved::Jumped),
            Action::Redo => session.heist.redo().then_some(Moved::Jumped),
            Action::Restart => session.heist.restart().then_some(Moved::Jumped),
            _ => continue,
        };
        autopilot.stop();
        moved.write_batch(outcome);
    }
}

fn follow_autopilot(
    mut autopilot: ResMut<Autopilot>,
    mut session: ResMut<Session>,
    opening: Res<Opening>,
    mut moved: MessageWriter<Moved>,
    mut motion: Motion,
) {
    if !autopilot.is_walking() {
        return;
    }
    while autopilot.due >= 1.0
        && let Some(way) = autopilot.steps.pop_front()
    {
        autopilot.due -= 1.0;
        let outcome = step(&mut session, &opening, way);
        if let Some(Moved::Stepped(_)) = outcome
            && std::mem::replace(&mut autopilot.has_set_off, true)
        {
            session.heist.join_last_step();
        }
        moved.write_batch(outcome);
    }
    autopilot.due += motion.seconds() / autopilot.seconds_a_step;
}

/// Steps that arrive in the same frame as the getaway, but after it, are ignored.
fn step(session: &mut Session, opening: &Opening, way: Direction) -> Option<Moved> {
    let heist = &session.heist;
    let is_over = |haul| session.moves() > 0 && heist.board().ends_heist(heist.state(), haul);
    if opening.ending_haul().is_some_and(is_over) {
        return None;
    }
    Some(match session.heist.step(way) {
        Ok(step) => Moved::Stepped(step),
        Err(blocked) => Moved::Bumped(way, blocked),
    })
}
