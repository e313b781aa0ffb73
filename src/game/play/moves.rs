//! Passes the player's actions to the session, and walks for them.

use std::collections::VecDeque;

use super::{Began, InPlay};
use crate::game::prelude::*;
use crate::{game::input::Held, rules::Direction};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Autopilot>();
    app.add_observer(|_: On<Began>, mut autopilot: ResMut<Autopilot>| autopilot.stop());
    app.add_systems(
        Update,
        (take_actions, follow_autopilot).chain().in_set(Phase::Act.on(Screen::Play)),
    );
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

fn take_actions(
    mut actions: MessageReader<Action>,
    mut session: ResMut<InPlay>,
    (mut autopilot, mut held): (ResMut<Autopilot>, ResMut<Held>),
) {
    for action in actions.read() {
        match *action {
            Action::Move(way) => session.step(way),
            Action::Undo => {
                session.undo();
                // Only a new press goes on into the attempt before.
                if session.heist().follows_a_rewind() {
                    held.stop();
                }
            }
            Action::Redo => session.redo(),
            Action::Restart => session.restart(),
            Action::Leave => session.leave(),
            Action::Hint => session.ask_for_hint(),
            Action::Confirm if let Some(setback) = session.setback() => {
                let moves = setback.rewind_to;
                session.carry_on(moves);
            }
            _ => continue,
        }
        autopilot.stop();
    }
}

fn follow_autopilot(
    mut autopilot: ResMut<Autopilot>,
    mut session: ResMut<InPlay>,
    mut motion: Motion,
) {
    if !autopilot.is_walking() {
        return;
    }
    while autopilot.due >= 1.0
        && let Some(way) = autopilot.steps.pop_front()
    {
        autopilot.due -= 1.0;
        match std::mem::replace(&mut autopilot.has_set_off, true) {
            true => session.walk_on(way),
            false => session.step(way),
        }
    }
    autopilot.due += motion.seconds() / autopilot.seconds_a_step;
}
