//! Seeded levels with dogs, switches and shutters, glass and detectors.

#![allow(dead_code, reason = "each test binary uses its own part of this")]

use keyheist::rules::{Goal, Grid, Letter, Lock, Setup, Tile};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

/// The glyphs that bring each piece into a level.
pub const KITS: [&str; 4] = ["&&", "//==::", "~~~~~~", "%%%aA"];

/// A level small enough for a plain search, with some of these glyphs among every other rule.
pub fn small_with(kits: &str, seed: u64) -> Setup {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let (width, height) = (rng.random_range(5..=7), rng.random_range(3..=5));
    let mut glyphs: Vec<char> =
        (0..width * height).map(|_| if rng.random_bool(0.22) { '#' } else { '.' }).collect();
    let others = ["", "", "aAA", "abAB", "^>", "a<A"].choose(rng).unwrap();
    for glyph in format!("{others}{kits}$$$!@").chars() {
        if glyph == '@' || rng.random_bool(0.75) {
            let index = rng.random_range(0..glyphs.len());
            glyphs[index] = glyph;
        }
    }
    let tiles = glyphs.into_iter().filter_map(Tile::from_glyph).collect();
    let mut setup = Setup::new(Grid::new(width, tiles));
    setup.street = rng.random_bool(0.08);
    setup.goal = if rng.random_bool(0.1) { Goal::Keys } else { Goal::Documents };
    setup.pocket[Letter::A] = rng.random_bool(0.2).into();
    setup.locks[Letter::A] = *Lock::ALL.choose(rng).unwrap();
    setup
}

/// One piece, or a pair of them, by turns.
pub fn small(seed: u64) -> Setup {
    let (first, second) = (KITS[seed as usize % 4], KITS[seed as usize / 4 % 4]);
    small_with(&if first == second { first.into() } else { [first, second].concat() }, seed)
}

/// The same level with these glyphs on some of its floor.
pub fn scattered(mut setup: Setup, glyphs: &str, seed: u64) -> Setup {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let floor: Vec<_> =
        setup.map.positions().filter(|&pos| setup.map[pos] == Tile::Floor).collect();
    for (&pos, glyph) in floor.sample(rng, glyphs.len()).zip(glyphs.chars()) {
        setup.map[pos] = Tile::from_glyph(glyph).unwrap();
    }
    setup
}
