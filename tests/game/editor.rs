//! The editor's window.

use std::fs;

use bevy::{prelude::*, window::WindowCloseRequested};
use keyheist::{
    game::{
        Menu, Screen,
        editor::{Editor, LiveAnalysis},
    },
    launch::Launch,
    library::campaign,
    picture::{Ink, Piece},
    rules::Pos,
    store::Store,
    workbench::Document,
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
fn the_cursor_follows_a_moving_mouse_but_not_one_that_the_window_opens_under() {
    let mut player = editing(&level(YARD, ""));
    player.point_at(3, 2);
    player.press("Space");
    player.point_at(4, 2);
    player.press("Space");
    assert_eq!(rows(&player), ["@....", ".#...", "....#", "....$"]);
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
fn typing_words_does_not_solve_again() {
    let mut player = editing(&level(YARD, ""));
    player.tap("F2 a Down b Down c");
    player.until(|player| {
        assert!(
            !player.get::<LiveAnalysis>().is_stale
                && player.get::<LiveAnalysis>().solution.is_some()
        );
        player.get::<Editor>().document.draft().briefing == "c"
    });
}

#[test]
fn the_editor_comes_back_from_a_level_whose_file_has_broken() {
    let mut playtester = editing(&level(YARD, ""));
    playtester.press("F5");
    for mut player in [playtester, Player::playing(&level(YARD, ""))] {
        fs::write(player.file(), "Level(").unwrap();
        player.press("F5");
        assert_eq!(player.place(), (Screen::Editor, Menu::None));
        assert_eq!(rows(&player), YARD);
        player.sees("last good version");
    }
}

#[test]
fn the_editor_follows_a_file_whose_folder_is_replaced() {
    let folder = TempDir::new().unwrap();
    let (checkout, file) = (folder.path().join("pack"), folder.path().join("pack/a/level.ron"));
    fs::create_dir(&checkout).unwrap();
    let mut player = Player::launch(folder, Launch::Edit { file: Some(file.clone()) });
    for (row, waits) in [("@$", false), ("@.$", false), ("@..$", true), ("@...$", false)] {
        fs::remove_dir_all(&checkout).unwrap();
        if waits {
            player.settle();
        }
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, level(&[row], "")).unwrap();
        player.until(|player| rows(player) == [row]);
    }
}

#[test]
fn a_broken_file_shows_its_faults_until_it_is_mended() {
    let mut player = editing("Level(\n  map: [\"@.$\"");
    assert_eq!(player.place().1, Menu::BrokenFile);
    player.sees("Line 2: ");

    fs::write(player.file(), level(&["@?$"], "")).unwrap();
    player.wait_for("`?` is not a tile");
    player.does_not_see("Line 2: ");
    fs::write(player.file(), level(YARD, "")).unwrap();
    player.until(|player| player.place() == (Screen::Editor, Menu::None));
    assert_eq!(rows(&player), YARD);
}

#[test]
fn uneven_rows_are_padded_on_request_and_saved_only_on_request() {
    let uneven = level(&["@.$", "."], "");
    let mut player = editing(&uneven);
    player.click_on("Pad the short rows");
    assert_eq!(rows(&player), ["@.$", ".##"]);
    assert_eq!(fs::read_to_string(player.file()).unwrap(), uneven);

    let mut player = editing(&uneven);
    player.press("Esc");
    assert_eq!(player.place(), (Screen::Lobby, Menu::Title));
}

#[test]
fn quitting_asks_first_only_if_work_could_not_be_stored() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("data"), "a file in place of the data folder").unwrap();
    let unstored = Player::launch(folder, Launch::Edit { file: None });
    for (mut player, asks) in [(unstored, true), (editing(&level(YARD, "")), false)] {
        player.press("Space");
        player.send(WindowCloseRequested { window: Entity::PLACEHOLDER });
        player.frames(1);
        assert_eq!(player.app.should_exit().is_none(), asks);
        if asks {
            player.press("Esc Esc");
            player.click_on("Quit");
            player.sees("Quit and lose your work?");
            player.tap("Down Enter");
            player.until(|player| player.app.should_exit().is_some());
        }
    }
}

#[test]
fn the_panels_keep_their_nodes_as_their_values_change() {
    let mut player = editing(&level(YARD, ""));
    let nodes = |player: &mut Player| -> Vec<Entity> {
        let world = player.app.world_mut();
        world.query_filtered::<Entity, With<Node>>().iter(world).collect()
    };
    let before = nodes(&mut player);
    player.press("3 B");
    player.sees("|TILE: DOOR B|");
    let after = nodes(&mut player);
    assert!(before.iter().all(|node| after.contains(node)));
}

