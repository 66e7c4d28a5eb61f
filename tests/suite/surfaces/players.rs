//! Whose a surface is, and when it lets go of them.

use proscenium::{
    Crosshair, CursorMode, Extension, ExtensionPoint, MeshHit, MouseButton, PadFamily, PadId, Ray, Split,
    glam::Vec3, prelude::*,
};

use super::{ahead, page, terminal};
use crate::{common::*, stage::*};

const USE: Action = Action::gameplay("Use");

/// Player two, with a pad and a crosshair, shares the window and the camera of player one.
fn join_with_crosshair(stage: &mut Stage) {
    stage.game.ui.set_split(Split::Off);
    stage.game.ui.bind(USE, PadButton::West);
    stage.game.pad(0).connect(PadFamily::Xbox);
    stage.game.ui.player(TWO).take_pad(PadId(0)).set_crosshair(Crosshair::new(USE));
    stage.frame();
}

#[test]
fn players_on_one_screen_share_its_camera() {
    let (mut stage, surface) = terminal(&["Open"]);
    join_with_crosshair(&mut stage);
    assert_eq!(stage.game.ui.player(TWO).nearest_surface(), Some(surface));
    assert_eq!(stage.game.ui.player(TWO).pointed_control(), Some(stage.game.widget("Open").id()));
    stage.game.press(PadButton::West);
    assert_eq!(Vec::from_iter(stage.game.ui.drain_messages::<Clicked>().map(|it| it.player)), [TWO]);
}

#[test]
fn a_dialog_on_a_surface_answers_in_the_name_of_who_pressed() {
    let (mut stage, surface) = terminal(&["Buy"]);
    join_with_crosshair(&mut stage);
    stage.game.ui.open_on(surface, Layer::MODAL, Dialog::yes_no("Buy?", "It costs 50."));
    stage.step(0.5);
    stage.step(0.5);
    let yes = stage.game.widget("Yes").pixel_rect().center() / Vec2::new(800.0, 600.0);
    stage.game.ui.player(TWO).set_crosshair(Crosshair::new(USE).at(yes));
    stage.game.press(PadButton::West);
    stage.step(0.5);
    assert_eq!(Vec::from_iter(stage.game.ui.drain_messages::<Answer>().map(|it| it.player)), [TWO]);
}

