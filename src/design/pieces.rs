//! What each key, door and turnstile does for a level, found by solving without it.

use serde::{Serialize, Serializer};

use super::{Study, Survey};
use crate::{
    rules::{Board, Direction, Lock, Pos, Tile},
    solver::Reach,
};

/// Something that stands on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Piece {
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
    pub door: Piece,
    /// The moves that going round adds to par: what the door saves as a short cut.
    pub cost: u32,
}

impl Study<'_> {
    pub(super) fn bypasses(&self) -> Survey<Vec<Bypass>> {
        self.survey(self.pieces(|tile| matches!(tile, Tile::Door(_))), |door| {
            let walled = self.board_with(door.at, Tile::Wall);
            if !is_reached_on_every_side(&walled, door.at) {
                return Ok(None);
            }
            if self.best_route_holds(&walled) {
                return Ok(Some(Bypass { door, cost: 0 }));
            }
            let moves = self.moves_to_best_haul(&walled, &walled.start_state())?;
            Ok(moves.map(|moves| Bypass { door, cost: moves - self.best.moves() }))
        })
    }

    pub(super) fn idle_pieces(&self) -> Survey<Vec<Piece>> {
        let is_piece = |tile| matches!(tile, Tile::Key(_) | Tile::Door(_) | Tile::Turnstile(_));
        self.survey(self.pieces(is_piece), |piece| {
            let without = self.board_with(piece.at, Tile::Floor);
            // One key fewer in a full set makes its door easier. Any other key can only help.
            let only_helps =
                matches!(piece.tile, Tile::Key(letter) if without.lock(letter) != Lock::AllKeys);
            if only_helps && self.best_route_holds(&without) {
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

    fn pieces(&self, wanted: impl Fn(Tile) -> bool) -> Vec<Piece> {
        let map = &self.level.setup().map;
        let pieces = map.iter().filter(|&(_, &tile)| wanted(tile));
        pieces.map(|(at, &tile)| Piece { tile, at }).collect()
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
