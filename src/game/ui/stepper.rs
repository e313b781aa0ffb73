//! A row that steps through values with left and right, or with its two arrows.

use bevy::{prelude::*, ui_widgets::Activate};

use super::{
    Look, Type, Words, button_frame,
    focus::{Adjust, Adjustable},
    layout::{filling, row},
    palette,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(adjust_on_activation);
}

#[derive(Component)]
struct Arrow(i32);

pub fn stepper(label: &str, value: &str) -> impl Bundle + use<> {
    let centred =
        |width: Val| Node { min_width: width, justify_content: JustifyContent::Center, ..row(0) };
    let arrow = |by: i32, glyph: &str| {
        let frame = button_frame(Node { height: px(28), ..centred(px(28)) }, Look::Flat);
        (frame, Arrow(by), children![Type::FIGURE.colored(palette::MUTED).line(glyph)])
    };
    let node = Node { padding: UiRect::new(px(10), px(2), px(2), px(2)), ..row(2) };
    (
        button_frame(node, Look::Raised),
        (Adjustable, Words(value.into()), Name::new(label.to_owned())),
        children![
            (Type::BODY.line(label), filling(default())),
            arrow(-1, "‹"),
            (centred(px(52)), Pickable::IGNORE, children![Type::LABEL.slot()]),
            arrow(1, "›"),
        ],
    )
}

pub fn on_off(on: bool) -> &'static str {
    if on { "On" } else { "Off" }
}

/// The choice so many places on from `current`, going round at the ends.
pub fn cycled<T: Copy + PartialEq>(choices: &[T], current: T, by: i32) -> T {
    let index = choices.iter().position(|&choice| choice == current).unwrap_or_default();
    choices[(index as i32 + by).rem_euclid(choices.len() as i32) as usize]
}

fn adjust_on_activation(
    activate: On<Activate>,
    steppers: Query<(), With<Adjustable>>,
    arrows: Query<(&Arrow, &ChildOf)>,
    mut commands: Commands,
) {
    if let Ok((&Arrow(by), stepper)) = arrows.get(activate.entity) {
        commands.trigger(Adjust { entity: stepper.parent(), by });
    } else if steppers.contains(activate.entity) {
        commands.trigger(Adjust { entity: activate.entity, by: 1 });
    }
}
