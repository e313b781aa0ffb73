//! The editor's unsaved work. It has a file of its own because it can be large.

use std::path::PathBuf;

use serde::{Deserialize, Serialize, Serializer};

use super::{Fingerprint, file::SaveData};

/// All that is needed to take up an unsaved level again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recovery {
    /// Tells apart the drafts of different editors.
    pub id: u64,
    /// The file that it is to be saved to.
    #[serde(serialize_with = "unicode_path")]
    pub path: Option<PathBuf>,
    /// That file as the editor last saw it; `None` if it did not exist.
    pub on_disk: Option<Fingerprint>,
    /// The level as it would be saved.
    pub text: String,
}

/// A draft whose path cannot be written down is kept without one.
fn unicode_path<S: Serializer>(path: &Option<PathBuf>, serializer: S) -> Result<S::Ok, S::Error> {
    path.as_ref().and_then(|path| path.to_str()).serialize(serializer)
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Drafts(pub Vec<Recovery>);

pub enum DraftChange {
    Keep(Recovery),
    Drop(u64),
    /// Drops another editor's draft, unless that editor has changed it since.
    Adopted(Recovery),
}

impl DraftChange {
    fn id(&self) -> u64 {
        match self {
            Self::Keep(draft) | Self::Adopted(draft) => draft.id,
            Self::Drop(id) => *id,
        }
    }
}

impl SaveData for Drafts {
    const NAME: &str = "drafts";
    const VERSION: u32 = 1;
    type Change = DraftChange;

    fn apply(&mut self, change: &DraftChange) {
        self.0.retain(|draft| match change {
            DraftChange::Adopted(adopted) if draft.text != adopted.text => true,
            _ => draft.id != change.id(),
        });
        if let DraftChange::Keep(draft) = change {
            self.0.push(draft.clone());
        }
    }

    fn replaces(change: &DraftChange, earlier: &DraftChange) -> bool {
        change.id() == earlier.id() && !matches!(change, DraftChange::Adopted(_))
    }
}
