//! Which document is on the bench. Opening another loses nothing: unsaved work stays in the store.

use std::path::{self, Path, PathBuf};

use super::{Document, Overwrite, SaveError, Workbench};
use crate::{
    level::{Faults, Level, ReadError},
    library::campaign,
    store::{LevelId, Recovery, Store},
};

/// What to edit.
#[derive(Clone, Debug)]
pub enum Wanted {
    /// What is on the bench.
    Current,
    /// The same, or on an unused bench the last unsaved draft.
    Latest,
    New,
    /// The current file as it is on disk, dropping the unsaved work.
    Revert,
    /// A file, with any unsaved work on it.
    File(PathBuf),
    /// A file whose only fault is uneven rows, with the short ones filled out.
    Padded(PathBuf),
    /// The file of a level in play, or the level itself if the file no longer holds one.
    Played(PathBuf, Level),
    /// A level with no file, from its text.
    CopyOf(String),
    Draft(Recovery),
}

/// Why the bench holds something other than what the designer would expect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Surprise {
    Recovered,
    FileIsNewer,
    /// With the reasons, one on each line.
    FileIsBroken(String),
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("{}", .0.faults)]
    Broken(BrokenFile),
    #[error(transparent)]
    Unreadable(#[from] ReadError),
}

/// A file that needs mending before it can be edited.
#[derive(Clone, Debug)]
pub struct BrokenFile {
    pub path: PathBuf,
    pub faults: Faults,
    /// Whether [`Wanted::Padded`] would open it.
    pub can_pad: bool,
}

impl Wanted {
    /// What to edit in order to change a level in play. One with no id is being playtested.
    pub fn source_of(id: Option<&LevelId>, level: &Level) -> Self {
        match id {
            None => Self::Current,
            Some(LevelId::File(path)) => Self::Played(path.clone(), level.clone()),
            Some(LevelId::BuiltIn(id)) if let Some(built_in) = campaign::find(id) => {
                Self::CopyOf(built_in.text.into())
            }
            Some(_) => Self::CopyOf(level.draft().to_ron()),
        }
    }
}

impl Workbench {
    /// After an error the bench is as it was.
    pub fn open(
        &mut self,
        wanted: &Wanted,
        store: &mut Store,
    ) -> Result<Option<Surprise>, OpenError> {
        self.keep_draft(store);
        let document = match wanted {
            Wanted::Latest
                if self.version() == (0, 0)
                    && let Some(draft) = store.drafts().last() =>
            {
                return self.recover(draft.clone(), store);
            }
            Wanted::Current | Wanted::Latest => return Ok(self.follow_file()),
            Wanted::File(path) => return self.open_file(path, store),
            Wanted::Played(path, level) => return Ok(self.open_played(path, level, store)),
            Wanted::Draft(draft) => return self.recover(draft.clone(), store),
            Wanted::New => Document::default(),
            Wanted::CopyOf(text) => Document::copy_of(text).map_err(ReadError::from)?,
            Wanted::Padded(path) => Document::open_padded(path)?,
            Wanted::Revert => {
                let saved = self.document.path().map(read).transpose()?;
                store.drop_draft(self.document.id());
                saved.unwrap_or_default()
            }
        };
        self.start_on(document);
        Ok(None)
    }

    /// Takes up what its file now holds, unless that would lose work.
    pub fn follow_file(&mut self) -> Option<Surprise> {
        let follows = !self.document.is_modified() && self.document.is_behind_its_file();
        let document = match Document::open(self.document.path().filter(|_| follows)?) {
            Ok(document) => document,
            Err(error) => return Some(Surprise::FileIsBroken(error.to_string())),
        };
        self.drop_stroke();
        (self.document, self.opened) = (document, self.opened + 1);
        self.regain_footing();
        None
    }

    pub fn save_as(
        &mut self,
        path: &Path,
        overwrite: Overwrite,
        store: &mut Store,
    ) -> Result<(), SaveError> {
        self.document.save_as(path, overwrite)?;
        self.keep_draft(store);
        Ok(())
    }

    /// Has the store keep the unsaved work, or forget it if there is none.
    pub fn keep_draft(&self, store: &mut Store) {
        if self.document.is_modified() {
            store.keep_draft(self.document.to_recovery());
        } else {
            store.drop_draft(self.document.id());
        }
    }

    /// Waits for the store, and returns whether all unsaved work would outlast the program.
    pub fn secure_drafts(&self, store: &mut Store) -> bool {
        self.keep_draft(store);
        store.drafts().is_empty() || store.flush()
    }

    fn open_file(&mut self, path: &Path, store: &mut Store) -> Result<Option<Surprise>, OpenError> {
        let path = path::absolute(path).map_err(ReadError::from)?;
        let draft = store.drafts().iter().rfind(|draft| draft.path.as_ref() == Some(&path));
        match draft {
            Some(draft) if !recovered(draft)?.is_behind_its_file() => {
                if draft.id == self.document.id() {
                    return Ok(None);
                }
                self.recover(draft.clone(), store)
            }
            outdated => {
                self.start_on(read(&path)?);
                Ok(outdated.map(|_| Surprise::FileIsNewer))
            }
        }
    }

    fn open_played(&mut self, path: &Path, level: &Level, store: &mut Store) -> Option<Surprise> {
        let reason = match path.exists().then(|| self.open_file(path, store)) {
            Some(Ok(surprise)) => return surprise,
            Some(Err(error)) => error.to_string(),
            None => "it is no longer there".into(),
        };
        let (open, stand_in) = (&self.document, Document::standing_in_for(path, level));
        let is_at_hand = open.is_modified() || open.draft() == level.draft();
        if open.path() != stand_in.path() || !is_at_hand {
            self.start_on(stand_in);
        }
        Some(Surprise::FileIsBroken(reason))
    }

    fn recover(
        &mut self,
        draft: Recovery,
        store: &mut Store,
    ) -> Result<Option<Surprise>, OpenError> {
        self.start_on(recovered(&draft)?);
        store.adopt_draft(draft, self.document.to_recovery());
        Ok(Some(Surprise::Recovered))
    }

    fn start_on(&mut self, document: Document) {
        *self = Self { opened: self.opened + 1, ..Self::new(document) };
    }
}

fn recovered(draft: &Recovery) -> Result<Document, ReadError> {
    Ok(Document::recover(draft)?)
}

fn read(path: &Path) -> Result<Document, OpenError> {
    Document::open(path).map_err(|error| match error {
        ReadError::Refused(faults) => {
            let can_pad = Document::open_padded(path).is_ok();
            OpenError::Broken(BrokenFile { path: path.to_owned(), faults, can_pad })
        }
        ReadError::Io(_) => error.into(),
    })
}
