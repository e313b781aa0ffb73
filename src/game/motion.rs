//! The clock that animations run on, and whether anything is moving at all.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Phase, saves::LiveSettings};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Redraws>().add_systems(Update, expire.in_set(Phase::Show));
}

/// How many more frames to draw before the window may sleep.
#[derive(Resource)]
pub(super) struct Redraws(u32);

impl Redraws {
    /// A change takes a few frames to pass through layout, asset upload and the render thread.
    const SETTLING_FRAMES: u32 = 6;

    /// Keeps the window awake until a change that is made now has reached the screen.
    pub fn request(&mut self) {
        self.0 = self.0.max(Self::SETTLING_FRAMES);
    }

    /// Counts a frame, and returns whether another should follow at once.
    pub fn count_frame(&mut self) -> bool {
        self.0 = self.0.saturating_sub(1);
        self.0 > 0
    }
}

impl Default for Redraws {
    fn default() -> Self {
        Self(2 * Self::SETTLING_FRAMES)
    }
}

#[derive(SystemParam)]
pub(super) struct Motion<'w> {
    time: Res<'w, Time>,
    settings: Res<'w, LiveSettings>,
    redraws: ResMut<'w, Redraws>,
}

impl Motion<'_> {
    /// The seconds since the last frame. Asking keeps the window awake for the next.
    pub fn seconds(&mut self) -> f32 {
        self.redraws.request();
        self.time.delta_secs()
    }

    /// This frame's share of an animation that lasts so long. With reduced motion it is all of it.
    pub fn share_of(&mut self, seconds: f32) -> f32 {
        let share = self.seconds() / seconds;
        if self.is_reduced() { f32::MAX } else { share }
    }

    pub fn is_reduced(&self) -> bool {
        self.settings.reduced_motion
    }
}

/// When to despawn it, in real time: Bevy's delayed commands would wait while the window sleeps.
#[derive(Component)]
pub(super) struct ExpiresAt(pub Duration);

fn expire(mut commands: Commands, entities: Query<(Entity, &ExpiresAt)>, time: Res<Time<Real>>) {
    for (entity, _) in entities.iter().filter(|(_, end)| end.0 < time.elapsed()) {
        commands.entity(entity).try_despawn();
    }
}
