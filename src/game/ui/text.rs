//! Lettering and icons.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use super::{
    Ui,
    layout::{column, row},
    palette,
};
use crate::{
    coach::Par,
    level::printable,
    picture::{Ink, Piece, Raster},
};

/// Text from a level can be megabytes long, and laying it all out would stall the window.
const MOST_CHARACTERS: usize = 400;

pub(super) fn plugin(app: &mut App) {
    let inter = Font::from_bytes(damascene_fonts_inter::INTER_VARIABLE.to_vec());
    let mut fonts = app.world_mut().resource_mut::<Assets<Font>>();
    fonts.insert(AssetId::default(), inter).expect("the default id is always valid");
}

/// A size, weight and colour of text.
#[derive(Clone, Copy)]
pub struct Type(f32, u16, Color);

impl Type {
    pub const LOGO: Self = Self(50.0, 900, palette::TEXT);
    pub const HEADING: Self = Self(26.0, 800, palette::TEXT);
    pub const FIGURE: Self = Self(21.0, 700, palette::TEXT);
    pub const LABEL: Self = Self(16.0, 600, palette::TEXT);
    pub const BODY: Self = Self(16.0, 400, palette::TEXT);
    pub const SMALL: Self = Self(13.0, 400, palette::MUTED);
    pub const CAPTION: Self = Self(11.0, 700, palette::MUTED);

    pub const fn colored(self, color: Color) -> Self {
        Self(self.0, self.1, color)
    }

    pub fn font(self) -> (TextFont, TextColor) {
        (
            TextFont { weight: FontWeight(self.1), ..TextFont::from_font_size(self.0) },
            TextColor(self.2),
        )
    }

    /// Text that wraps.
    pub fn text(self, content: &str) -> impl Bundle + use<> {
        self.laid_out(content, LineBreak::WordOrCharacter)
    }

    /// Text on one line.
    pub fn line(self, content: &str) -> impl Bundle + use<> {
        self.laid_out(&content.replace('\n', " "), LineBreak::NoWrap)
    }

    fn laid_out(self, content: &str, linebreak: LineBreak) -> impl Bundle + use<> {
        let shown: String = content.chars().take(MOST_CHARACTERS).collect();
        let ellipsis = if shown.len() < content.len() { "…" } else { "" };
        let text = Text(printable(&shown) + ellipsis);
        (text, self.font(), TextLayout { linebreak, ..default() }, Pickable::IGNORE)
    }
}

/// Makes a sentence of one of the checker's or the rules' clauses.
pub fn sentence(clause: impl ToString) -> String {
    let clause = clause.to_string();
    let (first, rest) = clause.split_at(clause.ceil_char_boundary(1));
    let stop = if rest.ends_with(['.', '?', '!']) { "" } else { "." };
    format!("{}{rest}{stop}", first.to_uppercase())
}

/// A number under its name.
pub fn figure(name: &str, value: &str, color: Color) -> impl Bundle + use<> {
    let node = Node { min_width: px(44), flex_shrink: 0.0, ..column(0) };
    (node, children![Type::CAPTION.line(name), Type::FIGURE.colored(color).line(value)])
}

/// Par, under a name that says whether it is proven.
pub fn par_figure(par: Option<Par>, unknown: &str) -> impl Bundle + use<> {
    match par {
        Some(par) => figure(
            if par.proven { "PAR" } else { "BEST KNOWN" },
            &par.moves.to_string(),
            palette::GOLD,
        ),
        None => figure("PAR", unknown, palette::MUTED),
    }
}

/// A piece of the game's art in the interface.
#[derive(Component, Clone, Copy)]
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

pub fn stars(ui: &mut Ui, earned: u32, side: f32) {
    ui.spawn((row(1), Pickable::IGNORE)).with_children(|ui| {
        for star in 0..3 {
            ui.spawn(icon(Piece::Star(if star < earned { Ink::Gold } else { Ink::Faint }), side));
        }
    });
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
