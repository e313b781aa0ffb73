//! Positions, directions and a rectangle of values.

use std::ops::{Index, IndexMut};

use serde::Serialize;

/// One of the four ways to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The change in column and row.
    pub const fn offset(self) -> (i32, i32) {
        match self {
            Self::Up => (0, -1),
            Self::Down => (0, 1),
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
        }
    }

    /// Its letter in a route.
    pub const fn letter(self) -> char {
        match self {
            Self::Up => 'U',
            Self::Down => 'D',
            Self::Left => 'L',
            Self::Right => 'R',
        }
    }
}

/// A column and row, counted from the map's top left tile. The street lies at -1 and just past
/// the far edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Pos {
    pub x: i32,
    pub y: i32,
}

impl Pos {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub const fn toward(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        Self::new(self.x + dx, self.y + dy)
    }

    /// The moves between two positions if nothing is in the way.
    #[inline]
    pub const fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }
}

/// A rectangle of values in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    width: usize,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// # Panics
    /// Unless the values fill whole rows of at least one column.
    pub fn new(width: usize, values: Vec<T>) -> Self {
        assert!(width > 0 && values.len().is_multiple_of(width), "a grid is a rectangle");
        Self { width, values }
    }

    pub fn from_fn(width: usize, height: usize, value: impl FnMut(Pos) -> T) -> Self {
        Self::new(width, positions(width, height).map(value).collect())
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.values.len() / self.width
    }

    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.index_of(pos).map(|index| &self.values[index])
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks(self.width)
    }

    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<T> {
        positions(self.width, self.height())
    }

    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> {
        self.positions().zip(&self.values)
    }

    fn index_of(&self, pos: Pos) -> Option<usize> {
        let (x, y) = (usize::try_from(pos.x).ok()?, usize::try_from(pos.y).ok()?);
        let index = y * self.width + x;
        (x < self.width && index < self.values.len()).then_some(index)
    }
}

impl<T: PartialEq> Grid<T> {
    /// Numbers the connected areas of equal value from 0, in reading order.
    pub fn regions(&self) -> Grid<usize> {
        const UNSEEN: usize = usize::MAX;
        let mut regions = Grid::new(self.width, vec![UNSEEN; self.values.len()]);
        let (mut count, mut frontier) = (0, Vec::new());
        for (seed, value) in self.iter() {
            if regions[seed] != UNSEEN {
                continue;
            }
            regions[seed] = count;
            frontier.push(seed);
            while let Some(pos) = frontier.pop() {
                for next in Direction::ALL.map(|direction| pos.toward(direction)) {
                    if self.get(next) == Some(value) && regions[next] == UNSEEN {
                        regions[next] = count;
                        frontier.push(next);
                    }
                }
            }
            count += 1;
        }
        regions
    }
}

fn positions(width: usize, height: usize) -> impl Iterator<Item = Pos> {
    (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| Pos::new(x, y)))
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, pos: Pos) -> &T {
        self.get(pos).expect("the position is on the grid")
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let index = self.index_of(pos).expect("the position is on the grid");
        &mut self.values[index]
    }
}
