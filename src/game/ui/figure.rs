//! A number under its name.

use bevy::prelude::*;

use super::{Type, Words, layout::column, palette, text::show_words};
use crate::{coach::Par, game::Phase};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_figures.before(show_words).in_set(Phase::Widgets));
}

#[derive(Component, Clone, Default, PartialEq)]
pub struct Figure {
    name: String,
    value: String,
    color: Color,
}

impl Figure {
    pub fn new(name: &str, value: &str, color: Color) -> Self {
        Self { name: name.into(), value: value.into(), color }
    }

    /// Par, under a name that says whether it is proven.
    pub fn par(par: Option<Par>, unknown: &str) -> Self {
        let Some(par) = par else { return Self::new("PAR", unknown, palette::MUTED) };
        let name = if par.proven { "PAR" } else { "BEST KNOWN" };
        Self::new(name, &par.moves.to_string(), palette::GOLD)
    }
}

/// It is blank until its [`Figure`] is set.
pub fn figure() -> impl Bundle {
    let node = Node { min_width: px(44), flex_shrink: 0.0, ..column(0) };
    (Figure::default(), node, children![Type::CAPTION.line(""), Type::FIGURE.line("")])
}

fn show_figures(
    figures: Query<(&Figure, &Children), Changed<Figure>>,
    mut texts: Query<(&mut Words, &mut TextColor)>,
) -> Result {
    for (figure, parts) in figures {
        let [(mut name, _), (mut value, mut color)] = texts.get_many_mut([parts[0], parts[1]])?;
        name.set_if_neq(Words(figure.name.clone()));
        value.set_if_neq(Words(figure.value.clone()));
        color.set_if_neq(TextColor(figure.color));
    }
    Ok(())
}
