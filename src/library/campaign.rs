//! The built-in levels, compiled in from `levels/<n>-<chapter>/<nn>-<name>.ron`.
//!
//! The numbers give the order. A chapter's `chapter.txt` holds its title and, below that, its blurb.
//!
//! ```
//! use keyheist::library::campaign;
//!
//! let first = &campaign::chapters()[0].levels[0];
//! assert_eq!(campaign::find(first.id), Some(first));
//! ```

use std::sync::LazyLock;

use include_dir::{Dir, File, include_dir};

use crate::level::Level;

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// The levels that explore one rule.
#[derive(Debug, PartialEq, Eq)]
pub struct Chapter {
    pub title: &'static str,
    pub blurb: &'static str,
    pub levels: Vec<BuiltIn>,
}

/// One level of the campaign.
#[derive(Debug, PartialEq, Eq)]
pub struct BuiltIn {
    /// The file's name without its number, so that saved progress survives reordering.
    pub id: &'static str,
    /// The file as written.
    pub text: &'static str,
    pub level: Level,
}

/// The chapters in playing order.
pub fn chapters() -> &'static [Chapter] {
    static CHAPTERS: LazyLock<Vec<Chapter>> = LazyLock::new(|| {
        let mut folders: Vec<_> = LEVELS.dirs().collect();
        folders.sort_by_key(|folder| folder.path());
        folders.into_iter().map(Chapter::read).collect()
    });
    &CHAPTERS
}

/// Every level in playing order.
pub fn levels() -> impl Iterator<Item = &'static BuiltIn> {
    chapters().iter().flat_map(|chapter| &chapter.levels)
}

pub fn find(id: &str) -> Option<&'static BuiltIn> {
    levels().find(|built_in| built_in.id == id)
}

impl Chapter {
    fn read(folder: &'static Dir) -> Self {
        let about = folder.get_file(folder.path().join("chapter.txt"));
        let (title, blurb) = about
            .and_then(|file| file.contents_utf8()?.split_once('\n'))
            .expect("a chapter has a chapter.txt of two lines");
        let is_level = |file: &&File| file.path().extension().is_some_and(|end| end == "ron");
        let mut files: Vec<_> = folder.files().filter(is_level).collect();
        files.sort_by_key(|file| file.path());
        let levels = files.into_iter().map(BuiltIn::read).collect();
        Self { title: title.trim(), blurb: blurb.trim(), levels }
    }
}

impl BuiltIn {
    fn read(file: &'static File) -> Self {
        let stem = file.path().file_stem().and_then(|stem| stem.to_str()?.split_once('-'));
        let (_number, id) = stem.expect("a built-in level is named <nn>-<name>.ron");
        let text = file.contents_utf8().expect("a built-in level is UTF-8");
        let level = Level::parse(text).unwrap_or_else(|error| panic!("level {id}: {error}"));
        Self { id, text, level }
    }
}
