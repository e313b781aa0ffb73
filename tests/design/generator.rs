//! What every generated level promises.

use std::collections::HashSet;

use keyheist::{
    check,
    design::Naive,
    generate::{Difficulty, Recipe, Rule, Size, generate},
    level::{Draft, Level},
    rules::{Board, Lock, Setup, Tile},
    solver::{Allowance, Budget},
    store::Fingerprint,
};

use crate::{design_report, keyheist, stdout, support::oracle};

const DRAWN: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];
const PLAIN_RULES: [Rule; 5] =
    [Rule::Keys, Rule::Street, Rule::FullSets, Rule::Turnstiles, Rule::SingleUse];
const SECURITY: [Rule; 4] = [Rule::Detectors, Rule::Glass, Rule::Shutters, Rule::Dogs];

/// Generates a level, and holds its file to the promises.
fn sound_level(recipe: &Recipe) -> Draft {
    let (draft, budget) = (generate(recipe), Budget::default());
    let mut report = check::text(&draft.to_ron(), &budget);
    report.seek_par(&budget);
    assert_eq!(report.diagnostics, [], "{recipe:?}");
    assert!(report.solution.as_ref().unwrap().proven(), "{recipe:?}");

    let (par, level) = (report.par().unwrap(), report.level.unwrap());
    let size = (level.board().width(), level.board().height());
    assert_eq!(size, (recipe.size.width(), recipe.size.height()));
    assert_eq!(level.quota(), level.board().total_loot());
    let naive = Naive::play(level.board(), level.quota(), &Allowance::new(&budget));
    let is_beaten = naive.is_beaten_by(Naive::MARGIN, par);
    let has_margin = [Difficulty::Medium, Difficulty::Hard].contains(&recipe.difficulty);
    assert!(is_beaten || !has_margin, "{recipe:?}");
    draft
}

fn uses(draft: &Draft, rule: Rule) -> bool {
    let setup = &draft.setup;
    let mut tiles = setup.map.iter().map(|(_, &tile)| tile);
    let lock = match rule {
        Rule::Street => return setup.street,
        Rule::Turnstiles => return tiles.any(|tile| matches!(tile, Tile::Turnstile(_))),
        Rule::Detectors => return tiles.any(|tile| tile == Tile::Detector),
        Rule::Glass => return tiles.any(|tile| tile == Tile::Glass),
        Rule::Shutters => return tiles.any(|tile| matches!(tile, Tile::Shutter { .. })),
        Rule::Dogs => return tiles.any(|tile| tile == Tile::Dog),
        Rule::Keys => Lock::AnyKey,
        Rule::FullSets => Lock::AllKeys,
        Rule::SingleUse => Lock::SingleUse,
    };
    tiles.any(|tile| matches!(tile, Tile::Door(letter) if setup.locks[letter] == lock))
}

#[test]
fn every_seed_and_day_gives_a_sound_level_of_its_own() {
    let seeds = (0..12).chain([u64::MAX]);
    let recipes = seeds.flat_map(|seed| DRAWN.map(|level| Recipe::new(seed, level)));
    let mut seen = HashSet::new();
    for recipe in recipes.chain((20_000..20_005).map(Recipe::daily)) {
        assert!(seen.insert(sound_level(&recipe).setup), "{recipe:?}");
    }
}

#[test]
fn any_set_of_rules_fits_the_smallest_building_and_is_what_the_level_uses() {
    for set in 1..1 << PLAIN_RULES.len() {
        let chosen = (0..).zip(PLAIN_RULES).filter(|(bit, _)| set >> bit & 1 == 1);
        let rules: Vec<_> = chosen.map(|(_, rule)| rule).collect();
        let names_no_lock =
            rules.iter().all(|rule| [Rule::Street, Rule::Turnstiles].contains(rule));
        for difficulty in DRAWN {
            let recipe =
                Recipe { seed: set, difficulty, size: Size::SMALLEST, rules: rules.clone() };
            let draft = sound_level(&recipe);
            for rule in Rule::ALL {
                let expected = rules.contains(&rule) || (rule == Rule::Keys && names_no_lock);
                assert_eq!(uses(&draft, rule), expected, "{rule:?} in {recipe:?}");
            }
        }
    }
}

/// The pieces that could be floor with no change to the best haul or par, by a plain search.
fn idle_pieces(setup: &Setup, wanted: impl Fn(Tile) -> bool) -> Vec<Tile> {
    let answer = |setup: &Setup| {
        let board = Board::new(setup).unwrap();
        oracle(&board, &board.start_state())
    };
    let (whole, pieces) = (answer(setup), setup.map.iter().filter(|(_, tile)| wanted(**tile)));
    let is_idle = |&(at, _): &_| {
        let mut without = setup.clone();
        without.map[at] = Tile::Floor;
        answer(&without) == whole
    };
    pieces.filter(is_idle).map(|(_, &tile)| tile).collect()
}

