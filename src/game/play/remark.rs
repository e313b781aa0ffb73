//! A word in answer to what the player just tried.

use super::{Began, Happened, InPlay};
use crate::game::prelude::*;
use crate::{
    level::wording,
    rules::{Blocked, Crossing},
    session::SessionEvent,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Remark>()
        .add_systems(Update, remark_on_events.in_set(Phase::Direct.on(Screen::Play)));
    app.add_observer(|_: On<Began>, mut remark: ResMut<Remark>| remark.0 = None);
}

/// It lasts until the player does something else.
#[derive(Resource, Default)]
pub(super) struct Remark(pub Option<String>);

impl Remark {
    pub fn say(&mut self, text: impl ToString) {
        self.0 = Some(sentence(text));
    }
}

pub(super) fn remark_on_events(
    (mut happened, mut actions): (MessageReader<Happened>, MessageReader<Action>),
    session: Res<InPlay>,
    mut remark: ResMut<Remark>,
) {
    if actions.read().any(|action| *action == Action::Hint) {
        remark.0 = None;
    }
    let board = session.level().board();
    let left = session.wanted_loot().saturating_sub(session.loot());
    for &Happened(event) in happened.read() {
        match event {
            SessionEvent::Bumped(_, Blocked::Wall) => {}
            SessionEvent::Bumped(_, reason) => remark.say(reason),
            SessionEvent::CannotLeave if board.has_street() => {
                remark.say("You can leave once you are on the street or an exit");
            }
            SessionEvent::CannotLeave => remark.say("You can leave only from an exit"),
            SessionEvent::Stepped(step)
                if step.crossing == Some(Crossing::Exit) && left > 0 && session.tip().is_none() =>
            {
                let left = wording::loot(left, board.goal());
                remark.say(format!("{left} to go. Leave ends the heist now"));
            }
            SessionEvent::Stepped(_) | SessionEvent::Jumped | SessionEvent::GotAway => {
                remark.0 = None
            }
            SessionEvent::Hinted | SessionEvent::Lost => {}
        }
    }
}
