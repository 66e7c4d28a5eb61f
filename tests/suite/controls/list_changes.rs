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
        assert!(difference(&offscreen(&mut scrolling), &offscreen(&mut rested)) <= 1, "at {position}");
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

/// Rows of one to five lines, with no focus.
fn chat() -> Harness {
    let words = |item: u32| format!("m{item}{}", " and some more words to wrap".repeat(item as usize % 5));
    let mut game = Harness::new(640, 360);
    let chat =
        list((1000..1500).collect(), |it| *it, || text(""), move |row, item| _ = row.set_text(words(*item)));
    game.open(Layer::GAME, chat.name("List").size(300.0, 300.0).anchor(Anchor::TOP_LEFT));
    game
}

/// The first item whose row starts in view, and where it starts.
fn place(game: &mut Harness) -> (String, f32) {
    game.settle();
    let first = rows(game).children().find(|row| row.rect().min.y > -0.01).unwrap();
    (first.label().unwrap()[..5].to_owned(), (first.rect().min.y * 10.0).round() / 10.0)
}

#[test]
fn the_reader_keeps_their_place_through_any_change_out_of_view() {
    let (mut game, mut random, mut fresh) = (chat(), fastrand::Rng::with_seed(1), 2000..);
    edit(&mut game).scroll_to_item(250);
    for step in 0..200 {
        game.frame();
        let position = rows(&game).position() + f64::from(random.i8(-40..40));
        edit(&mut game).set_position(position);
        let (before, in_view, count) = (place(&mut game), rows(&game).in_view(), rows(&game).items().len());
        let (above, below) = (random.usize(..in_view.start), random.usize(in_view.end..count));
        match random.u8(..6) {
            0 => edit(&mut game).update_items(|all| all.insert(above, fresh.next().unwrap())),
            1 => edit(&mut game).update_items(|all| all.insert(below, fresh.next().unwrap())),
            2 => edit(&mut game).update_items(|all| _ = all.remove(above)),
            3 => edit(&mut game).update_items(|all| all.splice(..1, []).for_each(drop)),
            4 => edit(&mut game).set_height(random.u16(250..350) as f32),
            _ => edit(&mut game).set_width(random.u16(200..500) as f32),
        };
        game.settle();
        let row = rows(&game).children().find(|row| row.label().unwrap().starts_with(&before.0)).unwrap();
        assert!((row.rect().min.y - before.1).abs() < 0.1, "at step {step}: {before:?}, {:?}", row.rect());
    }
    game.assert_no_diagnostics();
}

#[test]
fn a_sort_keeps_the_position_and_a_list_at_its_top_shows_what_comes_in_there() {
    let mut game = chat();
    edit(&mut game).update_items(|all| all.insert(0, 2000));
    assert_eq!(place(&mut game).0, "m2000");
    edit(&mut game).scroll_to_item(100);
    game.frame();
    let before = rows(&game).in_view().start;
    edit(&mut game).update_items(|all| all.reverse());
    game.frame();
    assert!(rows(&game).in_view().start.abs_diff(before) <= 1);
}

#[test]
fn a_grid_keeps_its_first_item_in_the_first_line_through_many_widths() {
    let tiles = list((0..900).collect(), |it| *it, || text(""), |_, _: &u32| {})
        .tiles(50.0, 50.0)
        .gap(0.0)
        .padding(0.0);
    let mut game = showing(tiles.name("List").size(500.0, 200.0));
    edit(&mut game).set_position(2500.0);
    for width in [500.0, 350.0, 650.0, 450.0, 150.0, 500.0] {
        edit(&mut game).set_width(width);
        game.frame();
    }
    assert_eq!(rows(&game).in_view().start, 500);
}

