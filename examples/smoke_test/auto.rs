//! Takes the walk with no window, and checks what the inspector would show.

use std::{fmt::Debug, process::ExitCode};

use proscenium::{
    Chord, CursorMode, Game, GameCx, Modifiers, MouseButton, PlayerReport, ScreenReport,
    prelude::*,
    testing::{FRAME, Harness},
};

use crate::SmokeTest;

struct Walk {
    game: SmokeTest,
    player: Harness,
    place: &'static str,
    passed: u32,
    failed: u32,
}

impl Walk {
    /// Plays until transitions and the cursor have arrived.
    fn play(&mut self) {
        for _ in 0..30 {
            self.player.game_input().iter().for_each(|event| self.game.input(&mut self.player.ui, event));
            self.player.frame();
            self.game.update(&mut self.player.ui, &mut GameCx::new(FRAME)).unwrap();
        }
    }

    fn press(&mut self, chord: impl Into<Chord>) {
        self.player.press(chord);
        self.play();
    }

    fn visit(&mut self, station: &'static str) {
        self.place = station;
        self.player.click(station);
        self.play();
    }

    fn leave(&mut self, key: Key) {
        self.press(key);
        self.check("the list resumes where it was", |it| it.focus(), self.place);
    }

    fn check<T: PartialEq<E> + Debug, E: Debug>(
        &mut self,
        what: &str,
        find: impl FnOnce(&mut Self) -> T,
        expected: E,
    ) {
        let found = find(self);
        if found == expected {
            self.passed += 1;
            println!("ok      {}: {what}", self.place);
        } else {
            self.failed += 1;
            println!("FAILED  {}: {what}: expected {expected:?}, found {found:?}", self.place);
        }
    }

    fn report(&mut self) -> PlayerReport {
        self.player.ui.inspect().players.remove(0)
    }

    fn active(&mut self) -> Option<ScreenReport> {
        let active = self.report().active;
        self.player.ui.inspect().screens.into_iter().find(|screen| Some(screen.id) == active)
    }

    fn name(&mut self) -> String {
        self.active().map(|screen| screen.name).unwrap_or_default()
    }

    fn focus(&mut self) -> String {
        self.active()
            .and_then(|mut screen| screen.selections.pop())
            .map(|(_, words)| words)
            .unwrap_or_default()
    }

    fn status(&mut self) -> String {
        self.player.widget("Status").label().unwrap_or_default().to_owned()
    }

    fn game_gets_keys(&mut self) -> bool {
        !self.player.press(Key::KeyW).consumed
    }

    fn layers(&mut self) {
        for (station, layer, allows_gameplay, states) in [
            ("Game", "UI.Layer.Game", true, "Suspended drawn, Active drawn"),
            ("Game menu", "UI.Layer.GameMenu", false, "Suspended hidden, Active drawn"),
            ("Menu", "UI.Layer.Menu", false, "Suspended hidden, Active drawn"),
            ("Modal", "UI.Layer.Modal", false, "Suspended drawn, Active drawn"),
            ("Queue", "UI.Layer.Queue", false, "Active drawn, Waiting hidden"),
        ] {
            self.visit(station);
            self.check("it is active", Self::name, layer);
            self.check("its first control has focus", Self::focus, "Open another");
            self.check("its layer sets the input policy", Self::game_gets_keys, allows_gameplay);
            self.press(Key::Enter);
            let on_layer = |it: &mut Self| {
                let screens =
                    it.player.ui.inspect().screens.into_iter().filter(|screen| screen.name == layer);
                let state = |it: ScreenReport| {
                    format!("{:?} {}", it.state, if it.is_drawn { "drawn" } else { "hidden" })
                };
                screens.map(state).collect::<Vec<_>>().join(", ")
            };
            self.check("two screens share the layer", on_layer, states);
            self.press(Key::Escape);
            self.check("Cancel closes one", on_layer, "Active drawn");
            self.leave(Key::Escape);
        }
        self.visit("External");
        self.press(Key::Escape);
        self.check("Cancel does not remove it", Self::name, "External");
        self.leave(Key::Enter);
    }

