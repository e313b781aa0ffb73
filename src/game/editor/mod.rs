//! The level editor's window. The editing itself is [`crate::workbench`].

mod analysis;
mod canvas;
mod details;
mod file_menus;
mod files;
mod findings;
mod frame;
mod toolbox;
mod tools;

pub use analysis::Analysis;
use bevy::prelude::*;
pub(super) use files::{Discard, Edit};

use super::{
    Menu, Phase, Screen,
    input::Action,
    play::{Begin, Session},
    ui::{Toast, cycled, sentence},
};
use crate::{
    library::campaign,
    rules::{Letter, Lock},
    store::LevelId,
    workbench::{Document, FieldValue, Workbench},
};

pub(super) fn plugin(app: &mut App) {
    let editing = || in_state(Screen::Editor);
    app.init_resource::<Editor>().configure_sets(
        Update,
        (
            Editing::Act.in_set(Phase::Act).run_if(editing()).run_if(in_state(Menu::None)),
            Editing::Think.in_set(Phase::Think).run_if(editing()),
            Editing::Direct.in_set(Phase::Direct).run_if(editing()),
        ),
    );
    app.add_systems(OnEnter(Screen::Editor), |mut editor: ResMut<Editor>| editor.set_changed());
    app.add_systems(Update, switch_mode.in_set(Phase::Act));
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
    ));
}

/// The phases of a frame, in the editor. Acting also waits for any menu to close.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Editing {
    Act,
    Think,
    Direct,
}

/// It outlasts a playtest.
#[derive(Resource, Deref, DerefMut)]
pub struct Editor {
    #[deref]
    bench: Workbench,
    /// How many documents have been opened.
    opened: u64,
    shows_route: bool,
}

impl Default for Editor {
    fn default() -> Self {
        Self { bench: Workbench::new(Document::new()), opened: 0, shows_route: true }
    }
}

impl Editor {
    fn open(&mut self, document: Document) {
        self.bench = Workbench::new(document);
        self.opened += 1;
    }

    fn cycle_lock(&mut self, letter: Letter, by: i32) {
        let lock = cycled(&Lock::ALL, self.document.draft().setup.locks[letter], by);
        self.document.set(FieldValue::Lock(letter, lock));
    }

    /// Differs whenever the draft may differ.
    fn version(&self) -> (u64, u64) {
        (self.opened, self.document.revision())
    }
}

/// A run condition: the draft has changed, or has just come on screen.
fn draft_changed(
    editor: Res<Editor>,
    screen: Res<State<Screen>>,
    mut seen: Local<Option<(u64, u64)>>,
) -> bool {
    seen.replace(editor.version()) != Some(editor.version()) || screen.is_changed()
}

fn switch_mode(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    (screen, menu): (Res<State<Screen>>, Res<State<Menu>>),
    (mut editor, session): (ResMut<Editor>, Option<Res<Session>>),
) {
    if !actions.read().any(|action| *action == Action::SwitchMode) {
        return;
    }
    match (**screen, session) {
        (Screen::Editor, _) if **menu == Menu::None => {
            editor.drop_stroke();
            match editor.document.level() {
                Ok(level) => commands.trigger(Begin(Session::new(None, level))),
                Err(error) => commands.trigger(Toast::Problem(sentence(error))),
            }
        }
        (Screen::Play, Some(session)) => commands.trigger(match &session.id {
            None => Edit::Current,
            Some(LevelId::File(path)) => Edit::File(path.clone()),
            Some(LevelId::BuiltIn(id)) if let Some(job) = campaign::find(id) => {
                Edit::CopyOf(job.text.into())
            }
            Some(_) => Edit::CopyOf(session.level.draft().to_ron()),
        }),
        _ => {}
    }
}
