//! The checker's verdicts, root causes and warnings.

use keyheist::{
    check::{self, CheckReport},
    level::{Code, Diagnostic, Draft},
    rules::{Goal, Grid, Letter, Lock, Pos, Setup, Tile},
    solver::Budget,
};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

/// Checks a level whose rows are parted by `/`. A switch is written `\`.
fn checked(fields: &str, map: &str) -> CheckReport {
    let text = format!("({fields} map: [\"{}\"])", map.replace('/', "\", \"").replace('\\', "/"));
    check::text(&text, &Budget::default())
}

/// Each error as "code x,y: message", where x and y are its chief tile.
fn errors(fields: &str, map: &str) -> Vec<String> {
    let describe = |error: &Diagnostic| {
        let tile = error.tiles.first().map(|pos| format!(" {},{}", pos.x, pos.y));
        format!("{}{}: {}", error.code.name(), tile.unwrap_or_default(), error.message)
    };
    checked(fields, map).errors().map(describe).collect()
}

#[test]
fn an_unsolvable_level_gets_its_root_cause_and_no_symptom() {
    const ALL_KEYS: &str = "locks: {'A': AllKeys},";
    const SINGLE_USE: &str = "locks: {'A': SingleUse},";
    for (fields, map, cause) in [
        ("", "$@#$", "walled-in 3,0: a document is walled in"),
        ("", "$#@#$", "walled-in 0,0: 2 documents are walled in"),
        ("goal: Keys,", "@#a", "walled-in 2,0: key a is walled in"),
        ("goal: Keys,", "bA@#a", "walled-in 4,0: key a is walled in, so door A never opens"),
        ("", "$$BbA@#a", "walled-in 7,0: key a is walled in, so door A never opens"),
        ("", "$@#!", "no-way-out 3,0: walls cut the start off from the exit"),
        ("street: true,", "###/#@#/###", "no-way-out 1,1: walls cut the start off from the street"),
        ("", "@CaA$$!", "missing-key 1,0: door C has no key, and bars the way to the exit"),
        (ALL_KEYS, "@A$", "missing-key 1,0: door A has no key, and bars the way to a document"),
        ("", "$A@Bba", "key-behind-own-door 4,0: key b is behind door B, which needs it"),
        (
            "",
            "$bA@Ba",
            "key-cycle 5,0: the doors lock each other: key a is behind door B and key b is behind door A",
        ),
        (
            ALL_KEYS,
            "aa@Aa$",
            "keys-out-of-reach 4,0: door A needs all 3 a keys, but only 2 are in reach: another is behind that door",
        ),
        (
            ALL_KEYS,
            "a#a@A$",
            "keys-out-of-reach 0,0: door A needs all 2 a keys, but only 1 is in reach: another is walled in",
        ),
        (ALL_KEYS, "aBa@A$", "missing-key 1,0: door B has no key, and bars the way to key a"),
        (
            SINGLE_USE,
            "$A@aA$",
            "too-few-keys 1,0: the a keys run out: each door A spends one, and there is 1 key for 2 doors",
        ),
        (
            SINGLE_USE,
            "@aAAa$",
            "too-few-keys 2,0: the a keys run out: each door A spends one, and too few can be had before the doors",
        ),
        ("", "@<$", "no-way-in 1,0: a turnstile bars the way to a document"),
        (
            "",
            "@..!/#.#_/#.<./#_##/#$##",
            "no-way-back 1,3: a turnstile leaves no way back, so no route leaves with the haul",
        ),
        (
            SINGLE_USE,
            "$A@>a",
            "no-way-back 3,0: a turnstile leaves no way back, so no route leaves with the haul",
        ),
        ("haul: 3,", "$@#$", "haul-too-high: the haul is 3, but the map has 2 documents"),
        // The walled-in document is the decoy that `haul` allows for.
        ("haul: 1,", "$#@A$", "missing-key 3,0: door A has no key, and bars the way to a document"),
    ] {
        assert_eq!(errors(fields, map), [cause], "{map}");
    }
}