#[test]
fn fields_are_typed_and_saved_beside_the_comments() {
    let mut player = editing("// Mine\r\nLevel(\r\n    map: [\"@.$\"], // one row\r\n)\r\n");
    // All of it arrives within one frame.
    player.press("F2 x Ctrl+a w a s d Down Down Down c 7 c");
    player.click_on("Street");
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
    let first = &campaign::chapters()[0].levels[0];
    let mut player = Player::at_title();
    player.press("Enter F5 Ctrl+s");
    assert_eq!(player.place(), (Screen::Editor, Menu::SaveAs));
    player.press("Enter");
    let saved = player.folder.path().join(format!("data/levels/{}.ron", first.id));
    assert_eq!(fs::read_to_string(saved).unwrap(), first.text);
}

#[test]
fn save_as_replaces_its_suggestion_with_what_is_typed() {
    let mut player = Player::launch(TempDir::new().unwrap(), Launch::Edit { file: None });
    player.press("Ctrl+s m i n e Enter");
    assert!(player.folder.path().join("data/levels/mine.ron").exists());
}

#[test]
fn a_second_editor_does_not_take_the_first_ones_later_work() {
    let mut first = editing(&level(YARD, ""));
    first.press("Space");
    let (data, file) = (first.folder.path().join("data"), first.file());
    let stored = || Store::open(&data, || {}).drafts().to_vec();
    first.until(|_| stored().len() == 1);
    let mut second = Store::open(&data, || {});

    first.press("Right Space");
    first.until(|_| stored().iter().any(|draft| draft.text.contains(".##..")));
    let old = second.drafts()[0].clone();
    let recovered = Document::recover(&old).unwrap();
    second.adopt_draft(old, recovered.to_recovery());
    second.drop_draft(recovered.id());
    drop(second);
    assert_eq!(rows(&first.relaunch(Launch::Edit { file: Some(file) }))[1], ".##..");
}

#[test]
fn an_old_draft_does_not_hide_a_newer_file() {
    let mut player = editing(&level(YARD, "name: \"Yard\","));
    player.press("Space");
    fs::write(player.file(), level(&["@$"], "")).unwrap();
    let file = Some(player.file());
    let mut player = player.relaunch(Launch::Edit { file });
    assert_eq!(rows(&player), ["@$"]);
    player.press("Ctrl+o");
    player.click_on("Yard (unsaved)");
    assert_eq!(rows(&player)[1], ".#...");
}

#[test]
fn discarding_keeps_the_draft_if_the_file_cannot_be_opened() {
    let mut player = editing(&level(YARD, ""));
    player.press("Space Esc");
    fs::write(player.file(), "Level(").unwrap();
    player.click_on("Discard changes…");
    player.click_on("Discard them");
    assert_eq!(rows(&player.relaunch(Launch::Edit { file: None }))[1], ".#...");
}

#[test]
fn zooming_keeps_the_tile_under_the_mouse_and_moving_the_start_moves_no_map() {
    let mut rows = vec![".".repeat(100); 100];
    rows[0].replace_range(..2, "@$");
    let mut player = editing(&format!("(map: {rows:?})"));
    player.press("@");
    let place = player.centre_of(15, 10);
    player.drag(MouseButton::Left, (15, 10), (15, 10));
    assert_eq!((player.thief(), player.centre_of(15, 10)), (Pos::new(15, 10), place));
    player.turn_wheel(2.0);
    assert!(
        player.centre_of(15, 10).distance(place) < 2.0
            && player.centre_of(16, 10).x - place.x > 50.0
    );
}

#[test]
fn each_piece_of_security_is_painted_by_its_glyph() {
    let mut player = editing(&level(&["@.....$", "......."], ""));
    for glyph in "&/=:~%".chars() {
        player.press(&format!("{glyph} Space Right"));
    }
    assert_eq!(rows(&player)[1], ".&/=:~%");
    assert_eq!((player.dogs(), player.fixtures().len()), (vec![Pos::new(1, 1)], 5));
}

#[test]
fn a_draft_with_too_many_dogs_still_shows_them() {
    let mut player = editing(&level(&["@.........$", "...........", "=.........."], ""));
    player.press("&");
    player.drag(MouseButton::Left, (1, 1), (9, 1));
    assert_eq!(player.drawn(|piece| matches!(piece, Piece::Dog(_))), 9);
    assert_eq!(player.fixtures().len(), 1);
}
