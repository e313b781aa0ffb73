//! Turns a piece's SVG into pixels.

use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree},
};

use super::{Piece, svg::SIDE};

/// Pixels in reading order.
#[derive(Clone, Debug, PartialEq)]
pub struct Raster(pub(super) Pixmap);

impl Raster {
    pub(super) fn blank(width: u32, height: u32) -> Self {
        Self(Pixmap::new(width, height).expect("a picture has some pixels"))
    }

    pub fn width(&self) -> u32 {
        self.0.width()
    }

    pub fn height(&self) -> u32 {
        self.0.height()
    }

    /// Four bytes a pixel, not premultiplied.
    pub fn into_rgba(self) -> Vec<u8> {
        self.0.take_demultiplied()
    }

    pub fn to_png(&self) -> std::io::Result<Vec<u8>> {
        Ok(self.0.encode_png()?)
    }
}

/// Sets all lettering in the one font that the game carries.
struct Inter;

impl FontResolver for Inter {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(damascene_fonts_inter::INTER_VARIABLE, 0))
    }
}

/// Draws a piece `side` pixels square.
pub fn rasterize(piece: Piece, side: u32) -> Raster {
    let resolvers = Resolvers { font: &Inter, ..Resolvers::default() };
    let tree = Tree::from_str(&piece.svg().finish(), &Options::default(), &resolvers)
        .expect("the sheets are valid SVG");
    let mut raster = Raster::blank(side, side);
    let scale = side as f32 / SIDE;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut raster.0.as_mut());
    raster
}
