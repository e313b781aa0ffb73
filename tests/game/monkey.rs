//! Seeded random input through the whole game. `KEYHEIST_MONKEY_INPUTS` lengthens the run.

use std::{collections::HashSet, env, fs, ops::Deref};

use bevy::{input::ButtonState, prelude::*};
use keyheist::{
    game::{
        Menu, Screen,
        editor::Editor,
        play::InPlay,
        stage::{Dog, Stage},
    },
    generate::{Difficulty, Recipe, generate},
    launch::Launch,
    picture::{Fixture, Piece, Posture, Stance},
    session::Tip,
};
use rand::{
    RngExt, SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};
use rand_chacha::ChaCha8Rng;

use crate::harness::{Player, arrows, level};

/// No `/` or `~`, so that a typed file name stays inside the test's folder. No Ctrl+C, X or
/// V, with which a text field would use the desktop's clipboard.
const KEYS: &str = "Enter Enter Enter Space Space Esc Esc Tab z z y r h h h l m + - F1 F2 F3 F5 F5 Delete \
    1 2 3 4 5 6 7 # @ $ ! a A b B > ^ & = : % Ctrl+z Ctrl+y Ctrl+s Ctrl+Shift+s Ctrl+o Ctrl+n Ctrl+Right \
    Ctrl+Up Ctrl+Shift+Left Ctrl+Shift+Down Shift+Left";
const INPUTS_A_SEED: u64 = 1000;

#[test]
fn the_screen_always_agrees_with_the_rules() {
    let inputs: u64 =
        env::var("KEYHEIST_MONKEY_INPUTS").map_or(2000, |inputs| inputs.parse().unwrap());
    let (mut visited, mut has_been_chased) = (HashSet::new(), false);
    for seed in 0..inputs.div_ceil(INPUTS_A_SEED) {
        println!("seed {seed}");
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut player = match seed % 2 {
            0 => Player::playing(&random_level(&mut rng)),
            _ => Player::playing(&guarded_level(&mut rng)),
        };
        for _ in 0..INPUTS_A_SEED {
            act(&mut player, &mut rng);
            player.frames(rng.random_range(1..3));
            check(&mut player);
            visited.insert(player.place());
            has_been_chased |=
                player.drawn(|piece| matches!(piece, Piece::Dog(Stance(Posture::Reach, _)))) > 0;
        }
        player.relaunch(Launch::Title).does_not_see("damaged");
    }
    println!("{} screens and menus: {visited:?}", visited.len());
    assert!(has_been_chased || inputs <= INPUTS_A_SEED);
    assert!(
        [Screen::Play, Screen::Editor]
            .iter()
            .all(|&screen| visited.contains(&(screen, Menu::None)))
    );
}

fn random_level(rng: &mut ChaCha8Rng) -> String {
    match rng.random_range(0..6) {
        0 => level(&["$a@A$", ".>.<!"], "locks: {'A': SingleUse}, haul: 1,"),
        1 => level(&["@$"], "street: true,"),
        2 | 3 => guarded_level(rng),
        _ => generate(&Recipe::new(rng.random(), Difficulty::Easy)).to_ron(),
    }
}

/// A small room with every kind of security, strewn at random.
fn guarded_level(rng: &mut ChaCha8Rng) -> String {
    let mut tiles: Vec<_> = format!("{:.<54}", "@!$$&&//==::~~~%aA>########").chars().collect();
    tiles.shuffle(rng);
    format!("(map: {:?})", tiles.chunks(9).map(String::from_iter).collect::<Vec<_>>())
}

fn act(player: &mut Player, rng: &mut ChaCha8Rng) {
    let file = player.file();
    match rng.random_range(0..100) {
        0..35 => {
            let route: String = (0..rng.random_range(1..5))
                .map(|_| ['U', 'D', 'L', 'R'].choose(rng).unwrap())
                .collect();
            player.tap(&arrows(&route));
        }
        35..70 => player.tap(KEYS.split_whitespace().collect::<Vec<_>>().choose(rng).unwrap()),
        70..82 => player
            .move_mouse(Vec2::new(rng.random_range(0.0..1280.0), rng.random_range(0.0..720.0))),
        82..95 => {
            let button =
                *[MouseButton::Left, MouseButton::Left, MouseButton::Right, MouseButton::Middle]
                    .choose(rng)
                    .unwrap();
            for state in [ButtonState::Pressed, ButtonState::Released] {
                if rng.random_bool(0.8) {
                    player.mouse_button(button, state);
                    player.frames(1);
                }
            }
        }
        95 => player.resize(rng.random_range(800.0..2000.0), rng.random_range(600.0..1200.0)),
        96 => fs::write(file, random_level(rng)).unwrap(),
        97 => fs::write(file, "Level(map: [\"@?\"").unwrap(),
        _ => player.drop_file(&file),
    }
}

fn check(player: &mut Player) {
    let is_changing = !matches!(player.get::<NextState<Screen>>(), NextState::Unchanged)
        || !matches!(player.get::<NextState<Menu>>(), NextState::Unchanged);
    match player.place() {
        _ if is_changing => {}
        (Screen::Play, menu) if menu != Menu::Review => check_heist(player, menu),
        (Screen::Editor, _) => {
            assert_eq!(player.get::<Stage>().0, player.get::<Editor>().document.draft().setup);
        }
        (Screen::Lobby, menu) => assert_ne!(menu, Menu::None, "there is nothing to press"),
        _ => {}
    }
}

fn check_heist(player: &mut Player, menu: Menu) {
    let session = player.get::<InPlay>().deref().clone();
    let (board, state) = (session.level().board(), session.heist().state());
    let mut replayed = board.start_state();
    board.play(&mut replayed, &session.heist().route()).unwrap();
    assert_eq!(&replayed, state);
    assert!(!session.is_over() || menu != Menu::None, "a finished heist has no result on show");

    assert_eq!(player.thief(), board.pos(state.at()));
    let (props, doors) = (player.props(), player.doors());
    let (dogs, fixtures) = (player.dogs(), player.fixtures());
    assert_eq!(
        props.len() + doors.len() + dogs.len() + fixtures.len(),
        board.tiles().filter(|(_, tile)| tile.is_piece()).count()
    );
    assert_eq!(dogs, state.dogs().iter().map(|&cell| board.pos(cell)).collect::<Vec<_>>());
    // Doors and fixtures keep time with a dog that is on its way.
    let world = player.app.world_mut();
    if world.query::<&Dog>().iter(world).all(|dog| dog.stands_on(dogs[dog.number])) {
        for (pos, open) in doors {
            assert_eq!(open, board.enter(state, board.cell(pos).unwrap()) == Ok(None));
        }
        for (pos, fixture) in fixtures {
            assert_eq!(Some(fixture), Fixture::during(board, state, board.cell(pos).unwrap()));
        }
    }
    for (pos, shown) in props {
        assert_eq!(shown, !state.has_used(board.cell(pos).unwrap()));
    }
    let Some(Tip::Go { ahead: hint, .. }) = session.tip() else { return };
    let moves: Vec<_> = hint.iter().map(|step| step.direction).collect();
    assert_eq!(board.play(&mut replayed, &moves).as_deref(), Ok(hint), "the hint is stale");
}
