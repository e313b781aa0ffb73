//! The look and behaviour that all panels and menus share.

mod button;
mod field;
mod focus;
pub mod layout;
pub mod palette;
mod scale;
mod stepper;
mod text;
mod toast;

use bevy::prelude::*;
pub use button::{Look, button, button_frame, command_button, keycap, sends, triggers};
pub use field::{Typed, field, labelled};
pub use focus::{FirstFocus, FocusMemory, Focusable};
pub use scale::largest_setting;
pub use stepper::{Adjust, cycled, on_off, stepper};
pub use text::{Icon, Type, figure, icon, image_of, par_figure, sentence, stars};
pub use toast::Toast;

/// Spawns a panel's contents.
pub type Ui<'a> = ChildSpawnerCommands<'a>;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        text::plugin,
        button::plugin,
        stepper::plugin,
        field::plugin,
        focus::plugin,
        scale::plugin,
        toast::plugin,
    ));
}
