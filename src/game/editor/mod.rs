//! The level editor's window. The editing itself is [`crate::workbench`].

mod analysis;
mod canvas;
mod details;
mod file_menus;
mod files;
mod findings;
mod frame;
mod quit;
mod toolbox;
mod tools;

pub use analysis::LiveAnalysis;
pub(super) use files::{Discard, Edit};
pub(super) use quit::Quit;

use super::{
    play::{InPlay, Playtest},
    prelude::*,
};
use crate::{
    level::Draft,
    rules::{Letter, Lock},
    workbench::{FieldValue, Wanted, Workbench},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Editor>().init_resource::<Puzzle>();
    app.add_systems(OnEnter(Screen::Editor), show_afresh);
    let thinking = Phase::Think.on(Screen::Editor);
    app.add_systems(Update, take_puzzle.in_set(Phase::Think).before(thinking));
    app.add_systems(Update, switch_mode.run_if(upon(Action::SwitchMode)).in_set(Phase::Act));
    app.add_plugins((
        tools::plugin,
        files::plugin,
        analysis::plugin,
        canvas::plugin,
        frame::plugin,
        toolbox::plugin,
        findings::plugin,
        details::plugin,
        file_menus::plugin,
        quit::plugin,
    ));
}

/// It outlasts a playtest.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Editor {
    #[deref]
    bench: Workbench,
    hides_route: bool,
}

impl Editor {
    fn cycle_lock(&mut self, letter: Letter, by: i32) {
        let lock = cycled(&Lock::ALL, self.document.draft().setup.locks[letter], by);
        self.document.set(FieldValue::Lock(letter, lock));
    }
}

/// What the stage shows and the solver is asked. It changes with the draft, but not with its words.
#[derive(Resource, Deref, PartialEq)]
struct Puzzle(Draft);

impl FromWorld for Puzzle {
    fn from_world(world: &mut World) -> Self {
        Self(world.resource::<Editor>().document.puzzle())
    }
}

fn take_puzzle(editor: Res<Editor>, mut puzzle: ResMut<Puzzle>, mut seen: Local<(u64, u64)>) {
    if *seen != editor.version() {
        *seen = editor.version();
        puzzle.set_if_neq(Puzzle(editor.document.puzzle()));
    }
}

/// The stage and the panels were put to other uses meanwhile.
fn show_afresh(mut editor: ResMut<Editor>, mut puzzle: ResMut<Puzzle>) {
    editor.set_changed();
    puzzle.set_changed();
}

fn switch_mode(
    mut commands: Commands,
    (screen, menu): (Res<State<Screen>>, Res<State<Menu>>),
    (mut editor, session): (ResMut<Editor>, Option<Res<InPlay>>),
) {
    match (**screen, session) {
        (Screen::Editor, _) if **menu == Menu::None => {
            editor.drop_stroke();
            match editor.document.level() {
                Ok(level) => commands.trigger(Playtest(level)),
                Err(error) => commands.trigger(Toast::Problem(sentence(error))),
            }
        }
        (Screen::Play, Some(session)) => {
            commands.trigger(Edit(Wanted::source_of(session.id(), session.level())));
        }
        _ => {}
    }
}
