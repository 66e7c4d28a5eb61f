//! Multiple selection.

use proscenium::{Chord, Modifiers, MouseButton, State, prelude::*, testing::Harness};

use super::*;
use crate::common::*;

fn markable(count: u32) -> Harness {
    let list = numbers(count).multi_select(true).on_activate(|number| Clicked(number.to_string()));
    showing(list.on_selection_change(|all| Said(all.iter().map(|number| **number).collect::<Vec<_>>())))
}

fn selection(game: &mut Harness) -> Vec<u32> {
    game.frame();
    list_in(game).selection().into_iter().copied().collect()
}

fn click_with(game: &mut Harness, key: Key, name: &str) {
    game.hold(key);
    game.click(name);
    game.release(key);
}

#[test]
fn ctrl_marks_one_and_shift_a_range_and_a_plain_click_starts_again() {
    let mut game = markable(100);
    game.click("1");
    click_with(&mut game, Key::ControlLeft, "3");
    assert_eq!(selection(&mut game), [1, 3]);
    assert_eq!(said::<Vec<u32>>(&mut game).last().unwrap(), &[1, 3]);
    click_with(&mut game, Key::ShiftLeft, "6");
    assert_eq!(selection(&mut game), [3, 4, 5, 6]);
    assert!(game.widget("5").state().contains(State::MARKED));
    assert_eq!(game.clicks(), ["1"], "a click that marks does not also activate");

    game.hover("4");
    game.press(MouseButton::Right);
    assert_eq!(selection(&mut game), [3, 4, 5, 6], "a menu is for all that are marked");
    game.click("4");
    assert_eq!(selection(&mut game), [4]);
    assert!(!game.widget("5").state().contains(State::MARKED));
}

#[test]
fn the_mark_button_marks_and_cancel_unmarks_before_it_closes() {
    for (device, mark) in [(KEYS, Input::Key(Key::KeyX)), (PAD, Input::Pad(PadButton::West))] {
        let mut game = markable(100);
        press_all(&mut game, [mark, device.down, device.down, mark, device.down, mark, mark]);
        assert_eq!(selection(&mut game), [0, 2]);
        game.press(device.cancel);
        assert_eq!(selection(&mut game), [3]);
        game.press(device.cancel);
        game.wait(1.0);
        assert!(game.try_widget("List").is_none());
    }
}

#[test]
fn shift_with_keys_marks_rows_that_were_never_built() {
    let mut game = markable(5000);
    game.press(DOWN);
    game.press(Chord::new(Modifiers::SHIFT, DOWN));
    assert_eq!(selection(&mut game), [1, 2]);
    edit::<List<u32>>(&mut game, "List").update_items(|_| {});
    game.press(Chord::new(Modifiers::SHIFT, Key::End));
    assert_eq!(selection(&mut game), (1..5000).collect::<Vec<_>>());
    game.press(Chord::new(Modifiers::CTRL, Key::KeyA));
    assert_eq!(selection(&mut game).len(), 5000);
}

#[test]
fn a_long_press_starts_marking_and_taps_go_on() {
    let mut game = markable(100);
    let at = point(&game, "2", 0.5, 0.5);
    Hand::Finger.down(&mut game, at);
    game.wait(0.6);
    Hand::Finger.up(&mut game, at);
    game.tap("5");
    assert_eq!(selection(&mut game), [2, 5]);
    assert!(game.clicks().is_empty());
}

#[test]
fn marks_stay_with_their_items_and_go_with_them() {
    let mut game = markable(100);
    press_all(&mut game, [Key::KeyX, DOWN, Key::KeyX]);
    game.frame();
    said::<Vec<u32>>(&mut game);
    edit::<List<u32>>(&mut game, "List").update_items(|all| {
        all.reverse();
        all.retain(|&number| number != 0);
    });
    game.wait(0.1);
    assert_eq!(selection(&mut game), [1]);
    assert_eq!(said::<Vec<u32>>(&mut game), [[1]]);
    edit::<List<u32>>(&mut game, "List").set_items(Vec::new());
    game.wait(0.1);
    assert_eq!(said::<Vec<u32>>(&mut game), [Vec::<u32>::new()]);
}

#[test]
fn narration_says_that_a_row_is_marked() {
    let mut game = markable(100);
    game.ui.set_narration(true);
    game.press(PAD.down);
    heard(&mut game);
    game.press(PadButton::West);
    assert_eq!(heard(&mut game), "marked");
}
