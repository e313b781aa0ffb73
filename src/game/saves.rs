//! The player's stored data, as resources.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{Phase, jobs::Workers};
use crate::store::{Settings, Store};

pub(super) fn plugin(folder: PathBuf) -> impl Plugin {
    move |app: &mut App| {
        let workers = app.world().resource::<Workers>().clone();
        let store = Store::open(&folder, move || workers.wake());
        app.insert_resource(LiveSettings(store.settings())).insert_resource(Saves(store));
        app.add_systems(
            Update,
            keep_settings.run_if(resource_changed::<LiveSettings>).in_set(Phase::Think),
        );
        app.add_systems(Last, flush.run_if(on_message::<AppExit>).after(bevy::window::ExitSystems));
    }
}

#[derive(Resource, Deref, DerefMut)]
pub(super) struct Saves(Store);

/// Change it, and it is saved.
#[derive(Resource, Deref, DerefMut)]
pub(super) struct LiveSettings(Settings);

fn keep_settings(settings: Res<LiveSettings>, mut saves: ResMut<Saves>) {
    if saves.settings() != settings.0 {
        saves.set_settings(settings.0.clone());
    }
}

/// The window is closing, so a last problem can only go to the terminal.
fn flush(saves: Res<Saves>) {
    if !saves.flush() {
        eprintln!("error: the latest progress could not be saved");
        saves.take_problems().iter().for_each(|problem| eprintln!("{problem}"));
    }
}
