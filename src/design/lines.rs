//! The report in words, short enough for a narrow panel.

use std::collections::BTreeMap;

use super::{DesignReport, Finding, Naive, PlacedTile};
use crate::{
    level::wording::{self, counted},
    rules::{Pos, Tile},
};

const UNDECIDED: &str = "undecided";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReportLine {
    pub label: &'static str,
    pub value: String,
    /// The tiles that the finding is about.
    pub tiles: Vec<Pos>,
}

impl DesignReport {
    /// Always the same labels in the same order.
    pub fn lines(&self) -> Vec<ReportLine> {
        let line = |label, value, tiles| ReportLine { label, value, tiles };
        let grade = self.grade.map_or(UNDECIDED.into(), |grade| grade.to_string());
        let decisions = self.decisions.found.iter().map(|detour| detour.to.at).collect();
        let next_best = self.next_best.found.detour.iter().map(|detour| detour.to.at).collect();
        let empty_walk = &self.longest_empty_walk;
        let doors: Vec<_> = self.bypasses.found.iter().map(|bypass| bypass.door).collect();
        vec![
            line("Grade (heuristic)", grade, Vec::new()),
            line("Naive player", self.naive_text(), Vec::new()),
            line("Real decisions", self.decisions_text(), decisions),
            line("Next best plan", self.next_best_text(), next_best),
            line("Longest empty walk", counted(empty_walk.len(), "step"), empty_walk.clone()),
            pieces_line("Doors to bypass", &doors, self.bypasses.complete),
            pieces_line("Idle pieces", &self.idle.found, self.idle.complete),
        ]
    }

    fn naive_text(&self) -> String {
        let par = if self.proven { "par" } else { "best known" };
        match (self.naive, self.naive.percent_over(self.par)) {
            (Naive::Finishes { moves }, _) if moves <= self.par => format!("makes {par}"),
            (Naive::Finishes { moves }, Some(over)) => format!("{moves} moves, +{over}%"),
            (Naive::Fails, _) => "fails".into(),
            _ => UNDECIDED.into(),
        }
    }

    fn decisions_text(&self) -> String {
        match (self.decisions.found.len(), self.decisions.complete) {
            (count, true) => count.to_string(),
            (0, false) => UNDECIDED.into(),
            (count, false) => format!("at least {count}"),
        }
    }

    fn next_best_text(&self) -> String {
        let Finding { found, complete } = self.next_best;
        let moves = found.cost().map(|cost| format!("+{}", counted(cost, "move")));
        match (moves, complete, found.ties) {
            (None, false, _) => UNDECIDED.into(),
            (Some(moves), false, _) => format!("at most {moves}"),
            (moves, true, 0) => moves.unwrap_or("none".into()),
            (None, true, ties) => counted(ties, "tie"),
            (Some(moves), true, ties) => format!("{moves}, {}", counted(ties, "tie")),
        }
    }
}

/// "3 turnstiles, door C": a piece is named if it is the only one of its kind.
fn pieces_line(label: &'static str, pieces: &[PlacedTile], complete: bool) -> ReportLine {
    let mut kinds = BTreeMap::<_, Vec<Tile>>::new();
    for &PlacedTile { tile, .. } in pieces {
        // Doors and keys come last.
        let order = (tile.letter().is_some(), wording::noun(tile));
        kinds.entry(order).or_default().push(tile);
    }
    let name = |tiles: Vec<Tile>| match tiles[..] {
        [tile] => wording::tile(tile),
        [Tile::Glass, ..] => format!("{} tiles of glass", tiles.len()),
        [Tile::Switch, ..] => format!("{} switches", tiles.len()),
        _ => counted(tiles.len(), wording::noun(tiles[0])),
    };
    let found = kinds.into_values().map(name).collect::<Vec<_>>().join(", ");
    let value = match (pieces.is_empty(), complete) {
        (true, true) => "none".into(),
        (true, false) => UNDECIDED.into(),
        (false, true) => found,
        (false, false) => format!("{found}, maybe more"),
    };
    ReportLine { label, value, tiles: pieces.iter().map(|piece| piece.at).collect() }
}
