//! The solver at the designer's side: it starts again when the puzzle changes, and answers in stages.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;

use super::{Editing, Puzzle};
use crate::{
    check, design,
    game::{
        Screen,
        examine::examine,
        jobs::{Job, Reporter, Workers},
    },
    level::{Draft, Level},
    rules::{Grid, Tile},
    solver::{Reach, Solution},
};

const DESIGN_TIME: Duration = Duration::from_secs(10);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Analysis>();
    app.add_systems(OnExit(Screen::Editor), |mut analysis: ResMut<Analysis>| *analysis = default());
    app.add_systems(
        Update,
        (start_analysis.run_if(resource_changed::<Puzzle>), take_findings)
            .chain()
            .in_set(Editing::Think),
    );
}

/// What is known of the draft.
#[derive(Resource, Default)]
pub struct Analysis {
    pub report: Option<check::CheckReport>,
    /// The tiles that the thief can never stand on.
    pub unreached: Option<Arc<Grid<bool>>>,
    pub solution: Option<Solution>,
    pub design: Vec<design::Line>,
    /// The rest is of an earlier draft. It stays for the moment, so that the panel does not flicker.
    pub is_stale: bool,
    job: Option<Job<News>>,
}

enum News {
    Verdict(Box<check::CheckReport>, Option<Arc<Grid<bool>>>),
    Route(Solution),
    Design(Vec<design::Line>),
}

fn start_analysis(puzzle: Res<Puzzle>, workers: Res<Workers>, mut analysis: ResMut<Analysis>) {
    let draft = puzzle.0.clone();
    analysis.job = Some(workers.start(move |reporter| analyse(&draft, reporter)));
    analysis.is_stale = true;
}

fn analyse(draft: &Draft, reporter: &Reporter<News>) {
    let verdict = |report: check::CheckReport| {
        let unreached = report.level.as_ref().map(unreached).map(Arc::new);
        News::Verdict(Box::new(report), unreached)
    };
    if let Some((level, _, solution)) = examine(draft, reporter, verdict, News::Route)
        && let Some(design) =
            design::DesignReport::given(&level, &solution, &reporter.budget(DESIGN_TIME))
    {
        reporter.send(News::Design(design.lines()));
    }
}

fn unreached(level: &Level) -> Grid<bool> {
    let (board, map) = (level.board(), &level.setup().map);
    let reach = Reach::of(board, &board.start_state());
    Grid::from_fn(map.width(), map.height(), |pos| {
        map[pos] != Tile::Wall && !board.cell(pos).is_some_and(|cell| reach.contains(cell))
    })
}

fn take_findings(mut analysis: ResMut<Analysis>) {
    while let Some(news) = analysis.job.as_ref().and_then(Job::answer) {
        match news {
            News::Verdict(report, unreached) => {
                *analysis = Analysis {
                    report: Some(*report),
                    unreached,
                    job: analysis.job.take(),
                    ..default()
                };
            }
            News::Route(solution) => analysis.solution = Some(solution),
            News::Design(lines) => analysis.design = lines,
        }
    }
}
