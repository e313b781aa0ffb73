//! What is wrong with a level that could not be opened. It opens once its file is mended.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::{
    KnownPacks, Open, banner::listed_faults, opening::Unplayable, reloading::watch, remove,
};
use crate::{
    game::{
        Menu, Phase,
        jobs::Workers,
        saves::Saves,
        ui::{MenuBuilder, Shown, Type, Words, back_button, button, palette},
        watch::FileWatch,
    },
    store::LevelId,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Unplayable), spawn);
    app.add_systems(OnExit(Menu::Unplayable), remove::<AwaitedFile>);
    let changed = resource_exists_and_changed::<Unplayable>;
    app.add_systems(
        Update,
        (
            open_when_saved.run_if(resource_exists::<AwaitedFile>),
            (watch_file, show_faults).run_if(changed),
        )
            .chain()
            .run_if(in_state(Menu::Unplayable))
            .in_set(Phase::Direct),
    );
}

#[derive(Resource)]
struct AwaitedFile(LevelId, FileWatch);

#[derive(Component)]
struct FaultList;

#[derive(Component)]
struct SkipButton;

fn spawn(mut menu: MenuBuilder) {
    menu.dialog("This level cannot be played", 620, |ui| {
        ui.spawn((FaultList, Type::BODY.colored(palette::FAULT).text("")));
        ui.spawn(Type::SMALL.text("It opens as soon as its file is mended and saved."));
        ui.spawn((SkipButton, button("Skip to the next level"), Shown(true), observe(skip)));
        ui.spawn(back_button("Back"));
    });
}

fn show_faults(
    (unplayable, packs, saves): (Res<Unplayable>, Res<KnownPacks>, Res<Saves>),
    mut faults: Single<&mut Words, With<FaultList>>,
    mut skip: Single<&mut Shown, With<SkipButton>>,
) {
    faults.set_if_neq(Words(listed_faults(&unplayable.faults)));
    skip.set_if_neq(Shown(packs.next(&unplayable.id, &saves).is_some()));
}

fn skip(
    _: On<Activate>,
    mut commands: Commands,
    (unplayable, packs, saves): (Res<Unplayable>, Res<KnownPacks>, Res<Saves>),
) {
    if let Some(next) = packs.next(&unplayable.id, &saves) {
        commands.trigger(Open(next));
    }
}

fn watch_file(
    mut commands: Commands,
    (unplayable, awaited): (Res<Unplayable>, Option<Res<AwaitedFile>>),
    workers: Res<Workers>,
) {
    let id = &unplayable.id;
    if awaited.is_none_or(|awaited| awaited.0 != *id)
        && let Some(file) = watch(id, &workers, &mut commands)
    {
        commands.insert_resource(AwaitedFile(id.clone(), file));
    }
}

fn open_when_saved(mut commands: Commands, mut awaited: ResMut<AwaitedFile>) {
    if awaited.1.has_changed() {
        commands.trigger(Open(awaited.0.clone()));
    }
}
