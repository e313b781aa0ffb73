//! The game's art in the interface.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use super::layout::{rigid, row};
use crate::{
    game::Phase,
    picture::{Ink, Piece, Raster},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, size_icons.in_set(Phase::Widgets));
}

#[derive(Component, Clone, Copy, PartialEq)]
#[require(ImageNode, Pickable::IGNORE)]
pub struct Icon {
    pub piece: Piece,
    pub side: f32,
}

pub fn icon(piece: Piece, side: f32) -> impl Bundle {
    (Icon { piece, side }, rigid(Node { width: px(side), height: px(side), ..default() }))
}

/// A row of three stars, of which so many are lit.
pub fn stars(lit: u32, side: f32) -> impl Bundle {
    let star = |index| icon(Piece::Star(if index < lit { Ink::Gold } else { Ink::Faint }), side);
    (rigid(row(1)), Pickable::IGNORE, children![star(0), star(1), star(2)])
}

pub fn image_of(raster: Raster) -> Image {
    rgba_image([raster.width(), raster.height(), 1], raster.into_rgba())
}

/// The main world keeps its pixels too, for the tilemap to read and the miniature to repaint.
pub fn rgba_image([width, height, layers]: [u32; 3], pixels: Vec<u8>) -> Image {
    let size = Extent3d { width, height, depth_or_array_layers: layers };
    let format = TextureFormat::Rgba8UnormSrgb;
    Image::new(size, TextureDimension::D2, pixels, format, RenderAssetUsages::all())
}

fn size_icons(icons: Query<(&Icon, &mut Node), Changed<Icon>>) {
    for (icon, mut node) in icons {
        (node.width, node.height) = (px(icon.side), px(icon.side));
    }
}
