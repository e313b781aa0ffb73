//! The panel of what the solver found: the verdict, the checker's messages and the design report.

use bevy::{picking::hover::Hovered, prelude::*};

use super::{Analysis, Editing};
use crate::{
    coach::Par,
    game::{
        Screen,
        stage::Marks,
        ui::{
            Figure, Look, Shown, Type, Ui, Words, button_frame, figure,
            layout::{column, row},
            palette, sentence, set_rows,
        },
    },
    picture::{Ink, Piece, Placed},
    rules::Pos,
    solver::Solution,
};

pub(super) const MOST_DIAGNOSTICS: usize = 12;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Editor), spawn_overlay);
    let show = (show_verdict, show_figures, (list_remarks, fill_rows).chain());
    app.add_systems(
        Update,
        (show.run_if(resource_changed::<Analysis>), highlight_hovered)
            .chain()
            .in_set(Editing::Direct),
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
struct Remark {
    heading: String,
    color: Color,
    text: String,
    /// They light up while it is pointed at.
    tiles: Vec<Pos>,
}

#[derive(Component, Default, Deref)]
struct Remarks(Vec<Remark>);

/// Shows the remark at this place in the list.
#[derive(Component, PartialEq)]
struct RemarkRow(usize);

#[derive(Component)]
struct Highlights;

pub(super) fn spawn_findings(ui: &mut Ui) {
    let total = |total: Total| (total, figure(), Shown(false));
    ui.spawn((VerdictLine, Type::FIGURE.line("")));
    ui.spawn((row(24), children![total(Total::Haul), total(Total::Par)]));
    ui.spawn((Remarks::default(), Node { flex_shrink: 0.0, ..column(6) }));
}

fn spawn_overlay(mut commands: Commands) {
    commands.spawn((Highlights, Marks::default(), DespawnOnExit(Screen::Editor)));
}

fn show_verdict(
    analysis: Res<Analysis>,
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

fn show_figures(analysis: Res<Analysis>, totals: Query<(&Total, &mut Figure, &mut Shown)>) {
    let solution = analysis.solution.as_ref();
    let known = analysis
        .report
        .as_ref()
        .and_then(|report| report.level.as_ref().zip(solution.map(Solution::haul).or(report.haul)));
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

fn list_remarks(
    mut commands: Commands,
    analysis: Res<Analysis>,
    list: Single<(Entity, &mut Remarks)>,
) {
    let (list, mut remarks) = list.into_inner();
    remarks.0 = remarks_of(&analysis);
    let new_row = |_: &RemarkRow| {
        let node = Node { margin: px(-6).horizontal(), padding: px(4).horizontal(), ..column(1) };
        let text = Type::SMALL.colored(palette::TEXT).text("");
        (button_frame(node, Look::Flat), children![Type::CAPTION.line(""), text])
    };
    commands.entity(list).queue(set_rows((0..remarks.len()).map(RemarkRow).collect(), new_row));
}

fn remarks_of(analysis: &Analysis) -> Vec<Remark> {
    let diagnostics = analysis.report.as_ref().map_or(&[][..], |report| &report.diagnostics);
    let plain = |heading: &str, text: &str, tiles: &[Pos]| Remark {
        heading: heading.to_uppercase(),
        color: palette::MUTED,
        text: text.into(),
        tiles: tiles.into(),
    };
    let faults = (1..).zip(diagnostics).take(MOST_DIAGNOSTICS).map(|(number, fault)| Remark {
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

fn fill_rows(
    remarks: Single<&Remarks>,
    rows: Query<(&RemarkRow, &Children)>,
    mut texts: Query<(&mut Words, &mut TextColor)>,
) -> Result {
    for (&RemarkRow(place), parts) in rows {
        let [(mut heading, mut color), (mut text, _)] = texts.get_many_mut([parts[0], parts[1]])?;
        heading.set_if_neq(Words(remarks[place].heading.clone()));
        color.set_if_neq(TextColor(remarks[place].color));
        text.set_if_neq(Words(remarks[place].text.clone()));
    }
    Ok(())
}

fn highlight_hovered(
    remarks: Single<&Remarks>,
    rows: Query<(&RemarkRow, &Hovered)>,
    mut marks: Single<&mut Marks, With<Highlights>>,
) {
    let hovered = rows.iter().filter(|(_, hovered)| hovered.get());
    let tiles = hovered.flat_map(|(&RemarkRow(place), _)| &remarks[place].tiles);
    marks.set_if_neq(tiles.map(|&pos| Placed::at(pos, Piece::Wash(Ink::Gold))).collect());
}
