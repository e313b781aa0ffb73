//! Copying a route, and replaying one that is pasted.

use std::error::Error;

use bevy::{
    clipboard::{Clipboard, ClipboardError},
    prelude::*,
};

use super::{InPlay, moves::Autopilot};
use crate::{
    game::{
        Menu, Phase, Screen,
        input::Action,
        ui::{Toast, sentence},
    },
    level::wording::counted,
    rules::Route,
    session::Session,
};

const MOST_REPLAY_SECONDS: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(replay);
    app.add_systems(Update, use_clipboard.run_if(in_state(Screen::Play)).in_set(Phase::Act));
}

/// Plays a route's text from the level's start.
#[derive(Event)]
pub struct PastedRoute(pub String);

fn use_clipboard(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    session: Res<InPlay>,
    mut clipboard: ResMut<Clipboard>,
) {
    for action in actions.read() {
        let failure = match action {
            Action::CopyRoute => {
                let copied = clipboard.set_text(session.heist().route().to_string());
                let note = Toast::Note(format!("Copied {}.", counted(session.moves(), "move")));
                copied.map(|()| commands.trigger(note)).err()
            }
            Action::PasteRoute => (clipboard.fetch_text().poll_result())
                .and_then(|text| text.map(|text| commands.trigger(PastedRoute(text))).err()),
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
    pasted: On<PastedRoute>,
    mut commands: Commands,
    (mut session, mut autopilot): (ResMut<InPlay>, ResMut<Autopilot>),
) {
    match begin_replay(&pasted.0, &mut session) {
        Ok(route) => {
            autopilot.walk(route.0, MOST_REPLAY_SECONDS);
            commands.set_state_if_neq(Menu::None);
        }
        Err(error) => {
            commands.trigger(Toast::Problem(format!("That is not a route here: {error}.")))
        }
    }
}

fn begin_replay(text: &str, session: &mut Session) -> Result<Route, Box<dyn Error>> {
    let route: Route = text.parse()?;
    if route.is_empty() {
        return Err("it has no moves".into());
    }
    session.begin_replay(&route)?;
    Ok(route)
}
