//! What comes back when a solve is cut short.

use keyheist::{
    rules::Board,
    solver::{Budget, Solver, solve},
};

use crate::{
    layouts::Building,
    replayed,
    support::{oracle, small_board},
};

fn large_board() -> Board {
    Board::new(&Building { rooms_across: 9, room_side: 5, letters: 12, documents: 34 }.build(7))
        .unwrap()
}

#[test]
fn every_amount_of_work_gives_an_honest_and_repeatable_answer() {
    let board = large_board();
    let state = board.start_state();
    let best = solve(&board, &state, &Budget::of_work(u64::MAX));
    assert!(best.proven());
    for work in [0, 30, 300, 3_000, 10_000, 30_000] {
        let solution = solve(&board, &state, &Budget::of_work(work));
        assert_eq!(solution, solve(&board, &state, &Budget::of_work(work)));
        assert!(solution.lower_bound <= best.lower_bound && solution.haul_bound >= best.haul_bound);
        assert!(replayed(&board, &state, &solution).is_some() || work < 3_000);
    }
}

#[test]
fn a_search_for_the_best_haul_that_is_cut_short_claims_nothing_false() {
    for seed in 0..3000 {
        let board = small_board(seed);
        let state = board.start_state();
        let (solution, best) =
            (solve(&board, &state, &Budget::of_work(seed % 24)), oracle(&board, &state));
        let found = replayed(&board, &state, &solution);
        assert!(solution.haul_bound >= best.map(|(loot, _)| loot), "seed {seed}");
        assert!(solution.lower_bound <= best.map_or(0, |(_, par)| par), "seed {seed}");
        assert!(!solution.proven() || found == best, "seed {seed}");
    }
}

#[test]
fn at_the_memory_cap_the_best_route_and_bound_come_back() {
    let board = large_board();
    let state = board.start_state();
    let par = solve(&board, &state, &Budget::of_work(u64::MAX)).lower_bound;
    for memory_bytes in [0, 1 << 20, 3 << 20] {
        let solution =
            solve(&board, &state, &Budget { memory_bytes, time: None, ..Budget::default() });
        assert!(replayed(&board, &state, &solution).is_some());
        assert!(solution.lower_bound <= par);
        assert!(memory_bytes > 0 || !solution.proven());
    }
}

#[test]
fn cancelling_at_the_first_route_keeps_that_route() {
    let (board, budget) = (large_board(), Budget::default());
    let state = board.start_state();
    let solution = Solver::new(board.clone().into()).solve(&state, &budget, &mut |early| {
        if early.plan.is_some() {
            budget.cancel.cancel()
        }
    });
    assert!(replayed(&board, &state, &solution).is_some());
    assert!(!solution.proven());
}

#[test]
fn a_huge_map_of_keys_and_doors_has_a_route_and_a_bound_before_its_zones_are_known() {
    // Every row but the first is doors and keys by turns, so each tile is a zone of its own.
    let rows = (0..200).map(|y| match y {
        0 => format!("@{}", "a".repeat(199)),
        _ => ["aA", "Aa"][y % 2].repeat(100),
    });
    let rows: Vec<_> = rows.map(|row| format!("{row:?}")).collect();
    let level = keyheist::level::Level::parse(&format!("(goal: Keys, map: [{}])", rows.join(",")));
    let board = level.unwrap().board().clone();
    let start = board.start_state();
    for (work, has_it_all) in [(100, false), (12_000, true)] {
        let solution = solve(&board, &start, &Budget::of_work(work));
        let (loot, _) = replayed(&board, &start, &solution).unwrap();
        assert_eq!(solution.haul_bound, Some(board.total_loot()));
        assert_eq!((loot == board.total_loot(), solution.lower_bound), (has_it_all, loot));
    }
}
