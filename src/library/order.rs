//! The order in which levels are offered: which are open, and which comes next.

use super::{Pack, campaign};
use crate::{
    generate::fresh_seed,
    level::escaped,
    store::{LevelId, Store},
};

/// The most levels on a shelf.
const SHELF_LENGTH: usize = 12;
/// How many unfinished levels of a chapter are open at a time. Finishing as many opens the next.
pub const OPEN_AT_ONCE: usize = 3;

/// The folders of levels that the game knows of, as they were when they were last read.
#[derive(Clone, Debug, Default)]
pub struct Packs {
    /// The player's own levels.
    pub own: Pack,
    /// The last folder that was opened.
    pub opened: Pack,
}

/// A chapter, or a page of a pack.
#[derive(Clone)]
pub struct Shelf {
    pub title: String,
    pub blurb: String,
    pub levels: Vec<Entry>,
    /// The stars earned in a chapter.
    pub stars: Option<u32>,
}

#[derive(Clone)]
pub struct Entry {
    pub id: LevelId,
    pub open: bool,
}

impl Packs {
    /// The chapters, then the player's own levels, then the pack that was opened.
    pub fn shelves(&self, store: &Store) -> Vec<Shelf> {
        let opened = pages(&self.opened.name(), &self.opened);
        [chapters(store), pages("My levels", &self.own), opened].concat()
    }

    /// The level to offer after this one.
    pub fn next(&self, id: &LevelId, store: &Store) -> Option<LevelId> {
        let after = |ids: &[LevelId]| ids.iter().skip_while(|other| *other != id).nth(1).cloned();
        match id {
            LevelId::BuiltIn(_) => {
                let open = campaign_entries(store).filter(|entry| entry.open);
                after(&open.map(|entry| entry.id).collect::<Vec<_>>())
                    .or_else(|| first_unfinished(store).filter(|next| next != id))
            }
            LevelId::File(_) => after(&self.opened.levels).or_else(|| after(&self.own.levels)),
            LevelId::Generated { difficulty, .. } => {
                Some(LevelId::Generated { seed: fresh_seed(), difficulty: difficulty.clone() })
            }
        }
    }
}

/// The level with the heist in progress, or else the next of the campaign.
pub fn to_continue(store: &Store) -> Option<LevelId> {
    store.resume().map(|resume| resume.level.clone()).or_else(|| first_unfinished(store))
}

/// The first level of the campaign that is open and not yet completed.
pub fn first_unfinished(store: &Store) -> Option<LevelId> {
    (campaign::levels().zip(campaign_entries(store)))
        .find(|(built_in, entry)| {
            entry.open && !store.standing(&entry.id, &built_in.level).completed
        })
        .map(|(_, entry)| entry.id)
}

fn campaign_entries(store: &Store) -> impl Iterator<Item = Entry> {
    chapters(store).into_iter().flat_map(|shelf| shelf.levels)
}

fn chapters(store: &Store) -> Vec<Shelf> {
    let mut unlocked = true;
    let shelf = |chapter: &campaign::Chapter| {
        let (mut done, mut waiting, mut stars) = (0, 0, 0);
        let entry = |built_in: &campaign::BuiltIn| {
            let id = LevelId::BuiltIn(built_in.id.into());
            let standing = store.standing(&id, &built_in.level);
            let completed = standing.completed;
            stars += standing.score().map_or(0, |score| score.stars);
            *(if completed { &mut done } else { &mut waiting }) += 1;
            Entry { id, open: completed || (unlocked && waiting <= OPEN_AT_ONCE) }
        };
        let levels = chapter.levels.iter().map(entry).collect();
        unlocked = done >= OPEN_AT_ONCE.min(chapter.levels.len());
        Shelf {
            title: chapter.title.into(),
            blurb: chapter.blurb.into(),
            levels,
            stars: Some(stars),
        }
    };
    campaign::chapters().iter().map(shelf).collect()
}

fn pages(title: &str, pack: &Pack) -> Vec<Shelf> {
    let is_long = pack.levels.len() > SHELF_LENGTH;
    let page = |(number, page): (u32, &[LevelId])| Shelf {
        title: if is_long { format!("{title} {number}") } else { title.into() },
        blurb: escaped(&pack.folder),
        levels: page.iter().map(|id| Entry { id: id.clone(), open: true }).collect(),
        stars: None,
    };
    (1..).zip(pack.levels.chunks(SHELF_LENGTH)).map(page).collect()
}
