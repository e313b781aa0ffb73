//! The menus, by keyboard, mouse and gamepad.

use std::{
    collections::{BTreeSet, HashSet},
    fs,
};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, NativeKeyCode},
    },
    input_focus::tab_navigation::TabIndex,
    prelude::{GamepadButton::*, *},
    reflect::Typed,
    ui::CalculatedClip,
};
use keyheist::{
    game::{Menu, Screen, Workers},
    launch::Launch,
    library::campaign,
};
use tempfile::TempDir;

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
    player.click_on(jobs[3].level.name());
    assert_eq!(player.place(), (Screen::Lobby, Menu::Levels));
    player.click_on(jobs[2].level.name());
    assert_eq!(player.place(), (Screen::Play, Menu::None));
}

#[test]
fn the_keyboard_enters_the_chapters_at_the_one_on_show() {
    let chapters = campaign::chapters();
    let mut player = Player::at_title();
    player.press("Down Enter Down Left");
    assert!(player.focused_text().contains(chapters[0].title), "{}", player.focused_text());
    player.press("Down");
    player.sees(chapters[1].levels[0].level.name());
    player.does_not_see(chapters[0].levels[0].level.name());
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
    player.sees(campaign::chapters()[0].levels[1].level.name());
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
    player.sees("11-broken.ron|Line 1");
    player.click_on("Cancel");
    player.click_on("Levels");
    player.sees("This file has errors");
}

/// A game in play, on one of the player's own levels.
fn playing_own_level() -> Player {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("data/levels/mine.ron");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, level(&["@.$"], "")).unwrap();
    Player::launch(folder, Launch::Play { path, json: false })
}

#[test]
fn levels_calls_an_unproven_par_the_best_known() {
    let mut player = playing_own_level();
    player.walk("RR");
    player.click_on("Levels");
    assert_eq!(player.focused_text(), "|Mine|2 moves, par 2|");

    let folder = player.close();
    let progress = folder.path().join("data/progress.ron");
    let unproven = fs::read_to_string(&progress).unwrap().replace("proven: true", "proven: false");
    fs::write(progress, unproven).unwrap();
    let mut player = Player::launch(folder, Launch::Title);
    player.click_on("Levels");
    player.click_on("My levels");
    player.click_on("2 moves, best known 2");
    assert_eq!(player.place(), (Screen::Play, Menu::None));
}

/// No path can name a folder this deep, so not even an administrator can search it.
#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_searched_is_reported_beside_the_other_levels() {
    let mut player = playing_own_level();
    let [deep, outer] = ["data/levels/deep", "outer"].map(|name| player.folder.path().join(name));
    fs::create_dir(&deep).unwrap();
    for _ in 0..25 {
        fs::create_dir(&outer).unwrap();
        fs::rename(&deep, outer.join("d".repeat(200))).unwrap();
        fs::rename(&outer, &deep).unwrap();
    }
    player.press("Esc Down Enter");
    player.sees("levels/deep/ddd");
    player.sees("|Mine|");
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

/// Opens each menu in turn, and fails if the game has one that it leaves out.
fn visit_every_menu(player: &mut Player, mut inspect: impl FnMut(&mut Player)) {
    let tour = [
        ("", Menu::Title),
        ("Down Enter", Menu::Levels),
        ("Esc Down Down Enter", Menu::Random),
        ("Esc F1", Menu::Help),
        ("Esc Down Down Down Enter", Menu::Settings),
        ("Down Down Down Down Enter", Menu::Controls),
        ("Enter", Menu::Rebind),
        ("Esc Esc Esc Tab Tab Enter Esc", Menu::Pause),
        ("Esc F5 F2", Menu::Details),
        ("Esc F1", Menu::Help),
        ("Esc Ctrl+o", Menu::OpenFile),
        ("Esc Ctrl+Shift+s", Menu::SaveAs),
        ("Esc Esc Down Down Enter", Menu::Question),
    ];
    let mut visited = BTreeSet::new();
    let mut visit = |player: &mut Player, keys: &str, menu: Menu| {
        player.press(keys);
        assert_eq!(player.place().1, menu, "after {keys}");
        player.frames(30);
        inspect(player);
        visited.insert(format!("{menu:?}"));
    };
    tour.into_iter().for_each(|(keys, menu)| visit(player, keys, menu));
    player.press("Esc Esc");
    fs::write(player.file(), "Level(").unwrap();
    player.drop_file(&player.file());
    visit(player, "", Menu::BrokenFile);
    player.press("Esc Esc");
    player.click_on("Title screen");
    fs::write(player.file(), level(&["@.$"], "")).unwrap();
    player.drop_file(&player.file());
    visit(player, "Right Left Right Right", Menu::Result);
    player.click_on("Review");
    visit(player, "", Menu::Review);

    let all = Menu::type_info().as_enum().unwrap().variant_names().iter();
    assert_eq!(visited, all.filter(|&&name| name != "None").map(|&name| name.into()).collect());
}

