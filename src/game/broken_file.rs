//! The dialog for a file that does not open: it shows why, and waits for the file to be mended.

use std::path::PathBuf;

use super::{prelude::*, watch::FileChanges};
use crate::level::{Diagnostic, escaped};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(await_mending).add_systems(OnEnter(Menu::BrokenFile), spawn_dialog);
    app.add_systems(
        Update,
        (
            retry_when_saved.in_set(Phase::Act),
            show_faults.run_if(resource_exists_and_changed::<Awaited>).in_set(Phase::Direct),
        )
            .run_if(in_state(Menu::BrokenFile)),
    );
}

#[derive(Event, Clone)]
pub struct AwaitMending {
    pub path: PathBuf,
    pub faults: Vec<Diagnostic>,
    /// Tries again to open it.
    pub retry: Callback,
    /// A button for another way on.
    pub offer: Option<(&'static str, Callback)>,
}

#[derive(Resource, Deref)]
struct Awaited(AwaitMending);

#[derive(Component)]
struct FileName;

#[derive(Component)]
struct FaultRows;

#[derive(Component, PartialEq)]
struct FaultRow(String, String);

#[derive(Component)]
struct OfferButton;

fn await_mending(file: On<AwaitMending>, mut commands: Commands) {
    commands.insert_resource(Awaited(file.clone()));
    commands.trigger(Show(Menu::BrokenFile));
}

fn spawn_dialog(mut menu: MenuBuilder, mut awaited: ResMut<Awaited>) {
    awaited.set_changed();
    menu.dialog("This file needs mending", 640, |ui| {
        ui.spawn((FileName, Type::SMALL.text("")));
        let list = Node { margin: px(6).vertical(), ..column(10) };
        ui.spawn((FaultRows, scrolling(list), ScrolledByKeys));
        ui.spawn(Type::BODY.text("Mend it in a text editor. It opens here as soon as you save."));
        ui.spawn((OfferButton, button(""), HiddenIfEmpty, observe(take_offer)));
        ui.spawn(back_button("Cancel"));
    });
}

fn show_faults(
    mut commands: Commands,
    awaited: Res<Awaited>,
    mut name: Single<&mut Words, (With<FileName>, Without<OfferButton>)>,
    list: Single<Entity, With<FaultRows>>,
    mut offer: Single<&mut Words, With<OfferButton>>,
) {
    name.0 = escaped(&awaited.path);
    offer.0 = awaited.offer.as_ref().map_or("", |(label, _)| label).into();
    let rows = awaited.faults.iter().map(|it| FaultRow(sentence(it), sentence(&it.suggestion)));
    commands.entity(*list).queue(set_rows(rows.collect(), |FaultRow(fault, remedy)| {
        let fault = Type::LABEL.colored(palette::FAULT).text(fault);
        (rigid(column(1)), children![fault, Type::SMALL.text(remedy)])
    }));
}

fn retry_when_saved(mut commands: Commands, awaited: Res<Awaited>, mut changes: FileChanges) {
    if changes.may_have_touched(&awaited.path) {
        (awaited.retry)(&mut commands);
    }
}

fn take_offer(_: On<Activate>, mut commands: Commands, awaited: Res<Awaited>) {
    awaited.offer.iter().for_each(|(_, take)| take(&mut commands));
}
