//! Evening out a map's rows in its text, so that the comments around them stay.

use super::tools::beyond_the_edge;
use crate::level::Reading;

/// The text with every row as long as the longest. Any other fault stays.
pub fn padded(text: &str) -> String {
    let Reading { draft, layout, .. } = Reading::of(text);
    let mut padded = text.to_owned();
    if let Some(draft) = draft {
        let filler = beyond_the_edge(&draft.setup).glyph().to_string();
        for row in layout.rows.into_iter().rev().filter_map(|row| row.glyphs) {
            let missing = draft.setup.map.width().saturating_sub(row.len());
            padded.insert_str(row.end, &filler.repeat(missing));
        }
    }
    padded
}
