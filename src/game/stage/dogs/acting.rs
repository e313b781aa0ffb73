//! Plays the dogs' scripts. A dog that lags behind the rules hurries.

use std::f32::consts::PI;

use super::{Beat, Deed, Dog, DogBegan, Woof};
use crate::game::prelude::*;
use crate::{
    game::stage::{Drawn, Layer, world_step},
    picture::{Posture, Stance},
    rules::Direction,
};

/// The fewest moves between one bout of barking and the next.
const MOVES_BETWEEN_BARKS: usize = 8;
/// The share of a bark for which the mouth is open.
const GAPE: f32 = 0.65;

pub(super) fn advance(
    dogs: Query<&mut Dog>,
    mut began: MessageWriter<DogBegan>,
    mut motion: Motion,
) {
    for mut dog in dogs.into_iter().filter(|dog| dog.beats().next().is_some()) {
        let lag = dog.beats().filter(|beat| matches!(beat.deed, Deed::Trot(_))).count();
        let haste = (lag as f32 - 1.0).max(1.0);
        let mut seconds = motion.share_of(1.0) * haste;
        while let Some((beat, progress)) = dog.playing.take().or_else(|| dog.begin(&mut began)) {
            let left = (1.0 - progress) * beat.seconds();
            if seconds < left {
                dog.playing = Some((beat, progress + seconds / beat.seconds()));
                break;
            }
            seconds -= left;
            dog.behind = beat.to;
        }
    }
}

pub(super) fn pose_figures(dogs: Query<(&Dog, &mut Drawn, &mut Transform), Changed<Dog>>) {
    for (dog, mut drawn, mut transform) in dogs {
        let (stance, offset) = match dog.playing {
            Some((beat, progress)) => beat.look(progress),
            None => (dog.resting, Vec2::ZERO),
        };
        drawn.set_if_neq(Drawn(Piece::Dog(stance)));
        *transform = Layer::Dog.at(dog.place() + offset);
    }
}

pub(super) fn spread_woofs(
    woofs: Query<(&ChildOf, &mut Transform, &mut Visibility), With<Woof>>,
    dogs: Query<&Dog>,
) -> Result {
    for (child_of, mut transform, mut visibility) in woofs {
        let playing = dogs.get(child_of.parent())?.playing;
        let bark = playing.filter(|&(beat, progress)| beat.deed == Deed::Bark && progress < GAPE);
        visibility.set_if_neq(if bark.is_some() { default() } else { Visibility::Hidden });
        if let Some((beat, progress)) = bark {
            *transform = woof(beat.facing, progress / GAPE);
        }
    }
    Ok(())
}

impl Dog {
    fn begin(&mut self, began: &mut MessageWriter<DogBegan>) -> Option<(Beat, f32)> {
        let beat = self.script.pop_front()?;
        if beat.deed == Deed::Bark {
            self.hoarse_for = MOVES_BETWEEN_BARKS;
        }
        began.write(DogBegan(beat.deed));
        Some((beat, 0.0))
    }
}

impl Beat {
    fn seconds(self) -> f32 {
        match self.deed {
            Deed::Wait => 0.07,
            Deed::Trot(_) => 0.14,
            Deed::Retreat => 0.06,
            Deed::Leap => 0.08,
            Deed::Snap => 0.24,
            Deed::Bark => 0.23,
            Deed::Tug => 0.6,
        }
    }

    /// How the dog stands so far through it, and how far from its place.
    fn look(self, progress: f32) -> (Stance, Vec2) {
        let (forward, arc) = (world_step(self.facing), (PI * progress).sin());
        let standing = |posture| Stance(posture, self.facing);
        match self.deed {
            Deed::Wait => (standing(Posture::Watch), forward * -0.04 * arc),
            Deed::Trot(_) => (Stance::trotting(self.facing, progress), Vec2::Y * 0.07 * arc),
            Deed::Retreat => (Stance::trotting(self.facing, 1.0 - progress), Vec2::ZERO),
            Deed::Leap => (standing(Posture::Leap), Vec2::Y * 0.12 * arc),
            Deed::Snap if progress < 0.4 => (standing(Posture::Leap), forward * 0.07 * arc),
            Deed::Snap => (standing(Posture::Strain), forward * 0.07 * arc),
            Deed::Bark if progress < GAPE => {
                let jolt = (PI * progress / GAPE).sin();
                (standing(Posture::Bark), (forward + Vec2::Y) * 0.05 * jolt)
            }
            Deed::Bark => (standing(Posture::Watch), Vec2::ZERO),
            Deed::Tug => {
                // Three pulls, each weaker than the last.
                let pull = (3.0 * PI * progress).sin().abs() * (1.0 - 0.6 * progress);
                (standing(Posture::Strain), forward * 0.13 * pull)
            }
        }
    }
}

/// Where the lines of a bark are from the dog, as they spread from 0 to 1.
fn woof(facing: Direction, spread: f32) -> Transform {
    let (mouth, way) = match facing {
        Direction::Up => (Vec2::new(0.28, 0.42), Vec2::new(0.45, 0.9)),
        Direction::Down => (Vec2::new(0.0, -0.42), Vec2::NEG_Y),
        Direction::Left => (Vec2::new(-0.5, 0.12), Vec2::NEG_X),
        Direction::Right => (Vec2::new(0.5, 0.12), Vec2::X),
    };
    Transform::from_translation((mouth + way * (0.05 + 0.2 * spread)).extend(2.0))
        .with_rotation(Quat::from_rotation_z(Vec2::Y.angle_to(way)))
        .with_scale(Vec3::splat(0.55 + 0.35 * spread))
}
