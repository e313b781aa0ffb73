//! Sound effects, synthesised from struck metal, wood, air, a throat and a few soft notes.
//!
//! ```
//! use keyheist::sound::{SAMPLE_RATE, Sound};
//!
//! let samples = Sound::Key.samples();
//! assert!(samples.len() < SAMPLE_RATE as usize);
//! ```

mod recipes;
mod track;

/// Samples a second, in one channel.
pub const SAMPLE_RATE: u32 = 44_100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    /// A footstep, one of [`Sound::STEPS`]. See [`Sound::step`].
    Step(u8),
    Bump,
    Locked,
    Key,
    Document,
    Door,
    KeySpent,
    Turnstile,
    /// One step of a dog.
    Trot,
    Bark,
    Growl,
    /// Jaws that close on nothing.
    Snap,
    Glass,
    /// The lever, and the shutters that it sets sliding.
    Switch,
    /// A shut one is pushed.
    Shutter,
    DetectorPass,
    DetectorBuzz,
    Undo,
    Hint,
    /// The heist can no longer be won.
    Alarm,
    /// The first, second or third star (0 to 2), each a higher note.
    Star(u8),
    Getaway,
    MenuMove,
    MenuConfirm,
}

impl Sound {
    pub const STEPS: u8 = 4;

    pub fn all() -> impl Iterator<Item = Self> {
        use Sound::*;
        let single = [
            Bump,
            Locked,
            Key,
            Document,
            Door,
            KeySpent,
            Turnstile,
            Trot,
            Bark,
            Growl,
            Snap,
            Glass,
            Switch,
            Shutter,
            DetectorPass,
            DetectorBuzz,
            Undo,
            Hint,
            Alarm,
            Getaway,
            MenuMove,
            MenuConfirm,
        ];
        (0..Self::STEPS).map(Step).chain((0..3).map(Star)).chain(single)
    }

    /// The footstep for a move's number, so that no two in a row are alike.
    pub fn step(moves: usize) -> Self {
        Self::Step((moves % usize::from(Self::STEPS)) as u8)
    }

    /// From -1 to 1, with room to spare for a few sounds at once. They start and end in silence.
    pub fn samples(self) -> Vec<f32> {
        recipes::track(self).finish(self.loudness())
    }

    /// In decibels below full scale. The more often a sound is heard, the softer it is.
    fn loudness(self) -> f32 {
        match self {
            Self::Step(_) | Self::MenuMove => -35.0,
            Self::Trot => -37.0,
            Self::DetectorPass | Self::Growl | Self::Snap => -29.0,
            Self::Glass | Self::Switch | Self::Shutter | Self::DetectorBuzz | Self::Bark => -26.0,
            Self::Bump | Self::Undo | Self::MenuConfirm => -29.0,
            Self::Locked | Self::Door | Self::Turnstile | Self::KeySpent | Self::Hint => -26.0,
            Self::Key | Self::Document | Self::Alarm | Self::Star(_) | Self::Getaway => -23.0,
        }
    }
}
