//! The guard dogs' figures. Each acts out a script, to which every change of the pose adds.

mod acting;
mod directing;

use std::collections::VecDeque;

use super::{Drawn, Pose, tile_at, world_of};
use crate::game::prelude::*;
use crate::{
    picture::Stance,
    rules::{Direction, Effect, Pos},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<DogBegan>().add_systems(
        Update,
        (
            directing::follow_pose.run_if(resource_changed::<Pose>),
            directing::lunge,
            acting::advance,
            (acting::pose_figures, acting::spread_woofs),
        )
            .chain()
            .in_set(Phase::Show),
    );
}

#[derive(Message, Clone, Copy)]
pub struct DogBegan(pub Deed);

#[derive(Clone, Copy, PartialEq)]
pub enum Deed {
    /// The thief moves first.
    Wait,
    Trot(Option<Effect>),
    /// Backwards, as a move is undone or a lunge is taken back.
    Retreat,
    Leap,
    Snap,
    Bark,
    /// At whatever holds it.
    Tug,
}

impl Deed {
    fn travels(self) -> bool {
        matches!(self, Self::Trot(_) | Self::Retreat | Self::Leap)
    }
}

/// A line of a dog's script.
#[derive(Clone, Copy)]
struct Beat {
    deed: Deed,
    facing: Direction,
    /// Where in the world it ends.
    to: Vec2,
}

#[derive(Component)]
pub struct Dog {
    /// Its place among the state's dogs.
    pub number: usize,
    /// How it will stand when its script has run out.
    resting: Stance,
    /// Where the last beat ended.
    behind: Vec2,
    /// The beat under way, and how far through it is, from 0 to 1.
    playing: Option<(Beat, f32)>,
    script: VecDeque<Beat>,
    /// It will not bark until the thief has made so many more moves.
    hoarse_for: usize,
}

/// The lines that fly from a dog's mouth as it barks.
#[derive(Component)]
struct Woof;

fn dog(number: usize, pos: Pos, resting: Stance) -> impl Bundle {
    let (behind, script) = (world_of(pos), VecDeque::new());
    (
        Dog { number, resting, behind, playing: None, script, hoarse_for: 0 },
        Drawn(Piece::Dog(resting)),
        children![(Woof, Drawn(Piece::Woof), Visibility::Hidden)],
    )
}

impl Dog {
    /// Where the figure will come to rest.
    pub fn destination(&self) -> Pos {
        tile_at(self.beats().last().map_or(self.behind, |beat| beat.to))
    }

    /// Whether it has come to a stop on this tile.
    pub fn stands_on(&self, pos: Pos) -> bool {
        !self.is_running() && self.destination() == pos
    }

    fn is_running(&self) -> bool {
        self.beats().any(|beat| beat.deed.travels())
    }

    pub(super) fn place(&self) -> Vec2 {
        self.playing.map_or(self.behind, |(beat, progress)| self.behind.lerp(beat.to, progress))
    }

    /// The glass and the switches that it has yet to step on.
    pub(super) fn effects_to_come(&self) -> impl Iterator<Item = (Pos, Effect)> {
        self.script.iter().filter_map(|beat| match beat.deed {
            Deed::Trot(effect) => Some((tile_at(beat.to), effect?)),
            _ => None,
        })
    }

    /// Whether it is in a lunge that crosses this tile, which the refused move would have opened.
    pub(super) fn lunges_through(&self, pos: Pos) -> bool {
        let way_back = self.beats().skip_while(|beat| beat.deed != Deed::Snap).skip(1);
        pos != self.destination() && way_back.map(|beat| tile_at(beat.to)).any(|tile| tile == pos)
    }

    fn beats(&self) -> impl Iterator<Item = &Beat> {
        self.playing.iter().map(|(beat, _)| beat).chain(&self.script)
    }
}
