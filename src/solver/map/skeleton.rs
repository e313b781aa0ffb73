//! The map as a sparse weighted graph: items, doors, turnstiles, exits and the junctions between.
//!
//! Unlike a [`Subproblem`](super::Subproblem) it stands for every choice of loot, and its size is
//! linear in the map's, so it serves on any level. A route is a walk from [`Skeleton::START`] to a
//! last vertex, the *finish*, to which each exit has an edge of no length.

use super::{Edge, FAR, Flood, Floor, Visit};
use crate::rules::{Cell, Direction, Letter, PerLetter, Pos, State, Tile};

/// What a vertex does to a thief, apart from any loot on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Plain,
    Turnstile,
    /// A key that some door still asks for.
    Key(Letter),
    SingleUseDoor(Letter),
    /// A door that opens for good, together with the others of its letter.
    LastingDoor(Letter),
}

#[derive(Clone, Copy)]
pub struct Vertex {
    pub role: Role,
    pub has_loot: bool,
    /// A shortest route may end here.
    pub is_exit: bool,
    /// One of its edges can be walked only one way.
    pub is_by_turnstile: bool,
    /// The moves to the finish if every door were open.
    pub to_finish: u32,
    pub pos: Pos,
    pub cell: Cell,
}

/// What every route that leaves with some amount of loot has to do.
pub struct Demand {
    /// How much of the skeleton's loot it takes.
    pub loot: u32,
    /// How much it may leave behind.
    pub spare: u32,
    /// The vertices that it visits for certain.
    pub required: Vec<bool>,
}

pub struct Skeleton<'a> {
    pub floor: Floor<'a>,
    pub state: &'a State,
    pub vertices: Vec<Vertex>,
    /// The letters that have a door.
    pub letters: Vec<Letter>,
    /// For each of those, the most loot that can be brought out without opening its doors.
    pub(super) loot_without: PerLetter<Option<u32>>,
    pub(super) edges: Vec<Edge>,
    /// Where each vertex's edges begin, and last where they all end.
    pub(super) first_edges: Vec<u32>,
    pub(super) of_cell: Vec<u32>,
}

pub const NO_VERTEX: u32 = u32::MAX;

impl<'a> Skeleton<'a> {
    pub const START: u32 = 0;

    pub fn finish(&self) -> u32 {
        self.vertices.len() as u32 - 1
    }

    #[inline]
    pub fn vertex(&self, number: u32) -> &Vertex {
        &self.vertices[number as usize]
    }

    /// The vertices that pass a test.
    pub fn all(&self, test: impl Fn(&Vertex) -> bool) -> impl Iterator<Item = u32> {
        (0..self.finish()).filter(move |&number| test(self.vertex(number)))
    }

    pub fn at(&self, cell: Cell) -> Option<u32> {
        Some(self.of_cell[cell.index()]).filter(|&number| number != NO_VERTEX)
    }

    #[inline]
    pub fn edges(&self, vertex: u32) -> &[Edge] {
        let [first, end] = [vertex, vertex + 1].map(|vertex| self.first_edges[vertex as usize]);
        &self.edges[first as usize..end as usize]
    }

    /// A quick lower bound on the moves from one vertex to another.
    #[inline]
    pub fn least_moves(&self, from: u32, to: u32) -> u32 {
        let (here, there) = (self.vertex(from), self.vertex(to));
        match [from, to].map(|vertex| vertex == self.finish()) {
            [_, true] => here.to_finish,
            [true, false] => FAR,
            [false, false] => here.pos.distance(there.pos),
        }
    }

    /// The fewest moves of a shortest route that has at least this many. Each move changes the
    /// colour of the thief's tile on a chessboard, so exits of one colour fix the parity.
    pub fn round_up(&self, moves: u32) -> u32 {
        let mut exits = self.all(|vertex| vertex.is_exit);
        moves + u32::from(exits.all(|exit| (moves + self.least_moves(Self::START, exit)) % 2 == 1))
    }

    /// What it takes to leave with this much loot, counting what is in hand.
    pub fn demand(&self, haul: u32) -> Demand {
        let (board, loot) = (self.floor.board, haul.saturating_sub(self.state.loot()));
        let spare = self.all(|vertex| vertex.has_loot).count() as u32 - loot;
        let keys: PerLetter<u32> = self.vertices.iter().filter_map(Vertex::key).collect();
        let is_vital = |letter| {
            self.loot_without[letter] < Some(loot)
                && self.state.keys()[letter] + keys[letter] == board.keys_needed(letter)
        };
        let is_required =
            |vertex: &Vertex| vertex.has_loot && spare == 0 || vertex.key().is_some_and(is_vital);
        let mut required: Vec<_> = self.vertices.iter().map(is_required).collect();
        required[Self::START as usize] = true;
        Demand { loot, spare, required }
    }

    /// The moves that follow a walk from the start. They pass no door that the walk does not.
    pub fn spell_out(
        &self,
        walk: impl IntoIterator<Item = u32>,
        flood: &mut Flood,
    ) -> Vec<Direction> {
        let (floor, mut from, mut moves) = (&self.floor, self.floor.start, Vec::new());
        for vertex in walk.into_iter().filter(|&vertex| vertex != self.finish()) {
            let to = self.vertex(vertex).cell;
            let found = flood.run(floor, from, |cell, _| match floor.tile(cell) {
                _ if cell == to => Visit::Found,
                Tile::Door(_) if cell != from => Visit::Block,
                _ => Visit::Pass,
            });
            from = found.expect("every edge can be walked");
            flood.trace(floor, from, &mut moves);
        }
        moves
    }
}

impl Vertex {
    #[inline]
    pub fn key(&self) -> Option<Letter> {
        if let Role::Key(letter) = self.role { Some(letter) } else { None }
    }
}
