//! Moving, by keyboard and mouse, and how a heist ends.

use std::{collections::BTreeSet, fs};

use bevy::{
    input::{ButtonState, keyboard::Key},
    prelude::*,
};
use keyheist::{
    game::{Menu, Screen, play::PastedRoute, stage::View},
    library::campaign,
    picture::{Ink, Piece},
    rules::Pos,
    solver::{Budget, solve},
};

use crate::harness::{Player, arrows, level};

const CORRIDOR: &[&str] = &["a.@.A$.!"];

#[test]
fn a_heist_is_played_to_its_score() {
    let mut player = Player::playing(&level(CORRIDOR, "name: \"Corridor\","));
    player.sees("|Corridor|DOCUMENTS|0 / 1|MOVES|0|PAR|9|");

    player.walk("RR");
    player.sees("Door A needs key a.");
    assert_eq!((player.thief(), player.doors()), (Pos::new(3, 0), vec![(Pos::new(4, 0), false)]));

    player.walk("LLL");
    assert!(player.props().contains(&(Pos::new(0, 0), false)));
    assert_eq!(player.doors(), [(Pos::new(4, 0), true)]);

    player.walk("RRRRRRRLLL");
    assert_eq!(player.route(), "RLLLRRRRRRR");
    player.sees("|Clean getaway|DOCUMENTS|1 / 1|MOVES|11|PAR|9|SCORE|81|");
}

#[test]
fn presses_within_one_frame_all_count_in_order() {
    let mut player = Player::playing(&level(&["@...", "....", "...$"], ""));
    player.press("d d z Down a a u y w Esc Down Esc s s");
    assert_eq!(player.route(), "RDLUDD");
}

#[test]
fn a_restart_can_be_undone() {
    let mut player = Player::playing(&level(CORRIDOR, ""));
    player.press("Left Left r");
    assert_eq!((player.route(), player.thief()), (String::new(), Pos::new(2, 0)));
    assert!(player.props().contains(&(Pos::new(0, 0), true)), "the key is back");
    player.press("Ctrl+z");
    assert_eq!((player.route(), player.thief()), ("LL".into(), Pos::new(0, 0)));
}

#[test]
fn a_held_key_repeats_and_a_slow_tap_does_not() {
    let mut player = Player::playing(&level(&["@..........#$"], ""));
    for (frames, route) in [(4, "R"), (40, "RRRRRRRRRR")] {
        player.key_event(KeyCode::ArrowRight, Key::ArrowRight, ButtonState::Pressed);
        player.frames(frames);
        player.key_event(KeyCode::ArrowRight, Key::ArrowRight, ButtonState::Released);
        player.settle();
        assert_eq!(player.route(), route);
    }
}

#[test]
fn a_held_undo_stops_at_the_start_and_a_new_press_goes_on() {
    let mut player = Player::playing(&level(&["@....$"], ""));
    player.press("Right Right Right r Right Right");
    for state in [ButtonState::Pressed, ButtonState::Released] {
        player.key_event(KeyCode::KeyZ, Key::Character("z".into()), state);
        for _ in 0..40 {
            player.frames(1);
            assert_ne!(player.route(), "RRR");
        }
        assert_eq!(player.route(), "");
    }
    player.press("z");
    assert_eq!(player.route(), "RRR");
}

#[test]
fn a_level_with_no_loot_counts_none() {
    let mut player = Player::playing(&level(&["@.!"], ""));
    player.walk("RR");
    player.sees("|Perfect heist|MOVES|2|PAR|2|");
    player.does_not_see("0 / 0");
}

#[test]
fn moving_spawns_no_widget() {
    let mut player = Player::playing(&level(CORRIDOR, ""));
    let texts = |player: &mut Player| {
        let world = player.app.world_mut();
        world.query_filtered::<Entity, With<Text>>().iter(world).collect::<BTreeSet<_>>()
    };
    let before = texts(&mut player);
    player.press("Right Right Left Left Left h h z");
    assert_eq!(texts(&mut player), before);
}

#[test]
fn other_layouts_walk_by_place_and_undo_by_letter() {
    let mut player = Player::playing(&level(&["$..", "...", "..@"], ""));
    let mut tap = |code, letter: &str| {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            player.key_event(code, Key::Character(letter.into()), state);
        }
        player.settle();
        player.route()
    };
    assert_eq!(tap(KeyCode::KeyW, "z"), "U", "AZERTY");
    assert_eq!(tap(KeyCode::KeyA, "q"), "UL", "AZERTY");
    assert_eq!(tap(KeyCode::KeyY, "z"), "U", "QWERTZ");
    assert_eq!(tap(KeyCode::KeyZ, "я"), "", "Russian");
}

