//! The map as one picture, for when it is seen from too far to be worth its entities.
//!
//! A job draws the tiles in sight at their size on screen, so the picture is never much larger
//! than the window. The last one stays until the next is ready.

use std::mem;

use bevy::{
    asset::RenderAssetUsages,
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use super::{
    Dimmed, Furnishing, Pose,
    props::Fitting,
    sight::{Scenery, Sight},
    world_of,
};
use crate::{
    game::jobs::{Job, Workers},
    picture::{NIGHT, Piece, Plate, rasterize},
    rules::Pos,
    workbench::TileRect,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_miniature);
    app.add_systems(Update, (show_drawing, start_drawing).chain().in_set(Furnishing::Picture));
}

#[derive(Component, Default)]
#[require(Sprite, Visibility::Hidden)]
pub struct Miniature {
    drawing: Option<Job<(TileRect, Image, Stamps)>>,
    /// Something has changed since the last drawing began.
    is_outdated: bool,
    stamps: Stamps,
}

/// The pixels of the pieces drawn so far. They go to each job, and come back with its picture.
#[derive(Default)]
struct Stamps {
    side: usize,
    pixels: HashMap<Piece, Vec<u8>>,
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
    miniature.is_outdated |=
        sight.is_changed() || scenery.is_changed() || pose.is_changed() || dimmed.is_changed();
    if miniature.drawing.is_some() || !mem::take(&mut miniature.is_outdated) {
        return;
    }
    let mut stamps = mem::take(&mut miniature.stamps);
    if stamps.side != side as usize {
        stamps = Stamps { side: side as usize, ..default() };
    }
    let (scenery, pose, dimmed) = (scenery.clone(), pose.clone(), dimmed.clone());
    miniature.drawing = Some(workers.start(move |reporter| {
        let image = stamps.draw(tiles, |pos| {
            let ground = scenery.ground_at(pos).map(Piece::Ground);
            [(ground, dimmed.tint_at(pos)), (standing_at(pos, &scenery, &pose), Srgba::WHITE)]
        });
        reporter.send((tiles, image, stamps));
    }));
}

/// At this size a door reads best as a spot of its colour, which goes when it opens.
fn standing_at(pos: Pos, scenery: &Scenery, pose: &Pose) -> Option<Piece> {
    match Fitting::at(&scenery.setup, pos)? {
        Fitting::Prop(piece) => (!pose.has_used(pos)).then_some(piece),
        Fitting::Door(door) => {
            let plate = Plate::new(door.letter, scenery.setup.locks[door.letter], 1, 1);
            (!pose.is_free(pos)).then_some(Piece::Plate(plate))
        }
    }
}

fn show_drawing(
    sight: Res<Sight>,
    miniature: Single<(&mut Miniature, &mut Sprite, &mut Transform, &mut Visibility)>,
    mut images: ResMut<Assets<Image>>,
) {
    let (mut miniature, mut sprite, mut transform, mut visibility) = miniature.into_inner();
    if !matches!(*sight, Sight::Far(..)) {
        if sight.is_changed() {
            (*miniature, *sprite, *visibility) = (default(), default(), Visibility::Hidden);
        }
        return;
    }
    let Some((tiles, image, stamps)) = miniature.drawing.as_ref().and_then(Job::answer) else {
        return;
    };
    (miniature.drawing, miniature.stamps) = (None, stamps);
    let covered = Rect::from_corners(world_of(tiles.min), world_of(tiles.max)).inflate(0.5);
    *sprite = Sprite { image: images.add(image), ..Sprite::sized(covered.size()) };
    transform.translation = covered.center().extend(0.0);
    *visibility = Visibility::Inherited;
}

impl Stamps {
    /// `layers` gives each tile's pieces from the ground up, with their tints.
    fn draw(
        &mut self,
        tiles: TileRect,
        layers: impl Fn(Pos) -> [(Option<Piece>, Srgba); 2],
    ) -> Image {
        let side = self.side;
        let (width, height) = (tiles.width() * side, tiles.height() * side);
        let [red, green, blue] = NIGHT.channels();
        let mut canvas = vec![[red, green, blue, u8::MAX]; width * height];
        for (index, pos) in tiles.positions().enumerate() {
            let corner = side * (index / tiles.width() * width + index % tiles.width());
            for (piece, tint) in layers(pos) {
                let Some(piece) = piece else { continue };
                let rasterized = || rasterize(piece, side as u32).into_rgba();
                let stamp = self.pixels.entry(piece).or_insert_with(rasterized).as_chunks().0;
                for (under, over) in canvas[corner..].chunks_mut(width).zip(stamp.chunks(side)) {
                    under.iter_mut().zip(over).for_each(|(under, over)| blend(under, *over, tint));
                }
            }
        }
        Image::new(
            Extent3d { width: width as u32, height: height as u32, depth_or_array_layers: 1 },
            TextureDimension::D2,
            canvas.into_flattened(),
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::RENDER_WORLD,
        )
    }
}

fn blend(under: &mut [u8; 4], [over @ .., alpha]: [u8; 4], tint: Srgba) {
    let cover = f32::from(alpha) / 255.0;
    for ((under, over), tint) in under.iter_mut().zip(over).zip(tint.to_f32_array()) {
        *under = f32::from(*under).lerp(f32::from(over) * tint, cover) as u8;
    }
}
