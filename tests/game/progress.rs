//! What the game keeps from one run to the next.

use std::fs;

use keyheist::launch::Launch;
use tempfile::TempDir;

use crate::harness::{Player, level};

#[test]
fn continue_resumes_the_heist_with_its_hints_mark() {
    let mut player = Player::playing(&level(&["a.@.A$"], ""));
    player.press("h");
    player.walk("LL");
    let mut player = player.relaunch(Launch::Title);
    player.sees("|Continue|");
    player.press("Enter");
    assert_eq!(player.route(), "LL");
    player.walk("RRRRR");
    player.sees("Reached with hints.");
}

#[test]
fn looking_at_another_level_keeps_the_heist_in_progress() {
    let mut player = Player::playing(&level(&["a.@.A$"], ""));
    player.walk("L");
    player.press("Esc Down Enter");
    player.press("Enter");
    assert_eq!(player.route(), "");
    let mut player = player.relaunch(Launch::Title);
    player.press("Enter");
    assert_eq!(player.route(), "L");
}

#[test]
fn a_result_shows_in_level_select_after_a_restart() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("data/levels/mine.ron");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, level(&[".@.$"], "")).unwrap();
    let mut player = Player::launch(folder, Launch::Play { path, json: false });
    player.walk("LRRR");
    player.press("r");
    player.walk("LRLRRR");
    player.sees("Your best without hints: 1 document in 4 moves.");
    let mut player = player.relaunch(Launch::Title);
    player.click_on("Levels");
    player.click_on("My levels");
    player.sees("|Mine|4 moves, par 2|");
}

#[test]
fn a_damaged_save_is_reported() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("data")).unwrap();
    fs::write(folder.path().join("data/progress.ron"), "(version: 1, oops").unwrap();
    Player::launch(folder, Launch::Title).wait_for("damaged");
}

#[test]
fn a_failed_write_is_shown() {
    let folder = TempDir::new().unwrap();
    let mut player = Player::launch(folder, Launch::Title);
    let data = player.folder.path().join("data");
    fs::remove_dir_all(&data).ok();
    fs::write(data, "a file where the folder should be").unwrap();
    player.press("Enter");
    player.wait_for("Could not save");
}
