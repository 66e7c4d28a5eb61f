//! A player's visit to the screen: their changes, Apply, Revert and Reset, and the questions that those lead to.

use serde_json::Value;

use super::{
    Options, Row,
    declaration::Timing,
    screen::{Widgets, actions_of},
};
use crate::{
    coordinator::{Controller, Screen, ScreenCx},
    input::{Bindings, PlayerId, Rebind},
    locale::tr,
    screens::{Layer, ScreenId, Sharing},
    tree::Reply,
    ui::Ui,
    widgets::Dialog,
};

const TRIAL_SECONDS: f32 = 15.0;

pub(super) struct Session {
    pub screen: ScreenId,
    pub player: PlayerId,
    pub widgets: Widgets,
    /// The player's bindings as they were last applied.
    pub bindings: Bindings,
    /// The dialog that waits for an answer.
    question: Option<ScreenId>,
}

/// What the screen and its dialogs send.
#[derive(Clone)]
pub(super) enum Request {
    Set { index: usize, value: Value },
    Apply(Then),
    Revert(Then),
    ResetPage,
    Leave,
    KeepTrial(Then),
    UndoTrial,
    Nothing,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Then {
    Stay,
    Close,
}

/// Leaves it to the options whether Cancel closes the screen.
struct AskFirst;

impl Controller for AskFirst {
    fn cancel(&mut self, cx: &mut ScreenCx) -> Reply {
        cx.send(Request::Leave);
        Reply::Take
    }
}

impl Options {
    /// Opens the options screen for a player, on [`Layer::MENU`] and over all viewports. If it is open already, that stays.
    ///
    /// If the game closes it, what has not been applied is undone.
    pub fn open(&mut self, ui: &mut Ui, player: PlayerId) -> ScreenId {
        self.follow_players(ui);
        self.follow_screen(ui);
        self.run_effects(ui);
        if let Some(session) = &self.session {
            return session.screen;
        }
        let screen = self.build_screen(ui).sharing(Sharing::Driver).base_controller(AskFirst);
        let screen = ui.player(player).open(Layer::MENU, screen);
        let bindings = ui.player(player).bindings().clone();
        self.session =
            Some(Session { screen, player, widgets: Widgets::find(ui, screen), bindings, question: None });
        self.is_screen_stale = true;
        self.refresh_screen(ui);
        screen
    }

    /// The options screen, while it is open.
    pub fn screen(&self) -> Option<ScreenId> {
        self.session.as_ref().map(|session| session.screen)
    }

    pub(super) fn has_changes(&self, ui: &mut Ui) -> bool {
        let has_rebound =
            |session: &Session| !ui.player(session.player).bindings().has_same_chords(&session.bindings);
        self.is_unsaved || self.draft != self.saved || self.session.as_ref().is_some_and(has_rebound)
    }

    pub(super) fn follow_screen(&mut self, ui: &mut Ui) {
        if self.session.is_none() {
            return;
        }
        for request in ui.drain() {
            self.obey(ui, request);
            self.is_screen_stale = true;
        }
        if self.screen().is_some_and(|screen| !ui.is_open(screen)) {
            self.revert(ui);
            if let Some(question) = self.session.take().and_then(|session| session.question) {
                ui.close(question);
            }
            ui.drain::<Request>().for_each(drop);
        }
    }

    fn obey(&mut self, ui: &mut Ui, request: Request) {
        match request {
            Request::Set { index, value } => self.edit(index, value),
            Request::ResetPage => self.reset_page(ui),
            Request::Apply(then) => {
                self.current.clone_from(&self.draft);
                if self.on_trial().next().is_some() {
                    self.ask(ui, trial_dialog(then))
                } else {
                    self.commit(ui, then)
                }
            }
            Request::KeepTrial(then) => self.commit(ui, then),
            Request::UndoTrial => {
                for name in self.on_trial().collect::<Vec<_>>() {
                    self.draft.0.insert(name, self.saved.0[name].clone());
                }
                self.commit(ui, Then::Stay);
            }
            Request::Revert(then) => {
                self.revert(ui);
                self.finish(ui, then);
            }
            Request::Leave if self.has_changes(ui) => self.ask(ui, leaving_dialog()),
            Request::Leave => self.finish(ui, Then::Close),
            Request::Nothing => {}
        }
    }

