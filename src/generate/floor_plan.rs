//! An empty building: its rooms, and the places where a doorway could join two of them.
//!
//! Walls stand on a lattice of bays that is the same from left and right, as an architect's would
//! be. One row of bays is a corridor, some corners are left unbuilt, and some neighbours merge
//! into halls with pillars.

use std::ops::Range;

use super::Size;
use crate::{
    dice::Dice,
    rules::{Direction, Grid, Pos, Tile},
};

/// The most doorways onto the street, besides the entrance.
const SIDE_DOORS: usize = 2;

type Extent = Range<i32>;

pub struct FloorPlan {
    /// Walls and floor, with no doorway cut yet.
    pub map: Grid<Tile>,
    pub rooms: Vec<Room>,
    pub links: Vec<RoomLink>,
    /// The room behind the entrance.
    pub lobby: usize,
    /// A tile of the bottom wall.
    pub entrance: Pos,
}

pub struct Room {
    across: Extent,
    down: Extent,
    pub is_corridor: bool,
}

/// A wall tile between two rooms. The street counts as the lobby, to which it is always open.
#[derive(Clone, Copy)]
pub struct RoomLink {
    pub from: usize,
    pub to: usize,
    pub at: Pos,
    pub direction: Direction,
    pub is_side_door: bool,
}

impl FloorPlan {
    pub fn draw(size: Size, street: bool, dice: &mut Dice) -> Self {
        let rooms = rooms(size, dice);
        let mut map = Grid::from_fn(size.width(), size.height(), |_| Tile::Wall);
        for room in &rooms {
            room.build(&mut map, dice);
        }
        let (right, bottom) = (size.width() as i32 - 1, size.height() as i32 - 1);
        let lobby = (0..rooms.len())
            .filter(|&room| rooms[room].down.end == bottom)
            .min_by_key(|&room| (middle(&rooms[room].across) - right / 2).abs())
            .expect("the bottom row has a room");
        let entrance = Pos::new(middle(&rooms[lobby].across), bottom);

        let pairs = (0..rooms.len()).flat_map(|from| (0..rooms.len()).map(move |to| (from, to)));
        let mut links: Vec<_> = pairs
            .filter_map(|(from, to)| {
                let (at, direction) = rooms[from].wall_shared_with(&rooms[to])?;
                Some(RoomLink { from, to, at, direction, is_side_door: false })
            })
            .collect();
        if street {
            let on_edge = |at: Pos| at.x == 0 || at.y == 0 || at.x == right || at.y == bottom;
            let mut side_doors: Vec<_> = (0..rooms.len())
                .filter(|&to| to != lobby)
                .flat_map(|to| Direction::ALL.map(|direction| (to, direction)))
                .map(|(to, direction)| {
                    let at = rooms[to].middle_of_wall(direction.opposite());
                    RoomLink { from: lobby, to, at, direction, is_side_door: true }
                })
                .filter(|link| on_edge(link.at))
                .collect();
            dice.shuffle(&mut side_doors);
            links.extend(side_doors.into_iter().take(SIDE_DOORS));
        }
        Self { map, rooms, links, lobby, entrance }
    }
}

fn rooms(size: Size, dice: &mut Dice) -> Vec<Room> {
    let columns = columns(size.width(), dice);
    let (rows, corridor) = rows(size.height(), dice);
    let mut rooms = Vec::new();
    for (row, down) in rows.iter().enumerate() {
        let is_corridor = row == corridor;
        let is_outer = row == 0 || row == rows.len() - 1;
        let unbuilt = usize::from(is_outer && columns.len() > 4 && dice.one_in(2));
        let bays = &columns[unbuilt..columns.len() - unbuilt];
        // The wall after a bay and its mirror image stand or fall together.
        let falls = |_| if is_corridor { !dice.one_in(4) } else { dice.one_in(4) };
        let fallen: Vec<bool> = (0..bays.len() / 2).map(falls).collect();
        let mut left = bays[0].start;
        for (index, bay) in bays.iter().enumerate() {
            let walls_after = bays.len() - 1 - index;
            if walls_after == 0 || !fallen[index.min(walls_after - 1)] {
                rooms.push(Room { across: left..bay.end, down: down.clone(), is_corridor });
                left = bay.end + 1;
            }
        }
    }
    rooms
}

