//! The map as a sparse weighted graph: items, doors, turnstiles, exits and the junctions between.
//!
//! Unlike a [`Job`](super::Job) it stands for every choice of loot, and its size is linear in the
//! map's, so it serves on any level. A route is a walk from [`Skeleton::START`] to a last vertex,
//! the *finish*, to which each exit has an edge of no length.

use super::{Dijkstra, Edge, FAR, Flood, Floor, Heading, Visit, Zones, bit, contract::contract};
use crate::{
    rules::{Cell, Direction, Letter, Lock, PerLetter, Pos, State, Tile},
    solver::budget::{Meter, Spent},
};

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
    loot_without: PerLetter<Option<u32>>,
    edges: Vec<Edge>,
    /// Where each vertex's edges begin, and last where they all end.
    first_edges: Vec<u32>,
    of_cell: Vec<u32>,
}

const NO_VERTEX: u32 = u32::MAX;

impl<'a> Skeleton<'a> {
    pub const START: u32 = 0;

    pub fn new(
        floor: &Floor<'a>,
        zones: &Zones,
        state: &'a State,
        meter: &Meter,
    ) -> Result<Self, Spent> {
        let untouched = vec![false; zones.all.len()];
        let prospect = |shut| zones.prospect(0, *state.keys(), &untouched, shut);
        let reached = prospect(None).reached;
        let is_reached = |cell| zones.of(cell).is_some_and(|zone| reached[zone]);
        let (floor, has_door) = without_the_useless(floor, is_reached);

        let letters: Vec<_> = Letter::all().filter(|&letter| has_door[letter]).collect();
        let mut loot_without = PerLetter::default();
        for &letter in &letters {
            let ahead = prospect(Some(letter));
            loot_without[letter] = ahead.can_leave.then_some(ahead.loot);
            meter.spend(4 * zones.all.len())?;
        }

        let others = floor.board.tiles().map(|(cell, _)| cell).filter(|&cell| {
            cell != floor.start && floor.tile(cell) != Tile::Wall && is_reached(cell)
        });
        let cells = [floor.start].into_iter().chain(others);
        let vertices = cells.map(|cell| Vertex::new(&floor, cell, &has_door)).collect();
        let mut skeleton = Self {
            of_cell: vec![NO_VERTEX; floor.board.cell_count()],
            floor,
            state,
            vertices,
            letters,
            loot_without,
            edges: Vec::new(),
            first_edges: vec![0],
        };
        skeleton.link(meter)?;
        skeleton.measure_ways_out();
        Ok(skeleton)
    }

    /// Joins the cells to their neighbours, and keeps those that contraction leaves.
    fn link(&mut self, meter: &Meter) -> Result<(), Spent> {
        self.number_cells();
        let (floor, all) = (&self.floor, std::mem::take(&mut self.vertices));
        let step = |from: Cell, direction: Direction| {
            let cell = floor.beside(from, direction);
            let outward = floor.ways_out(from) & bit(direction) != 0;
            let inward = floor.ways_out(cell) & bit(direction.opposite()) != 0;
            Some(Edge { to: self.at(cell)?, length: 1, outward, inward })
                .filter(|_| outward || inward)
        };
        let steps = |vertex: &Vertex| {
            Direction::ALL
                .into_iter()
                .filter_map(|direction| step(vertex.cell, direction))
                .collect()
        };
        let mut edges: Vec<Vec<Edge>> = all.iter().map(steps).collect();
        meter.spend(floor.board.cell_count() + 16 * all.len())?;

        let mut spare: Vec<_> = all.iter().map(Vertex::is_bare).collect();
        spare[Self::START as usize] = false;
        let is_door = |vertex: u32| matches!(floor.tile(all[vertex as usize].cell), Tile::Door(_));
        contract(&mut edges, &spare, is_door, meter)?;

        let stays = |&vertex: &usize| !spare[vertex] || !edges[vertex].is_empty();
        let kept: Vec<usize> = (0..all.len()).filter(stays).collect();
        self.vertices = kept.iter().map(|&vertex| all[vertex]).collect();
        self.number_cells();
        let finish = Edge { to: kept.len() as u32, length: 0, outward: true, inward: true };
        for (number, vertex) in kept.into_iter().enumerate() {
            self.vertices[number].is_by_turnstile = !edges[vertex].iter().all(Edge::is_two_way);
            let renumbered = |edge: &Edge| Edge {
                to: self.of_cell[all[edge.to as usize].cell.index()],
                ..*edge
            };
            self.edges.extend(edges[vertex].iter().map(renumbered));
            self.edges.extend(all[vertex].is_exit.then_some(finish));
            self.first_edges.push(self.edges.len() as u32);
        }
        self.vertices.push(Vertex { role: Role::Plain, has_loot: false, is_exit: false, ..all[0] });
        self.first_edges.push(self.edges.len() as u32);
        Ok(())
    }

