//! What a system does to a game. `drawing::faults` has those of the GPU.

use std::time::Duration;

use proscenium::{prelude::*, testing::Harness};

use crate::{common::*, editor::Project};

/// With a transition, a repeat and a toast under way.
fn busy() -> Harness {
    let mut game = showing(column().children(numbered(0..12)));
    game.hold(DOWN);
    game.ui.player(ONE).toast("Saved");
    game.open(Layer::GAME, Screen::new(text("Hud").anchor(Anchor::CENTER)).transition(Transition::fade(0.3)));
    game.frame();
    game
}

#[test]
fn a_jump_of_an_hour_ends_what_is_under_way_and_repeats_a_key_only_a_few_times() {
    let mut game = busy();
    game.ui.update(Duration::from_secs(3600));
    assert_eq!(game.focused(), Some("5"));
    game.release(DOWN);
    game.wait(10.0);
    assert!(!game.labels().contains(&"Saved") && !game.ui.needs_frame());
}

#[test]
fn a_frame_of_no_length_or_a_senseless_one_moves_nothing() {
    let expected = busy().render();
    for dt in [0.0, -1.0, f32::NEG_INFINITY, f32::NAN] {
        let mut game = busy();
        (0..50).for_each(|_| game.ui.update(Frame::new(dt)));
        assert_eq!(difference(&game.render(), &expected), 0, "{dt}");
        game.wait(3.0);
        assert_eq!(game.focused(), Some("11"));
    }
}

#[test]
fn a_file_that_vanishes_leaves_its_screen_and_is_taken_up_again() {
    for vanishing in ["main.dui", "card.dui"] {
        let project = Project::new("Column { /card { } }", &[("card.dui", "Button { Text = \"Old\" }")]);
        let (mut library, path) = (project.library(), project.0.path().join(vanishing));
        let mut game = showing(library.load("main.dui").unwrap().instance());
        let text = std::fs::read_to_string(&path).unwrap();
        std::fs::remove_file(&path).unwrap();
        // Only one that another file needs is an error.
        assert_eq!(game.ui.reload(&mut library).is_err(), vanishing == "card.dui");
        assert_eq!(game.focused(), Some("Old"));

        project.save(vanishing, &text);
        project.save("card.dui", "Button { Text = \"New\" }");
        game.ui.reload(&mut library).unwrap();
        game.frame();
        assert_eq!(game.labels(), ["New"]);
    }
}
