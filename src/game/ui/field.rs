//! A line of text to type in.

use bevy::{
    prelude::*,
    text::{EditableText, TextCursorStyle},
};

use super::{
    Focusable, Look, Type,
    layout::{rigid, row},
    palette,
};

pub(super) fn plugin(app: &mut App) {
    // Before the states change, which may despawn the field.
    app.add_systems(PreUpdate, report_typing);
}

/// A field's text has changed.
#[derive(EntityEvent)]
pub struct Typed {
    pub entity: Entity,
    pub text: String,
}

/// A move of the cursor also counts as a change, so the field remembers its text.
#[derive(Component)]
struct Reported(String);

pub fn field(text: &str) -> impl Bundle + use<> {
    let cursor = TextCursorStyle {
        color: palette::GOLD,
        selection_color: palette::DISABLED,
        unfocused_selection_color: Color::NONE,
        selected_text_color: None,
    };
    let node = Node {
        flex_grow: 1.0,
        min_width: px(0),
        padding: UiRect::axes(px(10), px(6)),
        border: px(2).all(),
        border_radius: BorderRadius::all(px(8)),
        ..default()
    };
    (
        // The window sleeps between key presses, so the cursor does not blink.
        EditableText {
            cursor_blink_period: std::time::Duration::MAX,
            visible_width: Some(4.0),
            ..EditableText::new(text)
        },
        (Reported(text.to_owned()), cursor, TextLayout::no_wrap(), Type::BODY.font()),
        (node, Look::Raised, Focusable),
    )
}

pub fn labelled<B: Bundle>(label: &str, field: B) -> impl Bundle + use<B> {
    let label = (Type::BODY.line(label), Node { width: px(72), flex_shrink: 0.0, ..default() });
    (rigid(row(8)), children![label, field])
}

fn report_typing(
    mut commands: Commands,
    fields: Query<(Entity, &EditableText, &mut Reported), Changed<EditableText>>,
) {
    for (entity, field, mut reported) in fields {
        let text = field.value().to_string();
        if text != reported.0 {
            reported.0.clone_from(&text);
            commands.trigger(Typed { entity, text });
        }
    }
}
