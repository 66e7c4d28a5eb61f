//! Editing text.

use proscenium::{Chord, InputEvent, Modifiers, TextKind};

use super::*;
use crate::common::*;

fn editing(field: Element<TextField>) -> Harness {
    let mut game = showing(field.name("It").on_commit(Said));
    press_all(&mut game, [Key::Enter]);
    game
}

fn ctrl(key: Key) -> Chord {
    Chord::new(Modifiers::CTRL, key)
}

fn shift(key: Key) -> Chord {
    Chord::new(Modifiers::SHIFT, key)
}

/// The text with its caret, or with brackets round its selection.
fn draft(game: &Harness) -> String {
    let field = get::<TextField>(game, "It");
    let (text, at) = (field.text(), field.selection());
    let marked = if at.is_empty() { "|".into() } else { format!("[{}]", &text[at.clone()]) };
    [&text[..at.start], &marked, &text[at.end..]].concat()
}

fn assert_steps(game: &mut Harness, steps: &[(Chord, &str)]) {
    for &(chord, due) in steps {
        game.press(chord);
        assert_eq!(draft(game), due, "after {chord}");
    }
}

#[test]
fn the_caret_moves_and_deletes_by_grapheme() {
    let mut game = editing(text_field("e\u{301}👩‍👩‍👧🇯🇵"));
    assert_steps(
        &mut game,
        &[
            (LEFT.into(), "|e\u{301}👩‍👩‍👧🇯🇵"),
            (RIGHT.into(), "e\u{301}|👩‍👩‍👧🇯🇵"),
            (shift(RIGHT), "e\u{301}[👩‍👩‍👧]🇯🇵"),
            (Key::End.into(), "e\u{301}👩‍👩‍👧🇯🇵|"),
            (Key::Backspace.into(), "e\u{301}👩‍👩‍👧|"),
            (Key::Home.into(), "|e\u{301}👩‍👩‍👧"),
            (Key::Delete.into(), "|👩‍👩‍👧"),
        ],
    );
}

#[test]
fn words_the_clipboard_and_undo() {
    let mut game = editing(text_field("don't stop, now"));
    assert_steps(
        &mut game,
        &[
            (Key::Home.into(), "|don't stop, now"),
            (ctrl(RIGHT), "don't| stop, now"),
            (Chord::new(Modifiers::CTRL | Modifiers::SHIFT, RIGHT), "don't[ stop], now"),
            (ctrl(Key::KeyX), "don't|, now"),
            (Key::End.into(), "don't, now|"),
            (ctrl(Key::KeyV), "don't, now stop|"),
            (ctrl(Key::Backspace), "don't, now |"),
            (ctrl(Key::KeyZ), "don't, now stop|"),
            (ctrl(Key::KeyZ), "don't, now|"),
            (ctrl(Key::KeyY), "don't, now stop|"),
            (ctrl(Key::KeyA), "[don't, now stop]"),
        ],
    );
    ["a", "b", " ", "c"].into_iter().for_each(|letter| _ = game.type_text(letter));
    assert_steps(&mut game, &[(ctrl(Key::KeyZ), "ab|"), (ctrl(Key::KeyZ), "[don't, now stop]")]);
}

#[test]
fn shortcuts_follow_the_letters_on_the_keyboard() {
    let mut game = editing(text_field("abc"));
    game.press(Key::End);
    game.send(InputEvent::KeyLegend(Key::KeyQ, 'a'));
    game.send(InputEvent::KeyLegend(Key::KeyX, 'ч'));
    assert_steps(&mut game, &[(ctrl(Key::KeyQ), "[abc]"), (ctrl(Key::KeyX), "|")]);
}

#[test]
fn filters_and_limits_keep_what_fits() {
    let cases = [
        (TextKind::Integer, 99, "-1a-2.5", "-125"),
        (TextKind::Decimal, 99, "1,5.0", "1.50"),
        (TextKind::Alphanumeric, 99, "Zoe\u{308} _9 Ж!", "Zoe\u{308}9Ж"),
        (TextKind::Email, 99, "a b@c@d", "ab@cd"),
        (TextKind::Any, 2, "e\u{301}🇯🇵x", "e\u{301}🇯🇵"),
        (TextKind::Any, 99, "\u{FEFF}a\r\nb\tc\0\r\n", "a b c"),
    ];
    for (kind, length, typed, due) in cases {
        let mut game = editing(text_field("").kind(kind).max_length(length));
        game.type_text(typed);
        assert_eq!(get::<TextField>(&game, "It").text(), due);
    }
    let mut game = editing(text_field("42").kind(TextKind::Integer));
    game.type_text("x");
    assert_eq!((draft(&game), cues(&mut game).pop()), ("[42]".into(), Some(CueKind::Blocked)));
}

#[test]
fn a_paste_of_a_megabyte_is_cut_and_can_be_undone() {
    for (lines, pasted) in [(1, "é".repeat(1 << 19)), (4, "word word\r\n".repeat(100_000))] {
        let mut game = editing(text_field("").lines(lines));
        game.ui.clipboard().set_text(&pasted);
        game.press(ctrl(Key::KeyV));
        assert_eq!(get::<TextField>(&game, "It").text().len(), TextField::MAX_BYTES);
        assert!(cues(&mut game).contains(&CueKind::Blocked));
        assert_steps(&mut game, &[(ctrl(Key::KeyZ), "|")]);
    }
}

