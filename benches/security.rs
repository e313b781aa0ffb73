//! The solver beside a plain breadth-first search, on levels with security made from fixed seeds.

#[allow(dead_code, reason = "only its buildings are used here")]
#[path = "../tests/support/layouts.rs"]
mod layouts;
#[path = "../tests/support/security.rs"]
mod security;
#[path = "../tests/support/mod.rs"]
mod support;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use keyheist::{
    rules::Board,
    solver::{Budget, solve},
};
use layouts::Building;

const LEVELS_OF_A_KIND: u64 = 8;

fn par(criterion: &mut Criterion) {
    let offices = Building { rooms_across: 4, room_side: 4, letters: 2, documents: 7 };
    for (name, glyphs) in [("a dog", "&"), ("glass", "~~~~"), ("everything", "&~~/==:%")] {
        let level = |seed| security::scattered(offices.build(seed), glyphs, seed);
        let boards: Vec<Board> = (0..LEVELS_OF_A_KIND)
            .map(|seed| Board::new(&level(seed)).expect("the level has a start"))
            .collect();
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat).sample_size(10);
        group.bench_function("solver", |bencher| {
            let par = |board| solve(board, &Board::start_state(board), &Budget::default());
            bencher.iter(|| boards.iter().map(par).collect::<Vec<_>>());
        });
        group.bench_function("plain search", |bencher| {
            let par = |board| support::oracle(board, &Board::start_state(board));
            bencher.iter(|| boards.iter().map(par).collect::<Vec<_>>());
        });
    }
}

criterion_group!(benches, par);
criterion_main!(benches);
