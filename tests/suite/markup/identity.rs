//! What makes two loads, or two files, one class or two.

use proscenium::{Assets, Routed, ScreenClass, markup::Library, prelude::*, testing::Harness};

use crate::common::*;

const GO: &str = r#"Button { Text = "Go"  OnClick -> Go }"#;

#[test]
fn files_of_one_name_are_different_classes_in_two_folders_or_two_libraries() {
    let file = |words| format!(r#"Text {{ Text = "{words}" }}"#);
    let mut library =
        Library::new(Assets::embedded([("hud/layout.dui", file("Hud")), ("shop/layout.dui", file("Shop"))]));
    let mut other = Library::new(Assets::embedded([("hud/layout.dui", file("Mod"))]));
    let classes =
        [library.load("hud/layout.dui"), library.load("shop/layout.dui"), other.load("hud/layout.dui")];
    let mut game = Harness::new(400, 300);
    for class in classes {
        game.ui.player(ONE).toggle(Layer::GAME, &ScreenClass::from(class.unwrap()));
    }
    assert_eq!(game.labels(), ["Hud", "Shop", "Mod"]);
    game.ui.player(ONE).toggle(Layer::GAME, &ScreenClass::from(library.load("shop/layout.dui").unwrap()));
    assert_eq!(game.labels(), ["Hud", "Mod"]);
}

#[test]
fn a_second_load_leaves_the_first_ones_handlers_and_nested_uses_get_the_latest() {
    let mut library = Library::new(Assets::embedded([("go.dui", GO), ("host.dui", "Column { /go Go }")]));
    let plain = library.load("go.dui").unwrap();
    let [first, second] = ["first", "second"].map(|word| library.load("go.dui").unwrap().on("Go", word));
    let mut game = Harness::new(400, 300);
    for class in [first, second, library.load("host.dui").unwrap(), plain] {
        game.open(Layer::MENU, &class);
        game.press(Key::Enter);
    }
    assert_eq!((game.drain::<&str>(), game.drain::<Routed>().len()), (vec!["first", "second", "second"], 1));
}
