//! The panel of what the solver found: the verdict, the checker's messages and the design report.

use bevy::{picking::hover::Hovered, prelude::*};

use super::{Analysis, Editing};
use crate::{
    check::CheckReport,
    coach::Par,
    game::{
        Screen,
        stage::Marks,
        ui::{
            Look, Type, Ui, button_frame, figure,
            layout::{column, row},
            palette, par_figure, sentence,
        },
    },
    picture::{Ink, Piece, Placed},
    rules::Pos,
    solver::Solution,
};

pub(super) const MOST_DIAGNOSTICS: usize = 12;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Editor), spawn_overlay);
    app.add_systems(
        Update,
        (fill.run_if(resource_changed::<Analysis>), highlight).in_set(Editing::Direct),
    );
}

#[derive(Component)]
pub(super) struct Findings;

/// The tiles that light up while an entry is pointed at.
#[derive(Component)]
struct About(Vec<Pos>);

#[derive(Component)]
struct Highlights;

fn spawn_overlay(mut commands: Commands) {
    commands.spawn((Highlights, Marks::default(), DespawnOnExit(Screen::Editor)));
}

fn fill(mut commands: Commands, analysis: Res<Analysis>, panel: Single<Entity, With<Findings>>) {
    let Some(report) = &analysis.report else { return };
    commands.entity(*panel).despawn_children().with_children(|ui| {
        let solution = analysis.solution.as_ref();
        let (verdict, color) = match report.solvable() {
            _ if analysis.is_stale => ("Checking…", palette::MUTED),
            Some(true) => ("Solvable", palette::GOOD),
            Some(false) if report.level.is_none() => ("Unfinished", palette::FAULT),
            Some(false) => ("Not solvable", palette::FAULT),
            None => ("Undecided", palette::GOLD),
        };
        ui.spawn(Type::FIGURE.colored(color).line(verdict));
        figures(ui, report, solution);
        for (number, diagnostic) in (1..).zip(&report.diagnostics).take(MOST_DIAGNOSTICS) {
            let color = if diagnostic.is_error() { palette::FAULT } else { palette::GOLD };
            let name = format!("{number}  {}", diagnostic.code.name());
            let message =
                format!("{} {}", sentence(&diagnostic.message), sentence(&diagnostic.suggestion));
            entry(ui, Type::CAPTION.colored(color).line(&name), &message, &diagnostic.tiles);
        }
        if let Some(more @ 1..) = report.diagnostics.len().checked_sub(MOST_DIAGNOSTICS) {
            ui.spawn(Type::SMALL.line(&format!("And {more} more.")));
        }
        for line in &analysis.design {
            entry(ui, Type::CAPTION.line(&line.label.to_uppercase()), &line.value, &line.tiles);
        }
    });
}

fn figures(ui: &mut Ui, report: &CheckReport, solution: Option<&Solution>) {
    let Some((level, haul)) =
        report.level.as_ref().zip(solution.map(Solution::haul).or(report.haul))
    else {
        return;
    };
    ui.spawn(row(24)).with_children(|ui| {
        let loot = haul
            .found
            .map_or("–".into(), |loot| format!("{loot} / {}", level.board().total_loot()));
        ui.spawn(figure(
            if haul.proven() { "BEST HAUL" } else { "HAUL FOUND" },
            &loot,
            palette::TEXT,
        ));
        let par = solution
            .and_then(|best| Par::of(best, level.quota()))
            .filter(|par| par.loot >= level.quota());
        ui.spawn(par_figure(par, "–"));
    });
}

fn entry(ui: &mut Ui, heading: impl Bundle, text: &str, tiles: &[Pos]) {
    let node = Node { margin: px(-6).horizontal(), padding: px(4).horizontal(), ..column(1) };
    let text = Type::SMALL.colored(palette::TEXT).text(text);
    ui.spawn((button_frame(node, Look::Flat), About(tiles.to_vec()), children![heading, text]));
}

fn highlight(entries: Query<(&About, &Hovered)>, mut marks: Single<&mut Marks, With<Highlights>>) {
    let tiles = entries.iter().filter(|(_, hovered)| hovered.get()).flat_map(|(about, _)| &about.0);
    marks.set_if_neq(tiles.map(|&pos| Placed::at(pos, Piece::Wash(Ink::Gold))).collect());
}
