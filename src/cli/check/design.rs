//! The design report as `keyheist check --design` prints it.

use crate::{
    design::{Bypass, DesignReport, Detour, PlacedTile},
    level::wording::{self, counted},
};

/// Each list of findings is cut off here; `--json` has them all.
const MOST_DETAILS: usize = 12;

pub fn lines(report: &DesignReport) -> impl Iterator<Item = String> {
    let figures =
        report.lines().into_iter().map(|line| format!("  {:<20}{}", line.label, line.value));
    let undecided = "  Some findings are undecided; try a longer --time-limit";
    figures
        .chain(details(report.careless_percent.into_iter().map(careless)))
        .chain(details(report.decisions.found.iter().map(decision)))
        .chain(details(report.bypasses.found.iter().map(bypass)))
        .chain(details(report.idle.found.iter().map(idle)))
        .chain((!report.is_complete()).then(|| undecided.into()))
}

fn details(findings: impl ExactSizeIterator<Item = String>) -> impl Iterator<Item = String> {
    let left_out = findings.len().saturating_sub(MOST_DETAILS);
    let rest = (left_out > 0).then(|| format!("and {left_out} more"));
    findings.take(MOST_DETAILS).chain(rest).map(|text| format!("  - {text}"))
}

fn careless(percent: u32) -> String {
    format!("a careless player wins about {percent}% of the time")
}

fn decision(&Detour { after, to, straight, cost, .. }: &Detour) -> String {
    let when = if after == 0 { "at the start".into() } else { format!("after move {after}") };
    let loss = cost.map_or("the best haul".into(), |cost| counted(cost, "move"));
    let heading = if straight { "heading straight" } else { "heading" };
    format!("{when}, {heading} for {} loses {loss}", piece(to))
}

fn bypass(&Bypass { door, cost }: &Bypass) -> String {
    let price = if cost == 0 { "nothing".into() } else { counted(cost, "move") };
    format!("going round {} costs {price}", piece(door))
}

fn idle(&idle: &PlacedTile) -> String {
    format!("removing {} changes nothing", piece(idle))
}

fn piece(PlacedTile { tile, at }: PlacedTile) -> String {
    format!("{} {}", wording::tile(tile), wording::place(at))
}
