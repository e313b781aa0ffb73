//! Hints, the warning of a lost heist, and the review.

use keyheist::{
    game::Menu,
    picture::{Ink, Piece},
    rules::Pos,
};

use crate::harness::{Player, level};

fn is_advised_step(piece: Piece) -> bool {
    matches!(piece, Piece::Step(_, Ink::Advice))
}

#[test]
fn hints_give_away_more_with_each_press() {
    let mut player = Player::playing(&level(&["a.@.A$$"], ""));
    player.press("h");
    player.sees("Key a opens the way to two documents.|Par is still on: 8.");
    assert_eq!(
        (player.drawn(|piece| piece == Piece::Target(Ink::Advice)), player.drawn(is_advised_step)),
        (1, 0)
    );
    player.press("h");
    assert_eq!(player.drawn(is_advised_step), 2);
    player.press("h");
    assert_eq!(player.drawn(is_advised_step), 8);
    assert_eq!(player.drawn(|piece| matches!(piece, Piece::Ghost(_))), 1);
    player.walk("LLRRRRRR");
    player.sees("Reached with hints.");
}

#[test]
fn a_hint_stays_while_it_is_followed_and_is_right_after_straying() {
    let mut player = Player::playing(&level(&["a..@.A$"], ""));
    player.press("h h Left");
    assert_eq!(player.drawn(is_advised_step), 2);
    player.press("Right");
    assert_eq!(player.drawn(is_advised_step), 0);
    player.press("h");
    player.sees("Par is gone; best from here: 11.");
}

#[test]
fn a_lost_heist_offers_a_rewind() {
    let mut player = Player::playing(&level(&["$.@.>..!"], ""));
    player.walk("RRRR");
    player.sees("You can no longer reach");
    player.press("h");
    player.sees("|Going through the turnstile on move 2 was the mistake.|Enter|Rewind to move 1|");
    assert_eq!(player.drawn(|piece| piece == Piece::Target(Ink::Fault)), 1);
    assert_eq!(player.drawn(|piece| piece == Piece::Target(Ink::Advice)), 0);
    player.press("Enter");
    assert_eq!(player.route(), "R");
    player.does_not_see("You can no longer reach");

    player.press("Right Right Right Right l");
    player.sees("The job fell through");
    player.click_on("Rewind to move 1");
    assert_eq!((player.route(), player.place().1), ("R".into(), Menu::None));
}

#[test]
fn the_review_opens_on_the_worst_mistake_and_play_goes_on_from_it() {
    let mut player = Player::playing(&level(&["@......$"], ""));
    player.walk("RLRRRRRRLLLRRRR");
    player.click_on("Review");
    player.sees("|8 / 15|");
    player.click_on("Play on from here");
    player.walk("R");
    player.sees("|MOVES|9|PAR|7|");
    player.sees("Reached with hints.");
}

#[test]
fn the_review_explains_and_shows_the_best_route_only_on_request() {
    let mut player = Player::playing(&level(&["b.@.aA$"], ""));
    player.walk("LLRRRRRR");
    player.click_on("Review");
    assert_eq!(player.place().1, Menu::Review);
    player.sees("cost 4 moves");
    assert_eq!(player.drawn(|piece| matches!(piece, Piece::Stop(1 | 2, Ink::Gold))), 2);
    assert_eq!(player.drawn(is_advised_step), 0);
    assert!(player.drawn(|piece| matches!(piece, Piece::Step(_, Ink::Fault))) > 0);

    player.press("Right Right Right");
    assert_eq!(player.thief(), Pos::new(1, 0));
    player.click_on("Show the best route");
    assert_eq!(player.drawn(is_advised_step), 4);

    player.press("Esc");
    assert_eq!((player.place().1, player.thief()), (Menu::Result, Pos::new(6, 0)));
    player.does_not_see("Reached with hints.");
    player.press("r");
    player.walk("RRRR");
    player.sees("Reached with hints.");
}

#[test]
fn going_back_in_after_a_review_is_aided() {
    let mut player = Player::playing(&level(&["$@!"], ""));
    player.press("Right l");
    for label in ["Review", "Show the best route", "Back", "Go back in"] {
        player.click_on(label);
    }
    player.walk("LLRR");
    player.sees("Reached with hints.");
}
