//! Layout goes only as far as sizes change.

use fastrand::Rng;
use proscenium::{ReadingDirection, Rect, Scroll, Visibility, prelude::*, testing::Harness};

use super::cost;
use crate::common::*;

fn scoreboard(rows: usize) -> Harness {
    let line = |index| {
        row().children((
            text(format!("Player {index}")).grow(1.0),
            text("12").name(format!("#{index}")),
            button("Mute"),
        ))
    };
    let mut game = Harness::new(1920, 1080);
    let board = row().children((scroller().grow(1.0).extend((0..rows).map(line)), "Details"));
    game.open(Layer::MENU, panel().size(900.0, 700.0).child(board));
    game
}

#[test]
fn one_score_beside_a_detail_pane_costs_the_same_among_ten_times_as_many() {
    let [few, many] = [100, 1000].map(|rows| cost(&mut scoreboard(rows), |game| game.set_text("#3", "1300")));
    assert_eq!(few, many);
    assert!(few.layouts <= 100, "{few:?}");
}

#[test]
fn a_change_that_leaves_a_size_alone_goes_no_further() {
    let card = |index| column().min_width(80.0).child(text("1").name(format!("#{index}")));
    let [few, many] = [10, 300].map(|cards| {
        let mut game = showing(row().wrap(true).width(800.0).extend((0..cards).map(card)));
        game.frame();
        game.set_text("#3", "4");
        game.frame();
        let words = game.widget("#3").downcast::<Text>().unwrap().handle();
        game.ui.edit(words).unwrap().set_text("").set_text("4");
        let allocated = allocation_counter::measure(|| game.frame()).bytes_total;
        (game.ui.counts().layouts, allocated)
    });
    assert_eq!(few, many);
}

#[test]
fn a_new_line_in_a_long_chat_lays_out_that_line() {
    let line = |index| text(format!("Line {index}, which is long enough to be wrapped in a narrow chat"));
    for is_in_a_column in [false, true] {
        let [few, many] = [100, 1000].map(|count| {
            let lines = (0..count).map(line);
            let chat = match is_in_a_column {
                true => scroller().child(column().name("Chat").extend(lines)),
                false => scroller().name("Chat").extend(lines),
            };
            let mut game = showing(chat.size(300.0, 400.0));
            cost(&mut game, |game| {
                let mut chat = game.edit("Chat");
                let first = chat.children()[0];
                chat.other(first).unwrap().remove().unwrap();
                chat.append(line(0)).unwrap();
            })
        });
        assert_eq!(few, many);
        assert!(few.layouts < 30 && few.composes < 20, "{few:?}");
    }
}

fn random_line(random: &mut Rng) -> Element {
    let words = "word ".repeat(random.usize(1..14));
    let line = match random.u8(..5) {
        0 => text(words).erase(),
        1 => button(words).erase(),
        2 => row().gap(4.0).children((text(words).grow(1.0), "12")).erase(),
        3 => block("", random.u8(10..250).into(), random.u8(5..40).into()).erase(),
        _ => column().padding(3.0).width(percent(60.0)).child(words).erase(),
    };
    match random.u8(..8) {
        0 => line.margin([3.0, 5.0, 7.0, 2.0]),
        1 => line.align_self(Align::End),
        2 => line.visibility(Visibility::Collapsed),
        3 => line.min_height(50.0).max_width(120.0),
        _ => line,
    }
}

