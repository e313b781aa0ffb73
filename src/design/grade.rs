//! A rough difficulty grade. It is a heuristic, and has not been calibrated against players.

use std::fmt;

use serde::Serialize;

use super::{DesignReport, Naive};

/// The points for a naive player who fails, and the most for one who is slow.
const NAIVE_POINTS: u32 = 4;
const PERCENT_OVER_PER_POINT: u32 = 10;
const MOVES_PER_POINT: u32 = 30;
/// Length alone does not make a level hard.
const MOST_LENGTH_POINTS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    Gentle,
    Easy,
    Medium,
    Hard,
    Fiendish,
}

impl Grade {
    pub(super) fn of(report: &DesignReport) -> Option<Self> {
        let naive = match report.naive {
            Naive::Fails => NAIVE_POINTS,
            naive => (naive.percent_over(report.par)? / PERCENT_OVER_PER_POINT).min(NAIVE_POINTS),
        };
        let decisions = report.decisions.complete.then_some(&report.decisions.found)?;
        let traps = decisions.iter().filter(|detour| detour.cost.is_none()).count();
        let length = (report.par / MOVES_PER_POINT).min(MOST_LENGTH_POINTS);
        Some(match naive + (decisions.len() + traps / 2) as u32 + length {
            0..=3 => Self::Gentle,
            4..=7 => Self::Easy,
            8..=11 => Self::Medium,
            12..=15 => Self::Hard,
            16.. => Self::Fiendish,
        })
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Gentle => "gentle",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Fiendish => "fiendish",
        })
    }
}
