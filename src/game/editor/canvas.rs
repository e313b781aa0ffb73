//! The draft on the stage, with the cursor, the best route and the checker's pins over it.

use super::{Editor, LiveAnalysis, Puzzle, findings::MOST_DIAGNOSTICS};
use crate::game::prelude::*;
use crate::{
    game::stage::{AddOverlay, Dimmed, Marks, Pose, Stage, View},
    level::Draft,
    picture::tracks,
    rules::Tile,
    workbench::{TileRect, Tool},
};

pub(super) fn plugin(app: &mut App) {
    app.add_overlay::<CursorMarks>(Screen::Editor).add_overlay::<AnalysisMarks>(Screen::Editor);
    app.add_systems(OnExit(Screen::Editor), |mut dimmed: ResMut<Dimmed>| dimmed.0 = None);
    let changed = resource_changed::<Editor>.or_eager(resource_changed::<LiveAnalysis>);
    app.add_systems(
        Update,
        (
            set_stage.run_if(resource_changed::<Puzzle>),
            (mark_cursor, mark_analysis).run_if(changed),
        )
            .in_set(Phase::Direct.on(Screen::Editor)),
    );
}

#[derive(Component, Default)]
struct CursorMarks;

#[derive(Component, Default)]
struct AnalysisMarks;

fn set_stage(
    editor: Res<Editor>,
    (mut stage, mut pose, mut view): (ResMut<Stage>, ResMut<Pose>, ResMut<View>),
    mut shown: Local<u64>,
) {
    let setup = &editor.document.draft().setup;
    if std::mem::replace(&mut *shown, editor.document.id()) != editor.document.id() {
        view.reset_unless_like(&stage, setup);
        view.keep_in_sight(editor.cursor);
    }
    stage.set_if_neq(Stage(setup.clone()));
    *pose = editor.document.level().map_or(Pose(None), |level| Pose::at_start(level.board()));
}

fn mark_cursor(editor: Res<Editor>, mut marks: Single<&mut Marks, With<CursorMarks>>) {
    let on_map = |rect: TileRect| rect.within(editor.whole());
    let hollow = editor.tool == Tool::Outline;
    let wash = |rect: TileRect, ink| {
        // A large area shows as its edge, which needs far fewer sprites.
        let hollow = hollow || rect.positions().nth(400).is_some();
        let tiles = rect.positions().filter(move |&pos| !hollow || rect.is_edge(pos));
        tiles.map(move |pos| Placed::at(pos, Piece::Wash(ink)))
    };
    let cursor = [Placed::at(editor.cursor, Piece::Target(Ink::Plain))].into_iter();
    let selection = editor.selection.into_iter().flat_map(|rect| wash(rect, Ink::Advice));
    let span = editor.span().and_then(on_map).into_iter().flat_map(|rect| wash(rect, Ink::Gold));
    marks.set_if_neq(cursor.chain(span).chain(selection).collect());
}

fn mark_analysis(
    (editor, analysis): (Res<Editor>, Res<LiveAnalysis>),
    mut marks: Single<&mut Marks, With<AnalysisMarks>>,
    mut dimmed: ResMut<Dimmed>,
) {
    let Some(report) = &analysis.report else { return };
    if dimmed.0 != analysis.unreached {
        dimmed.0.clone_from(&analysis.unreached);
    }
    let mut placed = Vec::new();
    for (number, diagnostic) in (1..).zip(&report.diagnostics).take(MOST_DIAGNOSTICS) {
        let ink = if diagnostic.is_error() { Ink::Fault } else { Ink::Gold };
        let pin = |&pos| Placed::in_corner(pos, Piece::Stop(number, ink));
        let bracket = |&pos| Placed::at(pos, Piece::Target(ink));
        placed.extend(diagnostic.tiles.first().map(pin));
        placed.extend(diagnostic.tiles.iter().take(40).map(bracket));
    }
    let plan = analysis.solution.as_ref().and_then(|solution| solution.plan.as_ref());
    match (&report.level, plan, &report.draft) {
        (Some(level), Some(plan), _) if !editor.hides_route && report.solvable() != Some(false) => {
            let board = level.board();
            let steps = board.play(&mut board.start_state(), &plan.route).unwrap_or_default();
            placed.extend(Marks::of_route(board, &steps, Ink::Advice).iter());
            placed.extend(tracks(board, board.dogs(), &steps));
        }
        // With several starts or too many dogs there is no heist for the stage to show.
        (None, _, Some(Draft { setup, .. })) => {
            let figures =
                setup.map.iter().filter(|(_, tile)| matches!(tile, Tile::Start | Tile::Dog));
            placed.extend(figures.map(|(pos, &tile)| Placed::at(pos, Piece::icon_of(tile, setup))));
        }
        _ => {}
    }
    marks.set_if_neq(placed.into_iter().collect());
}
