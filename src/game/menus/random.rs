//! Choosing a generated heist by its seed and difficulty.

use bevy::{
    input_focus::AutoFocus,
    text::{EditableText, EditableTextFilter},
};

use crate::game::prelude::*;
use crate::{
    game::play::Open,
    generate::{Difficulty, Recipe, fresh_seed},
    library,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ChosenDifficulty>().add_systems(OnEnter(Menu::Random), spawn);
    app.add_systems(Update, show_difficulty.in_set(Phase::Direct));
}

#[derive(Resource, Default)]
struct ChosenDifficulty(Difficulty);

#[derive(Component)]
struct DifficultyStepper;

fn spawn(mut menu: MenuBuilder) {
    menu.dialog("Random heist", 420, |ui| {
        let promise = "A seed and a difficulty give the same building on every machine.";
        ui.spawn(Type::SMALL.text(promise));
        let digits = EditableTextFilter::new(|glyph| glyph.is_ascii_digit());
        ui.spawn(labelled("Seed", (field(&fresh_seed().to_string()), digits)));
        let difficulty = stepper("Difficulty", "");
        ui.spawn((difficulty, DifficultyStepper, Focusable, observe(change_difficulty)));
        ui.spawn((button("Start"), AutoFocus, observe(start)));
        ui.spawn(back_button("Back"));
    });
}

fn change_difficulty(adjust: On<Adjust>, mut chosen: ResMut<ChosenDifficulty>) {
    chosen.0 = cycled(&Difficulty::ALL, chosen.0, adjust.by);
}

fn show_difficulty(
    chosen: Res<ChosenDifficulty>,
    mut words: Single<&mut Words, With<DifficultyStepper>>,
) {
    words.set_if_neq(Words(chosen.0.to_string()));
}

fn start(
    _: On<Activate>,
    mut commands: Commands,
    seed: Single<&EditableText>,
    chosen: Res<ChosenDifficulty>,
) {
    match seed.value().to_string().parse() {
        Ok(seed) => commands.trigger(Open(library::id_of(&Recipe::new(seed, chosen.0)))),
        Err(_) => commands.trigger(Toast::Problem("A seed is a number of 1 to 19 digits.".into())),
    }
}
