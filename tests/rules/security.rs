//! Dogs, switches and shutters, glass and detectors.

use keyheist::rules::{Blocked, Direction, Dogs, IllegalMove, Pos, SetupError, Tile, Walks};
use rand::seq::IndexedRandom;

use super::*;

/// Rows are parted by bars, since a slash is a switch.
fn guarded(fields: &str, rows: &str) -> Arc<Board> {
    let text = format!("({fields} map: {:?})", rows.split('|').collect::<Vec<_>>());
    Level::parse(&text).unwrap().board().clone()
}

/// The map with everyone where they now stand, shutters as they now are, and `x` for cracked glass.
fn drawn(board: &Board, state: &State) -> String {
    let glyph = |x, y| match board.cell(Pos::new(x as i32, y as i32)).unwrap() {
        cell if cell == state.at() => '@',
        cell if state.dogs().contains(&cell) => '&',
        cell => match (board.tile(cell), board.enter(state, cell)) {
            (Tile::Start | Tile::Dog, _) => '.',
            (Tile::Shutter { .. }, entry) => Tile::Shutter { shut: entry.is_err() }.glyph(),
            (Tile::Glass, Err(_)) => 'x',
            _ if state.has_used(cell) => '.',
            (tile, _) => tile.glyph(),
        },
    };
    let row = |y| (0..board.width()).map(|x| glyph(x, y)).collect::<String>();
    (0..board.height()).map(row).collect::<Vec<_>>().join("|")
}

#[test]
fn each_piece_does_what_the_rules_say() {
    for (fields, rows, moves, wanted) in [
        // A dog takes two steps: across if it can, else up or down, and never away.
        ("", ".@....&", "L", "@...&.."),
        ("", ".@..|....|...&", "L", "@...|....|.&.."),
        ("", ".@..|....|..#&", "L", "@...|..&.|..#."),
        ("", ".@#&|....", "L", "@.#&|...."),
        // Dogs go in reading order, and hold each other up.
        ("", "&&.....@.", "R", "&..&....@"),
        // They take nothing, pass detectors, and obey turnstiles, exits and glass.
        ("pocket: \"b\",", ".@.$a%&", "LRL", "caught"),
        ("pocket: \"b\",", "..@.$a%&", "LL", "@..&$a%."),
        ("", ".@.>&", "L", "@..>&"),
        ("", ".@..<&", "L", "@..&<."),
        ("", ".@.!&", "L", "@..!&"),
        ("", "~@.&", "L", "@&.."),
        ("", "!@.&", "L", "@&.."),
        ("street: true,", "@&", "UR", ".&"),
        ("", ".@...~&", "L", "@...&x."),
        ("", "..@.....~&&", "LL", "@....&..x&."),
        // A door is open to them when the thief could pass without spending a key.
        ("", ".@a..A&", "L", "@.a..A&"),
        ("", "a@...A&", "L", "@...&A."),
        (ALL_KEYS, "a@a..A&", "L", "@.a..A&"),
        (SINGLE_USE, "a@...A&", "L", "@....A&"),
        // Each step onto a switch flips every shutter, and anybody may leave a shut one.
        ("", "@/=:", "R", ".@:="),
        ("", "@/=:", "RLR", ".@=:"),
        ("", "=.@#./&", "L", ":@.#&/."),
        ("", ".:@#./&", "LL", "@=.#&/."),
        ("", ".@..=/&", "L", "@...&/."),
        ("", "@~.", "RR", ".x@"),
        (SINGLE_USE, "@aA%", "RRR", "...@"),
    ] {
        let board = guarded(fields, rows);
        let mut state = board.start_state();
        let found = match board.play(&mut state, &route(moves)) {
            Ok(_) => drawn(&board, &state),
            Err(IllegalMove::Blocked { reason: Blocked::Caught { .. }, .. }) => "caught".into(),
            Err(illegal) => illegal.to_string(),
        };
        assert_eq!(found, wanted, "{moves} in {rows}");
    }
}

#[test]
fn a_step_that_security_forbids_says_why_and_changes_nothing() {
    for (fields, rows, moves, reason) in [
        ("", "@=", "R", "the shutter is shut"),
        ("", "@/:", "RR", "the shutter is shut"),
        ("", "@~.", "RRL", "the glass is cracked"),
        ("", "@a%", "RR", "the detector lets nobody through with a key"),
        ("pocket: \"z\",", "@%", "R", "the detector lets nobody through with a key"),
        ("", "@&", "R", "a dog is in the way"),
        ("", "@$~&", "R", "a dog would catch the thief there"),
        (ONE_KEY_TO_SPEND, "@A/&", "R", "a dog would catch the thief there"),
    ] {
        let (board, number) = (guarded(fields, rows), moves.len());
        let mut state = board.start_state();
        let refusal = board.play(&mut state, &route(moves)).unwrap_err().to_string();
        assert_eq!(refusal, format!("move {number} is blocked: {reason}"), "{rows}");
        assert_eq!(state, after(&board, &moves[..number - 1]), "{moves} in {rows}");
    }
}

