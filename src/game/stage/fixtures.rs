//! Detectors, glass, switches and shutters, which play through their frames to how the heist stands.

use super::{Dog, DogBegan, Drawn, Furnishing, Layer, Pose, Stage, sprite_of};
use crate::game::prelude::*;
use crate::{
    picture::{Fixture, FixtureKind},
    rules::{Effect, Pos},
};

/// From the first frame to the last. It is the same for all, so shutters keep time with switches.
const CHANGE_SECONDS: f32 = 0.24;

pub(super) fn plugin(app: &mut App) {
    let outdated = resource_changed::<Pose>
        .or_eager(on_message::<DogBegan>)
        .or_eager(any_match_filter::<Added<Installed>>);
    app.add_systems(Update, (aim.run_if(outdated), play).chain().in_set(Furnishing::Pose));
}

/// A fixture on the map.
#[derive(Component)]
pub struct Installed {
    pub pos: Pos,
    /// The frame that it shows, or is on its way to.
    pub goal: Fixture,
    frame: f32,
}

#[derive(Component)]
#[component(storage = "SparseSet")]
struct Changing;

pub(super) fn fixture(pos: Pos, fixture: Fixture) -> impl Bundle {
    let sprite = sprite_of(Placed::at(pos, Piece::Fixture(fixture)), Layer::Threshold);
    (Installed { pos, goal: fixture, frame: fixture.frame.into() }, sprite)
}

fn aim(
    mut commands: Commands,
    (stage, pose): (Res<Stage>, Res<Pose>),
    dogs: Query<&Dog>,
    fixtures: Query<(Entity, &mut Installed)>,
) {
    // What a dog has done in the rules waits for its figure to get there.
    let to_come: Vec<_> = dogs.iter().flat_map(Dog::effects_to_come).collect();
    let flips = to_come.iter().filter(|(_, effect)| *effect == Effect::FlippedSwitch).count();
    for (entity, mut installed) in fixtures {
        let Some(mut goal) = pose.fixture_at(&stage, installed.pos) else { continue };
        match goal.kind {
            FixtureKind::Shutter if dogs.iter().any(|dog| dog.lunges_through(installed.pos)) => {
                goal.frame = 0;
            }
            FixtureKind::Switch | FixtureKind::Shutter if flips % 2 == 1 => {
                goal.frame = Fixture::LAST_FRAME - goal.frame;
            }
            FixtureKind::Glass if to_come.iter().any(|(pos, _)| *pos == installed.pos) => {
                goal.frame = 0;
            }
            _ => {}
        }
        if installed.goal != goal {
            installed.goal = goal;
            // One that has only now come into sight was so already.
            if installed.is_added() || stage.is_changed() {
                installed.frame = goal.frame.into();
            }
            commands.entity(entity).insert(Changing);
        }
    }
}

fn play(
    mut commands: Commands,
    fixtures: Query<(Entity, &mut Installed, &mut Drawn), With<Changing>>,
    mut motion: Motion,
) {
    for (entity, mut installed, mut drawn) in fixtures {
        let most = motion.share_of(CHANGE_SECONDS / f32::from(Fixture::LAST_FRAME));
        let goal = f32::from(installed.goal.frame);
        installed.frame = goal.clamp(installed.frame - most, installed.frame + most);
        if installed.frame == goal {
            commands.entity(entity).remove::<Changing>();
        }
        let frame = installed.frame.round() as u8;
        drawn.set_if_neq(Drawn(Piece::Fixture(Fixture { frame, ..installed.goal })));
    }
}
