//! A few small rooms with no doorway cut yet, for an expert level.

use super::Size;
use crate::{
    dice::Dice,
    rules::{Grid, Pos, Tile},
};

/// The least width of a room.
const NARROWEST: i32 = 2;

/// The floor of a room: its first tile, and the tile past its last, across and then down.
#[derive(Clone, Copy)]
struct RoomFloor([(i32, i32); 2]);

/// Halves the largest room again and again. Then one corner may be left unbuilt, and the larger
/// rooms get pillars.
pub fn draw(size: Size, dice: &mut Dice) -> Grid<Tile> {
    let (right, bottom) = (size.width() as i32 - 1, size.height() as i32 - 1);
    let mut rooms = vec![RoomFloor([(1, right), (1, bottom)])];
    for _ in 0..3 + dice.below(2) {
        rooms.sort_by_key(|room| room.side(0) * room.side(1));
        let largest = rooms.pop().expect("there is always a room");
        rooms.extend(largest.halves(dice));
    }
    let is_small_corner = |&RoomFloor([(left, end), (top, foot)]): &RoomFloor| {
        (left == 1 || end == right)
            && (top == 1 || foot == bottom)
            && (end - left) * (foot - top) <= 6
    };
    if let Some(corner) = rooms.iter().position(is_small_corner).filter(|_| rooms.len() > 4) {
        rooms.remove(corner);
    }

    let mut map = Grid::from_fn(size.width(), size.height(), |_| Tile::Wall);
    for room in rooms {
        room.build(&mut map, dice);
    }
    map
}

impl RoomFloor {
    fn side(self, axis: usize) -> i32 {
        self.0[axis].1 - self.0[axis].0
    }

    /// The rooms on each side of a wall across its longer side, or itself if it is too small.
    fn halves(self, dice: &mut Dice) -> Vec<Self> {
        let axis = usize::from(self.side(1) + dice.below(3) as i32 > self.side(0));
        let axis = if self.side(axis) > 2 * NARROWEST { axis } else { 1 - axis };
        let Ok(places @ 1..) = usize::try_from(self.side(axis) - 2 * NARROWEST) else {
            return vec![self];
        };
        let wall = self.0[axis].0 + NARROWEST + dice.below(places) as i32;
        let (mut first, mut second) = (self, self);
        (first.0[axis].1, second.0[axis].0) = (wall, wall + 1);
        vec![first, second]
    }

    fn build(self, map: &mut Grid<Tile>, dice: &mut Dice) {
        let [(left, right), (top, bottom)] = self.0;
        let has_pillars = self.side(0) % 2 == 1 && self.side(1) % 2 == 1 && !dice.one_in(3);
        for y in top..bottom {
            for x in left..right {
                let is_pillar = has_pillars && (x - left) % 2 == 1 && (y - top) % 2 == 1;
                map[Pos::new(x, y)] = if is_pillar { Tile::Wall } else { Tile::Floor };
            }
        }
    }
}
