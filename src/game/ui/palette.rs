//! The interface's colours, which follow the art's.

use bevy::prelude::*;

use crate::picture::{self, Ink, Rgb};

pub const NIGHT: Color = color(picture::NIGHT);
pub const PANEL: Color = color(Rgb(0x131833));
pub const RAISED: Color = color(Rgb(0x20264a));
pub const LIT: Color = color(Rgb(0x323b6e));
pub const EDGE: Color = color(Rgb(0x2c3460));
pub const SCRIM: Color = Color::srgba(0.02, 0.03, 0.07, 0.86);

pub const TEXT: Color = color(Ink::Plain.rgb());
pub const MUTED: Color = color(Rgb(0x9ba5d0));
pub const DISABLED: Color = color(Rgb(0x565f8c));
pub const GOLD: Color = color(Ink::Gold.rgb());
pub const ADVICE: Color = color(Ink::Advice.rgb());
pub const FAULT: Color = color(Ink::Fault.rgb());
pub const GOOD: Color = color(Rgb(0x5cf0a9));

pub const fn color(rgb: Rgb) -> Color {
    let [red, green, blue] = rgb.channels();
    Color::srgb_u8(red, green, blue)
}
