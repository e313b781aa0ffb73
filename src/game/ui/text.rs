//! Lettering.

use bevy::prelude::*;

use super::{Shown, layout::show_or_hide, palette};
use crate::{
    game::Phase,
    level::wording::{one_line, printable},
};

/// Text from a level can be megabytes long, and laying it all out would stall the window.
const MOST_CHARACTERS: usize = 400;

pub(super) fn plugin(app: &mut App) {
    let inter = Font::from_bytes(damascene_fonts_inter::INTER_VARIABLE.to_vec());
    let mut fonts = app.world_mut().resource_mut::<Assets<Font>>();
    fonts.insert(AssetId::default(), inter).expect("the default id is always valid");
    app.add_systems(
        Update,
        (show_words, hide_empty).chain().before(show_or_hide).in_set(Phase::Widgets),
    );
}

/// What a widget says. Any text will do: it is made safe and cut short as it is shown.
#[derive(Component, Default, PartialEq)]
pub struct Words(pub String);

/// The widget is [`Shown`] only while it has [`Words`].
#[derive(Component, Default)]
#[require(Shown(false))]
pub struct HiddenIfEmpty;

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
    pub fn text(self, words: &str) -> impl Bundle + use<> {
        (Words(words.into()), self.laid_out(LineBreak::WordOrCharacter))
    }

    /// Text on one line.
    pub fn line(self, words: &str) -> impl Bundle + use<> {
        (Words(words.into()), self.slot())
    }

    /// A line that shows the [`Words`] of the widget that it is part of.
    pub fn slot(self) -> impl Bundle {
        self.laid_out(LineBreak::NoWrap)
    }

    fn laid_out(self, linebreak: LineBreak) -> impl Bundle {
        (Text::default(), self.font(), TextLayout { linebreak, ..default() }, Pickable::IGNORE)
    }
}

/// Makes a sentence of one of the checker's or the rules' clauses.
pub fn sentence(clause: impl ToString) -> String {
    let clause = clause.to_string();
    let (first, rest) = clause.split_at(clause.ceil_char_boundary(1));
    let stop = if rest.ends_with(['.', '?', '!']) { "" } else { "." };
    format!("{}{rest}{stop}", first.to_uppercase())
}

pub(super) fn show_words(
    texts: Query<(Entity, &TextLayout, &mut Text)>,
    words: Query<Ref<Words>>,
    parents: Query<&ChildOf>,
) {
    for (entity, layout, mut text) in texts {
        let mut upward = std::iter::once(entity).chain(parents.iter_ancestors(entity));
        let Some(words) = upward.find_map(|node| words.get(node).ok()).filter(Ref::is_changed)
        else {
            continue;
        };
        let shown: String = words.0.chars().take(MOST_CHARACTERS).collect();
        let ellipsis = if shown.len() < words.0.len() { "…" } else { "" };
        let safe = if layout.linebreak == LineBreak::NoWrap { one_line } else { printable };
        text.set_if_neq(Text(safe(&shown) + ellipsis));
    }
}

fn hide_empty(widgets: Query<(&Words, &mut Shown), With<HiddenIfEmpty>>) {
    for (words, mut shown) in widgets {
        shown.set_if_neq(Shown(!words.0.is_empty()));
    }
}
