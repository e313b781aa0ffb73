//! Pictures, through `keyheist render` and through the pieces that the window draws.

use std::{collections::HashSet, fs, process::Command};

use keyheist::{
    picture::{Fixture, FixtureKind, Ground, Ink, Piece, Plate, Posture, Stance, rasterize},
    rules::{Direction, Letter, Lock},
};
use resvg::tiny_skia::{IntRect, Pixmap, PremultipliedColorU8};

/// The exit status, and the picture if one was written.
fn render(level: &str, flags: &[&str]) -> (i32, Option<Pixmap>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.ron"), level).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_keyheist"))
        .args(["render", "a.ron", "-o", "a.png"])
        .args(flags)
        .current_dir(&folder)
        .env_remove("DISPLAY")
        .output()
        .unwrap();
    (output.status.code().unwrap(), Pixmap::load_png(folder.path().join("a.png")).ok())
}

fn route_pixels(picture: &Pixmap) -> usize {
    let ink = Ink::Advice.rgb().channels();
    picture.pixels().iter().filter(|it| [it.red(), it.green(), it.blue()] == ink).count()
}

#[test]
fn the_route_is_drawn_only_on_request() {
    let level = r#"(map: ["a.@.A$"])"#;
    let (status, plain) = render(level, &[]);
    let plain = plain.unwrap();
    assert_eq!((status, plain.width(), plain.height()), (0, 8 * 64, 3 * 64));
    assert_eq!(route_pixels(&plain), 0);
    assert!(route_pixels(&render(level, &["--route"]).1.unwrap()) > 500);
}

#[test]
fn an_unsolvable_level_is_still_drawn() {
    let level = r##"(map: ["@#$!"])"##;
    assert!(matches!(render(level, &[]), (0, Some(_))));
    assert!(matches!(render(level, &["--route"]), (1, Some(_))));
    assert!(matches!(render("(map: [", &[]), (1, None)));
}

