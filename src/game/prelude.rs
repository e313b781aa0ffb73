//! What every part above [`ui`](super::ui) is written in: Bevy, the states, widgets and art.

pub(super) use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

pub(super) use super::{
    frame_messages::{AddFrameMessage, upon},
    input::Action,
    jobs::{Job, Workers},
    motion::Motion,
    saves::{LiveSettings, Saves},
    states::{Menu, Phase, Screen, is_staying},
    ui::{layout::*, *},
};
pub(super) use crate::picture::{Ink, Piece, Placed};
