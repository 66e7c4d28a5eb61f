//! Lists as they scroll, and as their items change under a reader.

use std::sync::Arc;

use proscenium::{Assets, View, markup::Library, prelude::*, testing::Harness};

use crate::common::*;

fn rows(game: &Harness) -> View<'_, List<u32>> {
    game.widget("List").downcast().unwrap()
}

fn edit(game: &mut Harness) -> Edit<'_, List<u32>> {
    let list = rows(game).handle();
    game.ui.edit(list).unwrap()
}

#[test]
fn a_row_that_is_used_again_is_in_its_place_and_state_at_once() {
    let build = || button(("", toggle(false)));
    let bind = |row: &mut Edit<Button>, item: &u32| {
        row.set_label(format!("Ware {item}")).set_enabled(item % 3 != 1);
        let switch = row.view().subtree().find_map(|it| it.downcast::<Toggle>()).unwrap().handle();
        row.other(switch).unwrap().set_on(item.is_multiple_of(2));
    };
    let shop = || {
        showing(
            list((0..500).collect(), |it| *it, build, bind).row_height(40.0).name("List").size(300.0, 380.0),
        )
    };
    let (mut scrolling, mut rested) = (shop(), shop());
    for position in [160.0, 200.0, 1000.0, 880.0] {
        for game in [&mut scrolling, &mut rested] {
            edit(game).set_position(position);
            game.frame();
        }
        rested.wait(1.0);
        assert_eq!(difference(&offscreen(&mut scrolling), &offscreen(&mut rested)), 0, "at {position}");
    }
}

#[test]
fn a_change_of_state_animates_only_what_its_rules_set() {
    let sinking = Style::new().translation((0.0, 100.0));
    let mut game = showing(
        stack().size(800.0, 600.0).child(item("A").anchor(Anchor::TOP_LEFT).when(State::DISABLED, sinking)),
    );
    game.edit("A").set_offset((300.0, 0.0)).set_enabled(false);
    game.settle();
    game.frame();
    let center = game.rect("A").center();
    assert!(center.x == 360.0 && (21.0..119.0).contains(&center.y), "{center}");
}
