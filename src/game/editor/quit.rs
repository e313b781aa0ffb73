//! Leaving the program, which asks first if that would lose unsaved levels.

use std::sync::Arc;

use bevy::window::WindowCloseRequested;

use super::Editor;
use crate::game::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(quit_or_ask).add_systems(
        Update,
        quit_on_close.run_if(on_message::<WindowCloseRequested>).in_set(Phase::Act),
    );
}

#[derive(Event, Clone)]
pub struct Quit;

fn quit_on_close(mut commands: Commands) {
    commands.trigger(Quit);
}

fn quit_or_ask(_: On<Quit>, mut commands: Commands, editor: Res<Editor>, mut saves: ResMut<Saves>) {
    let exit = |commands: &mut Commands| _ = commands.write_message(AppExit::Success);
    if editor.secure_drafts(&mut saves) {
        return exit(&mut commands);
    }
    commands.trigger(Ask {
        heading: "Quit and lose your work?",
        text: "Your unsaved work in the editor could not be stored. To keep it, cancel and save \
               the level somewhere else."
            .into(),
        yes: "Quit anyway",
        then: Arc::new(exit),
    });
}
