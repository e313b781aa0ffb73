//! The coach's line under the map: the briefing, a hint, a warning, or why a step was refused.

use super::{
    InPlay,
    pointer::Guide,
    remark::{Remark, remark_on_events},
};
use crate::game::prelude::*;
use crate::{
    coach::Setback,
    game::input::ActionNames,
    library::campaign,
    session::{Depth, Session, Tip},
};

const FORECAST_LEGEND: &str =
    "Jaws: a dog would catch you there. Paw: where it would go next; a key says after which move.";

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        show_advice.after(remark_on_events).in_set(Phase::Direct.on(Screen::Play)),
    );
}

#[derive(Component)]
#[require(HiddenIfEmpty)]
enum AdviceLine {
    Main,
    Aside,
}

#[derive(Component)]
struct Offer;

/// What the bar is to say.
#[derive(Default)]
struct BarText {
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
    let main = (AdviceLine::Main, Type::BODY.text(""));
    let aside = (AdviceLine::Aside, Type::SMALL.line(""));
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

fn show_advice(
    (session, remark, guide): (Res<InPlay>, Res<Remark>, Single<&Guide>),
    texts: Query<(&AdviceLine, &mut Words, &mut TextColor)>,
    offer: Single<(&mut ActionButton, &mut Shown), With<Offer>>,
    names: ActionNames,
) {
    let lines = match remark.0.clone().or(guide.note()) {
        Some(main) => BarText { main, color: palette::GOLD, ..default() },
        None => lines_for(&session, &names),
    };
    for (line, mut words, mut color) in texts {
        let (text, ink) = match line {
            AdviceLine::Main => (&lines.main, lines.color),
            AdviceLine::Aside => (&lines.aside, palette::MUTED),
        };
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

fn first_advice(names: &ActionNames) -> String {
    let keys = names.movement();
    format!("Move with {keys} or a click. Par is the fewest moves that the job can take.")
}

fn lines_for(session: &Session, names: &ActionNames) -> BarText {
    let (level, board) = (session.level(), session.level().board());
    let say = |main, color| BarText { main, color, ..default() };
    match (session.tip(), session.setback()) {
        (None, None) => {
            let is_first = campaign::levels().next().is_some_and(|it| it.level.board() == board);
            let aside = match is_first {
                true => first_advice(names),
                false if !board.dogs().is_empty() => FORECAST_LEGEND.into(),
                false => String::new(),
            };
            BarText { aside, ..say(level.draft().briefing.clone(), palette::TEXT) }
        }
        (None, Some(setback)) => say(sentence(setback), palette::FAULT),
        (Some(Tip::Lost(setback)), _) => {
            let aside = sentence(setback.why.pinned(board));
            BarText { aside, ..say(sentence(setback), palette::FAULT) }
        }
        (Some(Tip::Thinking), _) => say("Thinking…".into(), palette::ADVICE),
        (Some(Tip::Stuck(pace)), _) => {
            let main = "No route that completes the job was found from here.".into();
            BarText { aside: sentence(pace), ..say(main, palette::FAULT) }
        }
        (Some(Tip::Go { depth, why, pace, .. }), _) => {
            let (main, more) = match depth {
                Depth::Target => (why.pinned(board), "Show the path"),
                Depth::Path => (why.pinned(board), "Show the whole route"),
                Depth::Route => ("The whole route from here, stop by stop".into(), "Hide"),
            };
            BarText {
                aside: sentence(pace),
                more: Some(more),
                ..say(sentence(main), palette::ADVICE)
            }
        }
    }
}
