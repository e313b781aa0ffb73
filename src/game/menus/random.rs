//! Choosing a generated heist by its seed and difficulty.

use bevy::{
    input_focus::AutoFocus,
    prelude::*,
    text::EditableTextFilter,
    ui_widgets::{Activate, observe},
};

use super::{AddMenu, Menu, MenuBuilder, Refresh, back_button};
use crate::{
    game::{
        play::Open,
        ui::{Adjust, Focusable, Toast, Type, Typed, button, cycled, field, labelled, stepper},
    },
    generate::{Difficulty, Recipe, fresh_seed},
    library,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Choice>().add_menu(Menu::Random, draw);
    app.add_systems(OnEnter(Menu::Random), |mut choice: ResMut<Choice>| {
        choice.seed = fresh_seed().to_string()
    });
}

#[derive(Resource, Default)]
struct Choice {
    seed: String,
    difficulty: Difficulty,
}

fn draw(mut menu: MenuBuilder, choice: Res<Choice>) {
    menu.dialog("Random heist", 420, |ui| {
        ui.spawn(
            Type::SMALL.text("A seed and a difficulty give the same building on every machine."),
        );
        let digits = EditableTextFilter::new(|glyph| glyph.is_ascii_digit());
        let keep =
            |typed: On<Typed>, mut choice: ResMut<Choice>| choice.seed.clone_from(&typed.text);
        ui.spawn(labelled("Seed", (field(&choice.seed), digits, observe(keep))));
        ui.spawn((
            stepper("Difficulty", &choice.difficulty.to_string()),
            Focusable,
            observe(change_difficulty),
        ));
        ui.spawn((button("Start"), AutoFocus, observe(start)));
        ui.spawn(back_button("Back"));
    });
}

fn change_difficulty(
    adjust: On<Adjust>,
    mut choice: ResMut<Choice>,
    mut refresh: MessageWriter<Refresh>,
) {
    choice.difficulty = cycled(&Difficulty::ALL, choice.difficulty, adjust.by);
    refresh.write_default();
}

fn start(_: On<Activate>, mut commands: Commands, choice: Res<Choice>) {
    match choice.seed.parse() {
        Ok(seed) => commands.trigger(Open(library::id_of(&Recipe::new(seed, choice.difficulty)))),
        Err(_) => commands.trigger(Toast::Problem("A seed is a number of 1 to 19 digits.".into())),
    }
}
