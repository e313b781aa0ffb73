//! The mouse over the map: which tile it is on, what it presses, and zooming and panning.

use std::fmt::Debug;

use bevy::input::mouse::MouseScrollUnit;

use super::{StageArea, View, tile_at};
use crate::game::prelude::*;
use crate::rules::Pos;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pointing>().add_frame_message::<Pointed>().add_observer(watch_area);
    app.add_systems(Update, find_tile.in_set(Phase::Input));
}

/// The tile under the mouse.
#[derive(Resource, Default)]
pub struct Pointing {
    pub tile: Option<Pos>,
    /// The mouse moved over the map in this frame. A map or a window that appears under a mouse at
    /// rest does not count, though the desktop reports that as a move.
    pub has_moved: bool,
    /// In the window's real pixels.
    place: Option<Vec2>,
}

/// What a mouse button did, and over which tile. The middle button only pans.
#[derive(Message, Clone, Copy)]
pub enum Pointed {
    Pressed(PointerButton, Pos),
    Dragged(Pos),
    Released,
}

fn watch_area(added: On<Add, StageArea>, mut commands: Commands) {
    commands
        .entity(added.entity)
        .observe(hover)
        .observe(leave)
        .observe(press)
        .observe(drag)
        .observe(release::<Release>)
        .observe(release::<DragEnd>)
        .observe(scroll);
}

fn place_of<E: Debug + Clone + Reflect>(event: &Pointer<E>, window: &Window) -> Vec2 {
    event.pointer_location.position * window.scale_factor()
}

fn hover(event: On<Pointer<Move>>, window: Single<&Window>, mut pointing: ResMut<Pointing>) {
    pointing.place = Some(place_of(&event, &window));
}

fn leave(_: On<Pointer<Out>>, mut pointing: ResMut<Pointing>) {
    pointing.place = None;
}

/// The map may move under a mouse that is still.
fn find_tile(view: Res<View>, mut before: Local<Option<Vec2>>, mut pointing: ResMut<Pointing>) {
    pointing.tile = pointing.place.map(|place| tile_at(view.world_at(place)));
    let before = std::mem::replace(&mut *before, pointing.place);
    pointing.has_moved = before.is_some() && before != pointing.place;
}

fn press(
    event: On<Pointer<Press>>,
    window: Single<&Window>,
    view: Res<View>,
    mut out: MessageWriter<Pointed>,
) {
    if event.button != PointerButton::Middle {
        let tile = tile_at(view.world_at(place_of(&event, &window)));
        out.write(Pointed::Pressed(event.button, tile));
    }
}

fn drag(
    event: On<Pointer<Drag>>,
    window: Single<&Window>,
    screen: Res<State<Screen>>,
    mut view: ResMut<View>,
    mut out: MessageWriter<Pointed>,
) {
    // In the editor the right button erases.
    match (event.button, screen.get()) {
        (PointerButton::Middle, _) | (PointerButton::Secondary, Screen::Play) => {
            view.pan(event.delta * window.scale_factor());
        }
        _ => _ = out.write(Pointed::Dragged(tile_at(view.world_at(place_of(&event, &window))))),
    }
}

fn release<E: Debug + Clone + Reflect>(_: On<Pointer<E>>, mut out: MessageWriter<Pointed>) {
    out.write(Pointed::Released);
}

fn scroll(event: On<Pointer<Scroll>>, window: Single<&Window>, mut view: ResMut<View>) {
    let steps = match event.unit {
        MouseScrollUnit::Line => event.y,
        MouseScrollUnit::Pixel => event.y / MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR,
    };
    view.zoom_about(place_of(&event, &window), steps);
}
