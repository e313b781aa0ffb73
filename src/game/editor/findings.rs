//! The panel of what the solver found: the verdict, the checker's messages and the design report.

use bevy::picking::hover::Hovered;

use super::LiveAnalysis;
use crate::game::prelude::*;
use crate::{
    coach::Par,
    game::stage::{AddOverlay, Marks},
    rules::Pos,
    solver::Solution,
};

pub(super) const MOST_DIAGNOSTICS: usize = 12;

pub(super) fn plugin(app: &mut App) {
    app.add_overlay::<Highlights>(Screen::Editor);
    let show = (show_verdict, show_figures, list_findings);
    app.add_systems(
        Update,
        (show.run_if(resource_changed::<LiveAnalysis>), highlight_hovered)
            .chain()
            .in_set(Phase::Direct.on(Screen::Editor)),
    );
}

#[derive(Component)]
struct VerdictLine;

#[derive(Component)]
enum Total {
    Haul,
    Par,
}

/// A message of the checker's, or a line of the design report.
#[derive(Component, PartialEq)]
struct FindingRow {
    heading: String,
    color: Color,
    text: String,
    /// They light up while it is pointed at.
    tiles: Vec<Pos>,
}

#[derive(Component)]
struct FindingRows;

#[derive(Component, Default)]
struct Highlights;

pub(super) fn spawn_findings(ui: &mut Ui) {
    let total = |total: Total| (total, figure(), Shown(false));
    ui.spawn((VerdictLine, Type::FIGURE.line("")));
    ui.spawn((row(24), children![total(Total::Haul), total(Total::Par)]));
    ui.spawn((FindingRows, rigid(column(6))));
}

fn show_verdict(
    analysis: Res<LiveAnalysis>,
    line: Single<(&mut Words, &mut TextColor), With<VerdictLine>>,
) {
    let report = analysis.report.as_ref().filter(|_| !analysis.is_stale);
    let (verdict, color) = match report.map(|report| (&report.level, report.solvable())) {
        None => ("Checking…", palette::MUTED),
        Some((None, _)) => ("Unfinished", palette::FAULT),
        Some((_, Some(true))) => ("Solvable", palette::GOOD),
        Some((_, Some(false))) => ("Not solvable", palette::FAULT),
        Some((_, None)) => ("Undecided", palette::GOLD),
    };
    let (mut words, mut text_color) = line.into_inner();
    (words.0, text_color.0) = (verdict.into(), color);
}

fn show_figures(analysis: Res<LiveAnalysis>, totals: Query<(&Total, &mut Figure, &mut Shown)>) {
    let solution = analysis.solution.as_ref();
    let report = analysis.report.as_ref();
    let haul = solution.map(Solution::haul).or(report.and_then(|report| report.haul));
    let known = report.and_then(|report| report.level.as_ref()).zip(haul);
    for (total, mut figure, mut shown) in totals {
        shown.set_if_neq(Shown(known.is_some()));
        let Some((level, haul)) = known else { continue };
        figure.set_if_neq(match total {
            Total::Haul => {
                let name = if haul.proven() { "BEST HAUL" } else { "HAUL FOUND" };
                let all = level.board().total_loot();
                let loot = haul.found.map_or("–".into(), |loot| format!("{loot} / {all}"));
                Figure::new(name, &loot, palette::TEXT)
            }
            Total::Par => {
                let par = solution.and_then(|best| Par::of(best, level.quota()));
                Figure::par(par.filter(|par| par.loot >= level.quota()), "–")
            }
        });
    }
}

fn list_findings(
    mut commands: Commands,
    analysis: Res<LiveAnalysis>,
    list: Single<Entity, With<FindingRows>>,
) {
    commands.entity(*list).queue(set_rows(rows_of(&analysis), |row| {
        let node = Node { margin: px(-6).horizontal(), padding: px(4).horizontal(), ..column(1) };
        let heading = Type::CAPTION.colored(row.color).line(&row.heading);
        let text = Type::SMALL.colored(palette::TEXT).text(&row.text);
        (button_frame(node, Look::Flat), children![heading, text])
    }));
}

fn rows_of(analysis: &LiveAnalysis) -> Vec<FindingRow> {
    let diagnostics = analysis.report.as_ref().map_or(&[][..], |report| &report.diagnostics);
    let plain = |heading: &str, text: &str, tiles: &[Pos]| FindingRow {
        heading: heading.to_uppercase(),
        color: palette::MUTED,
        text: text.into(),
        tiles: tiles.into(),
    };
    let faults = (1..).zip(diagnostics).take(MOST_DIAGNOSTICS).map(|(number, fault)| FindingRow {
        heading: format!("{number}  {}", fault.code.name()),
        color: if fault.is_error() { palette::FAULT } else { palette::GOLD },
        text: format!("{} {}", sentence(&fault.message), sentence(&fault.suggestion)),
        tiles: fault.tiles.clone(),
    });
    let more = diagnostics.len().saturating_sub(MOST_DIAGNOSTICS);
    let more = (more > 0).then(|| plain("Not listed", &format!("{more} more."), &[]));
    let design = analysis.design.iter().map(|line| plain(line.label, &line.value, &line.tiles));
    faults.chain(more).chain(design).collect()
}

fn highlight_hovered(
    rows: Query<(&FindingRow, &Hovered)>,
    mut marks: Single<&mut Marks, With<Highlights>>,
) {
    let hovered = rows.iter().filter(|(_, hovered)| hovered.get());
    let tiles = hovered.flat_map(|(row, _)| &row.tiles);
    marks.set_if_neq(tiles.map(|&pos| Placed::at(pos, Piece::Wash(Ink::Gold))).collect());
}