#[test]
fn a_password_is_never_copied_labelled_or_composed() {
    let mut game = editing(text_field("open sesame").kind(TextKind::Password).placeholder("Password"));
    press_all(&mut game, [ctrl(Key::KeyC), ctrl(Key::KeyX)]);
    assert_eq!((game.ui.clipboard().text(), game.labels()), (Some(String::new()), vec!["Password"]));
    assert!(!game.ui.text_input().unwrap().wants_ime);
    assert_steps(&mut game, &[(Key::End.into(), "open sesame|"), (ctrl(LEFT), "|open sesame")]);
}

#[test]
fn a_read_only_field_is_only_copied() {
    let mut game = editing(text_field("KITE").read_only(true));
    press_all(&mut game, [Key::Backspace.into(), ctrl(Key::KeyX), ctrl(Key::KeyV)]);
    game.type_text("x");
    assert_eq!(
        (draft(&game), game.ui.clipboard().text(), game.ui.text_input().unwrap().wants_ime),
        ("[KITE]".into(), Some("KITE".into()), false)
    );
}

#[test]
fn several_lines_are_walked_as_they_wrap() {
    let mut game = editing(text_field("one two three four\nx\nfive six").lines(3).width(150.0));
    assert_steps(
        &mut game,
        &[
            (UP.into(), "one two three four\nx|\nfive six"),
            (UP.into(), "one two three four|\nx\nfive six"),
            (Key::Home.into(), "one two three |four\nx\nfive six"),
            (UP.into(), "|one two three four\nx\nfive six"),
            (Key::End.into(), "one two three| four\nx\nfive six"),
            (Key::Enter.into(), "one two three\n| four\nx\nfive six"),
            (ctrl(Key::End), "one two three\n four\nx\nfive six|"),
        ],
    );
    assert!(game.rect("It").encloses(game.ui.text_input().unwrap().caret));
    game.press(ctrl(Key::Enter));
    assert_eq!(said::<String>(&mut game).len(), 1);
}

#[test]
fn a_pointer_places_the_caret_and_selects() {
    let field = || showing(text_field("one two three").name("It").width(300.0));
    let at = |x| Vec2::new(x, 20.0);
    for hand in HANDS {
        let mut game = field();
        for due in ["one t|wo three", "one [two] three", "[one two three]"] {
            hand.click_at(&mut game, at(55.0));
            assert_eq!(draft(&game), due);
        }
    }
    let mut game = field();
    Hand::Mouse.down(&mut game, at(44.0));
    Hand::Mouse.up(&mut game, at(700.0));
    assert_eq!(
        (draft(&game), game.ui.cursor_shape()),
        ("one[ two three]".into(), proscenium::CursorShape::Arrow)
    );
    game.hold(Key::ShiftLeft);
    game.click_at(at(13.0));
    assert_eq!(
        (draft(&game), game.ui.cursor_shape()),
        ("[one] two three".into(), proscenium::CursorShape::Text)
    );
}

#[test]
fn a_long_line_scrolls_to_its_caret_and_the_game_can_replace_it_mid_edit() {
    let mut game = editing(text_field("").width(120.0));
    game.type_text(&"wide ".repeat(30));
    assert!(game.rect("It").encloses(game.ui.text_input().unwrap().caret));
    edit::<TextField>(&mut game, "It").set_text("é");
    game.type_text("!");
    assert_eq!(draft(&game), "é!|");
}

#[test]
fn random_editing_never_panics_and_undoes_to_the_start() {
    let texts =
        ["a", " ", "e\u{301}", "\u{301}", "🇯", "🇵", "👩‍👩‍👧", "שלום", "\n", "\u{200D}", "ffi", "\u{2029}"];
    let keys = [
        LEFT,
        RIGHT,
        UP,
        DOWN,
        Key::Home,
        Key::End,
        Key::Backspace,
        Key::Delete,
        Key::KeyX,
        Key::KeyV,
        Key::KeyZ,
        Key::KeyY,
    ];
    for seed in 0..12 {
        let (mut random, kind) =
            (fastrand::Rng::with_seed(seed), if seed % 4 == 3 { TextKind::Password } else { TextKind::Any });
        let mut game = editing(text_field("start").lines(1 + seed as u32 % 2 * 2).width(90.0).kind(kind));
        for _ in 0..120 {
            match random.u8(..6) {
                0 | 1 => game.type_text(random.choice(texts).unwrap()),
                2 => game.click_at((random.f32() * 80.0 + 5.0, random.f32() * 30.0 + 5.0)),
                _ => game.press(Chord::new(
                    Modifiers::from_bits_truncate(random.u8(..4)),
                    random.choice(keys).unwrap(),
                )),
            };
        }
        press_all(&mut game, [ctrl(Key::KeyZ); 120]);
        assert_eq!(get::<TextField>(&game, "It").text(), "start", "seed {seed}");
    }
}
