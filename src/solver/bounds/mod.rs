//! Lower bounds that hold for every route with some amount of loot, whichever loot that is.

pub mod best_first;
pub mod frontier;
mod held_karp;

pub use held_karp::HeldKarp;

/// What an exhaustive search has shown.
pub struct Proof {
    /// No route is shorter than this.
    pub bound: u32,
    /// The vertices of a walk that is that short.
    pub walk: Option<Vec<u32>>,
}
