use std::io::{self, Read};

use keyheist::{
    level::{
        Draft,
        contest::{Cases, Format},
    },
    rules::{Board, Setup},
};
use proptest::{prelude::*, sample::select};

use crate::{damaged, encodings::ENCODINGS, seeded};

const BOJ: &str = "2\n2 3\n*A$\n.b*\naac\n1 1\n$\n0\n";
const POJ: &str = "2 3\nSaX\naAG\n1 2\nGS\n0 0\n";
const MAZE: &str = "#@.a\nb.A#\n";

fn read(format: Format, input: impl Read) -> Result<Vec<Setup>, String> {
    Cases::new(format, input).collect::<Result<_, _>>().map_err(|error| error.to_string())
}

/// Gives one byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn cases_become_the_same_levels_however_they_were_saved() {
    let inputs: [(Format, &str, &[&str]); 3] = [
        (
            Format::Boj9328,
            BOJ,
            &[
                r#"(street: true, pocket: "aac", map: ["*A$", ".b*"])"#,
                r#"(street: true, map: ["$"])"#,
            ],
        ),
        (
            Format::Poj2157,
            POJ,
            &[r#"(locks: {'A': AllKeys}, map: ["@a*", "aA!"])"#, r#"(map: ["!@"])"#],
        ),
        (Format::Keymaze, MAZE, &[r#"(goal: Keys, map: ["*@.a", "b.A*"])"#]),
    ];
    for (format, text, levels) in inputs {
        let setups = Ok(levels.iter().map(|level| Draft::parse(level).unwrap().setup).collect());
        let forms = [
            text,
            text.trim_end(),
            &text.replace('\n', " \t\r\n"),
            &format!("\n{text}\n \n"),
            &text.replace("\n1 ", "\n\n1 "),
            &text.replace("0 0\n", ""),
        ];
        for bytes in forms.into_iter().flat_map(|form| ENCODINGS.map(|encode| encode(form))) {
            assert_eq!(read(format, &bytes[..]), setups, "{}", bytes.escape_ascii());
            assert_eq!(read(format, Trickle(&bytes)), setups, "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn malformed_input_is_named_with_its_line() {
    use Format::*;
    for (format, text, message) in [
        (Boj9328, "", "line 1: the input ends before the number of cases"),
        (Boj9328, "2\n1 1\n$\n0\n", "line 5: the input ends before case 2 of 2"),
        (Boj9328, "1\n1 1\n$\n0\n1 1\n", "line 5: more follows the 1 case announced"),
        (Boj9328, "1\n\n2 2\n$.\n*\n0\n", "line 5: the row has 1 tile, but should have 2"),
        (Boj9328, "1\n1 2\n#$\n0\n", "line 3: `#` is not a tile"),
        (Boj9328, "1\n1 2\né\n0\n", "line 3: `é` (U+00E9) is not a tile"),
        (Boj9328, "1\n1 1\n$\nA\n", "line 4: expected the keys held"),
        (Boj9328, "1\n513 1\n", "line 2: a map may be from 1 x 1 to 512 x 512"),
        (Boj9328, "1\n0 0\n0\n", "line 2: a map may be from"),
        (Poj2157, "1 2 3\n", "line 1: expected a height and a width, but found `1 2 3`"),
        (Poj2157, "2 2\nSG\n", "line 3: the input ends before row 2 of case 1"),
        (Poj2157, "1 2\nS.\n", "line 2: the map ends with no `G`"),
        (Poj2157, "1 3\nSFG\n", "line 2: `F` is not a tile"),
        (Keymaze, "@a\n.@\n", "line 2: the map has a second `@`"),
        (Keymaze, "@a\r.b\r", "line 1: a line ends with a carriage return alone"),
        (Keymaze, "@a\n##\n\n.b\n", "line 4: more follows the blank line"),
        (Keymaze, "@$\n", "line 1: `$` is not a tile"),
        (Keymaze, &format!("@\n{}", ".\n".repeat(512)), "line 513: a map may be from"),
    ] {
        let error = read(format, text.as_bytes()).expect_err(text);
        assert!(error.starts_with(message), "{text:?} gave {error:?}");
    }
}

#[test]
fn an_endless_line_is_refused() {
    assert_eq!(
        read(Format::Keymaze, io::repeat(b'.')),
        Err("line 1: the line is far too long".into())
    );
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_text_makes_a_contest_reader_panic(
        (format, text) in select(&[(Format::Boj9328, BOJ), (Format::Poj2157, POJ), (Format::Keymaze, MAZE)][..])
            .prop_flat_map(|(format, text)| {
                (Just(format), damaged(text, &["", "\n", " ", "0", "9", "-", "@", "S", "G", "é", "\r"]))
            }),
    ) {
        for setup in Cases::new(format, text.as_bytes()).flatten() {
            prop_assert!(Board::new(&setup).is_ok());
        }
    }
}
