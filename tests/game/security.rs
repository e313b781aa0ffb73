//! Dogs, shutters, switches, glass and detectors on screen.

use bevy::prelude::*;
use keyheist::{
    picture::{Fixture, FixtureKind, Ink, Piece, Posture, Stance},
    rules::{Direction, Pos},
};

use crate::harness::{Player, level};

/// After a step right and one back, the dog is at 4 and another step left would be the last.
const CORRIDOR: &[&str] = &["&......@..$"];
/// The dog comes as far as the wall.
const PEN: &[&str] = &["&.#@....$"];
/// Long enough for a dog to run, bark and strain.
const A_WHILE: usize = 40;

fn playing(rows: &[&str]) -> Player {
    Player::playing(&level(rows, ""))
}

fn is_dog(piece: Piece) -> bool {
    matches!(piece, Piece::Dog(_))
}

fn is_ghost_dog(piece: Piece) -> bool {
    matches!(piece, Piece::GhostDog(_))
}

fn places(player: &mut Player, piece: Piece) -> Vec<(i32, i32)> {
    player.places_of(|it| it == piece)
}

fn engaged(kind: FixtureKind) -> Piece {
    Piece::Fixture(Fixture::at_rest(kind, true))
}

/// Taps keys, and returns each posture that a dog then goes through.
fn postures_after(player: &mut Player, keys: &str) -> Vec<Posture> {
    use Posture::*;
    player.tap(keys);
    let mut seen = Vec::new();
    for _ in 0..A_WHILE {
        player.frames(1);
        seen.extend([Watch, Reach, Gather, Strain, Bark, Leap].into_iter().find(|&posture| {
            player.drawn(|piece| matches!(piece, Piece::Dog(Stance(it, _)) if it == posture)) > 0
        }));
    }
    seen.dedup();
    seen
}

fn reduce_motion(player: &mut Player) {
    player.press("Esc");
    player.click_on("Settings");
    player.press("Down Down Down Enter");
    player.sees("|Reduced motion|‹|On|");
    player.press("Esc Esc");
}

#[test]
fn a_dog_trots_two_steps_and_backs_up_on_undo() {
    use Posture::*;
    let mut player = playing(CORRIDOR);
    assert_eq!(postures_after(&mut player, "Right"), [Watch, Reach, Gather, Reach, Gather, Watch]);
    assert_eq!(player.places_of(is_dog), [(2, 0)]);

    assert!(postures_after(&mut player, "z").contains(&Reach));
    assert_eq!(player.places_of(is_dog), [(0, 0)]);
    assert!(postures_after(&mut player, "y").contains(&Reach));
    player.press("r");
    assert_eq!(player.places_of(is_dog), [(0, 0)]);
}

#[test]
fn a_held_dog_barks_and_strains_but_not_on_every_move() {
    use Posture::*;
    let mut player = playing(PEN);
    assert!(postures_after(&mut player, "Right").ends_with(&[Bark, Watch, Bark, Watch, Strain]));
    for keys in ["Left", "Right", "Left"] {
        assert_eq!(postures_after(&mut player, keys), [Strain]);
    }
    assert_eq!(player.drawn(|piece| piece == Piece::Woof), 0);

    player.press("r");
    player.tap("Right");
    player.until(|player| player.drawn(|piece| piece == Piece::Woof) == 1);
}

#[test]
fn a_punished_move_is_marked_before_and_shows_the_lunge_after() {
    let mut player = playing(CORRIDOR);
    assert_eq!(places(&mut player, Piece::Jaws), []);
    player.walk("RL");
    assert_eq!(places(&mut player, Piece::Jaws), [(6, 0)]);

    assert!(postures_after(&mut player, "Left").contains(&Posture::Leap));
    player.sees("A dog would catch");
    assert_eq!((player.route().as_str(), player.places_of(is_dog)), ("RL", vec![(4, 0)]));
    assert_eq!(player.drawn(|piece| matches!(piece, Piece::Prints(_, Ink::Fault))), 2);
    player.press("z");
    assert_eq!(player.drawn(|piece| matches!(piece, Piece::Prints(..) | Piece::Jaws)), 0);
}

#[test]
fn a_lunge_opens_what_the_refused_move_would_have_opened() {
    let is_open = |player: &mut Player| {
        let open_shutter = Fixture::at_rest(FixtureKind::Shutter, false);
        player.doors().contains(&(Pos::new(1, 0), true))
            || player.fixtures().contains(&(Pos::new(1, 0), open_shutter))
    };
    for row in ["&Aa@$", "&=/@$"] {
        let mut player = playing(&[row]);
        player.tap("Left");
        player.frames(3);
        assert!(is_open(&mut player), "{row}");
        player.frames(A_WHILE);
        assert!(!is_open(&mut player), "{row}");
    }
}

#[test]
fn no_press_waits_for_a_dog() {
    let mut player = playing(CORRIDOR);
    player.walk("RL");
    player.tap("Left");
    player.frames(3);
    player.tap("Right");
    player.frames(1);
    assert_eq!((player.route().as_str(), player.dogs()), ("RLR", vec![Pos::new(6, 0)]));
    player.frames(A_WHILE);
    assert_eq!(player.places_of(is_dog), [(6, 0)]);
}

