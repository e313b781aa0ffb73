//! Reading, writing and rewriting level files, and reading contest inputs.

mod contests;
#[path = "../support/encodings.rs"]
mod encodings;
mod files;
mod reading;
mod rewriting;

use keyheist::{
    level::Draft,
    rules::{Goal, Grid, Letter, Lock, PerLetter, Setup, Tile},
};
use proptest::{collection::vec, option, prelude::*, sample::select, test_runner::RngSeed};

const MUSEUM: &str = r########"// The east wing.
Level(
    name: "Museum", // for now
    pocket: "d",
    locks: {'E': AllKeys},
    haul: 1,
    map: [
        "#######",
        "#e.@D$#", // the hall
        // The cellar.
        "#E#e###",
        "#!###$#",
    ],
)
"########;

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(9328);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Any draft at all: most have no start or several.
fn drafts() -> impl Strategy<Value = Draft> {
    let tile = select(Vec::from_iter("###...@!$abzABZ^_<>".chars().filter_map(Tile::from_glyph)));
    let map = (1..6usize, 1..6usize).prop_flat_map(move |(width, height)| {
        vec(tile.clone(), width * height).prop_map(move |tiles| Grid::new(width, tiles))
    });
    let text =
        || prop_oneof![Just(String::new()), vec(any::<char>(), 0..8).prop_map(String::from_iter)];
    let texts = (text(), text(), text(), vec(select(&["unused-lock", "a", "//"][..]), 0..3));
    let rules = (any::<[bool; 2]>(), vec(0..4usize, 0..3), vec(select(&Lock::ALL[..]), 0..5));
    (map, texts, rules, option::of(any::<u32>())).prop_map(|(map, texts, rules, haul)| {
        let ((name, author, briefing, allow), ([street, keys], pocket, locks)) = (texts, rules);
        let setup = Setup {
            map,
            street,
            goal: if keys { Goal::Keys } else { Goal::Documents },
            pocket: pocket.into_iter().map(Letter::nth).collect(),
            locks: PerLetter::from_fn(|letter| {
                locks.get(letter.index()).copied().unwrap_or_default()
            }),
        };
        let allow = allow.into_iter().map(String::from).collect();
        Draft { name, author, briefing, haul, allow, setup }
    })
}

/// A text with a few stretches cut out or replaced by pieces that mean something to a reader.
fn damaged(text: &'static str, pieces: &'static [&'static str]) -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        4 => select(pieces).prop_map(String::from),
        1 => any::<char>().prop_map(String::from),
    ];
    vec((0..text.len(), select(&[0, 0, 1, 2, 9, 999][..]), piece), 1..4).prop_map(move |changes| {
        let mut text = text.to_owned();
        for (start, length, piece) in changes {
            let range = text.floor_char_boundary(start)..text.floor_char_boundary(start + length);
            text.replace_range(range, &piece);
        }
        text
    })
}
