//! Playing by mouse: pointing at a tile shows the way there, and a click walks it.

use bevy::prelude::*;

use super::{Opening, Playing, Session, advice_bar::Remark, moves::Autopilot};
use crate::{
    game::{
        Menu, Screen,
        input::Action,
        stage::{Marks, Pointed, Pointing},
    },
    picture::{Ink, Piece, Placed, trail},
    rules::{Blocked, Pos, Tile, Walk, Walks},
};

const MOST_WALK_SECONDS: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Play), spawn_overlay);
    app.add_systems(Update, notice_attention.in_set(Playing::Act));
    app.add_systems(Update, (click, preview).chain().in_set(Playing::Direct));
}

#[derive(Component, Default)]
struct Guide {
    /// The player last used the mouse. A mouse that was left lying must not clutter the map.
    attended: bool,
    /// The paths from the thief, until the session changes.
    walks: Option<Walks>,
    shown: Option<(Pos, Option<Walk>)>,
}

impl Guide {
    fn walk_to(&mut self, pos: Pos, session: &Session, opening: &Opening) -> Option<Walk> {
        let board = session.level.board();
        let search = || Walks::new(board, session.heist.state(), opening.ending_haul());
        let target = board.cell(pos).filter(|&cell| board.tile(cell) != Tile::Wall)?;
        self.walks.get_or_insert_with(search).to(target)
    }
}

fn spawn_overlay(mut commands: Commands) {
    commands.spawn((Guide::default(), Marks::default(), DespawnOnExit(Screen::Play)));
}

fn notice_attention(
    mut actions: MessageReader<Action>,
    mut cursor: MessageReader<CursorMoved>,
    mut guide: Single<&mut Guide>,
) {
    let keyed = actions.read().count() > 0;
    guide.attended = cursor.read().count() > 0 || (guide.attended && !keyed);
}

/// A walk that cannot be taken back on foot is made only if it was on show before the click.
fn click(
    mut presses: MessageReader<Pointed>,
    (session, opening, menu): (Res<Session>, Res<Opening>, Res<State<Menu>>),
    mut guide: Single<&mut Guide>,
    (mut autopilot, mut remark): (ResMut<Autopilot>, ResMut<Remark>),
) {
    guide.walks.take_if(|_| session.is_changed() || opening.is_changed());
    for press in presses.read().filter(|_| **menu == Menu::None) {
        let Pointed::Pressed(PointerButton::Primary, pos) = *press else { continue };
        guide.attended = true;
        let walk = guide.walk_to(pos, &session, &opening);
        if walk.is_none() {
            refusal(&session, pos).into_iter().for_each(|reason| remark.say(reason));
        }
        let was_shown = guide.shown.as_ref().is_some_and(|(_, shown)| *shown == walk);
        let steps = walk.filter(|walk| was_shown || walk.marks.is_empty()).map(|walk| walk.steps);
        autopilot.walk(steps.into_iter().flatten().map(|step| step.direction), MOST_WALK_SECONDS);
    }
}

/// Why no walk leads to a tile. A click on a wall needs no answer.
fn refusal(session: &Session, pos: Pos) -> Option<String> {
    let board = session.level.board();
    match board.enter(session.heist.state(), board.cell(pos)?) {
        Err(Blocked::Wall) => None,
        Err(locked) => Some(locked.to_string()),
        Ok(_) => Some("There is no open way there from here".into()),
    }
}

fn preview(
    (pointing, menu): (Res<Pointing>, Res<State<Menu>>),
    (session, opening, autopilot): (Res<Session>, Res<Opening>, Res<Autopilot>),
    overlay: Single<(&mut Guide, &mut Marks)>,
) {
    let (mut guide, mut marks) = overlay.into_inner();
    let wanted = guide.attended && **menu == Menu::None && !autopilot.is_walking();
    let tile = pointing.tile.filter(|_| wanted);
    if session.is_changed()
        || opening.is_changed()
        || guide.shown.as_ref().map(|(pos, _)| *pos) != tile
    {
        guide.shown = tile.map(|pos| (pos, guide.walk_to(pos, &session, &opening)));
        let shown = guide.shown.iter();
        marks.set_if_neq(
            shown.flat_map(|(pos, walk)| marks_of(&session, *pos, walk.as_ref())).collect(),
        );
    }
}

fn marks_of(session: &Session, pos: Pos, walk: Option<&Walk>) -> Vec<Placed> {
    let board = session.level.board();
    let bracket = |cell, ink| Placed::at(board.pos(cell), Piece::Target(ink));
    let mut marks = Vec::new();
    if let Some(Walk { steps, marks: commitments }) = walk.filter(|walk| !walk.steps.is_empty()) {
        marks.push(Placed::in_corner(pos, Piece::Stop(steps.len() as u32, Ink::Plain)));
        marks.extend(commitments.iter().map(|&cell| bracket(cell, Ink::Gold)));
        marks.extend(trail(board, steps, Ink::Plain));
    }
    let letter_of = |cell| match board.tile(cell) {
        Tile::Key(letter) | Tile::Door(letter) if !session.heist.state().has_used(cell) => {
            Some(letter)
        }
        _ => None,
    };
    if let Some(letter) = board.cell(pos).and_then(letter_of) {
        let is_marked = |cell| walk.is_some_and(|walk| walk.marks.contains(&cell));
        let matching =
            board.tiles().filter(|&(cell, _)| letter_of(cell) == Some(letter) && !is_marked(cell));
        marks.extend(matching.map(|(cell, _)| bracket(cell, Ink::Plain)));
    }
    marks
}
