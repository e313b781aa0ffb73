//! The art, with no display or GPU.
//!
//! A [`Scene`] says which [`Ground`] lies where, and a [`Piece`] is one tile-sized drawing made
//! from the SVG sheets in `assets/`. The window and [`Picture`] both draw from these.

mod fixture;
mod ground;
mod ink;
mod piece;
mod placed;
mod raster;
mod scene;
mod stance;
mod still;
mod svg;
mod tracks;

pub use fixture::{Fixture, FixtureKind};
pub use ground::Ground;
pub use ink::{Ink, NIGHT, Rgb};
pub use piece::{Piece, Plate};
pub use placed::{Door, Placed, pins, stops, trail};
pub use raster::{Raster, rasterize};
pub use scene::Scene;
pub use stance::{Posture, Stance};
pub use still::Picture;
pub use tracks::{ghost_dogs, prints, tracks};
