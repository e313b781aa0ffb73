//! The menu over a level or the editor.

use bevy::{prelude::*, ui_widgets::observe};

use super::{AddMenu, GoToLobby, Menu, MenuBuilder, back_button, opens, title::quit};
use crate::game::{
    Screen,
    editor::Discard,
    input::Action,
    play::Session,
    ui::{button, sends, triggers},
};

pub(super) fn plugin(app: &mut App) {
    app.add_menu(Menu::Pause, draw);
}

fn draw(mut menu: MenuBuilder, screen: Res<State<Screen>>, session: Option<Res<Session>>) {
    menu.dialog("Paused", 340, |ui| {
        ui.spawn(back_button("Resume"));
        match (**screen, session) {
            (Screen::Play, Some(session)) => {
                let edit =
                    if session.id.is_some() { "Edit this level" } else { "Back to the editor" };
                ui.spawn((button("Levels"), triggers(GoToLobby(Menu::Levels))));
                ui.spawn((button("Copy route"), sends(Action::CopyRoute)));
                ui.spawn((button("Paste and replay route"), sends(Action::PasteRoute)));
                ui.spawn((button(edit), sends(Action::SwitchMode)));
            }
            _ => {
                ui.spawn((button("Save as…"), sends(Action::SaveAs)));
                ui.spawn((button("Discard changes…"), triggers(Discard)));
            }
        }
        ui.spawn((button("Help"), opens(Menu::Help)));
        ui.spawn((button("Settings"), opens(Menu::Settings)));
        ui.spawn((button("Title screen"), triggers(GoToLobby(Menu::Title))));
        ui.spawn((button("Quit"), observe(quit)));
    });
}
