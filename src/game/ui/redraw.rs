//! Menus that are spawned afresh to show a change. Use `OnEnter` and the widgets' components
//! instead: this file goes with its last caller.

use bevy::{ecs::system::ScheduleSystem, input_focus::InputFocus, prelude::*};

use super::{focus::ReturnFocus, menu::Page};
use crate::game::{Menu, Phase, states::is_staying};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Refresh>();
}

#[derive(Message, Default)]
pub struct Refresh;

pub trait AddMenu {
    fn add_menu<M>(
        &mut self,
        menu: Menu,
        draw: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;
}

impl AddMenu for App {
    fn add_menu<M>(
        &mut self,
        menu: Menu,
        draw: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        let stale = state_changed::<Menu>.or_eager(on_message::<Refresh>);
        let redraw = (clear, draw).chain_ignore_deferred();
        let redraw = redraw.run_if(stale).run_if(in_state(menu)).run_if(is_staying::<Menu>);
        self.add_systems(Update, redraw.in_set(Phase::Build))
    }
}

fn clear(
    mut commands: Commands,
    page: Single<Entity, With<Page>>,
    (focus, names): (Res<InputFocus>, Query<&Name>),
    mut returning: ResMut<ReturnFocus>,
) {
    returning.0 = focus.get().and_then(|focused| names.get(focused).ok().cloned());
    commands.entity(*page).try_despawn();
}
