//! The names by which the designer finds levels again.

use std::path::{Path, PathBuf};

use crate::{
    level::{Draft, name_from_path, wording::one_line},
    store::Recovery,
};

/// The file that a typed path means. A relative one starts from `folder`, and `.ron` is implied.
pub fn typed_path(typed: &str, folder: &Path) -> Option<PathBuf> {
    let typed = Some(typed.trim()).filter(|typed| !typed.is_empty())?;
    let mut path = match typed.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => folder.join(typed),
    };
    let is_ron = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"));
    if !is_ron && !path.is_file() {
        path.add_extension("ron");
    }
    Some(path)
}

/// The level's own name, or else its file's. Safe to show, on one line.
pub fn draft_name(draft: &Recovery) -> String {
    one_line(&match Draft::parse(&draft.text) {
        Ok(Draft { name, .. }) if !name.trim().is_empty() => name,
        _ => name_from_path(draft.path.as_deref().unwrap_or(Path::new(""))),
    })
}
