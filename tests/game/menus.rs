//! The menus, by keyboard, mouse and gamepad.

use std::fs;

use bevy::{
    prelude::{GamepadButton::*, *},
    ui::CalculatedClip,
};
use keyheist::{
    game::{Menu, Screen},
    launch::Launch,
    library::campaign,
};

use crate::harness::{Player, level};

#[test]
fn one_press_starts_play() {
    let mut player = Player::at_title();
    player.press("Enter");
    assert_eq!(player.place(), (Screen::Play, Menu::None));
    player.sees(&campaign::chapters()[0].levels[0].level.draft().briefing);
}

#[test]
fn several_levels_are_open_at_a_time_but_not_all() {
    let jobs = &campaign::chapters()[0].levels;
    let mut player = Player::at_title();
    player.click_on("Levels");
    player.click_on(&jobs[3].level.name());
    assert_eq!(player.place(), (Screen::Lobby, Menu::Levels));
    player.click_on(&jobs[2].level.name());
    assert_eq!(player.place(), (Screen::Play, Menu::None));
}

#[test]
fn a_gamepad_alone_gets_everywhere() {
    let mut player = Player::playing(&level(&["@.$"], ""));
    player.press_pad(&[DPadRight, East, RightTrigger, West]);
    assert_eq!(player.route(), "R");
    player.sees("|B|Undo|");
    player.sees("Par is still on");
    player.press_pad(&[Start, DPadDown, South]);
    assert_eq!(player.place(), (Screen::Lobby, Menu::Levels));
    player.press_pad(&[DPadRight, South]);
    player.sees(&campaign::chapters()[0].levels[1].level.name());
    assert_eq!(player.place(), (Screen::Play, Menu::None));
}

#[test]
fn a_rebinding_shows_its_conflict_and_is_kept() {
    let mut player = Player::playing(&level(&["@.$"], ""));
    player.press("Esc");
    player.click_on("Settings");
    player.click_on("Controls");
    player.click_on("→,  D");
    player.press("h");
    player.sees("H  (also Hint)");
    player.press("Enter k");
    player.does_not_see("(also");

    let path = player.file();
    let mut player = player.relaunch(Launch::Play { path, json: false });
    player.press("d k");
    assert_eq!(player.route(), "R");
}

#[test]
fn settings_change_by_keyboard_and_are_kept() {
    let mut player = Player::at_title();
    player.press("Down Down Down Down Down Down Enter Left Left Down Right Down Down Enter");
    let chosen =
        "|Volume|‹|50%|›|Interface size|‹|110%|›|Full screen|‹|Off|›|Reduced motion|‹|On|›|";
    player.sees(chosen);
    let mut player = player.relaunch(Launch::Title);
    player.click_on("Settings");
    player.sees(chosen);
    assert_eq!(player.get::<UiScale>().0, 1.1);
}

#[test]
fn a_dropped_folder_plays_as_a_pack_in_order() {
    let mut player = Player::at_title();
    let pack = player.folder.path().join("pack");
    fs::create_dir(&pack).unwrap();
    fs::write(pack.join("2-early.ron"), level(&["@$"], "")).unwrap();
    fs::write(pack.join("10-late.ron"), level(&["$@"], "")).unwrap();
    fs::write(pack.join("11-broken.ron"), "Level(").unwrap();
    player.drop_file(&pack);
    player.sees("|Early|");
    player.press("Right Enter");
    player.sees("|Late|");
    player.press("Left Enter");
    player.sees("11-broken.ron, line 1");
    player.click_on("Levels");
    player.sees("This file has errors");
}

#[test]
fn a_random_heist_shows_its_seed_and_the_daily_one_opens() {
    let mut player = Player::at_title();
    player.click_on("Random heist");
    player.press("Up Right Down Enter");
    player.wait_for("· HARD|");
    player.sees("|SEED ");
    player.press("Esc");
    player.click_on("Title screen");
    player.click_on("Daily heist");
    player.wait_for("|TODAY'S HEIST · SEED ");
}

#[test]
fn every_menu_fits_the_smallest_window() {
    let mut player = Player::at_title();
    player.resize(800.0, 600.0);
    let visits = ["F1", "Esc Down Enter", "Enter", "Esc", "Esc F5", "F2", "Esc F1"];
    for keys in visits {
        player.press(keys);
        let world = player.app.world_mut();
        let mut buttons =
            world.query_filtered::<(&ComputedNode, &UiGlobalTransform), (With<Button>, Without<CalculatedClip>)>();
        for (node, place) in buttons.iter(world) {
            let corner = place.translation + node.size() / 2.0;
            assert!(corner.x <= 800.5 && corner.y <= 600.5, "{corner} after {keys}");
        }
    }
    assert_eq!(player.place(), (Screen::Editor, Menu::Help));
}
