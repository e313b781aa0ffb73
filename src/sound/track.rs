//! A few voices mixed onto a track. Times are in seconds and pitches in hertz.

use std::f32::consts::{PI, TAU};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::SAMPLE_RATE;

const RATE: f32 = SAMPLE_RATE as f32;
/// The stretch over which the ear judges how loud a short sound is.
const LOUDNESS_WINDOW: f32 = 0.1;
/// Ears and small speakers make less of what lies below this pitch.
const BASS_CUT: f32 = 250.0;

/// When a voice starts, how it swells and dies away, and how strong it is.
#[derive(Clone, Copy)]
pub struct Envelope {
    pub start: f32,
    pub attack: f32,
    pub length: f32,
    pub gain: f32,
}

impl Envelope {
    /// A sudden start.
    pub fn struck(start: f32, length: f32, gain: f32) -> Self {
        Self { start, attack: 0.002, length, gain }
    }

    /// A gradual start.
    pub fn swelling(start: f32, length: f32, gain: f32) -> Self {
        Self { start, attack: length * 0.4, length, gain }
    }

    /// It is exactly zero at both ends, so that no voice can click.
    fn level(self, time: f32) -> f32 {
        let rise = (time / self.attack).min(1.0);
        let fall = ((time - self.attack) / (self.length - self.attack)).clamp(0.0, 1.0);
        self.gain * (rise * PI / 2.0).sin().powi(2) * (-4.0 * fall).exp() * (1.0 - fall * fall)
    }
}

/// The overtones of a material: each one's pitch, strength and length relative to the lowest.
pub type Timbre = [(f32, f32, f32); 3];

/// An animal's voice. Each list is for the start of a cry, its height and its end.
#[derive(Clone, Copy)]
pub struct Throat {
    pub pitch: [f32; 3],
    /// The lowest resonance of the mouth, which rises as it opens.
    pub mouth: [f32; 3],
    /// How much each pulse of the voice differs from the last, from 0 to 1.
    pub rasp: f32,
}

pub struct Track {
    samples: Vec<f32>,
    random: ChaCha8Rng,
}

impl Track {
    pub fn new() -> Self {
        Self { samples: Vec::new(), random: ChaCha8Rng::seed_from_u64(0) }
    }

    /// A pure tone that slides from one pitch to another.
    pub fn glide(&mut self, envelope: Envelope, from: f32, to: f32) {
        let mut phase = 0.0;
        mix(&mut self.samples, envelope, |progress| {
            phase = (phase + slide(from, to, progress) / RATE).fract();
            (phase * TAU).sin()
        });
    }

    pub fn note(&mut self, envelope: Envelope, pitch: f32, timbre: Timbre) {
        for (ratio, gain, length) in timbre {
            let overtone = Envelope {
                gain: envelope.gain * gain,
                attack: envelope.attack * length,
                length: envelope.length * length,
                ..envelope
            };
            self.glide(overtone, pitch * ratio, pitch * ratio);
        }
    }

    /// The overtones of a pitch, each as strong as the mouth's resonances make it.
    pub fn cry(&mut self, envelope: Envelope, throat: Throat) {
        /// Each resonance's pitch relative to the lowest, and its strength.
        const RESONANCES: [(f32, f32); 3] = [(1.0, 1.0), (1.9, 0.5), (3.4, 0.15)];
        const OVERTONES: u8 = 24;
        let (mut phase, mut unsteadiness) = (0.0, 0.0);
        mix(&mut self.samples, envelope, |progress| {
            let (pitch, mouth) = (arch(throat.pitch, progress), arch(throat.mouth, progress));
            phase += pitch * (1.0 + 0.15 * unsteadiness) / RATE;
            if phase >= 1.0 {
                phase -= 1.0;
                unsteadiness = throat.rasp * self.random.random_range(-1.0..1.0);
            }
            let overtone = |number: f32| {
                let resonance = |(ratio, gain): (f32, f32)| {
                    gain / (1.0 + (4.0 * (number * pitch / (mouth * ratio) - 1.0)).powi(2))
                };
                (number * phase * TAU).sin() * RESONANCES.map(resonance).iter().sum::<f32>()
            };
            (1.0 + unsteadiness) * (1..=OVERTONES).map(f32::from).map(overtone).sum::<f32>() / 2.0
        });
    }

    /// A band of noise whose centre slides from one pitch to another.
    pub fn noise(&mut self, envelope: Envelope, from: f32, to: f32) {
        // Two state-variable filters in a row. One alone lets through too much hiss.
        const DAMPING: f32 = 0.9;
        let mut filters = [(0.0, 0.0); 2];
        mix(&mut self.samples, envelope, |progress| {
            let centre = slide(from, to, progress);
            let tuning = 2.0 * (PI * centre / RATE).sin();
            // A higher band is wider, and would be louder.
            let white = self.random.random_range(-1.0..1.0) * (RATE / 4.0 / centre).sqrt();
            filters.iter_mut().fold(white, |input, (low, band)| {
                *low += tuning * *band;
                *band += tuning * (input - *low - DAMPING * *band);
                *band
            })
        });
    }

    /// The samples, scaled so that their loudest stretch has this level in decibels.
    pub fn finish(mut self, decibels: f32) -> Vec<f32> {
        let window = (LOUDNESS_WINDOW * RATE) as usize;
        let without_bass = self.samples.iter().scan(0.0, |bass, sample| {
            *bass += (sample - *bass) * TAU * BASS_CUT / RATE;
            Some(sample - *bass)
        });
        let power: Vec<f32> = without_bass.map(|sample| sample * sample).collect();
        let energy = |from: usize| power[from..].iter().take(window).sum::<f32>();
        let loudest = (0..self.samples.len()).step_by(window / 8).map(energy).fold(0.0, f32::max);
        let gain = 10f32.powf(decibels / 20.0) / (loudest / window as f32).sqrt();
        self.samples.iter_mut().for_each(|sample| *sample *= gain);
        self.samples
    }
}

/// Adds a voice, which is asked for each sample with its progress from 0 to 1.
fn mix(samples: &mut Vec<f32>, envelope: Envelope, mut voice: impl FnMut(f32) -> f32) {
    let (start, count) = ((envelope.start * RATE) as usize, (envelope.length * RATE) as usize + 2);
    samples.resize(samples.len().max(start + count), 0.0);
    for (index, sample) in samples[start..][..count].iter_mut().enumerate() {
        let time = index as f32 / RATE;
        *sample += envelope.level(time) * voice(time / envelope.length);
    }
}

/// Quickly from the first pitch to the second, and slowly on to the third.
fn arch([start, height, end]: [f32; 3], progress: f32) -> f32 {
    const RISE: f32 = 0.2;
    match progress < RISE {
        true => slide(start, height, progress / RISE),
        false => slide(height, end, (progress - RISE) / (1.0 - RISE)),
    }
}

/// Evenly through the musical intervals between two pitches.
fn slide(from: f32, to: f32, progress: f32) -> f32 {
    from * (to / from).powf(progress)
}