#[test]
fn the_piece_of_security_without_which_a_level_could_be_solved_is_blamed() {
    let glass = "glass-cracks 3,0: a tile of glass would have to bear two steps";
    let detector = "detector-bars 3,0: a detector has to be passed with a key in hand";
    for (map, cause) in [
        ("&#@....$&", "dog-in-the-way 8,0: a dog is always in the way"),
        ("&$...@...$&", "dog-in-the-way 0,0: 2 dogs are always in the way"),
        ("!~@~$", glass),
        (":@$=$", "shutter-bars 3,0: a shutter is shut whenever it is needed"),
        ("@\\.=:$", "shutter-bars 4,0: a shutter is shut whenever it is needed"),
        ("@%a%A$", detector),
    ] {
        assert_eq!(
            errors("", map),
            [format!("{cause}, so no route leaves with the haul")],
            "{map}"
        );
    }
    assert_eq!(
        errors("", "~@=A$"),
        ["missing-key 3,0: door A has no key, and bars the way to a document"]
    );
    assert_eq!(
        errors("", "@$#&&&&&&&&&"),
        ["too-many-dogs 3,0: the map has 9 dogs (`&`), and the most is 8"]
    );
}

#[test]
fn a_piece_that_does_harm_only_once_another_is_harmless_is_not_blamed() {
    for (fields, map) in [("locks: {'A': SingleUse},", "!@aA%~$"), ("", "&=.@~$/###!##")] {
        let codes: Vec<_> = checked(fields, map).errors().map(|error| error.code).collect();
        assert_eq!(codes, [Code::GlassCracks], "{map}");
    }
}

#[test]
fn a_thief_with_no_safe_first_move_is_warned_of() {
    let warnings =
        |map| checked("", map).warnings().map(|it| (it.code, it.tiles.len())).collect::<Vec<_>>();
    assert_eq!(warnings("&.@$.&"), [(Code::NoSafeMove, 3)]);
    assert_eq!(warnings("&@#$"), [(Code::NoSafeMove, 2)]);
    assert_eq!(warnings("&.@~$"), []);
}

#[test]
fn separate_causes_are_all_reported() {
    let codes =
        |fields, map| checked(fields, map).errors().map(|error| error.code).collect::<Vec<_>>();
    assert_eq!(codes("", "$#$C@Bb!"), [Code::WalledIn, Code::MissingKey, Code::KeyBehindOwnDoor]);
    assert_eq!(
        codes("locks: {'A': SingleUse},", "$A@aA$/##_!##/##$###"),
        [Code::TooFewKeys, Code::NoWayBack]
    );
    assert_eq!(codes("pokcet: \"a\",", "$A@#$"), [Code::UnknownField, Code::WalledIn]);
}

#[test]
fn loot_that_may_be_a_decoy_suggests_a_haul() {
    assert!(checked("", "$$@#$").diagnostics[0].suggestion.contains("`haul: 2`"));
    assert!(!checked("", "@#$").diagnostics[0].suggestion.contains("haul"));
    assert_eq!(checked("haul: 2,", "$$@#$").diagnostics, []);
}

#[test]
fn an_oddity_is_a_warning_unless_it_is_allowed() {
    for (fields, map, code) in [
        ("", "A@$", Code::DoorWithoutKey),
        ("", "a@$", Code::KeyWithoutDoor),
        ("pocket: \"a\",", "@$", Code::KeyWithoutDoor),
        ("locks: {'A': AllKeys},", "@$", Code::UnusedLock),
        ("haul: 1,", "$@$", Code::HaulBelowBest),
        ("", "@.", Code::NothingToDo),
        ("", "\\@$", Code::SwitchWithoutShutter),
        ("", "=@$", Code::ShutterWithoutSwitch),
    ] {
        let report = checked(fields, map);
        assert_eq!(report.solvable(), Some(true));
        assert_eq!(
            report.diagnostics.iter().map(|warning| warning.code).collect::<Vec<_>>(),
            [code]
        );
        assert_eq!(checked(&format!("{fields} allow: [{:?}],", code.name()), map).diagnostics, []);
    }
    assert_eq!(checked("goal: Keys,", "a@b").diagnostics, []);
    assert_eq!(checked("", "@!").diagnostics, []);
}

