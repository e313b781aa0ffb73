//! The ways to a tile.

use std::collections::{HashMap, HashSet, VecDeque};

use keyheist::rules::{Cell, Choices, Direction, Effect, Letter, Pos, Step, Tile, Walk, Walks};

use super::*;

pub fn moves_of(walk: &Walk) -> Route {
    walk.steps.iter().map(|step| step.direction).collect()
}

/// The shortest walk and any safe one, with each marked move in lower case.
pub fn spelled(Choices { shortest, safe }: Choices) -> String {
    let spell = |walk: Walk| -> String {
        let letter = |step: &Step| match step.direction.letter() {
            letter if walk.marks.contains(&step.to) => letter.to_ascii_lowercase(),
            letter => letter,
        };
        walk.steps.iter().map(letter).collect()
    };
    [shortest].into_iter().chain(safe).map(spell).collect::<Vec<_>>().join(" or ")
}

#[test]
fn a_click_offers_the_shortest_walk_and_a_safe_one() {
    for (fields, rows, (x, y), wanted) in [
        ("", "@.$", (0, 0), Some("")),
        ("", "@#$", (1, 0), None),
        // A key on the way is used, but none is fetched.
        ("", "@aA$", (3, 0), Some("RRR")),
        ("", "a@A$", (3, 0), None),
        // A turnstile is harmless if there is a free way back round.
        ("", "@>.$/...#", (2, 0), Some("RR")),
        ("", "@>.$/.<.#", (2, 0), Some("RR")),
        ("pocket: \"a\",", "@>.$/.A.#", (2, 0), Some("RR")),
        ("", "@>.$/.A.#", (2, 0), Some("rR")),
        (ONE_KEY_TO_SPEND, "@>.$/.A.#", (2, 0), Some("rR")),
        ("", "@>.$", (2, 0), Some("rR")),
        ("", "@>.>.$/##...#", (4, 0), Some("rRRR")),
        (ONE_KEY_TO_SPEND, "@A.$/...#", (2, 0), Some("rR or DRRU")),
        (ONE_KEY_TO_SPEND, "@A.$/.>.#", (2, 0), Some("rR")),
        (ONE_KEY_TO_SPEND, "@.$/A.#", (1, 1), Some("RD")),
        (ONE_KEY_TO_SPEND, "@AA$", (3, 0), None),
        (ONE_KEY_TO_SPEND, "@AaA$", (4, 0), Some("rRrR")),
        (ONE_KEY_TO_SPEND, "@A.A$/...##", (4, 0), Some("DRRUrR")),
        // The heist ends only where the walk does.
        ("", "@!.$", (2, 0), Some("RR")),
        ("", "@$!./#...", (2, 0), Some("RR")),
        ("", "@$!./#...", (3, 0), Some("RDRRU")),
        ("", "@$.!./...##", (4, 0), Some("DRRURR")),
        ("", "@$.", (2, 0), None),
    ] {
        let board = board(fields, rows);
        let walks = Walks::new(&board, &board.start_state(), Some(board.total_loot()));
        let found = walks.choices(board.cell(Pos::new(x, y)).unwrap()).map(spelled);
        assert_eq!(found.as_deref(), wanted, "{fields} {rows} to {x}, {y}");
    }
}

#[test]
fn a_paid_door_is_a_way_back_round() {
    let board = board(ONE_KEY_TO_SPEND, ".<../.##./.A.@");
    let corner = board.cell(Pos::new(0, 0)).unwrap();
    let walks =
        |moves| Walks::new(&board, &after(&board, moves), None).choices(corner).map(spelled);
    assert_eq!(walks("UU").unwrap(), "LlL");
    assert_eq!(walks("LLRRUU").unwrap(), "LLL");
}

#[test]
fn the_nearest_cell_is_nearest_in_moves() {
    for (rows, wanted) in [("$..@>$", Some("RR")), ("$@$", Some("L")), ("@A$", None)] {
        let board = board("", rows);
        let walk = Walks::nearest(&board, &board.start_state(), |cell| board.is_loot(cell));
        assert_eq!(walk.as_ref().map(moves_of), wanted.map(route), "{rows}");
    }
}

/// The fewest moves to each cell, by a plain breadth-first search over whole states. It goes on
/// from a step only if that is `allowed`, given the state that it leads to.
fn distances(
    board: &Board,
    start: &State,
    allowed: impl Fn(Step, &State) -> bool,
) -> HashMap<Cell, usize> {
    let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([(start.clone(), 0)]));
    let mut distances = HashMap::new();
    while let Some((state, moves)) = queue.pop_front() {
        distances.entry(state.at()).or_insert(moves);
        for direction in Direction::ALL {
            let mut next = state.clone();
            let step = board.step(&mut next, direction);
            if step.is_ok_and(|step| allowed(step, &next)) && seen.insert(next.clone()) {
                queue.push_back((next, moves + 1));
            }
        }
    }
    distances
}

