//! Opening and saving, and keeping unsaved work safe from a close or a kill.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use super::Editor;
use crate::{
    editing::{Document, Overwrite, SaveError},
    game::{
        Menu, Phase, Screen,
        input::Action,
        menus::{Ask, GoToLobby, Show},
        saves::Saves,
        ui::Toast,
    },
    level::ReadError,
    store::{Recovery, Store},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(edit).add_observer(save).add_observer(discard);
    app.add_systems(Update, obey.run_if(in_state(Screen::Editor)).in_set(Phase::Act));
    app.add_systems(Update, keep_draft.run_if(resource_changed::<Editor>).in_set(Phase::Think));
}

/// Opens the editor. Nothing is lost by it: unsaved work stays in the store as a draft.
#[derive(Event, Clone)]
pub enum Edit {
    /// On what it already holds.
    Current,
    /// On what it holds, or else on the last unsaved draft.
    Latest,
    New,
    File(PathBuf),
    CopyOf(String),
    Draft(Recovery),
}

#[derive(Event, Clone)]
pub(super) struct Save(pub PathBuf, pub Overwrite);

/// Goes back to the file as it is on disk, after asking.
#[derive(Event, Clone)]
pub struct Discard;

/// `None` keeps the document that is open.
fn document_for(
    edit: &Edit,
    editor: &Editor,
    store: &Store,
) -> Result<Option<Document>, ReadError> {
    Ok(Some(match edit {
        Edit::Current => return Ok(None),
        Edit::Latest if editor.opened > 0 => return Ok(None),
        Edit::Latest => {
            store.drafts().last().map(Document::recover).transpose()?.unwrap_or_default()
        }
        Edit::New => Document::new(),
        Edit::CopyOf(text) => Document::copy_of(text)?,
        Edit::Draft(draft) => Document::recover(draft)?,
        Edit::File(path) => {
            let path = std::path::absolute(path)?;
            match store.drafts().iter().rfind(|draft| draft.path.as_ref() == Some(&path)) {
                Some(draft) if draft.id == editor.document.id() => return Ok(None),
                Some(draft) => Document::recover(draft)?,
                None => Document::open(&path)?,
            }
        }
    }))
}

fn edit(
    edit: On<Edit>,
    mut commands: Commands,
    mut editor: ResMut<Editor>,
    saves: Res<Saves>,
    (screen, menu): (Res<State<Screen>>, Res<State<Menu>>),
) {
    match document_for(&edit, &editor, &saves) {
        Ok(document) => {
            if let Some(document) = document {
                if document.is_modified() {
                    commands.trigger(Toast::Note("Your unsaved work is back.".into()));
                }
                *editor = Editor { document, opened: editor.opened + 1, ..default() };
                editor.place_cursor(Editor::default().cursor);
            }
            commands.set_state_if_neq(Screen::Editor);
            commands.set_state_if_neq(Menu::None);
        }
        Err(error) => {
            commands.trigger(Toast::Problem(format!("That cannot be edited: {error}")));
            if (**screen, **menu) == (Screen::Lobby, Menu::None) {
                commands.trigger(GoToLobby(Menu::Title));
            }
        }
    }
}

fn obey(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    menu: Res<State<Menu>>,
    editor: Res<Editor>,
) {
    for action in actions.read().filter(|_| matches!(**menu, Menu::None | Menu::Pause)) {
        match (action, editor.document.path()) {
            (Action::New, _) => commands.trigger(Edit::New),
            (Action::Open, _) => commands.trigger(Show(Menu::OpenFile)),
            (Action::Details, _) => commands.trigger(Show(Menu::Details)),
            (Action::Save, Some(path)) => commands.trigger(Save(path.to_owned(), Overwrite::No)),
            (Action::Save | Action::SaveAs, _) => commands.trigger(Show(Menu::SaveAs)),
            _ => {}
        }
    }
}

fn save(
    save: On<Save>,
    mut commands: Commands,
    mut editor: ResMut<Editor>,
    mut saves: ResMut<Saves>,
) {
    let Save(path, overwrite) = save.clone();
    match editor.document.save_as(&path, overwrite) {
        Ok(()) => {
            saves.drop_draft(editor.document.id());
            commands.trigger(Toast::Note(format!("Saved {}", path.display())));
            commands.set_state_if_neq(Menu::None);
        }
        Err(error @ (SaveError::Exists(_) | SaveError::ChangedOnDisk(_))) => {
            commands.trigger(Ask {
                heading: "Replace the file?",
                text: format!("{error} Saving will replace what it holds."),
                yes: "Replace it",
                then: Arc::new(move |commands| {
                    commands.trigger(Save(path.clone(), Overwrite::Yes))
                }),
            })
        }
        Err(error) => commands.trigger(Toast::Problem(error.to_string())),
    }
}

fn discard(_: On<Discard>, mut commands: Commands) {
    commands.trigger(Ask {
        heading: "Discard your changes?",
        text: "Everything since the last save will be lost.".into(),
        yes: "Discard them",
        then: Arc::new(|commands| commands.run_system_cached(revert)),
    });
}

fn revert(mut commands: Commands, editor: Res<Editor>, mut saves: ResMut<Saves>) {
    saves.drop_draft(editor.document.id());
    commands.trigger(editor.document.path().map_or(Edit::New, |path| Edit::File(path.to_owned())));
}

/// Waits for the end of a stroke, since writing out a large level takes a frame.
fn keep_draft(editor: Res<Editor>, mut saves: ResMut<Saves>, mut kept: Local<(u64, u64)>) {
    if editor.stroke.is_some()
        || std::mem::replace(&mut *kept, editor.version()) == editor.version()
    {
        return;
    }
    if editor.document.is_modified() {
        saves.keep_draft(editor.document.to_recovery());
    } else {
        saves.drop_draft(editor.document.id());
    }
}
