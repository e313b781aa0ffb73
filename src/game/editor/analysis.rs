//! The solver at the designer's side: it starts again when the puzzle changes.

use std::time::Duration;

use super::Puzzle;
use crate::{game::prelude::*, workbench::Analysis};

const PAR_TIME: Duration = Duration::from_secs(10);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LiveAnalysis>();
    app.add_systems(OnExit(Screen::Editor), |mut live: ResMut<LiveAnalysis>| *live = default());
    app.add_systems(
        Update,
        (start_analysis.run_if(resource_changed::<Puzzle>), take_findings)
            .chain()
            .in_set(Phase::Think.on(Screen::Editor)),
    );
}

#[derive(Resource, Default, Deref)]
pub struct LiveAnalysis {
    #[deref]
    latest: Analysis,
    /// It is of an earlier draft. It stays for the moment, so that the panel does not flicker.
    pub is_stale: bool,
    job: Option<Job<Analysis>>,
}

fn start_analysis(puzzle: Res<Puzzle>, workers: Res<Workers>, mut live: ResMut<LiveAnalysis>) {
    let draft = puzzle.0.clone();
    live.job = Some(workers.start(move |reporter| {
        Analysis::run(&draft, &reporter.budget(PAR_TIME), &|analysis| reporter.send(analysis));
    }));
    live.is_stale = true;
}

fn take_findings(mut live: ResMut<LiveAnalysis>) {
    while let Some(latest) = live.job.as_ref().and_then(Job::answer) {
        (live.latest, live.is_stale) = (latest, false);
    }
}
