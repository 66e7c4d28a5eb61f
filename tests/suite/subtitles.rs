//! Subtitles and the captions of sounds.

use proscenium::{Subtitle, SubtitleSettings, testing::Harness};

use crate::{common::*, players::couch};

fn lines(game: &mut Harness, after: f32) -> String {
    game.wait(after);
    game.labels().join("|").replace(['\u{2068}', '\u{2069}'], "")
}

fn change(game: &mut Harness, change: impl FnOnce(&mut SubtitleSettings)) {
    let mut settings = game.ui.subtitle_settings();
    change(&mut settings);
    game.ui.set_subtitle_settings(settings);
    game.frame();
}

fn talking() -> Harness {
    let mut game = Harness::new(1280, 720);
    game.ui.show_subtitle(Subtitle::new("Halt.").speaker("Warden").seconds(1.0));
    game.ui.show_subtitle(Subtitle::new("No.").delay(0.5).seconds(1.0));
    game
}

#[test]
fn speech_takes_turns_and_sounds_do_not_wait() {
    let mut game = talking();
    game.ui.show_subtitle(Subtitle::sound("Steps").seconds(0.5));
    let seen = [0.1, 0.6, 0.5, 0.5, 1.0].map(|after| lines(&mut game, after));
    assert_eq!(seen, ["[Steps]|Warden: Halt.", "Warden: Halt.", "", "No.", ""]);
    game.wait(1.0);
    assert!(!game.ui.has_subtitles() && game.ui.next_frame_in().is_none());
    game.assert_no_diagnostics();
}

#[test]
fn they_take_no_input_and_let_the_loop_sleep_until_the_next() {
    let mut game = talking();
    game.wait(0.5);
    assert!(game.ui.player(ONE).gameplay_allowed() && !game.click_at((640.0, 630.0)).consumed);
    game.frame();
    let due = game.ui.next_frame_in().unwrap().as_secs_f32();
    assert!((0.4..0.6).contains(&due), "{due}");
}

#[test]
fn they_are_paused_skipped_interrupted_and_end_with_the_level() {
    let mut game = talking();
    game.ui.set_subtitles_paused(true);
    assert_eq!(lines(&mut game, 5.0), "");
    game.ui.set_subtitles_paused(false);
    assert_eq!(lines(&mut game, 0.1), "Warden: Halt.");
    game.ui.skip_subtitle();
    assert_eq!(lines(&mut game, 0.7), "No.");
    game.ui.show_subtitle(Subtitle::new("Run!").interrupting());
    assert_eq!(lines(&mut game, 0.1), "Run!");
    game.ui.set_subtitles_paused(true);
    game.ui.end_level();
    game.ui.show_subtitle(Subtitle::new("Later"));
    assert_eq!(lines(&mut game, 0.5), "Later");
}

#[test]
fn hidden_speech_keeps_its_time() {
    let mut game = talking();
    change(&mut game, |settings| settings.shows_speech = false);
    assert_eq!(lines(&mut game, 1.6), "");
    change(&mut game, |settings| settings.shows_speech = true);
    assert_eq!(lines(&mut game, 0.1), "No.");
}

#[test]
fn a_players_name_stays_text() {
    let mut game = Harness::new(1280, 720);
    game.ui.show_subtitle(Subtitle::new("<b>{ $x }</b>").speaker("<img=a/>{"));
    assert_eq!(lines(&mut game, 0.1), "<img=a/>{: <b>{ $x }</b>");
    game.assert_no_diagnostics();
}

#[test]
fn a_long_line_at_the_largest_size_stays_in_the_safe_area() {
    let (mut game, words) = (Harness::new(1280, 720), "The gate is open. ".repeat(8));
    game.ui.set_safe_insets((100.0, 80.0));
    game.ui.show_subtitle(Subtitle::new(words.clone()));
    game.frame();
    let small = game.widget(&words).pixel_rect();
    change(&mut game, |settings| settings.scale = 2.0);
    let large = game.widget(&words).pixel_rect();
    assert!(large.height() > 2.0 * small.height(), "{small:?} {large:?}");
    assert!(large.min.x >= 100.0 && large.max.x <= 1180.0 && large.max.y <= 640.0, "{large:?}");
}

#[test]
fn a_players_own_lines_show_in_their_half_and_leave_with_them() {
    let mut game = couch();
    game.ui.show_subtitle(Subtitle::new("Mine").for_player(TWO));
    game.frame();
    let half = game.ui.player(TWO).viewport();
    assert!(half.contains(game.widget("Mine").pixel_rect().center()));
    game.ui.leave(TWO);
    assert_eq!((lines(&mut game, 0.3).as_str(), game.ui.players().len()), ("", 1));
}

#[test]
fn a_flood_is_bounded_and_reported() {
    let mut game = Harness::new(1280, 720);
    for index in 0..2000 {
        game.ui.show_subtitle(Subtitle::new("Again").seconds(f32::NAN));
        game.ui.show_subtitle(Subtitle::sound(index.to_string()).direction(f32::INFINITY));
    }
    assert_eq!(lines(&mut game, 0.1), "[1997]|[1998]|[1999]");
    assert!(game.diagnostics()[0].message.contains("1024 subtitles"));
}

#[test]
fn everyones_lines_never_run_through_a_players_own() {
    for (mut game, due) in [(couch(), "All|Mine|All"), (Harness::new(800, 600), "All|Mine")] {
        game.ui.show_subtitle(Subtitle::new("All").seconds(9.0));
        game.ui.show_subtitle(Subtitle::new("Mine").for_player(ONE).seconds(1.0));
        assert_eq!(lines(&mut game, 0.5), due);
        let mine = game.widget("Mine");
        let above =
            mine.ancestors().find(|it| it.name() == Some("Subtitles")).unwrap().children().next().unwrap();
        assert!(above.pixel_rect().max.y <= mine.pixel_rect().min.y);
        assert_eq!(lines(&mut game, 1.0), "All");
    }
}

#[test]
fn clearing_drops_the_line_that_shows_and_those_that_wait() {
    let mut game = talking();
    assert!(lines(&mut game, 0.1).contains("Halt."));
    game.ui.clear_subtitles();
    assert_eq!([lines(&mut game, 0.5), lines(&mut game, 1.3)], ["", ""]);
}
