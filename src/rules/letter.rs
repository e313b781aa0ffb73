//! The letter that ties keys to doors.

use std::ops::{Index, IndexMut};

/// One of the 26 letters. Its keys are written in lower case and its doors in upper case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Letter(u8);

impl Letter {
    pub const COUNT: usize = 26;
    pub const A: Self = Self(0);

    /// Reads either case.
    pub const fn new(glyph: char) -> Option<Self> {
        if glyph.is_ascii_alphabetic() {
            Some(Self(glyph.to_ascii_lowercase() as u8 - b'a'))
        } else {
            None
        }
    }

    /// The letter at this place in the alphabet, wrapping round after `z`.
    pub const fn nth(index: usize) -> Self {
        Self((index % Self::COUNT) as u8)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self::nth)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn key(self) -> char {
        (b'a' + self.0) as char
    }

    pub const fn door(self) -> char {
        (b'A' + self.0) as char
    }
}

/// A value for each letter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PerLetter<T>([T; Letter::COUNT]);

impl<T> PerLetter<T> {
    pub fn from_fn(mut value: impl FnMut(Letter) -> T) -> Self {
        Self(std::array::from_fn(|index| value(Letter::nth(index))))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Letter, &T)> {
        Letter::all().zip(&self.0)
    }
}

impl PerLetter<u32> {
    /// Each letter's key, as many times as its count.
    pub fn spelled(&self) -> String {
        self.iter()
            .flat_map(|(letter, &count)| std::iter::repeat_n(letter.key(), count as usize))
            .collect()
    }
}

/// Counts the letters.
impl FromIterator<Letter> for PerLetter<u32> {
    fn from_iter<I: IntoIterator<Item = Letter>>(letters: I) -> Self {
        let mut counts = Self::default();
        for letter in letters {
            counts[letter] += 1;
        }
        counts
    }
}

impl<T> Index<Letter> for PerLetter<T> {
    type Output = T;

    fn index(&self, letter: Letter) -> &T {
        &self.0[letter.index()]
    }
}

impl<T> IndexMut<Letter> for PerLetter<T> {
    fn index_mut(&mut self, letter: Letter) -> &mut T {
        &mut self.0[letter.index()]
    }
}
