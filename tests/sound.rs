//! What makes a sound effect fit to play, measured on its samples.

use keyheist::sound::{SAMPLE_RATE, Sound};

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

#[test]
fn every_sound_is_short_audible_and_leaves_room_for_another() {
    for sound in Sound::all() {
        let samples = sound.samples();
        let seconds = samples.len() as f32 / SAMPLE_RATE as f32;
        assert!((0.03..2.0).contains(&seconds), "{sound:?} lasts {seconds}");
        assert!(samples.iter().all(|sample| sample.is_finite()), "{sound:?}");
        assert!((0.04..0.5).contains(&peak(&samples)), "{sound:?} peaks at {}", peak(&samples));
    }
}

#[test]
fn no_sound_clicks_at_its_ends() {
    for sound in Sound::all() {
        let samples = sound.samples();
        let silence = peak(&samples) / 100.0;
        assert!(peak(&samples[..4]) < silence, "{sound:?} starts with a click");
        assert!(peak(&samples[samples.len() - 32..]) < silence, "{sound:?} ends with a click");
    }
}

#[test]
fn no_two_sounds_are_alike() {
    let sounds: Vec<_> = Sound::all().map(|sound| (sound, sound.samples())).collect();
    for (index, (sound, samples)) in sounds.iter().enumerate() {
        for (other, other_samples) in &sounds[..index] {
            assert_ne!(samples, other_samples, "{sound:?} and {other:?}");
        }
    }
}

#[test]
fn footsteps_vary_and_are_softer_than_what_happens_on_them() {
    for moves in 0..10 {
        let step = Sound::step(moves);
        assert!(Sound::all().any(|sound| sound == step));
        assert_ne!(step.samples(), Sound::step(moves + 1).samples());
        for event in [Sound::Key, Sound::Document, Sound::Door, Sound::Turnstile] {
            assert!(peak(&step.samples()) < peak(&event.samples()), "{step:?} and {event:?}");
        }
    }
}
