//! Opening and saving, and keeping unsaved work safe from a close or a kill.

use std::{path::PathBuf, sync::Arc};

use bevy::{prelude::*, window::WindowFocused};

use super::{Editing, Editor};
use crate::{
    game::{
        Menu, Phase, Screen,
        input::Action,
        saves::Saves,
        ui::Toast,
        ui::{Ask, Show},
    },
    level::ReadError,
    store::{Recovery, Store},
    workbench::{Document, Overwrite, SaveError},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(edit).add_observer(save).add_observer(discard);
    app.add_systems(Update, obey.run_if(in_state(Screen::Editor)).in_set(Phase::Act));
    app.add_systems(Update, follow_file.in_set(Editing::Act));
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
    /// On its file as it is on disk, dropping the unsaved work.
    Revert,
    File(PathBuf),
    CopyOf(String),
    Draft(Recovery),
}

#[derive(Event, Clone)]
pub(super) struct Save(pub PathBuf, pub Overwrite);

/// Goes back to the file as it is on disk, after asking.
#[derive(Event, Clone)]
pub struct Discard;

/// What an [`Edit`] comes to.
enum Choice {
    /// The document that is open.
    Same,
    Opened(Document),
    Recovered(Document, Recovery),
    /// The file, because it changed after its draft was left.
    Newer(Document),
}

fn choose(edit: &Edit, editor: &Editor, store: &Store) -> Result<Choice, ReadError> {
    let open = &editor.document;
    let recover =
        |draft: &Recovery| Ok(Choice::Recovered(Document::recover(draft)?, draft.clone()));
    let reopen =
        || Ok(Choice::Opened(open.path().map(Document::open).transpose()?.unwrap_or_default()));
    match edit {
        Edit::Latest
            if editor.opened == 0
                && let Some(draft) = store.drafts().last() =>
        {
            recover(draft)
        }
        Edit::Current | Edit::Latest if !open.is_modified() && open.is_behind_its_file() => {
            reopen()
        }
        Edit::Current | Edit::Latest => Ok(Choice::Same),
        Edit::Revert => reopen(),
        Edit::New => Ok(Choice::Opened(Document::new())),
        Edit::CopyOf(text) => Ok(Choice::Opened(Document::copy_of(text)?)),
        Edit::Draft(draft) => recover(draft),
        Edit::File(path) => {
            let path = std::path::absolute(path)?;
            let Some(draft) =
                store.drafts().iter().rfind(|draft| draft.path.as_ref() == Some(&path))
            else {
                return Ok(Choice::Opened(Document::open(&path)?));
            };
            if Document::recover(draft)?.is_behind_its_file() {
                Ok(Choice::Newer(Document::open(&path)?))
            } else if draft.id == open.id() {
                Ok(Choice::Same)
            } else {
                recover(draft)
            }
        }
    }
}

fn edit(
    edit: On<Edit>,
    mut commands: Commands,
    mut editor: ResMut<Editor>,
    mut saves: ResMut<Saves>,
) {
    match choose(&edit, &editor, &saves) {
        Ok(Choice::Same) => {}
        Ok(Choice::Opened(document)) => {
            if matches!(*edit, Edit::Revert) {
                saves.drop_draft(editor.document.id());
            }
            editor.open(document);
        }
        Ok(Choice::Recovered(document, draft)) => {
            saves.adopt_draft(draft, document.to_recovery());
            commands.trigger(Toast::Note("Your unsaved work is back.".into()));
            editor.open(document);
        }
        Ok(Choice::Newer(document)) => {
            let news = "The file is newer than your unsaved work on it, which is now under Open.";
            commands.trigger(Toast::Problem(news.into()));
            editor.open(document);
        }
        Err(error) => {
            return commands.trigger(Toast::Problem(format!("That cannot be opened: {error}")));
        }
    }
    commands.set_state_if_neq(Screen::Editor);
    commands.set_state_if_neq(Menu::None);
}

/// The file may have been changed in another window meanwhile.
fn follow_file(mut commands: Commands, mut focus: MessageReader<WindowFocused>) {
    if focus.read().any(|window| window.focused) {
        commands.trigger(Edit::Current);
    }
}

fn obey(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    menu: Res<State<Menu>>,
    editor: Res<Editor>,
) {
    for action in
        actions.read().filter(|_| matches!(**menu, Menu::None | Menu::Pause | Menu::Details))
    {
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
                text: format!(
                    "{error} Saving replaces what it holds. To keep both, cancel and use Save as."
                ),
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
        then: Arc::new(|commands| commands.trigger(Edit::Revert)),
    });
}

/// Waits for the end of a stroke, since writing out a large level takes a frame.
fn keep_draft(editor: Res<Editor>, mut saves: ResMut<Saves>, mut kept: Local<(u64, u64)>) {
    if editor.is_stroking() || std::mem::replace(&mut *kept, editor.version()) == editor.version() {
        return;
    }
    if editor.document.is_modified() {
        saves.keep_draft(editor.document.to_recovery());
    } else {
        saves.drop_draft(editor.document.id());
    }
}
