//! The path that a click walks.

use keyheist::{coach::Walks, rules::Pos, solver::Reach};

use super::*;

#[test]
fn a_click_walks_the_safest_short_path() {
    let pocket = "locks: {'A': SingleUse}, pocket: \"a\",";
    // What is wanted is the path, and how many marks it has.
    for (fields, rows, (x, y), wanted) in [
        ("", "@.$", (0, 0), Some(("", 0))),
        ("", "@#$", (1, 0), None),
        ("", "@aA$", (3, 0), Some(("RRR", 0))),
        ("", "a@A$", (3, 0), None),
        ("", "@>.$/...#", (2, 0), Some(("DRRU", 0))),
        ("", "@>.$", (2, 0), Some(("RR", 1))),
        (pocket, "@A.$/.>.#", (2, 0), Some(("DRRU", 1))),
        (pocket, "@A.$", (2, 0), Some(("RR", 1))),
        (pocket, "@AA$", (3, 0), None),
        (pocket, "@AaA$", (4, 0), Some(("RRRR", 2))),
        ("", "@!.$", (2, 0), Some(("RR", 0))),
        ("", "@$!./#...", (2, 0), Some(("RR", 0))),
        ("", "@$!./#...", (3, 0), Some(("RDRRU", 0))),
        ("", "@$.", (2, 0), None),
    ] {
        let board = level(fields, rows).board().clone();
        let walks = Walks::new(&board, &board.start_state(), Some(board.total_loot()));
        let walk = walks.to(board.cell(Pos::new(x, y)).unwrap()).map(|walk| {
            (walk.steps.iter().map(|step| step.direction).collect::<Route>(), walk.marks.len())
        });
        assert_eq!(walk, wanted.map(|(moves, marks)| (route(moves), marks)), "{rows} to {x}, {y}");
    }
}

#[test]
fn every_walk_is_legal_and_ends_the_heist_only_where_it_was_sent() {
    for (seed, Ramble { level, heist, truth }) in rambles(200) {
        let (board, best) = (level.board(), truth[0].map(|(loot, _)| loot));
        let (walks, reach) =
            (Walks::new(board, heist.state(), best), Reach::of(board, heist.state()));
        for (cell, _) in board.tiles() {
            let Some(walk) = walks.to(cell) else { continue };
            let moves: Route = walk.steps.iter().map(|step| step.direction).collect();
            let mut state = heist.state().clone();
            assert_eq!(board.play_to_end(&mut state, &moves, best), Ok(walk.steps), "seed {seed}");
            assert!(state.at() == cell && reach.contains(cell), "seed {seed}");
        }
    }
}

#[test]
fn the_nearest_cell_is_nearest_in_moves() {
    let board = level("", "$..@>$").board().clone();
    let walk = Walks::nearest(&board, &board.start_state(), |cell| board.is_loot(cell)).unwrap();
    assert_eq!((walk.steps.len(), walk.marks.len()), (2, 1));
}
