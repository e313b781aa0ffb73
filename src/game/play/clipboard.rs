//! Replaying a route that is pasted.

use std::error::Error;

use super::{InPlay, moves::Autopilot};
use crate::game::prelude::*;
use crate::{rules::Route, session::Session};

const MOST_REPLAY_SECONDS: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(replay);
}

/// Plays a route's text from the level's start.
#[derive(Event)]
pub struct PastedRoute(pub String);

fn replay(
    pasted: On<PastedRoute>,
    mut commands: Commands,
    (mut session, mut autopilot): (ResMut<InPlay>, ResMut<Autopilot>),
) {
    match begin_replay(&pasted.0, &mut session) {
        Ok(route) => {
            autopilot.walk(route.0, MOST_REPLAY_SECONDS);
            commands.set_state_if_neq(Menu::None);
        }
        Err(error) => {
            commands.trigger(Toast::Problem(format!("That is not a route here: {error}.")))
        }
    }
}

fn begin_replay(text: &str, session: &mut Session) -> Result<Route, Box<dyn Error>> {
    let route: Route = text.parse()?;
    if route.is_empty() {
        return Err("it has no moves".into());
    }
    session.begin_replay(&route)?;
    Ok(route)
}
