//! Doors that show their lock, and swing open once they no longer bar the way.

use super::{Dog, DogBegan, Drawn, Furnishing, Layer, Pose, Stage, sprite_of, transform_of};
use crate::game::prelude::*;
use crate::{
    picture::{Door, Plate},
    rules::Lock,
};

const SWING_SECONDS: f32 = 0.28;

pub(super) fn plugin(app: &mut App) {
    let outdated = resource_changed::<Stage>
        .or_eager(resource_changed::<Pose>)
        .or_eager(on_message::<DogBegan>)
        .or_eager(any_match_filter::<Added<Doorway>>);
    app.add_systems(Update, (read_locks.run_if(outdated), swing).chain().in_set(Furnishing::Pose));
}

#[derive(Component)]
pub struct Doorway {
    pub door: Door,
    pub open: bool,
    /// How far it has swung, from 0 to 1.
    openness: f32,
}

#[derive(Component)]
#[component(storage = "SparseSet")]
struct Swinging;

#[derive(Component)]
enum DoorPart {
    Leaf(usize),
    Plate,
}

pub(super) fn door(door: Door) -> impl Bundle {
    let leaf = |side: usize| (DoorPart::Leaf(side), sprite_of(door.leaves(0.0)[side], Layer::Leaf));
    let plate = Piece::Plate(Plate::new(door.letter, Lock::AnyKey, 0, 1));
    (
        Doorway { door, open: false, openness: 0.0 },
        Transform::default(),
        Visibility::default(),
        children![
            sprite_of(door.threshold(), Layer::Threshold),
            leaf(0),
            leaf(1),
            (DoorPart::Plate, sprite_of(Placed::at(door.pos, plate), Layer::Plate)),
        ],
    )
}

fn read_locks(
    mut commands: Commands,
    stage: Res<Stage>,
    (pose, dogs): (Res<Pose>, Query<&Dog>),
    doors: Query<(Entity, &mut Doorway, &Children)>,
    mut parts: Query<(&DoorPart, &mut Drawn)>,
) {
    for (entity, mut doorway, children) in doors {
        let Door { pos, letter, .. } = doorway.door;
        let lock = stage.locks[letter];
        let open = pose.is_free(pos) || dogs.iter().any(|dog| dog.lunges_through(pos));
        let (held, needed) = match &pose.0 {
            Some((board, state)) => (state.keys()[letter], board.keys_needed(letter)),
            None => (0, 1),
        };
        let plate = Plate::new(letter, lock, if open { needed } else { held }, needed);
        let mut parts = parts.iter_many_mut(children);
        while let Some((part, mut drawn)) = parts.fetch_next() {
            if matches!(part, DoorPart::Plate) {
                drawn.set_if_neq(Drawn(Piece::Plate(plate)));
            }
        }
        if doorway.open != open {
            doorway.open = open;
            // One that has only now come into sight was open already.
            if doorway.is_added() {
                doorway.openness = 1.0;
            }
            commands.entity(entity).insert(Swinging);
        }
    }
}

fn swing(
    mut commands: Commands,
    doors: Query<(Entity, &mut Doorway, &Children), With<Swinging>>,
    mut parts: Query<(&DoorPart, &mut Transform, &mut Sprite)>,
    mut motion: Motion,
) {
    for (entity, mut doorway, children) in doors {
        let change = motion.share_of(SWING_SECONDS) * if doorway.open { 1.0 } else { -1.0 };
        doorway.openness = (doorway.openness + change).clamp(0.0, 1.0);
        if doorway.openness == f32::from(doorway.open) {
            commands.entity(entity).remove::<Swinging>();
        }
        let eased = EaseFunction::SmoothStep.sample_clamped(doorway.openness);
        let mut parts = parts.iter_many_mut(children);
        while let Some((part, mut transform, mut sprite)) = parts.fetch_next() {
            match *part {
                DoorPart::Leaf(side) => {
                    *transform = transform_of(doorway.door.leaves(eased)[side], Layer::Leaf);
                }
                // The letter stays as a mark on the floor.
                DoorPart::Plate => sprite.color.set_alpha(1.0 - 0.78 * eased),
            }
        }
    }
}
