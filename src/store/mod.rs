//! What is kept between runs: results, the heist in progress, settings and unsaved drafts.
//!
//! A [`Store`] answers from memory and never waits for the disk. Each change is also sent to a
//! thread that applies it, under a file lock, to whatever the file holds by then. So two running
//! copies keep each other's results.
//!
//! ```
//! use keyheist::{level::Level, store::{Attempt, LevelId, Store}};
//!
//! let folder = tempfile::tempdir().unwrap();
//! let (id, level) = (LevelId::BuiltIn("first".into()), Level::parse(r#"(map: ["@.$"])"#).unwrap());
//! let mut store = Store::open(folder.path(), || {});
//! store.record(&id, &level, Attempt { route: "RR".parse().unwrap(), hints: false });
//! drop(store);
//!
//! let store = Store::open(folder.path(), || {});
//! assert_eq!(store.standing(&id, &level).best.unwrap().loot, 1);
//! ```

mod drafts;
mod file;
mod identity;
mod problem;
mod progress;
mod records;
mod settings;
mod writer;

use std::{
    env,
    path::{Path, PathBuf},
    sync::Arc,
};

pub use drafts::Recovery;
pub use identity::{Fingerprint, LevelId};
pub use problem::Problem;
pub use progress::Resume;
pub use records::{Attempt, PersonalBest, Standing};
pub use settings::Settings;

use crate::{coach::Par, level::Level, rules::Route};
use drafts::{DraftChange, Drafts};
use problem::Problems;
use progress::{Progress, ProgressChange};
use records::RecordUpdate;
use writer::Persisted;

/// `KEYHEIST_DATA` if it is set, or else the platform's data folder. A user with no home folder
/// gets one below the working folder.
pub fn data_folder() -> PathBuf {
    let chosen = env::var_os("KEYHEIST_DATA").filter(|folder| !folder.is_empty());
    let platform = || Some(directories::ProjectDirs::from("", "", "Keyheist")?.data_dir().into());
    chosen.map(PathBuf::from).or_else(platform).unwrap_or_else(|| "keyheist-data".into())
}

/// The player's data. Dropping it waits for the last write.
pub struct Store {
    folder: PathBuf,
    progress: Persisted<Progress>,
    drafts: Persisted<Drafts>,
    problems: Arc<Problems>,
}

impl Store {
    /// Reads what is there, and starts afresh where it cannot. `wake` is called, from any thread,
    /// when there is something new in [`Store::take_problems`].
    pub fn open(folder: &Path, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let problems = Arc::new(Problems::new(wake));
        Self {
            folder: folder.to_owned(),
            progress: Persisted::open(folder, &problems),
            drafts: Persisted::open(folder, &problems),
            problems,
        }
    }

    /// What went wrong since the last call, to show to the player.
    pub fn take_problems(&self) -> Vec<Problem> {
        self.problems.take()
    }

    /// Waits until every change is written, or has failed once more. Returns whether all are safe.
    pub fn flush(&self) -> bool {
        let (progress, drafts) = (self.progress.flush(), self.drafts.flush());
        progress && drafts
    }

    /// Where the player's own levels go. It is made when the first is saved.
    pub fn levels_folder(&self) -> PathBuf {
        self.folder.join("levels")
    }

    /// The player's results on a level, each verified by playing it through the rules.
    pub fn standing(&self, id: &LevelId, level: &Level) -> Standing {
        self.progress.data().records.standing(id, level)
    }

    /// Keeps a heist that the player left from, if it is their best or their best without hints.
    pub fn record(&mut self, id: &LevelId, level: &Level, attempt: Attempt) {
        let (id, board) = (id.clone(), level.board().clone());
        let update = RecordUpdate { id, board, attempt: Some(attempt), par: None };
        self.progress.change(ProgressChange::Record(update));
    }

    /// Keeps a better or newly proven par, with its route, beside the player's results. With no
    /// results it keeps only the latest unproven one, which the solver might not find again.
    pub fn learn_par(&mut self, id: &LevelId, level: &Level, par: Par, route: &Route) {
        let standing = self.standing(id, level);
        let is_news = standing.par != Some(par) || standing.par_route.as_ref() != Some(route);
        if is_news && (standing.best.is_some() || !par.proven) {
            let (id, board) = (id.clone(), level.board().clone());
            let update = RecordUpdate { id, board, attempt: None, par: Some((par, route.clone())) };
            self.progress.change(ProgressChange::Record(update));
        }
    }

    /// The heist in progress.
    pub fn resume(&self) -> Option<&Resume> {
        self.progress.data().resume.as_ref()
    }

    /// Cheap enough to call after every move.
    pub fn set_resume(&mut self, resume: Resume) {
        self.progress.change(ProgressChange::Resume(resume));
    }

    /// Forgets this copy's heist in progress, but not one that another copy has begun since.
    pub fn clear_resume(&mut self) {
        if let Some(level) = self.resume().map(|resume| resume.level.clone()) {
            self.progress.change(ProgressChange::EndResume(level));
        }
    }

    pub fn settings(&self) -> Settings {
        self.progress.data().settings.clone().within_limits()
    }

    pub fn set_settings(&mut self, settings: Settings) {
        self.progress.change(ProgressChange::Settings(settings));
    }

    /// The editor's unsaved work, with the most recently changed last.
    pub fn drafts(&self) -> &[Recovery] {
        &self.drafts.data().0
    }

    /// Replaces the draft with the same id, if there is one.
    pub fn keep_draft(&mut self, draft: Recovery) {
        self.drafts.change(DraftChange::Keep(draft));
    }

    /// Keeps recovered work under its new id in place of the old.
    pub fn adopt_draft(&mut self, old: Recovery, new: Recovery) {
        self.keep_draft(new);
        self.drafts.change(DraftChange::Adopted(old));
    }

    pub fn drop_draft(&mut self, id: u64) {
        if self.drafts().iter().any(|draft| draft.id == id) {
            self.drafts.change(DraftChange::Drop(id));
        }
    }
}