#[test]
fn a_stray_v_may_be_meant_as_a_turnstile() {
    assert!(checked("", "@/v/$").diagnostics[0].suggestion.ends_with("points down is `_`"));
}

#[test]
fn allow_silences_no_error_and_catches_a_slip() {
    let report = checked(r#"allow: ["walled-in", "unused-locks"],"#, "@#$");
    let codes: Vec<Code> = report.diagnostics.iter().map(|diagnostic| diagnostic.code).collect();
    assert_eq!(codes, [Code::WalledIn, Code::UnknownAllow, Code::UnknownAllow]);
    assert_eq!(report.diagnostics[2].suggestion, "did you mean `unused-lock`?");
}

#[test]
fn a_verdict_without_choices_needs_no_search() {
    let text = format!("(map: [\"@{}\"])", "$aA".repeat(170));
    let mut report = check::text(&text, &Budget::of_work(0));
    assert_eq!((report.solvable(), report.par()), (Some(true), None));
    report.seek_par(&Budget::default());
    assert_eq!(report.par(), Some(508));
}

#[test]
fn an_unfinished_draft_is_kept_and_pinned_to_its_tiles() {
    let report = checked("", "@.@");
    assert!(report.level.is_none());
    let report = check::draft(&report.draft.unwrap(), None, &Budget::default());
    assert_eq!(report.diagnostics[0].tiles, [Pos::new(0, 0), Pos::new(2, 0)]);
    assert_eq!(report.diagnostics[0].place(), None);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(2157),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_unsolvable_level_is_explained_at_a_fitting_tile(
        glyphs in vec(select(Vec::from_iter("........####$$aabcAABC!^_<>".chars())), 20),
        security in vec((0..20, select(Vec::from_iter("&~~%/=:".chars()))), 0..4),
        locks in vec(select(&Lock::ALL[..]), 3),
        (start, street, keys) in (0..20, prop::bool::weighted(0.1), prop::bool::weighted(0.2)),
    ) {
        let mut setup = Setup::new(Grid::new(5, glyphs.into_iter().filter_map(Tile::from_glyph).collect()));
        for (place, glyph) in security {
            setup.map[Pos::new(place % 5, place / 5)] = Tile::from_glyph(glyph).unwrap();
        }
        setup.map[Pos::new(start % 5, start / 5)] = Tile::Start;
        (setup.street, setup.goal) = (street, if keys { Goal::Keys } else { Goal::Documents });
        Letter::all().zip(locks).for_each(|(letter, lock)| setup.locks[letter] = lock);
        let draft = Draft::new(setup);

        let report = check::draft(&draft, None, &Budget::default());
        prop_assert_eq!(report.solvable(), Some(report.errors().next().is_none()));
        for error in report.errors() {
            let fits = match draft.setup.map[error.tiles[0]] {
                Tile::Key(_) => &[Code::WalledIn, Code::KeyBehindOwnDoor, Code::KeyCycle, Code::KeysOutOfReach][..],
                Tile::Door(_) => &[Code::MissingKey, Code::TooFewKeys],
                Tile::Turnstile(_) => &[Code::NoWayIn, Code::NoWayBack],
                Tile::Document => &[Code::WalledIn],
                Tile::Exit | Tile::Start => &[Code::NoWayOut],
                Tile::Dog => &[Code::DogInTheWay],
                Tile::Glass => &[Code::GlassCracks],
                Tile::Shutter { .. } => &[Code::ShutterBars],
                Tile::Detector => &[Code::DetectorBars],
                _ => &[],
            };
            prop_assert!(fits.contains(&error.code), "{error:?} in {}", draft.to_ron());
        }
    }
}
