//! Sliders, spin boxes and progress bars.

use super::*;
use crate::common::*;

fn sliders() -> Harness {
    let one = |name| slider(0.0..=1.0, 0.5).step(0.1).name(name).on_change(Said);
    showing(column().children((one("A"), one("B").autofocus(true))))
}

#[test]
fn a_slider_steps_in_round_numbers_and_is_blocked_at_its_end() {
    for it in [KEYS, PAD] {
        let mut game = sliders();
        press_all(&mut game, [it.left; 6]);
        assert_eq!(said::<f32>(&mut game), [0.4, 0.3, 0.2, 0.1, 0.0]);
        assert_eq!((cues(&mut game).pop(), game.focused()), (Some(CueKind::Blocked), Some("B")));
        game.press(Key::End);
        assert_eq!(said::<f32>(&mut game), [1.0]);
    }
}

#[test]
fn a_slider_is_dragged_and_clicked() {
    for hand in HANDS {
        let mut game = sliders();
        let [thumb, far, start] = [0.52, 3.0, 0.24].map(|x| point(&game, "A", x, 0.5));
        hand.down(&mut game, thumb);
        assert_eq!(said::<f32>(&mut game), [0.0; 0]);
        hand.to(&mut game, far + Vec2::Y * 100.0);
        hand.up(&mut game, far);
        hand.click_at(&mut game, start);
        assert_eq!((said::<f32>(&mut game), get::<Slider>(&game, "B").value()), (vec![1.0, 0.2], 0.5));
    }
}

#[test]
fn a_held_direction_repeats_on_a_slider_and_stops_when_focus_leaves() {
    let mut game = sliders();
    game.hold(PAD.right);
    game.wait(0.55);
    game.press(PAD.up);
    game.wait(1.0);
    assert_eq!(said::<f32>(&mut game), [0.6, 0.7, 0.8]);
    assert_eq!(game.focused(), Some("A"));
    assert_eq!(get::<Slider>(&game, "A").value(), 0.5);
}

#[test]
fn a_slider_that_is_disabled_mid_drag_lets_go() {
    let mut game = sliders();
    let [thumb, end] = [0.5, 1.0].map(|x| point(&game, "A", x, 0.5));
    Hand::Mouse.down(&mut game, thumb);
    game.edit("A").set_enabled(false);
    Hand::Mouse.up(&mut game, end);
    game.edit("A").set_enabled(true);
    game.move_pointer(thumb - Vec2::X * 50.0);
    assert!(said::<f32>(&mut game).is_empty() && !game.widget("A").state().contains(State::PRESSED));
}

#[test]
fn a_finger_on_a_slider_can_scroll_the_page() {
    let rows = (0..20).map(|index| slider(0.0..=1.0, 0.5).name(index.to_string()).on_change(Said));
    let mut game = showing(scroller().name("Page").height(200.0).extend(rows));
    let start = point(&game, "4", 0.1, 0.5);
    Hand::Finger.down(&mut game, start);
    Hand::Finger.up(&mut game, start - Vec2::Y * 80.0);
    assert_eq!((said::<f32>(&mut game), game.widget("Page").scroll_offset().y), (vec![], 80.0));
}

#[test]
fn an_upright_slider_and_one_that_needs_confirm_let_focus_by() {
    let upright = slider(0.0..=20.0, 10.0).direction(Direction::Up).name("Upright").on_change(Said);
    let mut game = showing(row().children((
        upright,
        slider(0.0..=20.0, 0.0).needs_confirm(true).name("Locked").on_change(Said),
        item("End"),
    )));
    press_all(&mut game, [PAD.up, PAD.right, PAD.confirm, PAD.right, PAD.right, PAD.cancel, PAD.right]);
    assert_eq!((said::<f32>(&mut game), game.focused()), (vec![11.0, 1.0, 2.0, 0.0], Some("End")));
}

#[test]
fn bad_ranges_are_harmless() {
    let cases = [
        (10.0, 0.0, 4.0, 4.0),
        (f32::NAN, 5.0, 9.0, 5.0),
        (3.0, 3.0, 1.0, 3.0),
        (0.0, f32::INFINITY, f32::NAN, 0.0),
    ];
    for (start, end, value, due) in cases {
        for step in [0.0, -1.0, f32::NAN, 1e-30, 1e30] {
            let controls = (
                slider(start..=end, value).step(step).name("A").on_change(Said),
                spin_box(start..=end, value).step(step).name("B").on_change(Said),
            );
            let mut game = showing(column().children(controls));
            assert_eq!([get::<Slider>(&game, "A").value(), get::<SpinBox>(&game, "B").value()], [due; 2]);
            press_all(&mut game, [RIGHT, LEFT, LEFT, DOWN, RIGHT, LEFT, LEFT]);
            Hand::Mouse.click(&mut game, "A");
            assert!(said::<f32>(&mut game).iter().all(|it| (0.0..=1e6).contains(it)));
        }
    }
    assert_eq!(get::<Progress>(&showing(progress_bar(f32::NAN).name("It")), "It").value(), 0.0);
}

