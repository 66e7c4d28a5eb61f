//! Queues, a game's own layers, classes, levels and external screens.

use proscenium::{LayerConfig, ScreenClass, prelude::*, testing::Harness};

use crate::{common::*, diary::Diary};

const REWARDS: Layer = Layer::new("UI.Layer.Rewards");

#[test]
fn a_queue_shows_its_oldest_screen_and_then_the_next() {
    let (mut game, diary) = (Harness::new(400, 300), Diary::default());
    game.ui.set_layer(REWARDS, LayerConfig::queue(350));
    for name in ["Gold", "Sword", "Title"] {
        game.open(REWARDS, diary.screen(name));
    }
    assert_eq!(diary.take(), "Gold opened, Gold activated, Sword opened, Title opened");
    assert_eq!(game.labels(), ["Gold"]);
    game.press(Key::Escape);
    assert_eq!((diary.take().as_str(), game.labels()), ("Gold closed, Sword activated", vec!["Sword"]));
}

#[test]
fn a_games_own_layer_takes_its_place_by_height_also_when_that_changes() {
    let mut game = Harness::new(400, 300);
    game.ui.set_layer(REWARDS, LayerConfig::stack(350));
    game.open(Layer::MODAL, item("Dialog"));
    game.open(REWARDS, item("Gold"));
    game.open(Layer::MENU, item("Pause"));
    assert_eq!(game.labels(), ["Pause", "Gold", "Dialog"]);
    game.ui.set_layer(REWARDS, LayerConfig::stack(500));
    assert_eq!(game.focused(), Some("Gold"));
    assert_eq!(game.labels(), ["Pause", "Dialog", "Gold"]);
}

#[test]
fn the_layer_given_to_open_wins_over_the_screens_own() {
    let mut game = Harness::new(400, 300);
    let screen = || Screen::new(item("A")).layer(Layer::MODAL);
    game.ui.player(ONE).open(None, item("Default"));
    game.ui.player(ONE).open(None, screen());
    game.ui.player(ONE).open(Layer::GAME, screen());
    let layers: Vec<_> = game.ui.inspect().screens.iter().map(|screen| screen.layer).collect();
    assert_eq!(layers, [Layer::GAME, Layer::MENU, Layer::MODAL]);
}

#[test]
fn a_suspended_screen_keeps_its_focus_and_scroll() {
    let mut game = showing(scroller().name("List").height(150.0).children(numbered(0..20)));
    game.walk(&[DOWN; 10]);
    let before = game.widget("List").scroll_offset();
    game.open(Layer::MENU, item("Cover"));
    assert_eq!(game.walk(&[Key::Escape]), "10");
    assert!(before.y > 0.0 && game.widget("List").scroll_offset() == before);
}

#[test]
fn toggle_opens_and_closes_a_class_for_one_player() {
    let (mut game, map) = (Harness::new(400, 300), ScreenClass::new("Map", || item("Map")));
    let first = game.ui.player(ONE).toggle(Layer::GAME_MENU, &map);
    let second = game.ui.player(TWO).toggle(Layer::GAME_MENU, &map);
    game.open(Layer::MODAL, item("Cover"));
    assert!(first.is_some() && game.ui.player(ONE).find(&map) == first);
    assert_eq!(game.ui.player(ONE).toggle(Layer::GAME_MENU, &map), None);
    assert_eq!((game.ui.player(ONE).find(&map), game.ui.player(TWO).find(&map)), (None, second));
}

#[test]
fn start_screens_open_for_each_player_who_joins_and_at_each_level_start() {
    let (mut game, diary) = (Harness::new(400, 300), Diary::default());
    let writer = diary.clone();
    game.ui.add_start_screen(Layer::GAME, &ScreenClass::new("Hud", move || writer.screen("Hud")));
    game.ui.join(TWO);
    assert_eq!(diary.take(), "Hud opened, Hud opened");
    game.open(Layer::MENU, item("Pause"));
    game.ui.start_level();
    assert_eq!(diary.take(), "Hud closed, Hud closed, Hud opened, Hud opened");
    game.settle();
    assert_eq!(game.labels(), ["Hud", "Hud"]);
}

