//! The levels on offer: the campaign, the player's own, and a folder that was opened as a pack.

use std::{
    io,
    path::{Path, PathBuf},
};

use clap::ValueEnum;

use crate::{
    campaign::{self, Chapter},
    generate::{Difficulty, Recipe, fresh_seed, generate, today},
    level::{self, Level, ReadError, Source},
    store::{LevelId, Store},
};

/// The most levels on a shelf.
const SHELF_LENGTH: usize = 12;
/// How many unfinished levels of a chapter are open at a time. Finishing as many opens the next.
pub const OPEN_AT_ONCE: usize = 3;

/// A folder of level files.
#[derive(Default)]
pub struct Pack {
    pub folder: PathBuf,
    pub levels: Vec<LevelId>,
}

/// A chapter, or a page of level files.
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

/// Reads or generates a level, which may take a while.
pub fn load(id: &LevelId) -> Result<Level, Vec<String>> {
    match id {
        LevelId::BuiltIn(name) => (campaign::find(name).map(|job| job.level.clone()))
            .ok_or(vec![format!("the campaign has no level called {name}")]),
        LevelId::File(path) => read(path).map_err(|error| {
            let name = path.file_name().unwrap_or_default().display();
            let faults = error.into_diagnostics().into_iter();
            faults.map(|fault| format!("{name}, {fault}; {}", fault.suggestion)).collect()
        }),
        LevelId::Generated { seed, difficulty } => {
            let difficulty = Difficulty::from_str(difficulty, true).map_err(|error| vec![error])?;
            Ok(Level::new(generate(&Recipe::new(*seed, difficulty)))
                .expect("it was proven solvable"))
        }
    }
}

fn read(path: &Path) -> Result<Level, ReadError> {
    Ok(Level::parse(&Source::read(path)?.text)?.or_named_after(path))
}

pub fn id_of(recipe: &Recipe) -> LevelId {
    LevelId::Generated { seed: recipe.seed, difficulty: recipe.difficulty.to_string() }
}

pub fn daily() -> LevelId {
    id_of(&Recipe::daily(today()))
}

pub fn chapter_of(id: &LevelId) -> Option<&'static Chapter> {
    let LevelId::BuiltIn(name) = id else { return None };
    campaign::chapters().iter().find(|chapter| chapter.jobs.iter().any(|job| job.id == name))
}

/// What to call a level without loading it.
pub fn title(id: &LevelId) -> String {
    match id {
        LevelId::BuiltIn(name) if let Some(job) = campaign::find(name) => {
            job.level.name().to_owned()
        }
        _ => caption(id),
    }
}

/// Where a level belongs, in a few words.
pub fn caption(id: &LevelId) -> String {
    match id {
        LevelId::BuiltIn(name) => chapter_of(id)
            .and_then(|chapter| {
                let index = chapter.jobs.iter().position(|job| job.id == name)?;
                Some(format!("{} · {} of {}", chapter.title, index + 1, chapter.jobs.len()))
            })
            .unwrap_or_default(),
        LevelId::File(path) => path.file_name().unwrap_or_default().display().to_string(),
        LevelId::Generated { seed, .. } if *id == daily() => format!("Today's heist · seed {seed}"),
        LevelId::Generated { seed, difficulty } => format!("Seed {seed} · {difficulty}"),
    }
}

pub fn chapters(store: &Store) -> Vec<Shelf> {
    let mut unlocked = true;
    let shelf = |chapter: &Chapter| {
        let (mut done, mut waiting, mut stars) = (0, 0, 0);
        let entry = |job: &campaign::Job| {
            let id = LevelId::BuiltIn(job.id.into());
            let standing = store.standing(&id, &job.level);
            let completed = standing.completed;
            stars += standing.score().map_or(0, |score| score.stars);
            *(if completed { &mut done } else { &mut waiting }) += 1;
            Entry { id, open: completed || (unlocked && waiting <= OPEN_AT_ONCE) }
        };
        let levels = chapter.jobs.iter().map(entry).collect();
        unlocked = done >= OPEN_AT_ONCE.min(chapter.jobs.len());
        Shelf {
            title: chapter.title.into(),
            blurb: chapter.blurb.into(),
            levels,
            stars: Some(stars),
        }
    };
    campaign::chapters().iter().map(shelf).collect()
}

/// The chapters, then the player's own levels, then the pack.
pub fn shelves(store: &Store, pack: &Pack) -> Vec<Shelf> {
    let own = store.levels_folder();
    let name = pack.folder.file_name().unwrap_or_default().display().to_string();
    let mut shelves = chapters(store);
    shelves.extend(pages("My levels", &own, &files_in(&own).unwrap_or_default()));
    shelves.extend(pages(&name, &pack.folder, &pack.levels));
    shelves
}

fn pages(title: &str, folder: &Path, ids: &[LevelId]) -> Vec<Shelf> {
    let page = |(index, page): (usize, &[LevelId])| Shelf {
        title: if ids.len() > SHELF_LENGTH {
            format!("{title} {}", index + 1)
        } else {
            title.into()
        },
        blurb: folder.display().to_string(),
        levels: page.iter().map(|id| Entry { id: id.clone(), open: true }).collect(),
        stars: None,
    };
    ids.chunks(SHELF_LENGTH).enumerate().map(page).collect()
}

pub fn files_in(folder: &Path) -> io::Result<Vec<LevelId>> {
    let found = if folder.is_dir() { level::find_levels(folder)? } else { Vec::new() };
    Ok(found.iter().map(|path| LevelId::file(path)).collect())
}

/// The first level of the campaign that is open and not yet completed.
pub fn first_unfinished(store: &Store) -> Option<LevelId> {
    let entries = chapters(store).into_iter().flat_map(|shelf| shelf.levels);
    (campaign::jobs().zip(entries))
        .find(|(job, entry)| entry.open && !store.standing(&entry.id, &job.level).completed)
        .map(|(_, entry)| entry.id)
}

/// The level to offer after this one.
pub fn next(id: &LevelId, store: &Store, pack: &Pack) -> Option<LevelId> {
    let after = |ids: &[LevelId]| ids.iter().skip_while(|other| *other != id).nth(1).cloned();
    match id {
        LevelId::BuiltIn(_) => {
            let entries = chapters(store).into_iter().flat_map(|shelf| shelf.levels);
            let open: Vec<_> = entries.filter(|entry| entry.open).map(|entry| entry.id).collect();
            after(&open).or_else(|| first_unfinished(store).filter(|next| next != id))
        }
        LevelId::File(_) => {
            after(&pack.levels).or_else(|| after(&files_in(&store.levels_folder()).ok()?))
        }
        LevelId::Generated { difficulty, .. } => {
            Some(LevelId::Generated { seed: fresh_seed(), difficulty: difficulty.clone() })
        }
    }
}
