//! The editor's window.

use std::fs;

use bevy::prelude::*;
use keyheist::{
    campaign,
    cli::Launch,
    game::{Menu, Screen, editor::Editor},
    picture::{Ink, Piece},
};
use tempfile::TempDir;

use crate::harness::{Player, level};

fn editing(text: &str) -> Player {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("level.ron");
    fs::write(&file, text).unwrap();
    Player::launch(folder, Launch::Edit { file: Some(file) })
}

fn rows(player: &Player) -> Vec<String> {
    let map = &player.get::<Editor>().document.draft().setup.map;
    map.rows().map(|row| row.iter().map(|tile| tile.glyph()).collect()).collect()
}

const YARD: &[&str] = &["@....", ".....", ".....", "....$"];

#[test]
fn each_tool_works_by_mouse() {
    let mut player = editing(&level(YARD, ""));
    player.drag(MouseButton::Left, (1, 0), (4, 0));
    player.drag(MouseButton::Right, (4, 0), (4, 0));
    player.click_on("Rectangle");
    player.drag(MouseButton::Left, (0, 2), (1, 3));
    assert_eq!(rows(&player), ["@###.", ".....", "##...", "##..$"]);

    player.click_on("Pick");
    player.drag(MouseButton::Left, (4, 3), (4, 3));
    player.click_on("Fill");
    player.drag(MouseButton::Left, (2, 0), (2, 0));
    player.click_on("Move");
    player.drag(MouseButton::Left, (0, 2), (1, 3));
    player.drag(MouseButton::Left, (1, 2), (3, 1));
    assert_eq!(rows(&player), ["@$$$.", "..##.", "..##.", "....$"]);

    player.press("Ctrl+z Ctrl+z Ctrl+z Ctrl+z Ctrl+z");
    assert_eq!(rows(&player), YARD);
}

#[test]
fn each_tool_works_by_keyboard() {
    let mut player = editing(&level(YARD, ""));
    player.press("b Space Right B Space Tab # 4 Right Up Space Right Down Down Space Delete");
    player.press("Ctrl+Left Ctrl+Shift+Down");
    assert_eq!(rows(&player), ["#@..##", "#.bB##", "#...#."]);
    player.sees("|All keys|");
}

#[test]
fn the_solver_follows_every_edit() {
    let mut player = editing(&level(&["#####", "@...$", "#####"], ""));
    player.sees("|Solvable|BEST HAUL|1 / 1|PAR|4|");
    player.sees("NAIVE");
    assert_eq!(player.drawn(|piece| matches!(piece, Piece::Step(..))), 4);

    player.press("C Right Space");
    player.sees("|Not solvable|");
    player.sees("door C");
    assert_eq!(player.drawn(|piece| piece == Piece::Stop(1, Ink::Fault)), 1);
    assert_eq!(player.drawn(|piece| matches!(piece, Piece::Step(..))), 0);

    player.press("c Left Space");
    player.sees("|Solvable|");
}

#[test]
fn a_playtest_returns_to_the_draft_and_its_history() {
    let mut player = editing(&level(YARD, ""));
    player.press("Space F5");
    player.walk("RRRRDDD");
    player.sees("Perfect heist");
    player.press("F5");
    assert_eq!((player.place(), &*rows(&player)[1]), ((Screen::Editor, Menu::None), ".#..."));
    player.press("Ctrl+z");
    assert_eq!(rows(&player), YARD);
}

#[test]
fn fields_are_typed_and_saved_beside_the_comments() {
    let mut player = editing("// Mine\r\nLevel(\r\n    map: [\"@.$\"], // one row\r\n)\r\n");
    player.press("F2");
    player.press("w a s d");
    player.press("Down Down Down");
    player.press("c 7 c");
    player.click_on("Street");
    player.press("Esc");
    player.press("Ctrl+s");
    let saved = fs::read_to_string(player.file()).unwrap();
    for kept in
        ["// Mine\r\n", "// one row\r\n", "name: \"wasd\"", "pocket: \"cc\"", "street: true"]
    {
        assert!(saved.contains(kept), "no {kept:?} in {saved}");
    }
    player.does_not_see("unsaved");
}

#[test]
fn a_file_that_changed_on_disk_is_replaced_only_on_request() {
    let mut player = editing(&level(YARD, ""));
    let theirs = level(&["@$"], "");
    fs::write(player.file(), &theirs).unwrap();
    player.press("Space Ctrl+s Enter");
    assert_eq!(fs::read_to_string(player.file()).unwrap(), theirs);
    player.press("Ctrl+s");
    player.click_on("Replace it");
    assert!(fs::read_to_string(player.file()).unwrap().contains(".#..."));
}

#[test]
fn unsaved_work_survives_closing_and_can_be_discarded() {
    let mut player = editing(&level(YARD, ""));
    player.press("Space");
    let file = Some(player.file());
    let mut player = player.relaunch(Launch::Edit { file: file.clone() });
    assert_eq!(rows(&player)[1], ".#...");
    player.press("Esc");
    player.click_on("Discard changes…");
    player.click_on("Discard them");
    assert_eq!(rows(&player), YARD);
    assert_eq!(rows(&player.relaunch(Launch::Edit { file })), YARD);
}

#[test]
fn a_new_level_keeps_the_last_one_as_a_draft() {
    let mut player = editing(&level(YARD, "name: \"Yard\","));
    player.press("Space Ctrl+n Ctrl+o");
    player.click_on("Yard (unsaved)");
    assert_eq!(rows(&player)[1], ".#...");
}

#[test]
fn a_built_in_level_opens_as_a_copy_and_is_saved_to_my_levels() {
    let first = &campaign::chapters()[0].jobs[0];
    let mut player = Player::at_title();
    player.press("Enter F5 Ctrl+s");
    assert_eq!(player.place(), (Screen::Editor, Menu::SaveAs));
    player.press("Enter");
    let saved = player.folder.path().join(format!("data/levels/{}.ron", first.id));
    assert_eq!(fs::read_to_string(saved).unwrap(), first.text);
}
