//! The end of a heist: by the move that gets away with the best haul, or by choosing to leave.

use bevy::prelude::*;

use super::{
    Opening, Playing, Session,
    advice_bar::Remark,
    has_news,
    moves::{Autopilot, Moved},
    opening::Listen,
};
use crate::{
    game::{Menu, input::Action, saves::Saves},
    rules::{Heist, IllegalMove},
    store::Attempt,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(finish).add_observer(carry_on);
    app.add_systems(Update, leave.in_set(Playing::Act));
    app.add_systems(Update, notice_getaway.run_if(has_news).in_set(Playing::Think).after(Listen));
}

#[derive(Event)]
pub(super) struct Getaway;

/// Takes up the heist again, with only so many of its moves.
#[derive(Event, Clone)]
pub struct CarryOn(pub usize);

/// The number of the move that ends the heist, if no route leaves with more than `haul`.
pub(super) fn moves_until_over(heist: &Heist, haul: u32) -> Option<usize> {
    if heist.state().loot() < haul || heist.steps().is_empty() {
        return None;
    }
    let (board, route) = (heist.board(), heist.route());
    match board.play_to_end(&mut board.start_state(), &route, Some(haul)) {
        Err(IllegalMove::AfterEnd { number }) => Some(number - 1),
        _ => board.ends_heist(heist.state(), haul).then_some(route.len()),
    }
}

/// The proof of the best haul may arrive after the move that took it, and after further moves.
fn notice_getaway(mut commands: Commands, mut session: ResMut<Session>, opening: Res<Opening>) {
    let over = opening.ending_haul().and_then(|haul| moves_until_over(&session.heist, haul));
    if let Some(moves) = over.filter(|_| !session.finished) {
        session.heist.rewind_to(moves);
        commands.trigger(Getaway);
    }
}

fn leave(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    (session, opening): (Res<Session>, Res<Opening>),
    mut remark: ResMut<Remark>,
) {
    if actions.read().any(|action| *action == Action::Leave) {
        let board = session.level.board();
        match (board.may_leave(session.heist.state()), board.has_street()) {
            (true, _) if opening.ending_haul().is_none() => {
                remark.say("There is no loot to leave with")
            }
            (true, _) => commands.trigger(Getaway),
            (false, true) => remark.say("You can leave once you are on the street or an exit"),
            (false, false) => remark.say("You can leave only from an exit"),
        }
    }
}

fn finish(
    _: On<Getaway>,
    (mut session, mut opening): (ResMut<Session>, ResMut<Opening>),
    (mut saves, mut autopilot): (ResMut<Saves>, ResMut<Autopilot>),
    mut menu: ResMut<NextState<Menu>>,
) {
    session.finished = true;
    autopilot.stop();
    opening.note_result(session.heist.state().loot(), session.moves());
    if let Some(id) = &session.id {
        let attempt = Attempt { route: session.heist.route(), hints: session.assisted };
        saves.record(id, &session.level, attempt, opening.par());
    }
    menu.set(Menu::Result);
}

fn carry_on(
    carry_on: On<CarryOn>,
    mut commands: Commands,
    (mut session, mut autopilot): (ResMut<Session>, ResMut<Autopilot>),
    mut moved: MessageWriter<Moved>,
) {
    session.finished = false;
    autopilot.stop();
    moved.write_batch(session.heist.rewind_to(carry_on.0).then_some(Moved::Jumped));
    commands.set_state_if_neq(Menu::None);
}
