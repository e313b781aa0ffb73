//! The solver's views of the grid, and the reductions that shrink it without changing par.

mod contract;
mod cut;
mod dijkstra;
mod flood;
mod floor;
mod fold;
mod job;
mod skeleton;
mod zones;

/// Longer than any route, and short enough that a few can be added up.
pub const FAR: u32 = 1 << 28;

pub use contract::Edge;
pub use dijkstra::{Dijkstra, Heading, Label};
pub use flood::{Flood, Visit};
pub use floor::{Floor, bit};
pub use job::{Job, Stop};
pub use skeleton::{Demand, Role, Skeleton};
pub use zones::{Prospect, Zone, Zones};