fn amount() -> Harness {
    showing(spin_box(0.0..=50.0, 10.0).name("It").on_change(Said))
}

#[test]
fn a_spin_box_steps_and_is_edited_by_keys_and_pad() {
    for it in [KEYS, PAD] {
        let mut game = amount();
        press_all(
            &mut game,
            [it.right, it.left, it.confirm, it.up, it.up, it.confirm, it.confirm, it.down, it.cancel],
        );
        assert_eq!(
            (said::<f32>(&mut game), get::<SpinBox>(&game, "It").value()),
            (vec![11.0, 10.0, 12.0], 12.0)
        );
    }
}

#[test]
fn a_spin_box_keeps_what_is_typed_in_range() {
    let mut game = amount();
    for (typed, due) in [("4x2", 42.0), ("999", 50.0), ("-", 50.0), ("-3", 0.0)] {
        game.press(Key::Enter);
        game.type_text(typed);
        game.press(Key::Enter);
        assert_eq!(get::<SpinBox>(&game, "It").value(), due, "{typed}");
    }
}

#[test]
fn the_ends_of_a_spin_box_repeat_while_they_are_held() {
    for hand in HANDS {
        let mut game = amount();
        let plus = point(&game, "It", 0.9, 0.5);
        hand.down(&mut game, plus);
        game.wait(0.58);
        hand.up(&mut game, plus);
        game.wait(1.0);
        assert_eq!(
            (said::<f32>(&mut game), get::<SpinBox>(&game, "It").is_editing()),
            // A finger's first step waits, since it may be about to scroll.
            (if hand == Hand::Mouse { vec![11.0, 12.0, 13.0] } else { vec![11.0, 12.0] }, false)
        );
        hand.click(&mut game, "It");
        assert!(get::<SpinBox>(&game, "It").is_editing());
    }
}

#[test]
fn a_marquee_needs_frames_only_while_it_shows() {
    let mut game = showing(column().child(progress_bar(0.0).marquee(true).name("It")));
    for is_shown in [true, false, true] {
        game.edit("It").set_shown(is_shown);
        game.wait(0.1);
        assert_eq!(
            (game.ui.needs_frame(), game.ui.counts().paints, game.ui.counts().layouts),
            (is_shown, is_shown.into(), 0)
        );
    }
}

#[test]
fn small_steps_on_a_large_number_never_stick() {
    let mut game = showing(column().child(spin_box(0.0..=10_000.0, 2500.0).step(0.01).name("Price")));
    press_all(&mut game, [KEYS.right; 100]);
    assert_eq!(get::<SpinBox>(&game, "Price").value(), 2501.0);
}

#[test]
fn a_swipe_from_the_end_of_a_spin_box_scrolls_and_steps_nothing() {
    let content =
        (block("Above", 10.0, 200.0), spin_box(0.0..=99.0, 5.0).name("Amount"), block("Below", 10.0, 900.0));
    let mut game = showing(scroller().name("Page").size(400.0, 300.0).children(content));
    let plus = point(&game, "Amount", 0.95, 0.5);
    Hand::Finger.down(&mut game, plus);
    Hand::Finger.to(&mut game, plus - Vec2::Y * 100.0);
    game.wait(1.0);
    Hand::Finger.up(&mut game, plus - Vec2::Y * 100.0);
    assert_eq!(
        (get::<SpinBox>(&game, "Amount").value(), game.widget("Page").scroll_offset().y),
        (5.0, 100.0)
    );
}

#[test]
fn a_slider_is_not_moved_before_confirm_or_by_something_carried_over_it() {
    let mut game = showing(column().child(slider(0.0..=9.0, 5.0).needs_confirm(true).on_change(Said)));
    game.press(Key::End);
    assert_eq!(said::<f32>(&mut game), [0.0; 0]);

    let rope = item("Rope").draggable(Draggable::new(()));
    let mut game = showing(row().children((rope, slider(0.0..=9.0, 5.0).on_change(Said), item("Bag"))));
    press_all(&mut game, [PAD.confirm, PAD.right, PAD.right]);
    assert_eq!(said::<f32>(&mut game), [0.0; 0]);
    assert_eq!(game.focused(), Some("Bag"));
}
