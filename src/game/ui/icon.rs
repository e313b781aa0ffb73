//! The game's art in the interface.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use super::layout::row;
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
    (
        Icon { piece, side },
        Node { width: px(side), height: px(side), flex_shrink: 0.0, ..default() },
    )
}

/// A row of three stars, of which so many are lit.
pub fn stars(lit: u32, side: f32) -> impl Bundle {
    let star = |index| icon(Piece::Star(if index < lit { Ink::Gold } else { Ink::Faint }), side);
    (Node { flex_shrink: 0.0, ..row(1) }, Pickable::IGNORE, children![star(0), star(1), star(2)])
}

pub fn image_of(raster: Raster) -> Image {
    Image::new(
        Extent3d { width: raster.width(), height: raster.height(), depth_or_array_layers: 1 },
        TextureDimension::D2,
        raster.into_rgba(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::all(),
    )
}

fn size_icons(icons: Query<(&Icon, &mut Node), Changed<Icon>>) {
    for (icon, mut node) in icons {
        (node.width, node.height) = (px(icon.side), px(icon.side));
    }
}
