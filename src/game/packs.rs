//! Opening a level file or a folder of them, by its path or by dropping it on the window.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{Phase, Screen, editor::Edit, play::Open, saves::Saves, ui::Toast};
use crate::{
    library::{Pack, files_in},
    store::LevelId,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OpenPack>().add_observer(open_path);
    app.add_systems(Update, open_dropped_files.in_set(Phase::Act));
}

#[derive(Event)]
pub struct OpenPath(pub PathBuf);

/// The last folder that was opened.
#[derive(Resource, Default, Deref)]
pub struct OpenPack(Pack);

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
    match files_in(path) {
        Ok(levels) if !levels.is_empty() => {
            let resumed =
                saves.resume().map(|resume| &resume.level).filter(|id| levels.contains(id));
            commands.trigger(Open(resumed.unwrap_or(&levels[0]).clone()));
            pack.0 = Pack { folder: std::path::absolute(path).unwrap_or_default(), levels };
        }
        failure => {
            let cause =
                failure.err().map_or("it has no .ron files".into(), |error| error.to_string());
            commands.trigger(Toast::Problem(format!("Cannot open {}: {cause}.", path.display())));
        }
    }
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
                commands.trigger(Edit::File(path_buf.clone()));
            }
            FileDragAndDrop::DroppedFile { path_buf, .. } => {
                commands.trigger(OpenPath(path_buf.clone()))
            }
            _ => {}
        }
    }
}
