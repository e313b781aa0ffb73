//! Level files: text becomes a [`Draft`], and a draft becomes a playable [`Level`].

use std::{collections::BTreeMap, sync::Arc};

use serde::Deserialize;

use crate::rules::{Board, Goal, Grid, Letter, Lock, Setup, SetupError, Tile};

/// What a level file says. It may be unfinished, with no start for instance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// Empty when the level takes its name from its file.
    pub name: String,
    pub author: String,
    pub briefing: String,
    /// The loot that completes the level; all of it if `None`.
    pub haul: Option<u32>,
    /// The codes of warnings that are intended.
    pub allow: Vec<String>,
    pub setup: Setup,
}

/// A level that can be played, though not always won.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub name: String,
    /// The loot that completes the level.
    pub haul: u32,
    pub board: Arc<Board>,
    pub draft: Draft,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Level", default, deny_unknown_fields)]
struct Fields {
    name: String,
    author: String,
    briefing: String,
    street: bool,
    goal: Goal,
    pocket: String,
    locks: BTreeMap<char, Lock>,
    haul: Option<u32>,
    allow: Vec<String>,
    map: Vec<String>,
}

impl Draft {
    /// A nameless level that asks for all of its loot.
    pub fn new(setup: Setup) -> Self {
        let (name, author, briefing) = Default::default();
        Self { name, author, briefing, haul: None, allow: Vec::new(), setup }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let fields: Fields = ron::Options::default()
            .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
            .from_str(text)
            .map_err(|error| error.to_string())?;
        let width = fields.map.first().map_or(0, String::len);
        let tiles: Option<Vec<Tile>> = fields.map.concat().chars().map(Tile::from_glyph).collect();
        let tiles = tiles
            .filter(|_| width > 0 && fields.map.iter().all(|row| row.len() == width))
            .ok_or("the map is not a rectangle of tiles")?;
        let mut setup = Setup::new(Grid::new(width, tiles));
        setup.street = fields.street;
        setup.goal = fields.goal;
        setup.pocket = fields.pocket.chars().filter_map(Letter::new).collect();
        for (letter, lock) in fields.locks {
            setup.locks[Letter::new(letter).ok_or("a lock is not on a letter")?] = lock;
        }
        let Fields { name, author, briefing, haul, allow, .. } = fields;
        Ok(Self { name, author, briefing, haul, allow, setup })
    }
}

impl Level {
    pub fn new(draft: Draft) -> Result<Self, SetupError> {
        let board = Arc::new(Board::new(&draft.setup)?);
        let haul = draft.haul.unwrap_or(board.total_loot());
        Ok(Self { name: draft.name.clone(), haul, board, draft })
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        Self::new(Draft::parse(text)?).map_err(|error| error.to_string())
    }
}
