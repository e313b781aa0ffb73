//! What each sound is made of. The notes are all from D Dorian, so any two sounds go together.

use super::{
    Sound,
    track::{Envelope, Timbre, Track},
};

/// A vibraphone's bar.
const MALLET: Timbre = [(1.0, 1.0, 1.0), (4.0, 0.16, 0.35), (10.0, 0.02, 0.12)];
/// A small free bar, such as a key.
const METAL: Timbre = [(1.0, 1.0, 1.0), (2.76, 0.4, 0.6), (5.4, 0.12, 0.3)];
const WOOD: Timbre = [(1.0, 1.0, 1.0), (2.3, 0.5, 0.5), (3.9, 0.2, 0.3)];
/// A plucked bass, with overtones for speakers too small to play its root.
const BASS: Timbre = [(1.0, 1.0, 1.0), (2.0, 0.6, 0.7), (3.0, 0.25, 0.4)];

/// The pitch this many semitones above the D over middle C.
fn pitch(semitones: i8) -> f32 {
    293.66 * (f32::from(semitones) / 12.0).exp2()
}

pub fn track(sound: Sound) -> Track {
    let (struck, swelling) = (Envelope::struck, Envelope::swelling);
    let mut track = Track::new();
    match sound {
        Sound::Step(variant) => {
            let shift = [1.0, 0.86, 1.08, 0.93][usize::from(variant % Sound::STEPS)];
            track.glide(struck(0.0, 0.06, 1.0), 210.0 * shift, 120.0 * shift);
            track.noise(swelling(0.0, 0.07, 0.45), 1100.0 * shift, 600.0 * shift);
        }
        Sound::Bump => {
            track.glide(struck(0.0, 0.14, 1.0), 170.0, 70.0);
            track.note(struck(0.0, 0.09, 0.6), 240.0, WOOD);
            track.noise(struck(0.0, 0.06, 0.7), 420.0, 240.0);
        }
        Sound::Locked => {
            for (start, gain, shift) in [(0.0, 1.0, 1.0), (0.07, 0.6, 0.93), (0.125, 0.85, 1.04)] {
                track.note(struck(start, 0.11, gain), 230.0 * shift, WOOD);
                latch(&mut track, start, 880.0 * shift, gain * 0.6);
            }
        }
        Sound::Key => {
            for (start, note, gain) in [(0.0, 19, 0.7), (0.055, 24, 1.0), (0.1, 31, 0.25)] {
                track.note(struck(start, 0.36, gain), pitch(note), METAL);
            }
        }
        Sound::Document => {
            track.noise(swelling(0.0, 0.09, 0.5), 1800.0, 3600.0);
            track.noise(swelling(0.06, 0.12, 0.4), 3800.0, 2400.0);
            melody(&mut track, 0.05, 0.07, 0.4, &[7, 12]);
        }
        Sound::Door => {
            latch(&mut track, 0.0, 1150.0, 0.7);
            track.note(struck(0.045, 0.12, 1.0), 190.0, WOOD);
            track.noise(swelling(0.05, 0.3, 0.4), 320.0, 760.0);
        }
        Sound::KeySpent => {
            latch(&mut track, 0.0, 1500.0, 0.9);
            for (start, note, gain) in [(0.05, 24, 0.8), (0.13, 19, 0.6), (0.19, 15, 0.4)] {
                track.note(struck(start, 0.18, gain), pitch(note), METAL);
            }
        }
        Sound::Turnstile => {
            for (start, shift) in [(0.0, 1.0), (0.04, 1.06), (0.075, 1.12), (0.105, 1.19)] {
                latch(&mut track, start, 950.0 * shift, 0.5);
            }
            track.note(struck(0.15, 0.16, 1.0), 210.0, METAL);
        }
        Sound::Undo => {
            track.glide(swelling(0.0, 0.11, 1.0), pitch(12), pitch(0));
            track.noise(swelling(0.0, 0.1, 0.25), 1800.0, 700.0);
        }
        Sound::Hint => {
            for (start, note) in [(0.0, 14), (0.09, 19)] {
                let soft = Envelope { attack: 0.025, ..struck(start, 0.55, 1.0) };
                track.note(soft, pitch(note), MALLET);
            }
        }
        Sound::Alarm => {
            // A far-off siren that falls by a tritone.
            for (start, note, gain) in [(0.0, 9, 1.0), (0.2, 3, 1.0), (0.4, 9, 0.6), (0.6, 3, 0.6)]
            {
                let horn = Envelope { attack: 0.04, ..struck(start, 0.5, gain) };
                track.note(horn, pitch(note), BASS);
            }
        }
        Sound::Star(index) => {
            let note = [12, 15, 19][usize::from(index.min(2))];
            track.note(struck(0.0, 0.7, 1.0), pitch(note), MALLET);
            track.note(struck(0.03, 0.45, 0.25), pitch(note + 12), METAL);
        }
        Sound::Getaway => {
            for (start, length, note) in [(0.0, 0.4, -12), (0.2, 0.4, -17), (0.42, 1.1, -12)] {
                track.note(struck(start, length, 0.9), pitch(note), BASS);
            }
            melody(&mut track, 0.0, 0.1, 0.45, &[0, 3, 7, 10]);
            melody(&mut track, 0.42, 0.018, 1.3, &[3, 9, 14, 19]);
            track.noise(swelling(0.22, 0.5, 0.1), 3000.0, 5000.0);
        }
        Sound::MenuMove => track.note(struck(0.0, 0.05, 1.0), pitch(12), WOOD),
        Sound::MenuConfirm => melody(&mut track, 0.0, 0.055, 0.2, &[12, 19]),
    }
    track
}

/// The click of a small mechanism.
fn latch(track: &mut Track, start: f32, pitch: f32, gain: f32) {
    track.note(Envelope::struck(start, 0.035, gain), pitch, METAL);
    track.noise(Envelope::struck(start, 0.02, gain), 2.0 * pitch, 1.5 * pitch);
}

/// Evenly spaced notes on the vibraphone.
fn melody(track: &mut Track, start: f32, spacing: f32, length: f32, notes: &[i8]) {
    for (index, &note) in (0u8..).zip(notes) {
        let envelope = Envelope::struck(start + spacing * f32::from(index), length, 0.8);
        track.note(envelope, pitch(note), MALLET);
    }
}
