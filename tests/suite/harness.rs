//! The public test tools must fail when they should.

use proscenium::{
    Game, GameCx, Image,
    prelude::*,
    testing::{Session, SnapshotError, Snapshots},
};

use crate::common::*;

fn grey(level: u8) -> Image {
    picture(4, 4, |x, y| if (x, y) == (1, 2) { [level, level, level, 255] } else { [90, 90, 90, 255] })
}

#[test]
fn a_snapshot_fails_until_it_is_accepted_and_then_only_past_its_tolerance() {
    let folder =
        std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("snapshots-{}", std::process::id()));
    let snapshots = Snapshots::new(&folder).update(false);
    assert!(matches!(snapshots.check("a", &grey(100)), Err(SnapshotError::Missing { new }) if new.exists()));
    assert!(!folder.join("a.png").exists());

    snapshots.clone().update(true).assert("a", &grey(100));
    snapshots.assert("a", &grey(102));
    assert!(!folder.join("a.new.png").exists());

    let Err(SnapshotError::Different { pixels: 1, worst: 3, diff, .. }) = snapshots.check("a", &grey(103))
    else {
        panic!("a difference of 3 was not reported");
    };
    let diff = Image::open(diff).unwrap();
    assert_eq!((diff.pixel(1, 2), diff.pixel(0, 0)), (Some([255, 0, 255, 255]), Some([30, 30, 30, 255])));
    snapshots.clone().tolerance(3).assert("a", &grey(103));
    snapshots.clone().allowed_pixels(1).assert("a", &grey(255));
    assert!(matches!(
        snapshots.check("a", &picture(1, 1, |_, _| [0; 4])),
        Err(SnapshotError::Resized { .. })
    ));
    std::fs::remove_dir_all(folder).unwrap();
}

#[test]
#[should_panic(expected = "the labels on screen are [\"Play\", \"Quit\"]")]
fn clicking_what_is_not_there_lists_what_is() {
    showing(menu(&["Play", "Quit"])).click("Options");
}

#[test]
#[should_panic(expected = "\"Play\" cannot be clicked: another screen covers it")]
fn clicking_behind_a_dialog_fails() {
    let mut game = showing(menu(&["Play"]));
    game.open(Layer::MODAL, item("Ok"));
    game.click("Play");
}

#[test]
fn clicking_a_row_that_is_out_of_view_scrolls_to_it() {
    let mut game = showing(scroller().height(100.0).children(numbered(0..20)));
    game.click("17");
    assert_eq!(game.clicks(), ["17"]);
}

#[test]
#[should_panic(expected = "another screen covers it")]
fn a_tap_behind_a_dialog_panics() {
    let mut game = showing(menu(&["Play"]));
    game.open(Layer::MODAL, Dialog::ok("Saved", ""));
    game.tap("Play");
}

#[test]
fn a_control_with_no_words_goes_by_its_row() {
    assert_eq!(showing(labelled("Music", slider(0.0..=1.0, 0.5))).focused(), Some("Music"));
}

/// It fails when Menu is pressed.
struct Fragile;

impl Game for Fragile {
    fn update(&mut self, ui: &mut Ui, _: &mut GameCx) -> proscenium::Result<()> {
        ui.drain::<Notice>().try_for_each(|notice| Err(proscenium::Error::other(format!("{notice:?}"))))
    }
}

#[test]
#[should_panic = "the game failed: Menu"]
fn a_session_takes_its_game_through_animations_and_fails_with_it() {
    let mut session = Session::new(Fragile, Ui::new());
    session.press(Key::Escape);
    session.finish_animations();
}
