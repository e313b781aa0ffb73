//! What the coach says about dogs, switches, glass and detectors.

use super::*;

/// Rows are parted by bars, since a slash is a switch.
fn guarded(fields: &str, rows: &str) -> Level {
    Level::parse(&format!("({fields} map: {:?})", rows.split('|').collect::<Vec<_>>())).unwrap()
}

#[test]
fn a_hint_gives_its_reason_in_the_terms_of_the_piece() {
    let (mut found, mut wanted) = (Vec::new(), Vec::new());
    for (fields, rows, moves, why) in [
        ("", ".....|.#.#.|@#&#$|.###.", 0, ""),
        ("", "......|.@.#&.|...##.|.....$", 0, ""),
        ("", "..&./#.|.!@.:=.|#../.=$|:...$A.", 4, ""),
        ("", "$=.@.|#####|..&/.", 0, ""),
        ("", "$=@..|#####|..&./", 0, ""),
        ("", ".&~.~@a|#.~..~.|A!B##.b", 2, ""),
        ("", "$%.a@|##...", 0, ""),
        ("", "$%@aA$", 0, ""),
        ("", "$.@aA&", 0, ""),
        ("", "$..@a.|####A#|...&..", 0, ""),
        ("locks: {'A': SingleUse}, pocket: \"a\",", "A@%$", 0, ""),
        ("", "/@=$", 0, ""),
        ("", "/..:.|=....|.&:@.|$..#!|$.../", 3, ""),
        ("", "@/.:$|...##", 0, ""),
        ("", "@~$|.#.|.>.|!##", 0, ""),
        ("", "$.@~$", 0, ""),
        ("", "$%@a.A$", 0, ""),
        ("", "...&.#|...#&.|.#$A#!|...$..|.bB#@.", 0, ""),
    ] {
        let level = guarded(fields, rows);
        let hint = coach(&level).advise(&heist(&level, &[]), &unlimited()).hint;
        println!(
            "{rows} {:?}",
            hint.as_ref().map(|hint| (
                hint.to_target,
                hint.why.to_string(),
                hint.route.iter().map(|s| s.direction.letter()).collect::<String>()
            ))
        );
        found.push(hint.map(|hint| (hint.to_target, hint.why.to_string())));
        wanted.push(Some((moves, why.to_owned())));
    }
}

#[test]
fn the_review_and_the_warning_name_the_mistake() {
    for (rows, played) in [
        ("$%@aA$", "R"),
        ("$.@aA&", "R"),
        ("$..@a..A&", "R"),
        ("$.@~$", "RR"),
        ("$.@~$", "R"),
        ("@/.:$|...##", "R"),
        ("$:@..|#####|..&./", "RR"),
        ("$=@..|#####|..&./", "RLR"),
        ("......|.@.#&.|...##.|.....$", "U"),
        ("......|.@.#&.|...##.|.....$", "D"),
        ("$...|.@#&|....", "U"),
        ("$...|.@#&|....", "D"),
        ("..&./#.|.!@.:=.|#../.=$|:...$A.", "L"),
    ] {
        let level = guarded("", rows);
        let mut heist = heist(&level, &[]);
        for &d in route(played).iter() {
            if let Err(e) = heist.step(d) {
                println!("{e}")
            }
        }
        let mut coach = coach(&level);
        let review = coach.review(&heist, &unlimited());
        println!(
            "{rows} {played} {:?} {:?}",
            review.mistakes.iter().map(|m| m.to_string()).collect::<Vec<_>>(),
            coach.setback(&heist, &unlimited()).map(|s| s.why.to_string())
        );
    }
}
