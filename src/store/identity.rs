//! Two ways to know a level again: by where it came from, and by how it plays.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize, Serializer};

use crate::rules::{Board, Goal, Letter, Lock, Tile};

/// Where a level comes from, which is enough to load it again.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum LevelId {
    BuiltIn(String),
    /// Make it with [`LevelId::file`].
    File(#[serde(serialize_with = "lossy_path")] PathBuf),
    Generated {
        seed: u64,
        difficulty: String,
    },
}

impl LevelId {
    /// A file, found again from any working folder.
    pub fn file(path: &Path) -> Self {
        Self::File(std::path::absolute(path).unwrap_or_else(|_| path.to_owned()))
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::BuiltIn(_) | Self::Generated { .. } => None,
        }
    }
}

/// A path that is not Unicode must not stop everything else from being saved.
fn lossy_path<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&path.to_string_lossy())
}

/// A 64-bit FNV-1a hash. Saves hold it, so it must be the same in every release and on every
/// machine, which the hashers of libraries do not promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of_bytes(bytes: impl IntoIterator<Item = u8>) -> Self {
        Self(bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        }))
    }

    /// Of all that decides a level's par, and nothing else.
    pub(super) fn of_board(board: &Board) -> Self {
        let lock = |letter| match board.lock(letter) {
            Lock::AnyKey => 0,
            Lock::AllKeys => 1,
            Lock::SingleUse => 2,
        };
        let rules = [board.width() as u32, (board.goal() == Goal::Keys).into()]
            .into_iter()
            .chain(Letter::all().flat_map(|letter| [lock(letter), board.pocket()[letter]]));
        let glyph = |tile: Tile| if tile == Tile::Street { 0 } else { tile.glyph() as u8 };
        let tiles = board.tiles().map(|(_, tile)| glyph(tile));
        Self::of_bytes(rules.flat_map(u32::to_le_bytes).chain(tiles))
    }
}
