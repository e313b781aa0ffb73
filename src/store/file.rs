//! A versioned RON file that is replaced whole, and only under a lock.

use std::{
    fmt::Display,
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::problem::{Problem, Problems};
use crate::{disk, level::wording::one_line};

/// The content of a file, and the changes that can be made to it.
pub trait SaveData: Clone + Default + Serialize + DeserializeOwned + Send + 'static {
    const NAME: &str;
    /// Raise it with any change that an older release would misread, or drop when it writes.
    const VERSION: u32;
    type Change: Send + 'static;

    fn apply(&mut self, change: &Self::Change);

    /// Whether `change` leaves no trace of `earlier`, which then need not be written.
    fn replaces(change: &Self::Change, earlier: &Self::Change) -> bool;
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    data: T,
}

pub struct SaveFile<T> {
    folder: PathBuf,
    path: PathBuf,
    /// What it last held, which stands in for it if it is deleted or damaged during a run.
    last_good: T,
    problems: Arc<Problems>,
}

impl<T: SaveData> SaveFile<T> {
    pub fn new(folder: &Path, problems: Arc<Problems>) -> Self {
        let path = folder.join(T::NAME).with_extension("ron");
        Self { folder: folder.to_owned(), path, last_good: T::default(), problems }
    }

    /// Reading needs no lock, because a write is one rename. So a read-only folder still loads.
    pub fn load(&mut self) -> Result<T, Problem> {
        if let Some(_damage) = self.read()? {
            let _lock = self.lock().map_err(|error| self.unwritable(error))?;
            self.refresh()?;
        }
        Ok(self.last_good.clone())
    }

    /// Applies the changes to what the file holds now.
    pub fn update(&mut self, changes: &[T::Change]) -> Result<(), Problem> {
        let _lock = self.lock().map_err(|error| self.unwritable(error))?;
        self.refresh()?;
        changes.iter().for_each(|change| self.last_good.apply(change));
        self.write().map_err(|error| self.unwritable(error))
    }

    /// Held until it is dropped, or until the process ends in any way.
    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let path = self.path.with_extension("lock");
        let lock = File::options().write(true).create(true).truncate(false).open(path)?;
        lock.lock()?;
        Ok(lock)
    }

    /// Takes in what the file holds, if it is there. If it is damaged, returns how.
    fn read(&mut self) -> Result<Option<ron::error::SpannedError>, Problem> {
        let path = self.path.clone();
        let bytes = match fs::read(&path) {
            Ok(bytes) => bytes,
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(None);
            }
            Err(error) => return Err(Problem::Unreadable { path, reason: error.to_string() }),
        };
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        match ron::from_str::<Versioned<T>>(&text) {
            Ok(save) if save.version <= T::VERSION => self.last_good = save.data,
            Err(damage) if version_of(&text) <= Some(T::VERSION) => return Ok(Some(damage)),
            _ => return Err(Problem::Newer { path }),
        }
        Ok(None)
    }

    fn refresh(&mut self) -> Result<(), Problem> {
        if let Some(damage) = self.read()? {
            let moved_to = self.set_aside().map_err(|error| self.unwritable(error))?;
            let reason = one_line(&damage.to_string());
            self.problems.report(Problem::Damaged { moved_to, reason });
        }
        Ok(())
    }

    /// A symbolic link stays in place, to lead to the file that is written next.
    fn set_aside(&self) -> io::Result<PathBuf> {
        let damaged = disk::destination(&self.path)?;
        let moved_to = (1..)
            .map(|number| damaged.with_extension(format!("damaged-{number}.ron")))
            .find(|path| !path.exists())
            .expect("some number is free");
        fs::rename(damaged, &moved_to)?;
        Ok(moved_to)
    }

    fn write(&self) -> io::Result<()> {
        let save = Versioned { version: T::VERSION, data: &self.last_good };
        let text = ron::ser::to_string_pretty(&save, ron::ser::PrettyConfig::new().new_line("\n"));
        self.remove_unfinished_writes();
        disk::write(&self.path, (text.map_err(io::Error::other)? + "\n").as_bytes())
    }

    /// A kill during a write leaves its temporary file, `.NAME.ron.` and six random characters.
    /// They do no harm, so failing to remove one is no reason not to save.
    fn remove_unfinished_writes(&self) {
        let prefix = format!(".{}.ron.", T::NAME);
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let name = entry.file_name();
            if name.to_string_lossy().strip_prefix(&prefix).is_some_and(|rest| rest.len() == 6) {
                fs::remove_file(entry.path()).ok();
            }
        }
    }

    fn unwritable(&self, reason: impl Display) -> Problem {
        Problem::Unwritable { path: self.path.clone(), reason: reason.to_string() }
    }
}

/// Looks at the version alone, since a newer release may give its data any shape.
fn version_of(text: &str) -> Option<u32> {
    #[derive(Deserialize)]
    struct VersionOnly {
        version: u32,
    }
    ron::from_str::<VersionOnly>(text).ok().map(|header| header.version)
}
