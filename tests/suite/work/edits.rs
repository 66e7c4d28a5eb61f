//! Widgets that come and go cost only themselves.

use proscenium::{Keyframes, Looping, RenderFeed, Timeline, prelude::*, testing::Harness};

use super::cost;
use crate::common::*;

/// A feed between two halves of a crowd of boxes, all in view.
fn feed_among(count: usize) -> Harness {
    let half = || {
        row()
            .wrap(true)
            .width(800.0)
            .extend((0..count / 2).map(|_| block("", 4.0, 4.0).background(Color::WHITE)))
    };
    let feed =
        column().name("Feed").size(200.0, 150.0).extend((0..5).map(|line| text(format!("Line {line}"))));
    showing(column().children((half(), feed, half())))
}

#[test]
fn a_line_of_a_feed_costs_the_same_beside_ten_times_as_much() {
    let [few, many] = [500, 5000].map(|count| {
        let (mut game, mut feed) = (feed_among(count), RenderFeed::new());
        game.frame();
        game.render();
        drop(game.ui.render_frame(&mut feed));
        let (mut composes, mut items, mut bytes) = (0, 0, 0);
        for line in 0..30 {
            let mut lines = game.edit("Feed");
            let first = lines.children()[0];
            lines.other(first).unwrap().remove().unwrap();
            lines.append(format!("Line {line}")).unwrap();
            game.frame();
            composes += game.ui.counts().composes;
            items += game.ui.render_frame(&mut feed).item_count();
            game.render();
            bytes += game.render_stats().uploaded_bytes;
        }
        assert!(bytes < 30 * 12_000, "{bytes} bytes beside {count}");
        (composes, items)
    });
    assert_eq!(few, many);
    assert!(few.0 <= 30 * 7 && few.1 <= 30 * 7, "{few:?}");
}

#[test]
fn a_child_that_is_added_to_a_crowd_leaves_the_crowd_alone() {
    let mut game = feed_among(2000);
    let around = game.widget("Feed").parent().unwrap().id();
    let counts = cost(&mut game, |game| _ = game.ui.edit(around).unwrap().append("Toast").unwrap());
    assert!(counts.composes < 8 && counts.layouts < 30, "{counts:?}");
}

#[test]
fn children_keep_their_order_however_they_come_and_go() {
    let (mut game, mut random) = (showing(column().name("All")), fastrand::Rng::with_seed(3));
    let (mut all, mut expected) = (game.edit("All"), Vec::new());
    for step in 0..3000 {
        if expected.is_empty() || random.u8(..10) < if step < 1500 { 7 } else { 3 } {
            let index = random.usize(..=expected.len());
            expected.insert(index, all.insert(index, column()).unwrap().id());
        } else {
            let gone = expected.remove(random.usize(..expected.len()));
            all.other(gone).unwrap().remove().unwrap();
        }
        assert_eq!(all.children(), expected);
    }
    let kept: Vec<_> = (0..9).map(|_| all.append(column().name("Kept")).unwrap().id()).collect();
    assert_eq!(all.retain_children(|child| child.name().is_some()).children(), kept);
}

#[test]
fn a_loop_that_is_replaced_on_one_widget_sends_cues_only_from_the_others() {
    #[derive(Clone)]
    struct Beat;
    let pulse = Timeline::new()
        .track(Keyframes::new("opacity").key(0.0, 1.0).key(1.0, 0.5))
        .cue(0.5, Beat)
        .looping(Looping::Loop);
    let mut game = showing(
        column().name("All").children(["A", "B", "C"].map(|name| block(name, 9.0, 9.0).play(&pulse))),
    );
    game.frame();
    game.edit("B").stop_animating("opacity");
    game.wait(0.7);
    let sources: Vec<_> = game.ui.drain_messages::<Beat>().filter_map(|beat| beat.source).collect();
    assert_eq!(sources, [game.widget("A").id(), game.widget("C").id()]);

    game.edit("All").stop(&pulse);
    game.wait(2.0);
    assert_eq!((game.drain::<Beat>().len(), game.ui.needs_frame()), (0, false));
}

fn picking_among(options: usize) -> Harness {
    let dropdown = dropdown((0..options).map(|index| format!("Option {index}")), 70).on_change(|index| index);
    showing(column().child(dropdown.name("Pick")))
}

#[test]
fn a_long_dropdown_builds_only_the_options_in_view() {
    let [few, many] = [300, 3000].map(|options| {
        let mut game = picking_among(options);
        game.press(Key::Enter);
        game.ui.inspect().widgets
    });
    assert!(few == many && many < 60, "{few} {many}");
}

#[test]
fn a_long_dropdown_is_worked_as_a_short_one_is() {
    let mut game = picking_among(2000);
    for (keys, chosen) in [(&[DOWN, DOWN][..], 72), (&[Key::End, UP], 1998), (&[Key::Home, Key::PageDown], 6)]
    {
        for &key in [Key::Enter].iter().chain(keys).chain(&[Key::Enter]) {
            game.press(key);
        }
        assert_eq!(game.drain::<usize>(), [chosen]);
    }
    game.click("Pick");
    game.click("Option 4");
    assert_eq!(game.drain::<usize>(), [4]);
}

#[test]
fn a_long_dropdown_is_as_wide_as_its_longest_translation() {
    let width_with = |last: &str| {
        let options = (0..300).map(|index| Phrase::from(format!("Option {index}"))).chain([tr("z")]);
        let mut game = Harness::new(800, 600);
        game.ui.add_translations(proscenium::Language::ENGLISH, &format!("z = {last}")).unwrap();
        game.open(Layer::MENU, dropdown(options, 0));
        game.press(Key::Enter);
        game.widget("Option 1").parent().unwrap().rect().width()
    };
    assert!(width_with("Saint Vincent and the Grenadines, and more") > width_with("Peru") + 50.0);
}

#[test]
fn a_long_dropdown_keeps_its_highlighted_option_while_it_is_scrolled_away() {
    let mut game = picking_among(2000);
    game.press(Key::Enter);
    let option = game.widget("Option 70").id();
    let list = game.widget("Option 70").parent().unwrap().id();
    game.ui.edit(list).unwrap().set_scroll_offset((0.0, 9000.0));
    game.frame();
    assert_eq!(game.ui.get(option).unwrap().label(), Some("Option 70"));
}

#[test]
fn a_taller_item_above_the_focused_row_leaves_that_where_it_is() {
    let bind = |row: &mut proscenium::Edit<Button>, &(id, height): &(usize, f32)| {
        row.set_label(format!("Row {id}")).set_height(height);
    };
    let rows = list((0..100).map(|id| (id, 50.0)).collect(), |item| item.0, || button(""), bind);
    let mut game = showing(rows.name("List").size(200.0, 300.0));
    game.walk(&[DOWN; 8]);
    let before = game.rect("Row 8");
    game.edit("List").downcast::<List<(usize, f32)>>().unwrap().update_item(5, |item| item.1 = 90.0);
    game.frame();
    assert_eq!(game.rect("Row 8"), before);
}