#[test]
fn leaving_needs_an_exit_and_can_be_taken_back() {
    let mut player = Player::playing(&level(&["$@!.$"], "haul: 1,"));
    player.press("l");
    player.sees("You can leave only from an exit.");
    player.press("Right");
    player.sees("2 documents to go.");
    player.press("l");
    player.sees("You left too soon");
    player.click_on("Go back in");
    player.press("Left Left Right Right l");
    player.sees("|You got away|DOCUMENTS|1 / 2|MOVES|5|");
    player.sees("A star takes 2 documents.");
}

#[test]
fn an_unsolvable_level_says_why_and_can_be_walked() {
    let mut player = Player::playing(&level(&["@.Bb$"], ""));
    player.sees("This level cannot be solved|Key b is behind door B, which needs it.");
    player.press("Right Left Right");
    assert_eq!((player.route(), player.place().1), ("RLR".into(), Menu::None));
    player.press("l");
    player.sees("This job cannot be done");
}

#[test]
fn pointing_shows_the_way_and_a_click_walks_it() {
    let mut player = Player::playing(&level(&["@.#a", "....", "A#.$"], ""));
    player.point_at(3, 0);
    assert_eq!(player.drawn(|piece| matches!(piece, Piece::Step(..))), 5);
    assert_eq!(player.drawn(|piece| piece == Piece::Stop(5, Ink::Plain)), 1);
    assert_eq!(player.drawn(|piece| matches!(piece, Piece::Target(_))), 2, "the key and its door");
    player.click();
    player.until(|player| player.route().len() == 5);
    assert_eq!(player.thief(), Pos::new(3, 0));
    player.press("z");
    assert_eq!(player.route(), "", "a click is one step of the history");

    player.point_at(0, 2);
    player.click();
    player.sees("Door A needs key a.");
}

#[test]
fn a_click_spends_no_key_that_was_not_marked() {
    let mut player = Player::playing(&level(&["@.A.$"], "pocket: \"a\", locks: {'A': SingleUse},"));
    player.move_mouse(player.centre_of(3, 0));
    player.click();
    assert_eq!(player.route(), "");
    assert_eq!(player.drawn(|piece| piece == Piece::Target(Ink::Gold)), 1);
    player.click();
    assert_eq!(player.route(), "RRR");
}

#[test]
fn a_shorter_way_that_cannot_be_undone_is_shown_beside_the_safe_one() {
    let fields = "pocket: \"a\", locks: {'A': SingleUse},";
    for (shift, route) in [(ButtonState::Released, "RR"), (ButtonState::Pressed, "DRRU")] {
        let mut player = Player::playing(&level(&["@A.#", "...$"], fields));
        player.point_at(2, 0);
        player.sees("The gold way saves 2 moves, but cannot be undone.");
        assert_eq!(player.drawn(|piece| matches!(piece, Piece::Step(_, Ink::Gold))), 2);
        assert_eq!(player.drawn(|piece| matches!(piece, Piece::Step(_, Ink::Plain))), 4);
        player.key_event(KeyCode::ShiftLeft, Key::Shift, shift);
        player.frames(2);
        player.click();
        player.until(|player| player.thief() == Pos::new(2, 0));
        assert_eq!(player.route(), route);
    }
}

#[test]
fn a_pasted_route_is_replayed_and_counts_as_hints() {
    let mut player = Player::playing(&level(CORRIDOR, ""));
    player.app.world_mut().trigger(PastedRoute("rr".into()));
    player.wait_for("move 2 is blocked: door A needs key a");
    player.app.world_mut().trigger(PastedRoute("ll rrrrrrr\n".into()));
    player.wait_for("Perfect heist");
    player.sees("Reached with hints.");
}

