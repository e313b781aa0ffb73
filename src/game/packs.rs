//! The folders of levels that the game knows of. Each is searched beside the window.

use super::prelude::*;
use crate::library::{Pack, Packs};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KnownPacks>().add_systems(Startup, search_own_folder);
    app.add_systems(OnEnter(Menu::Levels), search_own_folder);
    app.add_systems(OnEnter(Menu::OpenFile), search_own_folder);
    app.add_systems(Update, receive_own_levels.in_set(Phase::Act));
}

#[derive(Resource, Default, Deref, DerefMut)]
pub struct KnownPacks(Packs);

#[derive(Resource, Deref)]
struct OwnSearch(Job<Pack>);

fn search_own_folder(mut commands: Commands, saves: Res<Saves>, workers: Res<Workers>) {
    let folder = saves.levels_folder();
    commands.insert_resource(OwnSearch(workers.compute(move || Pack::read(&folder))));
}

fn receive_own_levels(
    mut commands: Commands,
    (search, menu): (Res<OwnSearch>, Res<State<Menu>>),
    mut packs: ResMut<KnownPacks>,
) {
    let Some(own) = search.answer() else { return };
    if let (Some(problem), Menu::Levels | Menu::OpenFile) = (own.problems.first(), **menu) {
        commands.trigger(Toast::Problem(sentence(problem)));
    }
    if own.levels != packs.own.levels {
        packs.own = own;
    }
}
