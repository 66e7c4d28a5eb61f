use proscenium::{Message, prelude::*, testing::Harness};

use crate::{common::*, diary::Diary};

#[test]
fn hooks_run_in_order() {
    let (mut game, diary) = (Harness::new(400, 300), Diary::default());
    game.open(Layer::MENU, diary.screen("A"));
    assert_eq!(diary.take(), "A opened, A activated");
    let b = game.open(Layer::MENU, diary.screen("B"));
    assert_eq!(diary.take(), "B opened, A suspended, B activated");
    game.ui.close(b);
    game.ui.close(b);
    assert_eq!(diary.take(), "B closed, A resumed");
    assert!(!game.ui.is_open(b) && game.ui.get(b).is_none());
}

#[test]
fn closing_all_resumes_nothing_on_the_way() {
    let (mut game, diary) = (Harness::new(400, 300), Diary::default());
    game.open(Layer::GAME, diary.screen("Hud"));
    game.open(Layer::MENU, diary.screen("A"));
    game.open(Layer::MENU, diary.screen("B"));
    diary.take();
    game.ui.player(PlayerId::ONE).close_layer(Layer::MENU);
    assert_eq!((diary.take().as_str(), game.labels()), ("B closed, A closed", vec!["Hud"]));
    game.ui.player(PlayerId::ONE).close_all();
    assert_eq!(diary.take(), "Hud closed");
}

#[test]
fn the_highest_layer_is_active_whatever_the_order_of_opening() {
    let (mut game, diary) = (Harness::new(400, 300), Diary::default());
    game.open(Layer::MODAL, diary.screen("Dialog"));
    game.open(Layer::GAME_MENU, diary.screen("Map"));
    game.open(Layer::GAME, diary.screen("Hud"));
    assert_eq!(diary.take(), "Dialog opened, Dialog activated, Map opened, Hud opened");
    assert_eq!(game.labels(), ["Hud", "Map", "Dialog"]);
    game.press(Key::Escape);
    assert_eq!(diary.take(), "Dialog closed, Map activated");
}

#[test]
fn each_layer_hides_or_draws_its_covered_screens() {
    for (layer, drawn) in [(Layer::GAME, 2), (Layer::GAME_MENU, 1), (Layer::MENU, 1), (Layer::MODAL, 2)] {
        let mut game = Harness::new(400, 300);
        game.open(layer, item("Old"));
        game.open(layer, item("New"));
        assert_eq!((game.labels().len(), game.labels().pop()), (drawn, Some("New")), "{layer:?}");
    }
}

#[test]
fn a_screen_that_is_hidden_or_disabled_is_not_active() {
    let (mut game, diary) = (Harness::new(400, 300), Diary::default());
    game.open(Layer::MENU, diary.screen("A"));
    game.open(Layer::MODAL, diary.screen("B"));
    let b = game.widget("B").id();
    diary.take();
    game.ui.edit(b).unwrap().set_shown(false);
    assert_eq!(game.focused(), Some("A"));
    game.ui.edit(b).unwrap().set_shown(true);
    assert_eq!(game.focused(), Some("B"));
    game.ui.edit(b).unwrap().set_enabled(false);
    assert_eq!(game.focused(), Some("A"));
    assert_eq!(diary.take(), "B suspended, A resumed, A suspended, B resumed, B suspended, A resumed");
}

#[test]
fn cancel_closes_one_screen_unless_it_forbids_that() {
    let mut game = Harness::new(400, 300);
    game.open(Layer::MENU, Screen::new(item("Title")).closes_on_cancel(false));
    game.open(Layer::MENU, item("Options"));
    assert_eq!(game.walk(&[Key::Escape, Key::Escape]), "Title Title");
    assert!(game.drain::<Notice>().is_empty());
}

#[test]
fn a_button_can_close_its_own_screen() {
    let mut game = showing(item("A"));
    game.open(Layer::MODAL, button("Back").on_click(CloseScreen));
    game.click("Back");
    assert_eq!(game.labels(), ["A"]);
}

#[test]
fn only_the_active_screen_takes_the_pointer() {
    let mut game = showing(item("Behind"));
    game.open(Layer::MODAL, Screen::new(item("Dialog")).backdrop(false));
    assert!(game.click_at((10.0, 10.0)).consumed);
    assert!(game.clicks().is_empty());
}

/// Greets its context, asks before it lets Cancel close it, and keeps "Secret" from the game.
struct Guard;

impl Controller for Guard {
    fn opened(&mut self, cx: &mut ScreenCx) {
        let (greeting, title) =
            (format!("Hello {}", cx.context::<&str>().unwrap()), cx.find::<Text>("Title").unwrap());
        cx.edit(title).unwrap().set_text(greeting);
    }

    fn cancel(&mut self, cx: &mut ScreenCx) -> Reply {
        cx.open(Layer::MODAL, item("Sure?"));
        Reply::Pass
    }

    fn message(&mut self, _: &mut ScreenCx, message: &Message) -> Reply {
        if message.get::<Clicked>().is_some_and(|it| it.0 == "Secret") { Reply::Take } else { Reply::Pass }
    }
}

#[test]
fn a_controller_reads_its_context_filters_messages_and_takes_cancel_by_covering_itself() {
    let mut game = Harness::new(400, 300);
    let tree = column().children((text("").name("Title"), item("Secret"), item("Open")));
    game.open(Layer::MENU, Screen::new(tree).controller(Guard).context("Ada"));
    game.click("Secret");
    game.click("Open");
    assert_eq!(game.clicks(), ["Open"]);
    game.press(Key::Escape);
    assert_eq!(game.labels(), ["Hello Ada", "Secret", "Open", "Sure?"]);
}

/// Replaces its screen with another as soon as it is active.
struct Redirect(Option<Screen>);

impl Controller for Redirect {
    fn activated(&mut self, cx: &mut ScreenCx, _: bool) {
        let next = self.0.take().unwrap_or_else(|| Screen::new(item("Again")).controller(Redirect(None)));
        cx.open(Layer::MENU, next);
        cx.close(cx.screen());
    }
}

#[test]
fn hooks_may_open_and_close_screens() {
    let (mut game, diary) = (Harness::new(400, 300), Diary::default());
    game.open(Layer::MENU, Screen::new(item("Splash")).controller(Redirect(Some(diary.screen("Title")))));
    assert_eq!((diary.take().as_str(), game.focused()), ("Title opened, Title activated", Some("Title")));
}

#[test]
fn hooks_that_never_stop_do_not_hang_the_game() {
    let mut game = Harness::new(400, 300);
    game.open(Layer::MENU, Screen::new(item("Again")).controller(Redirect(None)));
    game.frame();
    assert!(game.ui.visible_screens().count() <= 1);
}