#[test]
fn a_large_level_follows_the_thief_and_has_an_overview() {
    let mut rows = vec![".".repeat(200); 100];
    rows[0].replace_range(..1, "@");
    rows[99].replace_range(..1, "$");
    let mut player = Player::playing(&format!("(map: {rows:?})"));
    let window = Rect::new(0.0, 0.0, 1280.0, 720.0);
    player.walk(&"R".repeat(150));
    player.frames(20);
    assert!(window.contains(player.centre_of(150, 0)) && !window.contains(player.centre_of(0, 0)));
    player.press("m");
    assert!(window.contains(player.centre_of(0, 0)) && window.contains(player.centre_of(199, 99)));
    let overview = player.get::<View>().tile_side();
    player.press("+ + +");
    assert!(player.get::<View>().tile_side() > overview);
}

#[test]
fn a_saved_file_is_reloaded_and_a_broken_one_is_explained() {
    let mut player = Player::playing(&level(CORRIDOR, ""));
    player.walk("L");
    fs::write(player.file(), "Level(\n  pockit: \"a\",\n  map: [\"@$\"])").unwrap();
    player.wait_for("Line 2");
    player.sees("Did you mean `pocket`?");
    player.walk("L");

    let temporary = player.folder.path().join(".level.tmp");
    fs::write(&temporary, level(&["a.@A$!"], "")).unwrap();
    fs::rename(temporary, player.file()).unwrap();
    player.wait_for("|MOVES|2|PAR|7|");
    player.does_not_see("Line 2");
}

#[test]
fn reloading_outlasts_the_removal_of_the_folder() {
    let mut player = Player::at_title();
    let folder = player.folder.path().join("checkout");
    let write = |row| {
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("a.ron"), level(&[row], "")).unwrap();
    };
    write("@.$");
    player.drop_file(&folder.join("a.ron"));
    fs::remove_dir_all(&folder).unwrap();
    player.wait_for("Cannot read the file");
    write("@..$");
    player.wait_for("|PAR|3|");
    for (row, par) in [("@...$", "|PAR|4|"), ("@....$", "|PAR|5|"), ("@.....$", "|PAR|6|")] {
        fs::remove_dir_all(&folder).unwrap();
        write(row);
        player.wait_for(par);
    }
}

#[test]
fn a_broken_file_is_explained_and_opens_once_it_is_mended() {
    let mut player = Player::playing("Level(map: [\"@$\"");
    player.sees("level.ron|Line 1: ");
    player.does_not_see("Skip");
    fs::write(player.file(), level(&[".$"], "")).unwrap();
    player.wait_for("has no start");
    fs::write(player.file(), level(&["@.$"], "")).unwrap();
    player.wait_for("|PAR|2|");
    assert_eq!(player.place(), (Screen::Play, Menu::None));
}

#[test]
fn broken_levels_in_a_pack_can_be_skipped() {
    let mut player = Player::at_title();
    let folder = player.folder.path().join("pack");
    fs::create_dir(&folder).unwrap();
    for (name, row) in [("1.ron", "@$"), ("2.ron", ".$"), ("3.ron", "@?"), ("4.ron", "@...$")] {
        fs::write(folder.join(name), level(&[row], "")).unwrap();
    }
    player.drop_file(&folder);
    player.walk("R");
    player.click_on("Next level");
    for fault in ["2.ron|Line 1: the map has no start", "3.ron|Line 1"] {
        player.sees(fault);
        player.click_on("Skip to the next level");
    }
    player.sees("|PAR|4|");
}

#[test]
fn the_whole_campaign_is_won_with_three_stars_and_nothing_piles_up() {
    let mut player = Player::at_title();
    for job in campaign::levels() {
        let board = job.level.board();
        let route = solve(board, &board.start_state(), &Budget::default()).plan.unwrap().route;
        // The route is typed straight after the press that opens its level.
        player.tap(&format!("Enter {}", arrows(&route.to_string())));
        player.frames(3);
        player.until(|player| player.place() == (Screen::Play, Menu::Result));
        player.settle();
        player.sees(&format!("|{}|", job.level.name()));
        player.sees("Perfect heist");
        player.sees("|SCORE|100|");
        assert_eq!(player.route(), route.to_string());
    }
    player.sees("That was the last job.");

    let mut census = || {
        player.click_on("Try again");
        player.frames(30);
        let count = player.app.world().entities().count_spawned();
        let board = &campaign::levels().last().unwrap().level.board();
        player.walk(
            &solve(board, &board.start_state(), &Budget::default()).plan.unwrap().route.to_string(),
        );
        player.frames(30);
        count
    };
    census();
    assert_eq!(census(), census());
}