#[test]
fn every_menu_fits_the_smallest_window() {
    let mut player = Player::at_title();
    player.resize(800.0, 600.0);
    visit_every_menu(&mut player, |player| {
        let (menu, world) = (player.place().1, player.app.world_mut());
        let mut nodes =
            world.query_filtered::<(&ComputedNode, &UiGlobalTransform), Without<CalculatedClip>>();
        let window = Rect::new(0.0, 0.0, 800.0, 600.0).inflate(1.0);
        for (node, place) in nodes.iter(world).filter(|(node, _)| !node.is_empty()) {
            let area = Rect::from_center_size(place.translation, node.size());
            assert_eq!(window.union(area), window, "in {menu:?}");
        }
    });
}

#[test]
fn in_every_menu_tab_goes_round_the_widgets_on_show() {
    visit_every_menu(&mut Player::at_title(), |player| {
        let (menu, first, world) = (player.place().1, player.focus(), player.app.world_mut());
        let mut widgets = world.query_filtered::<(Entity, &ComputedNode), With<TabIndex>>();
        let shown = widgets.iter(world).filter(|(_, node)| !node.is_empty());
        let shown: HashSet<_> = shown.map(|(entity, _)| entity).collect();
        assert!(shown.contains(&first), "{menu:?} opens with no focus");
        // One would bind the key, and the other changes its cards on the way.
        if !matches!(menu, Menu::Rebind | Menu::Levels) {
            let tab = |_| {
                player.press("Tab");
                player.focus()
            };
            assert_eq!((0..shown.len()).map(tab).collect::<HashSet<_>>(), shown, "in {menu:?}");
            assert_eq!(player.focus(), first);
        }
    });
}

#[test]
fn going_back_returns_to_the_button_that_left() {
    let mut player = Player::at_title();
    player.click_on("Settings");
    player.click_on("Controls");
    player.click_on("RB");
    for left_by in ["|RB|", "|Controls|", "|Settings|"] {
        player.press("Esc");
        assert_eq!(player.focused_text(), left_by);
    }
}

#[test]
fn a_new_value_keeps_the_widgets_their_focus_and_their_scroll() {
    let mut player = Player::at_title();
    let widgets = |player: &Player| {
        let (focus, world) = (player.focus(), player.app.world());
        let parent = |&node: &Entity| world.get::<ChildOf>(node).map(ChildOf::parent);
        let page = |node| std::iter::successors(Some(node), parent).last();
        let mut nodes = world.try_query::<(Entity, &ScrollPosition)>().unwrap();
        let nodes = nodes.iter(world).filter(|&(node, _)| page(node) == page(focus));
        (focus, nodes.map(|(node, scroll)| (node, scroll.y as u32)).collect::<BTreeSet<_>>())
    };
    player.click_on("Settings");
    let before = widgets(&player);
    player.press("Right");
    player.sees("|80%|");
    assert_eq!(widgets(&player), before);

    let mut player = Player::playing(&level(&["@$ABCDEFGHIJKLMNOPQRSTUVWXYZ"], ""));
    player.press("F5 F2 Shift+Tab Shift+Tab");
    let before = widgets(&player);
    assert!(before.1.iter().any(|&(_, scroll)| scroll > 0), "nothing is scrolled");
    player.press("Right");
    assert_eq!(player.focused_text(), "|Lock Z|‹|All keys|›|");
    assert_eq!(widgets(&player), before);
}

#[test]
fn buttons_and_help_follow_a_rebinding_and_the_device() {
    let mut player = Player::playing(&level(&["@.$"], ""));
    player.sees("|H|Hint|");
    player.press("Esc");
    player.click_on("Settings");
    player.click_on("Controls");
    player.click_on("H");
    player.press("k Esc Esc F1");
    player.sees("|K|Hint|");
    player.sees("|Hint|K|");
    player.press_pad(&[DPadUp]);
    player.sees("|X|Hint|");
    player.sees("|Hint|X|");
}

