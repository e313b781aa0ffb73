//! The thief's figure. The rules move at once; the figure follows, and hurries when it lags.

use std::{collections::VecDeque, f32::consts::PI};

use super::{Drawn, Layer, Pose, Stage, world_of, world_step};
use crate::game::prelude::*;
use crate::rules::{Direction, Pos};

const STEP_SECONDS: f32 = 0.1;
const BUMP_SECONDS: f32 = 0.14;
/// As long as a dog's lunge.
const FLINCH_SECONDS: f32 = 0.56;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Strode>().add_message::<Bumped>().add_message::<Flinched>();
    app.add_systems(Startup, spawn_thief);
    app.add_systems(
        Update,
        (follow_pose.run_if(resource_changed::<Pose>), face_bumps, walk)
            .chain()
            .in_set(Phase::Show),
    );
}

/// The thief stepped onto this tile. With these the figure can follow several steps in a frame.
#[derive(Message)]
pub struct Strode(pub Pos, pub Direction);

#[derive(Message)]
pub struct Bumped(pub Direction);

/// The thief tried a move that a dog would punish.
#[derive(Message)]
pub struct Flinched(pub Direction);

#[derive(Component, Default)]
pub struct Thief {
    /// The tile that the figure last stood on.
    behind: Pos,
    ahead: VecDeque<(Pos, Direction)>,
    /// How far through the step to the first tile ahead, from 0 to 1.
    stride: f32,
    /// What is left of a bump, from 1 to 0, and its way.
    bump: (f32, Vec2),
    /// The same of a flinch.
    flinch: (f32, Vec2),
}

impl Thief {
    /// Where the figure will come to rest.
    pub fn destination(&self) -> Pos {
        self.ahead.back().map_or(self.behind, |&(pos, _)| pos)
    }

    pub(super) fn place(&self) -> Vec2 {
        let next = self.ahead.front().map_or(self.behind, |&(pos, _)| pos);
        world_of(self.behind).lerp(world_of(next), self.stride)
    }
}

fn spawn_thief(mut commands: Commands) {
    let light =
        Transform::from_xyz(0.0, 0.0, Layer::Torch as u8 as f32 - Layer::Thief as u8 as f32);
    let glow = Sprite { color: Color::WHITE.with_alpha(0.16), ..Sprite::sized(Vec2::splat(3.0)) };
    commands.spawn((
        Thief::default(),
        Drawn(Piece::Thief(Direction::Down)),
        Visibility::Hidden,
        children![(Drawn(Piece::Torch), glow, light)],
    ));
}

fn follow_pose(
    stage: Res<Stage>,
    pose: Res<Pose>,
    mut strides: MessageReader<Strode>,
    thief: Single<(&mut Thief, &mut Drawn, &mut Visibility)>,
) {
    let (mut thief, mut drawn, mut visibility) = thief.into_inner();
    thief.ahead.extend(strides.read().map(|&Strode(pos, facing)| (pos, facing)));
    visibility.set_if_neq(if pose.0.is_some() { default() } else { Visibility::Hidden });
    let Some((board, state)) = &pose.0 else { return };
    let (from, to) = (thief.destination(), board.pos(state.at()));
    match Direction::ALL.into_iter().find(|&way| from.toward(way) == to) {
        Some(way) if !stage.is_changed() => thief.ahead.push_back((to, way)),
        None if from == to && !stage.is_changed() => {}
        _ => {
            *thief = Thief { behind: to, ..default() };
            drawn.set_if_neq(Drawn(Piece::Thief(Direction::Down)));
        }
    }
}

fn face_bumps(
    (mut bumps, mut flinches): (MessageReader<Bumped>, MessageReader<Flinched>),
    thief: Single<(&mut Thief, &mut Drawn)>,
) {
    let (mut thief, mut drawn) = thief.into_inner();
    if let Some(&Bumped(way)) = bumps.read().last() {
        thief.bump = (1.0, world_step(way));
        drawn.set_if_neq(Drawn(Piece::Thief(way)));
    }
    if let Some(&Flinched(way)) = flinches.read().last().filter(|_| thief.flinch.0 == 0.0) {
        thief.flinch = (1.0, world_step(way));
        drawn.set_if_neq(Drawn(Piece::Thief(way)));
    }
}

fn walk(thief: Single<(&mut Thief, &mut Drawn, &mut Transform)>, mut motion: Motion) {
    let (mut thief, mut drawn, mut transform) = thief.into_inner();
    if !thief.ahead.is_empty() {
        let haste = (thief.ahead.len() as f32 - thief.stride).max(1.0);
        thief.stride += motion.share_of(STEP_SECONDS / haste);
    }
    while let Some(&(pos, facing)) = thief.ahead.front() {
        drawn.set_if_neq(Drawn(Piece::Thief(facing)));
        if thief.stride < 1.0 {
            break;
        }
        thief.ahead.pop_front();
        thief.behind = pos;
        thief.stride = if thief.ahead.is_empty() { 0.0 } else { thief.stride - 1.0 };
    }
    if thief.bump.0 > 0.0 {
        thief.bump.0 = (thief.bump.0 - motion.share_of(BUMP_SECONDS)).max(0.0);
    }
    if thief.flinch.0 > 0.0 {
        let seconds = if thief.ahead.is_empty() { FLINCH_SECONDS } else { STEP_SECONDS };
        thief.flinch.0 = (thief.flinch.0 - motion.share_of(seconds)).max(0.0);
    }
    let hop = Vec2::Y * 0.09 * (PI * thief.stride).sin();
    let recoil = thief.bump.1 * 0.16 * (PI * thief.bump.0).sin();
    let venture = thief.flinch.1 * venture(1.0 - thief.flinch.0);
    transform.set_if_neq(Layer::Thief.at(thief.place() + hop + recoil + venture));
}

/// How much of the step a flinching thief has made: out at once, and back as the dog goes back.
fn venture(progress: f32) -> f32 {
    let (out, back) = (progress / 0.17, (1.0 - progress) / 0.2);
    0.9 * EaseFunction::SmoothStep.sample_clamped(out.min(back))
}
