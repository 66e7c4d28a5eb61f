//! Lists whose rows fold.

use proscenium::{prelude::*, testing::Harness};

use super::*;
use crate::{common::*, markup::stage};

/// The hundreds hold the tens, and those the ones.
fn tree() -> Element<List<u32>> {
    let depth =
        |number: &u32| usize::from(!number.is_multiple_of(100)) + usize::from(!number.is_multiple_of(10));
    numbers(0).tree(depth).starts_open(false)
}

fn closed_tree() -> Harness {
    let mut game = showing(tree());
    let numbers = (0..30_000).filter(|number| number % 100 == 0 || number % 100 >= 10).collect();
    edit::<List<u32>>(&mut game, "List").set_items(numbers);
    game.frame();
    game
}

#[test]
fn right_opens_and_goes_in_and_left_closes_and_goes_out() {
    for is_mirrored in [false, true] {
        for device in [KEYS, PAD] {
            let mut game = closed_tree();
            if is_mirrored {
                mirror(&mut game);
            }
            let (inward, out) =
                if is_mirrored { (device.left, device.right) } else { (device.right, device.left) };
            let stops =
                [device.down, inward, inward, inward, inward, out, out, out, out, device.down].map(|input| {
                    game.press(input);
                    game.focused().unwrap().to_owned()
                });
            assert_eq!(stops.join(" "), "100 100 110 110 111 110 110 100 100 200");
            assert_eq!(list_in(&game).order().count(), 300);
        }
    }
}

#[test]
fn a_click_or_a_tap_folds_a_branch_and_its_children_are_set_in() {
    for hand in HANDS {
        let mut game = closed_tree();
        hand.click(&mut game, "100");
        assert_eq!(game.rect("110").min.x - game.rect("100").min.x, 24.0);
        assert_eq!(list_in(&game).order().count(), 309);
        game.wait(0.6);
        let arrow = Vec2::new(game.rect("100").min.x - 10.0, game.rect("100").center().y);
        hand.click_at(&mut game, arrow);
        game.frame();
        assert_eq!(list_in(&game).order().count(), 300);
    }
}

#[test]
fn focusing_a_hidden_item_opens_the_branches_around_it() {
    let mut game = closed_tree();
    let index = list_in(&game).items().iter().position(|&number| number == 20_055).unwrap();
    edit::<List<u32>>(&mut game, "List").focus_item(index);
    assert_eq!(game.focused(), Some("20055"));
    assert!(list_in(&game).children().count() < 40);
}

#[test]
fn a_file_flattens_nested_data_and_narration_says_what_is_open() {
    let mut stage = stage(
        r#"Tree { Width = 300  Height = 300  RowHeight = 40
            each quest in flatten([{ Name: "Gate", Steps: [{ Name: "Key" }] }, { Name: "Herbs" }], "Steps") key quest.Name {
                Button { Text <- quest.Name }
            }
        }"#,
    );
    stage.game.ui.set_narration(true);
    assert_eq!(stage.labels(), "Gate Key Herbs");
    assert_audit_is_clean(&mut stage.game);
    heard(&mut stage.game);
    stage.game.press(PAD.left);
    assert!(heard(&mut stage.game).contains("collapsed"));
    assert_eq!(stage.labels(), "Gate Herbs");
}
