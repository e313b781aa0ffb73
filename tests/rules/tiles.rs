//! Glyphs, and levels with some of their rules taken out.

use std::collections::HashSet;

use keyheist::{
    rules::{Hazard, Letter, Mechanic, Pos, Tile},
    solver::Reach,
};

use super::*;

#[test]
fn the_list_of_tiles_is_what_glyphs_can_spell() {
    let listed: HashSet<Tile> = Letter::all().flat_map(Tile::all).collect();
    assert_eq!(listed, (' '..='~').filter_map(Tile::from_glyph).collect());
    for tile in listed {
        assert_eq!(Tile::from_glyph(tile.glyph()), Some(tile));
    }
}

#[test]
fn removing_a_mechanic_leaves_the_others() {
    let level = level(SINGLE_USE, "@>aA");
    let without = |mechanic: Mechanic| mechanic.removed_from(level.setup());
    assert_eq!(without(Mechanic::FullSets), None);
    assert_eq!(without(Mechanic::SingleUse).as_ref(), Some(super::level("", "@>aA").setup()));
    let no_turnstile = super::level(SINGLE_USE, "@.aA");
    assert_eq!(without(Mechanic::Turnstiles).as_ref(), Some(no_turnstile.setup()));
}

#[test]
fn one_hazard_can_be_disarmed_alone() {
    let armed = level(SINGLE_USE, "<@>aA");
    let [left, right] = [0, 2].map(|x| Hazard::Piece(Pos::new(x, 0)));
    assert_eq!(armed.board().hazards(|_| true), [left, right, Hazard::SingleUse(Letter::A)]);
    assert_eq!(&armed.setup().disarmed([right]), level(SINGLE_USE, "<@.aA").setup());
}

#[test]
fn with_no_hazard_one_route_takes_all_that_is_in_reach() {
    for seed in 0..300 {
        let (setup, armed) = (support::small_setup(seed), support::small_board(seed));
        let board = Board::new(&setup.disarmed(armed.hazards(|_| true))).unwrap();
        let reach = Reach::of(&board, &board.start_state());
        let haul = support::oracle(&board, &board.start_state()).map(|(loot, _)| loot);
        assert_eq!(haul, reach.can_leave().then(|| reach.loot()), "seed {seed}");
    }
}
