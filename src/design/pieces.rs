//! What each key, door and turnstile does for a level, found by solving without it.

use serde::{Serialize, Serializer};

use super::{Study, Survey};
use crate::{
    rules::{Board, Direction, Pos, Tile},
    solver::{Plan, Reach},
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
            let plan = self.solve(&walled, &walled.start_state())?;
            let plan = plan.filter(|plan| plan.loot == self.best.loot);
            Ok(plan.map(|plan| Bypass { door, cost: plan.moves() - self.best.moves() }))
        })
    }

    pub(super) fn idle_pieces(&self) -> Survey<Vec<Piece>> {
        let is_piece = |tile| matches!(tile, Tile::Key(_) | Tile::Door(_) | Tile::Turnstile(_));
        let figures = |plan: &Plan| (plan.loot, plan.moves());
        self.survey(self.pieces(is_piece), |piece| {
            let without = self.board_with(piece.at, Tile::Floor);
            let plan = self.solve(&without, &without.start_state())?;
            Ok((plan.as_ref().map(figures) == Some(figures(&self.best))).then_some(piece))
        })
    }

    fn pieces(&self, wanted: impl Fn(Tile) -> bool) -> impl Iterator<Item = Piece> {
        let map = &self.level.draft.setup.map;
        let pieces = map.iter().filter(move |&(_, &tile)| wanted(tile));
        pieces.map(|(at, &tile)| Piece { tile, at })
    }

    fn board_with(&self, at: Pos, tile: Tile) -> Board {
        let mut setup = self.level.draft.setup.clone();
        setup.map[at] = tile;
        Board::new(&setup).expect("the start is still there")
    }
}

fn is_reached_on_every_side(board: &Board, at: Pos) -> bool {
    let reach = Reach::of(board, &board.start_state());
    let mut sides = Direction::ALL.into_iter().filter_map(|side| board.cell(at.toward(side)));
    sides.all(|side| board.tile(side) == Tile::Wall || reach.contains(side))
}
