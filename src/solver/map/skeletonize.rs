//! Building the [`Skeleton`]: a vertex for each cell of use, and then all that contraction leaves.

use super::{
    Dijkstra, Edge, FAR, Floor, Heading, Role, Skeleton, Zones, bit,
    contract::contract,
    skeleton::{NO_VERTEX, Vertex},
};
use crate::{
    rules::{Cell, Direction, Letter, Lock, PerLetter, State, Tile},
    solver::budget::{Meter, Spent},
};

impl<'a> Skeleton<'a> {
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
            Tile::Detector | Tile::Glass | Tile::Switch | Tile::Shutter { .. } | Tile::Dog => {
                unreachable!("a monotone level has no security")
            }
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
