//! Drag and drop.

use super::*;
use crate::common::*;

#[derive(Clone, Debug, PartialEq)]
struct Gem(u8);

fn bag() -> Element<Panel> {
    let ended = |how: &'static str| move |Gem(gem)| Said(format!("{how} {gem}"));
    column().gap(10.0).children((
        item("From").draggable(Draggable::new(Gem(7)).on_cancel(ended("cancel"))).on_drop(ended("home")),
        item("To").on_drop(ended("drop")),
        item("Picky").on_drop_if(|gem: &Gem| gem.0 > 9, ended("picky")).on_drop(Said::<u32>),
    ))
}

fn ends(game: &mut Harness) -> Vec<String> {
    game.wait(0.1);
    assert!(game.labels().iter().filter(|it| **it == "From").count() <= 1 && game.clicks().is_empty());
    said(game)
}

fn has(game: &Harness, name: &str, state: State) -> bool {
    game.widget(name).state().contains(state)
}

#[test]
fn a_pointer_drops_only_on_what_takes_the_payload() {
    for hand in HANDS {
        for (target, end) in [("To", "drop 7"), ("Picky", "cancel 7"), ("From", "cancel 7")] {
            let mut game = showing(bag());
            let (from, to) = (point(&game, "From", 0.2, 0.5), point(&game, target, 0.8, 0.5));
            hand.down(&mut game, from);
            hand.to(&mut game, to);
            assert!(
                has(&game, "From", State::DRAGGED)
                    && has(&game, target, State::DROP_TARGET) == (target == "To")
            );
            hand.up(&mut game, to);
            assert_eq!(ends(&mut game), [end]);
            assert!(!has(&game, "From", State::DRAGGED) && !has(&game, target, State::DROP_TARGET));
        }
    }
}

#[test]
fn keys_and_a_pad_pick_up_and_place() {
    for it in [KEYS, PAD] {
        let mut game = showing(bag());
        press_all(&mut game, [it.confirm, it.down, it.down, it.confirm]);
        assert_eq!((cues(&mut game).pop(), said::<String>(&mut game).len()), (Some(CueKind::Blocked), 0));
        press_all(&mut game, [it.up, it.confirm]);
        assert_eq!(ends(&mut game), ["drop 7"]);
        press_all(&mut game, [it.up, it.confirm, it.down, it.cancel]);
        assert_eq!((ends(&mut game), game.focused()), (vec!["cancel 7".into()], Some("From")));
    }
}

#[test]
fn a_drag_ends_exactly_once_whatever_happens_to_its_slot_or_screen() {
    let lifts: [fn(&mut Harness); 2] = [
        |game| {
            Hand::Mouse.down(game, point(game, "From", 0.5, 0.5));
            Hand::Mouse.to(game, point(game, "To", 0.5, 0.5));
        },
        |game| press_all(game, [PAD.confirm, PAD.down]),
    ];
    let upsets: [fn(&mut Harness); 6] = [
        |game| game.ui.player(ONE).close_all(),
        |game| game.edit("From").remove().unwrap(),
        |game| game.ui.end_level(),
        |game| game.ui.leave(ONE),
        |game| _ = game.open(Layer::MODAL, text("")),
        |game| _ = game.press(KEYS.cancel),
    ];
    for (lift, upset) in lifts.into_iter().flat_map(|lift| upsets.map(|upset| (lift, upset))) {
        let mut game = showing(bag());
        lift(&mut game);
        upset(&mut game);
        game.frame();
        game.release(MouseButton::Left);
        assert_eq!(ends(&mut game), ["cancel 7"]);
    }
}

#[test]
fn a_ghost_follows_the_pointer_and_a_click_is_still_a_click() {
    let mut game =
        showing(item("From").draggable(Draggable::new(Gem(1)).ghost(|gem| text(format!("Gem {}", gem.0)))));
    game.click("From");
    assert_eq!(game.clicks(), ["From"]);
    game.hold(MouseButton::Left);
    game.move_pointer((400.0, 300.0));
    game.move_pointer((500.0, 300.0));
    assert!(game.rect("Gem 1").center().distance(Vec2::new(500.0, 300.0)) < 1.0);
    assert_eq!(game.ui.cursor_shape(), proscenium::CursorShape::Grabbing);
}

#[test]
fn in_a_scroller_a_finger_scrolls_at_once_and_drags_after_a_rest() {
    for (rest, scrolled, due) in [(0.0, 50.0, 0), (0.4, 0.0, 1)] {
        let mut game =
            showing(scroller().name("Page").height(300.0).children((numbered(0..2), bag(), numbered(2..9))));
        let from = point(&game, "From", 0.5, 0.5);
        Hand::Finger.down(&mut game, from);
        game.wait(rest);
        Hand::Finger.up(&mut game, from - Vec2::Y * 50.0);
        assert_eq!((game.widget("Page").scroll_offset().y, said::<String>(&mut game).len()), (scrolled, due));
    }
}

#[test]
fn a_drag_to_the_edge_of_a_scroller_scrolls_it() {
    let mut game = showing(scroller().name("Page").height(300.0).children((bag(), numbered(0..20))));
    Hand::Mouse.down(&mut game, Vec2::splat(20.0));
    game.move_pointer((20.0, 295.0));
    game.wait(0.5);
    assert!(game.widget("Page").scroll_offset().y > 200.0);
}

#[test]
fn confirm_presses_a_button_inside_something_that_can_be_picked_up() {
    let mut game =
        showing(column().child(row().draggable(Draggable::new(())).child(item("Sell").autofocus(true))));
    game.press(PAD.confirm);
    assert_eq!(game.clicks(), ["Sell"]);
}

#[test]
fn a_drag_scrolls_the_page_around_sideways_shelves_until_it_ends() {
    let slot =
        |shelf, index| button(format!("{shelf}.{index}")).size(90.0, 90.0).draggable(Draggable::new(index));
    let shelf = |shelf| {
        let slots = (0..8).map(|index| slot(shelf, index));
        scroller()
            .flow(proscenium::Flow::Row)
            .scroll(proscenium::Scroll::Horizontal)
            .height(110.0)
            .extend(slots)
    };
    let mut game = showing(scroller().name("Page").size(400.0, 300.0).extend((0..20).map(shelf)));
    game.hover("0.1");
    game.hold(proscenium::MouseButton::Left);
    game.move_pointer((200.0, 290.0));
    game.wait(1.0);
    game.press(Key::Escape);
    let offset = game.widget("Page").scroll_offset().y;
    game.wait(0.5);
    assert!(offset > 400.0 && game.widget("Page").scroll_offset().y == offset, "{offset}");
}

#[test]
fn no_tooltip_opens_over_what_a_pad_carries_and_cancel_takes_focus_back() {
    let mut game = showing(
        column().children((item("From").draggable(Draggable::new(Gem(7))), item("To").tooltip("About"))),
    );
    [PadButton::South, PadButton::DPadDown].into_iter().for_each(|button| _ = game.press(button));
    game.wait(1.0);
    assert!(game.focused() == Some("To") && !game.labels().contains(&"About"));
    game.press(PadButton::East);
    assert_eq!(game.focused(), Some("From"));
}
