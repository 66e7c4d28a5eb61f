//! The parts of flexbox and grid that come from CSS with their meaning unchanged.

use proscenium::{
    AlignContent, AutoMargin, Rect, Scroll, Track, TrackLimit, Tracks, prelude::*, testing::Harness,
};

use crate::{common::*, markup::stage};

fn lefts(game: &mut Harness, names: &[&str]) -> Vec<f32> {
    names.iter().map(|name| game.rect(name).min.x).collect()
}

/// The lowest row of pixels in which a widget has something bright.
fn foot_of(game: &mut Harness, name: &str) -> u32 {
    let (picture, rect) = (game.render(), game.rect(name));
    let is_bright =
        |y: &u32| (rect.min.x as u32..rect.max.x as u32).any(|x| picture.pixel(x, *y).unwrap()[0] > 150);
    (rect.min.y as u32..rect.max.y as u32).rfind(is_bright).unwrap()
}

#[test]
fn a_basis_of_zero_shares_a_row_whatever_is_in_it() {
    let share = |name, words: &str| column().name(name).basis(0.0).grow(1.0).child(words.to_owned());
    let mut game = showing(row().width(400.0).children((
        share("A", "Hi"),
        share("B", "A longer one"),
        block("C", 10.0, 10.0).basis(percent(25.0)),
    )));
    assert_eq!(lefts(&mut game, &["A", "B", "C"]), [0.0, 150.0, 300.0]);
}

#[test]
fn automatic_margins_take_the_spare_room_and_are_mirrored() {
    let bar = || {
        row()
            .size(300.0, 50.0)
            .children((block("A", 40.0, 10.0), block("B", 40.0, 10.0).auto_margin(AutoMargin::Left)))
    };
    assert_eq!(lefts(&mut showing(bar()), &["A", "B"]), [0.0, 260.0]);
    let mirrored = column().child(bar().reading_direction(proscenium::ReadingDirection::RightToLeft));
    assert_eq!(lefts(&mut showing(mirrored), &["A", "B"]), [260.0, 0.0]);

    let lines = (0..40).map(|line| block(&line.to_string(), 20.0, 5.0));
    let mut game = showing(
        column()
            .size(100.0, 400.0)
            .extend(lines)
            .child(block("Last", 20.0, 10.0).auto_margin(AutoMargin::All)),
    );
    assert_eq!(game.rect("Last"), Rect::new(40.0, 295.0, 20.0, 10.0));
}

#[test]
fn a_reversed_flow_starts_at_its_end_and_can_be_scrolled_and_navigated() {
    let mut game = showing(row().width(400.0).reverse(true).extend(numbered(0..2)));
    assert_eq!(lefts(&mut game, &["0", "1"]), [280.0, 160.0]);
    assert_eq!(game.walk(&[LEFT]), "1");

    let mut game = showing(
        column()
            .size(120.0, 100.0)
            .reverse(true)
            .scroll(Scroll::Vertical)
            .name("Log")
            .extend(numbered(0..40)),
    );
    assert_eq!(game.widget("Log").max_scroll_offset().y, 1500.0);
    assert_eq!(game.rect("0").max.y, 100.0);
    assert_eq!(game.rect("39").min.y, -1500.0);
}

#[test]
fn wrapped_lines_are_aligned_by_align_content() {
    let tiles = (0..4).map(|tile| block(&tile.to_string(), 50.0, 20.0));
    let mut game = showing(row().name("Tiles").size(100.0, 100.0).wrap(true).extend(tiles));
    for (align, tops) in [
        (AlignContent::Center, [30.0, 50.0]),
        (AlignContent::SpaceBetween, [0.0, 80.0]),
        (AlignContent::Stretch, [0.0, 50.0]),
    ] {
        game.edit("Tiles").set_align_content(align);
        assert_eq!(["0", "2"].map(|name| game.rect(name).min.y), tops, "{align:?}");
    }
}

#[test]
fn a_grid_has_as_many_columns_as_fit() {
    let cells = || (0..3).map(|cell| column().name(cell.to_string()).height(10.0));
    let (least, most) = (TrackLimit::Units(90.0), TrackLimit::Share(1.0));
    let mut game = showing(grid([Track::AutoFill(least, most)]).name("Grid").width(400.0).extend(cells()));
    assert_eq!(lefts(&mut game, &["0", "1", "2"]), [0.0, 100.0, 200.0]);
    game.edit("Grid").set_width(200.0);
    assert_eq!(lefts(&mut game, &["0", "1", "2"]), [0.0, 100.0, 0.0]);
    game.edit("Grid").set_width(600.0).set_columns([Track::AutoFit(least, most)]);
    assert_eq!(lefts(&mut game, &["0", "1", "2"]), [0.0, 200.0, 400.0]);
    game.edit("Grid").set_width(1e6).set_columns([Track::AutoFill(TrackLimit::Units(0.0), most)]);
    assert!(game.rect("2").min.x.is_finite());

    let mut file = stage(
        r#"Grid { Width = 400  Anchor = TopLeft  Columns = "25% minmax(50px, 80px) repeat(2, 1fr)"  Stack A {} Stack B {} Stack C {} Stack D {} }"#,
    );
    assert_eq!(lefts(&mut file.game, &["A", "B", "C", "D"]), [0.0, 100.0, 180.0, 290.0]);
}

#[test]
fn tracks_that_cannot_work_are_named() {
    for (css, cause) in [
        ("1em", "no length"),
        ("repeat(auto-fill, 1fr)", "needs a length"),
        ("auto repeat(auto-fit, 9px)", "each track"),
        ("repeat(9999, 1px)", "up to 1024"),
    ] {
        assert!(css.parse::<Tracks>().unwrap_err().to_string().contains(cause), "{css}");
    }
    let mut game = showing(
        column().child(grid([Track::Auto, Track::AutoFill(TrackLimit::Units(9.0), TrackLimit::Auto)])),
    );
    assert_eq!(game.diagnostics().len(), 1);
}

#[test]
fn texts_and_controls_stand_on_one_baseline_also_after_a_change() {
    let white = |element: Element| {
        element.color(Color::WHITE).background(Color::BLACK).border_width(0.0).focusable(false)
    };
    let children = [
        text("H").name("Large").font_size(48.0).erase(),
        text("H").name("Small").font_size(14.0).padding(7.0).erase(),
        button("H").name("Button").size(60.0, 70.0).erase(),
        column().name("Lines").child(text("H").name("First")).child("below").erase(),
    ];
    let mut game =
        showing(column().child(row().align(Align::Baseline).gap(10.0).extend(children.map(white))));
    for size in [18.0, 40.0] {
        game.edit("Button").set_font_size(size);
        let feet = ["Large", "Small", "Button", "First"].map(|name| foot_of(&mut game, name));
        assert!(feet.iter().all(|foot| foot.abs_diff(feet[0]) <= 1), "{feet:?}");
    }
}
