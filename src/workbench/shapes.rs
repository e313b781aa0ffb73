//! Lines and rectangles of positions.

use std::iter;

use crate::rules::{Direction, Grid, Pos, Tile};

/// A rectangle with both of its corners inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileRect {
    pub min: Pos,
    pub max: Pos,
}

impl TileRect {
    /// From any two opposite corners.
    pub fn new(one: Pos, other: Pos) -> Self {
        Self {
            min: Pos::new(one.x.min(other.x), one.y.min(other.y)),
            max: Pos::new(one.x.max(other.x), one.y.max(other.y)),
        }
    }

    /// The whole of a map.
    pub fn of(map: &Grid<Tile>) -> Self {
        Self::new(Pos::default(), Pos::new(map.width() as i32 - 1, map.height() as i32 - 1))
    }

    pub fn width(self) -> usize {
        self.min.x.abs_diff(self.max.x) as usize + 1
    }

    pub fn height(self) -> usize {
        self.min.y.abs_diff(self.max.y) as usize + 1
    }

    pub fn contains(self, pos: Pos) -> bool {
        (self.min.x..=self.max.x).contains(&pos.x) && (self.min.y..=self.max.y).contains(&pos.y)
    }

    /// Whether a position inside it is on its outline.
    pub fn is_edge(self, pos: Pos) -> bool {
        [self.min.x, self.max.x].contains(&pos.x) || [self.min.y, self.max.y].contains(&pos.y)
    }

    /// The part that lies in both.
    pub fn within(self, other: Self) -> Option<Self> {
        let min = Pos::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = Pos::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    /// In reading order.
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        let Self { min, max } = self;
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Pos::new(x, y)))
    }
}

/// A straight line with both ends. It never steps diagonally, so a line of floor can be walked.
pub fn line(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    let across = if to.x < from.x { Direction::Left } else { Direction::Right };
    let down = if to.y < from.y { Direction::Up } else { Direction::Down };
    let (width, height) = (u128::from(from.x.abs_diff(to.x)), u128::from(from.y.abs_diff(to.y)));
    iter::successors(Some(from), move |&pos| {
        let (x, y) = (u128::from(from.x.abs_diff(pos.x)), u128::from(from.y.abs_diff(pos.y)));
        // Whichever side of this tile the true line leaves by.
        let leaves_across = (2 * x + 1) * height < (2 * y + 1) * width;
        (pos != to).then(|| pos.toward(if leaves_across { across } else { down }))
    })
}

/// The map moved by `shift` inside a frame of another size, with `ground` where it leaves a gap.
pub(super) fn reframed(
    map: &Grid<Tile>,
    width: usize,
    height: usize,
    shift: Pos,
    ground: Tile,
) -> Grid<Tile> {
    if (width, height, shift) == (map.width(), map.height(), Pos::default()) {
        return map.clone();
    }
    Grid::from_fn(width, height, |pos| {
        map.get(Pos::new(pos.x - shift.x, pos.y - shift.y)).copied().unwrap_or(ground)
    })
}
