//! The solver at the designer's side: it starts again when the puzzle changes, and answers in stages.

use std::{sync::Arc, time::Duration};

use super::Puzzle;
use crate::game::prelude::*;
use crate::{
    check, design,
    game::jobs::Reporter,
    level::{Draft, Level},
    rules::{Grid, Tile},
    solver::{Reach, Solution, Solver},
};

const VERDICT_TIME: Duration = Duration::from_secs(2);
const PAR_TIME: Duration = Duration::from_secs(10);
const DESIGN_TIME: Duration = Duration::from_secs(10);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Analysis>();
    app.add_systems(OnExit(Screen::Editor), |mut analysis: ResMut<Analysis>| *analysis = default());
    app.add_systems(
        Update,
        (start_analysis.run_if(resource_changed::<Puzzle>), take_findings)
            .chain()
            .in_set(Phase::Think.on(Screen::Editor)),
    );
}

/// What is known of the draft.
#[derive(Resource, Default)]
pub struct Analysis {
    pub report: Option<check::CheckReport>,
    /// The tiles that the thief can never stand on.
    pub unreached: Option<Arc<Grid<bool>>>,
    pub solution: Option<Solution>,
    pub design: Vec<design::ReportLine>,
    /// The rest is of an earlier draft. It stays for the moment, so that the panel does not flicker.
    pub is_stale: bool,
    job: Option<Job<News>>,
}

enum News {
    Verdict(Box<check::CheckReport>, Option<Arc<Grid<bool>>>),
    Route(Solution),
    Design(Vec<design::ReportLine>),
}

fn start_analysis(puzzle: Res<Puzzle>, workers: Res<Workers>, mut analysis: ResMut<Analysis>) {
    let draft = puzzle.0.clone();
    analysis.job = Some(workers.start(move |reporter| analyse(&draft, reporter)));
    analysis.is_stale = true;
}

/// Answers from the quickest to the slowest: the verdict, each better route, the design report.
fn analyse(draft: &Draft, reporter: &Reporter<News>) {
    let check = |known| {
        let report = check::draft(draft, known, &reporter.budget(VERDICT_TIME));
        let (level, is_decided) = (report.level.clone(), report.solvable().is_some());
        reporter.send(News::Verdict(Box::new(report), level.as_ref().map(unreached).map(Arc::new)));
        level.map(|level| (level, is_decided))
    };
    let Some((level, is_decided)) = check(None) else { return };
    let tell = &mut |better: &Solution| reporter.send(News::Route(better.clone()));
    let (board, budget) = (level.board(), reporter.budget(PAR_TIME));
    let best = Solver::new(board.clone()).solve(&board.start_state(), &budget, tell);
    if !is_decided {
        check(Some(&best));
    }
    tell(&best);
    if let Some(design) = design::DesignReport::given(&level, &best, &reporter.budget(DESIGN_TIME))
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
                let job = analysis.job.take();
                *analysis = Analysis { report: Some(*report), unreached, job, ..default() };
            }
            News::Route(solution) => analysis.solution = Some(solution),
            News::Design(lines) => analysis.design = lines,
        }
    }
}
