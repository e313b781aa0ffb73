//! What every generated level promises.

use std::collections::HashSet;

use keyheist::{
    check,
    design::Naive,
    generate::{Difficulty, Recipe, Rule, Size, generate},
    level::Draft,
    rules::{Lock, Tile},
    solver::{Allowance, Budget},
    store::Fingerprint,
};

use crate::{keyheist, stdout};

/// Generates a level, and holds its file to the promises.
fn sound_level(recipe: &Recipe) -> Draft {
    let (draft, budget) = (generate(recipe), Budget::default());
    let mut report = check::text(&draft.to_ron(), &budget);
    report.seek_par(&budget);
    assert_eq!(report.diagnostics, [], "{recipe:?}");
    assert!(report.solution.as_ref().unwrap().proven(), "{recipe:?}");

    let (par, level) = (report.par().unwrap(), report.level.unwrap());
    let size = Size::new(level.board().width(), level.board().height());
    assert_eq!((size, level.quota()), (Ok(recipe.size), level.board().total_loot()));
    let naive = Naive::play(level.board(), level.quota(), &Allowance::new(&budget));
    let is_beaten = naive.is_beaten_by(Naive::MARGIN, par);
    assert!(is_beaten || recipe.difficulty == Difficulty::Easy, "{recipe:?}");
    draft
}

fn uses(draft: &Draft, rule: Rule) -> bool {
    let setup = &draft.setup;
    let mut tiles = setup.map.iter().map(|(_, &tile)| tile);
    let lock = match rule {
        Rule::Street => return setup.street,
        Rule::Turnstiles => return tiles.any(|tile| matches!(tile, Tile::Turnstile(_))),
        Rule::Keys => Lock::AnyKey,
        Rule::FullSets => Lock::AllKeys,
        Rule::SingleUse => Lock::SingleUse,
    };
    tiles.any(|tile| matches!(tile, Tile::Door(letter) if setup.locks[letter] == lock))
}

#[test]
fn every_seed_and_day_gives_a_sound_level_of_its_own() {
    let seeds = (0..12).chain([u64::MAX]);
    let recipes = seeds.flat_map(|seed| Difficulty::ALL.map(|level| Recipe::new(seed, level)));
    let mut seen = HashSet::new();
    for recipe in recipes.chain((20_000..20_005).map(Recipe::daily)) {
        assert!(seen.insert(sound_level(&recipe).setup), "{recipe:?}");
    }
}

#[test]
fn any_set_of_rules_fits_the_smallest_building_and_is_what_the_level_uses() {
    for set in 1..1 << Rule::ALL.len() {
        let chosen = (0..).zip(Rule::ALL).filter(|(bit, _)| set >> bit & 1 == 1);
        let rules: Vec<_> = chosen.map(|(_, rule)| rule).collect();
        let names_no_lock =
            rules.iter().all(|rule| [Rule::Street, Rule::Turnstiles].contains(rule));
        for difficulty in Difficulty::ALL {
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
fn the_seeds_of_0_1_0_keep_their_levels() {
    let released: Vec<(&str, &str, Fingerprint)> =
        ron::from_str(include_str!("seeds.ron")).unwrap();
    for (options, name, fingerprint) in released {
        let text = stdout(&format!("generate {options}").split(' ').collect::<Vec<_>>());
        assert_eq!(Fingerprint::of_bytes(text.bytes()), fingerprint, "{name} has become\n{text}");
    }
}

#[test]
fn the_first_line_is_a_command_that_makes_the_level_again() {
    for options in [&["--daily"][..], &["--difficulty", "Easy", "--rules", "street,single-use"]] {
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
