//! The game in its window. This is the only code that knows Bevy.
//!
//! The rules stay in [`crate::rules`] and the thinking in [`crate::solver`]: systems call them and
//! show the result. Each frame runs through the [`Phase`]s in order.
//!
//! The parts stack in the order that [`Game`] adds them: each imports only from those before it.

mod audio;
mod broken_file;
mod dropping;
pub mod editor;
mod frame_messages;
mod input;
mod jobs;
mod menus;
mod motion;
mod packs;
mod platform;
pub mod play;
mod prelude;
mod saves;
pub mod stage;
mod states;
mod ui;
mod watch;

use std::{
    path::PathBuf,
    process::{ExitCode, Termination},
};

use bevy::prelude::*;
pub use jobs::Workers;
use states::Phase;
pub use states::{Menu, Screen};

use crate::{launch::Launch, store, workbench::Wanted};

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

impl Plugin for Game {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            states::plugin,
            jobs::plugin,
            saves::plugin(self.data_folder.clone()),
            motion::plugin,
            audio::plugin,
            input::plugin,
            ui::plugin,
            (broken_file::plugin, packs::plugin),
            stage::plugin,
            play::plugin,
            editor::plugin,
            dropping::plugin,
            menus::plugin,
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
                commands.init_resource::<play::PrintedReviews>();
            }
            commands.trigger(play::OpenPath(path));
        }
        Launch::Edit { file: Some(path) } => commands.trigger(editor::Edit(Wanted::File(path))),
        Launch::Edit { file: None } => commands.trigger(editor::Edit(Wanted::Latest)),
    }
}
