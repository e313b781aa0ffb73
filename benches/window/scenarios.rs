//! What is timed in the game itself.

use std::{
    fs,
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use bevy::{input::keyboard::Key, prelude::*};
use keyheist::{
    game::{self, Game, Workers, editor::LiveAnalysis, play::InPlay},
    launch::Launch,
    level::Draft,
    library::campaign,
    rules::{Grid, Letter, Pos, Setup, Tile},
    session::{Tip, Topic},
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::remote::{self, Remote};

/// Rooms of 7 x 7 with a door in some doorways, and about `items` keys and documents.
pub fn office(side: usize, items: u32, seed: u64) -> String {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let last = side as i32 - 1;
    let map = Grid::from_fn(side, side, |Pos { x, y }| match (x % 8, y % 8) {
        _ if x == 0 || y == 0 || x == last || y == last => Tile::Wall,
        _ if (x, y) == (12, 12) => Tile::Start,
        (0, 4) if y != 12 && rng.random_bool(0.5) => {
            Tile::Door(Letter::nth(rng.random_range(0..26)))
        }
        (0, 4) | (4, 0) => Tile::Floor,
        (0, _) | (_, 0) => Tile::Wall,
        _ if !rng.random_ratio(items, (side * side * 3 / 4) as u32) => Tile::Floor,
        _ if rng.random_bool(0.3) => Tile::Key(Letter::nth(rng.random_range(0..26))),
        _ => Tile::Document,
    });
    Draft::new(Setup::new(map)).to_ron()
}

/// The largest map, with a document on every tile.
pub fn archive() -> String {
    let tile = |pos| if pos == Pos::new(12, 12) { Tile::Start } else { Tile::Document };
    Draft::new(Setup::new(Grid::from_fn(512, 512, tile))).to_ron()
}

fn with_game(
    text: &str,
    launch: fn(PathBuf) -> Launch,
    scenario: impl FnOnce(&Remote, &Path) + Send + 'static,
) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let file = folder.path().join("level.ron");
    fs::write(&file, text).expect("the folder is writable");
    let game = Game { launch: launch(file.clone()), data_folder: folder.path().join("data") };
    remote::drive(game::windowed(game), move |window| scenario(window, &file));
}

fn play(path: PathBuf) -> Launch {
    Launch::Play { path, json: false }
}

fn letter(letter: &str) -> Key {
    Key::Character(letter.into())
}

fn is_playing(world: &mut World) -> bool {
    world.contains_resource::<InPlay>()
}

fn is_quiet(world: &mut World) -> bool {
    !world.resource::<Workers>().are_busy()
}

/// Ten steps a second, east and back.
fn pace(world: &mut World) {
    let due = (10.0 * world.resource::<Time<Real>>().elapsed_secs()) as u32;
    let made = world.get_resource_or_init::<Paced>().0;
    if made < due {
        world.insert_resource(Paced(due));
        remote::tap(world, if due % 60 < 30 { Key::ArrowRight } else { Key::ArrowLeft });
    }
}

#[derive(Resource, Default)]
struct Paced(u32);

fn median(mut times: Vec<Duration>) -> String {
    times.sort();
    format!("median {:.0?}, longest {:.0?}", times[times.len() / 2], times[times.len() - 1])
}

/// The entities and the resident memory.
fn footprint(window: &Remote) -> String {
    let status = fs::read_to_string("/proc/self/status").expect("this is Linux");
    let memory = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
    let entities = window.call(|world| world.entities().count_spawned());
    format!("{entities} entities, {}", memory.expect("this is Linux").trim())
}

pub fn frames(name: &'static str, level: &str) {
    let began = Instant::now();
    with_game(level, play, move |window, _| {
        window.until(is_playing);
        window.tap(Key::ArrowRight);
        window.until(|world| world.resource::<InPlay>().moves() == 1);
        println!("{name}: the first move is made {:.2?} after launch", began.elapsed());
        window.until(is_quiet);
        for doing in ["walking", "walking in the overview"] {
            window.report_frames(&format!("{name}, {doing}"), pace);
            println!("{name}, {doing}: {}", footprint(window));
            window.tap(letter("m"));
        }
    });
}

pub fn launch_and_idle() {
    let began = Instant::now();
    with_game(
        "",
        |_| Launch::Title,
        move |window, _| {
            window.tap(Key::Enter);
            window.tap(Key::ArrowRight);
            window.until(|world| world.get_resource::<InPlay>().is_some_and(|it| it.moves() == 1));
            window.until(is_quiet);
            println!("from launch through the title to the first move: {:.2?}", began.elapsed());

            let cpu_seconds = || {
                let stat = fs::read_to_string("/proc/self/stat").expect("this is Linux");
                let ticks =
                    stat.split(' ').skip(13).take(2).filter_map(|ticks| ticks.parse::<f64>().ok());
                ticks.sum::<f64>() / 100.0
            };
            thread::sleep(Duration::from_secs(2));
            let before = cpu_seconds();
            thread::sleep(Duration::from_secs(10));
            println!("untouched: {:.1}% of a core", 10.0 * (cpu_seconds() - before));
        },
    );
}

pub fn solver() {
    with_game(&office(121, 150, 2), play, |window, _| {
        window.until(is_playing);
        window.report_frames("121 x 121, walking while the solver searches", pace);
        assert!(window.call(|world| world.resource::<InPlay>().awaits(Topic::Par)));
    });
}

pub fn level_changes() {
    with_game(
        "",
        |_| Launch::Title,
        |window, file| {
            let jobs: Vec<_> = campaign::levels().take(40).collect();
            let (mut loads, mut hints) = (Vec::new(), Vec::new());
            for (change, job) in (1..=200).zip(jobs.iter().copied().cycle()) {
                let path_buf = file.with_file_name(format!("{}.ron", job.id));
                fs::write(&path_buf, job.text).expect("the folder is writable");
                let dropped =
                    FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf };
                window.call(move |world| _ = world.write_message(dropped));
                let is_open = move |session: &InPlay| session.level().name() == job.level.name();
                loads.push(window.until(move |world| world.get_resource().is_some_and(is_open)));
                window.until(is_quiet);
                window.tap(letter("h"));
                hints.push(window.until(|world| {
                    matches!(world.resource::<InPlay>().tip(), Some(Tip::Go { .. }))
                }));
                if change % jobs.len() == 0 {
                    println!("after {change} level changes: {}", footprint(window));
                }
            }
            println!("opening a campaign level: {}", median(loads));
            println!("a hint in it: {}", median(hints));
        },
    );
}

