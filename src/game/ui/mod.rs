//! The widgets and menus that every screen is made of.
//!
//! A widget is spawned once. To change it, set its component in [`Phase::Direct`](super::Phase),
//! and its own system does the rest in the same frame:
//!
//! | Component | Sets |
//! |---|---|
//! | [`Words`] | a text, a button's label, a key cap, a stepper's value |
//! | [`Figure`], [`Icon`] | the widget of that name |
//! | [`Look`], [`ActionButton`] | a button's look; its action and its label |
//! | [`Shown`] | whether any node takes room, and the focus; [`HiddenIfEmpty`] sets it from the words |
//!
//! ```ignore
//! app.add_systems(OnEnter(Menu::Tally), spawn);
//! app.add_systems(Update, show_count.in_set(Phase::Direct));
//!
//! fn spawn(mut menu: MenuBuilder) {
//!     menu.dialog("Tally", 340, |ui| {
//!         let add = |adjust: On<Adjust>, mut count: ResMut<Count>| count.0 += adjust.by;
//!         ui.spawn((stepper("Count", ""), Focusable, CountStepper, observe(add)));
//!         ui.spawn(action_button(Action::Undo, None));
//!         ui.spawn((back_button("Done"), AutoFocus));
//!     });
//! }
//!
//! fn show_count(count: Res<Count>, mut words: Single<&mut Words, With<CountStepper>>) {
//!     words.set_if_neq(Words(count.0.to_string()));
//! }
//! ```
//!
//! A list gains and loses rows through [`set_rows`].

mod button;
mod field;
mod figure;
mod focus;
mod icon;
pub mod layout;
mod list;
mod menu;
pub mod palette;
mod question;
mod scale;
mod stepper;
mod text;
mod toast;

use bevy::prelude::*;
pub use button::{
    ActionButton, Look, action_button, button, button_frame, keycap, menu_action, sends, triggers,
};
pub use field::{Typed, field, labelled};
pub use figure::{Figure, figure};
pub use focus::{Adjust, Focusable, ScrolledByKeys};
pub use icon::{Icon, icon, image_of, rgba_image, stars};
pub use layout::Shown;
pub use list::set_rows;
pub use menu::{GoBack, GoToLobby, MenuBuilder, Show, back_button, opens};
pub use question::{Ask, Callback, callback};
pub use scale::{PixelDensity, largest_setting};
pub use stepper::{cycled, on_off, stepper};
pub use text::{HiddenIfEmpty, Type, Words, sentence};
pub use toast::Toast;

/// Spawns a panel's contents.
pub type Ui<'a> = ChildSpawnerCommands<'a>;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        layout::plugin,
        text::plugin,
        icon::plugin,
        figure::plugin,
        button::plugin,
        stepper::plugin,
        field::plugin,
        focus::plugin,
        scale::plugin,
        toast::plugin,
        menu::plugin,
        question::plugin,
    ));
}
