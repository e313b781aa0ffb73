//! Changing items of comma-separated RON lists while the comments and layout around them stay.

use std::ops::Range;

/// Edits to a text that do not overlap, applied all at once.
pub struct Patch<'a> {
    text: &'a str,
    newline: &'static str,
    edits: Vec<(Range<usize>, String)>,
}

impl<'a> Patch<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, newline: if text.contains("\r\n") { "\r\n" } else { "\n" }, edits: Vec::new() }
    }

    pub fn replace(&mut self, bytes: Range<usize>, new: impl Into<String>) {
        self.edits.push((bytes, new.into()));
    }

    /// Adds an item in front of one that stays, and above that one's comment.
    pub fn insert_before(&mut self, item: &Range<usize>, new: &str) {
        let Some(indent) = self.indent(item) else {
            return self.replace(item.start..item.start, format!("{new}, "));
        };
        let above = &self.text[..item.start - indent.len()];
        // A line that only looks like a comment may be the end of a string or of a longer comment.
        let is_comment = |line: &&str| {
            line.trim_start().starts_with("//") && !line.contains('"') && !line.contains("*/")
        };
        let comments = above.split_inclusive('\n').rev().take_while(is_comment);
        let start = above.len() - comments.map(str::len).sum::<usize>();
        self.replace(start..start, format!("{indent}{new},{}", self.newline));
    }

    /// Adds items behind one that stays, and below that one's comment.
    pub fn insert_after(&mut self, item: &Range<usize>, new: &[String]) {
        let rest = self.rest_of_line(item.end);
        let after_comma = rest.trim_start().strip_prefix(',').map(str::trim_start);
        let ends_line = after_comma.is_some_and(|rest| rest.is_empty() || rest.starts_with("//"));
        for new in new {
            let (at, text) = match self.indent(item) {
                Some(indent) if ends_line => {
                    (item.end + rest.len(), format!("{}{indent}{new},", self.newline))
                }
                Some(indent) => (item.end, format!(",{}{indent}{new}", self.newline)),
                None => (item.end, format!(", {new}")),
            };
            self.replace(at..at, text);
        }
    }

    /// Takes out an item and its comma, and its line if nothing else is on it.
    pub fn remove(&mut self, item: &Range<usize>) {
        let rest = self.rest_of_line(item.end);
        if let Some(indent) = self.indent(item)
            && rest.trim() == ","
        {
            let line_end = self.text[item.end..].find('\n').map_or(0, |index| index + 1);
            return self.replace(item.start - indent.len()..item.end + line_end, "");
        }
        self.replace(item.clone(), "");
        // ron skips the white space and comments that may come before the comma.
        let next = ron::Deserializer::from_str(&self.text[item.end..]).map(|ron| ron.remainder());
        if let Ok(next) = next
            && let Some(after) = next.strip_prefix(',')
        {
            let after = after.trim_start_matches(' ');
            self.replace(self.text.len() - next.len()..self.text.len() - after.len(), "");
        }
    }

    pub fn apply(mut self) -> String {
        self.edits.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
        let (mut patched, mut copied) = (String::new(), 0);
        for (bytes, new) in &self.edits {
            patched += &self.text[copied..bytes.start];
            patched += new;
            copied = bytes.end;
        }
        patched + &self.text[copied..]
    }

    /// The white space before an item that starts its line.
    fn indent(&self, item: &Range<usize>) -> Option<&'a str> {
        let before = self.text[..item.start].trim_end_matches([' ', '\t']);
        before.ends_with('\n').then(|| &self.text[before.len()..item.start])
    }

    fn rest_of_line(&self, from: usize) -> &'a str {
        self.text[from..].lines().next().unwrap_or_default()
    }
}
