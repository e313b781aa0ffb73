//! The player's choices.

use std::{collections::BTreeMap, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub volume: f32,
    pub ui_scale: f32,
    pub fullscreen: bool,
    pub reduced_motion: bool,
    /// The names of the keys and buttons for each action that the player has rebound.
    pub bindings: BTreeMap<String, Vec<String>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 0.7,
            ui_scale: 1.0,
            fullscreen: false,
            reduced_motion: false,
            bindings: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub const VOLUME: RangeInclusive<f32> = 0.0..=1.0;
    pub const UI_SCALE: RangeInclusive<f32> = 0.5..=3.0;

    /// A number typed into the file must not deafen the player or make the menus unusable.
    pub(super) fn within_limits(self) -> Self {
        let limit = |value: f32, range: RangeInclusive<f32>, default| {
            if value.is_nan() { default } else { value.clamp(*range.start(), *range.end()) }
        };
        let default = Self::default();
        Self {
            volume: limit(self.volume, Self::VOLUME, default.volume),
            ui_scale: limit(self.ui_scale, Self::UI_SCALE, default.ui_scale),
            ..self
        }
    }
}
