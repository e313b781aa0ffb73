//! Buttons. Each triggers Bevy's [`Activate`], on a click or on the Confirm action.
//!
//! They are not `bevy_ui_widgets` buttons because those read the keyboard for themselves, ahead
//! of the presses that are still in the queue.

use bevy::{
    input_focus::InputFocus,
    picking::hover::Hovered,
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::{Focusable, HiddenIfEmpty, Type, Words, layout::row, palette, text::show_words};
use crate::game::{
    Phase,
    input::{Action, ActionNames, InputQueue},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(activate_on_click).add_observer(ask_for_action);
    app.add_systems(Update, (name_actions.before(show_words), paint).in_set(Phase::Widgets));
}

#[derive(Component, Clone, Copy, Default, PartialEq)]
#[require(Hovered)]
pub enum Look {
    #[default]
    Raised,
    /// Bare until it is pointed at.
    Flat,
    /// The current one of a set.
    Selected,
}

/// An empty button of any shape.
pub fn button_frame(node: Node, look: Look) -> impl Bundle {
    let (border, border_radius) = (px(2).all(), BorderRadius::all(px(8)));
    (Button, look, Node { border, border_radius, flex_shrink: 0.0, ..node })
}

/// A button in a menu.
pub fn button(label: &str) -> impl Bundle + use<> {
    (menu_button(), Words(label.into()), Name::new(label.to_owned()))
}

/// Asks for an action. Its label, unless it has its own, and its key cap come from the table of
/// actions, and follow the player's device and bindings.
#[derive(Component, PartialEq)]
#[require(Words)]
pub struct ActionButton {
    pub action: Action,
    pub label: Option<String>,
}

/// An action's button in a menu.
pub fn menu_action(action: Action) -> impl Bundle {
    (menu_button(), ActionButton { action, label: None }, Name::new(format!("{action:?}")))
}

/// An action's button beside the map, with its key.
pub fn action_button(action: Action, label: Option<&str>) -> impl Bundle + use<> {
    let node = Node { padding: UiRect::axes(px(8), px(4)), ..row(7) };
    (
        button_frame(node, Look::Flat),
        ActionButton { action, label: label.map(String::from) },
        children![(keycap(""), ActionKey), Type::SMALL.colored(palette::TEXT).slot()],
    )
}

#[derive(Component)]
struct ActionKey;

fn menu_button() -> impl Bundle {
    let padding = UiRect::axes(px(16), px(8));
    let node = Node { padding, justify_content: JustifyContent::Center, ..row(8) };
    (button_frame(node, Look::Raised), Focusable, children![Type::LABEL.slot()])
}

pub fn keycap(key: &str) -> impl Bundle + use<> {
    let node = Node {
        min_width: px(20),
        height: px(20),
        padding: px(5).horizontal(),
        justify_content: JustifyContent::Center,
        border_radius: BorderRadius::all(px(5)),
        flex_shrink: 0.0,
        ..row(0)
    };
    (
        (node, BackgroundColor(palette::LIT), Pickable::IGNORE),
        (Words(key.into()), HiddenIfEmpty),
        children![Type::CAPTION.colored(palette::TEXT).slot()],
    )
}

pub fn sends(action: Action) -> impl Bundle {
    observe(move |_: On<Activate>, mut queue: ResMut<InputQueue>| queue.choose(action))
}

pub fn triggers(event: impl for<'a> Event<Trigger<'a>: Default> + Clone) -> impl Bundle {
    observe(move |_: On<Activate>, mut commands: Commands| commands.trigger(event.clone()))
}

fn activate_on_click(
    mut click: On<Pointer<Click>>,
    buttons: Query<(), With<Button>>,
    mut commands: Commands,
) {
    if buttons.contains(click.entity) && click.button == PointerButton::Primary {
        click.propagate(false);
        commands.trigger(Activate { entity: click.entity });
    }
}

fn ask_for_action(
    activate: On<Activate>,
    buttons: Query<&ActionButton>,
    mut queue: ResMut<InputQueue>,
) {
    if let Ok(button) = buttons.get(activate.entity) {
        queue.choose(button.action);
    }
}

fn name_actions(
    mut buttons: Query<(&ActionButton, &mut Words), Without<ActionKey>>,
    keys: Query<(&ChildOf, &mut Words), With<ActionKey>>,
    names: ActionNames,
) -> Result {
    for (button, mut words) in &mut buttons {
        let label = button.label.as_deref().unwrap_or(names.label(button.action));
        words.set_if_neq(Words(label.into()));
    }
    for (button, mut words) in keys {
        let action = buttons.get(button.parent())?.0.action;
        words.set_if_neq(Words(names.key(action)));
    }
    Ok(())
}

fn paint(
    focus: Res<InputFocus>,
    buttons: Query<(Entity, &Look, &Hovered, &mut BackgroundColor, &mut BorderColor)>,
) {
    for (entity, look, hovered, mut background, mut border) in buttons {
        let focused = focus.get() == Some(entity);
        let fill = match look {
            _ if focused || hovered.get() => palette::LIT,
            Look::Selected => palette::LIT,
            Look::Raised => palette::RAISED,
            Look::Flat => Color::NONE,
        };
        let edge = match look {
            _ if focused => palette::GOLD,
            Look::Selected => palette::MUTED,
            _ => fill,
        };
        background.set_if_neq(BackgroundColor(fill));
        border.set_if_neq(BorderColor::all(edge));
    }
}
