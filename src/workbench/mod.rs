//! The level editor without its window: a [`Document`], and the tool and cursor that draw on it.
//!
//! Mouse and keyboard make the same strokes: a press, some moves and a release.

mod analysis;
mod document;
mod files;
mod naming;
mod shapes;

pub use analysis::Analysis;
pub use document::{Document, FieldValue, Overwrite, SaveError};
pub use files::{BrokenFile, OpenError, Surprise, Wanted};
pub use naming::{draft_name, typed_path};
pub use shapes::TileRect;

use crate::rules::{Direction, Letter, Pos, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Paint,
    Erase,
    Rectangle,
    Outline,
    Fill,
    Pick,
    /// The first stroke selects, and one that starts inside the selection moves it.
    Move,
}

impl Tool {
    pub const ALL: [Self; 7] = [
        Self::Paint,
        Self::Erase,
        Self::Rectangle,
        Self::Outline,
        Self::Fill,
        Self::Pick,
        Self::Move,
    ];

    /// Whether it waits for a second corner, so that the keyboard needs two presses for it.
    fn spans(self) -> bool {
        matches!(self, Self::Rectangle | Self::Outline | Self::Move)
    }
}

/// A document, and what the designer is doing to it.
#[derive(Clone, Debug)]
pub struct Workbench {
    pub document: Document,
    pub tool: Tool,
    pub brush: Tile,
    /// The letter of the last key or door that was the brush.
    pub letter: Letter,
    pub cursor: Pos,
    pub selection: Option<TileRect>,
    /// Where the stroke that is under way began, and with which tool.
    stroke: Option<(Pos, Tool)>,
    /// How many documents have been opened on it.
    opened: u64,
}

impl Default for Workbench {
    fn default() -> Self {
        Self::new(Document::default())
    }
}

impl Workbench {
    pub fn new(document: Document) -> Self {
        let mut bench = Self {
            document,
            tool: Tool::Paint,
            brush: Tile::Wall,
            letter: Letter::A,
            cursor: Pos::default(),
            selection: None,
            stroke: None,
            opened: 0,
        };
        bench.place_cursor(Pos::new(1, 1));
        bench
    }

    /// The number of the document and its revision. It differs whenever the draft may differ.
    pub fn version(&self) -> (u64, u64) {
        (self.opened, self.document.revision())
    }

    pub fn is_stroking(&self) -> bool {
        self.stroke.is_some()
    }

    /// Uses the tool at the cursor, as one key does.
    pub fn tap(&mut self) {
        if !self.is_stroking() {
            self.press(self.cursor, self.tool);
            if self.tool.spans() {
                return;
            }
        }
        self.release();
    }

    /// Clears the selection, or else the tile at the cursor.
    pub fn delete(&mut self) {
        let area = self.selection.unwrap_or(TileRect::new(self.cursor, self.cursor));
        self.document.rectangle(area, Tile::Floor);
    }

    pub fn undo(&mut self) {
        self.document.undo();
        self.regain_footing();
    }

    pub fn redo(&mut self) {
        self.document.redo();
        self.regain_footing();
    }

    /// The map may have changed its size.
    fn regain_footing(&mut self) {
        self.selection = None;
        self.place_cursor(self.cursor);
    }

    pub fn press(&mut self, pos: Pos, tool: Tool) {
        self.cursor = pos;
        self.stroke = Some((pos, tool));
        self.selection.take_if(|selection| tool != Tool::Move || !selection.contains(pos));
        self.document.begin_gesture();
        match tool {
            Tool::Fill => self.document.fill(pos, self.brush),
            Tool::Pick => {
                self.document.pick(pos).into_iter().for_each(|tile| self.choose_brush(tile))
            }
            _ => self.drag(pos),
        }
    }

    pub fn drag(&mut self, pos: Pos) {
        let from = std::mem::replace(&mut self.cursor, pos);
        match self.stroke {
            Some((_, Tool::Paint)) => self.document.line(from, pos, self.brush),
            Some((_, Tool::Erase)) => self.document.line(from, pos, Tile::Floor),
            _ => {}
        }
    }

    pub fn release(&mut self) {
        let Some((start, tool)) = self.stroke.take() else { return };
        let rect = TileRect::new(start, self.cursor);
        match (tool, self.selection) {
            (Tool::Rectangle, _) => self.document.rectangle(rect, self.brush),
            (Tool::Outline, _) => self.document.outline(rect, self.brush),
            (Tool::Move, None) => self.selection = rect.within(self.whole()),
            (Tool::Move, Some(selection)) => {
                let by = Pos::new(self.cursor.x - start.x, self.cursor.y - start.y);
                self.selection = self.document.move_selection(selection, by);
            }
            _ => {}
        }
        self.document.end_gesture();
    }

    /// Ends a stroke with what it has painted so far.
    pub fn drop_stroke(&mut self) {
        self.stroke = None;
        self.document.end_gesture();
    }

    /// The rectangle that releasing the stroke would act on.
    pub fn span(&self) -> Option<TileRect> {
        let (start, _) = self.stroke.filter(|(_, tool)| tool.spans())?;
        let shifted =
            |pos: Pos| Pos::new(pos.x + self.cursor.x - start.x, pos.y + self.cursor.y - start.y);
        Some(match self.selection {
            Some(selection) => TileRect::new(shifted(selection.min), shifted(selection.max)),
            None => TileRect::new(start, self.cursor),
        })
    }

    pub fn whole(&self) -> TileRect {
        TileRect::of(&self.document.draft().setup.map)
    }

    pub fn choose_brush(&mut self, tile: Tile) {
        self.brush = tile;
        self.letter = tile.letter().unwrap_or(self.letter);
        if matches!(self.tool, Tool::Erase | Tool::Pick | Tool::Move) {
            self.tool = Tool::Paint;
        }
    }

    /// Makes the brush a door of this letter if it was a door, and else a key.
    pub fn choose_letter(&mut self, letter: Letter) {
        let is_door = self.brush == Tile::Door(self.letter);
        self.choose_brush(if is_door { Tile::Door(letter) } else { Tile::Key(letter) });
    }

    pub fn resize(&mut self, side: Direction, by: i32) {
        let shift = self.document.resize(side, by);
        self.selection = None;
        self.place_cursor(Pos::new(self.cursor.x + shift.x, self.cursor.y + shift.y));
    }

    pub fn place_cursor(&mut self, pos: Pos) {
        let last = self.whole().max;
        self.cursor = Pos::new(pos.x.clamp(0, last.x), pos.y.clamp(0, last.y));
    }
}
