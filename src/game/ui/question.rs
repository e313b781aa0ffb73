//! Asking before work is lost.

use std::sync::Arc;

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::{MenuBuilder, Show, Type, back_button, button};
use crate::game::Menu;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(ask).add_systems(OnEnter(Menu::Question), spawn);
}

/// What a dialog is to do for whoever opened it.
pub type Callback = Arc<dyn Fn(&mut Commands) + Send + Sync>;

pub fn callback(event: impl for<'a> Event<Trigger<'a>: Default> + Clone) -> Callback {
    Arc::new(move |commands| commands.trigger(event.clone()))
}

#[derive(Event, Clone)]
pub struct Ask {
    pub heading: &'static str,
    pub text: String,
    /// The label of the button that goes ahead.
    pub yes: &'static str,
    pub then: Callback,
}

#[derive(Resource, Deref)]
struct Asked(Ask);

fn ask(ask: On<Ask>, mut commands: Commands) {
    commands.insert_resource(Asked(ask.clone()));
    commands.trigger(Show(Menu::Question));
    // A question that is already open gives way to this one.
    commands.set_state(Menu::Question);
}

fn spawn(mut menu: MenuBuilder, asked: Res<Asked>) {
    menu.dialog(asked.heading, 480, |ui| {
        ui.spawn(Type::BODY.text(&asked.text));
        ui.spawn(back_button("Cancel"));
        ui.spawn((button(asked.yes), observe(agree)));
    });
}

fn agree(_: On<Activate>, mut commands: Commands, asked: Res<Asked>) {
    commands.set_state(Menu::None);
    (asked.then)(&mut commands);
}
