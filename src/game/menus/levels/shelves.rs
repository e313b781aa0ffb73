//! What the choice of levels has to offer. Its levels are read in a job.

use crate::game::prelude::*;
use crate::{
    game::{
        packs::KnownPacks,
        play::{Began, InPlay},
    },
    level::Level,
    library::{self, Shelf},
    picture::Picture,
    store::LevelId,
};

/// The room for a level's picture, in the interface's pixels.
pub const THUMBNAIL: Vec2 = Vec2::new(212.0, 140.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shelves>().init_resource::<ShelfJob>();
    app.add_observer(remember_level);
    app.add_systems(OnEnter(Menu::Levels), stock_shelves);
    app.add_systems(OnExit(Menu::Levels), |mut job: ResMut<ShelfJob>| *job = default());
    app.add_systems(
        Update,
        (
            stock_shelves.run_if(resource_changed::<KnownPacks>),
            read_levels.run_if(resource_changed::<Shelves>),
        )
            .chain()
            .run_if(in_state(Menu::Levels))
            .in_set(Phase::Think),
    );
    // By then the cards are there.
    app.add_systems(Update, receive_levels.in_set(Phase::Build));
}

#[derive(Resource, Default)]
pub struct Shelves {
    pub all: Vec<Shelf>,
    /// The level that the menu opens on.
    pub suggested: Option<LevelId>,
    /// The shelf that the player has turned to since.
    pub chosen: Option<usize>,
    last_played: Option<LevelId>,
}

impl Shelves {
    pub fn on_show(&self) -> usize {
        let chosen = self.chosen.filter(|&index| index < self.all.len());
        chosen.or_else(|| self.shelf_of(self.suggested.as_ref()?)).unwrap_or_default()
    }

    fn shelf_of(&self, id: &LevelId) -> Option<usize> {
        self.all.iter().position(|shelf| shelf.levels.iter().any(|entry| entry.id == *id))
    }
}

/// A level of the shelf on show has been read.
#[derive(Event)]
pub struct LevelRead {
    pub id: LevelId,
    /// The level and its picture, unless its file has errors.
    pub found: Option<(Level, Image)>,
}

#[derive(Resource, Default)]
struct ShelfJob(Option<Job<LevelRead>>);

fn remember_level(_: On<Began>, session: Res<InPlay>, mut shelves: ResMut<Shelves>) {
    shelves.last_played = session.id().cloned();
}

fn stock_shelves(saves: Res<Saves>, packs: Res<KnownPacks>, mut shelves: ResMut<Shelves>) {
    shelves.all = packs.shelves(&saves);
    let last = shelves.last_played.clone().filter(|id| shelves.shelf_of(id).is_some());
    shelves.suggested = last.or_else(|| library::first_unfinished(&saves));
}

fn read_levels(
    (shelves, density, workers): (Res<Shelves>, Res<PixelDensity>, Res<Workers>),
    mut job: ResMut<ShelfJob>,
) {
    let room = (THUMBNAIL * **density).as_uvec2();
    let entries = shelves.all[shelves.on_show()].levels.clone();
    job.0 = Some(workers.start(move |reporter| {
        for entry in entries.into_iter().take_while(|_| !reporter.is_cancelled()) {
            let found = library::load(&entry.id).ok().map(|level| {
                let side = Picture::tile_side_within(&level, room.into());
                let picture = image_of(Picture::new(side).draw(&level, []));
                (level, picture)
            });
            reporter.send(LevelRead { id: entry.id, found });
        }
    }));
}

fn receive_levels(mut commands: Commands, job: Res<ShelfJob>) {
    job.0.iter().flat_map(Job::answers).for_each(|read| commands.trigger(read));
}
