//! Notices when the heist can no longer be won, and rewinds to where it could.

use std::time::Duration;

use bevy::prelude::*;

use super::{Begin, CarryOn, Opening, Playing, Session, has_news, opening::Listen};
use crate::{
    coach::Setback,
    game::{
        audio::Cue,
        input::Action,
        jobs::{Job, Workers},
    },
    rules::Step,
    solver::Haul,
    sound::Sound,
};

const CHECK_TIME: Duration = Duration::from_secs(3);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Lookout>();
    app.add_observer(|_: On<Begin>, mut lookout: ResMut<Lookout>| *lookout = default());
    app.add_systems(Update, rewind.in_set(Playing::Act));
    app.add_systems(
        Update,
        (ask.run_if(has_news), listen).chain().in_set(Playing::Think).after(Listen),
    );
}

#[derive(Resource, Default)]
pub struct Lookout {
    pub setback: Option<Setback>,
    /// The steps up to the last that cannot be walked back. No later one changes the answer.
    committed: Vec<Step>,
    haul: Option<Haul>,
    job: Option<Job<Option<Setback>>>,
}

impl Lookout {
    pub fn rewind_label(&self) -> Option<String> {
        self.setback.map(|setback| match setback.rewind_to {
            0 => "Rewind to the start".into(),
            moves => format!("Rewind to move {moves}"),
        })
    }
}

fn ask(
    session: Res<Session>,
    opening: Res<Opening>,
    workers: Res<Workers>,
    mut lookout: ResMut<Lookout>,
) {
    let (steps, haul) = (session.heist.steps(), opening.haul());
    let last = steps.iter().rposition(|step| !step.reversible);
    let committed = &steps[..last.map_or(0, |last| last + 1)];
    if committed == lookout.committed && Some(haul) == lookout.haul {
        return;
    }
    // What is lost stays lost until a step is taken back.
    let setback = lookout.setback.filter(|_| committed.starts_with(&lookout.committed));
    let job = last.map(|_| {
        let (level, heist) = (session.level.clone(), session.heist.clone());
        workers.start(move |reporter| {
            reporter.send(Setback::find(&level, haul, &heist, &reporter.budget(CHECK_TIME)));
        })
    });
    *lookout = Lookout { setback, committed: committed.to_vec(), haul: Some(haul), job };
}

fn listen(mut lookout: ResMut<Lookout>, mut cues: MessageWriter<Cue>) {
    if let Some(Some(setback)) = lookout.job.as_ref().and_then(Job::answer)
        && lookout.setback.replace(setback).is_none()
    {
        cues.write(Cue(Sound::Alarm));
    }
}

fn rewind(mut commands: Commands, mut actions: MessageReader<Action>, lookout: Res<Lookout>) {
    if actions.read().any(|action| *action == Action::Confirm)
        && let Some(setback) = lookout.setback
    {
        commands.trigger(CarryOn(setback.rewind_to));
    }
}
