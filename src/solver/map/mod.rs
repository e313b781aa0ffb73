//! The solver's views of the grid, and the reductions that shrink it without changing par.

mod contract;
mod corridor_search;
mod corridors;
mod cut;
mod dijkstra;
mod flood;
mod floor;
mod fold;
mod skeleton;
mod skeletonize;
mod stop;
mod subproblem;
mod zones;

/// Longer than any route, and short enough that a few can be added up.
pub const FAR: u32 = 1 << 28;

pub use contract::Edge;
pub use corridor_search::CorridorSearch;
pub use corridors::Corridors;
pub use dijkstra::{Dijkstra, Heading, Label};
pub use flood::{Flood, Visit};
pub use floor::{Floor, bit};
pub use skeleton::{Demand, Role, Skeleton};
pub use stop::TourStop;
pub use subproblem::Subproblem;
pub use zones::{Prospect, Zone, Zones};
