//! What a heist sounds like.

use super::{Happened, InPlay};
use crate::game::prelude::*;
use crate::{
    game::{
        audio::Cue,
        stage::{Deed, DogBegan},
    },
    rules::{Blocked, Crossing, Effect, Step},
    session::SessionEvent,
    sound::Sound,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, sound_events.in_set(Phase::Direct.on(Screen::Play)));
    app.add_systems(Update, sound_dogs.after(Phase::Show).before(Phase::Frame));
}

fn sound_events(
    mut happened: MessageReader<Happened>,
    session: Res<InPlay>,
    mut cues: MessageWriter<Cue>,
) {
    for &Happened(event) in happened.read() {
        cues.write(Cue(match event {
            SessionEvent::Stepped(step) => of_step(step, session.moves() as usize),
            SessionEvent::Bumped(_, reason) => of_refusal(reason),
            SessionEvent::Jumped => Sound::Undo,
            SessionEvent::GotAway if session.is_completed() => Sound::Getaway,
            SessionEvent::GotAway | SessionEvent::CannotLeave => continue,
            SessionEvent::Hinted => Sound::Hint,
            SessionEvent::Lost => Sound::Alarm,
        }));
        if let SessionEvent::Stepped(Step { unlocked: Some(_), .. }) = event {
            cues.write(Cue(Sound::Door));
        }
    }
}

/// A dog is heard as its figure acts, which is after the rules have moved it. The review is silent.
fn sound_dogs(
    mut deeds: MessageReader<DogBegan>,
    menu: Res<State<Menu>>,
    mut cues: MessageWriter<Cue>,
) {
    for &DogBegan(deed) in deeds.read().filter(|_| **menu != Menu::Review) {
        cues.write(Cue(match deed {
            Deed::Trot(effect) => effect.map_or(Sound::Trot, of_effect),
            Deed::Bark => Sound::Bark,
            Deed::Snap => Sound::Snap,
            Deed::Wait | Deed::Retreat | Deed::Leap | Deed::Tug => continue,
        }));
    }
}

fn of_step(step: Step, number: usize) -> Sound {
    match (step.effect, step.crossing) {
        (Some(effect), _) => of_effect(effect),
        (None, Some(Crossing::Turnstile)) => Sound::Turnstile,
        (None, Some(Crossing::Detector)) => Sound::DetectorPass,
        (None, Some(Crossing::Door(_) | Crossing::PaidDoor(_) | Crossing::Shutter))
        | (None, Some(Crossing::Exit) | None) => Sound::step(number),
    }
}

fn of_effect(effect: Effect) -> Sound {
    match effect {
        Effect::TookDocument => Sound::Document,
        Effect::TookKey(_) => Sound::Key,
        Effect::SpentKey(_) => Sound::KeySpent,
        Effect::CrackedGlass => Sound::Glass,
        Effect::FlippedSwitch => Sound::Switch,
    }
}

fn of_refusal(reason: Blocked) -> Sound {
    match reason {
        Blocked::Wall | Blocked::Turnstile | Blocked::CrackedGlass => Sound::Bump,
        Blocked::Locked { .. } => Sound::Locked,
        Blocked::Detector => Sound::DetectorBuzz,
        Blocked::Shutter => Sound::Shutter,
        Blocked::Dog | Blocked::Caught { .. } => Sound::Growl,
    }
}
