//! The solver's view of the grid, and the reductions that shrink it without changing par.

mod cut;
mod flood;
mod floor;
mod fold;
mod job;
mod zones;

pub use flood::{Flood, Visit};
pub use floor::Floor;
pub use job::{Job, Stop};
pub use zones::{Prospect, Zone, Zones};
