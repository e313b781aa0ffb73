//! Seeded levels of the kinds that people make, full of single-use doors, loot or ties.

use keyheist::rules::{Direction, Grid, Letter, Lock, Pos, Setup, Tile};
use rand::{
    RngExt, SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};
use rand_chacha::ChaCha8Rng;

/// Small rooms with single-use doors of three letters between them, as in tower-climbing games.
pub struct Tower {
    pub rooms_across: i32,
    pub documents: usize,
    /// The chance that a doorway has a door.
    pub doors: f64,
    /// The chance that a door on the way to a new room has a key. At 1 all loot can be had.
    pub keys: f64,
}

impl Tower {
    pub fn build(&self, seed: u64) -> Setup {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let side = 4 * self.rooms_across as usize + 1;
        let mut map = Grid::from_fn(side, side, |_| Tile::Wall);
        let start = Pos::new(2, 2);
        let (mut free, mut walls) = (Vec::new(), vec![(start, None)]);
        while !walls.is_empty() {
            let (centre, doorway) = walls.swap_remove(rng.random_range(0..walls.len()));
            let Some(is_new) = map.get(centre).map(|&tile| tile == Tile::Wall) else { continue };
            if let Some(doorway) = doorway.filter(|_| is_new || rng.random_bool(0.4)) {
                let letter = Letter::nth(*[0, 0, 0, 1, 1, 2].choose(rng).unwrap());
                let has_door = rng.random_bool(self.doors) && !free.is_empty();
                map[doorway] = if has_door { Tile::Door(letter) } else { Tile::Floor };
                if has_door && is_new && rng.random_bool(self.keys) {
                    map[free.swap_remove(rng.random_range(0..free.len()))] = Tile::Key(letter);
                }
            }
            if is_new {
                for pos in block(Pos::new(centre.x - 1, centre.y - 1), 3, 3) {
                    map[pos] = Tile::Floor;
                    free.extend(Some(pos).filter(|&pos| pos != start));
                }
                walls.extend(Direction::ALL.map(|direction| {
                    let ((dx, dy), along) = (direction.offset(), rng.random_range(-1..=1));
                    let doorway =
                        Pos::new(centre.x + 2 * dx + along * dy, centre.y + 2 * dy + along * dx);
                    (Pos::new(centre.x + 4 * dx, centre.y + 4 * dy), Some(doorway))
                }));
            }
        }
        map[start] = Tile::Start;
        free.shuffle(rng);
        for (pos, tile) in free
            .into_iter()
            .zip([Tile::Exit].into_iter().chain(vec![Tile::Document; self.documents]))
        {
            map[pos] = tile;
        }
        single_use(map)
    }
}

/// A cave whose rock is single-use doors. Each document is one door deep, and has a key somewhere.
pub fn cavern(side: usize, documents: usize, seed: u64) -> Setup {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut map = Grid::from_fn(side, side, |_| Tile::Floor);
    // Boulders sit in plots of 6 by 6, which leave lanes between them.
    let mut plots: Vec<_> =
        map.positions().filter(|pos| pos.x % 6 == 1 && pos.y % 6 == 1).collect();
    plots.retain(|plot| plot.x.max(plot.y) + 5 < side as i32);
    plots.shuffle(rng);
    for (index, plot) in plots.into_iter().enumerate() {
        let (width, height) = (rng.random_range(3..=5), rng.random_range(3..=5));
        block(plot, width, height).for_each(|pos| map[pos] = Tile::Door(Letter::A));
        if index < documents {
            map[Pos::new(plot.x + 1, plot.y + rng.random_range(1..height - 1))] = Tile::Document;
        }
    }
    strew(
        &mut map,
        [Tile::Start, Tile::Exit].into_iter().chain(vec![Tile::Key(Letter::A); documents + 2]),
        rng,
    );
    single_use(map)
}

/// Documents laid in blocks, in a hall with some short walls.
pub fn blocks(side: usize, count: usize, seed: u64) -> Setup {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut map = Grid::from_fn(side, side, |_| Tile::Floor);
    for tile in [Tile::Document, Tile::Wall] {
        for _ in 0..count {
            let mut corner = || rng.random_range(1..side as i32 - 5);
            let corner = Pos::new(corner(), corner());
            let sizes: &[_] = if tile == Tile::Wall {
                &[(1, 4), (4, 1)]
            } else {
                &[(2, 2), (4, 3), (3, 3), (1, 4), (4, 2)]
            };
            let &(width, height) = sizes.choose(rng).unwrap();
            block(corner, width, height).for_each(|pos| map[pos] = tile);
        }
    }
    strew(&mut map, [Tile::Start, Tile::Exit], rng);
    Setup::new(map)
}

/// A corridor with a closet behind a single-use door on either side of every other tile, and
/// fewer keys than closets. A closet is up to `deepest` tiles deep, with a document at its back.
pub fn closets(count: usize, keys: u32, deepest: i32, seed: u64) -> Setup {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let (width, middle) = (count + 1, deepest + 1);
    let tile = |pos: Pos| if pos.y == middle { Tile::Floor } else { Tile::Wall };
    let mut map = Grid::from_fn(width, 2 * middle as usize + 1, tile);
    for index in 0..count as i32 {
        let (at, depth) = (
            |step| Pos::new(index / 2 * 2 + 1, middle + step * (index % 2 * 2 - 1)),
            rng.random_range(1..=deepest),
        );
        (2..=depth).for_each(|step| map[at(step)] = Tile::Floor);
        (map[at(1)], map[at(depth + 1)]) = (Tile::Door(Letter::A), Tile::Document);
    }
    (map[Pos::new(0, middle)], map[Pos::new(count as i32, middle)]) = (Tile::Start, Tile::Exit);
    let mut setup = single_use(map);
    setup.pocket[Letter::A] = keys;
    setup
}

/// One fork after another, each with three one-way lanes that have a document apiece.
pub fn forks(count: usize) -> Setup {
    let lanes = [".>$>.#", ".###.#", ".>$>.#", ".###.>", ".>$>.#"];
    let row = |lane: &str| format!("#{}#", lane.repeat(count));
    let tiles =
        lanes.map(row).concat().chars().map(|glyph| Tile::from_glyph(glyph).unwrap()).collect();
    let mut map = Grid::new(6 * count + 2, tiles);
    (map[Pos::new(0, 3)], map[Pos::new(6 * count as i32 + 1, 3)]) = (Tile::Start, Tile::Exit);
    Setup::new(map)
}

fn block(corner: Pos, width: i32, height: i32) -> impl Iterator<Item = Pos> {
    (0..width * height)
        .map(move |index| Pos::new(corner.x + index % width, corner.y + index / width))
}

fn strew(map: &mut Grid<Tile>, tiles: impl IntoIterator<Item = Tile>, rng: &mut ChaCha8Rng) {
    let mut free: Vec<_> = map.positions().filter(|&pos| map[pos] == Tile::Floor).collect();
    free.shuffle(rng);
    free.into_iter().zip(tiles).for_each(|(pos, tile)| map[pos] = tile);
}

fn single_use(map: Grid<Tile>) -> Setup {
    let mut setup = Setup::new(map);
    Letter::all().for_each(|letter| setup.locks[letter] = Lock::SingleUse);
    setup
}