#[test]
fn the_first_levels_advice_names_the_players_own_keys() {
    let mut player = Player::at_title();
    player.press("Enter");
    player.sees("Move with ↑ ← ↓ →, W A S D or a click.");
    player.press("Esc");
    player.click_on("Settings");
    player.click_on("Controls");
    player.click_on("→,  D");
    player.press("k");
    player.sees("Move with ↑ ← ↓ K or a click.");
}

#[test]
fn help_and_a_broken_files_faults_scroll_by_keyboard_and_gamepad() {
    let scrolled = |player: &mut Player| -> f32 {
        let world = player.app.world_mut();
        world.query::<&ComputedNode>().iter(world).map(|node| node.scroll_position.y).sum()
    };
    let mut helped = Player::at_title();
    helped.press("F1");
    let broken = Player::playing(&level(&["@?$", "%..", ".&.", "..=", "é.."], ""));
    for mut player in [helped, broken] {
        // So low that both overflow.
        player.resize(1000.0, 75.0);
        player.settle();
        player.press("Down");
        assert!(scrolled(&mut player) > 0.0, "{}", player.text());
        player.press(&"Down ".repeat(40));
        player.press_pad(&[DPadDown]);
        let end = scrolled(&mut player);
        player.press_pad(&[DPadUp]);
        assert!(scrolled(&mut player) < end, "presses past the end were stored up");
    }
}

/// A game in play, whose saved settings have these bindings.
fn with_stored_bindings(bindings: &str) -> Player {
    let (folder, text) = (TempDir::new().unwrap(), level(&["@...$"], ""));
    let path = folder.path().join("level.ron");
    fs::write(&path, text).unwrap();
    fs::create_dir(folder.path().join("data")).unwrap();
    let progress = format!("(version: 1, data: (settings: (bindings: {{{bindings}}})))");
    fs::write(folder.path().join("data/progress.ron"), progress).unwrap();
    Player::launch(folder, Launch::Play { path, json: false })
}

#[test]
fn stored_bindings_load_and_are_written_in_the_same_form() {
    let mut player = with_stored_bindings(
        r#""right": ["key KeyK K", "pad Other(3)"], "undo": ["letter Q"],
        "left": ["key Unidentified(Xkb(248)) Fn"]"#,
    );
    player.press("k k d q u");
    player.press_pad(&[Other(3), DPadRight]);
    let code = KeyCode::Unidentified(NativeKeyCode::Xkb(248));
    for state in [ButtonState::Pressed, ButtonState::Released] {
        player.key_event(code, Key::Fn, state);
    }
    player.settle();
    assert_eq!(player.route(), "RRL");

    player.press("Esc");
    player.click_on("Settings");
    player.click_on("Controls");
    player.click_on("RB");
    player.press_pad(&[South]);
    player.click_on("X");
    player.press("Esc Left Enter w");
    let player = player.relaunch(Launch::Title);
    let saved = fs::read_to_string(player.folder.path().join("data/progress.ron")).unwrap();
    let saved = saved.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(saved.contains(r#""redo": [ "letter Y", "pad South", ]"#), "{saved}");
    assert!(saved.contains(r#""hint": [ "pad West", "key KeyW W", ]"#), "{saved}");
}

#[test]
fn a_binding_that_cannot_be_read_keeps_the_defaults() {
    let mut player = with_stored_bindings(
        r#""undo": ["KeyU", "West"], "right": ["key Nowhere N", "pad North"], "redo": []"#,
    );
    player.press("d d d u u y");
    assert_eq!(player.route(), "RR");
    player.press_pad(&[East, East, North]);
    assert_eq!(player.route(), "R");
}

#[test]
fn a_job_that_panics_fails_with_a_message_and_the_game_goes_on() {
    let mut player = Player::playing(&level(&["@.$"], ""));
    let job = player.get::<Workers>().start::<()>(|_| panic!("on purpose"));
    player.settle();
    assert!(job.has_failed());
    player.sees("A bug in Keyheist stopped some work");
    player.walk("R");
    assert_eq!(player.route(), "R");
}
