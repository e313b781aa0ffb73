//! The real program in a real window, under Xvfb and Mesa's software Vulkan.

#![cfg(all(feature = "game", target_os = "linux"))]

mod desktop;

use std::fs;

use desktop::{Desktop, Screen};
use keyheist::{
    library::campaign,
    picture::{Ink, NIGHT, Rgb},
    solver::{Budget, solve},
};

const OFFICE: &str = include_str!("office.ron");
const BEST: &str = "RDURRRRUDDD";
const WALL_TOP: Rgb = Rgb(0x20264a);

fn playing(level: &str) -> Desktop {
    let mut desktop = Desktop::new();
    fs::write(desktop.file("office.ron"), level).unwrap();
    desktop.open(&["play", "office.ron", "--json"]);
    desktop
}

#[test]
#[ignore = "needs Xvfb and xdotool, which scripts/test installs"]
fn a_route_typed_at_8_ms_a_key_wins_and_the_tiles_are_drawn() {
    let desktop = playing(OFFICE);
    desktop.wait_until(|screen| screen.count(WALL_TOP) > 50_000 && screen.count(NIGHT) > 50_000);
    desktop.walk(&("LR".repeat(40) + BEST));
    let review = desktop.next_review();
    assert_eq!(
        (&review["moves"], &review["par"], &review["stars"]),
        (&91.into(), &11.into(), &1.into())
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool, which scripts/test installs"]
fn a_huge_map_is_drawn_from_near_and_afar_and_from_near_again() {
    let mut rows = vec!["..#".repeat(100); 300];
    rows[0].replace_range(..2, "@$");
    let desktop = playing(&format!("(map: {rows:?})"));
    let is_near = |screen: &Screen| screen.count(WALL_TOP) > 100_000;
    desktop.wait_until(is_near);
    desktop.keys("m");
    desktop.wait_until(|screen| (500_000..850_000).contains(&screen.count(NIGHT)));
    desktop.keys("m");
    desktop.wait_until(is_near);
}

#[test]
#[ignore = "needs Xvfb and xdotool, which scripts/test installs"]
fn a_tap_after_the_window_has_slept_is_one_step() {
    let desktop = playing(r#"(map: ["@...$"])"#);
    for _ in 0..4 {
        std::thread::sleep(std::time::Duration::from_millis(900));
        desktop.xdotool(&[
            "keydown", "Right", "sleep", "0.08", "keyup", "Right", "key", "Left", "Right",
        ]);
    }
    assert_eq!(desktop.next_review()["moves"], 10);
}

#[test]
#[ignore = "needs Xvfb and xdotool, which scripts/test installs"]
fn the_mouse_a_hint_and_the_review() {
    let desktop = playing(OFFICE);
    let (advice, fault) = (Ink::Advice.rgb(), Ink::Fault.rgb());
    let decoy = Rgb(0x5db7ff); // The blue of key b.
    let (x, y) = desktop.wait_until(|screen| screen.count(decoy) > 300).centre_of(decoy);
    assert_eq!(desktop.screen().count(advice), 0);
    desktop.click(x, y);
    desktop.wait_until(|screen| screen.count(decoy) < 300 && screen.centre_of(decoy).1 < 60);

    desktop.keys("h h");
    desktop.wait_until(|screen| screen.count(advice) > 500);
    desktop.walk("DDRRURRRRUDDD");
    assert_eq!(desktop.next_review()["mistakes"][0]["cost"], 4);

    desktop.keys("Return");
    desktop.wait_until(|screen| screen.count(fault) > 100 && screen.count(advice) == 0);
    desktop.keys("Down Down Return");
    desktop.wait_until(|screen| screen.count(advice) > 100);
}

#[test]
#[ignore = "needs Xvfb and xdotool, which scripts/test installs"]
fn the_menus_lead_to_a_level_and_a_kill_loses_no_move() {
    let job = &campaign::chapters()[0].levels[1];
    let board = job.level.board();
    let route =
        solve(board, &board.start_state(), &Budget::default()).plan.unwrap().route.to_string();
    let (before, after) = route.split_at(route.len() / 2);
    let mut desktop = Desktop::new();
    let saved = desktop.file("data/progress.ron");
    let is_saved = |moves: &str| {
        fs::read_to_string(&saved).is_ok_and(|save| save.contains(&format!("\"{moves}\"")))
    };

    desktop.open(&[]);
    desktop.keys("Down Return Right Return");
    desktop.walk(before);
    desktop.wait_until(|_| is_saved(before));

    desktop.open(&[]);
    desktop.keys("Return");
    desktop.walk(after);
    desktop.wait_until(|screen| is_saved(&route) && screen.count(Ink::Gold.rgb()) > 4000);
}

#[test]
#[ignore = "needs Xvfb and xdotool, which scripts/test installs"]
fn a_level_drawn_in_the_editor_survives_a_kill_and_passes_the_checker() {
    let mut desktop = Desktop::new();
    desktop.open(&["edit", "new.ron"]);
    // A wall across the room with a door in it, and its key.
    desktop.keys("Right Right Right Right Right Right 3 space Down Down Down Down Down Down space");
    desktop.keys("1 Up Up Up Up Up C space Left Left Left c space");
    let drafts = desktop.file("data/drafts.ron");
    desktop.wait_until(|_| {
        fs::read_to_string(&drafts).is_ok_and(|drafts| drafts.contains("#.@.c..C..$.#"))
    });

    desktop.open(&["edit", "new.ron"]);
    desktop.keys("F5");
    desktop.walk("RRRRRRRRLLLLDDDDDD");
    desktop.wait_until(|screen| screen.count(Ink::Gold.rgb()) > 4000);
    desktop.keys("F5 ctrl+s");
    desktop.wait_until(|_| desktop.file("new.ron").exists());
    let checked =
        desktop.program(&["check", "new.ron", "--deny-warnings", "--json"]).output().unwrap();
    assert!(checked.status.success());
    assert!(String::from_utf8_lossy(&checked.stdout).contains("\"par\":18"));
}

#[test]
#[ignore = "needs Xvfb and xdotool, which scripts/test installs"]
fn a_missing_display_or_driver_gets_a_plain_message() {
    let desktop = Desktop::new();
    let no_display = desktop.program(&[]).env_remove("DISPLAY").output().unwrap();
    let no_driver = desktop.program(&[]).env("VK_ICD_FILENAMES", "none.json").output().unwrap();
    for (output, cause) in [(no_display, "no display"), (no_driver, "no graphics driver")] {
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains(cause) && !message.contains("panicked"), "{message}");
        assert_eq!(output.status.code(), Some(2));
    }
}
