//! Levels with security, against the plain search.

use keyheist::{
    rules::{Board, Grid, Pos, Setup, State, Tile},
    solver::{Budget, Method, Reach, best_haul, solve},
};

use crate::{
    layouts::Building,
    random::solve_honestly,
    replayed,
    security::{self, KITS, scattered},
    support::{describe, oracle, setup, wander},
};

/// Each piece and each pair of pieces has a sixteenth of the seeds or more, half of them mid-game.
fn for_each_position(
    seeds: std::ops::Range<u64>,
    mut check: impl FnMut(&Board, &State, Option<(u32, u32)>, &str),
) {
    for seed in seeds {
        let setup = match seed % 17 {
            0 => security::small_with(&KITS.concat(), seed),
            _ => security::small(seed),
        };
        let board = Board::new(&setup).unwrap();
        let state = wander(&board, seed, if seed / 16 % 2 == 0 { 0 } else { 12 });
        let context = format!("seed {seed} at {:?}\n{}", board.pos(state.at()), describe(&setup));
        check(&board, &state, oracle(&board, &state), &context);
    }
}

#[test]
fn the_best_haul_and_par_are_those_of_the_plain_search() {
    let (mut long, mut partial, mut lost) = (0, 0, 0);
    for_each_position(0..6000, |board, state, best, context| {
        let solution = solve_honestly(board, state, (Method::default(), u64::MAX), best, context);
        assert_eq!(replayed(board, state, &solution), best, "{context}");
        assert!(solution.proven(), "{context}");
        let (haul, loot) = (best_haul(board, state, &Budget::default()), best.map(|best| best.0));
        assert_eq!((haul.found, haul.bound), (loot, loot), "{context}");
        let reach = Reach::of(board, state);
        assert!(reach.can_leave().then(|| reach.loot()) >= loot, "{context}");
        long += u32::from(best.is_some_and(|(_, par)| par >= 12));
        partial += u32::from(loot.is_some_and(|loot| loot < reach.loot()));
        lost += u32::from(best.is_none() && reach.can_leave());
    });
    assert!(long > 400 && partial > 400 && lost > 150, "{long}, {partial}, {lost}");
}

#[test]
fn the_helpers_of_the_search_claim_nothing_false() {
    let method = Method { assist_at_once: true, ..Method::default() };
    for_each_position(10_000..12_000, |board, state, best, context| {
        let solution = solve_honestly(board, state, (method, u64::MAX), best, context);
        assert_eq!(replayed(board, state, &solution), best, "{context}");
        assert!(solution.proven(), "{context}");
    });
}

#[test]
fn a_search_that_is_cut_short_claims_nothing_false() {
    let (mut unproven, mut work) = (0, 0);
    for_each_position(20_000..23_000, |board, state, best, context| {
        work = (work + 7) % 90;
        let solution = solve(board, state, &Budget::of_work(work));
        assert!(solution.haul_bound >= best.map(|(loot, _)| loot), "{context}");
        assert!(solution.lower_bound <= best.map_or(0, |(_, par)| par), "{context}");
        let found = replayed(board, state, &solution);
        assert!(!solution.proven() || found == best, "{context}");
        unproven += u32::from(!solution.proven());
    });
    assert!(unproven > 300, "{unproven}");
}

/// There are more documents here than the bound looks at, and than a node lists.
#[test]
fn corridors_full_of_documents_have_the_par_of_the_plain_search() {
    for seed in 0..12 {
        let tile = |pos: Pos| match (pos.y, pos.x) {
            (0, 3) => Tile::Start,
            (0, _) => Tile::Document,
            (_, 0..7) => Tile::Floor,
            _ => Tile::Wall,
        };
        let setup = scattered(Setup::new(Grid::from_fn(80, 2, tile)), "!/=~", seed);
        let board = Board::new(&setup).unwrap();
        let state = board.start_state();
        let solution = solve(&board, &state, &Budget::of_work(u64::MAX));
        assert_eq!(replayed(&board, &state, &solution), oracle(&board, &state), "seed {seed}");
        assert!(solution.proven(), "seed {seed}");
    }
}

#[test]
fn floors_of_glass_have_the_par_of_the_plain_search() {
    for seed in 0..600 {
        let setup = security::small_with(&"~".repeat(24), seed);
        let board = Board::new(&setup).unwrap();
        let state = wander(&board, seed, seed as usize % 4);
        let solution = solve(&board, &state, &Budget::of_work(u64::MAX));
        assert_eq!(replayed(&board, &state, &solution), oracle(&board, &state), "seed {seed}");
        assert!(solution.proven(), "seed {seed}");
    }
}

/// The ways across this floor are far too many to try.
#[test]
fn loot_behind_one_tile_of_glass_is_known_to_be_lost_with_little_work() {
    let mut rows = ["~~~~~~~~~~"; 10];
    (rows[0], rows[1], rows[9]) = ("$~~~~~~~~$", "#~~~~~~~~~", "@~~~~~~~~!");
    let board = Board::new(&setup(&rows)).unwrap();
    let haul = best_haul(&board, &board.start_state(), &Budget::of_work(10_000));
    assert_eq!(haul.best(), Some(1));
}

fn offices(glyphs: &str, seed: u64) -> Board {
    let plain = Building { rooms_across: 8, room_side: 5, letters: 6, documents: 24 }.build(3);
    Board::new(&scattered(plain, glyphs, seed)).unwrap()
}

#[test]
fn a_large_level_whose_security_is_out_of_the_way_is_proven() {
    let (plain, board) = (offices("", 1), offices("~~/:%", 1));
    let par = solve(&plain, &plain.start_state(), &Budget::of_work(u64::MAX)).lower_bound;
    let solution = solve(&board, &board.start_state(), &Budget::of_work(3_000_000));
    assert!(solution.proven());
    assert_eq!(replayed(&board, &board.start_state(), &solution), Some((24, par)));
}

#[test]
fn levels_too_large_to_prove_get_repeatable_routes_in_little_memory() {
    let mut unproven_routes = 0;
    for seed in 0..8 {
        let board = offices("&~~~~//==%", seed);
        let state = board.start_state();
        let budget = Budget { memory_bytes: 16 << 20, ..Budget::of_work(200_000) };
        let solution = solve(&board, &state, &budget);
        assert_eq!(solution, solve(&board, &state, &budget), "seed {seed}");
        let has_route = replayed(&board, &state, &solution).is_some();
        unproven_routes += u32::from(has_route && !solution.proven());
    }
    assert!(unproven_routes >= 3, "{unproven_routes}");
}

#[test]
fn with_no_memory_to_search_the_answer_is_undecided() {
    let board = offices("&~~~~//==%", 1);
    let budget = Budget { memory_bytes: 0, time: None, ..Budget::default() };
    assert_eq!(solve(&board, &board.start_state(), &budget).haul().reaches(24), None);
}
