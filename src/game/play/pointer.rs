//! Playing by mouse: pointing at a tile shows the way there, and a click walks it.

use super::{Began, InPlay, moves::Autopilot, remark::Remark};
use crate::game::prelude::*;
use crate::{
    game::{
        input::{SAFE_CLICK, SAFE_CLICK_KEYS},
        stage::{AddOverlay, Marks, Pointed, Pointing},
    },
    level::wording::counted,
    picture::{ghost_dogs, tracks, trail},
    rules::{self, Blocked, Choices, Direction, Pos, Walk, Walks},
    session::Session,
};

const MOST_WALK_SECONDS: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_overlay::<Guide>(Screen::Play);
    app.add_observer(|_: On<Began>, mut guide: Single<&mut Guide>| **guide = default());
    app.add_systems(Update, notice_attention.in_set(Phase::Act.on(Screen::Play)));
    let steps = (forget_stale_walks, note_clicks, seek_walks, walk_to_click, preview);
    app.add_systems(Update, steps.chain().in_set(Phase::Direct.on(Screen::Play)));
}

#[derive(Component, Default)]
pub(super) struct Guide {
    /// The player last used the mouse. A mouse that was left lying must not clutter the map.
    attended: bool,
    /// From where the thief stands.
    walks: Option<Walks>,
    seeking: Option<(WalkBasis, Job<Walks>)>,
    /// It waits for the walks.
    click: Option<TileClick>,
    shown: Option<(Pos, Option<Choices>)>,
}

/// The position, and the loot that ends the heist.
type WalkBasis = (rules::State, Option<u32>);

#[derive(Clone, Copy)]
struct TileClick {
    pos: Pos,
    wants_safe_way: bool,
    /// The ways there were on show before it.
    was_shown: bool,
}

impl Guide {
    pub fn shows_a_walk(&self) -> bool {
        matches!(&self.shown, Some((_, Some(choices))) if !choices.shortest.steps.is_empty())
    }

    /// What to say when there are two ways to the tile that is pointed at.
    pub fn note(&self) -> Option<String> {
        let Choices { shortest, safe } = self.shown.as_ref()?.1.as_ref()?;
        let saving = counted(safe.as_ref()?.steps.len() - shortest.steps.len(), "move");
        Some(format!("The gold way saves {saving}, but cannot be undone. {SAFE_CLICK} goes round."))
    }
}

fn notice_attention(
    mut actions: MessageReader<Action>,
    mut cursor: MessageReader<CursorMoved>,
    mut guide: Single<&mut Guide>,
) {
    let keyed = actions.read().count() > 0;
    guide.attended = cursor.read().count() > 0 || (guide.attended && !keyed);
    guide.click.take_if(|_| keyed);
}

fn forget_stale_walks(session: Res<InPlay>, mut guide: Single<&mut Guide>) {
    let (state, haul) = (session.heist().state(), session.ending_haul());
    let is_stale =
        |(sought_from, _): &(WalkBasis, _)| (&sought_from.0, sought_from.1) != (state, haul);
    if session.is_changed() && guide.seeking.as_ref().is_some_and(is_stale) {
        **guide = Guide { attended: guide.attended, click: guide.click, ..default() };
    }
}

fn note_clicks(
    mut presses: MessageReader<Pointed>,
    (keys, menu): (Res<ButtonInput<KeyCode>>, Res<State<Menu>>),
    (mut guide, mut autopilot): (Single<&mut Guide>, ResMut<Autopilot>),
) {
    for press in presses.read().filter(|_| **menu == Menu::None) {
        let Pointed::Pressed(PointerButton::Primary, pos) = *press else { continue };
        let wants_safe_way = keys.any_pressed(SAFE_CLICK_KEYS);
        let was_shown = guide.shown.as_ref().is_some_and(|(shown, _)| *shown == pos);
        (guide.attended, guide.click) = (true, Some(TileClick { pos, wants_safe_way, was_shown }));
        autopilot.stop();
    }
}

fn seek_walks(
    (session, autopilot): (Res<InPlay>, Res<Autopilot>),
    workers: Res<Workers>,
    mut guide: Single<&mut Guide>,
) {
    if let Some((_, job)) = &guide.seeking {
        guide.walks = job.answer().or(guide.walks.take());
    } else if guide.attended && !autopilot.is_walking() {
        let (board, state) = (session.level().board().clone(), session.heist().state().clone());
        let haul = session.ending_haul();
        let basis = (state.clone(), haul);
        let job = workers.compute(move || Walks::new(&board, &state, haul));
        guide.seeking = Some((basis, job));
    }
}

