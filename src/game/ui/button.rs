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

use super::{Focusable, Type, layout::row, palette};
use crate::game::{
    Phase,
    input::{Action, Inputs},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(activate_on_click).add_systems(Update, paint.in_set(Phase::Frame));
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
    let padding = UiRect::axes(px(16), px(8));
    let node = Node { padding, justify_content: JustifyContent::Center, ..row(8) };
    (button_frame(node, Look::Raised), Focusable, children![Type::LABEL.line(label)])
}

/// A button that stands beside the map, for an action that also has a key.
pub fn command_button(label: &str, key: &str, action: Action) -> impl Bundle + use<> {
    let node = Node { padding: UiRect::axes(px(8), px(4)), ..row(7) };
    let label = Type::SMALL.colored(palette::TEXT).line(label);
    (button_frame(node, Look::Flat), sends(action), children![keycap(key), label])
}

pub fn keycap(key: &str) -> impl Bundle + use<> {
    let node = Node {
        display: if key.is_empty() { Display::None } else { Display::Flex },
        min_width: px(20),
        height: px(20),
        padding: px(5).horizontal(),
        justify_content: JustifyContent::Center,
        border_radius: BorderRadius::all(px(5)),
        flex_shrink: 0.0,
        ..row(0)
    };
    let name = Type::CAPTION.colored(palette::TEXT).line(key);
    (node, BackgroundColor(palette::LIT), Pickable::IGNORE, children![name])
}

pub fn sends(action: Action) -> impl Bundle {
    observe(move |_: On<Activate>, mut inputs: ResMut<Inputs>| inputs.choose(action))
}

pub fn triggers<E>(event: E) -> impl Bundle
where
    E: for<'a> Event<Trigger<'a>: Default> + Clone,
{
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
