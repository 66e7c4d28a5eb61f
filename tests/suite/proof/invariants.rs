//! What holds whatever the player and the game do. The monkey itself checks focus, and that nothing stays pressed.

use std::{
    collections::HashSet,
    sync::{Arc, Mutex},
};

use fastrand::Rng;
use proscenium::{
    ButtonState, Gameplay, Input, InputEvent, ScreenClass, Sharing,
    markup::Library,
    prelude::*,
    testing::{Harness, Monkey, Playable, Step},
};

use crate::{common::*, markup::Disk};

const PARTS: [&str; 7] = [
    "Button A { Text = \"a\"  OnClick -> Screen.Close }",
    "Slider B { }",
    "TextField C { }",
    "Dropdown D { Options = [\"x\", \"y\"] }",
    "Tabs { Page { Title = \"p\"  Toggle E }  Page { Title = \"q\" } }",
    "each n in [1, 2, 3] { Button { Text <- n } }",
    "Oops = = ",
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Hook {
    Opened,
    Activated,
    Resumed,
    Suspended,
    Closed,
}

#[derive(Clone, Default)]
struct Hooks(Arc<Mutex<Vec<Hook>>>);

impl Hooks {
    fn note(&self, hook: Hook) {
        self.0.lock().unwrap().push(hook);
    }
}

impl Controller for Hooks {
    fn opened(&mut self, _: &mut ScreenCx) {
        self.note(Hook::Opened);
    }

    fn activated(&mut self, _: &mut ScreenCx, resumed: bool) {
        self.note(if resumed { Hook::Resumed } else { Hook::Activated });
    }

    fn suspended(&mut self, _: &mut ScreenCx) {
        self.note(Hook::Suspended);
    }

    fn closed(&mut self, _: &mut ScreenCx) {
        self.note(Hook::Closed);
    }
}

/// The answer of the dialog with this index.
struct Verdict(usize);

struct Sandbox {
    game: Harness,
    disk: Disk,
    library: Library,
    pooled: ScreenClass,
    screens: Vec<(ScreenId, Hooks)>,
    /// Each with how often it has reported.
    dialogs: Vec<(ScreenId, u32)>,
    removed: Vec<WidgetId>,
    /// The keys and mouse buttons that the game takes to be down.
    down: HashSet<Input>,
}

fn control(random: &mut Rng) -> Element {
    match random.u8(..12) {
        0 => slider(0.0..=1.0, 0.5).erase(),
        1 => text_field("words").erase(),
        2 => dropdown(["A", "B", "C"], 0).erase(),
        3 => button("Drag").draggable(Draggable::new(1)).tooltip("Far").erase(),
        4 => hold_button("Hold").erase(),
        5 => key_binding("Jump", Action::gameplay("Jump")).erase(),
        6 => list((0..500).collect(), |it: &u32| *it, || button("Row"), |_, _| {}).size(100.0, 90.0).erase(),
        7 => tabs().page("P", control(random)).page("Q", control(random)).erase(),
        8 => scroller().height(60.0).children([control(random), control(random)]).erase(),
        9 => button("Close").on_click(CloseScreen).erase(),
        10 => spin_box(0.0..=9.0, 1.0).erase(),
        _ => toggle(false).erase(),
    }
}

impl Sandbox {
    fn new() -> Self {
        let disk = Disk::with(&[("main.dui", "Column { }")]);
        let (game, pooled) =
            (Harness::new(800, 600), ScreenClass::new("Pooled", || Screen::new(menu(&["A", "B"]))).pooled());
        let (screens, dialogs, removed, down) = Default::default();
        Self { game, library: disk.library(), disk, pooled, screens, dialogs, removed, down }
    }

    fn widgets(&self, screen: ScreenId) -> Vec<WidgetId> {
        self.game.ui.get(screen).iter().flat_map(|it| it.subtree()).map(|it| it.id()).collect()
    }

    fn open(&mut self, player: PlayerId, random: &mut Rng) {
        let screen = match self.library.load("main.dui") {
            Ok(class) if random.u8(..3) == 0 => Screen::from(&class),
            _ => Screen::new(panel().extend((0..random.u8(..5)).map(|_| control(random)))),
        };
        let (hooks, layer) =
            (Hooks::default(), [Layer::GAME, Layer::GAME_MENU, Layer::MENU, Layer::MODAL][random.usize(..4)]);
        let screen = (screen.controller(hooks.clone()).cursor(random.u8(..5) == 0))
            .gameplay(if random.u8(..4) == 0 { Gameplay::Allow } else { Gameplay::Block })
            .sharing(if random.u8(..6) == 0 { Sharing::Everyone } else { Sharing::default() })
            .transition(if random.bool() { Transition::fade(0.2) } else { Transition::NONE });
        self.screens.push((self.game.ui.player(player).open(layer, screen), hooks));
    }

    fn edit(&mut self, all: &[WidgetId], random: &mut Rng) {
        let [target, other] = [(); 2].map(|()| all[random.usize(..all.len())]);
        let mut widget = self.game.ui.edit(target).unwrap();
        match random.u8(..6) {
            0 => _ = widget.set_shown(random.bool()),
            1 => _ = widget.set_enabled(random.bool()),
            2 => _ = widget.append(control(random)),
            3 => _ = widget.move_to(other, 0),
            4 => _ = widget.focus(),
            _ => self.removed.extend(widget.remove().map(|()| target)),
        }
    }

    fn check_hooks(&self) -> Result<(), String> {
        use Hook::*;
        for (screen, hooks) in &self.screens {
            let hooks = hooks.0.lock().unwrap();
            let may_follow = |pair: &[Hook]| {
                matches!(
                    pair,
                    [Opened, Activated]
                        | [Activated | Resumed, Suspended]
                        | [Suspended, Resumed]
                        | [Opened | Activated | Resumed | Suspended, Closed]
                )
            };
            if !(hooks.first() == Some(&Opened)
                && hooks.windows(2).all(may_follow)
                && hooks.ends_with(&[Closed]) != self.game.ui.is_open(*screen))
            {
                return Err(format!("a screen had the hooks {hooks:?}"));
            }
        }
        Ok(())
    }

    fn check_presses(&mut self) -> Result<(), String> {
        for event in self.game.game_input() {
            let (input, state): (Input, _) = match event {
                InputEvent::Key(key, state) => (key.into(), state),
                InputEvent::Mouse(button, state) => (button.into(), state),
                _ => continue,
            };
            if state == ButtonState::Pressed {
                self.down.insert(input);
            } else if !self.down.remove(&input) {
                return Err(format!("the game got a release of {input} too many"));
            }
        }
        for notice in self.game.drain::<Notice>() {
            if let Notice::LetGo(input @ (Input::Key(_) | Input::Mouse(_))) = notice
                && !self.down.remove(&input)
            {
                return Err(format!("the game was told to let go of {input}, which it did not hold"));
            }
        }
        Ok(())
    }
}

impl Playable for Sandbox {
    fn harness(&mut self) -> &mut Harness {
        &mut self.game
    }

    fn act(&mut self, seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let player = if random.u8(..6) == 0 { TWO } else { ONE };
        let visible: Vec<_> = self.game.ui.visible_screens().collect();
        let (screen, index) = (random.choice(visible), self.dialogs.len());
        let widgets = screen.map_or(Vec::new(), |it| self.widgets(it));
        match random.u8(..40) {
            0..10 => self.open(player, random),
            10..13 => {
                let dialog = Dialog::new("Sure?", "", Verdict(index)).button("Yes", Verdict(index));
                self.dialogs.push((self.game.ui.player(player).open(None, dialog), 0));
            }
            13..15 => _ = self.game.ui.player(player).toggle(Layer::MENU, &self.pooled),
            15..21 if let Some(screen) = screen => {
                self.game.ui.close(screen);
                // Unless it stays for a transition.
                if self.game.ui.get(screen).is_none() {
                    self.removed.extend(widgets);
                }
            }
            21 => self.game.ui.end_level(),
            22 => self.game.ui.leave(TWO),
            23..27 => {
                let parts: Vec<_> = PARTS.into_iter().filter(|_| random.u8(..3) == 0).collect();
                self.disk.save("main.dui", format!("Column {{\n{}\n}}", parts.join("\n")));
                _ = self.game.ui.reload(&mut self.library);
            }
            _ if !widgets.is_empty() => self.edit(&widgets, random),
            _ => {}
        }
    }

    fn check(&mut self) -> Result<(), String> {
        self.game.drain().into_iter().for_each(|Verdict(index)| self.dialogs[index].1 += 1);
        if let Some((_, count)) =
            self.dialogs.iter().find(|it| it.1 != u32::from(!self.game.ui.is_open(it.0)))
        {
            return Err(format!("a dialog has reported {count} times"));
        }
        if self.removed.iter().any(|&it| self.game.ui.get(it).is_some() || self.game.ui.edit(it).is_ok()) {
            return Err("a stale handle reaches a widget".into());
        }
        self.check_hooks().and_then(|()| self.check_presses())
    }
}

#[test]
fn they_hold_under_random_input_screens_edits_and_reloads() {
    let failures: Vec<_> =
        (0..seeds(12)).filter_map(|seed| Monkey::new(seed).run(2000, Sandbox::new).err()).take(3).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn once_all_is_let_go_the_game_holds_nothing() {
    for seed in 100..100 + seeds(12) {
        let (mut monkey, mut sandbox, mut down) =
            (Monkey::new(seed), Sandbox::new(), HashSet::<Input>::new());
        for _ in 0..1000 {
            let (step, outcome) = monkey.step(&mut sandbox);
            outcome.unwrap();
            let (input, state) = match step {
                Step::Send(InputEvent::Key(key, state)) => (key.into(), state),
                Step::Send(InputEvent::Mouse(button, state)) => (button.into(), state),
                _ => continue,
            };
            if state == ButtonState::Pressed {
                down.insert(input)
            } else {
                down.remove(&input)
            };
            assert!(sandbox.down.is_subset(&down), "seed {seed}: the game still holds {:?}", sandbox.down);
        }
    }
}
