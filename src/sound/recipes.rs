//! What each sound is made of. The notes are all from D Dorian, so any two sounds go together.

use super::{
    Sound,
    track::{Envelope, Throat, Timbre, Track},
};

/// A vibraphone's bar.
const MALLET: Timbre = [(1.0, 1.0, 1.0), (4.0, 0.16, 0.35), (10.0, 0.02, 0.12)];
/// A small free bar, such as a key.
const METAL: Timbre = [(1.0, 1.0, 1.0), (2.76, 0.4, 0.6), (5.4, 0.12, 0.3)];
const WOOD: Timbre = [(1.0, 1.0, 1.0), (2.3, 0.5, 0.5), (3.9, 0.2, 0.3)];
const GLASS: Timbre = [(1.0, 1.0, 1.0), (1.58, 0.6, 0.7), (2.32, 0.35, 0.4)];
/// A large steel plate.
const SHEET: Timbre = [(1.0, 1.0, 1.0), (2.41, 0.8, 0.8), (4.17, 0.5, 0.6)];
/// The first overtones of a square wave.
const BUZZER: Timbre = [(1.0, 1.0, 1.0), (3.0, 0.5, 1.0), (5.0, 0.3, 1.0)];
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
        Sound::Trot => {
            // Two pads, each with the tick of a claw.
            for (start, shift) in [(0.0, 1.0), (0.06, 0.88)] {
                track.glide(struck(start, 0.035, 1.0), 340.0 * shift, 220.0 * shift);
                track.noise(struck(start, 0.014, 0.4), 3000.0 * shift, 2400.0 * shift);
            }
        }
        Sound::Bark => {
            // The pitch leaps and falls, as the mouth opens and then closes.
            let throat =
                Throat { pitch: [230.0, 400.0, 190.0], mouth: [420.0, 880.0, 400.0], rasp: 0.4 };
            track.cry(Envelope { attack: 0.05, ..struck(0.0, 0.28, 1.0) }, throat);
            track.noise(Envelope { attack: 0.02, ..struck(0.0, 0.14, 0.5) }, 1500.0, 700.0);
            track.glide(struck(0.0, 0.1, 0.5), 190.0, 110.0);
        }
        Sound::Growl => {
            let throat =
                Throat { pitch: [78.0, 104.0, 84.0], mouth: [380.0, 560.0, 420.0], rasp: 0.9 };
            track.cry(swelling(0.0, 0.45, 1.0), throat);
            track.noise(swelling(0.0, 0.4, 0.15), 700.0, 1100.0);
        }
        Sound::Snap => {
            let throat =
                Throat { pitch: [260.0, 440.0, 330.0], mouth: [600.0, 950.0, 600.0], rasp: 0.7 };
            track.cry(swelling(0.0, 0.13, 1.0), throat);
            track.note(struck(0.095, 0.06, 0.9), 820.0, WOOD);
            track.noise(struck(0.095, 0.025, 0.8), 2600.0, 1800.0);
        }
        Sound::Glass => {
            for (start, gain) in [(0.0, 1.0), (0.03, 0.6), (0.075, 0.8)] {
                track.noise(struck(start, 0.035, gain), 4600.0, 3000.0);
            }
            for (start, note, gain) in
                [(0.01, 38, 0.5), (0.08, 43, 0.4), (0.15, 41, 0.3), (0.24, 45, 0.2)]
            {
                track.note(struck(start, 0.2, gain), pitch(note), GLASS);
            }
        }
        Sound::Switch => {
            latch(&mut track, 0.0, 700.0, 1.0);
            track.noise(swelling(0.02, 0.24, 0.45), 450.0, 1000.0);
            for start in [0.06, 0.1, 0.135, 0.165, 0.195] {
                latch(&mut track, start, 480.0, 0.25);
            }
            track.note(struck(0.23, 0.24, 1.0), pitch(-12), SHEET);
        }
        Sound::Shutter => {
            for (start, gain) in [(0.0, 1.0), (0.06, 0.5), (0.11, 0.3)] {
                track.note(struck(start, 0.2, gain), pitch(-5), SHEET);
                track.noise(struck(start, 0.05, 0.5 * gain), 1300.0, 800.0);
            }
        }
        Sound::DetectorPass => {
            for (start, note) in [(0.0, 19), (0.07, 26)] {
                track.glide(struck(start, 0.12, 1.0), pitch(note), pitch(note));
            }
        }
        Sound::DetectorBuzz => {
            // Two notes a semitone apart, which beat against each other.
            for (start, note) in [(0.0, 2), (0.0, 3), (0.15, 2), (0.15, 3)] {
                track.note(
                    Envelope { attack: 0.01, ..struck(start, 0.2, 1.0) },
                    pitch(note),
                    BUZZER,
                );
            }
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
