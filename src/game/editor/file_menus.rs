//! The dialogs that ask for a file.

use std::path::{Path, PathBuf};

use bevy::{
    prelude::*,
    text::EditableText,
    ui_widgets::{Activate, SelectAllOnFocus, observe},
};

use super::{Edit, Editor, files::Save};
use crate::{
    game::{
        Menu,
        saves::Saves,
        ui::{AddMenu, MenuBuilder, back_button},
        ui::{
            Toast, Type, button, field, labelled,
            layout::{column, scrolling},
            triggers,
        },
    },
    level::{Draft, name_from_path},
    library,
    store::{LevelId, Recovery},
    workbench::Overwrite,
};

const MOST_LISTED: usize = 200;

pub(super) fn plugin(app: &mut App) {
    app.add_menu(Menu::OpenFile, draw_open).add_menu(Menu::SaveAs, draw_save_as);
}

fn draw_open(mut menu: MenuBuilder, saves: Res<Saves>, editor: Res<Editor>) {
    let own = saves.levels_folder();
    menu.dialog("Open", 640, |ui| {
        ui.spawn(
            Type::SMALL.text("Type a file's path, choose below, or drop a file on the window."),
        );
        ui.spawn(labelled("File", (field(""), observe(open))));
        ui.spawn(scrolling(column(4))).with_children(|ui| {
            for draft in
                saves.drafts().iter().rev().filter(|draft| draft.id != editor.document.id())
            {
                ui.spawn((
                    button(&format!("{} (unsaved)", name_of(draft))),
                    triggers(Edit::Draft(draft.clone())),
                ));
            }
            for id in library::Pack::read(&own).levels.into_iter().take(MOST_LISTED) {
                if let LevelId::File(path) = &id {
                    ui.spawn((button(&library::caption(&id)), triggers(Edit::File(path.clone()))));
                }
            }
        });
        ui.spawn((button("Open"), observe(open)));
        ui.spawn(back_button("Cancel"));
    });
}

fn name_of(draft: &Recovery) -> String {
    let own =
        Draft::parse(&draft.text).map(|draft| draft.name).ok().filter(|name| !name.is_empty());
    own.unwrap_or_else(|| name_from_path(draft.path.as_deref().unwrap_or(Path::new(""))))
}

fn draw_save_as(mut menu: MenuBuilder, saves: Res<Saves>, editor: Res<Editor>) {
    let own = saves.levels_folder();
    let folder = editor.document.path().and_then(Path::parent).unwrap_or(&own);
    let suggested = editor.document.free_path(folder);
    let suggested = suggested.strip_prefix(&own).unwrap_or(&suggested).display().to_string();
    menu.dialog("Save as", 640, |ui| {
        let place = format!("A bare name goes to {}, and shows under My levels.", own.display());
        ui.spawn(Type::SMALL.text(&place));
        ui.spawn(labelled("File", (field(&suggested), SelectAllOnFocus, observe(save))));
        ui.spawn((button("Save"), observe(save)));
        ui.spawn(back_button("Cancel"));
    });
}

/// The path in the dialog's field. A relative one starts from the player's own levels.
fn typed_path(field: &EditableText, saves: &Saves) -> Option<PathBuf> {
    let typed = field.value().to_string();
    let typed = Some(typed.trim()).filter(|typed| !typed.is_empty())?;
    let from_home =
        typed.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
    let mut path = from_home.unwrap_or_else(|| saves.levels_folder().join(typed));
    if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron")) && !path.is_file()
    {
        path.add_extension("ron");
    }
    Some(path)
}

fn open(_: On<Activate>, mut commands: Commands, field: Single<&EditableText>, saves: Res<Saves>) {
    match typed_path(&field, &saves) {
        Some(path) if path.is_file() => commands.trigger(Edit::File(path)),
        Some(path) => {
            commands.trigger(Toast::Problem(format!("There is no file {}.", path.display())))
        }
        None => {}
    }
}

fn save(_: On<Activate>, mut commands: Commands, field: Single<&EditableText>, saves: Res<Saves>) {
    if let Some(path) = typed_path(&field, &saves) {
        commands.trigger(Save(path, Overwrite::No));
    }
}