#[test]
fn a_refused_move_shows_the_lunge() {
    let board = guarded("", "&#@..|....&");
    let state = board.start_state();
    let Err(Blocked::Caught { dog, chase }) = board.preview(&state, Direction::Right) else {
        panic!("the second dog is two steps from there");
    };
    let path: Vec<_> = board.trots(state.dogs(), chase).map(|trot| board.pos(trot.to)).collect();
    assert_eq!((dog, path), (1, vec![Pos::new(3, 1), Pos::new(3, 0)]));
}

#[test]
fn a_dog_strains_at_what_holds_it() {
    for (rows, held) in [
        ("@..&", None),
        ("@.#&", Some((Direction::Left, 2))),
        ("@.#&|....", Some((Direction::Left, 2))),
        ("..#&|@...", None),
        ("&A.@", Some((Direction::Right, 1))),
    ] {
        let board = guarded("", rows);
        let found = board.restraint(&board.start_state(), 0);
        assert_eq!(found.map(|(way, holder)| (way, board.pos(holder).x)), held, "{rows}");
    }
}

#[test]
fn eight_dogs_are_the_most() {
    let board = |dogs| Board::new(&support::setup(&[&format!("@#{}", "&".repeat(dogs))]));
    assert_eq!(board(Dogs::MAX).unwrap().dogs().len(), 8);
    assert!(matches!(board(9), Err(SetupError::TooManyDogs(dogs)) if dogs.len() == 9));
}

#[test]
fn every_step_is_undone_exactly_and_a_reversible_one_by_walking_back() {
    for seed in 0..1600 {
        let (board, rng) = (Board::new(&secure::small(seed)).unwrap(), &mut support::rng(seed));
        let mut state = board.start_state();
        for _ in 0..60 {
            let before = state.clone();
            let Ok(step) = board.step(&mut state, *Direction::ALL.choose(rng).unwrap()) else {
                assert_eq!(state, before, "seed {seed}");
                continue;
            };
            let mut back = state.clone();
            board.unstep(&mut back, step);
            assert_eq!(back, before, "seed {seed}");
            let is_forced = matches!(board.tile(step.from), Tile::Turnstile(_));
            if step.reversible && step.effect.is_none() && !is_forced {
                let mut back = state.clone();
                board.step(&mut back, step.direction.opposite()).unwrap();
                assert_eq!(back, before, "seed {seed}");
            }
        }
    }
}

#[test]
fn a_click_marks_what_cannot_be_undone_and_keeps_clear_of_dogs() {
    for (rows, (x, y), wanted) in [
        ("@~.|...", (2, 0), Some("rR or DRRU")),
        ("@/.|...", (2, 0), Some("rR or DRRU")),
        ("@a.%|...#", (2, 0), Some("rR or DRRU")),
        // The short way shuts the shutter, or arms the detector.
        ("@/.:|...#", (3, 0), Some("DRRUR")),
        ("@a.%|...#", (3, 0), Some("DRRUR")),
        // A switch on the way is used, but none is sought.
        ("@/=", (2, 0), Some("rR")),
        ("/@=", (2, 0), None),
        ("@..!..#|######.|......&", (2, 0), Some("rR")),
        ("@.....&", (1, 0), Some("r")),
        ("@.....&", (2, 0), None),
    ] {
        let board = guarded("", rows);
        let walks = Walks::new(&board, &board.start_state(), None);
        let found = walks.choices(board.cell(Pos::new(x, y)).unwrap()).map(walks::spelled);
        assert_eq!(found.as_deref(), wanted, "{rows}");
    }
}

#[test]
fn a_click_marks_the_shutter_that_a_dog_has_shut_on_the_thief() {
    let board = guarded("", "@#|:#|.#|##|/&");
    let mut state = board.start_state();
    board.step(&mut state, Direction::Down).unwrap();
    let below = board.cell(Pos::new(0, 2)).unwrap();
    assert_eq!(Walks::new(&board, &state, None).to(below).unwrap().marks, [state.at()]);
}

#[test]
fn every_walk_is_legal_and_one_with_no_mark_disturbs_nothing() {
    for seed in 0..800 {
        let board = Arc::new(Board::new(&secure::small(seed)).unwrap());
        let start = support::wander(&board, seed, 6);
        let walks = Walks::new(&board, &start, None);
        for (cell, choices) in
            board.tiles().filter_map(|(cell, _)| Some((cell, walks.choices(cell)?)))
        {
            for walk in [choices.shortest].into_iter().chain(choices.safe) {
                let mut end = start.clone();
                assert_eq!(
                    board.play(&mut end, &walks::moves_of(&walk)),
                    Ok(walk.steps),
                    "seed {seed}"
                );
                assert_eq!(end.at(), cell, "seed {seed}");
                let security = |state: &State| {
                    let pieces = board.tiles().filter(|(_, tile)| tile.is_security());
                    let entries: Vec<_> =
                        pieces.map(|(cell, _)| board.enter(state, cell)).collect();
                    (entries, *state.dogs())
                };
                assert!(
                    !walk.marks.is_empty() || security(&end) == security(&start),
                    "seed {seed}"
                );
            }
        }
    }
}
