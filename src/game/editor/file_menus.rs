//! The dialogs that ask for a file.

use std::path::{Path, PathBuf};

use bevy::{text::EditableText, ui_widgets::SelectAllOnFocus};

use super::{Edit, Editor, files::Save};
use crate::game::prelude::*;
use crate::{
    game::packs::KnownPacks,
    level::escaped,
    workbench::{Overwrite, Wanted, draft_name, typed_path},
};

const MOST_LISTED: usize = 200;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::OpenFile), spawn_open_dialog);
    app.add_systems(OnEnter(Menu::SaveAs), spawn_save_dialog);
    let outdated = resource_changed::<KnownPacks>.or_eager(state_changed::<Menu>);
    app.add_systems(Update, list_own_levels.run_if(outdated).in_set(Phase::Direct));
}

#[derive(Component)]
struct OwnLevels;

#[derive(Component, PartialEq)]
struct OwnLevel(PathBuf);

fn spawn_open_dialog(mut menu: MenuBuilder, saves: Res<Saves>, editor: Res<Editor>) {
    menu.dialog("Open", 640, |ui| {
        let ways = "Type a file's path, choose below, or drop a file on the window.";
        ui.spawn(Type::SMALL.text(ways));
        ui.spawn(labelled("File", (field(""), observe(open_typed))));
        ui.spawn(scrolling(column(4))).with_children(|ui| {
            for draft in saves.drafts().iter().rev().filter(|it| it.id != editor.document.id()) {
                let label = format!("{} (unsaved)", draft_name(draft));
                ui.spawn((button(&label), triggers(Edit(Wanted::Draft(draft.clone())))));
            }
            ui.spawn((OwnLevels, rigid(column(4))));
        });
        ui.spawn((button("Open"), observe(open_typed)));
        ui.spawn(back_button("Cancel"));
    });
}

fn list_own_levels(
    mut commands: Commands,
    packs: Res<KnownPacks>,
    list: Single<Entity, With<OwnLevels>>,
) {
    let levels = packs.own.levels.iter().filter_map(|id| Some(OwnLevel(id.path()?.into())));
    commands.entity(*list).queue(set_rows(levels.take(MOST_LISTED).collect(), |OwnLevel(path)| {
        let name = escaped(path.file_name().unwrap_or_default());
        (button(&name), triggers(Edit(Wanted::File(path.clone()))))
    }));
}

fn spawn_save_dialog(mut menu: MenuBuilder, saves: Res<Saves>, editor: Res<Editor>) {
    let own = saves.levels_folder();
    let folder = editor.document.path().and_then(Path::parent).unwrap_or(&own);
    let suggested = editor.document.free_path(folder);
    let suggested = suggested.strip_prefix(&own).unwrap_or(&suggested).display().to_string();
    menu.dialog("Save as", 640, |ui| {
        let place = format!("A bare name goes to {}, and shows under My levels.", own.display());
        ui.spawn(Type::SMALL.text(&place));
        ui.spawn(labelled("File", (field(&suggested), SelectAllOnFocus, observe(save_as_typed))));
        ui.spawn((button("Save"), observe(save_as_typed)));
        ui.spawn(back_button("Cancel"));
    });
}

fn open_typed(
    _: On<Activate>,
    mut commands: Commands,
    field: Single<&EditableText>,
    saves: Res<Saves>,
) {
    match typed_path(&field.value().to_string(), &saves.levels_folder()) {
        Some(path) if path.is_file() => commands.trigger(Edit(Wanted::File(path))),
        Some(path) => {
            commands.trigger(Toast::Problem(format!("There is no file {}.", path.display())))
        }
        None => {}
    }
}

fn save_as_typed(
    _: On<Activate>,
    mut commands: Commands,
    field: Single<&EditableText>,
    saves: Res<Saves>,
) {
    if let Some(path) = typed_path(&field.value().to_string(), &saves.levels_folder()) {
        commands.trigger(Save(path, Overwrite::No));
    }
}
