//! The map as one picture, for when it is seen from too far to be worth its entities.
//!
//! A job draws the tiles in sight at their size on screen, so the picture is never much larger
//! than the window. The last one stays until the next is ready. A move repaints only its own tiles.

use std::mem;

use bevy::platform::collections::HashMap;

use super::{
    Dimmed, Furnishing, Pose, Strode,
    props::Fitting,
    sight::{FarPicture, Scenery, Sight},
    world_of,
};
use crate::game::prelude::*;
use crate::{
    picture::{NIGHT, Plate, rasterize},
    rules::{Direction, Pos},
    workbench::TileRect,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_miniature).add_systems(
        Update,
        (show_drawing, repaint_moves.run_if(resource_changed::<Pose>), start_drawing)
            .chain()
            .in_set(Furnishing::Picture),
    );
}

#[derive(Component, Default)]
#[require(FarPicture, Sprite, Visibility::Hidden)]
pub struct Miniature {
    /// What drew the picture on show, unless a job has it.
    painter: Option<Painter>,
    drawing: Option<Job<(Painter, Image)>>,
    /// Something has changed since the last drawing began.
    is_outdated: bool,
}

/// Paints tiles into a picture of `tiles`, and keeps the pixels of each piece that it has used.
struct Painter {
    tiles: TileRect,
    side: usize,
    stamps: HashMap<Piece, Vec<u8>>,
    scenery: Scenery,
    dimmed: Dimmed,
    pose: Pose,
}

fn spawn_miniature(mut commands: Commands) {
    commands.spawn(Miniature::default());
}

fn start_drawing(
    (sight, scenery, pose, dimmed): (Res<Sight>, Res<Scenery>, Res<Pose>, Res<Dimmed>),
    workers: Res<Workers>,
    mut miniature: Single<&mut Miniature>,
) {
    let Sight::Far(tiles, side) = *sight else { return };
    miniature.is_outdated |= sight.is_changed() || scenery.is_changed() || dimmed.is_changed();
    if miniature.drawing.is_some() || !mem::take(&mut miniature.is_outdated) {
        return;
    }
    let last = miniature.painter.take().filter(|last| last.side == side as usize);
    let mut painter = Painter {
        tiles,
        side: side as usize,
        stamps: last.map(|last| last.stamps).unwrap_or_default(),
        scenery: scenery.clone(),
        dimmed: dimmed.clone(),
        pose: pose.clone(),
    };
    miniature.drawing = Some(workers.compute(move || {
        let image = painter.draw();
        (painter, image)
    }));
}

fn show_drawing(
    sight: Res<Sight>,
    miniature: Single<(&mut Miniature, &mut Sprite, &mut Transform, &mut Visibility)>,
    mut images: ResMut<Assets<Image>>,
) {
    let (mut miniature, mut sprite, mut transform, mut visibility) = miniature.into_inner();
    if sight.is_changed() && !matches!(*sight, Sight::Far(..)) {
        (*miniature, *sprite, *visibility) = (default(), default(), Visibility::Hidden);
    }
    let Some((painter, image)) = miniature.drawing.as_ref().and_then(Job::answer) else { return };
    let TileRect { min, max } = painter.tiles;
    let covered = Rect::from_corners(world_of(min), world_of(max)).inflate(0.5);
    *sprite = Sprite { image: images.add(image), ..Sprite::sized(covered.size()) };
    transform.translation = covered.center().extend(0.0);
    *visibility = Visibility::Inherited;
    (miniature.drawing, miniature.painter) = (None, Some(painter));
}

