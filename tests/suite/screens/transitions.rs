use proscenium::{Ease, Rect, prelude::*, testing::Harness};

use crate::{common::*, diary::Diary};

fn fading() -> Harness {
    let mut game = Harness::new(400, 300);
    game.ui.set_layer(Layer::MENU, game.ui.layer(Layer::MENU).transition(Transition::fade(0.3)));
    game
}

#[test]
fn mashing_confirm_during_an_entry_activates_nothing_invisible() {
    let mut game = fading();
    game.open(Layer::MENU, menu(&["A", "B"]));
    for _ in 0..18 {
        assert!(game.press(Key::Enter).consumed && game.click_at((200.0, 175.0)).consumed);
        game.frame();
    }
    assert!(game.clicks().is_empty());
    game.press(Key::Enter);
    assert_eq!(game.clicks(), ["A"]);
}

#[test]
fn mashing_cancel_during_an_exit_closes_one_screen_and_focus_is_right_at_the_end() {
    let (mut game, diary) = (fading(), Diary::default());
    game.open(Layer::MENU, menu(&["A", "B"]));
    game.press(DOWN);
    game.open(Layer::MENU, diary.screen("Options"));
    game.wait(0.5);
    diary.take();
    for _ in 0..18 {
        game.press(Key::Escape);
        game.press(Key::Enter);
        game.frame();
    }
    assert_eq!((diary.take().as_str(), game.clicks()), ("Options closed", vec![]));
    assert_eq!(game.focused(), Some("B"));
    assert_eq!(game.labels(), ["A", "B"]);
}

#[test]
fn mashing_escape_on_the_last_screen_does_not_ask_for_pause_again() {
    let mut game = fading();
    game.open(Layer::MENU, item("Resume"));
    game.wait(0.5);
    game.walk(&[Key::Escape; 3]);
    assert!(game.drain::<Notice>().is_empty() && !game.press(Key::KeyW).consumed);
    game.wait(0.3);
    game.press(Key::Escape);
    assert_eq!(game.drain::<Notice>(), [Notice::Menu]);
}

#[test]
fn slide_and_zoom_move_a_screen_to_its_place_with_no_layout() {
    let rest = Rect::new(140.0, 130.0, 120.0, 40.0);
    let halfway = [
        (Transition::fade(0.2), rest),
        (Transition::slide(Direction::Up, 0.2), Rect::new(140.0, 162.0, 120.0, 40.0)),
        (Transition::zoom(0.2), Rect::new(143.0, 131.0, 114.0, 38.0)),
    ];
    for (transition, expected) in halfway {
        let mut game = Harness::new(400, 300);
        let screen = game.open(Layer::MENU, Screen::new(item("A")).transition(transition.ease(Ease::Linear)));
        game.wait(0.1);
        let (rect, opacity) = (game.rect("A"), game.ui.get(screen).unwrap().style().opacity);
        assert!(
            rect.min.abs_diff_eq(expected.min, 0.01) && rect.max.abs_diff_eq(expected.max, 0.01),
            "{rect:?}"
        );
        assert!((opacity - 0.5).abs() < 0.001 && game.ui.counts().layouts == 0 && game.ui.needs_frame());
        game.wait(0.1);
        assert_eq!((game.rect("A"), game.ui.needs_frame()), (rest, false));
    }
}

#[test]
fn a_screen_that_closes_on_its_way_in_goes_back_from_where_it_is() {
    let mut game = fading();
    let screen = game.open(Layer::MENU, item("A"));
    game.wait(0.1);
    game.ui.close(screen);
    game.wait(0.05);
    assert!(!game.ui.is_open(screen) && game.labels() == ["A"]);
    game.wait(0.05);
    assert!(game.ui.get(screen).is_none());
}
