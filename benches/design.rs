//! The campaign's solves, the design report and the generator: `cargo bench --bench design`.

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use keyheist::{
    design::DesignReport,
    generate::{Difficulty, Recipe, Rule, Size, generate},
    library::campaign,
    solver::{self, Budget},
};

fn campaign(criterion: &mut Criterion) {
    let budget = Budget::default();
    for job in campaign::levels() {
        let board = job.level.board();
        let solve = || solver::solve(board, &board.start_state(), &budget);
        criterion.bench_function(&format!("solve/{}", job.id), |bencher| {
            bencher.iter(solve);
        });
        criterion.bench_function(&format!("report/{}", job.id), |bencher| {
            bencher.iter(|| DesignReport::given(&job.level, &solve(), &budget));
        });
    }
}

/// Each iteration takes a new seed, so the figure is a mean over levels.
fn generator(criterion: &mut Criterion) {
    let mut bench = |name: String, mut recipe: Recipe| {
        criterion.bench_function(&format!("generate/{name}"), |bencher| {
            bencher.iter(|| {
                recipe.seed += 1;
                generate(&recipe)
            });
        });
    };
    for difficulty in Difficulty::ALL {
        bench(difficulty.to_string(), Recipe::new(0, difficulty));
    }
    for rule in [Rule::Detectors, Rule::Glass, Rule::Shutters, Rule::Dogs] {
        let recipe = Recipe { rules: vec![rule], ..Recipe::new(0, Difficulty::Medium) };
        bench(format!("medium with {}", rule.name()), recipe);
    }
    for size in [Size::SMALLEST, Size::LARGEST] {
        let rules =
            vec![Rule::Keys, Rule::Street, Rule::FullSets, Rule::Turnstiles, Rule::SingleUse];
        let recipe = Recipe { seed: 0, difficulty: Difficulty::Hard, size, rules };
        bench(format!("every plain rule at {size}"), recipe);
    }
}

/// There are many short benchmarks, so each gets little time.
fn brief() -> Criterion {
    Criterion::default()
        .sample_size(10)
        .nresamples(2_000)
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(250))
}

criterion_group! { name = benches; config = brief(); targets = campaign, generator }
criterion_main!(benches);
