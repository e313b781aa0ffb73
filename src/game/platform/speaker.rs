//! Plays the synthesised sounds.

use std::{num::NonZero, sync::Arc, time::Duration};

use bevy::{
    audio::{AddAudioSource, ChannelCount, SampleRate, Source, Volume},
    platform::collections::{HashMap, HashSet},
};

use crate::game::prelude::*;
use crate::{
    game::{audio::Cue, motion::ExpiresAt},
    sound::{SAMPLE_RATE, Sound},
};

pub(super) fn plugin(app: &mut App) {
    app.add_audio_source::<Clip>().add_systems(Startup, synthesise);
    app.add_systems(Update, (receive_clips, play).chain().after(Phase::Frame));
}

#[derive(Asset, TypePath, Clone)]
struct Clip(Arc<[f32]>);

struct Playhead {
    clip: Clip,
    played: usize,
}

#[derive(Resource)]
struct Clips {
    ready: HashMap<Sound, (Handle<Clip>, Duration)>,
    coming: Job<(Sound, Clip)>,
}

impl Clip {
    fn length(&self) -> Duration {
        Duration::from_secs_f32(self.0.len() as f32 / SAMPLE_RATE as f32)
    }
}

impl Decodable for Clip {
    type Decoder = Playhead;

    fn decoder(&self) -> Playhead {
        Playhead { clip: self.clone(), played: 0 }
    }
}

impl Iterator for Playhead {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.played += 1;
        self.clip.0.get(self.played - 1).copied()
    }
}

impl Source for Playhead {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        NonZero::<u16>::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        const { NonZero::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        Some(self.clip.length())
    }
}

fn synthesise(mut commands: Commands, workers: Res<Workers>) {
    let coming = workers.start(|reporter| {
        Sound::all().for_each(|sound| reporter.send((sound, Clip(sound.samples().into()))));
    });
    commands.insert_resource(Clips { ready: default(), coming });
}

fn receive_clips(mut clips: ResMut<Clips>, mut assets: ResMut<Assets<Clip>>) {
    while let Some((sound, clip)) = clips.coming.answer() {
        let length = clip.length();
        clips.ready.insert(sound, (assets.add(clip), length));
    }
}

fn play(
    mut commands: Commands,
    mut cues: MessageReader<Cue>,
    clips: Res<Clips>,
    settings: Res<LiveSettings>,
    time: Res<Time<Real>>,
) {
    const LATENCY: Duration = Duration::from_millis(300);
    let sounds: HashSet<Sound> = cues.read().map(|cue| cue.0).collect();
    // The ear hears equal steps of the setting as about equal when it is squared.
    let volume = Volume::Linear(2.0 * settings.volume * settings.volume);
    for (clip, length) in sounds.iter().filter_map(|sound| clips.ready.get(sound)) {
        commands.spawn((
            AudioPlayer(clip.clone()),
            PlaybackSettings::ONCE.with_volume(volume),
            // With no audio device a sound never starts, so the clock has to end it.
            ExpiresAt(time.elapsed() + *length + LATENCY),
        ));
    }
}