#[test]
fn each_next_move_has_its_key_where_the_dog_would_go() {
    let mut player = playing(&["&....", ".....", ".....", ".....", ".@..$"]);
    player.press_pad(&[GamepadButton::DPadRight, GamepadButton::East]);
    player.frames(A_WHILE);
    assert_eq!(places(&mut player, Piece::Paw), [(2, 0), (1, 1), (0, 2)]);
    for (way, place) in
        [(Direction::Right, (2, 0)), (Direction::Up, (1, 1)), (Direction::Left, (0, 2))]
    {
        assert_eq!(places(&mut player, Piece::ArrowKey(way)), [place]);
    }
}

#[test]
fn a_paw_has_no_key_if_every_move_sends_the_dog_there() {
    let mut player = playing(&["&.......@.$"]);
    player.frames(A_WHILE);
    assert_eq!(places(&mut player, Piece::Paw), [(2, 0)]);
    assert_eq!(player.places_of(|piece| matches!(piece, Piece::ArrowKey(_))), []);
}

#[test]
fn pointing_shows_where_the_dog_ends_up_and_a_click_never_meets_it() {
    let mut player = playing(CORRIDOR);
    player.point_at(9, 0);
    assert_eq!(player.places_of(is_ghost_dog), [(4, 0)]);
    assert_eq!(places(&mut player, Piece::Target(Ink::Gold)), [(8, 0)]);
    assert_eq!(places(&mut player, Piece::Paw), []);

    player.point_at(3, 0);
    player.click();
    player.sees("no safe, direct way");
    player.walk("RL");
    player.point_at(6, 0);
    player.click();
    player.sees("A dog would catch");
    assert_eq!(player.route(), "RL");
}

#[test]
fn shutters_move_with_the_switch_when_the_dog_gets_to_it() {
    let mut player = playing(&["&./#@..=$", "####:####"]);
    let shut = engaged(FixtureKind::Shutter);
    player.tap("Right");
    player.frames(3);
    assert_eq!(places(&mut player, shut), [(7, 0)]);
    player.frames(A_WHILE);
    assert_eq!(places(&mut player, shut), [(4, 1)]);
    assert_eq!(places(&mut player, engaged(FixtureKind::Switch)), [(2, 0)]);
    player.press("z");
    assert_eq!(places(&mut player, shut), [(7, 0)]);
    assert_eq!(places(&mut player, engaged(FixtureKind::Switch)), []);
}

#[test]
fn glass_falls_in_behind_the_thief_and_a_key_lights_the_detector() {
    let mut player = playing(&["@~a%", "...$"]);
    let (broken, barred) = (engaged(FixtureKind::Glass), engaged(FixtureKind::Detector));
    let at_start = player.fixtures();
    player.walk("R");
    assert_ne!(player.fixtures(), at_start);
    assert_eq!((places(&mut player, broken), places(&mut player, barred)), (vec![], vec![]));
    player.walk("RR");
    player.sees("The detector");
    assert_eq!(places(&mut player, broken), [(1, 0)]);
    assert_eq!(places(&mut player, barred), [(3, 0)]);

    player.press("z z");
    for (pos, fixture) in at_start {
        assert_eq!(places(&mut player, Piece::Fixture(fixture)), [(pos.x, pos.y)]);
    }
}

#[test]
fn with_reduced_motion_all_is_in_place_at_once_and_the_lunge_is_a_still() {
    let mut player = playing(&["&~.....@..$"]);
    reduce_motion(&mut player);
    player.tap("Right");
    player.frames(1);
    assert_eq!(player.places_of(is_dog), [(2, 0)]);
    assert_eq!(places(&mut player, engaged(FixtureKind::Glass)), [(1, 0)]);
    assert_eq!(postures_after(&mut player, "Left Left"), [Posture::Watch]);
    assert_eq!(player.places_of(is_ghost_dog), [(6, 0)]);
}

#[test]
fn the_ghost_of_a_hint_is_chased_too() {
    let mut player = playing(CORRIDOR);
    player.press("h h");
    assert_eq!(player.places_of(is_ghost_dog), [(6, 0)]);
    player.tap("h");
    player.until(|player| player.places_of(is_ghost_dog) == [(3, 0)]);
    player.until(|player| player.drawn(is_ghost_dog) == 0);
    assert_eq!(player.places_of(is_dog), [(0, 0)]);
}

#[test]
fn the_review_replays_the_dog() {
    let mut player = playing(CORRIDOR);
    player.walk("RRR");
    player.click_on("Review");
    assert_eq!(player.places_of(is_dog), [(0, 0)]);
    assert!(postures_after(&mut player, "Right").contains(&Posture::Reach));
    assert_eq!(player.places_of(is_dog), [(2, 0)]);
    assert_eq!(player.drawn(|piece| matches!(piece, Piece::Paw | Piece::Jaws)), 0);
}
