//! Keyheist: a puzzle game about keys, doors and documents, scored by an exact solver.
//!
//! Each module imports only from those above it in this list.

mod dice;
mod disk;
pub mod launch;
pub mod rules;

pub mod level;

mod json;
pub mod solver;

pub mod coach;

pub mod check;

pub mod design;
pub mod picture;
pub mod sound;
pub mod store;

pub mod generate;

pub mod library;

pub mod session;
pub mod workbench;

pub mod cli;

#[cfg(feature = "game")]
pub mod game;
