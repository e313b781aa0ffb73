//! The coach's line under the map: the briefing, a hint, a warning, or why a step was refused.

use bevy::prelude::*;

use super::{Begin, Depth, Hints, Opening, Playing, Session, moves::Moved, setback::Lookout};
use crate::{
    game::{
        input::Action,
        ui::{Type, action_button, layout::column, palette, sentence},
    },
    level::wording,
    library::campaign,
    rules::{Blocked, Tile},
};

const FIRST_ADVICE: &str =
    "Move with the arrows, WASD or a click. Par is the fewest moves that the job can take.";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Remark>();
    app.add_observer(|_: On<Begin>, mut remark: ResMut<Remark>| remark.0 = None);
    app.add_systems(Update, (remark_on_moves, fill).chain().in_set(Playing::Direct));
}

/// An answer to what the player just tried. It lasts until they do something else.
#[derive(Resource, Default)]
pub(super) struct Remark(Option<String>);

impl Remark {
    pub fn say(&mut self, text: impl ToString) {
        self.0 = Some(sentence(text));
    }
}

#[derive(Component)]
#[require(Said)]
pub(super) struct AdviceBar;

/// What the bar says now, so that it is spawned again only when that changes.
#[derive(Component, Default, PartialEq)]
struct Said {
    text: String,
    color: Color,
    aside: String,
    /// A button's label and action.
    offer: Option<(String, Action)>,
}

fn remark_on_moves(
    mut moves: MessageReader<Moved>,
    (session, opening, hints): (Res<Session>, Res<Opening>, Res<Hints>),
    mut remark: ResMut<Remark>,
) {
    if hints.is_changed() {
        remark.0 = None;
    }
    let board = session.level.board();
    let left = session.wanted(&opening).saturating_sub(session.heist.state().loot());
    for moved in moves.read() {
        match moved {
            Moved::Bumped(_, Blocked::Wall) => {}
            Moved::Bumped(_, reason) => remark.say(reason),
            Moved::Stepped(step)
                if board.tile(step.to) == Tile::Exit && left > 0 && hints.depth == Depth::None =>
            {
                remark.say(format!(
                    "{} to go. Leave ends the heist now",
                    wording::loot(left, board.goal())
                ));
            }
            Moved::Stepped(_) | Moved::Jumped => remark.0 = None,
        }
    }
}

fn fill(
    mut commands: Commands,
    bar: Single<(Entity, &mut Said)>,
    (session, remark, hints, lookout): (Res<Session>, Res<Remark>, Res<Hints>, Res<Lookout>),
) {
    let offer = |label: &str, action| Some((label.to_owned(), action));
    let rewind = lookout.rewind_label().and_then(|label| offer(&label, Action::Confirm));
    let say = |text: String, color| Said { text, color, offer: rewind.clone(), ..default() };
    let said = match (&remark.0, hints.depth, &hints.advice, lookout.setback) {
        (Some(remark), ..) => say(remark.clone(), palette::GOLD),
        (_, Depth::None, _, Some(setback)) => say(sentence(setback), palette::FAULT),
        (_, Depth::None, ..) => {
            let is_first = campaign::levels()
                .next()
                .is_some_and(|job| job.level.board() == session.level.board());
            let aside = if is_first { FIRST_ADVICE.into() } else { String::new() };
            Said { aside, ..say(session.level.draft().briefing.clone(), palette::TEXT) }
        }
        (_, _, None, _) => say("Thinking…".into(), palette::ADVICE),
        (_, depth, Some(advice), _) => match &advice.hint {
            None => say(sentence(advice.pace), palette::FAULT),
            Some(hint) => {
                let (text, more) = match depth {
                    Depth::Route => ("The whole route from here, stop by stop", "Hide"),
                    Depth::Path => (&*hint.why, "Show the whole route"),
                    _ => (&*hint.why, "Show the path"),
                };
                let offer = rewind.clone().or(offer(more, Action::Hint));
                Said { aside: sentence(advice.pace), offer, ..say(sentence(text), palette::ADVICE) }
            }
        },
    };
    let (entity, mut shown) = bar.into_inner();
    if shown.set_if_neq(said) {
        commands.entity(entity).despawn_children().with_children(|ui| {
            let lines = Node {
                align_items: AlignItems::Center,
                max_height: percent(100),
                overflow: Overflow::clip(),
                ..column(0)
            };
            ui.spawn(lines).with_children(|ui| {
                ui.spawn(Type::BODY.colored(shown.color).text(&shown.text));
                if !shown.aside.is_empty() {
                    ui.spawn(Type::SMALL.line(&shown.aside));
                }
            });
            if let Some((label, action)) = &shown.offer {
                ui.spawn(action_button(*action, Some(label)));
            }
        });
    }
}
