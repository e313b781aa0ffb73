//! What one undo step is, and that every step can be taken back and made again.

use keyheist::{
    level::Draft,
    rules::{Direction, Goal, Letter, Lock},
    workbench::FieldValue,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

#[test]
fn a_drag_is_one_step() {
    let mut document = document("@....");
    document.begin_gesture();
    (1..4).for_each(|x| document.line(at(x, 0), at(x + 1, 0), Tile::Wall));
    document.end_gesture();
    assert_eq!(rows(&document), "@####");
    assert!(document.undo() && !document.undo() && !document.is_modified());
}

#[test]
fn a_run_of_typing_in_one_field_is_one_step() {
    let mut document = document("@$");
    for name in ["V", "Va", "Vault"] {
        document.set(FieldValue::Name(name.into()));
    }
    for author in ["M", "Me"] {
        document.set(FieldValue::Author(author.into()));
    }
    document.end_gesture();
    document.set(FieldValue::Author("Me too".into()));
    for (name, author) in [("Vault", "Me"), ("Vault", ""), ("", "")] {
        assert!(document.undo());
        assert_eq!((&*document.draft().name, &*document.draft().author), (name, author));
    }
}

#[test]
fn what_changes_nothing_is_no_step() {
    let mut document = document("@$");
    document.paint(at(1, 0), Tile::Floor);
    document.undo();
    let revision = document.revision();
    document.paint(at(0, 0), Tile::Start);
    document.paint(at(5, 5), Tile::Start);
    document.fill(at(-1, 0), Tile::Wall);
    document.resize(Direction::Up, -1);
    document.set(FieldValue::Name(String::new()));
    assert_eq!(document.revision(), revision);
    assert!(!document.undo() && document.redo());
}

fn edit_at_random(document: &mut Document, random: &mut ChaCha8Rng) {
    let mut pos = || at(random.random_range(-2..12), random.random_range(-2..10));
    let (one, other, by) = (pos(), pos(), pos());
    let glyph = b"#..@!$aAb^"[random.random_range(0..10)];
    let (tile, count) = (Tile::from_glyph(glyph.into()).unwrap(), random.random_range(0..3));
    let text = ["", "It's \"done\" \\ // no", "열쇠\r\n\t\u{1b}"][count].to_owned();
    match random.random_range(0..18) {
        0 => document.paint(one, tile),
        1 => document.line(one, other, tile),
        2 => document.rectangle(TileRect::new(one, other), tile),
        3 => document.outline(TileRect::new(one, other), tile),
        4 => document.fill(one, tile),
        5 => _ = document.move_selection(TileRect::new(one, other), by),
        6..=9 => {
            _ = document.resize(Direction::ALL[glyph as usize % 4], random.random_range(-3..4))
        }
        10 => document.set(FieldValue::Name(text)),
        11 => document.set(FieldValue::Briefing(text)),
        12 => document.set(FieldValue::Street(count == 0)),
        13 => document.set(FieldValue::Goal([Goal::Keys, Goal::Documents][count % 2])),
        14 => document.set(FieldValue::Pocket((0..count).map(Letter::nth).collect())),
        15 => document.set(FieldValue::Lock(Letter::nth(glyph.into()), Lock::ALL[count])),
        16 => document.set(FieldValue::Haul((count as u32).checked_sub(1))),
        _ => document.set(FieldValue::Allow(vec!["door-without-key".into(); count])),
    }
}

#[test]
fn any_edits_can_be_saved_undone_and_redone() {
    for seed in 0..200 {
        let (mut document, mut random) = (Document::default(), ChaCha8Rng::seed_from_u64(seed));
        let mut drafts = vec![document.draft().clone()];
        for _ in 0..25 {
            let (edits, revision) = (random.random_range(1..4), document.revision());
            if edits > 1 {
                document.begin_gesture();
            }
            (0..edits).for_each(|_| edit_at_random(&mut document, &mut random));
            document.end_gesture();
            if drafts.last() != Some(document.draft()) {
                assert!(document.revision() > revision, "seed {seed}");
                drafts.push(document.draft().clone());
            }
        }
        assert_eq!(Draft::parse(&document.text()).as_ref(), Ok(document.draft()), "seed {seed}");
        for draft in drafts.iter().rev().skip(1) {
            assert!(document.undo() && document.draft() == draft, "seed {seed}");
        }
        assert!(!document.undo() && !document.is_modified(), "seed {seed}");
        for draft in &drafts[1..] {
            assert!(document.redo() && document.draft() == draft, "seed {seed}");
        }
    }
}

/// Whole copies of the largest map would pass the history's memory limit after 128 steps.
#[test]
fn the_largest_map_keeps_a_long_history() {
    let mut document = Document::default();
    document.resize(Direction::Right, 512);
    document.resize(Direction::Down, 512);
    (0..140).for_each(|x| document.line(at(x, 20), at(x, 500), Tile::Floor));
    assert_eq!(std::iter::from_fn(|| document.undo().then_some(())).count(), 142);
    assert!(!document.is_modified());
}
