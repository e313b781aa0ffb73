//! Jobs with too many stops for an exact search: a good route and an honest bound, in time and
//! memory near linear in the map.

mod polish;
mod spanning;
mod stretch;

pub use polish::polish;
pub use spanning::lower_bound;
