//! The solver's view of the grid, and the reductions that shrink it without changing par.

mod cut;
mod flood;
mod floor;
mod fold;
mod job;
mod zones;

/// Longer than any route, and short enough that a few can be added up.
pub const FAR: u32 = 1 << 28;

pub use flood::{Flood, Visit};
pub use floor::{Floor, bit};
pub use job::{Job, Stop};
pub use zones::{Prospect, Zone, Zones};
