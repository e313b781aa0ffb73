//! What the window waits for, on the largest map: `cargo bench --bench coach`.

use criterion::{Criterion, criterion_group, criterion_main};
use keyheist::{
    coach::Coach,
    level::{Draft, Level},
    rules::{Board, Direction, Grid, Heist, Letter, Pos, Route, Setup, Tile, Walks},
    solver::Budget,
    store::{Attempt, LevelId, Store},
    workbench::Document,
};

const LAST: i32 = Board::MAX_SIDE as i32 - 1;

/// An open hall with pillars, a key in one corner and a document behind a door in another.
fn hall() -> Level {
    let map = Grid::from_fn(Board::MAX_SIDE, Board::MAX_SIDE, |Pos { x, y }| match (x, y) {
        (0, 0) => Tile::Start,
        (1, 0) => Tile::Turnstile(Direction::Right),
        (LAST, 0) => Tile::Key(Letter::A),
        (0, LAST) => Tile::Document,
        (LAST, LAST) => Tile::Exit,
        (255, 500) => Tile::Door(Letter::A),
        (_, 500) => Tile::Wall,
        _ if x % 4 == 2 && y % 4 == 2 => Tile::Wall,
        _ => Tile::Floor,
    });
    Level::new(Draft::new(Setup::new(map))).unwrap()
}

fn coaching(criterion: &mut Criterion) {
    let (level, budget) = (hall(), Budget::default());
    let (board, mut coach) = (level.board(), Coach::new(level.clone()));
    let mut heist = Heist::new(board.clone());
    let best = coach.solve(&heist, &budget, &mut |_| {});
    coach.learn(best.clone());
    heist.step(Direction::Right).unwrap();

    let paths = || Walks::new(board, heist.state(), Some(1));
    criterion.bench_function("paths to every tile", |bencher| bencher.iter(paths));
    let (walks, far) = (paths(), board.cell(Pos::new(LAST, 499)).unwrap());
    criterion.bench_function("hover", |bencher| bencher.iter(|| walks.to(far).unwrap()));
    criterion.bench_function("setback", |bencher| {
        bencher.iter(|| coach.setback(&heist, &budget));
    });
    criterion.bench_function("hint", |bencher| bencher.iter(|| coach.advise(&heist, &budget)));

    let best = best.plan.unwrap().route;
    let stumble = |(index, &way): (usize, &Direction)| match index % 200 {
        100 => vec![way, way.opposite(), way],
        _ => vec![way],
    };
    let route: Route = best.iter().enumerate().flat_map(stumble).collect();
    let mut played = Heist::new(board.clone());
    route.iter().for_each(|&way| _ = played.step(way).unwrap());
    criterion.bench_function("leaving with no par", |bencher| {
        bencher.iter(|| Coach::new(level.clone()).offer(route.0.clone()));
    });
    criterion.bench_function("review of ten mistakes", |bencher| {
        bencher.iter(|| coach.review(&played, &budget));
    });

    let (folder, id) = (tempfile::tempdir().unwrap(), LevelId::BuiltIn("hall".into()));
    let mut store = Store::open(folder.path(), || {});
    store.record(&id, &level, Attempt { route, hints: false });
    criterion.bench_function("standing", |bencher| bencher.iter(|| store.standing(&id, &level)));
}

fn editing(criterion: &mut Criterion) {
    let mut document = Document::copy_of(&hall().draft().to_ron()).unwrap();
    let middle = Pos::new(255, 255);
    criterion.bench_function("paint and undo", |bencher| {
        bencher.iter(|| (document.paint(middle, Tile::Wall), document.undo()));
    });
    criterion.bench_function("fill and undo", |bencher| {
        bencher.iter(|| (document.fill(middle, Tile::Document), document.undo()));
    });
    document.paint(middle, Tile::Wall);
    criterion.bench_function("recovery", |bencher| bencher.iter(|| document.to_recovery()));
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = coaching, editing
}
criterion_main!(benches);
