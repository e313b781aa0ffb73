//! A rough difficulty grade. It is a heuristic, and has not been calibrated against players.

use std::fmt;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::{DesignReport, Naive, stops::is_stop};
use crate::rules::{Board, Step};

/// The points for a naive player who fails, and the most for one who is slow.
const NAIVE_POINTS: u32 = 4;
const PERCENT_OVER_PER_POINT: u32 = 10;
const MOVES_PER_POINT: u32 = 30;
/// Length alone does not make a level hard.
const MOST_LENGTH_POINTS: u32 = 4;
/// The points for a careless player who seldom wins.
const CARELESS_POINTS: u32 = 4;
const SELDOM_PERCENT: u32 = 10;
const FEINTS_PER_POINT: u32 = 2;
const MOST_FEINT_POINTS: u32 = 6;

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
    pub(super) fn of(report: &DesignReport, board: &Board, steps: &[Step]) -> Option<Self> {
        let naive = match report.naive {
            Naive::Fails => NAIVE_POINTS,
            naive => (naive.percent_over(report.par)? / PERCENT_OVER_PER_POINT).min(NAIVE_POINTS),
        };
        let decisions = report.decisions.complete.then_some(&report.decisions.found)?;
        let traps = decisions.iter().filter(|detour| detour.cost.is_none()).count();
        let length = (report.par / MOVES_PER_POINT).min(MOST_LENGTH_POINTS);
        let careless = match board.has_security().then_some(report.careless_percent) {
            Some(percent) if percent? <= SELDOM_PERCENT => CARELESS_POINTS,
            _ => 0,
        };
        let feints = (feints(steps) / FEINTS_PER_POINT).min(MOST_FEINT_POINTS);
        Some(match naive + (decisions.len() + traps / 2) as u32 + length + feints + careless {
            0..=3 => Self::Gentle,
            4..=7 => Self::Easy,
            8..=11 => Self::Medium,
            12..=15 => Self::Hard,
            16.. => Self::Fiendish,
        })
    }
}

/// The steps onto a tile where the thief has already stood since the last stop. Only a dog is worth
/// that, and leading one about is the hard part of a level that may have no other choice at all.
fn feints(steps: &[Step]) -> u32 {
    let in_leg = |leg: &[Step]| {
        let mut trodden = FxHashSet::from_iter([leg[0].from]);
        leg.iter().filter(|step| !trodden.insert(step.to) && !is_stop(step)).count() as u32
    };
    steps.split_inclusive(is_stop).map(in_leg).sum()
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
