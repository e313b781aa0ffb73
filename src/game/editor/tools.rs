//! Drawing, by mouse and by keyboard. Both make the same strokes: a press, some moves, a release.

use bevy::prelude::*;

use super::{Editing, Editor};
use crate::{
    editing::{FieldValue, Rect},
    game::{
        Menu,
        input::Action,
        stage::{Pointed, Pointing, View},
        ui::cycled,
    },
    rules::{Direction, Lock, Pos, Tile},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (follow_mouse, obey).chain().in_set(Editing::Act));
    app.add_systems(OnExit(Menu::None), |mut editor: ResMut<Editor>| editor.drop_stroke());
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Paint,
    Erase,
    Rectangle,
    Outline,
    Fill,
    Pick,
    /// The first stroke selects, and one that starts inside the selection moves it.
    Move,
}

impl Tool {
    pub const ALL: [Self; 7] = [
        Self::Paint,
        Self::Erase,
        Self::Rectangle,
        Self::Outline,
        Self::Fill,
        Self::Pick,
        Self::Move,
    ];

    /// Whether it waits for a second corner, so that the keyboard needs two presses for it.
    fn spans(self) -> bool {
        matches!(self, Self::Rectangle | Self::Outline | Self::Move)
    }
}

impl Editor {
    fn press(&mut self, pos: Pos, tool: Tool) {
        self.cursor = pos;
        self.stroke = Some((pos, tool));
        self.selection.take_if(|selection| tool != Tool::Move || !selection.contains(pos));
        self.document.begin_gesture();
        match tool {
            Tool::Fill => self.document.fill(pos, self.brush),
            Tool::Pick => {
                self.document.pick(pos).into_iter().for_each(|tile| self.choose_brush(tile))
            }
            _ => self.drag(pos),
        }
    }

    fn drag(&mut self, pos: Pos) {
        let from = std::mem::replace(&mut self.cursor, pos);
        match self.stroke {
            Some((_, Tool::Paint)) => self.document.line(from, pos, self.brush),
            Some((_, Tool::Erase)) => self.document.line(from, pos, Tile::Floor),
            _ => {}
        }
    }

    fn release(&mut self) {
        let Some((start, tool)) = self.stroke.take() else { return };
        let rect = Rect::new(start, self.cursor);
        match (tool, self.selection) {
            (Tool::Rectangle, _) => self.document.rectangle(rect, self.brush),
            (Tool::Outline, _) => self.document.outline(rect, self.brush),
            (Tool::Move, None) => self.selection = rect.within(self.whole()),
            (Tool::Move, Some(selection)) => {
                let by = Pos::new(self.cursor.x - start.x, self.cursor.y - start.y);
                self.selection = self.document.move_selection(selection, by);
            }
            _ => {}
        }
        self.document.end_gesture();
    }

    /// Ends a stroke with what it has painted so far.
    pub(super) fn drop_stroke(&mut self) {
        self.stroke = None;
        self.document.end_gesture();
    }

    /// The rectangle that releasing the stroke would act on.
    pub(super) fn span(&self) -> Option<Rect> {
        let (start, _) = self.stroke.filter(|(_, tool)| tool.spans())?;
        let shifted =
            |pos: Pos| Pos::new(pos.x + self.cursor.x - start.x, pos.y + self.cursor.y - start.y);
        Some(match self.selection {
            Some(selection) => Rect::new(shifted(selection.min), shifted(selection.max)),
            None => Rect::new(start, self.cursor),
        })
    }

    pub(super) fn whole(&self) -> Rect {
        Rect::of(&self.document.draft().setup.map)
    }

    pub(super) fn choose_brush(&mut self, tile: Tile) {
        self.brush = tile;
        if let Tile::Key(letter) | Tile::Door(letter) = tile {
            self.letter = letter;
        }
        if matches!(self.tool, Tool::Erase | Tool::Pick | Tool::Move) {
            self.tool = Tool::Paint;
        }
    }

    pub(super) fn cycle_lock(&mut self, letter: crate::rules::Letter, by: i32) {
        let lock = cycled(&Lock::ALL, self.document.draft().setup.locks[letter], by);
        self.document.set(FieldValue::Lock(letter, lock));
    }

    pub(super) fn resize(&mut self, side: Direction, by: i32) {
        let shift = self.document.resize(side, by);
        self.selection = None;
        self.place_cursor(Pos::new(self.cursor.x + shift.x, self.cursor.y + shift.y));
    }

    pub(super) fn place_cursor(&mut self, pos: Pos) {
        let last = self.whole().max;
        self.cursor = Pos::new(pos.x.clamp(0, last.x), pos.y.clamp(0, last.y));
    }
}

fn follow_mouse(
    mut pointed: MessageReader<Pointed>,
    pointing: Res<Pointing>,
    mut editor: ResMut<Editor>,
) {
    for event in pointed.read() {
        match *event {
            Pointed::Pressed(button, pos) => {
                let tool = if button == PointerButton::Primary { editor.tool } else { Tool::Erase };
                editor.press(pos, tool);
            }
            Pointed::Dragged(pos) if pos != editor.cursor => editor.drag(pos),
            Pointed::Dragged(_) => {}
            Pointed::Released => editor.release(),
        }
    }
    let hovered = pointing.tile.filter(|&pos| pointing.has_moved && editor.whole().contains(pos));
    if let Some(pos) = hovered.filter(|&pos| pos != editor.cursor && editor.stroke.is_none()) {
        editor.cursor = pos;
    }
}

fn obey(mut actions: MessageReader<Action>, mut editor: ResMut<Editor>, mut view: ResMut<View>) {
    for &action in actions.read() {
        let (cursor, tool, letter) = (editor.cursor, editor.tool, editor.letter);
        if !matches!(action, Action::Move(_) | Action::Confirm | Action::Pan(_)) {
            editor.drop_stroke();
        }
        match action {
            Action::Move(way) => {
                editor.place_cursor(cursor.toward(way));
                view.keep_in_sight(editor.cursor);
            }
            Action::Confirm if editor.stroke.is_some() => editor.release(),
            Action::Confirm => {
                editor.press(cursor, tool);
                if !tool.spans() {
                    editor.release();
                }
            }
            Action::Erase => match editor.selection {
                Some(selection) => editor.document.rectangle(selection, Tile::Floor),
                None => editor.document.erase(cursor),
            },
            Action::Tool(tool) => (editor.tool, editor.selection) = (tool, None),
            Action::Brush(tile) => editor.choose_brush(tile),
            Action::Cycle(by) => editor.cycle_lock(letter, by),
            Action::Resize(side, by) => editor.resize(side, by),
            Action::ToggleRoute => editor.shows_route ^= true,
            Action::Undo | Action::Redo => {
                let _changed = if action == Action::Undo {
                    editor.document.undo()
                } else {
                    editor.document.redo()
                };
                editor.selection = None;
                editor.place_cursor(cursor);
            }
            _ => {}
        }
    }
}
