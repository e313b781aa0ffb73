//! Copying a route, and replaying one that is pasted.

use std::error::Error;

use bevy::{
    clipboard::{Clipboard, ClipboardError},
    prelude::*,
};

use super::{
    Opening, Playing, Session,
    moves::{Autopilot, Moved},
    opening::Listen,
};
use crate::{
    game::{
        Menu,
        input::Action,
        ui::{Toast, sentence},
    },
    level::wording::counted,
    rules::Route,
};

const MOST_REPLAY_SECONDS: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(replay)
        .add_systems(Update, use_clipboard.in_set(Playing::Think).before(Listen));
}

/// Plays a route's text from the level's start.
#[derive(Event)]
pub struct Replay(pub String);

fn use_clipboard(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    session: Res<Session>,
    mut clipboard: ResMut<Clipboard>,
) {
    for action in actions.read() {
        let failure = match action {
            Action::CopyRoute => {
                let copied = clipboard.set_text(session.heist.route().to_string());
                let note = Toast::Note(format!("Copied {}.", counted(session.moves(), "move")));
                copied.map(|()| commands.trigger(note)).err()
            }
            Action::PasteRoute => (clipboard.fetch_text().poll_result())
                .and_then(|text| text.map(|text| commands.trigger(Replay(text))).err()),
            _ => None,
        };
        if let Some(error) = failure {
            commands.trigger(Toast::Problem(match error {
                ClipboardError::ContentNotAvailable => "The clipboard holds no text.".into(),
                error => sentence(error),
            }));
        }
    }
}

fn replay(
    replay: On<Replay>,
    mut commands: Commands,
    (mut session, opening): (ResMut<Session>, Res<Opening>),
    (mut autopilot, mut moved): (ResMut<Autopilot>, MessageWriter<Moved>),
) {
    match legal_route(&replay.0, &session, &opening) {
        Ok(route) => {
            session.heist.restart();
            (session.assisted, session.finished) = (true, false);
            moved.write(Moved::Jumped);
            autopilot.walk(route.0, MOST_REPLAY_SECONDS);
            commands.set_state_if_neq(Menu::None);
        }
        Err(error) => {
            commands.trigger(Toast::Problem(format!("That is not a route here: {error}.")))
        }
    }
}

fn legal_route(text: &str, session: &Session, opening: &Opening) -> Result<Route, Box<dyn Error>> {
    let (route, board) = (text.parse::<Route>()?, session.level.board());
    board.play_to_end(&mut board.start_state(), &route, opening.ending_haul())?;
    if route.is_empty() { Err("it has no moves".into()) } else { Ok(route) }
}
