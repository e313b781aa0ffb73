//! Paths through the relaxed diagram, which may cheat.

/// The stops of a path with the legs that lead to them, the finish included.
pub type Path = Vec<(u8, u32)>;

/// A convex combination of paths, which comes close to entering everything as often as it should.
pub type Mixture = Vec<(f64, Path)>;