    fn policies(&mut self) {
        let mouse = |it: &mut Self| it.player.ui.cursor_mode();
        for (station, allows_gameplay, at_rest, dragging) in [
            ("Allow gameplay", true, CursorMode::Shown, CursorMode::Shown),
            ("Block gameplay", false, CursorMode::Shown, CursorMode::Shown),
            ("Capture on drag", true, CursorMode::Shown, CursorMode::Captured),
            ("Capture always", true, CursorMode::Captured, CursorMode::Captured),
        ] {
            self.visit(station);
            self.check("the game gets keys or not", Self::game_gets_keys, allows_gameplay);
            self.check("the mouse at rest", mouse, at_rest);
            self.player.move_pointer((5.0, 5.0));
            self.player.hold(MouseButton::Left);
            self.check("the mouse while a button is down", mouse, dragging);
            self.player.release(MouseButton::Left);
            self.press(Chord::new(Modifiers::SHIFT, Key::F1));
            self.check("Shift+F1 frees the mouse", mouse, CursorMode::Shown);
            self.check("Shift+F1 suspends input", Self::game_gets_keys, false);
            self.press(MouseButton::Left);
            self.check("a click resumes it", Self::game_gets_keys, allows_gameplay);
            self.leave(Key::Escape);
        }
        self.visit("No Cancel");
        self.press(Key::Escape);
        self.check("it stays", Self::name, "No Cancel");
        self.leave(Key::Enter);

        self.visit("Async open");
        self.check("a token suspends input", |it| it.report().suspensions.len(), 1);
        self.press(Key::Escape);
        self.check("the screen arrives", Self::name, "Loaded");
        self.check("input is back", |it| it.report().suspensions.len(), 0);
        self.leave(Key::Escape);
    }

    fn selection(&mut self) {
        let cursor = |it: &mut Self| it.player.ui.player(PlayerId::ONE).cursor_position();
        self.visit("Preferred target");
        self.check("focus starts there", Self::focus, "Normal");
        self.press(PadButton::DPadDown);
        self.check("a pad moves it", Self::focus, "Hard");
        self.leave(Key::Escape);

        self.visit("Logical");
        self.press(Key::ArrowDown);
        self.check("nothing is selected", Self::focus, "");
        self.check("no cursor shows", cursor, None);
        self.leave(Key::Enter);

        self.visit("Own mode");
        self.press(Key::ArrowRight);
        self.check("a direction reaches the mode", Self::focus, "East");
        let east = self.player.widget("East").rect();
        self.check("the cursor follows", cursor, Some(east.center().with_x(east.min.x)));
        self.press(Key::Enter);
        self.check("Confirm reaches the mode", Self::status, "The compass points East.");
        self.leave(Key::Escape);

        self.visit("Dialog");
        self.check("focus starts on the safe choice", Self::focus, "Cancel");
        self.press(Key::ArrowLeft);
        self.leave(Key::Enter);
        self.check("it reports its answer", Self::status, "The dialog said No.");
    }

    fn world(&mut self) {
        let cursor = |it: &mut Self| it.player.ui.player(PlayerId::ONE).cursor_position();
        for (station, moves) in [("Entities", true), ("Locations", false)] {
            self.visit(station);
            self.check("the first is selected", Self::focus, "0");
            let first = cursor(self);
            self.play();
            self.check("the cursor goes where that does", |it| cursor(it) != first, moves);
            let first = cursor(self).unwrap_or_default();
            self.press(Chord::new(Modifiers::SHIFT, Key::Tab));
            self.check("Previous wraps", Self::focus, "2");
            self.press(PadButton::DPadLeft);
            self.check("a direction moves it", Self::focus, "1");
            self.press(Key::Enter);
            self.check("Confirm shows a popup", |it| it.player.labels().contains(&"Hit 1"), true);
            if !moves {
                self.player.click_at(first);
                self.play();
                self.check("a click selects and confirms", |it| it.player.labels().contains(&"Hit 0"), true);
            }
            self.leave(Key::Escape);
        }
    }

    fn no_screen(&mut self) {
        self.place = "No screen";
        self.press(Key::Escape);
        self.press(Key::Enter);
        self.check("the game gets Confirm's key", Self::status, "The game got Enter.");
        self.check("the mouse is hidden", |it| it.report().mouse, Some(CursorMode::Hidden));
        self.press(Key::Escape);
        self.check("Menu opens the list", Self::name, "Hub");

        self.place = "Inspector";
        let is_drawn = |it: &mut Self| {
            it.player.ui.inspect().screens.iter().any(|it| it.layer == Layer::TOOLS && it.is_drawn)
        };
        self.check("it shows", is_drawn, true);
        self.press(Key::F12);
        self.check("F12 hides it", is_drawn, false);
    }
}

pub fn walk(game: SmokeTest, ui: Ui) -> ExitCode {
    let mut walk = Walk { game, player: Harness::with_ui(ui), place: "", passed: 0, failed: 0 };
    walk.play();
    walk.layers();
    walk.policies();
    walk.selection();
    walk.world();
    walk.no_screen();
    println!("{} passed, {} failed", walk.passed, walk.failed);
    if walk.failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
