//! Right-to-left layouts.

use proscenium::{PadAxis, ReadingDirection, Scroll, Track, prelude::*};

use super::*;
use crate::{
    common::*,
    controls::{HANDS, Said, get, point, said},
};

fn mirrored<W: ?Sized>(tree: Element<W>) -> Harness {
    let mut game = with_fonts(showing(tree));
    game.ui.set_language(language("ar"));
    game.frame();
    game
}

#[test]
fn every_box_lies_opposite_to_where_it_did() {
    let tree = || {
        column().width(500.0).padding([30.0, 0.0, 4.0, 0.0]).children((
            row().gap(6.0).children((item("A"), item("B").margin([20.0, 0.0, 0.0, 0.0]), text("words"))),
            grid([Track::Auto, Track::Share(1.0)]).children((block("C", 30.0, 9.0), block("D", 40.0, 9.0))),
            stack().height(20.0).child(
                block("E", 10.0, 10.0).anchor(Anchor::LEFT).offset((12.0, 0.0)).translation((6.0, 0.0)),
            ),
            labelled("Slider", slider(0.0..=10.0, 3.0)),
            labelled("Toggle", toggle(true)),
            checkbox("Box", true),
            labelled("Spin", spin_box(0.0..=9.0, 1.0)),
            labelled("Picker", picker(["A", "B"], 0)),
            labelled("Dropdown", dropdown(["A", "B"], 0)),
            tabs().page("One", column()).page("Other", column()),
            scroller().scroll(Scroll::Horizontal).child(row().extend(numbered(0..9))),
        ))
    };
    let (mut plain, mut game) = (showing(tree().name("All")), mirrored(tree().name("All")));
    [&mut plain, &mut game].into_iter().for_each(|it| it.wait(0.5));
    for (before, after) in plain.widget("All").subtree().zip(game.widget("All").subtree()) {
        let (was, is) = (before.rect(), after.rect());
        let is_opposite =
            (800.0 - was.max.x - is.min.x).abs() <= 1.0 && (was.size() - is.size()).length() <= 1.0;
        // The shoulder buttons stay where the hands are.
        let is_prompt = before.ancestors().chain([before]).any(|it| it.downcast::<Prompt>().is_some());
        assert!(is_opposite || is_prompt || !before.is_shown(), "{:?}: {was:?}, {is:?}", before.label());
    }
}

#[test]
fn tab_goes_leftwards_and_arrows_go_where_they_point() {
    let mut game = mirrored(row().children(["A", "B", "C"].map(item)));
    assert_eq!(game.focused(), Some("A"));
    assert_eq!(game.walk(&[Key::Tab, LEFT, RIGHT, RIGHT]), "B C B A");
    assert!(game.rect("A").min.x > game.rect("C").min.x);
}

#[test]
fn a_subtree_can_stay_as_it_is() {
    let keys = row().reading_direction(ReadingDirection::LeftToRight).children(["A", "B"].map(item));
    let mut game = mirrored(row().children((keys, item("C"))));
    assert_eq!(["C", "A", "B"].map(|name| game.rect(name).min.x), [440.0, 560.0, 680.0]);
}

#[test]
fn a_slider_and_a_picker_grow_to_the_left() {
    let mut game = mirrored(column().width(300.0).children((
        slider(0.0..=10.0, 5.0).step(1.0).name("Slider").on_change(Said),
        picker(["A", "B", "C"], 1).name("Picker").on_change(Said),
    )));
    game.walk(&[LEFT, RIGHT, DOWN, LEFT]);
    assert_eq!((said::<f32>(&mut game), said::<usize>(&mut game)), (vec![6.0, 5.0], vec![2]));
    for hand in HANDS {
        for (name, x) in [("Slider", 0.01), ("Slider", 0.99), ("Picker", 0.97), ("Picker", 0.03)] {
            let at = point(&game, name, x, 0.5);
            hand.click_at(&mut game, at);
        }
        assert_eq!((said::<f32>(&mut game), said::<usize>(&mut game)), (vec![10.0, 0.0], vec![1, 2]));
    }
}

#[test]
fn the_left_shoulder_turns_to_the_tab_on_the_left() {
    let mut game =
        mirrored(tabs().width(500.0).page("One", item("A")).page("Two", item("B")).page("Three", item("C")));
    game.press(PadButton::LeftShoulder);
    assert_eq!(game.focused(), Some("B"));
    assert!(game.rect("Two").min.x < game.rect("One").min.x);
}

#[test]
fn a_row_scrolls_from_its_right_end() {
    let mut game = mirrored(
        scroller()
            .name("Scroller")
            .scroll(Scroll::Horizontal)
            .width(300.0)
            .child(row().extend(numbered(0..9))),
    );
    assert!((790.0..=800.0).contains(&game.rect("0").max.x));
    game.walk(&[LEFT; 8]);
    game.wait(1.0);
    assert!((500.0..520.0).contains(&game.rect("8").min.x));
    let before = game.rect("8").min.x;
    game.pad(0).tilt(PadAxis::RightX, 1.0);
    game.wait(0.2);
    assert!(game.rect("8").min.x < before - 20.0);
}

#[test]
fn arrows_move_a_caret_where_they_point() {
    for words in ["الباب", "Gate"] {
        let mut game = mirrored(text_field(words).name("Field").width(200.0));
        game.press(Key::Enter);
        let [inwards, outwards] = if words.is_ascii() { [LEFT, RIGHT] } else { [RIGHT, LEFT] };
        game.walk(&[Key::End, inwards, inwards, outwards]);
        game.type_text("1");
        let typed = get::<TextField>(&game, "Field").text().to_owned();
        assert_eq!(typed.chars().rev().position(|it| it == '1'), Some(1), "{typed}");
    }
}

#[test]
fn a_players_name_does_not_turn_the_sentence_around_it() {
    let sentence = tr("won").or("{ $name } won 3 times!").arg("name", "\u{202E}القلعة");
    let mut game = with_fonts(showing(text(sentence).name("Text")));
    let (layout, shown) = (layout(&mut game, "Text"), game.widget("Text").label().unwrap());
    let lefts = ["ق", "w", "n", "3", "!"].map(|part| layout.caret(shown.find(part).unwrap()).min.x);
    assert!(lefts.is_sorted(), "{lefts:?}");
}

#[test]
fn the_cursor_lies_at_the_right_of_its_target() {
    let mut game = mirrored(item("A"));
    game.open(Layer::MODAL, Screen::new(item("B")).cursor(true));
    game.press(DOWN);
    game.wait(1.0);
    let (cursor, rect) = (game.ui.player(ONE).cursor_position().unwrap(), game.rect("B"));
    assert!(cursor.x >= rect.max.x && cursor.y == rect.center().y, "{cursor}");
}

#[test]
fn a_name_in_a_span_does_not_either() {
    let mut game = with_fonts(showing(rich_spans(["\u{202E}Wren", " won 3"]).name("Text")));
    let english = layout(&mut game, "Text");
    assert!((0..10).map(|at| english.caret(at).min.x).is_sorted());
    assert!(
        layout(&mut mirrored(rich_spans(["Wren", " افتح الباب!"]).name("Text")), "Text").is_right_to_left()
    );
}

#[test]
fn a_field_that_overflows_shows_its_start() {
    let mut game =
        mirrored(text_field("A long name that does not fit in the box").name("Field").width(150.0));
    assert!((0.0..20.0).contains(&layout(&mut game, "Field").caret(0).min.x));
}