#[test]
fn a_wide_level_gets_smaller_tiles() {
    let picture = render(&format!(r#"(map: ["@{}$"])"#, ".".repeat(510)), &[]).1.unwrap();
    assert_eq!((picture.width(), picture.height()), (514 * 8, 3 * 8));
}

#[test]
fn small_tiles_have_numbers_only_on_the_first_999_stops() {
    let row = |start| format!("{start}{}", "$".repeat(499));
    let level = format!(
        "(map: {:?})",
        [row('@'), "#".repeat(499) + "$", row('$'), "$".to_owned() + &"#".repeat(499), row('$')]
    );
    let picture = render(&level, &["--route"]).1.unwrap();
    // A tile is 8 pixels wide, and the floor looks the same every 8 tiles.
    let tile = |x: i32, y: i32| picture.clone_rect(IntRect::from_xywh(8 * x, 8 * y, 8, 8).unwrap());
    assert_ne!(tile(100, 3), tile(100 + 8, 3));
    assert_eq!(tile(100, 5), tile(100 + 8, 5));
}

#[test]
fn full_size_tiles_have_a_number_on_every_stop() {
    // One winding corridor of documents, so that the last row has stops 1024 to 1086.
    let (row, wall) = ("$".repeat(63), "#".repeat(62));
    let mut rows = vec![row.replacen('$', "@", 1)];
    for turn in 0..16 {
        rows.extend([
            if turn % 2 == 0 { format!("{wall}$") } else { format!("${wall}") },
            row.clone(),
        ]);
    }
    let picture = render(&format!("(map: {rows:?})"), &["--route"]).1.unwrap();
    let middle_of_disc = |x: i32| {
        let area = IntRect::from_xywh(64 * (x + 1) + 44, 64 * rows.len() as i32 + 8, 18, 8);
        picture.clone_rect(area.unwrap()).unwrap().take()
    };
    assert_eq!((0..63).map(middle_of_disc).collect::<HashSet<_>>().len(), 63);
}

#[test]
fn markup_in_a_name_changes_nothing() {
    let named = render(r#"(name: "</svg><rect width='999'/>&", map: ["@$"])"#, &[]);
    assert_eq!(named.1.unwrap(), render(r#"(map: ["@$"])"#, &[]).1.unwrap());
}

#[test]
fn the_ground_has_no_gaps_at_any_size_and_fits_a_texture() {
    assert!(Ground::all().len() <= 256);
    for side in [1, 7, 30] {
        for &ground in Ground::all() {
            let pixels = rasterize(Piece::Ground(ground), side).into_rgba();
            assert!(pixels.chunks(4).all(|pixel| pixel[3] == 255), "{ground:?} at {side}");
        }
    }
}

#[test]
fn every_letter_lock_and_facing_has_a_shape_of_its_own() {
    let mut pieces = vec![Piece::Document, Piece::Exit];
    pieces.extend(
        Direction::ALL.into_iter().flat_map(|way| [Piece::Thief(way), Piece::Turnstile(way)]),
    );
    for (letter, lock) in Letter::all().flat_map(|letter| Lock::ALL.map(|lock| (letter, lock))) {
        pieces.push(Piece::Key(letter, lock));
        pieces.extend([0, 1].map(|held| Piece::Plate(Plate::new(letter, lock, held, 1))));
    }
    let drawings: HashSet<_> =
        pieces.iter().map(|&piece| rasterize(piece, 32).into_rgba()).collect();
    assert_eq!(drawings.len(), pieces.len());
}

#[test]
fn a_dog_has_a_drawing_for_every_posture_and_facing() {
    use Posture::*;
    let stances = [Watch, Reach, Gather, Strain, Bark, Leap]
        .into_iter()
        .flat_map(|posture| Direction::ALL.map(|way| Stance(posture, way)));
    let drawings: HashSet<_> =
        stances.map(|it| rasterize(Piece::Dog(it), 32).into_rgba()).collect();
    assert_eq!(drawings.len(), 24);
    assert!(drawings.iter().all(|pixels| pixels.chunks(4).any(|pixel| pixel[3] == 255)));
}

#[test]
fn a_fixture_shows_its_state_without_colour_on_a_small_tile() {
    use FixtureKind::*;
    const SIDE: u32 = 16;
    let brightness = |kind, is_engaged| {
        let pixels =
            rasterize(Piece::Fixture(Fixture::at_rest(kind, is_engaged)), SIDE).into_rgba();
        let on_grey_floor = |pixel: &[u8]| {
            let [red, green, blue, alpha] = [0, 1, 2, 3].map(|at| f32::from(pixel[at]) / 255.0);
            (0.3 * red + 0.6 * green + 0.1 * blue) * alpha + 0.38 * (1.0 - alpha)
        };
        pixels.chunks(4).map(on_grey_floor).collect::<Vec<_>>()
    };
    for kind in [Detector, Glass, Shutter] {
        let pairs = brightness(kind, false).into_iter().zip(brightness(kind, true));
        let changed = pairs.filter(|(open, barred)| (open - barred).abs() > 0.15).count();
        assert!(changed > (SIDE * SIDE / 6) as usize, "{kind:?} differs in {changed} pixels");
    }
}

#[test]
fn security_is_drawn_as_it_stands_at_the_start() {
    let picture = |glyph, pocket| {
        let level = format!(r#"(pocket: "{pocket}", map: ["@$.{glyph}"])"#);
        render(&level, &[]).1.unwrap().take()
    };
    let pictures: HashSet<_> = ".&/=:~%".chars().map(|glyph| picture(glyph, "")).collect();
    assert_eq!(pictures.len(), 7);
    assert_ne!(picture('%', "a"), picture('%', ""));
}

#[test]
fn a_route_comes_with_the_tracks_of_the_dog() {
    let has_tracks = |flags| {
        let picture = render(r#"(map: ["&......@.$"])"#, flags).1.unwrap();
        let on_its_way = IntRect::from_xywh(64 * 3, 64, 64, 64).unwrap();
        let is_warm = |it: &PremultipliedColorU8| it.red() > 200 && it.blue() < 130;
        picture.clone_rect(on_its_way).unwrap().pixels().iter().any(is_warm)
    };
    assert!(has_tracks(&["--route"]) && !has_tracks(&[]));
}
