//! Opening and saving, following the file, and keeping unsaved work safe from a close or a kill.

use std::path::PathBuf;

use super::Editor;
use crate::game::prelude::*;
use crate::{
    game::{broken_file::AwaitMending, watch::FileChanges},
    workbench::{BrokenFile, OpenError, Overwrite, SaveError, Surprise, Wanted},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open_editor).add_observer(save_document).add_observer(ask_to_discard);
    app.add_systems(Update, run_file_commands.run_if(in_state(Screen::Editor)).in_set(Phase::Act));
    app.add_systems(Update, follow_file.in_set(Phase::Act.on(Screen::Editor)));
    app.add_systems(Update, keep_draft.run_if(resource_changed::<Editor>).in_set(Phase::Think));
}

/// Opens the editor.
#[derive(Event, Clone)]
pub struct Edit(pub Wanted);

#[derive(Event, Clone)]
pub(super) struct Save(pub PathBuf, pub Overwrite);

/// Goes back to the file as it is on disk, after asking.
#[derive(Event, Clone)]
pub struct Discard;

fn open_editor(
    edit: On<Edit>,
    mut commands: Commands,
    mut editor: ResMut<Editor>,
    mut saves: ResMut<Saves>,
) {
    match editor.open(&edit.0, &mut saves) {
        Ok(surprise) => {
            surprise.into_iter().for_each(|surprise| commands.trigger(toast(surprise)));
            commands.set_state_if_neq(Screen::Editor);
            commands.set_state_if_neq(Menu::None);
        }
        Err(OpenError::Broken(BrokenFile { path, faults, can_pad })) => {
            let pad = callback(Edit(Wanted::Padded(path.clone())));
            let offer = can_pad.then_some(("Pad the short rows", pad));
            let retry = callback(Edit(Wanted::File(path.clone())));
            commands.trigger(AwaitMending { path, faults: faults.0, retry, offer });
        }
        Err(error) => commands.trigger(Toast::Problem(format!("That cannot be opened: {error}"))),
    }
}

fn toast(surprise: Surprise) -> Toast {
    match surprise {
        Surprise::Recovered => Toast::Note("Your unsaved work is back.".into()),
        Surprise::FileIsNewer => Toast::Problem(
            "The file is newer than your unsaved work on it, which is now under Open.".into(),
        ),
        Surprise::FileIsBroken(reasons) => Toast::Problem(format!(
            "The file does not open, so this is its last good version.\n{}",
            sentence(reasons.lines().next().unwrap_or_default())
        )),
    }
}

fn follow_file(mut commands: Commands, mut editor: ResMut<Editor>, mut changes: FileChanges) {
    if editor.document.path().is_some_and(|path| changes.may_have_touched(path))
        && let Some(surprise) = editor.follow_file()
    {
        commands.trigger(toast(surprise));
    }
}

fn run_file_commands(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    menu: Res<State<Menu>>,
    editor: Res<Editor>,
) {
    let is_listening = matches!(**menu, Menu::None | Menu::Pause | Menu::Details);
    for action in actions.read().filter(|_| is_listening) {
        match (action, editor.document.path()) {
            (Action::New, _) => commands.trigger(Edit(Wanted::New)),
            (Action::Open, _) => commands.trigger(Show(Menu::OpenFile)),
            (Action::Details, _) => commands.trigger(Show(Menu::Details)),
            (Action::Save, Some(path)) => commands.trigger(Save(path.to_owned(), Overwrite::No)),
            (Action::Save | Action::SaveAs, _) => commands.trigger(Show(Menu::SaveAs)),
            _ => {}
        }
    }
}

fn save_document(
    save: On<Save>,
    mut commands: Commands,
    mut editor: ResMut<Editor>,
    mut saves: ResMut<Saves>,
) {
    let Save(path, overwrite) = save.clone();
    match editor.save_as(&path, overwrite, &mut saves) {
        Ok(()) => {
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
                then: callback(Save(path, Overwrite::Yes)),
            })
        }
        Err(error) => commands.trigger(Toast::Problem(error.to_string())),
    }
}

fn ask_to_discard(_: On<Discard>, mut commands: Commands) {
    commands.trigger(Ask {
        heading: "Discard your changes?",
        text: "Everything since the last save will be lost.".into(),
        yes: "Discard them",
        then: callback(Edit(Wanted::Revert)),
    });
}

/// Waits for the end of a stroke, since writing out a large level takes a frame.
fn keep_draft(editor: Res<Editor>, mut saves: ResMut<Saves>, mut kept: Local<(u64, u64)>) {
    if !editor.is_stroking() && *kept != editor.version() {
        *kept = editor.version();
        editor.keep_draft(&mut saves);
    }
}
