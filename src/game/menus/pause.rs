//! The menu over a level or the editor.

use crate::game::prelude::*;
use crate::game::{
    editor::{Discard, Quit},
    play::InPlay,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Pause), spawn);
}

fn spawn(mut menu: MenuBuilder, session: Option<Res<InPlay>>) {
    menu.dialog("Paused", 340, |ui| {
        ui.spawn(back_button("Resume"));
        if let Some(session) = session {
            ui.spawn((button("Levels"), triggers(GoToLobby(Menu::Levels))));
            ui.spawn(menu_action(Action::CopyRoute));
            ui.spawn(menu_action(Action::PasteRoute));
            match session.id() {
                Some(_) => ui.spawn(menu_action(Action::SwitchMode)),
                None => ui.spawn((button("Back to the editor"), sends(Action::SwitchMode))),
            };
        } else {
            ui.spawn((button("Save as…"), sends(Action::SaveAs)));
            ui.spawn((button("Discard changes…"), triggers(Discard)));
        }
        ui.spawn(menu_action(Action::Help));
        ui.spawn((button("Settings"), opens(Menu::Settings)));
        ui.spawn((button("Title screen"), triggers(GoToLobby(Menu::Title))));
        ui.spawn((button("Quit"), triggers(Quit)));
    });
}
