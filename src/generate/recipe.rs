//! What to ask the generator for.

use std::{
    fmt,
    hash::{BuildHasher, RandomState},
    str::FromStr,
    time::SystemTime,
};

use crate::{design::Naive, dice::Dice, rules::Lock};

/// Fresh seeds are below this, to be easy to read out, and daily ones count up from it.
const FIRST_DAILY_SEED: u64 = 1_000_000;

const MOST_EXPERT_RULES: usize = 2;

/// What the seed picks from for an expert level: rules that give each other an idea.
const EXPERT_RULES: [&[Rule]; 10] = [
    &[Rule::Dogs],
    &[Rule::Dogs, Rule::Keys],
    &[Rule::Dogs, Rule::Turnstiles],
    &[Rule::Dogs, Rule::Glass],
    &[Rule::Dogs, Rule::Shutters],
    &[Rule::Dogs, Rule::Detectors],
    &[Rule::Shutters],
    &[Rule::Shutters, Rule::Glass],
    &[Rule::Glass, Rule::Turnstiles],
    &[Rule::Glass, Rule::Detectors],
];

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
    /// Small, and hard to finish at all.
    Expert,
}

/// From the mildest to the harshest. A seed's level depends on this order too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    Keys,
    Street,
    FullSets,
    Turnstiles,
    SingleUse,
    Detectors,
    Glass,
    /// Switches too.
    Shutters,
    Dogs,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadRecipe {
    #[error("an expert level is always {}", Size::EXPERT)]
    ExpertSize,
    #[error("an expert level has room for {MOST_EXPERT_RULES} rules besides dogs")]
    ExpertRules,
    #[error("a level with dogs, shutters, glass or detectors is at most {}", Size::LARGEST_SECURED)]
    SecuredSize,
}

impl Recipe {
    /// The usual size for the difficulty, and rules of the seed's choosing.
    pub fn new(seed: u64, difficulty: Difficulty) -> Self {
        Self { seed, difficulty, size: difficulty.usual_size(), rules: Vec::new() }
    }

    /// The heist that everybody gets on a day counted as by [`today`].
    pub fn daily(day: u32) -> Self {
        Self::new(FIRST_DAILY_SEED + u64::from(day), Difficulty::default())
    }

    /// Whether a level can be made to it.
    pub fn check(&self) -> Result<(), BadRecipe> {
        let is_named = |rule: &&Rule| **rule != Rule::Dogs && self.rules.contains(rule);
        let named = Rule::ALL.iter().filter(is_named).count();
        let is_secured = self.rules.iter().any(|rule| rule.is_security());
        match self.difficulty {
            Difficulty::Expert if self.size != Size::EXPERT => Err(BadRecipe::ExpertSize),
            Difficulty::Expert if named > MOST_EXPERT_RULES => Err(BadRecipe::ExpertRules),
            _ if is_secured && !self.size.fits(Size::LARGEST_SECURED) => {
                Err(BadRecipe::SecuredSize)
            }
            _ => Ok(()),
        }
    }

    /// Sorted and without repeats, so that the order of asking does not change the level.
    pub(super) fn rules_in_use(&self, dice: &mut Dice) -> Vec<Rule> {
        let (mut rules, is_expert) = (self.rules.clone(), self.difficulty == Difficulty::Expert);
        if rules.is_empty() && is_expert {
            rules.extend(EXPERT_RULES[dice.below(EXPERT_RULES.len())]);
        } else if rules.is_empty() {
            rules = vec![Rule::Street, Rule::FullSets, Rule::Turnstiles, Rule::SingleUse];
            dice.shuffle(&mut rules);
            rules.truncate(self.difficulty as usize + dice.below(2));
            rules.push(Rule::Keys);
        }
        let needs_lock = !is_expert || rules.contains(&Rule::Detectors);
        if needs_lock && rules.iter().all(|rule| rule.lock().is_none()) {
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
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// As the command line and saves have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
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
            Self::Expert => Size::EXPERT,
        }
    }

    /// The percentage over par that the naive player must take, unless they fail. An expert level
    /// is held against the careless player instead.
    pub(super) fn naive_margin(self) -> Option<u32> {
        match self {
            Self::Easy => Some(0),
            Self::Medium => Some(Naive::MARGIN),
            Self::Hard => Some(2 * Naive::MARGIN),
            Self::Expert => None,
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl Rule {
    pub const ALL: [Self; 9] = [
        Self::Keys,
        Self::Street,
        Self::FullSets,
        Self::Turnstiles,
        Self::SingleUse,
        Self::Detectors,
        Self::Glass,
        Self::Shutters,
        Self::Dogs,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Keys => "keys",
            Self::Street => "street",
            Self::FullSets => "full-sets",
            Self::Turnstiles => "turnstiles",
            Self::SingleUse => "single-use",
            Self::Detectors => "detectors",
            Self::Glass => "glass",
            Self::Shutters => "shutters",
            Self::Dogs => "dogs",
        }
    }

    fn is_security(self) -> bool {
        matches!(self, Self::Detectors | Self::Glass | Self::Shutters | Self::Dogs)
    }

    pub(super) fn lock(self) -> Option<Lock> {
        match self {
            Self::Keys => Some(Lock::AnyKey),
            Self::FullSets => Some(Lock::AllKeys),
            Self::SingleUse => Some(Lock::SingleUse),
            Self::Street | Self::Turnstiles => None,
            Self::Detectors | Self::Glass | Self::Shutters | Self::Dogs => None,
        }
    }
}

impl Size {
    pub const SMALLEST: Self = Self { width: 15, height: 9 };
    pub const LARGEST: Self = Self { width: 60, height: 40 };
    /// With security, the many proofs that a larger level needs take too long.
    pub const LARGEST_SECURED: Self = Self { width: 25, height: 15 };
    /// The one size of an expert level, which is below the smallest that can be asked for.
    const EXPERT: Self = Self { width: 11, height: 9 };

    pub fn new(width: usize, height: usize) -> Result<Self, BadSize> {
        let size = Self { width, height };
        (Self::SMALLEST.fits(size) && size.fits(Self::LARGEST)).then_some(size).ok_or(BadSize)
    }

    fn fits(self, frame: Self) -> bool {
        self.width <= frame.width && self.height <= frame.height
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
