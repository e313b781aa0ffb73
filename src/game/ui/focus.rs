//! Moving about a menu by keyboard, gamepad or mouse.

use bevy::{
    ecs::system::SystemParam,
    input_focus::{FocusCause, InputFocus, directional_navigation::DirectionalNavigationPlugin},
    math::CompassOctant,
    platform::collections::HashMap,
    prelude::*,
    text::EditableText,
    ui::auto_directional_navigation::{AutoDirectionalNavigation, AutoDirectionalNavigator},
    ui_widgets::{Activate, ScrollIntoView},
};

use super::{Adjust, stepper::Stepper};
use crate::{
    game::{Menu, Phase, audio::Cue, input::Action},
    rules::Direction,
    sound::Sound,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(DirectionalNavigationPlugin).init_resource::<FocusMemory>();
    app.add_observer(focus_on_hover);
    app.add_systems(Update, (navigate, confirm, cycle, remember_focus).chain().in_set(Phase::Act));
    app.add_systems(Update, restore_focus.in_set(Phase::Show));
}

#[derive(Component, Default)]
#[require(AutoDirectionalNavigation)]
pub struct Focusable;

/// Has the focus when its menu opens.
#[derive(Component)]
pub struct FirstFocus;

/// Each menu's focus, as a place in reading order, which outlasts the menu's entities.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct FocusMemory(HashMap<Menu, usize>);

#[derive(SystemParam)]
struct Focusables<'w, 's> {
    roots: Query<'w, 's, Entity, (With<Node>, Without<ChildOf>)>,
    children: Query<'w, 's, &'static Children>,
    focusable: Query<'w, 's, (), With<Focusable>>,
}

impl Focusables<'_, '_> {
    fn in_order(&self) -> Vec<Entity> {
        let all =
            self.roots.iter().flat_map(|root| self.children.iter_descendants_depth_first(root));
        all.filter(|&entity| self.focusable.contains(entity)).collect()
    }
}

fn navigate(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    mut navigator: AutoDirectionalNavigator,
    focusables: Query<Has<Stepper>, With<Focusable>>,
    mut cues: MessageWriter<Cue>,
) {
    for action in actions.read() {
        let (&Action::Move(way), Some(entity)) = (action, navigator.input_focus()) else {
            continue;
        };
        let Ok(is_stepper) = focusables.get(entity) else { continue };
        let octant = match way {
            Direction::Up => CompassOctant::North,
            Direction::Down => CompassOctant::South,
            Direction::Left => CompassOctant::West,
            Direction::Right => CompassOctant::East,
        };
        if let (by @ (-1 | 1), true) = (way.offset().0, is_stepper) {
            commands.trigger(Adjust { entity, by });
        } else if let Ok(entity) = navigator.navigate(octant) {
            commands.trigger(ScrollIntoView { entity });
        } else {
            continue;
        }
        cues.write(Cue(Sound::MenuMove));
    }
}

fn confirm(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    focus: Res<InputFocus>,
    focusables: Query<(), With<Focusable>>,
    mut cues: MessageWriter<Cue>,
) {
    if actions.read().any(|action| *action == Action::Confirm)
        && let Some(entity) = focus.get().filter(|&entity| focusables.contains(entity))
    {
        commands.trigger(Activate { entity });
        cues.write(Cue(Sound::MenuConfirm));
    }
}

fn cycle(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    focusables: Focusables,
    mut focus: ResMut<InputFocus>,
) {
    for action in actions.read() {
        if let (&Action::Cycle(by), Some(focused)) = (action, focus.get())
            && focusables.focusable.contains(focused)
        {
            let entity = super::cycled(&focusables.in_order(), focused, by);
            focus.set(entity, FocusCause::Navigated);
            commands.trigger(ScrollIntoView { entity });
        }
    }
}

/// A field takes the focus only on a click, and does not lose it to a passing mouse.
fn focus_on_hover(
    moved: On<Pointer<Move>>,
    focusables: Query<Has<EditableText>, With<Focusable>>,
    mut focus: ResMut<InputFocus>,
) {
    let typing = focus.get().is_some_and(|focused| focusables.get(focused) == Ok(true));
    if focusables.get(moved.entity) == Ok(false) && !typing && focus.get() != Some(moved.entity) {
        focus.set(moved.entity, FocusCause::Navigated);
    }
}

fn remember_focus(
    menu: Res<State<Menu>>,
    focus: Res<InputFocus>,
    focusables: Focusables,
    mut memory: ResMut<FocusMemory>,
) {
    if focus.is_changed()
        && let Some(place) = focusables.in_order().iter().position(|&it| Some(it) == focus.get())
    {
        memory.insert(**menu, place);
    }
}

fn restore_focus(
    menu: Res<State<Menu>>,
    memory: Res<FocusMemory>,
    (focusables, added): (Focusables, Query<(), Added<Focusable>>),
    first: Query<Entity, With<FirstFocus>>,
    mut focus: ResMut<InputFocus>,
) {
    if added.is_empty() || focus.get().is_some_and(|focused| focusables.focusable.contains(focused))
    {
        return;
    }
    let order = focusables.in_order();
    let remembered = memory.get(&**menu).and_then(|&place| order.get(place).copied());
    if let Some(entity) = remembered.or(first.iter().next()).or(order.first().copied()) {
        focus.set(entity, FocusCause::Navigated);
    }
}
