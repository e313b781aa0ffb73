//! Damaged files, newer files, failed writes and kills.

use std::{
    env, fs,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    sync::mpsc,
    thread,
    time::Duration,
};

use keyheist::{
    rules::{Direction, Route},
    store::{Problem, Resume},
};
use tempfile::tempdir;

use super::*;

#[test]
fn a_damaged_save_is_set_aside_and_reported() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("progress.ron");
    let good = include_bytes!("v1/progress.ron");
    let damaged: [&[u8]; 5] = [
        b"",
        &[0; 4096],
        b"\xff\xfe\x01",
        &good[..good.len() / 2],
        b"(version: 1, data: (recods: []))",
    ];
    let mut set_aside = Vec::new();
    for bytes in damaged {
        fs::write(&path, bytes).unwrap();
        let mut store = open(&folder);
        let [Problem::Damaged { moved_to, .. }] = &store.take_problems()[..] else {
            panic!("{bytes:?} was not reported");
        };
        set_aside.push(moved_to.clone());
        win(&mut store, BEST);
        drop(store);
        assert_eq!(best_route(&open(&folder)).unwrap(), BEST);
    }
    assert_eq!(set_aside.iter().map(|path| fs::read(path).unwrap()).collect::<Vec<_>>(), damaged);
}

#[test]
fn a_save_that_is_damaged_or_deleted_during_a_run_is_written_again_whole() {
    let harms: [fn(&Path) -> std::io::Result<()>; 2] =
        [|path| fs::write(path, "("), |path| fs::remove_file(path)];
    for harm in harms {
        let folder = tempdir().unwrap();
        win(&mut open(&folder), BEST);
        let mut store = open(&folder);
        harm(&folder.path().join("progress.ron")).unwrap();
        win(&mut store, SLOW);
        drop(store);
        assert_eq!(best_route(&open(&folder)).unwrap(), BEST);
    }
}

#[test]
fn a_save_from_a_newer_version_is_left_untouched() {
    let same_shape = include_str!("v1/progress.ron").replace("version: 1", "version: 3");
    let other_shape = "(data: Cloud(slots: [Slot(a: {1: Some('x')})]), version: 9)".to_owned();
    for text in [same_shape, other_shape] {
        let folder = tempdir().unwrap();
        let path = folder.path().join("progress.ron");
        fs::write(&path, &text).unwrap();
        let mut store = open(&folder);
        win(&mut store, SLOW);
        assert!(!store.flush());
        assert_eq!(store.take_problems(), [Problem::Newer { path: path.clone() }]);
        assert_eq!(best_route(&store).unwrap(), SLOW);
        drop(store);
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn a_failed_write_is_shown_once_and_made_good_later() {
    let parent = tempdir().unwrap();
    let folder = parent.path().join("data");
    let (wake, woken) = mpsc::channel();
    let mut store = Store::open(&folder, move || wake.send(()).unwrap());
    fs::write(&folder, "a file where the folder should be").unwrap();
    for route in [BEST, SLOW] {
        win(&mut store, route);
        assert!(!store.flush());
    }
    let problems = store.take_problems();
    assert!(matches!(problems[..], [Problem::Unwritable { .. }]), "{problems:?}");
    assert!(problems[0].to_string().contains("progress.ron"));
    assert_eq!(woken.try_iter().count(), 1);

    fs::remove_file(&folder).unwrap();
    assert!(store.flush());
    assert_eq!(best_route(&open(&folder)).unwrap(), BEST);
}

#[test]
fn a_save_that_cannot_be_read_is_not_replaced() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("progress.ron")).unwrap();
    let mut store = open(&folder);
    win(&mut store, BEST);
    assert!(!store.flush());
    assert!(matches!(store.take_problems()[..], [Problem::Unreadable { .. }]));
}

#[cfg(unix)]
#[test]
fn a_save_that_is_a_link_stays_one_whether_its_file_is_missing_good_or_damaged() {
    let (folder, synced) = (tempdir().unwrap(), tempdir().unwrap());
    let (link, file) = (folder.path().join("progress.ron"), synced.path().join("progress.ron"));
    std::os::unix::fs::symlink(&file, &link).unwrap();
    for route in [SLOW, BEST] {
        win(&mut open(&folder), route);
        assert_eq!(best_route(&open(&synced)).unwrap(), route);
    }
    fs::write(&file, "(").unwrap();
    win(&mut open(&folder), SLOW);
    assert_eq!(best_route(&open(&synced)).unwrap(), SLOW);
    assert_eq!(fs::read(synced.path().join("progress.damaged-1.ron")).unwrap(), b"(");
    assert!(link.is_symlink());
}

const WRITER_FOLDER: &str = "KEYHEIST_TEST_WRITER_FOLDER";

/// Saves ever longer routes, and prints the length of each once it is safe.
fn write_until_killed(folder: &Path) {
    let mut store = open(folder);
    for moves in 20_000.. {
        let route = Route(vec![Direction::Left; moves]);
        store.set_resume(Resume { level: id("vault"), route, hints: false, walks: Vec::new() });
        assert!(store.flush());
        println!("\nsaved {moves}");
    }
}

/// The process that is killed is this test again, told apart by a variable.
#[test]
fn a_kill_during_a_write_loses_nothing_that_was_saved() {
    if let Some(folder) = env::var_os(WRITER_FOLDER) {
        return write_until_killed(folder.as_ref());
    }
    let folder = tempdir().unwrap();
    win(&mut open(&folder), BEST);
    let files = || fs::read_dir(&folder).unwrap().count();
    let files_at_rest = files();
    let mut kills_during_a_write = 0;
    for round in 0..500 {
        let mut writer = Command::new(env::current_exe().unwrap())
            .args(["a_kill_during_a_write", "--nocapture"])
            .env(WRITER_FOLDER, folder.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut saved = (BufReader::new(writer.stdout.take().unwrap()).lines())
            .filter_map(|line| line.unwrap().strip_prefix("saved ")?.parse::<usize>().ok());
        let first = saved.next().unwrap();
        thread::sleep(Duration::from_micros(round * 137 % 3000));
        writer.kill().unwrap();
        writer.wait().unwrap();
        // A write that was cut short leaves its temporary file.
        kills_during_a_write += usize::from(files() > files_at_rest);

        let mut store = open(&folder);
        assert_eq!(store.take_problems(), []);
        assert!(store.resume().unwrap().route.len() >= saved.last().unwrap_or(first));
        assert_eq!(best_route(&store).unwrap(), BEST);
        store.clear_resume();
        assert!(store.flush(), "the lock died with its holder");
        assert_eq!(files(), files_at_rest);
        if kills_during_a_write == 3 {
            return;
        }
    }
    panic!("only {kills_during_a_write} kills came during a write");
}
