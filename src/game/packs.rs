//! Opening a level file or a folder of them, by its path or by dropping it on the window.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{Phase, Screen, editor::Edit, play::Open, saves::Saves, ui::Toast};
use crate::{
    library::{Pack, Packs},
    store::LevelId,
    workbench::Wanted,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OpenPack>().add_observer(open_path);
    app.add_systems(Update, open_dropped_files.in_set(Phase::Act));
}

#[derive(Event)]
pub struct OpenPath(pub PathBuf);

#[derive(Resource, Default, Deref, DerefMut)]
pub struct OpenPack(Packs);

fn open_path(
    open: On<OpenPath>,
    mut commands: Commands,
    saves: Res<Saves>,
    mut pack: ResMut<OpenPack>,
) {
    let path = &open.0;
    if !path.is_dir() {
        return commands.trigger(Open(LevelId::file(path)));
    }
    let opened = Pack::read(path);
    let resumed = saves.resume().map(|resume| &resume.level);
    match resumed.filter(|id| opened.levels.contains(id)).or(opened.levels.first()) {
        Some(id) => commands.trigger(Open(id.clone())),
        None => {
            let cause = opened.problems.first().map_or("it has no .ron files", String::as_str);
            return commands
                .trigger(Toast::Problem(format!("Cannot open {}: {cause}.", path.display())));
        }
    }
    pack.opened = opened;
}

fn open_dropped_files(
    mut commands: Commands,
    mut drops: MessageReader<FileDragAndDrop>,
    screen: Res<State<Screen>>,
) {
    for drop in drops.read() {
        match drop {
            FileDragAndDrop::DroppedFile { path_buf, .. }
                if **screen == Screen::Editor && path_buf.is_file() =>
            {
                commands.trigger(Edit(Wanted::File(path_buf.clone())));
            }
            FileDragAndDrop::DroppedFile { path_buf, .. } => {
                commands.trigger(OpenPath(path_buf.clone()))
            }
            _ => {}
        }
    }
}
