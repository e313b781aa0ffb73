//! Everything that a key or a button can ask for.

use bevy::prelude::*;

use crate::{
    rules::{Direction, Tile},
    workbench::Tool,
};

#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The thief, the editor's cursor or a menu's focus.
    Move(Direction),
    Confirm,
    Back,
    /// Tab and Shift+Tab: one on, or one back.
    Cycle(i32),
    Undo,
    Redo,
    Help,
    /// From a level to the editor, and back.
    SwitchMode,

    Overview,
    ZoomIn,
    ZoomOut,
    Pan(Direction),

    Restart,
    Hint,
    Leave,
    CopyRoute,
    PasteRoute,

    Tool(Tool),
    Brush(Tile),
    Erase,
    /// Moves a side of the map outward by so many tiles.
    Resize(Direction, i32),
    ToggleRoute,
    Details,
    New,
    Open,
    Save,
    SaveAs,
}
