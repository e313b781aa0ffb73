//! What several test binaries share: small random levels, and a plain search to check against.

#![allow(dead_code, reason = "each test binary uses its own part of this")]

use std::collections::{HashSet, VecDeque};

use keyheist::rules::{Board, Direction, Goal, Grid, Letter, Lock, Setup, State, Tile};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

/// The most loot that can be brought out from `state` and the fewest moves for it, by a
/// breadth-first search over every state of the game. `None` if no route leaves.
pub fn oracle(board: &Board, state: &State) -> Option<(u32, u32)> {
    let mut seen = HashSet::<_, rustc_hash::FxBuildHasher>::from_iter([state.clone()]);
    let mut queue = VecDeque::from([(state.clone(), 0)]);
    let mut best: Option<(u32, u32)> = None;
    while let Some((mut here, moves)) = queue.pop_front() {
        if board.may_leave(&here) && best.is_none_or(|(loot, _)| here.loot() > loot) {
            best = Some((here.loot(), moves));
            if here.loot() == board.total_loot() {
                break;
            }
        }
        for direction in Direction::ALL {
            if let Ok(step) = board.step(&mut here, direction) {
                if !seen.contains(&here) {
                    seen.insert(here.clone());
                    queue.push_back((here.clone(), moves + 1));
                }
                board.unstep(&mut here, step);
            }
        }
    }
    best
}

pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// A map under the default rules.
pub fn setup(rows: &[&str]) -> Setup {
    let tiles = rows.concat().chars().map(|glyph| Tile::from_glyph(glyph).unwrap()).collect();
    Setup::new(Grid::new(rows[0].len(), tiles))
}

/// A level small enough for the [`oracle`], drawn from every rule: rubble or a maze with loops,
/// repeated keys, pocket keys, all locks, turnstiles, exits or none, the street and both goals.
pub fn small_setup(seed: u64) -> Setup {
    let rng = &mut rng(seed);
    let (width, height) = (rng.random_range(4..=9), rng.random_range(1..=7));
    let (maze, walls) = (rng.random_bool(0.5), rng.random_range(0.05..0.35));
    let mut tiles: Vec<Tile> = (0..width * height)
        .map(|index| match (maze, index % width % 2 + index / width % 2) {
            (true, 0) => false,
            (true, 2) => true,
            _ => rng.random_bool(walls),
        })
        .map(|wall| if wall { Tile::Wall } else { Tile::Floor })
        .collect();

    let street = rng.random_bool(0.2);
    let kinds = [
        ("$$$$aabcd", rng.random_range(2..=8)),
        ("AABBCD", rng.random_range(1..=6)),
        ("^_<>", *[0, 0, 0, 1, 2, 4].choose(rng).unwrap()),
        ("!", *[0, 0, 1, 1, 2].choose(rng).unwrap()),
        ("@", usize::from(!street || rng.random())),
    ];
    for (glyphs, count) in kinds {
        for _ in 0..count {
            let glyph = char::from(*glyphs.as_bytes().choose(rng).unwrap());
            let mut tries = (0..3).map(|_| rng.random_range(0..tiles.len()));
            let index = tries.find(|&index| tiles[index] == Tile::Floor).unwrap_or(0);
            tiles[index] = Tile::from_glyph(glyph).unwrap();
        }
    }

    let mut setup = Setup::new(Grid::new(width, tiles));
    setup.street = street;
    setup.goal = if rng.random_bool(0.25) { Goal::Keys } else { Goal::Documents };
    setup.pocket =
        ["", "", "", "a", "bb"].choose(rng).unwrap().chars().filter_map(Letter::new).collect();
    for letter in Letter::all().take(2) {
        setup.locks[letter] = *Lock::ALL.choose(rng).unwrap();
    }
    setup
}

pub fn small_board(seed: u64) -> Board {
    Board::new(&small_setup(seed)).unwrap()
}

/// Where up to `tries` random steps from the start lead.
pub fn wander(board: &Board, seed: u64, tries: usize) -> State {
    let (rng, mut state) = (&mut rng(!seed), board.start_state());
    for _ in 0..tries {
        // A blocked step changes nothing.
        board.step(&mut state, *Direction::ALL.choose(rng).unwrap()).ok();
    }
    state
}

/// A level as text, for the message of a failed test.
pub fn describe(setup: &Setup) -> String {
    let rows = setup.map.rows().map(|row| row.iter().map(|tile| tile.glyph()).collect::<String>());
    let letters = Letter::all()
        .take(4)
        .map(|letter| (letter.key(), setup.locks[letter], setup.pocket[letter]));
    let (rows, letters) = (rows.collect::<Vec<_>>().join("\n"), letters.collect::<Vec<_>>());
    format!(
        "{rows}\nstreet: {}, goal: {:?}, locks and pocket: {letters:?}",
        setup.street, setup.goal
    )
}
