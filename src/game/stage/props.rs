//! What stands on the ground: an entity for each key, document, exit, turnstile, door and fixture.

use bevy::platform::collections::HashMap;

use super::{
    Dog, Furnishing, Layer, Pose, Stage,
    chunks::{Chunk, InChunk},
    doors, fixtures, sprite_of, world_of,
};
use crate::game::prelude::*;
use crate::{
    picture::{Door, Fixture},
    rules::{Pos, Setup, Tile},
};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Chunk, Fittings>().add_systems(
        Update,
        (
            place_props.in_set(Furnishing::Fill),
            hide_taken_items
                .run_if(resource_changed::<Pose>.or_eager(any_match_filter::<Added<Prop>>))
                .in_set(Furnishing::Pose),
            lift_items_over_dogs
                .run_if(any_match_filter::<Or<(Changed<Dog>, Added<Prop>)>>)
                .in_set(Furnishing::Pose),
        ),
    );
}

/// Anything but a door or a fixture. It is hidden once it has been taken.
#[derive(Component)]
pub struct Prop(pub Pos);

/// All that decides which entities a tile has.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fitting {
    Prop(Piece),
    Door(Door),
    Fixture(Fixture),
}

impl Fitting {
    pub fn at(setup: &Setup, pos: Pos) -> Option<Self> {
        let tile = *setup.map.get(pos)?;
        if let Tile::Door(letter) = tile {
            return Some(Self::Door(Door::new(setup, pos, letter)));
        }
        Piece::on(tile, setup).map(Self::Prop).or(Fixture::of(tile).map(Self::Fixture))
    }
}

/// What has been spawned in a chunk, so that an edit replaces only what it changed.
#[derive(Component, Default, Deref, DerefMut)]
struct Fittings(HashMap<Pos, (Fitting, Entity)>);

fn place_props(
    mut commands: Commands,
    stage: Res<Stage>,
    chunks: Query<(Entity, Ref<Chunk>, &mut Fittings)>,
) {
    for (owner, chunk, mut fittings) in chunks {
        if !stage.is_changed() && !chunk.is_added() {
            continue;
        }
        let is_outdated = |&pos: &Pos, (old, _): &mut _| Fitting::at(&stage, pos) != Some(*old);
        for (_, (_, entity)) in fittings.extract_if(is_outdated) {
            commands.entity(entity).despawn();
        }
        for pos in chunk.tiles().positions() {
            let Some(fitting) = Fitting::at(&stage, pos) else { continue };
            fittings.entry(pos).or_insert_with(|| {
                let mut spawned = commands.spawn(InChunk(owner));
                match fitting {
                    Fitting::Door(door) => spawned.insert(doors::door(door)),
                    Fitting::Fixture(fixture) => spawned.insert(fixtures::fixture(pos, fixture)),
                    Fitting::Prop(piece) => {
                        spawned.insert((Prop(pos), sprite_of(Placed::at(pos, piece), Layer::Prop)))
                    }
                };
                (fitting, spawned.id())
            });
        }
    }
}

fn hide_taken_items(pose: Res<Pose>, props: Query<(&Prop, &mut Visibility)>) {
    for (&Prop(pos), mut visibility) in props {
        visibility.set_if_neq(if pose.has_used(pos) { Visibility::Hidden } else { default() });
    }
}

/// A dog would hide what it stands on, so that shows small in the tile's corner.
fn lift_items_over_dogs(
    stage: Res<Stage>,
    dogs: Query<&Dog>,
    props: Query<(&Prop, &mut Transform)>,
) {
    const CORNER: Vec2 = Vec2::new(0.28, -0.28);
    for (&Prop(pos), mut transform) in props {
        let is_covered = dogs.iter().any(|dog| dog.stands_on(pos)) && stage.map[pos].is_item();
        transform.set_if_neq(match is_covered {
            true => Layer::Sparkle.at(world_of(pos) + CORNER).with_scale(Vec3::splat(0.6)),
            false => Layer::Prop.at(world_of(pos)),
        });
    }
}
