//! Seeded levels of any size, for the solver's tests and its benchmark.

use keyheist::{
    rules::{Board, Direction, Grid, Letter, Pos, Setup, Tile},
    solver::Reach,
};
use rand::{
    RngExt, SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};
use rand_chacha::ChaCha8Rng;

/// Square rooms joined by a maze of doorways with some loops. Rooms of side 1 make corridors.
pub struct Building {
    pub rooms_across: usize,
    pub room_side: usize,
    pub letters: usize,
    pub documents: usize,
}

impl Building {
    /// Each letter has two doors, and a key that the earlier letters lead to.
    pub fn build(&self, seed: u64) -> Setup {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (map, mut doorways) = self.walls(rng);
        let mut setup = Setup::new(map);
        doorways.shuffle(rng);
        for (index, &doorway) in doorways.iter().take(2 * self.letters).enumerate() {
            setup.map[doorway] = Tile::Door(Letter::nth(index / 2));
        }
        setup.map[Pos::new(1, 1)] = Tile::Start;
        let keys = (0..self.letters).map(|index| Tile::Key(Letter::nth(index)));
        for item in keys.chain(vec![Tile::Document; self.documents]).chain([Tile::Exit]) {
            let board = Board::new(&setup).unwrap();
            let reach = Reach::of(&board, &board.start_state());
            let free =
                board.tiles().filter(|&(cell, tile)| tile == Tile::Floor && reach.contains(cell));
            let free: Vec<_> = free.map(|(cell, _)| board.pos(cell)).collect();
            match (free.choose(rng), item) {
                (Some(&pos), _) => setup.map[pos] = item,
                (None, Tile::Key(letter)) => setup.pocket[letter] = 1,
                (None, _) => {}
            }
        }
        setup
    }

    fn walls(&self, rng: &mut ChaCha8Rng) -> (Grid<Tile>, Vec<Pos>) {
        let (pitch, across) = (self.room_side as i32 + 1, self.rooms_across);
        let side = across * pitch as usize + 1;
        let is_wall = |pos: Pos| pos.x % pitch == 0 || pos.y % pitch == 0;
        let mut map =
            Grid::from_fn(side, side, |pos| if is_wall(pos) { Tile::Wall } else { Tile::Floor });
        let mut joined = Grid::from_fn(across, across, |room| room == Pos::default());
        let sides = |room: Pos| Direction::ALL.map(|direction| (room, room.toward(direction)));
        let (mut walls, mut doorways) = (sides(Pos::default()).to_vec(), Vec::new());
        while !walls.is_empty() {
            let (from, to) =
                walls.swap_remove(rng.random_range(walls.len().saturating_sub(6)..walls.len()));
            let Some(&was_joined) = joined.get(to) else { continue };
            if was_joined && !rng.random_bool(0.05) {
                continue;
            }
            let offset = rng.random_range(1..pitch);
            let along =
                |from: i32, to: i32| from.max(to) * pitch + if from == to { offset } else { 0 };
            let doorway = Pos::new(along(from.x, to.x), along(from.y, to.y));
            map[doorway] = Tile::Floor;
            doorways.push(doorway);
            if !std::mem::replace(&mut joined[to], true) {
                walls.extend(sides(to).into_iter().filter(|&(_, next)| next != from));
            }
        }
        (map, doorways)
    }
}

/// Tiles strewn at random on a square with a street round it, as in contest inputs.
pub struct Rubble {
    pub side: usize,
    pub walls: usize,
    /// As many keys as doors.
    pub doors: usize,
    pub documents: usize,
}

impl Rubble {
    pub fn build(&self, seed: u64) -> Setup {
        let mut tiles =
            [vec![Tile::Wall; self.walls], vec![Tile::Document; self.documents]].concat();
        tiles.extend(
            (0..self.doors)
                .map(Letter::nth)
                .flat_map(|letter| [Tile::Key(letter), Tile::Door(letter)]),
        );
        tiles.resize(self.side * self.side, Tile::Floor);
        tiles.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        Setup { street: true, ..Setup::new(Grid::new(self.side, tiles)) }
    }
}
