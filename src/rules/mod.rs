//! The rules of a heist, with no knowledge of files, solvers or windows.
//!
//! A [`Board`] is what never changes during a heist and a [`State`] is what does.
//! [`Board::step`] is the one function that moves the thief and dogs; [`Heist`] adds undo and redo, and
//! [`Walks`] finds the ways to other tiles. No other module but the solver knows what a tile does.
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
mod cell;
mod chase;
mod dogs;
mod grid;
mod hazard;
mod heist;
mod letter;
mod lock;
mod mechanic;
mod round_trips;
mod route;
mod search;
mod state;
mod step;
mod tile;
mod walks;

pub use board::{Board, Goal, Setup, SetupError};
pub use cell::Cell;
pub use chase::Trot;
pub use dogs::{Chase, Dogs};
pub use grid::{Direction, Grid, Pos};
pub use hazard::Hazard;
pub use heist::Heist;
pub use letter::{Letter, PerLetter};
pub use lock::Lock;
pub use mechanic::Mechanic;
pub use route::{BadMoveLetter, IllegalMove, Route};
pub use state::State;
pub use step::{Blocked, Crossing, Effect, Step};
pub use tile::Tile;
pub use walks::{Choices, Walk, Walks};
