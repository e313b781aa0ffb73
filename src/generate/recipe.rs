//! What to ask the generator for.

use std::{
    fmt,
    hash::{BuildHasher, RandomState},
    str::FromStr,
    time::SystemTime,
};

use super::dice::Dice;
use crate::{design::Naive, rules::Lock};

/// Fresh seeds are below this, to be easy to read out, and daily ones count up from it.
const FIRST_DAILY_SEED: u64 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub seed: u64,
    pub difficulty: Difficulty,
    pub size: Size,
    /// The level uses all of these. If there are none, the seed picks.
    pub rules: Vec<Rule>,
}

/// A seed's level depends on the order of these, so a new one goes last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Difficulty {
    Easy,
    #[default]
    Medium,
    Hard,
}

/// From the mildest to the harshest. A seed's level depends on this order too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    Keys,
    Street,
    FullSets,
    Turnstiles,
    SingleUse,
}

/// A map's width and height, without the street.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    width: usize,
    height: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a size is WIDTHxHEIGHT, from {} to {}", Size::SMALLEST, Size::LARGEST)]
pub struct BadSize;

impl Recipe {
    /// The usual size for the difficulty, and rules of the seed's choosing.
    pub fn new(seed: u64, difficulty: Difficulty) -> Self {
        Self { seed, difficulty, size: difficulty.usual_size(), rules: Vec::new() }
    }

    /// The heist that everybody gets on a day counted as by [`today`].
    pub fn daily(day: u32) -> Self {
        Self::new(FIRST_DAILY_SEED + u64::from(day), Difficulty::default())
    }

    /// Sorted and without repeats, so that the order of asking does not change the level.
    pub(super) fn rules_in_use(&self, dice: &mut Dice) -> Vec<Rule> {
        let mut rules = self.rules.clone();
        if rules.is_empty() {
            rules = vec![Rule::Street, Rule::FullSets, Rule::Turnstiles, Rule::SingleUse];
            dice.shuffle(&mut rules);
            rules.truncate(self.difficulty as usize + dice.below(2));
            rules.push(Rule::Keys);
        }
        if rules.iter().all(|rule| rule.lock().is_none()) {
            rules.push(Rule::Keys);
        }
        rules.sort();
        rules.dedup();
        rules
    }
}

/// Days since 1 January 1970, in UTC.
pub fn today() -> u32 {
    (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / (24 * 60 * 60)) as u32
}

/// An unpredictable seed of at most six digits.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % FIRST_DAILY_SEED
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// As the command line and saves have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|difficulty| difficulty.name().eq_ignore_ascii_case(name))
    }

    fn usual_size(self) -> Size {
        match self {
            Self::Easy => Size { width: 17, height: 11 },
            Self::Medium => Size { width: 21, height: 13 },
            Self::Hard => Size { width: 25, height: 15 },
        }
    }

    /// The percentage over par that the naive player must take, unless they fail.
    pub(super) fn naive_margin(self) -> u32 {
        match self {
            Self::Easy => 0,
            Self::Medium => Naive::MARGIN,
            Self::Hard => 2 * Naive::MARGIN,
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl Rule {
    pub const ALL: [Self; 5] =
        [Self::Keys, Self::Street, Self::FullSets, Self::Turnstiles, Self::SingleUse];

    pub fn name(self) -> &'static str {
        match self {
            Self::Keys => "keys",
            Self::Street => "street",
            Self::FullSets => "full-sets",
            Self::Turnstiles => "turnstiles",
            Self::SingleUse => "single-use",
        }
    }

    pub(super) fn lock(self) -> Option<Lock> {
        match self {
            Self::Keys => Some(Lock::AnyKey),
            Self::FullSets => Some(Lock::AllKeys),
            Self::SingleUse => Some(Lock::SingleUse),
            Self::Street | Self::Turnstiles => None,
        }
    }
}

impl Size {
    pub const SMALLEST: Self = Self { width: 15, height: 9 };
    pub const LARGEST: Self = Self { width: 60, height: 40 };

    pub fn new(width: usize, height: usize) -> Result<Self, BadSize> {
        let fits = (Self::SMALLEST.width..=Self::LARGEST.width).contains(&width)
            && (Self::SMALLEST.height..=Self::LARGEST.height).contains(&height);
        fits.then_some(Self { width, height }).ok_or(BadSize)
    }

    pub fn width(self) -> usize {
        self.width
    }

    pub fn height(self) -> usize {
        self.height
    }
}

impl FromStr for Size {
    type Err = BadSize;

    fn from_str(text: &str) -> Result<Self, BadSize> {
        let (width, height) = text.split_once(['x', 'X']).ok_or(BadSize)?;
        let side = |text: &str| text.trim().parse().map_err(|_| BadSize);
        Self::new(side(width)?, side(height)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}
