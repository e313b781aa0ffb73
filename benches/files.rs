//! Reading, checking and judging, on inputs of growing size.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use keyheist::{
    check,
    level::{
        Draft,
        contest::{Cases, Format},
        rewrite,
    },
    rules::{Board, Grid, Letter, Pos, Setup, Tile},
    solver::{Budget, Reach},
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A square of scattered walls, keys, doors and documents, with a street round it.
fn scattered(side: usize, seed: u64) -> Draft {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let map = Grid::from_fn(side, side, |_| match rng.random_range(0..1000) {
        0..300 => Tile::Wall,
        300..320 => Tile::Door(Letter::nth(rng.random_range(0..Letter::COUNT))),
        320..325 => Tile::Key(Letter::nth(rng.random_range(0..Letter::COUNT))),
        325..335 => Tile::Document,
        _ => Tile::Floor,
    });
    Draft::new(Setup { street: true, ..Setup::new(map) })
}

fn levels(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("level");
    for side in [32, 128, 512] {
        // Asking for all of the loot makes the level unsolvable, so its causes are sought too.
        let unsolvable = scattered(side, 1);
        let mut solvable = Draft { haul: Some(1), ..unsolvable.clone() };
        let (good, bad) = (solvable.to_ron(), unsolvable.to_ron());
        solvable.setup.map[Pos::new(1, 1)] = Tile::Exit;

        group.throughput(Throughput::Elements((side * side) as u64));
        for (name, text) in [("verdict", &good), ("root causes", &bad)] {
            group.bench_function(BenchmarkId::new(name, side), |bencher| {
                bencher.iter(|| check::text(black_box(text), &Budget::default()));
            });
        }
        group.bench_function(BenchmarkId::new("rewrite", side), |bencher| {
            bencher.iter(|| rewrite(black_box(&good), &solvable));
        });
    }
}

fn judge(criterion: &mut Criterion) {
    const CASES: u64 = 100;
    let mut input = format!("{CASES}\n");
    for seed in 0..CASES {
        input += "100 100\n";
        for row in scattered(100, seed).setup.map.rows() {
            input.extend(
                row.iter().map(|&tile| if tile == Tile::Wall { '*' } else { tile.glyph() }),
            );
            input += "\n";
        }
        input += "0\n";
    }
    let best_haul = |setup: Setup| {
        let board = Board::new(&setup).unwrap();
        Reach::of(&board, &board.start_state()).loot()
    };
    criterion.bench_function("boj9328, 100 full-size cases", |bencher| {
        bencher.iter(|| {
            let cases = Cases::new(Format::Boj9328, black_box(input.as_bytes()));
            cases.map(|case| best_haul(case.unwrap())).sum::<u32>()
        });
    });
}

criterion_group!(benches, levels, judge);
criterion_main!(benches);
