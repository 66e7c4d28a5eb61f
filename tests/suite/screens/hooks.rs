//! Hooks and widgets that panic, never stop, or change the screens at an awkward moment.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use proscenium::{
    ClassController, Code, InstanceCx, Message,
    prelude::*,
    testing::Harness,
    widget::{Event, EventCx, MeasureCx, Offer, PaintCx},
};

use crate::common::*;

/// Panics the first time that it gets to the hook or method with this name.
#[derive(Clone)]
struct Trap(&'static str, Arc<AtomicBool>);

impl Trap {
    fn spring(&self, place: &str) -> Reply {
        assert!(self.0 != place || self.1.swap(true, Relaxed), "a mod's bug in {place}");
        Reply::Pass
    }
}

impl Controller for Trap {
    fn opened(&mut self, _: &mut ScreenCx) {
        self.spring("opened");
    }

    fn activated(&mut self, _: &mut ScreenCx, _: bool) {
        self.spring("activated");
    }

    fn closed(&mut self, _: &mut ScreenCx) {
        self.spring("closed");
    }

    fn confirm(&mut self, _: &mut ScreenCx) -> Reply {
        self.spring("confirm")
    }

    fn message(&mut self, _: &mut ScreenCx, _: &Message) -> Reply {
        self.spring("message")
    }
}

impl ClassController for Trap {
    fn initialized(&mut self, _: &mut InstanceCx) {
        self.spring("initialized");
    }

    fn construct(&mut self, _: &mut InstanceCx) {
        self.spring("construct");
    }
}

impl Widget for Trap {
    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, _: &mut Edit) {
        self.spring("arrange");
    }

    fn measure(&mut self, _: &mut MeasureCx, _: Offer) -> Vec2 {
        self.spring("measure");
        Vec2::splat(10.0)
    }

    fn paint(&mut self, _: &mut PaintCx) {
        self.spring("paint");
    }

    fn event(&mut self, _: &mut EventCx, _: &Event) -> Reply {
        self.spring("event")
    }
}

#[test]
fn the_ui_works_on_after_a_panic_in_any_hook_or_widget() {
    let places = "opened activated closed confirm message initialized construct arrange measure paint event";
    for place in places.split(' ') {
        let (mut game, trap) = (Harness::new(640, 360), Trap(place, Arc::default()));
        game.open(Layer::GAME, text("0").name("Score"));
        let (widget, controller) = (trap.clone(), trap.clone());
        let build = move || Element::new(widget.clone()).name("Trap").children((item("Mod"), widget.clone()));
        let class = Class::new("Mod", build).controller(move || controller.clone());
        let play = |game: &mut Harness| {
            game.set_text("Score", "100");
            let screen = game.open(Layer::MENU, Screen::new(&class).controller(trap.clone()));
            game.press(Key::Enter);
            assert!(game.widget("Trap").downcast::<Trap>().is_some());
            game.ui.close(screen);
        };
        assert!(catch_unwind(AssertUnwindSafe(|| play(&mut game))).is_err(), "{place}");

        game.release(Key::Enter);
        game.frame();
        assert!(game.try_widget("Trap").is_none_or(|it| it.downcast::<Trap>().is_some()), "{place}");
        game.ui.player(ONE).close_layer(Layer::MENU);
        game.clicks();
        play(&mut game);
        game.set_text("Score", "1000000");
        game.open(Layer::MODAL, item("Sorry"));
        assert_eq!((game.clicks(), game.focused()), (vec!["Mod".into()], Some("Sorry")), "{place}");
        assert!(game.rect("Score").width() > 50.0, "{place}");
    }
}

/// Opens this many more of its kind, and perhaps closes itself.
#[derive(Clone, Copy)]
struct Spawn {
    count: usize,
    closes: bool,
}

impl Controller for Spawn {
    fn opened(&mut self, cx: &mut ScreenCx) {
        if self.closes {
            cx.close(cx.screen());
        }
        (0..self.count).for_each(|_| _ = cx.open(Layer::MENU, Screen::new(column()).controller(*self)));
    }
}

#[test]
fn hooks_that_keep_opening_screens_stay_bounded_and_are_reported() {
    for (spawn, most) in [(Spawn { count: 1, closes: true }, 20), (Spawn { count: 2, closes: false }, 1024)] {
        let mut game = Harness::new(640, 360);
        game.open(Layer::MENU, Screen::new(column()).controller(spawn));
        game.frame();
        assert!(game.ui.inspect().screens.len() <= most);
        assert!(game.diagnostics().iter().any(|it| it.code == Code::NotSettled));
    }
}

#[test]
fn a_closed_hook_may_warm_up_the_next_screen() {
    struct CloseAll;
    impl Controller for CloseAll {
        fn closed(&mut self, cx: &mut ScreenCx) {
            cx.player_mut().close_all();
        }
    }
    struct WarmUp;
    impl Controller for WarmUp {
        fn closed(&mut self, cx: &mut ScreenCx) {
            cx.player_mut().warm_up(text("Results"));
        }
    }
    let mut game = Harness::new(640, 360);
    let lobby = game.open(Layer::MENU, Screen::new(item("Lobby")).controller(CloseAll));
    game.open(Layer::MODAL, Screen::new(item("Chat")).cursor(true).controller(WarmUp));
    game.frame();
    game.ui.close(lobby);
    game.frame();
    assert_eq!((game.labels(), game.ui.counts().shapings > 0), (vec![], true));
}

#[test]
fn a_dialog_that_opens_as_a_drag_ends_has_focus_at_once() {
    struct Ask;
    impl Controller for Ask {
        fn message(&mut self, cx: &mut ScreenCx, _: &Message) -> Reply {
            cx.open(Layer::MODAL, Dialog::yes_no("Put it back?", ""));
            Reply::Take
        }
    }
    let mut game = Harness::new(640, 360);
    let sword = button("Sword").draggable(Draggable::new(1_u8).on_cancel(|_| ()));
    game.open(Layer::MENU, Screen::new(column().children((sword, button("Other")))).controller(Ask));
    game.press(Key::Enter);
    game.edit("Sword").remove().unwrap();
    game.settle();
    assert_eq!(game.ui.player(ONE).focused(), Some(game.widget("No").id()));
}

#[test]
fn a_widget_that_never_rests_is_named_with_its_pass() {
    struct Restless;
    impl Widget for Restless {
        fn arranges(&self) -> bool {
            true
        }

        fn arrange(&mut self, this: &mut Edit) {
            let width = 30.0 - this.view().size().x;
            this.set_width(width);
        }
    }
    let found = showing(Element::new(Restless).name("Gauge").width(10.0)).diagnostics();
    assert!(
        matches!(&found[..], [it] if it.message.starts_with("Gauge: the Arrange pass does not settle")),
        "{found:?}"
    );
}