fn columns(width: usize, dice: &mut Dice) -> Vec<Extent> {
    let count = (width / 5 + dice.below(2)).min(7);
    let floor = width - 1 - count;
    let mut widths = vec![(floor / count - 1).max(2); count];
    let spare = floor - widths[0] * count;
    for _ in 0..spare / 2 {
        let column = dice.below(count);
        widths[column] += 1;
        widths[count - 1 - column] += 1;
    }
    widths[count / 2] += spare % 2;
    extents(&widths)
}

/// The rows, and which of them is the corridor.
fn rows(height: usize, dice: &mut Dice) -> (Vec<Extent>, usize) {
    let count = ((height + 1 + dice.below(3)) / 4).clamp(3, 5);
    let corridor = 1 + dice.below(count - 2);
    let breadth = (height / 9 + usize::from(height > 11 && dice.one_in(2))).min(3);
    let (floor, others) = (height - 1 - count - breadth, count - 1);
    let mut heights: Vec<_> = (0..others).map(|row| (floor + row) / others).collect();
    dice.shuffle(&mut heights);
    heights.insert(corridor, breadth);
    (extents(&heights), corridor)
}

/// Lays lengths end to end with a wall before each.
fn extents(lengths: &[usize]) -> Vec<Extent> {
    let mut end = 0;
    let lay = |&length: &usize| {
        let start = end + 1;
        end = start + length as i32;
        start..end
    };
    lengths.iter().map(lay).collect()
}

fn middle(extent: &Extent) -> i32 {
    (extent.start + extent.end - 1) / 2
}

impl Room {
    /// Where an item looks placed and not dropped: the centre and the corners.
    pub fn spots(&self) -> [Pos; 5] {
        let (left, right) = (self.across.start, self.across.end - 1);
        let (top, bottom) = (self.down.start, self.down.end - 1);
        let centre = (middle(&self.across), middle(&self.down));
        [centre, (left, top), (right, top), (left, bottom), (right, bottom)]
            .map(|(x, y)| Pos::new(x, y))
    }

    /// Lays the floor. Pillars and counters keep clear of the walls, so they cut nothing off.
    fn build(&self, map: &mut Grid<Tile>, dice: &mut Dice) {
        let inset = |extent: &Extent, at: i32| (at - extent.start).min(extent.end - 1 - at);
        let is_hall = self.across.len() >= 5 && !self.is_corridor;
        let has_counter = self.down.len() == 3 && self.across.len() <= 7 && dice.one_in(2);
        let pitch = if self.across.len() % 2 == 1 && self.down.len() <= 5 { 2 } else { 3 };
        for y in self.down.clone() {
            for x in self.across.clone() {
                let (from_side, from_end) = (inset(&self.across, x), inset(&self.down, y));
                let in_line = from_side % pitch == 1 || (has_counter && from_side > 0);
                let is_pillar = is_hall && in_line && from_end == 1;
                map[Pos::new(x, y)] = if is_pillar { Tile::Wall } else { Tile::Floor };
            }
        }
    }

    /// The middle of the wall to a neighbour on the right or below.
    fn wall_shared_with(&self, other: &Self) -> Option<(Pos, Direction)> {
        let overlap = |a: &Extent, b: &Extent| {
            Some(a.start.max(b.start)..a.end.min(b.end)).filter(|extent| !extent.is_empty())
        };
        if self.across.end + 1 == other.across.start {
            let y = middle(&overlap(&self.down, &other.down)?);
            Some((Pos::new(self.across.end, y), Direction::Right))
        } else if self.down.end + 1 == other.down.start {
            let x = middle(&overlap(&self.across, &other.across)?);
            Some((Pos::new(x, self.down.end), Direction::Down))
        } else {
            None
        }
    }

    fn middle_of_wall(&self, side: Direction) -> Pos {
        match side {
            Direction::Up => Pos::new(middle(&self.across), self.down.start - 1),
            Direction::Down => Pos::new(middle(&self.across), self.down.end),
            Direction::Left => Pos::new(self.across.start - 1, middle(&self.down)),
            Direction::Right => Pos::new(self.across.end, middle(&self.down)),
        }
    }
}

impl RoomLink {
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, direction: self.direction.opposite(), ..self }
    }
}
