//! The editor's model, driven as its window drives it.

#[path = "../support/encodings.rs"]
mod encodings;
mod files;
mod history;
mod opening;
mod tools;

use keyheist::{
    rules::{Pos, Tile},
    workbench::{Document, TileRect},
};

/// Rows are separated by slashes.
fn document(rows: &str) -> Document {
    Document::copy_of(&format!("(map: {:?})", rows.split('/').collect::<Vec<_>>())).unwrap()
}

fn rows(document: &Document) -> String {
    let row = |row: &[Tile]| row.iter().map(|tile| tile.glyph()).collect::<String>();
    document.draft().setup.map.rows().map(row).collect::<Vec<_>>().join("/")
}

fn at(x: i32, y: i32) -> Pos {
    Pos::new(x, y)
}
