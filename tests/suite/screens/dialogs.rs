use proscenium::{Rect, prelude::*, testing::Harness};

use crate::common::*;

#[test]
fn focus_starts_on_the_safe_choice_and_cancel_picks_it() {
    let kinds = [
        (Dialog::ok("Title", "Body"), &["OK"][..], Answer::Ok),
        (Dialog::ok_cancel("Title", "Body"), &["OK", "Cancel"], Answer::Cancel),
        (Dialog::yes_no("Title", "Body"), &["Yes", "No"], Answer::No),
        (Dialog::yes_no_cancel("Title", "Body"), &["Yes", "No", "Cancel"], Answer::Cancel),
    ];
    for (dialog, buttons, safe) in kinds {
        for key in [Key::Enter, Key::Escape] {
            let mut game = Harness::new(800, 600);
            game.ui.player(ONE).open(None, dialog.clone());
            assert_eq!(game.focused(), buttons.last().copied());
            assert_eq!(game.labels(), [&["Title", "Body"], buttons].concat());
            game.walk(&[key, key]);
            assert_eq!((game.drain::<Answer>(), game.labels().len()), (vec![safe], 0));
        }
    }
}

#[test]
fn a_custom_dialog_reports_its_own_type_with_its_player() {
    #[derive(Debug, PartialEq)]
    struct Slot(Option<u32>);

    let mut game = Harness::new(800, 600);
    let dialog = (1..=4).fold(Dialog::new("Save", "", Slot(None)), |dialog, slot| {
        dialog.button(format!("Slot {slot}"), Slot(Some(slot)))
    });
    game.ui.player(TWO).take_keyboard().open(None, dialog);
    game.walk(&[DOWN, DOWN, Key::Enter]);
    let reports: Vec<_> = game.ui.drain_messages::<Slot>().map(|it| (it.player, it.value)).collect();
    assert_eq!(reports, [(TWO, Slot(Some(3)))]);
}

#[test]
fn a_dialog_reports_once_however_it_is_removed() {
    let ways: [fn(&mut Ui, ScreenId); 4] = [
        |ui, dialog| ui.close(dialog),
        |ui, _| ui.player(ONE).close_all(),
        |ui, _| ui.end_level(),
        |ui, _| ui.leave(ONE),
    ];
    for remove in ways {
        for (click, answer) in [(false, Answer::Dismissed), (true, Answer::Yes)] {
            let mut game = Harness::new(800, 600);
            let dialog = Screen::from(Dialog::yes_no("Quit?", "")).transition(Transition::fade(0.2));
            let dialog = game.open(Layer::MODAL, dialog);
            game.wait(0.5);
            if click {
                game.click("Yes");
            }
            remove(&mut game.ui, dialog);
            remove(&mut game.ui, dialog);
            game.wait(0.5);
            assert_eq!(game.drain::<Answer>(), [answer]);
        }
    }
}

#[test]
fn a_long_body_leaves_the_buttons_on_screen() {
    let mut game = Harness::new(360, 300);
    game.open(Layer::MODAL, Dialog::yes_no("Terms", "Many words. ".repeat(400)));
    let window = Rect::new(0.0, 0.0, 360.0, 300.0);
    assert!(["Terms", "Yes", "No"].iter().all(|name| window.encloses(game.rect(name))));
}

#[test]
fn a_dialog_with_a_controller_of_the_games_still_answers() {
    struct Chime;
    impl Controller for Chime {
        fn opened(&mut self, cx: &mut ScreenCx) {
            cx.send("chime");
        }

        fn message(&mut self, _: &mut ScreenCx, _: &proscenium::Message) -> Reply {
            Reply::Take
        }
    }
    let mut game = proscenium::testing::Harness::new(800, 600);
    game.open(Layer::MODAL, Screen::from(Dialog::yes_no("Quit?", "")).controller(Chime));
    game.click("Yes");
    assert_eq!((game.drain::<Answer>(), game.drain::<&str>()), (vec![Answer::Yes], vec!["chime"]));
}