fn repaint_moves(
    pose: Res<Pose>,
    mut strides: MessageReader<Strode>,
    miniature: Single<(&mut Miniature, &Sprite)>,
    mut images: ResMut<Assets<Image>>,
) {
    let (mut miniature, sprite) = miniature.into_inner();
    let moves: Vec<_> = strides.read().map(|&Strode(_, way)| way).collect();
    let painter = miniature.painter.as_mut();
    let changed = painter.as_ref().and_then(|it| changed_by_walking(&it.pose, &moves, &pose));
    let Some((painter, changed)) = painter.zip(changed) else {
        miniature.is_outdated = true;
        return;
    };
    painter.pose = pose.clone();
    for pos in changed {
        if painter.tiles.contains(pos)
            && let Some(mut image) = images.get_mut(&sprite.image)
        {
            painter.paint(&mut image, pos);
        }
    }
}

/// The tiles that look different, if these moves are all that happened and they changed no door,
/// shutter or detector from afar.
fn changed_by_walking(before: &Pose, moves: &[Direction], after: &Pose) -> Option<Vec<Pos>> {
    let steps = before.steps_to(after, moves)?;
    let ((board, state), (_, reached)) = (before.0.as_ref()?, after.0.as_ref()?);
    let reaches_far = steps.iter().any(|step| step.unlocked.is_some())
        || state.is_flipped() != reached.is_flipped()
        || board.has_security() && state.keys() != reached.keys();
    let trots = board.trots_along(state.dogs(), &steps).flat_map(|trot| [trot.from, trot.to]);
    let trodden = steps.iter().flat_map(|step| [step.from, step.to]).chain(trots);
    let changed = trodden.filter(|&cell| reached.has_used(cell)).map(|cell| board.pos(cell));
    (!reaches_far).then(|| changed.collect())
}

impl Painter {
    fn draw(&mut self) -> Image {
        let (width, height) = (self.tiles.width() * self.side, self.tiles.height() * self.side);
        let [red, green, blue] = NIGHT.channels();
        let night = [red, green, blue, u8::MAX].repeat(width * height);
        let mut image = rgba_image([width as u32, height as u32, 1], night);
        self.tiles.positions().for_each(|pos| self.paint(&mut image, pos));
        image
    }

    fn paint(&mut self, image: &mut Image, pos: Pos) {
        let (side, width) = (self.side, image.width() as usize);
        let (column, row) = (pos.x - self.tiles.min.x, pos.y - self.tiles.min.y);
        let pixels = image.data.as_mut().expect("the main world keeps them").as_chunks_mut().0;
        let from_corner = &mut pixels[side * (row as usize * width + column as usize)..];
        let ground = (self.scenery.ground_at(pos).map(Piece::Ground), self.dimmed.tint_at(pos));
        for (piece, tint) in [ground, (self.standing_at(pos), Srgba::WHITE)] {
            let Some(piece) = piece else { continue };
            let rasterized = || rasterize(piece, side as u32).into_rgba();
            let stamp = self.stamps.entry(piece).or_insert_with(rasterized).as_chunks().0;
            for (under, over) in from_corner.chunks_mut(width).zip(stamp.chunks(side)) {
                under.iter_mut().zip(over).for_each(|(under, over)| blend(under, *over, tint));
            }
        }
    }

    /// At this size a door reads best as a spot of its colour, which goes when it opens.
    fn standing_at(&self, pos: Pos) -> Option<Piece> {
        let setup = &self.scenery.setup;
        match Fitting::at(setup, pos)? {
            Fitting::Prop(piece) => (!self.pose.has_used(pos)).then_some(piece),
            Fitting::Fixture(_) => self.pose.fixture_at(setup, pos).map(Piece::Fixture),
            Fitting::Door(door) => {
                let plate = Plate::new(door.letter, setup.locks[door.letter], 1, 1);
                (!self.pose.is_free(pos)).then_some(Piece::Plate(plate))
            }
        }
    }
}

fn blend(under: &mut [u8; 4], [over @ .., alpha]: [u8; 4], tint: Srgba) {
    let cover = f32::from(alpha) / 255.0;
    for ((under, over), tint) in under.iter_mut().zip(over).zip(tint.to_f32_array()) {
        *under = f32::from(*under).lerp(f32::from(over) * tint, cover) as u8;
    }
}
