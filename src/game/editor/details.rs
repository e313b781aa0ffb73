//! The form for everything in a level but its tiles.

use bevy::{prelude::*, text::EditableTextFilter, ui_widgets::observe};

use super::{Editor, toolbox::lock_name};
use crate::{
    game::{
        Menu,
        ui::{AddMenu, MenuBuilder, Refresh, back_button},
        ui::{
            Adjust, Focusable, Type, Typed, Ui, cycled, field, labelled,
            layout::{column, filling, row, scrolling},
            on_off, stepper,
        },
    },
    level::Draft,
    rules::{Direction, Goal, Letter, Tile},
    workbench::FieldValue,
};

pub(super) fn plugin(app: &mut App) {
    app.add_menu(Menu::Details, draw);
    app.add_systems(OnExit(Menu::Details), |mut editor: ResMut<Editor>| {
        editor.document.end_gesture()
    });
}

fn draw(mut menu: MenuBuilder, editor: Res<Editor>) {
    let draft = editor.document.draft();
    menu.dialog("Level details", 940, |ui| {
        ui.spawn(Node { align_items: AlignItems::Stretch, min_height: px(0), ..row(24) })
            .with_children(|ui| {
                ui.spawn(filling(column(6))).with_children(|ui| typed_fields(ui, draft));
                ui.spawn(scrolling(Node { width: px(320), ..column(6) }))
                    .with_children(|ui| chosen_fields(ui, draft));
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
    typed(
        ui,
        "Pocket",
        &draft.setup.pocket.spelled(),
        |glyph| Letter::new(glyph).is_some(),
        |text| FieldValue::Pocket(text.chars().filter_map(Letter::new).collect()),
    );
    typed(
        ui,
        "Haul",
        &haul,
        |glyph| glyph.is_ascii_digit(),
        |text| FieldValue::Haul((!text.is_empty()).then(|| text.parse().unwrap_or(u32::MAX))),
    );
    typed(ui, "Allow", &draft.allow.join(" "), anything, |text| {
        FieldValue::Allow(
            text.split([' ', ',']).filter(|code| !code.is_empty()).map(String::from).collect(),
        )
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
    let setup = &draft.setup;
    let (street, goal) = (setup.street, setup.goal);
    chosen(ui, "Street", on_off(street), move |editor, _| {
        editor.document.set(FieldValue::Street(!street))
    });
    chosen(ui, "Loot", &format!("{goal:?}"), move |editor, by| {
        editor.document.set(FieldValue::Goal(cycled(&[Goal::Documents, Goal::Keys], goal, by)));
    });
    let (width, height) = (setup.map.width(), setup.map.height());
    for (label, side, size) in [
        ("Width, on the left", Direction::Left, width),
        ("Width, on the right", Direction::Right, width),
        ("Height, at the top", Direction::Up, height),
        ("Height, at the bottom", Direction::Down, height),
    ] {
        chosen(ui, label, &size.to_string(), move |editor, by| editor.resize(side, by));
    }
    for letter in Letter::all()
        .filter(|&letter| setup.map.iter().any(|(_, &tile)| tile == Tile::Door(letter)))
    {
        let label = format!("Lock {}", letter.door());
        chosen(ui, &label, lock_name(setup.locks[letter]), move |editor, by| {
            editor.cycle_lock(letter, by)
        });
    }
}

fn chosen(
    ui: &mut Ui,
    label: &str,
    value: &str,
    change: impl Fn(&mut Editor, i32) + Send + Sync + 'static,
) {
    let adjust = move |adjust: On<Adjust>,
                       mut editor: ResMut<Editor>,
                       mut refresh: MessageWriter<Refresh>| {
        change(&mut editor, adjust.by);
        refresh.write_default();
    };
    ui.spawn((stepper(label, value), Focusable, observe(adjust)));
}
