//! Gives sprites, icons and the tilemap their images.
//!
//! The art is vector, and is drawn afresh for the exact size that it has on screen. That is what
//! keeps it free of blur and seams at every zoom.

use std::sync::Arc;

use bevy::{platform::collections::HashMap, render::render_resource::TextureUsages, ui::UiSystems};
use bevy_ecs_tilemap::tiles::TileStorage;
use rayon::prelude::*;

use crate::game::prelude::*;
use crate::{
    game::stage::{Drawn, Stage, TILESET, View},
    picture::{Ground, rasterize},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BoardArt>().init_resource::<IconArt>().add_systems(
        PostUpdate,
        (
            forget_unused_art.run_if(resource_changed::<Stage>),
            rebind_tileset
                .run_if(resource_changed::<Stage>.or_eager(any_match_filter::<Added<TileStorage>>)),
            start_redrawing,
            finish_redrawing,
            dress_sprites,
            dress_icons,
        )
            .chain()
            .before(UiSystems::Prepare),
    );
}

#[derive(Resource, Default)]
struct BoardArt {
    /// In pixels. Until a redrawing ends, the old images are stretched to it.
    side: u32,
    sprites: HashMap<Piece, Handle<Image>>,
    redrawing: Option<Job<Redrawn>>,
}

type Redrawn = Vec<(AssetId<Image>, Image)>;

/// By piece and side in pixels.
#[derive(Resource, Default, Deref, DerefMut)]
struct IconArt(HashMap<(Piece, u32), Handle<Image>>);

fn start_redrawing(view: Res<View>, workers: Res<Workers>, mut art: ResMut<BoardArt>) {
    let side = view.tile_side();
    if side == art.side || art.redrawing.is_some() {
        return;
    }
    let sprites: Vec<_> = art.sprites.iter().map(|(&piece, image)| (image.id(), piece)).collect();
    art.side = side;
    art.redrawing = Some(workers.compute(move || {
        let redraw = |(id, piece)| (id, image_of(rasterize(piece, side)));
        let mut images: Vec<_> = sprites.into_par_iter().map(redraw).collect();
        images.push((TILESET.id(), tileset(side)));
        images
    }));
}

fn finish_redrawing(mut art: ResMut<BoardArt>, mut images: ResMut<Assets<Image>>) -> Result {
    if let Some(redrawn) = art.redrawing.as_ref().and_then(Job::answer) {
        art.redrawing = None;
        for (id, image) in redrawn {
            images.insert(id, image)?;
        }
    }
    Ok(())
}

/// One layer for each [`Ground`].
fn tileset(side: u32) -> Image {
    let draw = |&ground: &Ground| rasterize(Piece::Ground(ground), side).into_rgba();
    let layers: Vec<_> = Ground::all().par_iter().map(draw).collect();
    let mut image = rgba_image([side, side, layers.len() as u32], layers.concat());
    image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
    image
}

/// The tilemap renderer misses a change to its texture on a frame when it draws no tiles.
fn rebind_tileset(mut images: ResMut<Assets<Image>>) {
    if let Some(tileset) = images.get_mut(&TILESET) {
        tileset.into_inner();
    }
}

fn forget_unused_art(mut board: ResMut<BoardArt>, mut icons: ResMut<IconArt>) {
    let is_used = |image: &mut Handle<Image>| match image {
        Handle::Strong(shared) => Arc::strong_count(shared) > 1,
        Handle::Uuid(..) => true,
    };
    icons.retain(|_, image| is_used(image));
    if board.redrawing.is_none() {
        board.sprites.retain(|_, image| is_used(image));
    }
}

fn dress_sprites(
    sprites: Query<(&Drawn, &mut Sprite), Changed<Drawn>>,
    art: ResMut<BoardArt>,
    mut images: ResMut<Assets<Image>>,
) {
    let BoardArt { side, sprites: known, .. } = art.into_inner();
    for (&Drawn(piece), mut sprite) in sprites {
        let image =
            known.entry(piece).or_insert_with(|| images.add(image_of(rasterize(piece, *side))));
        sprite.image = image.clone();
    }
}

fn dress_icons(
    icons: Query<(Ref<Icon>, &mut ImageNode)>,
    density: Res<PixelDensity>,
    mut art: ResMut<IconArt>,
    mut images: ResMut<Assets<Image>>,
) {
    if density.is_changed() {
        art.clear();
    }
    for (icon, mut node) in icons {
        if density.is_changed() || icon.is_changed() {
            let side = ((icon.side * **density).round() as u32).max(1);
            let draw = || images.add(image_of(rasterize(icon.piece, side)));
            node.image = art.entry((icon.piece, side)).or_insert_with(draw).clone();
        }
    }
}
