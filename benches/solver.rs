//! How long the solver takes on levels of each kind and size. Each level is made from a fixed seed.

#[path = "../tests/support/dense.rs"]
mod dense;
#[path = "../tests/support/layouts.rs"]
mod layouts;

use std::{hint::black_box, sync::Arc, time::Duration};

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use dense::{Tower, blocks, cavern, closets, forks};
use keyheist::{
    rules::{Board, Direction, Letter, Lock, Setup},
    solver::{Budget, Reach, Solution, Solver, solve},
};
use layouts::{Building, Rubble};

fn offices(rooms_across: usize, letters: usize, documents: usize) -> Setup {
    Building { rooms_across, room_side: 5, letters, documents }.build(1)
}

fn board(setup: &Setup) -> Board {
    Board::new(setup).expect("the level has a start")
}

fn par(criterion: &mut Criterion) {
    let mut single_use = offices(5, 5, 14);
    Letter::all().for_each(|letter| single_use.locks[letter] = Lock::SingleUse);
    let levels = [
        ("small", offices(3, 3, 5)),
        ("medium", offices(6, 8, 14)),
        ("large", offices(10, 14, 26)),
        ("extra large", offices(16, 26, 40)),
        ("maze", Building { rooms_across: 40, room_side: 1, letters: 26, documents: 10 }.build(1)),
        ("single-use locks", single_use),
        ("300 keys", Rubble { side: 100, walls: 2500, doors: 300, documents: 6 }.build(1)),
        ("60 closets", closets(60, 25, 3, 1)),
        ("40 forks", forks(40)),
    ];
    let mut group = criterion.benchmark_group("par");
    group.sampling_mode(SamplingMode::Flat);
    for (name, setup) in levels {
        let board = board(&setup);
        group.bench_function(name, |bencher| {
            bencher.iter(|| solve(&board, &board.start_state(), &Budget::default()))
        });
    }
}

/// Levels that get no proof, so that what counts is how good the answer is for the time.
fn anytime(criterion: &mut Criterion) {
    let rubble = |side, walls, doors, documents| Rubble { side, walls, doors, documents }.build(1);
    let levels = [
        ("tower", Tower { rooms_across: 8, documents: 120, doors: 0.9, keys: 1.0 }.build(1)),
        ("cavern", cavern(31, 16, 1)),
        ("blocks", blocks(40, 70, 1)),
        ("1,000 documents", rubble(100, 2000, 0, 1000)),
        ("20,000 documents", rubble(512, 60_000, 2000, 20_000)),
    ];
    let mut group = criterion.benchmark_group("a million steps");
    group.sampling_mode(SamplingMode::Flat);
    for (name, setup) in levels {
        let (board, mut last) = (board(&setup), None);
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                last = Some(solve(&board, &board.start_state(), &Budget::of_work(1_000_000)))
            })
        });
        if let Some(Solution { plan: Some(plan), lower_bound, .. }) = last {
            println!(
                "{name}: {} loot in {} moves, at least {lower_bound}\n",
                plan.loot,
                plan.moves()
            );
        }
    }
}

/// A step off the best route, a third of the way along it.
fn hint(criterion: &mut Criterion) {
    let board = Arc::new(board(&offices(10, 14, 26)));
    let (mut solver, mut state) = (Solver::new(board.clone()), board.start_state());
    let route =
        solver.solve(&state, &Budget::default(), &mut |_| {}).plan.expect("a way out").route;
    let (played, rest) = route.split_at(route.len() / 3);
    board.play(&mut state, played).expect("the route is legal");
    let mut astray = Direction::ALL.into_iter().filter(|&step| step != rest[0]);
    astray.find(|&step| board.step(&mut state, step).is_ok()).expect("another way to go");
    criterion.bench_function("hint/large", |bencher| {
        bencher.iter(|| solver.clone().solve(&state, &Budget::default(), &mut |_| {}));
    });
}

fn reach(criterion: &mut Criterion) {
    let board = board(&Rubble { side: 100, walls: 2500, doors: 300, documents: 300 }.build(1));
    let state = board.start_state();
    criterion.bench_function("reach/100 x 100", |bencher| {
        bencher.iter(|| Reach::of(black_box(&board), &state))
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2));
    targets = par, anytime, hint, reach
}
criterion_main!(benches);
