//! What a move looks like, beyond the map's new state.

use std::f32::consts::{PI, TAU};

use super::{Happened, InPlay, hud::Inventory};
use crate::game::prelude::*;
use crate::{
    game::{
        input::Held,
        stage::{Bumped, Drawn, Flinched, Layer, Strode, View, world_of},
    },
    rules::{Blocked, Effect},
    session::SessionEvent,
};

const ICON_SIDE: f32 = 44.0;

pub(super) fn plugin(app: &mut App) {
    let celebrate = celebrate.run_if(upon(Happened(SessionEvent::GotAway)));
    app.add_systems(
        Update,
        (stage_moves, launch_pickups, celebrate).in_set(Phase::Direct.on(Screen::Play)),
    );
    app.add_systems(Update, (advance, fly, sparkle).chain().in_set(Phase::Show));
}

/// An effect, which is despawned when its progress from 0 reaches 1.
#[derive(Component)]
struct Fleeting {
    seconds: f32,
    progress: f32,
}

/// A pick-up on its way from a point of the world to the HUD.
#[derive(Component)]
#[require(Fleeting { seconds: 0.45, progress: 0.0 })]
struct Flight {
    from: Vec2,
    to: Inventory,
}

#[derive(Component)]
#[require(Fleeting { seconds: 0.8, progress: 0.0 })]
struct Sparkle {
    from: Vec2,
    travel: Vec2,
}

fn stage_moves(
    mut happened: MessageReader<Happened>,
    session: Res<InPlay>,
    (mut strides, mut bumps): (MessageWriter<Strode>, MessageWriter<Bumped>),
    (mut flinches, mut held): (MessageWriter<Flinched>, ResMut<Held>),
) {
    for &Happened(event) in happened.read() {
        if let SessionEvent::Stepped(step) = event {
            strides.write(Strode(session.level().board().pos(step.to), step.direction));
        } else if let SessionEvent::Bumped(way, reason) = event {
            match reason {
                Blocked::Caught { .. } => _ = flinches.write(Flinched(way)),
                _ => _ = bumps.write(Bumped(way)),
            }
            held.stop();
        }
    }
}

fn launch_pickups(
    mut commands: Commands,
    mut happened: MessageReader<Happened>,
    session: Res<InPlay>,
) {
    const MOST_AT_ONCE: usize = 8;
    let board = session.level().board();
    let pickup = |&Happened(event): &Happened| {
        let SessionEvent::Stepped(step) = event else { return None };
        let (piece, to) = match step.effect? {
            Effect::TookDocument => (Piece::Document, Inventory::Loot),
            Effect::TookKey(letter) => (Piece::Key(letter, board.lock(letter)), Inventory::Keys),
            Effect::SpentKey(_) | Effect::CrackedGlass | Effect::FlippedSwitch => return None,
        };
        Some((icon(piece, ICON_SIDE), Flight { from: world_of(board.pos(step.to)), to }))
    };
    for pickup in happened.read().filter_map(pickup).take(MOST_AT_ONCE) {
        commands.spawn((pickup, GlobalZIndex(1), DespawnOnExit(Screen::Play)));
    }
}

fn advance(mut commands: Commands, effects: Query<(Entity, &mut Fleeting)>, mut motion: Motion) {
    for (entity, mut effect) in effects {
        effect.progress += motion.share_of(effect.seconds);
        if effect.progress >= 1.0 {
            commands.entity(entity).despawn();
        }
    }
}

fn fly(
    flights: Query<(&Flight, &Fleeting, &mut UiTransform)>,
    inventories: Query<(&Inventory, &UiGlobalTransform)>,
    view: Res<View>,
) {
    for (flight, &Fleeting { progress, .. }, mut transform) in flights {
        let Some((_, inventory)) = inventories.iter().find(|it| *it.0 == flight.to) else {
            continue;
        };
        let eased = EaseFunction::CubicIn.sample_clamped(progress);
        let lift = (PI * progress).sin();
        let place = view.window_of(flight.from).lerp(inventory.translation, eased);
        let corner = place / view.density() - ICON_SIDE / 2.0;
        transform.translation = Val2::px(corner.x, corner.y - 30.0 * lift);
        transform.scale = Vec2::splat(1.0 + 0.35 * lift);
    }
}

fn celebrate(mut commands: Commands, session: Res<InPlay>) {
    const SPARKLES: usize = 14;
    if !session.is_completed() {
        return;
    }
    let from = world_of(session.level().board().pos(session.heist().state().at()));
    for index in 0..SPARKLES {
        let reach = if index % 2 == 0 { 2.4 } else { 1.5 };
        let travel = Vec2::from_angle(TAU * index as f32 / SPARKLES as f32) * reach;
        let sparkle = Sparkle { from, travel };
        commands.spawn((sparkle, Drawn(Piece::Star(Ink::Gold)), DespawnOnExit(Screen::Play)));
    }
}

fn sparkle(sparkles: Query<(&Sparkle, &Fleeting, &mut Transform)>) {
    for (sparkle, &Fleeting { progress, .. }, mut transform) in sparkles {
        let spread = EaseFunction::CubicOut.sample_clamped(progress);
        *transform = (Layer::Sparkle.at(sparkle.from + sparkle.travel * spread))
            .with_rotation(Quat::from_rotation_z(2.0 * spread))
            .with_scale(Vec3::splat(0.55 * (1.0 - progress)));
    }
}
