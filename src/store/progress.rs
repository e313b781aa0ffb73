//! The main save: settings, the heist in progress and results.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{
    LevelId, Settings,
    file::SaveData,
    records::{RecordUpdate, Records},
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
    /// The runs of moves that one undo takes back, in order.
    #[serde(default)]
    pub walks: Vec<Range<usize>>,
}

impl Resume {
    /// Plays the route again. If the level has changed, it stops before the first blocked move.
    pub fn heist(&self, level: &Level) -> Heist {
        let mut heist = Heist::new(level.board().clone());
        for (index, &direction) in self.route.iter().enumerate() {
            if heist.step(direction).is_err() {
                break;
            }
            let walk = self.walks.get(self.walks.partition_point(|walk| walk.end <= index));
            if walk.is_some_and(|walk| walk.start < index) {
                heist.join_last_step();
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
    Record(RecordUpdate),
}

impl SaveData for Progress {
    const NAME: &str = "progress";
    const VERSION: u32 = 2;
    type Change = ProgressChange;

    fn apply(&mut self, change: &ProgressChange) {
        match change {
            ProgressChange::Settings(settings) => self.settings = settings.clone(),
            ProgressChange::Resume(resume) => self.resume = Some(resume.clone()),
            ProgressChange::EndResume(level) => {
                self.resume.take_if(|resume| resume.level == *level);
            }
            ProgressChange::Record(update) => self.records.add(update),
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
