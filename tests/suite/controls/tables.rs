//! Tables: rows under headers that sort.

use proscenium::{Track, prelude::*, testing::Harness};

use super::*;
use crate::{
    common::*,
    markup::{Stage, stage},
};

const BAG: &str = r#"props { Data Items }
Table Bag {
    Width = 600  Height = 400
    Columns = [1fr, 120]
    Header Name { Text = "Name"  SortKey = "Name" }
    Header Weight { Text = "Weight"  SortKey = "Weight"  Justify = End }
    List Rows {
        RowHeight = 40
        OnActivate -> Use
        each item in Items key item.Name {
            Button { Look = ListRow  Text { Text <- item.Name }  Text { Text <- item.Weight } }
        }
    }
}"#;

fn bag() -> Stage {
    let mut stage = stage(BAG);
    let item =
        |(name, weight): (&str, u32)| Data::record([("Name", Data::from(name)), ("Weight", weight.into())]);
    stage.set("Items", Vec::from([("rope", 9), ("Épée", 30), ("Axe", 100), ("Zither", 2)].map(item)));
    stage.game.frame();
    stage
}

fn order(game: &mut Harness) -> Vec<usize> {
    game.frame();
    get::<List<Data>>(game, "Rows").order().collect()
}

#[test]
fn cells_line_up_under_their_headers_at_any_width_and_mirrored() {
    let mut stage = bag();
    // The boxes of the text in a header, and of that column's cells.
    let column = |game: &mut Harness, header: &str, index: usize| {
        game.frame();
        let cells: Vec<_> =
            game.widget("Rows").children().map(|row| row.children().nth(index).unwrap().rect()).collect();
        assert_eq!(cells.len(), 4);
        (game.widget(header).children().next().unwrap().rect(), cells)
    };
    for is_mirrored in [false, true] {
        if is_mirrored {
            mirror(&mut stage.game);
        }
        for width in [600.0, 400.0, 777.0] {
            stage.game.edit("Bag").set_width(width);
            for (index, header) in ["Name", "Weight"].into_iter().enumerate() {
                let edge = |rect: proscenium::Rect| {
                    if (index == 0) != is_mirrored { rect.min.x } else { rect.max.x }
                };
                let (title, cells) = column(&mut stage.game, header, index);
                assert!(
                    cells.iter().all(|&cell| (edge(cell) - edge(title)).abs() <= 1.0),
                    "{title:?} {cells:?}"
                );
            }
        }
    }
}

#[test]
fn a_click_or_a_tap_on_a_header_sorts_and_a_second_turns_the_order_round() {
    for hand in HANDS {
        let Stage { mut game, .. } = bag();
        hand.click(&mut game, "Name");
        assert_eq!(order(&mut game), [2, 1, 0, 3], "neither case nor accents count");
        hand.click(&mut game, "Weight");
        assert_eq!(order(&mut game), [3, 0, 1, 2], "numbers sort as numbers");
        hand.click(&mut game, "Weight");
        assert_eq!(order(&mut game), [2, 1, 0, 3]);
        assert!(game.rect("Axe").min.y < game.rect("Zither").min.y);
    }
}

#[test]
fn keys_and_a_pad_sort_and_a_row_tells_its_index_in_the_data() {
    for device in [KEYS, PAD] {
        let mut stage = bag();
        stage.game.ui.set_narration(true);
        press_all(&mut stage.game, [device.right, device.confirm]);
        assert_eq!(order(&mut stage.game), [3, 0, 1, 2]);
        assert!(heard(&mut stage.game).contains("ascending"));
        press_all(&mut stage.game, [device.down, device.confirm]);
        let routed = stage.game.drain::<proscenium::Routed>().remove(0);
        assert_eq!(
            (routed.argument(0).get("Name").as_str(), routed.argument(1).as_number()),
            (Some("Zither"), Some(3.0))
        );
        assert!(heard(&mut stage.game).contains("Zither"));
        assert_audit_is_clean(&mut stage.game);
    }
}

#[test]
fn an_empty_table_sorts_what_comes_later() {
    let mut stage = stage(BAG);
    stage.game.click("Weight");
    press_all(&mut stage.game, [DOWN, Key::PageDown]);
    stage.set(
        "Items",
        Vec::from([f32::NAN, 2.0, 1.0].map(|weight| {
            Data::record([("Name", Data::from(weight.to_string())), ("Weight", weight.into())])
        })),
    );
    let order = order(&mut stage.game);
    assert!(order == [2, 1, 0] || order == [0, 2, 1], "{order:?}");
}

#[test]
fn a_table_a_hundred_times_as_long_scrolls_with_the_same_work() {
    let work = [1000, 100_000].map(|count| {
        let build = || button((text(""), text(""))).look(Look::LIST_ROW);
        let rows = list(
            (0..count).collect(),
            |id: &u32| *id,
            build,
            |row, id| {
                for cell in row.children() {
                    row.other(cell).unwrap().set_property("text", id.to_string()).unwrap();
                }
            },
        );
        let rows = rows.name("List").row_height(40.0).sort_keys(|&id, _| f64::from(id).into());
        let table = table((header("A").sort_key("a"), header("B")), rows).sort_by("a").descending(true);
        let mut game = showing(table.columns([Track::Share(1.0), Track::Units(120.0)]).size(600.0, 400.0));
        let frames = (1..=40).map(|step| {
            edit::<List<u32>>(&mut game, "List").set_position(f64::from(step) * 13.0);
            game.frame();
            let counts = game.ui.counts();
            [counts.layouts, counts.shapings, counts.paints]
        });
        frames.skip(5).fold([0; 3], |sum, frame| [0, 1, 2].map(|kind| sum[kind] + frame[kind]))
    });
    assert_eq!(work[0], work[1]);
    assert!(work[0][1] > 0);
}
