//! Puts the mouse and the keyboard to the workbench.

use super::Editor;
use crate::game::prelude::*;
use crate::{
    game::stage::{Pointed, Pointing, View},
    workbench::Tool,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (follow_mouse, use_tools).chain().in_set(Phase::Act.on(Screen::Editor)),
    );
    app.add_systems(OnExit(Menu::None), |mut editor: ResMut<Editor>| editor.drop_stroke());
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
    if let Some(pos) = hovered.filter(|&pos| pos != editor.cursor && !editor.is_stroking()) {
        editor.cursor = pos;
    }
}

fn use_tools(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    mut editor: ResMut<Editor>,
    mut view: ResMut<View>,
) {
    for &action in actions.read() {
        let (cursor, letter) = (editor.cursor, editor.letter);
        let was_busy = editor.is_stroking() || editor.selection.is_some();
        if !matches!(action, Action::Move(_) | Action::Confirm | Action::Pan(_)) {
            editor.drop_stroke();
        }
        match action {
            Action::Move(way) => {
                editor.place_cursor(cursor.toward(way));
                view.keep_in_sight(editor.cursor);
            }
            Action::Confirm => editor.tap(),
            Action::Back if was_busy => editor.selection = None,
            Action::Back => commands.trigger(Show(Menu::Pause)),
            Action::Erase => editor.delete(),
            Action::Tool(tool) => (editor.tool, editor.selection) = (tool, None),
            Action::Brush(tile) => editor.choose_brush(tile),
            Action::Cycle(by) => editor.cycle_lock(letter, by),
            Action::Resize(side, by) => editor.resize(side, by),
            Action::ToggleRoute => editor.hides_route ^= true,
            Action::Undo => editor.undo(),
            Action::Redo => editor.redo(),
            _ => {}
        }
    }
}