    fn number_cells(&mut self) {
        self.of_cell.fill(NO_VERTEX);
        for (number, vertex) in (0..).zip(&self.vertices) {
            self.of_cell[vertex.cell.index()] = number;
        }
    }

    fn measure_ways_out(&mut self) {
        let mut search = Dijkstra::new(self);
        search.run(
            self,
            self.all(|vertex| vertex.is_exit),
            Heading::Backward,
            |_, _| Some(0),
            |_, _| false,
        );
        for (number, vertex) in (0..).zip(&mut self.vertices) {
            vertex.to_finish = search.label(number).map_or(FAR, |label| label.moves);
        }
    }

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
    fn new(floor: &Floor, cell: Cell, has_door: &PerLetter<bool>) -> Self {
        let (board, tile) = (floor.board, floor.tile(cell));
        let role = match tile {
            Tile::Turnstile(_) => Role::Turnstile,
            Tile::Key(letter) if has_door[letter] => Role::Key(letter),
            Tile::Door(letter) => match board.lock(letter) {
                Lock::SingleUse => Role::SingleUseDoor(letter),
                Lock::AnyKey | Lock::AllKeys => Role::LastingDoor(letter),
            },
            Tile::Wall | Tile::Floor | Tile::Start | Tile::Exit | Tile::Street => Role::Plain,
            Tile::Document | Tile::Key(_) => Role::Plain,
        };
        let has_loot = board.goal().counts(tile);
        // A shortest route ends on its last loot, or on the first exit that it then steps onto.
        let is_entrance =
            || floor.around(cell, floor.sides(cell)).any(|beside| !floor.tile(beside).is_exit());
        let is_exit = board.may_leave_from(cell)
            && (has_loot || cell == floor.start || tile.is_exit() && is_entrance());
        Self {
            role,
            has_loot,
            is_exit,
            is_by_turnstile: false,
            to_finish: FAR,
            pos: board.pos(cell),
            cell,
        }
    }

    fn is_bare(&self) -> bool {
        self.role == Role::Plain && !self.has_loot && !self.is_exit
    }

    #[inline]
    pub fn key(&self) -> Option<Letter> {
        if let Role::Key(letter) = self.role { Some(letter) } else { None }
    }
}

/// The floor without what is out of reach or of no use, and the letters that have a door on it.
fn without_the_useless<'a>(
    floor: &Floor<'a>,
    is_reached: impl Fn(Cell) -> bool,
) -> (Floor<'a>, PerLetter<bool>) {
    let (mut worn, mut pending, mut has_door) = (floor.clone(), Vec::new(), PerLetter::default());
    for (cell, tile) in floor.landmarks() {
        if !is_reached(cell) {
            worn.remove(cell, &mut pending);
        } else if let Tile::Door(letter) = tile {
            has_door[letter] = true;
        }
    }
    for (cell, tile) in floor.landmarks().filter(|&(cell, _)| is_reached(cell)) {
        let opens_a_door = tile.letter().is_some_and(|letter| has_door[letter]);
        if tile.is_item() && !floor.board.is_loot(cell) && !opens_a_door {
            worn.clear(cell);
            pending.push(cell);
        }
    }
    worn.wear(&mut pending, |_, _| false);
    (worn, has_door)
}
