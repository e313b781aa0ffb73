//! What each tool does to a map.

use keyheist::{rules::Direction, workbench::FieldValue};

use super::*;

#[test]
fn each_tool_changes_what_it_should_in_one_undo_step() {
    const BEFORE: &str = "@..#./.a.#./...#$";
    type Tool = fn(&mut Document);
    let cases: [(Tool, &str); 15] = [
        (|it| it.paint(at(1, 0), Tile::Exit), "@!.#./.a.#./...#$"),
        (|it| it.paint(at(1, 1), Tile::Floor), "@..#./...#./...#$"),
        (|it| it.paint(at(4, 0), Tile::Start), "...#@/.a.#./...#$"),
        (|it| it.line(at(-3, 2), at(2, 2), Tile::Wall), "@..#./.a.#./####$"),
        (|it| it.line(at(1, 0), at(9, 0), Tile::Start), "...#@/.a.#./...#$"),
        (|it| it.rectangle(TileRect::new(at(9, 9), at(2, 1)), Tile::Exit), "@..#./.a!!!/..!!!"),
        (|it| it.outline(TileRect::new(at(0, 0), at(2, 2)), Tile::Wall), "####./#a##./####$"),
        (|it| it.outline(TileRect::new(at(1, -1), at(9, 2)), Tile::Exit), "@!.#./.!.#./.!!!!"),
        (|it| it.fill(at(1, 0), Tile::Document), "@$$#./$a$#./$$$#$"),
        (|it| it.fill(at(1, 0), Tile::Start), ".@.#./.a.#./...#$"),
        (
            |it| _ = it.move_selection(TileRect::new(at(0, 0), at(1, 1)), at(1, 1)),
            "...#./.@.#./..a#$",
        ),
        (|it| _ = it.resize(Direction::Left, 1), "#@..#./#.a.#./#...#$"),
        (|it| _ = it.resize(Direction::Right, -2), "@../.a./..."),
        (|it| _ = it.resize(Direction::Up, -9), "...#$"),
        (|it| _ = it.resize(Direction::Down, 1), "@..#./.a.#./...#$/#####"),
    ];
    for (tool, after) in cases {
        let mut document = document(BEFORE);
        tool(&mut document);
        assert_eq!(rows(&document), after);
        assert!(document.undo() && !document.undo());
        assert_eq!(rows(&document), BEFORE);
        assert!(document.redo());
        assert_eq!(rows(&document), after);
    }
}

#[test]
fn a_selection_stops_at_the_edge() {
    let mut document = document("@a../....");
    let moved = document.move_selection(TileRect::new(at(-5, 0), at(1, 0)), at(99, 99));
    assert_eq!(moved, Some(TileRect::new(at(2, 1), at(3, 1))));
    assert_eq!(rows(&document), "..../..@a");
    assert_eq!((document.pick(at(2, 1)), document.pick(at(4, 1))), (Some(Tile::Start), None));
}

#[test]
fn a_map_grows_to_the_limit_and_leaves_the_street_open() {
    let mut document = document("$");
    document.set(FieldValue::Street(true));
    assert_eq!(document.resize(Direction::Left, i32::MAX), at(511, 0));
    assert_eq!(rows(&document), ".".repeat(511) + "$");
}

#[test]
fn a_line_can_be_walked_and_stays_close_to_the_true_one() {
    let floor = vec![".".repeat(15); 15].join("/");
    for (x, y) in (-7..=7).flat_map(|x| (-7..=7).map(move |y| (x, y))) {
        let mut document = document(&floor);
        document.line(at(7, 7), at(7 + x, 7 + y), Tile::Wall);
        let map = &document.draft().setup.map;
        let line: Vec<_> = map.positions().filter(|&pos| map[pos] == Tile::Wall).collect();
        let regions = map.regions();
        assert_eq!(line.len() as i32, x.abs() + y.abs() + 1);
        assert!(line.contains(&at(7 + x, 7 + y)));
        for pos in line {
            assert_eq!(regions[pos], regions[at(7, 7)]);
            assert!(2 * ((pos.x - 7) * y - (pos.y - 7) * x).abs() <= x.abs() + y.abs());
        }
    }
}
