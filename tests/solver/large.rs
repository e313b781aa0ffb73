//! Levels too large for the plain search, on which the stages check each other.

use keyheist::{
    rules::{Board, Direction, Letter, Lock, Setup, Tile},
    solver::{Budget, Method, Solution, Solver},
};

use rand::seq::SliceRandom;

use crate::{
    layouts::{Building, Rubble},
    replayed,
    support::{oracle, rng, setup},
};

fn solved(setup: &Setup, method: Method, budget: &Budget) -> Solution {
    let board = Board::new(setup).unwrap();
    let state = board.start_state();
    let solution =
        Solver::with_method(board.clone().into(), method).solve(&state, budget, &mut |_| {});
    replayed(&board, &state, &solution);
    solution
}

fn proven(setup: &Setup, method: Method) -> Option<(u32, u32)> {
    let solution = solved(setup, method, &Budget::of_work(50_000_000));
    assert!(solution.proven());
    solution.plan.map(|plan| (plan.loot, plan.moves()))
}

#[test]
fn relaxing_agrees_with_trying_every_state() {
    for seed in 0..90 {
        let (rooms_across, room_side) = [(10, 1), (5, 3), (3, 6)][seed as usize % 3];
        let mut setup = Building { rooms_across, room_side, letters: 4, documents: 9 }.build(seed);
        setup.locks[Letter::A] = Lock::ALL[seed as usize / 3 % 3];
        let floor: Vec<_> = setup
            .map
            .iter()
            .filter(|(_, tile)| **tile == Tile::Floor)
            .map(|(pos, _)| pos)
            .collect();
        setup.map[floor[floor.len() / 3]] = Tile::Key(Letter::nth(seed as usize % 4));
        setup.map[floor[floor.len() / 2]] = Tile::Turnstile(Direction::ALL[seed as usize % 4]);

        let plain = Method { fold_dead_ends: false, skip_unavoidable: false, ..Method::default() };
        let par = proven(&setup, Method { widest_layer: 1 << 20, ..plain });
        assert_eq!(proven(&setup, Method::default()), par, "seed {seed}");
        assert_eq!(
            proven(&setup, Method { widest_layer: 0, improve_routes: false, ..plain }),
            par,
            "seed {seed}"
        );
    }
}

#[test]
fn trials_in_little_memory_never_pass_par() {
    // With nothing else to find routes or bounds, a trial has much room to go wrong in.
    let alone =
        Method { improve_routes: false, frontier: false, best_first: false, ..Method::default() };
    for seed in 0..12 {
        let setup =
            Building { rooms_across: 9, room_side: 4, letters: 12, documents: 30 }.build(seed);
        let (_, par) = proven(&setup, Method::default()).unwrap();
        for memory_bytes in [2 << 20, 4 << 20] {
            let budget = Budget { memory_bytes, ..Budget::of_work(300_000) };
            assert!(solved(&setup, alone, &budget).lower_bound <= par, "seed {seed}");
        }
    }
}

#[test]
fn searching_backward_agrees_with_ordering_stops() {
    for seed in 0..30 {
        let setup =
            Rubble { side: 14, walls: 55, doors: 14 + seed as usize % 2 * 16, documents: 3 }
                .build(seed);
        let [backward, ordered] = [0, usize::MAX].map(|fewest_locks_for_backward| {
            proven(&setup, Method { fewest_locks_for_backward, ..Method::default() })
        });
        assert_eq!(backward, ordered, "seed {seed}");
    }
}

#[test]
fn hundreds_of_interchangeable_keys_are_proven() {
    let setup = Rubble { side: 100, walls: 2500, doors: 300, documents: 6 }.build(1);
    assert!(solved(&setup, Method::default(), &Budget::of_work(200_000)).proven());
}

#[test]
fn threads_do_not_change_a_proven_route() {
    for seed in 0..2 {
        let setup =
            Building { rooms_across: 9, room_side: 5, letters: 12, documents: 34 }.build(seed);
        let [alone, together] = [1, 3].map(|threads| {
            solved(&setup, Method::default(), &Budget { threads, time: None, ..Budget::default() })
        });
        assert!(alone.proven());
        assert_eq!(alone, together);
    }
}

#[test]
fn more_stops_than_fit_in_two_words_are_proven() {
    // Documents on both rows of a long corridor, which is best walked as a zigzag.
    let row = "$".repeat(70);
    let setup = setup(&[&format!("@{row}"), &format!("#{row}")]);
    assert_eq!(proven(&setup, Method::default()), Some((140, 140)));
}

/// Small levels one below another, each left by a turnstile into the next, and the sum of their
/// pars and of the steps between them.
fn rooms_in_series(count: u64) -> (Setup, u32) {
    let (mut rows, mut par) = (Vec::new(), 0);
    for room in 0..count {
        let (rng, letter) = (&mut rng(room), Letter::nth(room as usize));
        let mut inside: Vec<char> =
            format!("{:.<20}", format!("$$$$$$#{}{}", letter.key(), letter.door()))
                .chars()
                .collect();
        let own = loop {
            inside.shuffle(rng);
            let middle = inside.chunks(5).map(String::from_iter);
            let own: Vec<_> =
                ["##@##".into()].into_iter().chain(middle).chain(["##!##".into()]).collect();
            let board =
                Board::new(&setup(&own.iter().map(String::as_str).collect::<Vec<_>>())).unwrap();
            if let Some((6, moves)) = oracle(&board, &board.start_state()) {
                par += moves;
                break own;
            }
        };
        let (is_first, is_last) = (room == 0, room + 1 == count);
        rows.extend(own.iter().map(|row| {
            row.replace('@', if is_first { "@" } else { "." })
                .replace('!', if is_last { "!" } else { "_" })
        }));
    }
    (setup(&rows.iter().map(String::as_str).collect::<Vec<_>>()), par + count as u32 - 1)
}

#[test]
fn the_par_of_rooms_in_series_is_the_sum_of_their_own_for_sets_of_every_size() {
    let alone = Method {
        fold_dead_ends: false,
        skip_unavoidable: false,
        frontier: false,
        best_first: false,
        ..Method::default()
    };
    // Each room has six or seven stops, so these take one, two and four words.
    for count in [8, 15, 24] {
        let (setup, par) = rooms_in_series(count);
        let expected = Some((6 * count as u32, par));
        assert_eq!(proven(&setup, Method::default()), expected, "{count} rooms");
        for widest_layer in [0, 1 << 20] {
            assert_eq!(
                proven(&setup, Method { widest_layer, improve_routes: false, ..alone }),
                expected,
                "{count} rooms"
            );
        }
    }
}
