//! Streams of pointer events.

use proscenium::{ButtonState, InputEvent, MouseButton, prelude::*, testing::Harness, widget::*};

use super::{cells, cost};
use crate::common::*;

fn move_to(game: &mut Harness, x: f32, y: f32) -> bool {
    game.ui.handle(&InputEvent::PointerMoved(Vec2::new(x, y))).consumed
}

fn hold_mouse(game: &mut Harness) {
    _ = game.ui.handle(&InputEvent::Mouse(MouseButton::Left, ButtonState::Pressed));
}

#[test]
fn many_moves_of_a_scrollbar_cost_what_one_does() {
    let [one, many] = [1, 133].map(|moves| {
        let rows = list(
            (0..100_000).collect(),
            |row: &u32| *row,
            || button(""),
            |button, row| _ = button.set_label(row.to_string()),
        );
        let mut game = showing(rows.name("List").row_height(40.0).size(300.0, 600.0).padding(0.0));
        move_to(&mut game, 294.0, 12.0);
        hold_mouse(&mut game);
        let counts = cost(&mut game, |game| {
            for step in 1..=moves {
                assert!(move_to(game, 294.0, 12.0 + 266.0 * step as f32 / moves as f32));
            }
        });
        (counts, game.widget("List").downcast::<List<u32>>().unwrap().in_view())
    });
    assert_eq!(one, many);
    assert!(one.1.start > 40_000);
}

#[test]
fn each_move_gets_its_answer_though_nothing_is_drawn_between_them() {
    let mut game = cells(40);
    let row = game.rect("#0").center().y;
    let counts = cost(&mut game, |game| {
        for index in 0..40 {
            let label = game.widget(&format!("#{index}"));
            let (button, x) = (label.parent().unwrap().id(), label.rect().center().x);
            assert!(move_to(game, x, row));
            assert!(game.ui.get(button).unwrap().state().contains(State::HOVERED | State::FOCUSED));
        }
    });
    assert!(counts.paints <= 45, "{counts:?}");
}

#[test]
fn a_move_sees_what_the_game_has_changed_since_the_last() {
    let mut game = Harness::new(200, 200);
    game.open(
        Layer::GAME,
        stack().child(block("Box", 50.0, 50.0).anchor(Anchor::TOP_LEFT).background(Color::WHITE)),
    );
    assert!(!move_to(&mut game, 100.0, 10.0));
    game.edit("Box").set_width(150.0);
    assert!(move_to(&mut game, 101.0, 10.0));
}

/// It moves itself to keep its corner under the pointer.
struct Grip;

impl Widget for Grip {
    fn interaction(&self) -> Interaction {
        Interaction::Area
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        if let Event::PointerMoved(pointer) = event
            && pointer.button.is_some()
        {
            let (id, offset) = (cx.id(), cx.style().offset + pointer.position);
            cx.defer(move |tree| _ = tree.edit(id).unwrap().set_offset(offset));
        }
        Reply::Take
    }
}

#[test]
fn a_widget_that_follows_the_pointer_hears_each_move_from_where_it_is() {
    let mut game = showing(
        stack()
            .size(400.0, 400.0)
            .child(Element::new(Grip).name("Grip").size(20.0, 20.0).anchor(Anchor::TOP_LEFT)),
    );
    move_to(&mut game, 5.0, 5.0);
    hold_mouse(&mut game);
    for x in 6..=100 {
        move_to(&mut game, x as f32, 5.0);
    }
    assert_eq!(game.rect("Grip").min, Vec2::new(100.0, 5.0));
}
