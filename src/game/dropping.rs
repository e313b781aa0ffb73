//! Opening a level file or a folder of them by dropping it on the window.

use bevy::prelude::*;

use super::{Phase, Screen, editor::Edit, play::OpenPath};
use crate::workbench::Wanted;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, open_dropped_files.in_set(Phase::Act));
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
