//! The rules of a heist, with no knowledge of files, solvers or windows.
//!
//! A [`Board`] is what never changes during a heist and a [`State`] is what does.
//! [`Board::step`] is the one function that moves the thief; [`Heist`] adds undo and redo.
//!
//! ```
//! use keyheist::{level::Level, rules::Route};
//!
//! let board = Level::parse(r#"(map: ["a@A$"])"#).unwrap().board().clone();
//! let mut state = board.start_state();
//! board.play(&mut state, &"LRRR".parse::<Route>().unwrap()).unwrap();
//! assert_eq!(state.loot(), 1);
//! ```

mod board;
mod grid;
mod heist;
mod letter;
mod lock;
mod route;
mod state;
mod tile;

pub use board::{Board, Cell, Goal, Setup, SetupError};
pub use grid::{Direction, Grid, Pos};
pub use heist::Heist;
pub use letter::{Letter, PerLetter};
pub use lock::Lock;
pub use route::{BadMoveLetter, IllegalMove, Route};
pub use state::{Blocked, Crossing, Effect, State, Step};
pub use tile::Tile;
