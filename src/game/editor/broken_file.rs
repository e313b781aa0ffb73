//! The dialog for a file that does not open: it shows why, and waits for the file to be mended.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::Edit;
use crate::{
    game::{
        Menu, Phase,
        ui::{
            MenuBuilder, Shown, Type, Words, back_button, button,
            layout::{column, scrolling},
            palette, sentence, set_rows,
        },
        watch::FileChanges,
    },
    workbench::{BrokenFile, Wanted},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::BrokenFile), spawn_dialog).add_systems(
        Update,
        (
            open_when_saved.in_set(Phase::Act),
            show_faults.run_if(resource_exists_and_changed::<Awaited>).in_set(Phase::Direct),
        )
            .run_if(in_state(Menu::BrokenFile)),
    );
}

/// The file that the dialog is about.
#[derive(Resource, Deref)]
pub(super) struct Awaited(pub BrokenFile);

#[derive(Component)]
struct FileName;

#[derive(Component)]
struct FaultRows;

#[derive(Component, PartialEq)]
struct FaultRow(String, String);

#[derive(Component)]
struct PadButton;

fn spawn_dialog(mut menu: MenuBuilder, mut awaited: ResMut<Awaited>) {
    awaited.set_changed();
    menu.dialog("This file needs mending", 640, |ui| {
        ui.spawn((FileName, Type::SMALL.text("")));
        ui.spawn((FaultRows, scrolling(Node { margin: px(6).vertical(), ..column(10) })));
        ui.spawn(Type::BODY.text("Mend it in a text editor. It opens here as soon as you save."));
        ui.spawn((PadButton, button("Pad the short rows"), Shown(false), observe(pad_rows)));
        ui.spawn(back_button("Cancel"));
    });
}

fn show_faults(
    mut commands: Commands,
    awaited: Res<Awaited>,
    mut name: Single<&mut Words, With<FileName>>,
    list: Single<Entity, With<FaultRows>>,
    mut pad_button: Single<&mut Shown, With<PadButton>>,
) {
    name.0 = awaited.path.display().to_string();
    pad_button.0 = awaited.can_pad;
    let faults = awaited.faults.0.iter();
    let rows = faults.map(|fault| FaultRow(sentence(fault), sentence(&fault.suggestion)));
    commands.entity(*list).queue(set_rows(rows.collect(), |FaultRow(fault, remedy)| {
        let fault = Type::LABEL.colored(palette::FAULT).text(fault);
        (Node { flex_shrink: 0.0, ..column(1) }, children![fault, Type::SMALL.text(remedy)])
    }));
}

fn open_when_saved(mut commands: Commands, awaited: Res<Awaited>, mut changes: FileChanges) {
    if changes.may_have_touched(&awaited.path) {
        commands.trigger(Edit(Wanted::File(awaited.path.clone())));
    }
}

fn pad_rows(_: On<Activate>, mut commands: Commands, awaited: Res<Awaited>) {
    commands.trigger(Edit(Wanted::Padded(awaited.path.clone())));
}
