//! The main save: settings, the heist in progress and results.

use serde::{Deserialize, Serialize};

use super::{
    LevelId, Settings,
    file::Save,
    records::{Records, Report},
};
use crate::{
    level::Level,
    rules::{Heist, Route},
};

/// A heist in progress.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Resume {
    pub level: LevelId,
    pub route: Route,
    pub hints: bool,
}

impl Resume {
    /// Plays the route again. If the level has changed, it stops before the first blocked move.
    pub fn heist(&self, level: &Level) -> Heist {
        let mut heist = Heist::new(level.board().clone());
        for &direction in self.route.iter() {
            if heist.step(direction).is_err() {
                break;
            }
        }
        heist
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    pub settings: Settings,
    pub resume: Option<Resume>,
    pub records: Records,
}

pub enum ProgressChange {
    Settings(Settings),
    Resume(Resume),
    EndResume(LevelId),
    Report(Report),
}

impl Save for Progress {
    const NAME: &str = "progress";
    type Change = ProgressChange;

    fn apply(&mut self, change: &ProgressChange) {
        match change {
            ProgressChange::Settings(settings) => self.settings = settings.clone(),
            ProgressChange::Resume(resume) => self.resume = Some(resume.clone()),
            ProgressChange::EndResume(level) => {
                self.resume.take_if(|resume| resume.level == *level);
            }
            ProgressChange::Report(report) => self.records.add(report),
        }
    }

    fn replaces(change: &ProgressChange, earlier: &ProgressChange) -> bool {
        use ProgressChange::{EndResume, Resume, Settings};
        matches!(
            (change, earlier),
            (Settings(_), Settings(_)) | (Resume(_), Resume(_) | EndResume(_))
        )
    }
}
