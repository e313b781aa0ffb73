//! Where tiles are too small to read, icons of a fixed size mark the thief and any targets.

use bevy::prelude::*;

use super::{Marks, Pose, Thief, View};
use crate::{
    game::{Phase, ui::icon},
    picture::Piece,
    rules::Direction,
};

/// In interface pixels.
const SMALLEST_LEGIBLE_TILE: f32 = 14.0;
const SIDE: f32 = 30.0;
const MOST_BEACONS: usize = 12;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, place_beacons.after(Phase::Frame));
}

#[derive(Component, PartialEq)]
struct Beacon(Piece, Vec2);

fn place_beacons(
    mut commands: Commands,
    (view, pose): (Res<View>, Res<Pose>),
    (thief, overlays): (Single<&Thief>, Query<&Marks>),
    shown: Query<(Entity, &Beacon)>,
) {
    let mut wanted = Vec::new();
    if (view.tile_side() as f32) < SMALLEST_LEGIBLE_TILE * view.density() {
        let figure = pose.0.as_ref().map(|_| (Piece::Thief(Direction::Down), thief.place()));
        let marks = overlays.iter().flat_map(|marks| marks.iter());
        let targets = marks.filter(|mark| matches!(mark.piece, Piece::Target(_)));
        let all =
            figure.into_iter().chain(targets.map(|mark| (mark.piece, Vec2::new(mark.x, -mark.y))));
        let corner = |place| (view.window_of(place) / view.density() - SIDE / 2.0).round();
        wanted.extend(all.take(MOST_BEACONS).map(|(piece, place)| Beacon(piece, corner(place))));
    }
    for (entity, beacon) in shown {
        match wanted.iter().position(|other| other == beacon) {
            Some(index) => _ = wanted.swap_remove(index),
            None => commands.entity(entity).despawn(),
        }
    }
    for beacon @ Beacon(piece, corner) in wanted {
        let place = UiTransform::from_translation(Val2::px(corner.x, corner.y));
        commands.spawn((beacon, icon(piece, SIDE), place, GlobalZIndex(-1)));
    }
}
