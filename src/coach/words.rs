//! Phrases that the coach's sentences share.

/// "a document", "two documents", "12 documents".
pub fn several(count: usize, noun: &str) -> String {
    const WORDS: [&str; 10] =
        ["no", "a", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let number = WORDS.get(count).map_or_else(|| count.to_string(), ToString::to_string);
    format!("{number} {noun}{}", if count == 1 { "" } else { "s" })
}

/// What to call the solver's route.
pub fn best_route(proven: bool) -> &'static str {
    if proven { "the best route" } else { "the best known route" }
}
