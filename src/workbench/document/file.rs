//! Opening, saving and recovering a document.

use std::{
    fs,
    hash::{BuildHasher, RandomState},
    io::{self, ErrorKind},
    iter,
    path::{Path, PathBuf},
};

use super::{
    Document,
    history::{Group, History},
    padding::padded,
    put,
};
use crate::{
    disk,
    level::{Draft, Faults, Level, ReadError, Source, escaped, name_from_path, rewrite},
    store::{Fingerprint, Recovery},
};

/// A new level: a room that can already be won.
const BLANK: &str = include_str!("blank.ron");

/// Where a document came from, and what is safe on disk.
#[derive(Clone, Debug)]
pub struct Origin {
    id: u64,
    path: Option<PathBuf>,
    /// As it was opened. Every save starts from it, so a row that comes back has its comment.
    source: Source,
    /// The file as it was last read or written; `None` if there was none.
    on_disk: Option<Fingerprint>,
    /// The draft that closing would not lose.
    safe: Option<Draft>,
}

/// Whether a save may replace work that the document has not seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    No,
    /// The designer was asked, and agreed.
    Yes,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{} was changed by something else since it was opened.", escaped(.0))]
    ChangedOnDisk(PathBuf),
    #[error("{} already exists.", escaped(.0))]
    Exists(PathBuf),
    #[error("The level could not be opened again if it were saved: {0}")]
    TooLarge(#[from] Faults),
    #[error("Could not save {}: {source}.", escaped(.path))]
    Io { path: PathBuf, source: io::Error },
}

/// A new level with no file.
impl Default for Document {
    fn default() -> Self {
        Self::copy_of(BLANK).expect("the blank level is valid")
    }
}

impl Document {
    /// A level with no file, such as a built-in one, from its text.
    pub fn copy_of(text: &str) -> Result<Self, Faults> {
        let draft = Draft::parse(text)?;
        let origin = Origin {
            id: RandomState::new().hash_one(()),
            path: None,
            source: Source::new(text),
            on_disk: None,
            safe: Some(draft.clone()),
        };
        Ok(Self { draft, history: History::default(), revision: 0, origin })
    }

    /// A missing or empty file is a new level, to be saved there.
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        Self::open_mended(path, str::to_owned)
    }

    /// Fills out the short rows of a file's map, as unsaved work.
    pub fn open_padded(path: &Path) -> Result<Self, ReadError> {
        let mut document = Self::open_mended(path, padded)?;
        document.origin.safe = None;
        Ok(document)
    }

    /// A level that its file held once. Saving asks before it replaces what is there now.
    pub fn standing_in_for(path: &Path, level: &Level) -> Self {
        let mut document = Self::copy_of(&level.draft().to_ron()).expect("a level reads back");
        document.origin.path = std::path::absolute(path).ok();
        document
    }

    fn open_mended(path: &Path, mend: fn(&str) -> String) -> Result<Self, ReadError> {
        let source = read(path)?;
        let mut document = match &source {
            Some(source) if !source.text.trim().is_empty() => Self::copy_of(&mend(&source.text))?,
            _ => Self::default(),
        };
        document.origin.path = Some(std::path::absolute(path)?);
        document.origin.on_disk = source.as_ref().map(fingerprint);
        if let Some(source) = source {
            document.origin.source = source.with_text(document.origin.source.text);
        }
        Ok(document)
    }

    pub fn path(&self) -> Option<&Path> {
        self.origin.path.as_deref()
    }

    /// Whether closing it would lose work.
    pub fn is_modified(&self) -> bool {
        self.origin.safe.as_ref() != Some(&self.draft)
    }

    /// What a save would write.
    pub fn text(&self) -> String {
        rewrite(&self.origin.source.text, &self.draft)
    }

    /// A file in `folder` that does not exist yet, named after the level.
    pub fn free_path(&self, folder: &Path) -> PathBuf {
        let name = match self.draft.name.trim() {
            "" => name_from_path(self.path().unwrap_or("".as_ref())),
            name => name.chars().take(40).collect(),
        };
        let name = name.to_lowercase().replace('\'', "");
        let words: Vec<_> = name
            .split(|glyph: char| !glyph.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let stem = if words.is_empty() { "level".to_owned() } else { words.join("-") };
        iter::once(format!("{stem}.ron"))
            .chain((2..).map(|copy| format!("{stem}-{copy}.ron")))
            .map(|name| folder.join(name))
            .find(|path| !path.exists())
            .expect("some name is free")
    }

    /// Replaces the file in one step, and makes any folders that it needs.
    pub fn save_as(&mut self, path: &Path, overwrite: Overwrite) -> Result<(), SaveError> {
        let io_error = |source| SaveError::Io { path: path.to_owned(), source };
        let path = std::path::absolute(path).map_err(io_error)?;
        let bytes = self.origin.source.with_text(self.text()).encode();
        let source = Source::decode(&bytes)?;
        Draft::parse(&source.text)?;
        let written = Some(fingerprint(&source));

        let existing = path.canonicalize().ok();
        let found = read(&path).ok().flatten().as_ref().map(fingerprint);
        if existing.is_some() && overwrite == Overwrite::No {
            let is_own = self.path().and_then(|own| own.canonicalize().ok()) == existing;
            let is_known = found.is_some() && (found == self.origin.on_disk || found == written);
            if !is_own {
                return Err(SaveError::Exists(path));
            }
            if !is_known {
                return Err(SaveError::ChangedOnDisk(path));
            }
        }
        if found != written {
            path.parent().map_or(Ok(()), fs::create_dir_all).map_err(io_error)?;
            disk::write(&path, &bytes).map_err(io_error)?;
        }
        self.end_gesture();
        self.origin.path = Some(path);
        self.origin.on_disk = written;
        self.origin.safe = Some(self.draft.clone());
        Ok(())
    }

    /// Whether its file holds something that it has not seen.
    pub fn is_behind_its_file(&self) -> bool {
        let found = self.path().and_then(|path| read(path).ok()?);
        found.is_some_and(|source| Some(fingerprint(&source)) != self.origin.on_disk)
    }

    /// The id of its [`Recovery`].
    pub fn id(&self) -> u64 {
        self.origin.id
    }

    /// For [`Store::keep_draft`](crate::store::Store::keep_draft).
    pub fn to_recovery(&self) -> Recovery {
        let Origin { id, on_disk, ref path, .. } = self.origin;
        Recovery { id, path: path.clone(), on_disk, text: self.text() }
    }

    /// Takes up unsaved work. If its file is as it was, one undo goes back to what that holds.
    /// It gets an id of its own, because the editor that left the work may still be running.
    pub fn recover(recovery: &Recovery) -> Result<Self, Faults> {
        let mut document = Self::copy_of(&recovery.text)?;
        let opened = recovery.path.as_ref().and_then(|path| Self::open(path).ok());
        match opened.filter(|file| file.origin.on_disk.is_some()) {
            Some(mut file) if file.origin.on_disk == recovery.on_disk => {
                file.edit(Group::Single, |draft| put(draft, document.draft));
                document = file;
            }
            _ => document.origin.safe = None,
        }
        document.origin.path.clone_from(&recovery.path);
        document.origin.on_disk = recovery.on_disk;
        Ok(document)
    }
}

/// `None` if there is no such file.
fn read(path: &Path) -> Result<Option<Source>, ReadError> {
    match Source::read(path) {
        Err(ReadError::Io(error)) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

fn fingerprint(source: &Source) -> Fingerprint {
    Fingerprint::of_bytes(source.encode())
}
