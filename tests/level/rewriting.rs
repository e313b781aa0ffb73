use keyheist::{
    level::{Draft, rewrite},
    rules::{Grid, Letter, Lock, Pos, Tile},
};
use proptest::{prelude::*, sample::select};

use crate::{MUSEUM, drafts, seeded};

fn edited(text: &str, edit: impl Fn(&mut Draft)) -> String {
    let mut draft = Draft::parse(text).unwrap();
    edit(&mut draft);
    rewrite(text, &draft)
}

/// Gives the map a new size, with its old top left tile at `corner`.
fn resize(draft: &mut Draft, width: usize, height: usize, corner: Pos) {
    let old = |pos: Pos| draft.setup.map.get(Pos::new(pos.x - corner.x, pos.y - corner.y));
    draft.setup.map = Grid::from_fn(width, height, |pos| old(pos).copied().unwrap_or(Tile::Floor));
}

#[test]
fn an_edit_changes_only_its_own_text() {
    type Edit = fn(&mut Draft);
    let edits: [(Edit, &str, &str); 11] = [
        (|draft| draft.name = "Annex".into(), "\"Museum\"", "\"Annex\""),
        (|draft| draft.name.clear(), "name: \"Museum\", ", ""),
        (|draft| draft.haul = None, "    haul: 1,\n", ""),
        (|draft| draft.setup.street = true, "    pocket", "    street: true,\n    pocket"),
        (|draft| draft.setup.locks[Letter::A] = Lock::SingleUse, "}", ", 'A': SingleUse}"),
        (|draft| draft.setup.locks = Default::default(), "    locks: {'E': AllKeys},\n", ""),
        (|draft| draft.setup.map[Pos::new(3, 1)] = Tile::Floor, "@", "."),
        (|draft| resize(draft, 7, 5, Pos::new(0, 1)), "[\n", "[\n        \".......\",\n"),
        (|draft| resize(draft, 7, 5, Pos::new(0, 0)), "    ],", "        \".......\",\n    ],"),
        (|draft| resize(draft, 7, 3, Pos::new(0, -1)), "        \"#######\",\n", ""),
        (|draft| resize(draft, 7, 3, Pos::new(0, 0)), "        \"#!###$#\",\n", ""),
    ];
    for (edit, old, new) in edits {
        let expected = MUSEUM.replace(old, new);
        assert_ne!(expected, MUSEUM);
        assert_eq!(edited(MUSEUM, edit), expected);
        let windows = |text: &str| text.replace('\n', "\r\n");
        assert_eq!(edited(&windows(MUSEUM), edit), windows(&expected));
    }
}

#[test]
fn glyph_choices_move_with_their_tiles_and_new_tiles_follow_them() {
    let text = edited(r#"(map: ["**#@  ."])"#, |draft| {
        resize(draft, 9, 1, Pos::new(2, 0));
        draft.setup.map[Pos::new(0, 0)] = Tile::Wall;
    });
    assert_eq!(text, r#"(map: ["* **#@  ."])"#);
}

#[test]
fn a_new_field_does_not_come_between_a_field_and_its_comment() {
    let text = edited("(\n\t// Floor plan\n\tmap: [\"@\"]\n)", |draft| draft.haul = Some(0));
    assert_eq!(text, "(\n\thaul: 0,\n\t// Floor plan\n\tmap: [\"@\"]\n)");
}

#[test]
fn a_text_that_is_no_level_is_replaced() {
    let draft = Draft::parse(MUSEUM).unwrap();
    assert_eq!(rewrite("", &draft), draft.to_ron());
}

/// Ways to lay out a tidy file differently, as replacements that cannot match inside its strings.
const LAYOUTS: &[&[(&str, &str)]] = &[
    &[],
    &[("\n", "\r\n")],
    &[("\n", "")],
    &[(",\n", ", // note\n")],
    &[(",\n", " /* note */\n,")],
    &[("\n", "\n  // note\n")],
    &[(",\n    ]", "\n    ]"), (",\n)", " // note\n)")],
    &[("\n", "\n/* note */")],
    &[("locks: {", "locks: { // note\n"), ("s, '", "s, // note\n'"), ("e, '", "e,\n'")],
    &[("allow: [", "allow: [ /* note */\n"), ("a\", \"", "a\",\n\"")],
];

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_rewrite_reads_as_the_new_draft_and_keeps_every_comment(
        old in drafts(),
        new in drafts(),
        layout in select(LAYOUTS),
    ) {
        let text = layout.iter().fold(old.to_ron(), |text, (old, new)| text.replace(old, new));
        prop_assert_eq!(&rewrite(&text, &old), &text);
        let rewritten = rewrite(&text, &new);
        prop_assert_eq!(Draft::parse(&rewritten), Ok(new), "{}", rewritten);
        prop_assert_eq!(rewritten.matches("note").count(), text.matches("note").count());
        if text.contains('\r') {
            prop_assert_eq!(rewritten.matches('\n').count(), rewritten.matches("\r\n").count());
        }
    }
}
