//! What a move looks and sounds like, beyond the map's new state.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::{Playing, Session, getaway::Getaway, hud::Pocket, moves::Moved};
use crate::{
    game::{
        Phase, Screen,
        audio::Cue,
        input::Held,
        motion::Motion,
        stage::{Bumped, Drawn, Layer, Strode, View, world_of},
        ui::icon,
    },
    picture::{Ink, Piece},
    rules::{Blocked, Crossing, Effect, Step},
    sound::Sound,
};

const FLIGHT_SECONDS: f32 = 0.45;
const SPARKLE_SECONDS: f32 = 0.8;
const ICON_SIDE: f32 = 44.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(celebrate);
    app.add_systems(Update, (stage_moves, sound_moves, launch_pickups).in_set(Playing::Direct));
    app.add_systems(Update, (fly, sparkle).in_set(Phase::Show));
}

/// A pick-up on its way from a point of the world to the HUD.
#[derive(Component)]
struct Flight {
    from: Vec2,
    to: Pocket,
    progress: f32,
}

#[derive(Component)]
struct Sparkle {
    from: Vec2,
    travel: Vec2,
    progress: f32,
}

fn stage_moves(
    mut moves: MessageReader<Moved>,
    session: Res<Session>,
    (mut strides, mut bumps): (MessageWriter<Strode>, MessageWriter<Bumped>),
    mut held: ResMut<Held>,
) {
    for moved in moves.read() {
        match *moved {
            Moved::Stepped(step) => {
                strides.write(Strode(session.level.board().pos(step.to), step.direction));
            }
            Moved::Bumped(way, _) => {
                bumps.write(Bumped(way));
                held.stop();
            }
            Moved::Jumped => {}
        }
    }
}

fn sound_moves(
    mut moves: MessageReader<Moved>,
    session: Res<Session>,
    mut cues: MessageWriter<Cue>,
) {
    for moved in moves.read() {
        cues.write(Cue(match *moved {
            Moved::Stepped(step) => match step.effect {
                Some(Effect::TookDocument) => Sound::Document,
                Some(Effect::TookKey(_)) => Sound::Key,
                Some(Effect::SpentKey(_)) => Sound::KeySpent,
                None if step.crossing == Some(Crossing::Turnstile) => Sound::Turnstile,
                None => Sound::step(session.heist.steps().len()),
            },
            Moved::Bumped(_, Blocked::Locked { .. }) => Sound::Locked,
            Moved::Bumped(..) => Sound::Bump,
            Moved::Jumped => Sound::Undo,
        }));
        if let Moved::Stepped(Step { unlocked: Some(_), .. }) = moved {
            cues.write(Cue(Sound::Door));
        }
    }
}

fn launch_pickups(mut commands: Commands, mut moves: MessageReader<Moved>, session: Res<Session>) {
    const MOST_AT_ONCE: usize = 8;
    let board = session.level.board();
    let pickup = |moved: &Moved| {
        let Moved::Stepped(step) = moved else { return None };
        let (piece, to) = match step.effect? {
            Effect::TookDocument => (Piece::Document, Pocket::Loot),
            Effect::TookKey(letter) => (Piece::Key(letter, board.lock(letter)), Pocket::Keys),
            Effect::SpentKey(_) => return None,
        };
        Some((
            icon(piece, ICON_SIDE),
            Flight { from: world_of(board.pos(step.to)), to, progress: 0.0 },
        ))
    };
    for pickup in moves.read().filter_map(pickup).take(MOST_AT_ONCE) {
        commands.spawn((pickup, GlobalZIndex(1), DespawnOnExit(Screen::Play)));
    }
    moves.clear();
}

fn fly(
    mut commands: Commands,
    flights: Query<(Entity, &mut Flight, &mut UiTransform)>,
    pockets: Query<(&Pocket, &UiGlobalTransform)>,
    mut places: Local<[Vec2; 2]>,
    view: Res<View>,
    mut motion: Motion,
) {
    // The HUD is spawned afresh on a move, and has no place until it has been laid out.
    for (&pocket, place) in pockets.iter().filter(|(_, place)| place.translation != Vec2::ZERO) {
        places[pocket as usize] = place.translation;
    }
    for (entity, mut flight, mut transform) in flights {
        flight.progress += motion.share_of(FLIGHT_SECONDS);
        if flight.progress >= 1.0 {
            commands.entity(entity).despawn();
            continue;
        }
        let eased = EaseFunction::CubicIn.sample_clamped(flight.progress);
        let lift = (PI * flight.progress).sin();
        let place = view.window_of(flight.from).lerp(places[flight.to as usize], eased);
        let corner = place / view.density() - ICON_SIDE / 2.0;
        transform.translation = Val2::px(corner.x, corner.y - 30.0 * lift);
        transform.scale = Vec2::splat(1.0 + 0.35 * lift);
    }
}

fn celebrate(
    _: On<Getaway>,
    mut commands: Commands,
    session: Res<Session>,
    mut cues: MessageWriter<Cue>,
) {
    const SPARKLES: usize = 14;
    let Session { level, heist, .. } = &*session;
    if heist.state().loot() < level.quota() {
        return;
    }
    cues.write(Cue(Sound::Getaway));
    let from = world_of(level.board().pos(heist.state().at()));
    for index in 0..SPARKLES {
        let reach = if index % 2 == 0 { 2.4 } else { 1.5 };
        let travel = Vec2::from_angle(TAU * index as f32 / SPARKLES as f32) * reach;
        let sparkle = Sparkle { from, travel, progress: 0.0 };
        commands.spawn((sparkle, Drawn(Piece::Star(Ink::Gold)), DespawnOnExit(Screen::Play)));
    }
}

fn sparkle(
    mut commands: Commands,
    sparkles: Query<(Entity, &mut Sparkle, &mut Transform)>,
    mut motion: Motion,
) {
    for (entity, mut sparkle, mut transform) in sparkles {
        sparkle.progress += motion.share_of(SPARKLE_SECONDS);
        if sparkle.progress >= 1.0 {
            commands.entity(entity).despawn();
            continue;
        }
        let spread = EaseFunction::CubicOut.sample_clamped(sparkle.progress);
        *transform = (Layer::Sparkle.at(sparkle.from + sparkle.travel * spread))
            .with_rotation(Quat::from_rotation_z(2.0 * spread))
            .with_scale(Vec3::splat(0.55 * (1.0 - sparkle.progress)));
    }
}
