//! The levels on offer: the campaign, packs of level files and generated heists, and which of them
//! comes next.

pub mod campaign;
mod order;
mod pack;

use std::path::Path;

pub use order::{Entry, OPEN_AT_ONCE, Packs, Shelf, first_unfinished, to_continue};
pub use pack::Pack;

use crate::{
    generate::{Difficulty, Recipe, generate, today},
    level::{Code, Diagnostic, Faults, Level, ReadError, Source, escaped},
    store::LevelId,
};

/// Reads or generates a level, which may take a while.
pub fn load(id: &LevelId) -> Result<Level, Faults> {
    let unknown = |kind, name| {
        let message = format!("this version has no {kind} called {name:?}");
        Faults(vec![Diagnostic::new(Code::Unreadable, message, "choose another level")])
    };
    match id {
        LevelId::BuiltIn(name) => campaign::find(name)
            .map(|built_in| built_in.level.clone())
            .ok_or_else(|| unknown("level", name)),
        LevelId::File(path) => read(path).map_err(|error| Faults(error.into_diagnostics())),
        LevelId::Generated { seed, difficulty: name } => {
            let difficulty = Difficulty::named(name).ok_or_else(|| unknown("difficulty", name))?;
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

pub fn chapter_of(id: &LevelId) -> Option<&'static campaign::Chapter> {
    let LevelId::BuiltIn(name) = id else { return None };
    campaign::chapters()
        .iter()
        .find(|chapter| chapter.levels.iter().any(|built_in| built_in.id == name))
}

/// What to call a level without loading it.
pub fn title(id: &LevelId) -> String {
    match id {
        LevelId::BuiltIn(name) if let Some(built_in) = campaign::find(name) => {
            built_in.level.name().to_owned()
        }
        _ => caption(id),
    }
}

/// Where a level belongs, in a few words.
pub fn caption(id: &LevelId) -> String {
    match id {
        LevelId::BuiltIn(name) => chapter_of(id)
            .and_then(|chapter| {
                let index = chapter.levels.iter().position(|built_in| built_in.id == name)?;
                Some(format!("{} · {} of {}", chapter.title, index + 1, chapter.levels.len()))
            })
            .unwrap_or_default(),
        LevelId::File(path) => escaped(path.file_name().unwrap_or_default()),
        LevelId::Generated { seed, .. } if *id == daily() => format!("Today's heist · seed {seed}"),
        LevelId::Generated { seed, difficulty } => format!("Seed {seed} · {difficulty}"),
    }
}