#[test]
fn what_is_being_typed_in_a_row_stays_unless_its_own_item_changes() {
    let saves = list(
        vec![10_u32],
        |it| it / 10,
        || text_field(""),
        |row, item| _ = row.set_text(format!("Save {item}")),
    );
    let mut game = showing(saves.name("List").size(300.0, 200.0));
    game.press(Key::Enter);
    game.type_text("Castle");
    game.press(LEFT);
    edit(&mut game).update_items(|all| all.insert(0, 20));
    game.frame();
    game.type_text("!");
    assert_eq!(game.labels(), ["Save 20", "Castl!e"]);
    edit(&mut game).update_items(|all| all[1] = 11);
    game.frame();
    assert_eq!(game.labels(), ["Save 20", "Save 11"]);
}

#[test]
fn binding_an_action_again_in_a_row_replaces_the_binding() {
    const DROP: Action = Action::menu("Drop");
    let token = Arc::new(());
    let held = token.clone();
    let bind = move |row: &mut Edit<Button>, item: &u32| {
        row.bind_action(ActionBinding::new(DROP, "Drop").send((*item, held.clone())).while_focused());
    };
    let mut game = showing(
        list((0..2000).collect(), |it| *it, || button("Item"), bind).row_height(40.0).size(300.0, 300.0),
    );
    (0..200).for_each(|_| _ = game.press(DOWN));
    assert!(Arc::strong_count(&token) < 30, "{}", Arc::strong_count(&token));
    game.ui.bind(DROP, Key::KeyX);
    game.press(Key::KeyX);
    assert_eq!(game.drain::<(u32, Arc<()>)>()[0].0, 200);
}

fn from_a_file(layer: Layer) -> (Harness, ScreenId) {
    let file = "props { Data Rows }
        List List { Width = 300  Height = 200  OnActivate -> Chosen  each row in Rows key row { Button { Text <- row } } }";
    let mut game = Harness::new(800, 600);
    let screen = game.open(layer, &Library::new(Assets::embedded([("a.dui", file)])).load("a.dui").unwrap());
    game.ui.edit(screen).unwrap().set_data("Rows", (0..50).collect::<Data>()).unwrap();
    (game, screen)
}

#[test]
fn rust_reaches_a_list_that_came_from_a_file() {
    let (mut game, screen) = from_a_file(Layer::MENU);
    let list = game.ui.find::<List<Data>>(screen, "List").unwrap();
    game.ui.edit(list).unwrap().focus_item(30);
    assert_eq!(game.focused(), Some("30"));
    assert_eq!(game.ui.get(list).unwrap().selected(), Some(&30.into()));

    game.ui.edit(list).unwrap().update_items(|all| all.insert(0, 99.into()));
    game.press(Key::Enter);
    assert_eq!(game.drain::<proscenium::Routed>()[0].arguments, [30, 31].map(Data::from));
}

#[test]
fn scrolling_counts_in_the_frame_in_which_the_data_grows() {
    let (mut game, _) = from_a_file(Layer::GAME);
    game.edit("List").set_scroll_offset((0.0, 1e6));
    game.frame();
    assert_eq!(game.widget("List").downcast::<List<Data>>().unwrap().in_view().end, 50);
}

/// Shows items from `top` on, and returns the one at the top after a change.
fn top_after(count: u32, top: u32, change: impl FnOnce(&mut Vec<u32>)) -> u32 {
    let mut game = Harness::new(640, 360);
    let log = list((0..count).collect(), |it| *it, || text(""), |_, _| {}).row_height(40.0);
    game.open(Layer::GAME, log.name("List").size(300.0, 300.0).padding(0.0).gap(0.0));
    edit(&mut game).set_position(f64::from(top) * 40.0);
    game.frame();
    edit(&mut game).update_items(change);
    game.frame();
    rows(&game).items()[rows(&game).in_view().start]
}

#[test]
fn a_reader_whom_a_capped_log_overtakes_goes_on_from_its_oldest_item() {
    let overtake = |all: &mut Vec<u32>| {
        all.drain(..150);
        all.extend(500..650);
    };
    assert_eq!(top_after(500, 100, overtake), 150);
}

#[test]
fn an_item_that_jumps_from_far_below_to_the_top_moves_nothing_in_view() {
    assert_eq!(top_after(5000, 1000, |all| all[..4001].rotate_right(1)), 1000);
}