    fn edit(&mut self, index: usize, value: Value) {
        let spec = &self.specs[index];
        // The player's choice replaces what the file has, even if it is the value that stood in for that.
        if self.unhonoured.contains(&spec.name) {
            self.in_file.0.remove(spec.name);
            self.is_unsaved = true;
        }
        if spec.timing == Timing::AtOnce {
            self.current.0.insert(spec.name, value.clone());
        }
        self.draft.0.insert(spec.name, value);
    }

    /// The names of the changed options that must be confirmed.
    fn on_trial(&self) -> impl Iterator<Item = &'static str> {
        let risky = self.specs.iter().filter(|spec| spec.timing == Timing::OnTrial).map(|spec| spec.name);
        risky.filter(|name| self.draft.0[name] != self.saved.0[name])
    }

    fn reset_page(&mut self, ui: &mut Ui) {
        let Some(session) = &self.session else { return };
        let (player, mut indices) = (session.player, Vec::new());
        for row in self.pages.get(session.widgets.page(ui)).into_iter().flat_map(|page| &page.rows) {
            match row {
                Row::Option(index) => indices.push(*index),
                Row::Bindings(actions, _) => {
                    for action in actions_of(actions, ui) {
                        ui.player(player).rebind(Rebind::Reset(action));
                    }
                }
                Row::Heading(_) | Row::Custom(_) => {}
            }
        }
        for index in indices {
            self.edit(index, self.specs[index].default.clone());
        }
    }

    fn commit(&mut self, ui: &mut Ui, then: Then) {
        self.current.clone_from(&self.draft);
        self.saved.clone_from(&self.draft);
        self.run_effects(ui);
        if let Some(session) = &mut self.session {
            session.bindings.clone_from(ui.player(session.player).bindings());
        }
        let outcome = self.save(ui);
        self.is_unsaved = outcome.is_err();
        match outcome {
            Ok(()) => self.finish(ui, then),
            Err(error) => {
                let title = tr("proscenium-not-saved").or("The options were not saved");
                self.ask(ui, Dialog::ok(title, error.to_string()).map(|_| Request::Nothing));
            }
        }
    }

    fn revert(&mut self, ui: &mut Ui) {
        self.is_unsaved = false;
        for (&name, value) in &self.saved.0 {
            self.in_file.0.entry(name).or_insert_with(|| value.clone());
        }
        self.draft.clone_from(&self.saved);
        self.current.clone_from(&self.saved);
        self.run_effects(ui);
        if let Some(session) =
            self.session.as_ref().filter(|session| ui.players().any(|player| player == session.player))
        {
            ui.player(session.player).bindings_mut().reset_all(&session.bindings);
        }
    }

    fn finish(&mut self, ui: &mut Ui, then: Then) {
        if let Some(screen) = self.screen().filter(|_| then == Then::Close) {
            ui.close(screen);
        }
    }

    fn ask(&mut self, ui: &mut Ui, dialog: Dialog<Request>) {
        // Cancel may have been pressed twice in one frame.
        if let Some(session) =
            self.session.as_mut().filter(|session| !session.question.is_some_and(|open| ui.is_open(open)))
        {
            session.question =
                Some(ui.player(session.player).open(Layer::MODAL, Screen::from(dialog).action_bar()));
        }
    }
}

fn leaving_dialog() -> Dialog<Request> {
    let body = tr("proscenium-unapplied.body").or("You have changes that are not applied.");
    Dialog::new(tr("proscenium-unapplied").or("Apply your changes?"), body, Request::Nothing)
        .button(tr("proscenium-apply").or("Apply"), Request::Apply(Then::Close))
        .button(tr("proscenium-unapplied.discard").or("Discard"), Request::Revert(Then::Close))
        .safe_button(tr("proscenium-cancel").or("Cancel"), Request::Nothing)
}

fn trial_dialog(then: Then) -> Dialog<Request> {
    let body = tr("proscenium-trial.body").or("They will be undone in { $seconds } s.");
    Dialog::new(tr("proscenium-trial").or("Keep these settings?"), body, Request::UndoTrial)
        .button(tr("proscenium-trial.keep").or("Keep"), Request::KeepTrial(then))
        .safe_button(tr("proscenium-revert").or("Revert"), Request::UndoTrial)
        .timeout(TRIAL_SECONDS)
}
