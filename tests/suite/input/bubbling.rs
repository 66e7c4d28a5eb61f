use proscenium::{ButtonState, MouseButton, prelude::*, testing::Harness, widget::*};

use crate::{common::*, diary::Diary};

/// Writes its name for each event that `hears` picks, and gives its reply to those.
struct Ear {
    name: &'static str,
    hears: fn(&Event) -> bool,
    reply: Reply,
    diary: Diary,
}

impl Widget for Ear {
    fn event(&mut self, _: &mut EventCx, event: &Event) -> Reply {
        if !(self.hears)(event) {
            return Reply::Pass;
        }
        self.diary.write(self.name);
        self.reply
    }
}

fn drag(game: &mut Harness) {
    game.hover("A");
    game.hold(MouseButton::Left);
    game.move_pointer((100.0, 30.0));
}

#[test]
fn events_bubble_from_their_target_until_a_widget_stops_them() {
    type Case = (fn(&Event) -> bool, fn(&mut Harness));
    let cases: [Case; 7] = [
        (|it| matches!(it, Event::PointerMoved(_)), |game| _ = game.hover("A")),
        (|it| matches!(it, Event::PointerDown(_)), |game| _ = game.click("Plate")),
        (|it| matches!(it, Event::DragStarted(_)), drag),
        (|it| matches!(it, Event::Wheel(_)), |game| _ = (game.hover("A"), game.scroll(1.0))),
        (|it| matches!(it, Event::Input(_, ButtonState::Pressed)), |game| _ = game.press(Key::KeyX)),
        (|it| *it == Event::FocusLost, |game| _ = game.press(DOWN)),
        (|it| *it == Event::Action(Action::DOWN), |game| _ = game.press(DOWN)),
    ];
    for (index, (hears, act)) in cases.into_iter().enumerate() {
        for (reply, expected) in [(Reply::Pass, "inner, outer"), (Reply::Take, "inner")] {
            let diary = Diary::default();
            let ear = |name| Ear { name, hears, reply, diary: diary.clone() }.into_element();
            let content = menu(&["A", "B"]).child(block("Plate", 120.0, 40.0).background(Color::BLACK));
            let mut game = showing(ear("outer").child(ear("inner").child(content)));
            act(&mut game);
            assert_eq!(diary.take(), expected, "case {index}");
        }
    }
}

#[test]
fn a_widget_that_takes_a_direction_keeps_focus_where_it_is() {
    let hears = |event: &Event| *event == Event::Action(Action::DOWN);
    let fence = Ear { name: "fence", hears, reply: Reply::Take, diary: Diary::default() };
    let mut game = showing(column().children((item("A"), fence.into_element().child(item("B")), item("C"))));
    assert_eq!(game.walk(&[DOWN, DOWN, UP]), "B B A");
}