/// A screen with a long column. A hidden child that could shrink makes it take the whole flexbox algorithm.
fn long_column(seed: u64, uses_flexbox: bool) -> Harness {
    let mut random = Rng::with_seed(seed);
    let mut lines = column().name("Lines").gap(f32::from(random.u8(..6))).padding(f32::from(random.u8(..9)));
    lines = lines.align([Align::Stretch, Align::Start, Align::Center][random.usize(..3)]);
    lines = lines.justify([Justify::Start, Justify::Center, Justify::End][random.usize(..3)]);
    lines = lines
        .child(block("Odd", 0.0, 0.0).shrink(f32::from(uses_flexbox)))
        .extend((0..40).map(|_| random_line(&mut random)));
    let tree = match random.u8(..6) {
        0 => lines.erase(),
        1 => lines.size(300.0, 4000.0).erase(),
        2 => lines.scroll(Scroll::Vertical).max_height(300.0).max_width(260.0).erase(),
        3 => scroller().size(280.0, 300.0).child(lines).erase(),
        4 => row().size(500.0, 300.0).children((lines.scroll(Scroll::Vertical).grow(1.0), "Details")).erase(),
        _ => lines
            .scroll(Scroll::Vertical)
            .size(300.0, 300.0)
            .reading_direction(ReadingDirection::RightToLeft)
            .erase(),
    };
    showing(tree)
}

fn edit_lines(game: &mut Harness, random: &mut Rng) {
    let mut lines = game.edit("Lines");
    let (parent, children) = (lines.view().id(), lines.children());
    let (child, index) = (children[random.usize(1..children.len())], random.usize(1..children.len()));
    match random.u8(..6) {
        0 => _ = lines.insert(index, random_line(random)).unwrap(),
        1 => lines.other(child).unwrap().remove().unwrap(),
        2 => _ = lines.other(child).unwrap().move_to(parent, index).unwrap(),
        3 => _ = lines.other(child).unwrap().set_shown(random.bool()),
        4 => _ = lines.set_gap(f32::from(random.u8(..6))),
        _ => {
            let words = lines
                .other(child)
                .unwrap()
                .view()
                .subtree()
                .find_map(|part| Some(part.downcast::<Text>()?.handle()));
            if let Some(words) = words {
                lines.other(words).unwrap().set_text("more ".repeat(random.usize(1..20)));
            }
        }
    }
}

#[test]
fn a_line_of_fixed_boxes_measures_as_flexbox_would_have_it() {
    for seed in 0..seeds(40) {
        // A child that is told not to shrink makes its line take the whole flexbox algorithm.
        let [quick, whole] = [false, true].map(|uses_flexbox| {
            let mut random = Rng::with_seed(seed);
            let mut number = |most| f32::from(random.u8(..most));
            let mut line =
                if seed % 2 == 0 { row() } else { column() }.name("Line").gap(number(9)).padding(number(9));
            line = line.min_width(number(200)).max_height(100.0 + number(200));
            for _ in 0..4 {
                let child = block("", number(60), number(60))
                    .min_height(number(40))
                    .padding(number(12))
                    .margin(number(5));
                line = line.child(if uses_flexbox { child.shrink(0.0) } else { child });
            }
            showing(row().align(Align::Start).child(column().child(line))).rect("Line")
        });
        assert_eq!(quick, whole, "seed {seed}");
    }
}

#[test]
fn a_long_column_has_the_boxes_that_flexbox_gives_it() {
    let boxes = |game: &mut Harness| -> Vec<Rect> {
        game.frame();
        let lines = game.widget("Lines");
        let reach =
            lines.ancestors().chain([lines]).map(|around| Rect::from_size(around.max_scroll_offset()));
        lines.subtree().filter(|part| part.is_shown()).map(|part| part.rect()).chain(reach).collect()
    };
    for seed in 0..seeds(24) {
        let mut games =
            [false, true].map(|uses_flexbox| (long_column(seed, uses_flexbox), Rng::with_seed(seed)));
        for step in 0..12 {
            let [quick, whole] = games.each_mut().map(|(game, random)| {
                let boxes = boxes(game);
                edit_lines(game, random);
                boxes
            });
            assert_eq!(quick.len(), whole.len());
            for (quick, whole) in quick.iter().zip(&whole) {
                let is_alike =
                    quick.min.abs_diff_eq(whole.min, 0.02) && quick.max.abs_diff_eq(whole.max, 0.02);
                assert!(is_alike, "seed {seed}, step {step}: {quick:?} and {whole:?}");
            }
        }
    }
}
