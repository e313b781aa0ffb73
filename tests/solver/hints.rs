//! One solver asked about many positions, as the game asks for hints.

use keyheist::{
    rules::{Board, Direction},
    solver::{Budget, Plan, Solution, Solver, solve},
};
use rand::{RngExt, seq::IndexedRandom};

use crate::{
    layouts::Building,
    replayed,
    support::{rng, setup, small_board},
};

#[test]
fn a_position_on_the_known_route_costs_no_work() {
    let board =
        Board::new(&Building { rooms_across: 5, room_side: 4, letters: 6, documents: 16 }.build(3))
            .unwrap();
    let (mut solver, mut state) = (Solver::new(board.clone().into()), board.start_state());
    let route = solver.solve(&state, &Budget::default(), &mut |_| {}).plan.unwrap().route;
    for (played, &direction) in (1..).zip(route.iter()) {
        board.step(&mut state, direction).unwrap();
        let rest = solver.solve(&state, &Budget::of_work(0), &mut |_| {});
        assert!(rest.proven());
        assert_eq!(rest.plan.unwrap().route[..], route[played..]);
    }
}

#[test]
fn what_a_solver_remembers_never_changes_its_answers() {
    let building = Building { rooms_across: 5, room_side: 4, letters: 6, documents: 16 };
    let large = (0..4).map(|seed| Board::new(&building.build(seed)).unwrap());
    for (seed, board) in (0..).zip(large.chain((0..300).map(small_board))) {
        let (mut solver, mut state, rng) =
            (Solver::new(board.clone().into()), board.start_state(), &mut rng(seed));
        for _ in 0..20 {
            // Now and then a solve is cut short, and the next one starts from what it found.
            solver.solve(&state, &Budget::of_work(rng.random_range(0..40u64).pow(2)), &mut |_| {});
            let warm = solver.solve(&state, &Budget::default(), &mut |_| {});
            let cold = solve(&board, &state, &Budget::default());
            assert!(warm.proven(), "seed {seed}");
            assert_eq!(
                replayed(&board, &state, &warm),
                replayed(&board, &state, &cold),
                "seed {seed}"
            );
            let hinted =
                warm.plan.and_then(|plan| plan.route.first().copied()).filter(|_| rng.random());
            board.step(&mut state, hinted.unwrap_or(*Direction::ALL.choose(rng).unwrap())).ok();
        }
    }
}

#[test]
fn a_bound_for_the_best_haul_is_not_carried_along_a_route_that_gives_it_up() {
    let board = Board::new(&setup(&["$....@>..", "#######.$"])).unwrap();
    let (mut solver, mut state) = (Solver::new(board.clone().into()), board.start_state());
    let plan = Some(Plan { route: "RRRLDR".parse().unwrap(), loot: 1 });
    solver.learn(&state, &Solution { plan, haul_bound: Some(2), lower_bound: 14 });
    board.step(&mut state, Direction::Right).unwrap();
    let rest = solver.solve(&state, &Budget::default(), &mut |_| {});
    assert_eq!((rest.proven(), rest.plan.unwrap().moves()), (true, 3));
}