/// A walk that cannot be taken back on foot is made only if it was on show before the click.
fn walk_to_click(
    session: Res<InPlay>,
    mut guide: Single<&mut Guide>,
    (mut autopilot, mut remark): (ResMut<Autopilot>, ResMut<Remark>),
) {
    let Guide { walks: Some(walks), click, .. } = &mut **guide else { return };
    let Some(TileClick { pos, wants_safe_way, was_shown }) = click.take() else { return };
    let Some(Choices { shortest, safe }) = choices(walks, &session, pos) else {
        return match unsafe_step(&session, pos) {
            // The session refuses it, and the dog shows why.
            Some(way) => autopilot.walk([way], MOST_WALK_SECONDS),
            None => refusal(&session, pos).into_iter().for_each(|reason| remark.say(reason)),
        };
    };
    let walk = safe.filter(|_| wants_safe_way).unwrap_or(shortest);
    if was_shown || walk.marks.is_empty() {
        autopilot.walk(walk.steps.iter().map(|step| step.direction), MOST_WALK_SECONDS);
    }
}

fn choices(walks: &Walks, session: &Session, pos: Pos) -> Option<Choices> {
    walks.choices(session.level().board().cell(pos)?)
}

/// The way to this tile, if it is a neighbour on which a dog would catch the thief.
fn unsafe_step(session: &Session, pos: Pos) -> Option<Direction> {
    let (board, state) = (session.level().board(), session.heist().state());
    let way = Direction::ALL.into_iter().find(|&way| board.pos(state.at()).toward(way) == pos)?;
    (!board.lunge(state, way).is_empty()).then_some(way)
}

/// Why no walk leads to a tile. A click on a wall needs no answer.
fn refusal(session: &Session, pos: Pos) -> Option<String> {
    let board = session.level().board();
    match board.enter(session.heist().state(), board.cell(pos)?) {
        Err(Blocked::Wall) => None,
        Err(locked) => Some(locked.to_string()),
        Ok(_) if !board.dogs().is_empty() => {
            Some("There is no safe, direct way there from here".into())
        }
        Ok(_) => Some("There is no open way there from here".into()),
    }
}

pub(super) fn preview(
    (pointing, menu): (Res<Pointing>, Res<State<Menu>>),
    (session, autopilot): (Res<InPlay>, Res<Autopilot>),
    overlay: Single<(&mut Guide, &mut Marks)>,
) {
    let (mut guide, mut marks) = overlay.into_inner();
    let wanted = guide.attended && **menu == Menu::None && !autopilot.is_walking();
    match pointing.tile.filter(|_| wanted).zip(guide.walks.as_ref()) {
        None => {
            guide.shown = None;
            marks.set_if_neq(default());
        }
        Some((pos, _)) if guide.shown.as_ref().is_some_and(|(shown, _)| *shown == pos) => {}
        Some((pos, walks)) => {
            let choices = choices(walks, &session, pos);
            marks.set_if_neq(marks_of(&session, pos, choices.as_ref()).into_iter().collect());
            guide.shown = Some((pos, choices));
        }
    }
}

fn marks_of(session: &Session, pos: Pos, choices: Option<&Choices>) -> Vec<Placed> {
    let (board, state) = (session.level().board(), session.heist().state());
    let bracket = |cell, ink| Placed::at(board.pos(cell), Piece::Target(ink));
    let (mut marks, mut commitments) = (Vec::new(), &[][..]);
    if let Some(Choices { shortest: Walk { steps, marks: cells }, safe }) = choices
        && !steps.is_empty()
    {
        let ink = if safe.is_some() { Ink::Gold } else { Ink::Plain };
        commitments = cells;
        marks.push(Placed::in_corner(pos, Piece::Stop(steps.len() as u32, ink)));
        marks.extend(cells.iter().map(|&cell| bracket(cell, Ink::Gold)));
        marks.extend(trail(board, steps, ink));
        marks.extend(tracks(board, state.dogs(), steps));
        marks.extend(ghost_dogs(board, state.dogs(), steps));
        if let Some(safe) = safe {
            let shared = safe.steps.iter().zip(steps).take_while(|(one, other)| one == other);
            marks.extend(trail(board, &safe.steps[shared.count()..], Ink::Plain));
        }
    }
    let letter_of = |cell| board.tile(cell).letter().filter(|_| !state.has_used(cell));
    if let Some(letter) = board.cell(pos).and_then(letter_of) {
        let alike = board.tiles().filter(|&(cell, _)| letter_of(cell) == Some(letter));
        let unmarked = alike.filter(|(cell, _)| !commitments.contains(cell));
        marks.extend(unmarked.map(|(cell, _)| bracket(cell, Ink::Plain)));
    }
    marks
}
