//! A level's card: its picture, its name and the player's best.

use super::shelves::{LevelRead, THUMBNAIL};
use crate::game::prelude::*;
use crate::{
    game::play::Open,
    level::wording::counted,
    library,
    store::{LevelId, Standing},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(fill_card);
}

#[derive(Component, PartialEq)]
pub struct Card {
    pub id: LevelId,
    pub open: bool,
}

/// It is blank until its level has been read.
pub fn card() -> impl Bundle {
    let node = Node {
        padding: px(6).all(),
        width: px(THUMBNAIL.x + 16.0),
        min_height: px(THUMBNAIL.y + 64.0),
        align_self: AlignSelf::Stretch,
        overflow: Overflow::clip(),
        ..column(5)
    };
    (button_frame(node, Look::Raised), Focusable, observe(open_level))
}

fn open_level(activate: On<Activate>, mut commands: Commands, cards: Query<&Card>) -> Result {
    match cards.get(activate.entity)? {
        Card { id, open: true } => commands.trigger(Open(id.clone())),
        _ => commands.trigger(Toast::Note("Finish an earlier level to open this one.".into())),
    }
    Ok(())
}

fn fill_card(
    mut read: On<LevelRead>,
    mut commands: Commands,
    blank: Query<(Entity, &Card), Without<Children>>,
    (saves, density): (Res<Saves>, Res<PixelDensity>),
    mut images: ResMut<Assets<Image>>,
) {
    let Some((entity, card)) = blank.iter().find(|(_, card)| card.id == read.id) else { return };
    let (level, picture) = read.found.take().unzip();
    let standing = level.as_ref().map(|level| saves.standing(&card.id, level));
    let name = level.map_or_else(|| library::caption(&card.id), |level| level.name().to_owned());
    let border_radius = BorderRadius::all(px(4));
    let window = Node { height: px(THUMBNAIL.y), border_radius, ..centred(row(0)) };
    commands.entity(entity).with_children(|ui| {
        ui.spawn((window, BackgroundColor(palette::NIGHT), Pickable::IGNORE)).with_children(|ui| {
            match picture {
                Some(picture) => {
                    let size = picture.size_f32() / **density;
                    ui.spawn(thumbnail(images.add(picture), size, card.open))
                }
                None => ui.spawn(Type::SMALL.colored(palette::FAULT).line("This file has errors")),
            };
            if !card.open {
                ui.spawn(icon(Piece::Padlock, 44.0));
            }
        });
        let color = if card.open { palette::TEXT } else { palette::DISABLED };
        ui.spawn(Type::LABEL.colored(color).line(&name));
        let earned = standing.as_ref().and_then(Standing::score).map_or(0, |score| score.stars);
        let best = standing.as_ref().and_then(best_result).unwrap_or_default();
        let best = Type::SMALL.text(&best);
        ui.spawn((row(6), Pickable::IGNORE, children![stars(earned, 17.0), best]));
    });
}

fn thumbnail(picture: Handle<Image>, size: Vec2, open: bool) -> impl Bundle {
    let size = size / (size / THUMBNAIL).max_element().max(1.0);
    let (width, height) = (px(size.x), px(size.y));
    let tint = Color::WHITE.with_alpha(if open { 1.0 } else { 0.07 });
    let place = Node { position_type: PositionType::Absolute, width, height, ..default() };
    (ImageNode::new(picture).with_color(tint), place, Pickable::IGNORE)
}

fn best_result(standing: &Standing) -> Option<String> {
    let best = standing.best.as_ref().filter(|_| standing.completed)?;
    let par = standing.par.map_or(String::new(), |par| {
        format!(", {} {}", if par.proven { "par" } else { "best known" }, par.moves)
    });
    let mark = if best.hints { ", hints" } else { "" };
    Some(format!("{}{par}{mark}", counted(best.moves(), "move")))
}
