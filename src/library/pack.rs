//! A folder of level files.

use std::path::{Path, PathBuf};

use crate::{
    level::{Found, escaped, find_levels},
    store::{LevelId, Store},
};

#[derive(Clone, Debug, Default)]
pub struct Pack {
    pub folder: PathBuf,
    pub levels: Vec<LevelId>,
    /// What could not be searched, in words.
    pub problems: Vec<String>,
}

impl Pack {
    /// Searches the folder, which may take a while. A missing one has no levels.
    pub fn read(folder: &Path) -> Self {
        let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        let found = if folder.is_dir() { find_levels(&folder) } else { Found::default() };
        let problems = found.unreadable.iter().map(ToString::to_string).collect();
        let levels = found.levels.iter().map(|path| LevelId::file(path)).collect();
        Self { folder, levels, problems }
    }

    /// The level with the heist in progress, or else the first.
    pub fn first_to_play<'a>(&'a self, store: &Store) -> Option<&'a LevelId> {
        let is_resumed = |id: &&LevelId| store.resume().is_some_and(|resume| resume.level == **id);
        self.levels.iter().find(is_resumed).or(self.levels.first())
    }

    pub fn name(&self) -> String {
        escaped(self.folder.file_name().unwrap_or_default())
    }
}
