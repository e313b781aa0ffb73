//! Diagnostics as a compiler shows them, with the lines of the file and marks under them.

use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::level::{
    Diagnostic, Severity, escaped,
    wording::{printable, steers},
};

/// Wider text than this is not quoted; drawing it would be slow and would help nobody.
const MAX_QUOTED_BYTES: usize = 1 << 19;

/// An error that is about no place in a file.
pub fn error(message: &str) -> String {
    let title = Level::ERROR.secondary_title(printable(message));
    Renderer::styled().render(&[Group::with_title(title)]) + "\n"
}

/// Each diagnostic and a blank line. `text` is the file's, or empty if it could not be read.
pub fn diagnostics(path: &Path, text: &str, diagnostics: &[Diagnostic]) -> String {
    let path = escaped(path);
    diagnostics.iter().map(|diagnostic| render(&path, text, diagnostic) + "\n\n").collect()
}

fn render(path: &str, text: &str, diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.severity() {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let title = level.primary_title(&diagnostic.message).id(diagnostic.code.name());
    let group = match (quote(text, diagnostic), diagnostic.place()) {
        (Some(snippet), _) => title.element(snippet.path(path)),
        (None, Some(at)) => title.element(Origin::path(path).line(at.line).char_column(at.column)),
        (None, None) => title.element(Origin::path(path)),
    };
    let group = group.element(Level::HELP.message(&diagnostic.suggestion));
    Renderer::styled().render(&[group])
}

/// The lines from the first span to the last.
fn quote<'a>(
    text: &str,
    diagnostic: &Diagnostic,
) -> Option<Snippet<'a, annotate_snippets::Annotation<'a>>> {
    let spans = &diagnostic.spans;
    let first = spans.iter().min_by_key(|span| span.bytes.start)?;
    let last = spans.iter().map(|span| span.bytes.end).max()?;
    let start = text.get(..first.bytes.start)?.rfind('\n').map_or(0, |index| index + 1);
    let end = text.get(last..)?.find('\n').map_or(text.len(), |index| last + index);
    if end == start || end - start > MAX_QUOTED_BYTES {
        return None;
    }
    let annotations = spans.iter().enumerate().map(|(index, span)| {
        let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
        kind.span(span.bytes.start - start..span.bytes.end - start)
    });
    let lines: String = text[start..end].chars().map(stand_in).collect();
    Some(Snippet::source(lines).line_start(first.place.line).annotations(annotations))
}

/// A harmless character of the same length in bytes, so that the spans stay in place.
fn stand_in(character: char) -> char {
    match character.len_utf8() {
        _ if character == '\t' || !steers(character) => character,
        _ if character == '\r' => ' ',
        1 => '?',
        2 => '¿',
        _ => char::REPLACEMENT_CHARACTER,
    }
}