#[test]
fn an_extension_point_shows_the_extensions_of_the_player_who_has_its_surface() {
    let mut stage = Stage::new();
    let point = extension_point(ExtensionPoint::new("Purse").map(|words: &&'static str| Some(text(*words))));
    let surface = stage.put_up(ahead(), page(column().children((button("Buy"), point))));
    join_with_crosshair(&mut stage);
    let _kept = [("5 gold", ONE), ("90 gold", TWO)]
        .map(|(words, player)| stage.game.ui.add_extension(Extension::data("Purse", words).context(player)));
    stage.frame();
    assert_eq!(stage.game.labels(), ["Buy", "5 gold"]);
    stage.game.ui.player(TWO).engage(surface);
    stage.frame();
    assert_eq!(stage.game.labels(), ["Buy", "90 gold"]);
}

#[test]
fn a_surface_lets_go_of_a_player_who_is_carried_away_while_typing() {
    let mut stage = Stage::new();
    stage.put_up(ahead(), page(text_field("").name("Code").width(200.0)));
    stage.game.click("Code");
    stage.frame();
    assert!(!stage.game.ui.player(ONE).gameplay_allowed());
    stage.turn_to(Vec3::Z * 90.0, Vec3::Z);
    assert!(stage.game.ui.player(ONE).gameplay_allowed() && stage.game.ui.text_input().is_none());
}

#[test]
fn a_surface_that_is_hidden_or_given_to_another_lets_go_of_its_user() {
    let changes: [fn(_) -> _; 2] = [|it: proscenium::Surface| it.visible(false), |it| it.only_for(TWO)];
    for change in changes {
        let (mut stage, surface) = terminal(&["Open"]);
        stage.game.ui.player(ONE).engage(surface);
        stage.game.ui.change_surface(surface, change).unwrap();
        stage.frame();
        assert_eq!(stage.game.ui.player(ONE).engaged_surface(), None);
        assert!(!stage.game.click_at((400.0, 300.0)).consumed);
        stage.game.ui.change_surface(surface, |_| ahead()).unwrap();
        stage.frame();
        assert!(stage.game.click("Open").consumed);
    }
}

#[test]
fn cancel_never_closes_the_first_menu() {
    let (mut stage, surface) = terminal(&["First"]);
    stage.game.ui.open_on(surface, Layer::GAME_MENU, page(button("Lower")));
    stage.game.ui.player(ONE).engage(surface);
    stage.game.press(Key::Escape);
    stage.step(0.5);
    assert!(stage.game.ui.player(ONE).engaged_surface().is_none() && stage.game.labels().contains(&"First"));
}

#[test]
fn a_crosshair_fires_through_a_sign_and_prefers_the_surface_that_it_is_on() {
    let (mut stage, far) = terminal(&["Open"]);
    stage.put_up(ahead().width(0.3).anchor(Vec3::new(0.4, -0.3, -1.0)), page(button("Wrist")));
    stage.game.ui.set_game_cursor(CursorMode::Captured);
    stage.game.ui.player(ONE).set_crosshair(Crosshair::new(USE));
    stage.frame();
    assert_eq!(stage.game.ui.player(ONE).nearest_surface(), Some(far));

    stage.game.ui.remove_surface(far);
    let sign = stage.game.ui.add_surface(ahead());
    stage.game.ui.open_on(sign, Layer::GAME, page(text("Deck 7")));
    stage.frame();
    assert_eq!(stage.game.ui.player(ONE).pointed_surface(), None);
    assert!(!stage.game.press(MouseButton::Left).consumed);
}

#[test]
fn a_drag_goes_on_when_its_surface_leaves_the_view() {
    let mut stage = Stage::new();
    stage.put_up(ahead(), page(block("Gem", 80.0, 80.0).draggable(Draggable::new(7_u32))));
    let behind = ahead().anchor(Vec3::Z * 3.0).facing(Vec3::NEG_Z, Vec3::Y);
    stage.put_up(behind, page(block("Chest", 80.0, 80.0).on_drop(|gem: u32| Clicked(format!("gem {gem}")))));
    stage.game.ui.set_game_cursor(CursorMode::Captured);
    stage.game.ui.player(ONE).set_crosshair(Crosshair::new(USE));
    stage.frame();
    stage.game.hold(MouseButton::Left);
    for step in 1..=12 {
        let (sin, cos) = (step as f32 * 15.0).to_radians().sin_cos();
        stage.turn_to(Vec3::ZERO, Vec3::new(sin, 0.0, -cos));
    }
    stage.game.release(MouseButton::Left);
    assert_eq!(stage.game.drain::<Clicked>().len(), 1);
}

#[test]
fn a_mesh_on_a_point_gets_rays_from_around_that_point() {
    let plane = |ray: Ray| {
        let distance = -ray.origin.z / ray.direction.z;
        let point = ray.origin + ray.direction * distance;
        Some(MeshHit { uv: Vec2::new(0.5 + point.x / 4.0, 0.5 - point.y / 3.0), distance })
    };
    let mut stage = Stage::new();
    stage.put_up(
        ahead().anchor(Vec3::new(30.0, 0.0, -3.0)).mesh(plane),
        page(button("Open").on_click(Clicked("Open".into()))),
    );
    stage.turn_to(Vec3::X * 30.0, Vec3::NEG_Z);
    stage.game.click_at((400.0, 300.0));
    assert_eq!(stage.game.drain::<Clicked>().len(), 1);
}
