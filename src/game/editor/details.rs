//! The form for everything in a level but its tiles.

use bevy::text::EditableTextFilter;

use super::Editor;
use crate::game::prelude::*;
use crate::{
    level::{Draft, wording},
    rules::{Direction, Goal, Letter, Setup, Tile},
    workbench::FieldValue,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Details), spawn_dialog);
    app.add_systems(OnExit(Menu::Details), end_typing);
    app.add_systems(
        Update,
        show_choices.run_if(in_state(Menu::Details)).in_set(Phase::Direct.on(Screen::Editor)),
    );
}

/// A detail that is stepped through rather than typed.
#[derive(Component, Clone, Copy)]
enum Detail {
    Street,
    Goal,
    Size(Direction),
    Lock(Letter),
}

fn end_typing(mut editor: ResMut<Editor>) {
    editor.document.end_gesture();
}

fn spawn_dialog(mut menu: MenuBuilder, editor: Res<Editor>) {
    let draft = editor.document.draft();
    menu.dialog("Level details", 940, |ui| {
        let columns = Node { align_items: AlignItems::Stretch, min_height: px(0), ..row(24) };
        let choices = scrolling(Node { width: px(320), ..column(6) });
        ui.spawn(columns).with_children(|ui| {
            ui.spawn(filling(column(6))).with_children(|ui| typed_fields(ui, draft));
            ui.spawn(choices).with_children(|ui| chosen_fields(ui, draft));
        });
        ui.spawn(back_button("Done"));
    });
}

fn typed_fields(ui: &mut Ui, draft: &Draft) {
    let haul = draft.haul.map(|haul| haul.to_string()).unwrap_or_default();
    let anything = |_| true;
    typed(ui, "Name", &draft.name, anything, |text| FieldValue::Name(text.into()));
    typed(ui, "Author", &draft.author, anything, |text| FieldValue::Author(text.into()));
    typed(ui, "Briefing", &draft.briefing, anything, |text| FieldValue::Briefing(text.into()));
    let is_letter = |glyph| Letter::new(glyph).is_some();
    typed(ui, "Pocket", &draft.setup.pocket.spelled(), is_letter, |text| {
        FieldValue::Pocket(text.chars().filter_map(Letter::new).collect())
    });
    let is_digit = |glyph: char| glyph.is_ascii_digit();
    typed(ui, "Haul", &haul, is_digit, |text| {
        FieldValue::Haul((!text.is_empty()).then(|| text.parse().unwrap_or(u32::MAX)))
    });
    typed(ui, "Allow", &draft.allow.join(" "), anything, |text| {
        let codes = text.split([' ', ',']).filter(|code| !code.is_empty());
        FieldValue::Allow(codes.map(String::from).collect())
    });
    ui.spawn(Type::SMALL.text(
        "Pocket: the keys held at the start, a letter each.\n\
         Haul: the loot that completes the level. Leave it empty to ask for all of it.\n\
         Allow: the codes of warnings that are intended.",
    ));
}

fn typed(
    ui: &mut Ui,
    label: &str,
    text: &str,
    accepts: fn(char) -> bool,
    value: fn(&str) -> FieldValue,
) {
    let set =
        move |typed: On<Typed>, mut editor: ResMut<Editor>| editor.document.set(value(&typed.text));
    ui.spawn(labelled(label, (field(text), EditableTextFilter::new(accepts), observe(set))));
}

fn chosen_fields(ui: &mut Ui, draft: &Draft) {
    let mut add = |label: &str, detail: Detail| {
        ui.spawn((stepper(label, ""), detail, Focusable, observe(adjust_detail)));
    };
    add("Street", Detail::Street);
    add("Loot", Detail::Goal);
    add("Width, on the left", Detail::Size(Direction::Left));
    add("Width, on the right", Detail::Size(Direction::Right));
    add("Height, at the top", Detail::Size(Direction::Up));
    add("Height, at the bottom", Detail::Size(Direction::Down));
    for letter in Letter::all() {
        if draft.setup.map.iter().any(|(_, &tile)| tile == Tile::Door(letter)) {
            add(&format!("Lock {}", letter.door()), Detail::Lock(letter));
        }
    }
}

fn show_choices(editor: Res<Editor>, steppers: Query<(&Detail, &mut Words)>) {
    let setup = &editor.document.draft().setup;
    for (&detail, mut words) in steppers {
        words.set_if_neq(Words(match detail {
            Detail::Street => on_off(setup.street).into(),
            Detail::Goal => format!("{:?}", setup.goal),
            Detail::Size(Direction::Left | Direction::Right) => setup.map.width().to_string(),
            Detail::Size(Direction::Up | Direction::Down) => setup.map.height().to_string(),
            Detail::Lock(letter) => wording::lock_name(setup.locks[letter]).into(),
        }));
    }
}

fn adjust_detail(
    adjust: On<Adjust>,
    details: Query<&Detail>,
    mut editor: ResMut<Editor>,
) -> Result {
    let Setup { street, goal, .. } = editor.document.draft().setup;
    match *details.get(adjust.entity)? {
        Detail::Street => editor.document.set(FieldValue::Street(!street)),
        Detail::Goal => {
            let goal = cycled(&[Goal::Documents, Goal::Keys], goal, adjust.by);
            editor.document.set(FieldValue::Goal(goal));
        }
        Detail::Size(side) => editor.resize(side, adjust.by),
        Detail::Lock(letter) => editor.cycle_lock(letter, adjust.by),
    }
    Ok(())
}