fn can_be_undone(board: &Board, step: Step, state: &State) -> bool {
    let is_free = |step: Step, _: &State| !matches!(step.effect, Some(Effect::SpentKey(_)));
    step.reversible
        || is_free(step, state) && distances(board, state, is_free).contains_key(&step.from)
}

/// Random positions on random levels.
fn positions() -> impl Iterator<Item = (u64, Arc<Board>, State)> {
    (0..1000).map(|seed| {
        let board = Arc::new(support::small_board(seed));
        let state = support::wander(&board, seed, seed as usize % 20);
        (seed, board, state)
    })
}

/// A walk fetches no key, so the plain search is its equal once every key is in the pocket.
#[test]
fn with_no_key_to_fetch_both_walks_are_as_short_as_can_be() {
    let (mut with_two_walks, mut through_harmless_turnstiles) = (0, 0);
    for seed in 0..2000 {
        let mut setup = support::small_setup(seed);
        for pos in setup.map.positions() {
            if let Tile::Key(letter) = setup.map[pos] {
                setup.pocket[letter] += 1;
            }
            if setup.map[pos].is_item() {
                setup.map[pos] = Tile::Floor;
            }
        }
        setup.locks[Letter::nth(2)] = setup.locks[Letter::A];
        let board = Arc::new(Board::new(&setup).unwrap());
        let state = support::wander(&board, seed, seed as usize % 20);
        let any = distances(&board, &state, |_, _| true);
        let safe = distances(&board, &state, |step, state| can_be_undone(&board, step, state));

        let walks = Walks::new(&board, &state, None);
        for (cell, _) in board.tiles() {
            let choices = walks.choices(cell);
            let offered =
                || choices.iter().flat_map(|it| [&it.shortest].into_iter().chain(&it.safe));
            let length = |walk: &Walk| walk.steps.len();
            let found = [offered().next(), offered().find(|walk| walk.marks.is_empty())];
            let wanted = [any.get(&cell).copied(), safe.get(&cell).copied()];
            assert_eq!(found.map(|walk| walk.map(length)), wanted, "seed {seed}, {cell:?}");

            with_two_walks += offered().skip(1).count();
            let steps = found[1].iter().flat_map(|walk| &walk.steps);
            through_harmless_turnstiles += steps.filter(|step| !step.reversible).count();
        }
    }
    assert!(with_two_walks > 100 && through_harmless_turnstiles > 100);
}

#[test]
fn no_walk_on_the_keys_in_hand_is_shorter() {
    for (seed, board, state) in positions() {
        let takes_no_key = |step: Step, _: &State| !matches!(step.effect, Some(Effect::TookKey(_)));
        let walks = Walks::new(&board, &state, None);
        for (cell, moves) in distances(&board, &state, takes_no_key) {
            assert!(walks.to(cell).unwrap().steps.len() <= moves, "seed {seed}, {cell:?}");
        }
    }
}

#[test]
fn every_walk_is_legal_and_marks_all_that_cannot_be_undone() {
    for (seed, board, start) in positions().take(400) {
        let best = support::oracle(&board, &board.start_state()).map(|(loot, _)| loot);
        let walks = Walks::new(&board, &start, best);
        for (cell, _) in board.tiles() {
            let Some(Choices { shortest, safe }) = walks.choices(cell) else { continue };
            for walk in [shortest].into_iter().chain(safe) {
                let replayed = board.play_to_end(&mut start.clone(), &moves_of(&walk), best);
                assert_eq!(replayed.as_ref(), Ok(&walk.steps), "seed {seed}");
                let mut state = start.clone();
                for step in walk.steps {
                    board.retake(&mut state, step);
                    let is_marked = walk.marks.contains(&step.to);
                    assert!(is_marked || can_be_undone(&board, step, &state), "seed {seed}");
                }
                assert_eq!(state.at(), cell, "seed {seed}");
            }
        }
    }
}

#[test]
fn a_direct_walk_is_the_shortest_that_takes_and_spends_nothing_on_its_way() {
    for (seed, board, state) in positions().take(200) {
        let walks = Walks::direct(&board, &state);
        for (cell, _) in board.tiles() {
            let is_direct = |step: Step, _: &State| step.effect.is_none() || step.to == cell;
            let wanted = distances(&board, &state, is_direct).get(&cell).copied();
            assert_eq!(walks.to(cell).map(|walk| walk.steps.len()), wanted, "seed {seed}");
            assert_eq!(
                Walks::direct_to(&board, &state, cell).map(|walk| walk.len()),
                wanted,
                "seed {seed}"
            );
        }
    }
}
