//! The library's own choices as values of options, with their help.

use clap::{ValueEnum, builder::PossibleValue};

use crate::{
    generate::{Difficulty, Rule},
    level::contest::Format,
};

impl ValueEnum for Difficulty {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name().into())
    }
}

impl ValueEnum for Rule {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(match self {
            Self::Keys => "Plain locks, which are also used when no other kind is named",
            Self::Street => "A street round the building",
            Self::FullSets => "Locks that want every copy of their key",
            Self::Turnstiles => "One-way doorways",
            Self::SingleUse => "Locks that keep the key",
            Self::Detectors => "Metal detectors, which stop a thief who holds a key",
            Self::Glass => "Floor that bears one step",
            Self::Shutters => "Shutters, and switches that flip them",
            Self::Dogs => "Guard dogs",
        }))
    }
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Boj9328, Self::Poj2157, Self::Keymaze]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Self::Boj9328 => ("boj9328", "Baekjoon 9328: the most documents that can be stolen"),
            Self::Poj2157 => ("poj2157", "POJ 2157: whether the treasure can be reached"),
            Self::Keymaze => (
                "keymaze",
                "Advent of Code 2019 day 18, LeetCode 864: the fewest moves that take every key",
            ),
        };
        Some(PossibleValue::new(name).help(help))
    }
}
