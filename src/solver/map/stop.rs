//! What is left of the items once the map is reduced.

use crate::rules::{Cell, Letter};

/// A place worth walking to, with all that is picked up there or on side trips from there.
#[derive(Clone, Copy, Debug)]
pub struct TourStop {
    pub cell: Cell,
    /// A bit for each letter whose doors it helps to open.
    pub letters: u32,
    /// Every route comes here.
    pub required: bool,
    /// It has a key without which the subproblem cannot be done, so no route ends here.
    pub vital: bool,
    /// The moves saved if the heist ends on one of its side trips.
    pub saving: u32,
}

impl TourStop {
    pub fn letters(&self) -> impl Iterator<Item = Letter> + use<> {
        let mut letters = self.letters;
        std::iter::from_fn(move || {
            let letter = Letter::nth((letters != 0).then(|| letters.trailing_zeros())? as usize);
            letters &= letters - 1;
            Some(letter)
        })
    }
}