pub fn reload() {
    with_game(&office(25, 12, 0), play, |window, file| {
        window.until(is_playing);
        let reload = |side: usize| {
            thread::sleep(Duration::from_millis(400));
            fs::write(file, office(side, 12, 0)).expect("the folder is writable");
            window.until(move |world| world.resource::<InPlay>().level().board().width() == side)
        };
        println!("from a save to its reload: {}", median((26..36).map(reload).collect()));
    });
}

pub fn editor() {
    let finale = campaign::levels().last().expect("there is a campaign").text;
    with_game(
        finale,
        |file| Launch::Edit { file: Some(file) },
        |window, file| {
            let is_answered = |world: &mut World| {
                let analysis = world.resource::<LiveAnalysis>();
                let is_final = analysis.solution.as_ref().is_some_and(|solution| solution.proven());
                let failed =
                    analysis.report.as_ref().is_some_and(|it| it.solvable() == Some(false));
                !analysis.is_stale && (is_final || failed)
            };
            window.until(is_answered);
            let edit = |brush: &&str| {
                window.tap(letter(brush));
                window.until(is_quiet);
                window.tap(Key::Space);
                window.until(is_answered)
            };
            let times = ["!", "#"].iter().cycle().take(20).map(edit).collect();
            println!("from an edit of the largest campaign level to its par: {}", median(times));

            let path_buf = file.with_file_name("huge.ron");
            fs::write(&path_buf, office(512, 5000, 1)).expect("the folder is writable");
            window.call(|world| {
                _ = world.write_message(FileDragAndDrop::DroppedFile {
                    window: Entity::PLACEHOLDER,
                    path_buf,
                })
            });
            window.report_frames("512 x 512, an edit every other frame", |world| {
                let turn = world.resource::<bevy::diagnostic::FrameCount>().0 % 2;
                remote::tap(world, if turn == 0 { Key::ArrowRight } else { Key::Space });
            });
        },
    );
}