#[test]
fn a_level_clean_up_closes_everything_at_once_and_gives_the_game_its_input() {
    let (mut game, diary) = (Harness::new(400, 300), Diary::default());
    game.open(Layer::GAME, diary.screen("Hud"));
    game.open(Layer::MENU, diary.screen("Pause").transition(Transition::fade(0.3)));
    game.wait(1.0);
    diary.take();
    game.ui.end_level();
    assert_eq!((diary.take().as_str(), game.ui.visible_screens().count()), ("Pause closed, Hud closed", 0));
    assert!(!game.press(Key::KeyW).consumed);
}

fn shop() -> ScreenClass {
    let tree =
        || scroller().name("List").height(150.0).children((text("Shop").name("Title"), numbered(0..20)));
    ScreenClass::new("Shop", tree).pooled()
}

#[test]
fn a_pooled_screen_starts_clean_and_no_old_handle_reaches_it() {
    let (mut game, shop) = (Harness::new(400, 300), shop());
    let first = game.open(Layer::MENU, &shop);
    let (fresh, title) = (game.render(), game.ui.find::<Text>(first, "Title").unwrap());
    game.walk(&[DOWN; 10]);
    game.set_text("Title", "Sold out");
    game.edit("1").set_enabled(false).set_background(Color::WHITE);
    game.edit("2").remove().unwrap();
    game.frame();
    game.ui.close(first);

    let second = game.open(Layer::MENU, &shop);
    assert!(second != first && game.ui.get(title).is_none() && !game.ui.is_open(first));
    assert_eq!(game.focused(), Some("0"));
    assert_eq!(difference(&game.render(), &fresh), 0);
}

#[test]
fn a_pool_saves_the_shaping_until_a_level_clean_up_drops_it() {
    let (mut game, shop) = (Harness::new(400, 300), shop());
    let reopen = |game: &mut Harness| {
        let screen = game.open(Layer::MENU, &shop);
        game.frame();
        game.ui.close(screen);
        game.ui.counts().shapings
    };
    assert_eq!([reopen(&mut game), reopen(&mut game)], [21, 0]);
    game.ui.end_level();
    assert_eq!(reopen(&mut game), 21);
}

#[test]
fn an_external_screen_with_a_controller_is_adopted_and_only_the_game_removes_it() {
    let (mut game, diary) = (Harness::new(400, 300), Diary::default());
    let chat = game.ui.player(ONE).add_to_viewport(0, diary.screen("Chat"));
    assert_eq!((diary.take().as_str(), game.focused()), ("Chat opened, Chat activated", Some("Chat")));
    game.press(Key::Escape);
    game.ui.close(chat);
    game.ui.player(ONE).close_layer(Layer::MENU);
    game.ui.player(ONE).close_all();
    game.ui.end_level();
    assert_eq!((diary.take().as_str(), game.focused()), ("", Some("Chat")));
    game.ui.remove_from_viewport(chat);
    assert_eq!(diary.take(), "Chat closed");
    assert!(game.ui.player(ONE).gameplay_allowed());
}

#[test]
fn an_active_owned_screen_is_drawn_above_every_external_one() {
    let mut game = Harness::new(400, 300);
    game.ui.player(ONE).add_to_viewport(i32::MAX, item("Front"));
    game.ui.player(ONE).add_to_viewport(-1, item("Back"));
    game.open(Layer::GAME, item("Hud"));
    assert_eq!(game.focused(), None, "without a controller they are not adopted");
    game.open(Layer::GAME_MENU, item("Map"));
    assert_eq!(game.labels(), ["Hud", "Back", "Front", "Map"]);
}

#[test]
fn an_external_screen_competes_from_the_layer_of_its_own_config() {
    let (mut game, diary) = (Harness::new(400, 300), Diary::default());
    game.ui.player(ONE).add_to_viewport(0, diary.screen("Chat").layer(Layer::MENU));
    game.open(Layer::GAME_MENU, item("Map"));
    assert_eq!(game.focused(), Some("Chat"));
    assert_eq!(game.labels(), ["Map", "Chat"]);
    game.open(Layer::MODAL, item("Dialog"));
    assert_eq!(game.focused(), Some("Dialog"));
    assert_eq!(game.labels().pop(), Some("Dialog"));
}
