//! The map on screen, where it is too large to be there whole.

use bevy::prelude::*;
use keyheist::{
    game::stage::{Miniature, View},
    rules::Pos,
};

use crate::harness::Player;

/// A square of documents, with the thief in a corner and the key to a far door beside them.
fn archive(side: usize) -> Player {
    let mut rows = vec!["$".repeat(side); side];
    rows[0].replace_range(..2, "@a");
    rows[0].replace_range(90..91, "A");
    let mut player = Player::playing(&format!("(map: {rows:?})"));
    player.settle();
    player
}

fn miniature(player: &mut Player) -> (Sprite, Transform) {
    let world = player.app.world_mut();
    let mut miniatures = world.query_filtered::<(&Sprite, &Transform), With<Miniature>>();
    miniatures.single(world).map(|(sprite, transform)| (sprite.clone(), *transform)).unwrap()
}

/// The colour at a tile's centre in the miniature, if that is on show.
fn color_at(player: &mut Player, x: i32, y: i32) -> Option<Color> {
    let side = player.get::<View>().tile_side() as f32;
    let (sprite, transform) = miniature(player);
    let from_centre =
        Vec2::new(x as f32 - transform.translation.x, y as f32 + transform.translation.y);
    let pixel = ((from_centre + sprite.custom_size? / 2.0) * side).as_uvec2();
    player.get::<Assets<Image>>().get(&sprite.image)?.get_color_at(pixel.x, pixel.y).ok()
}

#[test]
fn only_what_is_near_has_entities_and_they_remember_the_heist() {
    let mut player = archive(160);
    assert!(player.props().len() < 64 * 64 && player.doors().is_empty());

    player.walk(&"R".repeat(100));
    assert!(player.props().len() < 96 * 64 && !player.props().contains(&(Pos::new(0, 1), true)));
    assert_eq!(player.doors(), [(Pos::new(90, 0), true)]);

    player.walk(&"L".repeat(100));
    for (pos, shown) in player.props() {
        assert_eq!(shown, pos.y > 0, "at {pos:?}");
    }
    assert!(player.props().contains(&(Pos::new(0, 1), true)));
}

#[test]
fn the_overview_is_one_picture_that_shows_what_is_taken() {
    let mut player = archive(160);
    player.press("m");
    assert_eq!(player.props(), []);
    let (document, door) = (color_at(&mut player, 0, 2), color_at(&mut player, 90, 0));

    player.walk("R");
    assert_ne!(color_at(&mut player, 90, 0), door);
    let drawn = miniature(&mut player).0.image;
    player.walk("LDD");
    assert_ne!(color_at(&mut player, 0, 2), document);
    assert_eq!(color_at(&mut player, 0, 4), document);
    assert_eq!(miniature(&mut player).0.image, drawn, "a move needs no new picture");
    player.press("z");
    assert_eq!(color_at(&mut player, 0, 2), document);

    player.press("m");
    assert_eq!(color_at(&mut player, 0, 2), None);
    assert!(player.props().contains(&(Pos::new(0, 1), false)));
}

#[test]
fn the_overview_shows_glass_and_shutters_as_they_stand() {
    let mut rows = vec![".".repeat(160); 160];
    rows[0].replace_range(..6, "@~./.$");
    rows[0].replace_range(90..91, "=");
    let mut player = Player::playing(&format!("(map: {rows:?})"));
    player.press("m");
    let colors = |player: &mut Player| [1, 90].map(|x| color_at(player, x, 0).unwrap());
    let [glass, shutter] = colors(&mut player);

    player.walk("RR");
    assert_ne!(colors(&mut player)[0], glass);
    assert_eq!(colors(&mut player)[1], shutter);
    player.walk("R");
    assert_ne!(colors(&mut player)[1], shutter);
    player.press("r");
    assert_eq!(colors(&mut player), [glass, shutter]);
}
