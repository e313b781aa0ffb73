//! The game's own systems with no display: keys and clicks go in, entities and text come out.

#![cfg(feature = "game")]

mod coach;
mod editor;
mod harness;
mod menus;
mod monkey;
mod play;
mod progress;
mod security;
mod stage;
