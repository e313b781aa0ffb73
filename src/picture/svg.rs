//! Builds one tile's SVG out of the shapes on a sheet.

use std::fmt::Display;

use super::Rgb;

pub const WALLS: &str = include_str!("../../assets/walls.svg");
pub const FLOORS: &str = include_str!("../../assets/floors.svg");
pub const STREET: &str = include_str!("../../assets/street.svg");
pub const PROPS: &str = include_str!("../../assets/props.svg");
pub const SECURITY: &str = include_str!("../../assets/security.svg");
pub const DOG: &str = include_str!("../../assets/dog.svg");
pub const THIEF: &str = include_str!("../../assets/thief.svg");
pub const EMBLEM: &str = include_str!("../../assets/keyheist.svg");
pub const MARKS: &str = include_str!("../../assets/marks.svg");

/// A tile's side in the sheets' units.
pub const SIDE: f32 = 64.0;

const DARK: Rgb = Rgb(0x11152b);

pub struct Svg {
    sheet: &'static str,
    color: Rgb,
    quarter_turns: u8,
    body: String,
}

impl Svg {
    pub fn from(sheet: &'static str) -> Self {
        Self { sheet, color: DARK, quarter_turns: 0, body: String::new() }
    }

    /// Sets the sheet's `currentColor`.
    pub fn colored(self, color: Rgb) -> Self {
        Self { color, ..self }
    }

    /// Turns the whole tile clockwise.
    pub fn turned(self, quarter_turns: u8) -> Self {
        Self { quarter_turns, ..self }
    }

    pub fn shape(self, id: &str) -> Self {
        self.add(format_args!(r##"<use href="#{id}"/>"##))
    }

    pub fn shape_if(self, wanted: bool, id: &str) -> Self {
        if wanted { self.shape(id) } else { self }
    }

    /// A shape under an SVG transform.
    pub fn moved(self, id: &str, transform: impl Display) -> Self {
        self.add(format_args!(r##"<use href="#{id}" transform="{transform}"/>"##))
    }

    /// A shape that has grown from the tile's centre to this share of its size.
    pub fn grown(self, id: &str, share: f32) -> Self {
        let inset = (1.0 - share) * SIDE / 2.0;
        let transform = format!("translate({inset} {inset}) scale({share})");
        if share > 0.0 { self.moved(id, transform) } else { self }
    }

    /// A shape that is centred on the origin, outlined and put at `(x, y)`.
    pub fn plate(self, id: &str, (x, y): (f32, f32), scale: f32, lit: bool) -> Self {
        let (fill, stroke) = self.fill_and_ink(lit);
        self.add(format_args!(
            r##"<use href="#{id}" transform="translate({x} {y}) scale({scale})" fill="{fill}"
                stroke="{stroke}" stroke-width="2.2" stroke-linejoin="round"/>"##
        ))
    }

    /// Lettering on a plate, centred on its baseline at `(x, y)`. It never comes from a level's
    /// text, so it needs no escaping.
    pub fn label(self, text: impl Display, (x, y): (f32, f32), size: f32, lit: bool) -> Self {
        let (_, ink) = self.fill_and_ink(lit);
        self.add(format_args!(
            r#"<text x="{x}" y="{y}" font-size="{size}" font-weight="800" text-anchor="middle"
                fill="{ink}">{text}</text>"#
        ))
    }

    /// Passes all that has been drawn through one of the sheet's filters.
    pub fn filtered(self, id: &str) -> Self {
        Self { body: format!(r##"<g filter="url(#{id})">{}</g>"##, self.body), ..self }
    }

    pub fn finish(self) -> String {
        let Self { sheet, color, quarter_turns, body } = self;
        let (angle, centre) = (90 * u32::from(quarter_turns), SIDE / 2.0);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIDE} {SIDE}">{sheet}
                <g color="{color}" transform="rotate({angle} {centre} {centre})">{body}</g></svg>"#
        )
    }

    fn fill_and_ink(&self, lit: bool) -> (Rgb, Rgb) {
        if lit { (self.color, DARK) } else { (DARK, self.color) }
    }

    fn add(mut self, element: impl Display) -> Self {
        self.body += &element.to_string();
        self
    }
}
