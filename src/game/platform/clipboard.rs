//! Copies a route to the desktop's clipboard, and pastes one from it.

use bevy::clipboard::{Clipboard, ClipboardError};

use crate::game::prelude::*;
use crate::{
    game::play::{InPlay, PastedRoute},
    level::wording::counted,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, use_clipboard.run_if(in_state(Screen::Play)).in_set(Phase::Act));
}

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
