//! What each piece does for a level, found by solving without it.

use serde::{Serialize, Serializer};

use super::{Finding, WhatIfs};
use crate::{
    rules::{Board, Direction, Pos, Tile},
    solver::Reach,
};

/// Something that stands on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct PlacedTile {
    #[serde(rename = "glyph", serialize_with = "glyph")]
    pub tile: Tile,
    pub at: Pos,
}

fn glyph<S: Serializer>(tile: &Tile, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_char(tile.glyph())
}

/// A door that could be walled up with no loss of loot, and no loss of the ground beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Bypass {
    pub door: PlacedTile,
    /// The moves that going round adds to par: what the door saves as a short cut.
    pub cost: u32,
}

impl WhatIfs<'_> {
    pub(super) fn bypasses(&self) -> Finding<Vec<Bypass>> {
        self.ask_each(self.pieces(|tile| matches!(tile, Tile::Door(_))), |door| {
            let walled = self.board_with(door.at, Tile::Wall);
            if !is_reached_on_every_side(&walled, door.at) {
                return Ok(None);
            }
            // A wall may hold a dog back, and so make a level easier than the door did.
            if walled.dogs().is_empty() && self.best_route_holds(&walled) {
                return Ok(Some(Bypass { door, cost: 0 }));
            }
            let moves = self.moves_to_best_haul(&walled, &walled.start_state())?;
            let cost = moves.and_then(|moves| moves.checked_sub(self.best.moves()));
            Ok(cost.map(|cost| Bypass { door, cost }))
        })
    }

    pub(super) fn idle_pieces(&self) -> Finding<Vec<PlacedTile>> {
        // Documents and exits are what a level is about, not how it gets there.
        let may_be_idle = |tile: Tile| tile.is_piece() && !tile.is_exit() && tile != Tile::Document;
        self.ask_each(self.pieces(may_be_idle), |piece| {
            let without = self.board_with(piece.at, Tile::Floor);
            if self.level.board().only_helps(piece.tile) && self.best_route_holds(&without) {
                return Ok(Some(piece));
            }
            let moves = self.moves_to_best_haul(&without, &without.start_state())?;
            Ok((moves == Some(self.best.moves())).then_some(piece))
        })
    }

    /// On a board that is no easier than the level's, this settles par with no search.
    fn best_route_holds(&self, board: &Board) -> bool {
        let mut state = board.start_state();
        board.play(&mut state, &self.best.route).is_ok() && state.loot() == self.best.loot
    }

    fn pieces(&self, wanted: impl Fn(Tile) -> bool) -> Vec<PlacedTile> {
        let map = &self.level.setup().map;
        let pieces = map.iter().filter(|&(_, &tile)| wanted(tile));
        pieces.map(|(at, &tile)| PlacedTile { tile, at }).collect()
    }

    fn board_with(&self, at: Pos, tile: Tile) -> Board {
        let mut setup = self.level.setup().clone();
        setup.map[at] = tile;
        Board::new(&setup).expect("the start is still there")
    }
}

fn is_reached_on_every_side(board: &Board, at: Pos) -> bool {
    let reach = Reach::of(board, &board.start_state());
    let mut sides = Direction::ALL.into_iter().filter_map(|side| board.cell(at.toward(side)));
    sides.all(|side| board.tile(side) == Tile::Wall || reach.contains(side))
}
