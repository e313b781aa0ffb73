//! Opening a level file or a folder of them by dropping it on the window.

use super::{editor::Edit, play::OpenPath, prelude::*};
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
        let FileDragAndDrop::DroppedFile { path_buf: path, .. } = drop else { continue };
        if **screen == Screen::Editor && path.is_file() {
            commands.trigger(Edit(Wanted::File(path.clone())));
        } else {
            commands.trigger(OpenPath(path.clone()));
        }
    }
}
