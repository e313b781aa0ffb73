//! Finding level files, showing their names, and naming a level after its file.

use std::{
    ffi::OsStr,
    io,
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

use super::wording::with_escapes;

/// What a search for level files turned up.
#[derive(Debug, Default)]
pub struct Found {
    pub levels: Vec<PathBuf>,
    pub unreadable: Vec<UnreadableFolder>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot search {}: {source}", escaped(.path))]
pub struct UnreadableFolder {
    path: PathBuf,
    source: io::Error,
}

/// Every `.ron` file below a folder, in the order that people count: `2.ron` before `10.ron`.
/// Hidden files and folders are left out. Any other path is returned as it is.
pub fn find_levels(path: &Path) -> Found {
    if !path.is_dir() {
        return Found { levels: vec![path.to_owned()], unreadable: Vec::new() };
    }
    let is_hidden = |name: &OsStr| name.as_encoded_bytes().starts_with(b".");
    let visible = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(entry.file_name());
    let Found { mut levels, mut unreadable } = Found::default();
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(visible) {
        let path = match entry {
            Ok(entry) => entry.into_path(),
            Err(error) => {
                let path = error.path().unwrap_or(path).to_owned();
                match error.into_io_error() {
                    Some(_) if path.is_symlink() && !path.exists() => path,
                    Some(source) => {
                        unreadable.push(UnreadableFolder { path, source });
                        continue;
                    }
                    // A link back to a folder that is being searched.
                    None => continue,
                }
            }
        };
        let is_ron = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"));
        // A broken link is kept, so that it is reported. A pipe would never finish loading.
        if is_ron && !path.file_name().is_some_and(is_hidden) && (path.is_file() || !path.exists())
        {
            levels.push(path);
        }
    }
    levels.sort_by_cached_key(|path| {
        let path = path.with_extension("");
        path.iter().map(|part| natural_key(&part.to_string_lossy())).collect::<Vec<_>>()
    });
    Found { levels, unreadable }
}

/// Splits a name into words and numbers. A number sorts by its length first, and before any word.
fn natural_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let name = name.to_lowercase();
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| {
        let digits = &run[run.iter().take_while(|&&byte| byte == b'0').count()..];
        (if run[0].is_ascii_digit() { digits.len() } else { usize::MAX }, digits.to_vec())
    })
    .collect()
}

/// A file's name or path, safe to show: a line break, or a character that would steer a terminal,
/// is written as an escape such as `\n`.
pub fn escaped(name: impl AsRef<OsStr>) -> String {
    with_escapes(&name.as_ref().to_string_lossy(), &['\n'])
}

/// `03-night_shift.ron` is "Night Shift": a number in front only orders the files.
pub fn name_from_path(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let words: Vec<&str> = stem.split(['-', '_', ' ']).filter(|word| !word.is_empty()).collect();
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let words = match &words[..] {
        [] => &["Untitled"],
        [first, rest @ ..] if is_number(first) && !rest.iter().all(|word| is_number(word)) => rest,
        all => all,
    };
    let capitalised = |word: &&str| {
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        first.to_uppercase() + rest
    };
    words.iter().map(capitalised).collect::<Vec<_>>().join(" ")
}
