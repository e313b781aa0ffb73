//! The game in its window. This is the only code that knows Bevy.
//!
//! The rules stay in [`crate::rules`] and the thinking in [`crate::solver`]: systems call them and
//! show the result. Each frame runs through the [`Phase`]s in order.

mod audio;
pub mod editor;
mod examine;
mod frame_messages;
mod input;
mod jobs;
mod menus;
mod motion;
mod packs;
mod platform;
pub mod play;
mod saves;
pub mod stage;
mod ui;

use std::{
    path::PathBuf,
    process::{ExitCode, Termination},
};

use bevy::{prelude::*, state::state::FreelyMutableState};
pub use jobs::Workers;
pub use menus::Menu;

use crate::{cli::Launch, store};

/// Opens the window, and returns when it is closed.
pub fn run(launch: Launch) -> ExitCode {
    windowed(Game { launch, data_folder: store::data_folder() }).run().report()
}

/// The game with its window, graphics and sound.
pub fn windowed(game: Game) -> App {
    let mut app = App::new();
    app.add_plugins((platform::plugin, game));
    app
}

/// The whole game but for drawing and sound, which lets tests run it with no display.
pub struct Game {
    pub launch: Launch,
    pub data_folder: PathBuf,
}

/// What fills the window. A [`Menu`] may lie over it.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    /// Behind the title and the choice of levels.
    #[default]
    Lobby,
    Play,
    Editor,
}

/// The order of a frame's systems in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    /// Turn presses into actions.
    Input,
    /// Carry out actions, on the heist, the draft or a menu.
    Act,
    /// Draw consequences, ask the solver and take its answers.
    Think,
    /// Say what the stage and the panels are to show.
    Direct,
    /// Spawn and despawn the map's entities.
    Build,
    /// Animate them.
    Show,
    /// Place the camera.
    Frame,
}

impl Plugin for Game {
    fn build(&self, app: &mut App) {
        use Phase::*;
        app.init_state::<Screen>()
            .configure_sets(Update, (Input, Act, Think, Direct, Build, Show, Frame).chain())
            .add_plugins((
                jobs::plugin,
                saves::plugin(self.data_folder.clone()),
                motion::plugin,
                audio::plugin,
                input::plugin,
                ui::plugin,
                stage::plugin,
                packs::plugin,
                menus::plugin,
                play::plugin,
                editor::plugin,
            ));
        let launch = self.launch.clone();
        app.add_systems(PostStartup, move |commands: Commands| begin(commands, launch.clone()));
    }
}

fn begin(mut commands: Commands, launch: Launch) {
    match launch {
        Launch::Title => {}
        Launch::Play { path, json } => {
            if json {
                commands.init_resource::<play::PrintReviews>();
            }
            commands.trigger(packs::OpenPath(path));
        }
        Launch::Edit { file: Some(path) } => commands.trigger(editor::Edit::File(path)),
        Launch::Edit { file: None } => commands.trigger(editor::Edit::Latest),
    }
}

/// A run condition: no change of this state is on its way.
fn is_staying<S: FreelyMutableState>(next: Res<NextState<S>>) -> bool {
    matches!(*next, NextState::Unchanged)
}
