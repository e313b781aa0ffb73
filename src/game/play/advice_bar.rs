//! The coach's line under the map: the briefing, a hint, a warning, or why a step was refused.

use bevy::prelude::*;

use super::{Began, Happened, InPlay, Playing, pointer::Guide};
use crate::{
    coach::Setback,
    game::{
        input::Action,
        ui::{
            ActionButton, Shown, Type, Words, action_button,
            layout::{bar, centred, column, row},
            palette, sentence,
        },
    },
    level::wording,
    library::campaign,
    rules::{Blocked, Crossing},
    session::{Depth, Session, SessionEvent, Tip},
};

const FIRST_ADVICE: &str =
    "Move with the arrows, WASD or a click. Par is the fewest moves that the job can take.";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Remark>();
    app.add_observer(|_: On<Began>, mut remark: ResMut<Remark>| remark.0 = None);
    app.add_systems(Update, (remark_on_events, show_advice).chain().in_set(Playing::Direct));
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
enum AdviceLine {
    Main,
    Aside,
}

#[derive(Component)]
struct Offer;

/// What the bar is to say.
#[derive(Default)]
struct Lines {
    main: String,
    color: Color,
    aside: String,
    /// What another press of Hint would do.
    more: Option<&'static str>,
}

pub(super) fn advice_bar() -> impl Bundle {
    let lines = Node {
        align_items: AlignItems::Center,
        max_height: percent(100),
        overflow: Overflow::clip(),
        ..column(0)
    };
    let main = (AdviceLine::Main, Type::BODY.text(""), Shown(true));
    let aside = (AdviceLine::Aside, Type::SMALL.line(""), Shown(false));
    (
        bar(48, centred(row(12))),
        children![
            (lines, children![main, aside]),
            (Offer, action_button(Action::Hint, None), Shown(false)),
        ],
    )
}

pub(super) fn rewind_label(setback: &Setback) -> String {
    match setback.rewind_to {
        0 => "Rewind to the start".into(),
        moves => format!("Rewind to move {moves}"),
    }
}

fn remark_on_events(
    (mut happened, mut actions): (MessageReader<Happened>, MessageReader<Action>),
    session: Res<InPlay>,
    mut remark: ResMut<Remark>,
) {
    if actions.read().any(|action| *action == Action::Hint) {
        remark.0 = None;
    }
    let board = session.level().board();
    let left = session.wanted_loot().saturating_sub(session.loot());
    for &Happened(event) in happened.read() {
        match event {
            SessionEvent::Bumped(_, Blocked::Wall) => {}
            SessionEvent::Bumped(_, reason) => remark.say(reason),
            SessionEvent::CannotLeave if board.has_street() => {
                remark.say("You can leave once you are on the street or an exit");
            }
            SessionEvent::CannotLeave => remark.say("You can leave only from an exit"),
            SessionEvent::Stepped(step)
                if step.crossing == Some(Crossing::Exit) && left > 0 && session.tip().is_none() =>
            {
                let left = wording::loot(left, board.goal());
                remark.say(format!("{left} to go. Leave ends the heist now"));
            }
            SessionEvent::Stepped(_) | SessionEvent::Jumped | SessionEvent::GotAway => {
                remark.0 = None
            }
            SessionEvent::Hinted | SessionEvent::Lost => {}
        }
    }
}

fn show_advice(
    (session, remark, guide): (Res<InPlay>, Res<Remark>, Single<&Guide>),
    texts: Query<(&AdviceLine, &mut Words, &mut TextColor, &mut Shown), Without<Offer>>,
    offer: Single<(&mut ActionButton, &mut Shown), With<Offer>>,
) {
    let lines = match remark.0.clone().or(guide.note()) {
        Some(main) => Lines { main, color: palette::GOLD, ..default() },
        None => lines_for(&session),
    };
    for (line, mut words, mut color, mut shown) in texts {
        let (text, ink) = match line {
            AdviceLine::Main => (&lines.main, lines.color),
            AdviceLine::Aside => (&lines.aside, palette::MUTED),
        };
        shown.set_if_neq(Shown(!text.is_empty()));
        words.set_if_neq(Words(text.clone()));
        color.set_if_neq(TextColor(ink));
    }

    let rewind = session.setback().map(|setback| (Action::Confirm, rewind_label(setback)));
    let offered = rewind.or(lines.more.map(|label| (Action::Hint, label.into())));
    let (mut button, mut shown) = offer.into_inner();
    shown.set_if_neq(Shown(offered.is_some()));
    if let Some((action, label)) = offered {
        button.set_if_neq(ActionButton { action, label: Some(label) });
    }
}

fn lines_for(session: &Session) -> Lines {
    let (level, board) = (session.level(), session.level().board());
    let say = |main, color| Lines { main, color, ..default() };
    match (session.tip(), session.setback()) {
        (None, None) => {
            let is_first = campaign::levels().next().is_some_and(|it| it.level.board() == board);
            let aside = if is_first { FIRST_ADVICE.into() } else { String::new() };
            Lines { aside, ..say(level.draft().briefing.clone(), palette::TEXT) }
        }
        (None, Some(setback)) => say(sentence(setback), palette::FAULT),
        (Some(Tip::Lost(setback)), _) => {
            let aside = sentence(setback.why.pinned(board));
            Lines { aside, ..say(sentence(setback), palette::FAULT) }
        }
        (Some(Tip::Thinking), _) => say("Thinking…".into(), palette::ADVICE),
        (Some(Tip::Stuck(pace)), _) => {
            let main = "No route that completes the job was found from here.".into();
            Lines { aside: sentence(pace), ..say(main, palette::FAULT) }
        }
        (Some(Tip::Go { depth, why, pace, .. }), _) => {
            let (main, more) = match depth {
                Depth::Target => (why.pinned(board), "Show the path"),
                Depth::Path => (why.pinned(board), "Show the whole route"),
                Depth::Route => ("The whole route from here, stop by stop".into(), "Hide"),
            };
            Lines {
                aside: sentence(pace),
                more: Some(more),
                ..say(sentence(main), palette::ADVICE)
            }
        }
    }
}
