//! Moves Bevy's focus about a menu.
//!
//! Bevy finds the next widget, but is asked by [`Action`]s rather than by its own reading of the
//! keyboard, which would overtake the presses that are still in the queue.

use bevy::{
    input_focus::{
        FocusCause, InputFocus, InputFocusSystems,
        directional_navigation::DirectionalNavigationPlugin,
        tab_navigation::{NavAction, TabGroup, TabIndex, TabNavigation},
    },
    math::CompassOctant,
    prelude::*,
    text::EditableText,
    ui::{
        UiSystems,
        auto_directional_navigation::{AutoDirectionalNavigation, AutoDirectionalNavigator},
    },
    ui_widgets::{Activate, ScrollIntoView},
};

use crate::{
    game::{Phase, audio::Cue, frame_messages::upon, input::Action},
    rules::Direction,
    sound::Sound,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(DirectionalNavigationPlugin).init_resource::<ReturnFocus>();
    app.add_observer(focus_on_hover);
    let confirm = confirm.run_if(upon(Action::Confirm));
    app.add_systems(Update, (navigate, scroll_text, confirm, cycle).chain().in_set(Phase::Act));
    app.add_systems(
        PostUpdate,
        (skip_hidden_widgets, keep_focus_in_menu)
            .chain()
            .after(UiSystems::Layout)
            .before(InputFocusSystems::FocusChangeEvents),
    );
}

/// A menu opens on the one with `AutoFocus`, or else on its first. Going back to a menu finds the
/// one that left it by its `Name`, which buttons and steppers take from their label.
#[derive(Component, Default)]
#[require(AutoDirectionalNavigation, TabIndex)]
pub struct Focusable;

/// Up and down scroll it, since it holds no widget that the focus could bring into view.
#[derive(Component)]
pub struct ScrolledByKeys;

/// Left and right [`Adjust`] it, and do not move the focus.
#[derive(Component)]
pub(super) struct Adjustable;

/// Asks a widget for its next value (1) or its last (-1).
#[derive(EntityEvent)]
pub struct Adjust {
    pub entity: Entity,
    pub by: i32,
}

/// The widget to focus in the menu that is being gone back to.
#[derive(Resource, Default)]
pub(super) struct ReturnFocus(pub Option<Name>);

fn navigate(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    mut navigator: AutoDirectionalNavigator,
    focusables: Query<Has<Adjustable>, With<Focusable>>,
    mut cues: MessageWriter<Cue>,
) {
    for action in actions.read() {
        let (&Action::Move(way), Some(entity)) = (action, navigator.input_focus()) else {
            continue;
        };
        let Ok(is_adjustable) = focusables.get(entity) else { continue };
        let octant = match way {
            Direction::Up => CompassOctant::North,
            Direction::Down => CompassOctant::South,
            Direction::Left => CompassOctant::West,
            Direction::Right => CompassOctant::East,
        };
        if let (by @ (-1 | 1), true) = (way.offset().0, is_adjustable) {
            commands.trigger(Adjust { entity, by });
        } else if let Ok(entity) = navigator.navigate(octant) {
            commands.trigger(ScrollIntoView { entity });
        } else {
            continue;
        }
        cues.write(Cue(Sound::MenuMove));
    }
}

fn scroll_text(
    mut actions: MessageReader<Action>,
    text: Single<(&ComputedNode, &mut ScrollPosition), With<ScrolledByKeys>>,
) {
    const STEP: f32 = 60.0;
    let (node, mut scroll) = text.into_inner();
    let hidden = (node.content_size().y - node.size().y).max(0.0) * node.inverse_scale_factor;
    for action in actions.read() {
        if let Action::Move(way) = action {
            scroll.y = (scroll.y + STEP * way.offset().1 as f32).clamp(0.0, hidden);
        }
    }
}

fn confirm(
    mut commands: Commands,
    focus: Res<InputFocus>,
    focusables: Query<(), With<Focusable>>,
    mut cues: MessageWriter<Cue>,
) {
    if let Some(entity) = focus.get().filter(|&entity| focusables.contains(entity)) {
        commands.trigger(Activate { entity });
        cues.write(Cue(Sound::MenuConfirm));
    }
}

fn cycle(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    tab_order: TabNavigation,
    mut focus: ResMut<InputFocus>,
) {
    for action in actions.read() {
        let &Action::Cycle(by) = action else { continue };
        let way = if by < 0 { NavAction::Previous } else { NavAction::Next };
        if let Ok(entity) = tab_order.navigate(&focus, way) {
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

/// Bevy's directional navigation passes over a node with no size, but its tab order does not.
fn skip_hidden_widgets(widgets: Query<(&ComputedNode, &mut TabIndex)>) {
    for (node, mut index) in widgets {
        index.set_if_neq(TabIndex(if node.is_empty() { -1 } else { 0 }));
    }
}

fn keep_focus_in_menu(
    mut commands: Commands,
    page: Single<(Entity, Ref<TabGroup>)>,
    widgets: Query<(Entity, &TabIndex, Option<&Name>)>,
    tab_order: TabNavigation,
    (mut returning, mut focus): (ResMut<ReturnFocus>, ResMut<InputFocus>),
) {
    let (page, is_new) = (page.0, page.1.is_added());
    let shown = || widgets.iter().filter(|(_, index, _)| index.0 >= 0);
    let wanted = returning.0.take_if(|_| is_new);
    let returned_to = shown().find(|(.., name)| name.is_some() && *name == wanted.as_ref());
    let kept = returned_to.or_else(|| shown().find(|(entity, ..)| focus.get() == Some(*entity)));
    let first = || tab_order.initialize(page, NavAction::First).ok();
    if let Some(entity) = kept.map(|(entity, ..)| entity).or_else(first)
        && (is_new || focus.get() != Some(entity))
    {
        focus.set(entity, FocusCause::Navigated);
        commands.trigger(ScrollIntoView { entity });
    }
}
