//! What routes and messages hear beside a click, and the end of a slider's or a drag's press.

use proscenium::{MouseButton, State, prelude::*};

use super::*;
use crate::{common::*, markup::stage};

const SWORD: &str = r#"Button Sword {
    Width = 200  Height = 60  Text = "Sword"
    OnClick -> Click(Modifiers.Shift)
    OnRightClick -> Right
    OnDoubleClick -> Double
    OnLongPress -> Long
}"#;

#[test]
fn routes_hear_double_clicks_and_long_presses() {
    for hand in HANDS {
        let mut stage = stage(SWORD);
        for pause in [0.1, 0.1, 0.6, 0.6] {
            hand.click(&mut stage.game, "Sword");
            stage.game.wait(pause);
        }
        assert_eq!(stage.routes(), "Click[false] Click[false] Double[] Click[false] Click[false]");
        let at = point(&stage.game, "Sword", 0.5, 0.5);
        hand.down(&mut stage.game, at);
        stage.game.wait(0.6);
        hand.up(&mut stage.game, at);
        assert_eq!(stage.routes(), "Long[]");
    }
}

#[test]
fn routes_hear_the_right_button_and_the_modifiers() {
    let mut stage = stage(SWORD);
    stage.game.hold(Key::ShiftLeft);
    stage.game.click("Sword");
    stage.game.release(Key::ShiftLeft);
    stage.game.press(MouseButton::Right);
    stage.game.press(PadButton::North);
    assert_eq!(stage.routes(), "Click[true] Right[] Right[]");
}

#[test]
fn a_slider_says_once_when_it_is_let_go() {
    let volume = || showing(slider(0.0..=100.0, 0.0).step(1.0).name("Volume").width(300.0).on_release(Said));
    for hand in HANDS {
        let mut game = volume();
        let [from, by, to] = [0.1, 0.3, 0.5].map(|x| point(&game, "Volume", x, 0.5));
        hand.down(&mut game, from);
        hand.to(&mut game, by);
        hand.to(&mut game, to);
        assert!(said::<f32>(&mut game).is_empty());
        hand.up(&mut game, to);
        assert_eq!(said::<f32>(&mut game), [get::<Slider>(&game, "Volume").value()]);
    }
    for device in [KEYS, PAD] {
        let mut game = volume();
        game.hold(device.right);
        game.wait(1.0);
        assert!(said::<f32>(&mut game).is_empty());
        game.release(device.right);
        let value = get::<Slider>(&game, "Volume").value();
        assert!(value > 2.0);
        assert_eq!(said::<f32>(&mut game), [value]);
    }
    let mut game = volume();
    game.hold(PAD.right);
    game.pad(0).disconnect();
    assert_eq!(said::<f32>(&mut game), [1.0]);
}

#[test]
fn a_target_shows_whether_it_would_take_the_payload_and_focus_follows_the_drop() {
    #[derive(Clone)]
    struct Sword;
    #[derive(Clone)]
    struct Ring;
    let mut game = showing(row().gap(20.0).children((
        item("Source").draggable(Draggable::new(Sword)),
        item("Finger").on_drop(|_: Ring| Said("ring")),
        item("Hand").on_drop(|_: Sword| Said("sword")),
    )));
    let [source, finger, hand] = ["Source", "Finger", "Hand"].map(|name| point(&game, name, 0.5, 0.5));
    let both = State::DROP_TARGET | State::DROP_REFUSED;
    Hand::Finger.down(&mut game, source);
    Hand::Finger.to(&mut game, source + 20.0);
    Hand::Finger.to(&mut game, finger);
    assert_eq!(game.widget("Finger").state() & both, State::DROP_REFUSED);
    Hand::Finger.to(&mut game, hand);
    assert_eq!(game.widget("Finger").state() & both, State::empty());
    assert_eq!(game.widget("Hand").state() & both, State::DROP_TARGET);
    Hand::Finger.up(&mut game, hand);
    assert_eq!(said::<&str>(&mut game), ["sword"]);
    assert_eq!(game.focused(), Some("Hand"));
}