#[test]
fn each_piece_of_security_can_be_asked_for_and_then_matters() {
    for (seed, rule) in (0..).zip(SECURITY) {
        for difficulty in Difficulty::ALL {
            let usual = Recipe::new(seed, difficulty);
            let size = if difficulty == Difficulty::Expert { usual.size } else { Size::SMALLEST };
            let recipe = Recipe { size, rules: vec![rule], ..usual };
            let draft = sound_level(&recipe);
            assert!(uses(&draft, rule), "{recipe:?}");
            assert_eq!(idle_pieces(&draft.setup, Tile::is_security), [], "{recipe:?}");
        }
    }
}

#[test]
fn all_the_security_fits_one_building() {
    let draft = sound_level(&Recipe { rules: SECURITY.into(), ..Recipe::new(1, Difficulty::Easy) });
    assert_eq!(SECURITY.map(|rule| uses(&draft, rule)), [true; 4]);
}

#[test]
fn an_expert_level_needs_every_piece_and_beats_the_careless_player() {
    let mut seen = HashSet::new();
    for seed in 100..112 {
        let draft = sound_level(&Recipe::new(seed, Difficulty::Expert));
        let is_piece = |tile: Tile| tile.is_piece() && !tile.is_exit();
        assert_eq!(idle_pieces(&draft.setup, is_piece), [], "seed {seed}");
        assert!(seen.insert(draft.setup.clone()));
        let report = design_report(&Level::new(draft).unwrap()).unwrap();
        assert!(report.careless_percent.unwrap() <= 10 && report.par <= 60, "seed {seed}");
    }
}

#[test]
fn an_expert_level_gets_a_dog_if_its_rules_cannot_be_lost_by() {
    let rules = vec![Rule::Keys, Rule::Street];
    let draft = sound_level(&Recipe { rules, ..Recipe::new(1, Difficulty::Expert) });
    let used = Rule::ALL.into_iter().filter(|&rule| uses(&draft, rule));
    assert_eq!(used.collect::<Vec<_>>(), [Rule::Keys, Rule::Street, Rule::Dogs]);
}

#[test]
fn options_that_do_not_go_together_are_refused_with_the_reason() {
    let cases = [
        ("--difficulty expert --size 15x9", "always 11x9"),
        ("--difficulty expert --rules keys,glass,shutters", "2 rules besides dogs"),
        ("--rules dogs --size 26x15", "at most 25x15"),
        ("--rules glass --size 25x16", "at most 25x15"),
    ];
    for (options, reason) in cases {
        let output = keyheist(&format!("generate {options}").split(' ').collect::<Vec<_>>());
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &[][..]), "{options}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(reason), "{options}");
    }
}

#[test]
fn any_shape_can_be_built() {
    for size in ["15x40", "60x9", "60x40", "16x10", "18x12", "33x14", "20x17"] {
        let size = size.parse().unwrap();
        sound_level(&Recipe { size, ..Recipe::new(3, Difficulty::Medium) });
    }
}

#[test]
fn the_order_of_the_rules_does_not_matter() {
    let with = |rules: &[Rule]| {
        generate(&Recipe { rules: rules.to_vec(), ..Recipe::new(5, Difficulty::Easy) })
    };
    assert_eq!(
        with(&[Rule::SingleUse, Rule::FullSets]),
        with(&[Rule::FullSets, Rule::SingleUse, Rule::FullSets])
    );
}

/// Shared seeds, daily heists and saved results all rest on this.
#[test]
fn seeds_keep_their_levels() {
    let released: Vec<(&str, &str, Fingerprint)> =
        ron::from_str(include_str!("seeds.ron")).unwrap();
    for (options, name, fingerprint) in released {
        let text = stdout(&format!("generate {options}").split(' ').collect::<Vec<_>>());
        assert_eq!(Fingerprint::of_bytes(text.bytes()), fingerprint, "{name} has become\n{text}");
    }
}

#[test]
fn the_first_line_is_a_command_that_makes_the_level_again() {
    for options in [
        &["--daily"][..],
        &["--difficulty", "expert", "--seed", "3"],
        &["--difficulty", "Easy", "--rules", "street,single-use"],
    ] {
        let text = stdout(&[&["generate"], options].concat());
        let command = text.lines().next().unwrap().strip_prefix("// keyheist ").unwrap();
        assert_eq!(stdout(&command.split(' ').collect::<Vec<_>>()), text);
    }
}

#[test]
fn a_size_out_of_range_is_refused_with_the_range() {
    for size in ["14x9", "15x8", "61x40", "60x41", "20", "0x0", "wide"] {
        let output = keyheist(&["generate", "--size", size]);
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("from 15x9 to 60x40"));
    }
}
