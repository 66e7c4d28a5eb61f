//! The mouse, fingers and crosshairs on surfaces that nobody has engaged.

use proscenium::{
    Camera, Crosshair, CursorMode, InputEvent, MeshHit, MouseButton, Ray, Rect, Surface, TouchPhase,
    WorldAnchor,
    glam::{Mat3, Vec3, camera::lh},
    prelude::*,
};

use super::{ahead, page, terminal};
use crate::{common::*, stage::*};

#[derive(Clone, Debug, PartialEq)]
struct Level(f32);

fn with_slider(surface: Surface) -> Stage {
    let mut stage = Stage::new();
    stage.put_up(surface, page(slider(0.0..=100.0, 50.0).name("Level").width(300.0).on_change(Level)));
    stage
}

fn level(stage: &mut Stage) -> Option<f32> {
    stage.game.drain::<Level>().pop().map(|level| level.0)
}

#[test]
fn the_mouse_hovers_and_clicks_while_the_game_goes_on() {
    let (mut stage, surface) = terminal(&["Open", "Close"]);
    let game = &mut stage.game;
    assert_near(game.widget("Open").pixel_rect().center(), (400.0, 275.0));
    assert!(game.click_at((400.0, 325.0)).consumed);
    assert_eq!(game.clicks(), ["Close"]);
    assert!(game.widget("Close").state().contains(State::HOVERED));
    assert_eq!(game.ui.player(ONE).pointed_surface(), Some(surface));

    assert!(!game.click_at((100.0, 100.0)).consumed && !game.press(Key::Enter).consumed);
    assert!(game.ui.player(ONE).gameplay_allowed() && game.focused().is_none());
    assert_eq!(game.clicks(), [""; 0]);
}

#[test]
fn a_finger_taps_and_a_menu_or_the_hud_comes_first() {
    let (mut stage, _) = terminal(&["Open"]);
    let game = &mut stage.game;
    game.tap("Open");
    game.open(Layer::GAME, item("Hud"));
    game.click_at((400.0, 300.0));
    assert_eq!(game.clicks(), ["Open", "Hud"]);

    let (mut stage, _) = terminal(&["Open"]);
    stage.game.open(Layer::MENU, Screen::new(item("Pause").anchor(Anchor::TOP_LEFT)).backdrop(false));
    stage.game.click_at((400.0, 300.0));
    assert_eq!(stage.game.clicks(), [""; 0]);
}

#[test]
fn the_pointer_reaches_only_so_far_and_only_the_front() {
    let far = |surface: Surface| surface.anchor(Vec3::new(0.0, 0.0, -6.0));
    for (surface, is_reached) in [
        (far(ahead()), false),
        (far(ahead()).reach(7.0), true),
        (ahead().reach(0.0), false),
        (ahead().facing(Vec3::NEG_Z, Vec3::Y).two_sided(true), false),
        (ahead().only_for(TWO), false),
    ] {
        let mut stage = Stage::new();
        stage.put_up(surface, page(item("Open")));
        assert_eq!(stage.game.click_at((400.0, 300.0)).consumed, is_reached);
        assert_eq!(stage.game.clicks().len(), usize::from(is_reached));
    }
}

#[test]
fn a_wall_keeps_the_pointer_from_the_part_that_it_hides() {
    let mut stage = Stage::new();
    stage.things.wall_left_of = Some(0.0);
    stage.put_up(ahead(), page(row().gap(40.0).children((item("Left"), item("Right")))));
    for (x, is_reached) in [(320.0, false), (480.0, true)] {
        assert_eq!(stage.game.touch(0, TouchPhase::Started, (x, 300.0)).consumed, is_reached);
        stage.game.touch(0, TouchPhase::Ended, (x, 300.0));
    }
    assert_eq!(stage.game.clicks(), ["Right"]);

    // Under a pointer that has been there for a frame, the edge is exact.
    stage.things.wall_left_of = Some(0.8);
    for (x, is_reached) in [(478.0, false), (483.0, true)] {
        stage.game.move_pointer((x, 300.0));
        stage.frame();
        assert_eq!(stage.game.press(MouseButton::Left).consumed, is_reached, "at {x}");
    }
    assert!(
        stage.things.sights.borrow().iter().all(|sight| sight.to.z > -3.0),
        "its own wall is not in the way"
    );
}

#[test]
fn the_nearest_surface_takes_the_press_and_its_gaps_let_it_through() {
    let mut stage = Stage::new();
    stage.put_up(ahead().anchor(Vec3::new(0.0, 0.0, -2.0)), item("Near"));
    stage.put_up(ahead(), item("Far").size(400.0, 300.0));
    stage.game.click_at((400.0, 300.0));
    stage.game.click_at((400.0, 200.0));
    assert_eq!(stage.game.clicks(), ["Near", "Far"]);
}

#[test]
fn a_drag_goes_on_past_the_edge_and_follows_the_camera() {
    let mut stage = with_slider(ahead());
    stage.game.hover("Level");
    stage.game.hold(MouseButton::Left);
    assert!(stage.game.move_pointer((790.0, 20.0)).consumed);
    assert_eq!(level(&mut stage), Some(100.0));

    stage.game.move_pointer((400.0, 300.0));
    stage.turn_to(Vec3::NEG_X, Vec3::NEG_Z);
    assert!((10.0..20.0).contains(&level(&mut stage).unwrap()));
    assert!(stage.game.release(MouseButton::Left).consumed);
}

#[test]
fn a_press_that_began_in_the_game_stays_there() {
    let (mut stage, _) = terminal(&["Open"]);
    stage.game.move_pointer((20.0, 20.0));
    stage.game.hold(MouseButton::Left);
    assert!(!stage.game.move_pointer((400.0, 300.0)).consumed);
    stage.frame();
    assert!(!stage.game.release(MouseButton::Left).consumed && stage.game.clicks().is_empty());
}

#[test]
fn the_hover_follows_a_camera_that_turns_under_a_still_mouse() {
    let (mut stage, _) = terminal(&["Open", "Close"]);
    stage.game.hover("Open");
    stage.turn_to(Vec3::NEG_Y * 0.5, Vec3::NEG_Z);
    let is_hovered = |name| stage.game.widget(name).state().contains(State::HOVERED);
    assert_eq!([is_hovered("Open"), is_hovered("Close")], [false, true]);
}

#[test]
fn the_wheel_scrolls_and_the_keys_type() {
    let mut stage = Stage::new();
    let list = scroller().name("List").height(100.0).extend(numbered(0..20));
    stage.put_up(ahead(), page(column().children((text_field("").name("Code").width(200.0), list))));
    let game = &mut stage.game;
    game.hover("List");
    assert!(game.scroll(1.0).consumed && game.widget("List").scroll_offset().y > 0.0);

    game.click("Code");
    game.type_text("4711");
    assert!(!game.ui.player(ONE).gameplay_allowed());
    assert!(game.widget("Code").pixel_rect().contains(game.ui.text_input().unwrap().caret.center()));
    game.click_at((20.0, 20.0));
    assert_eq!(game.widget("Code").downcast::<TextField>().unwrap().text(), "4711");
    assert!(game.ui.player(ONE).gameplay_allowed());
}

#[test]
fn lists_and_tooltips_open_on_the_surface_and_stay_inside_it() {
    let mut stage = Stage::new();
    let choices = dropdown(["One", "Two", "Three", "Four"], 0).name("Choices").width(160.0);
    stage.put_up(ahead(), page(column().children((choices, item("Help").tooltip("Opens the gate")))));
    let (game, on_screen) = (&mut stage.game, Rect::new(200.0, 150.0, 400.0, 300.0));
    game.click("Choices");
    game.finish_animations();
    assert!(on_screen.encloses(game.widget("Three").pixel_rect()));
    game.click("Three");
    assert_eq!(game.widget("Choices").downcast::<Dropdown>().unwrap().selected(), Some(2));

    game.click("Choices");
    assert!(game.click_at((20.0, 20.0)).consumed, "a press beside the surface only closes the list");
    game.finish_animations();
    assert!(!game.labels().contains(&"Four"));

    game.hover("Help");
    game.wait(1.5);
    assert!(on_screen.encloses(game.widget("Opens the gate").pixel_rect()));
    stage.turn_to(Vec3::Z * 9.0, Vec3::NEG_Z);
    assert!(!stage.game.labels().contains(&"Opens the gate"));
}

#[test]
fn an_item_is_dragged_from_a_surface_to_the_hud() {
    let mut stage = Stage::new();
    stage.put_up(ahead(), page(item("Gem").draggable(Draggable::new(7_u32))));
    let purse = block("Purse", 100.0, 100.0).on_drop(|gem: u32| Clicked(format!("gem {gem}")));
    stage.game.open(Layer::GAME, purse.anchor(Anchor::TOP_LEFT));
    stage.game.drag("Gem", "Purse");
    assert_eq!(stage.game.clicks(), ["gem 7"]);
}

#[test]
fn a_surface_turns_with_its_entity_or_faces_the_camera() {
    let mut stage = Stage::new();
    let entity = stage.put(1, 400.0, 300.0);
    stage.things.turns.insert(1, Mat3::from_rotation_y(std::f32::consts::FRAC_PI_2));
    let on_its_side =
        ahead().anchor(WorldAnchor::entity(entity, Vec3::NEG_X * 7.0)).facing(Vec3::NEG_X, Vec3::Y);
    stage.put_up(on_its_side, page(item("Open")));
    assert_near(stage.game.widget("Open").pixel_rect().min, (340.0, 280.0));

    let mut stage = Stage::new();
    stage.put_up(Surface::new((400.0, 300.0), Vec3::X * 3.0).width(4.0), page(item("Open")));
    stage.turn_to(Vec3::ZERO, Vec3::X);
    assert_near(stage.game.widget("Open").pixel_rect().min, (340.0, 280.0));
}

#[test]
fn text_reads_forwards_in_a_left_handed_world_on_a_mirrored_entity_and_in_2d() {
    let left_handed = lh::proj::directx::perspective(std::f32::consts::FRAC_PI_2, 4.0 / 3.0, 0.1, 100.0)
        * lh::view::look_at_mat4(Vec3::ZERO, Vec3::NEG_Z, Vec3::Y);
    let flat = Surface::new((400.0, 300.0), Vec2::new(5400.0, 300.0)).width(400.0);
    for (camera, surface) in [
        (Camera::new(left_handed, Vec3::ZERO, Vec3::Y), ahead()),
        (
            camera(Vec3::ZERO, Vec3::NEG_Z),
            ahead().anchor(WorldAnchor::entity(proscenium::WorldId(1), Vec3::Z * 7.0)),
        ),
        (Camera::flat(Rect::new(5000.0, 0.0, 800.0, 600.0)), flat),
    ] {
        let mut stage = Stage::new();
        stage.put(1, 400.0, 300.0);
        stage.things.turns.insert(1, Mat3::from_diagonal(Vec3::new(-1.0, 1.0, 1.0)));
        stage.cameras[0].1 = camera;
        stage.put_up(surface, item("Corner").anchor(Anchor::TOP_LEFT));
        assert_near(stage.game.widget("Corner").pixel_rect().min, (200.0, 150.0));
        stage.game.click_at((210.0, 160.0));
        assert_eq!(stage.game.clicks(), ["Corner"]);
    }
}

/// The front half of an upright cylinder around the origin, 1 in radius and 2 high.
fn half_cylinder(ray: Ray) -> Option<MeshHit> {
    let (origin, direction) = (ray.origin.with_y(0.0), ray.direction.with_y(0.0));
    let (a, b, c) = (direction.length_squared(), origin.dot(direction), origin.length_squared() - 1.0);
    let distance = (-b - (b * b - a * c).sqrt()) / a;
    let point = ray.origin + ray.direction * distance;
    let uv = Vec2::new(0.5 + point.x.atan2(point.z) / std::f32::consts::PI, 0.5 - point.y / 2.0);
    (point.z > 0.0 && point.y.abs() < 1.0).then_some(MeshHit { uv, distance })
}

#[test]
fn the_games_own_mesh_says_where_a_pointer_is() {
    let mut stage = Stage::new();
    stage.things.entities.insert(1, Vec3::new(0.0, 0.0, -4.0));
    let curved =
        Surface::new((400.0, 255.0), proscenium::WorldId(1)).width(std::f32::consts::PI).mesh(half_cylinder);
    stage.put_up(curved, page(row().children((item("Left"), item("Middle"), item("Right")))));
    // The middle button ends 27° round the cylinder, which is 44 pixels from its middle.
    for x in [442.0, 446.0, 354.0] {
        stage.game.click_at((x, 300.0));
    }
    stage.game.tap("Right");
    stage.game.click("Left");
    assert!(!stage.game.click_at((490.0, 300.0)).consumed);
    assert_eq!(stage.game.clicks(), ["Middle", "Right", "Left", "Right", "Left"]);

    stage.things.is_blocked = true;
    stage.frame();
    assert!(!stage.game.click_at((400.0, 300.0)).consumed);
}

const USE: Action = Action::gameplay("Use");

fn with_crosshair(stage: &mut Stage) {
    stage.game.ui.set_game_cursor(CursorMode::Captured);
    stage.game.ui.bind(USE, PadButton::West).player(ONE).set_crosshair(Crosshair::new(USE));
    stage.frame();
}

#[test]
fn a_crosshair_clicks_by_mouse_and_by_pad_and_leaves_the_rest_to_the_game() {
    let (mut stage, surface) = terminal(&["Open"]);
    stage.game.ui.set_game_cursor(CursorMode::Captured);
    assert!(!stage.game.click_at((400.0, 300.0)).consumed, "a captured mouse is no crosshair by itself");
    with_crosshair(&mut stage);
    assert!(stage.game.widget("Open").state().contains(State::HOVERED));
    assert!(stage.game.press(MouseButton::Left).consumed && stage.game.press(PadButton::West).consumed);
    assert!(!stage.game.press(PadButton::South).consumed);
    assert_eq!(stage.game.clicks(), ["Open"; 2]);

    stage.turn_to(Vec3::Y, Vec3::NEG_Z);
    assert_eq!(stage.game.ui.player(ONE).pointed_surface(), Some(surface));
    assert!(!stage.game.press(PadButton::West).consumed, "there is no control there");
    stage.turn_to(Vec3::ZERO, Vec3::X);
    assert!(
        !stage.game.press(MouseButton::Left).consumed
            && stage.game.ui.player(ONE).pointed_surface().is_none()
    );
}

#[test]
fn a_crosshair_drags_by_looking_and_lets_go_with_its_pad() {
    let mut stage = with_slider(ahead());
    with_crosshair(&mut stage);
    stage.game.hold(PadButton::West);
    assert!(!stage.game.send(InputEvent::MouseMotion(Vec2::X)).consumed);
    stage.turn_to(Vec3::ZERO, Vec3::new(1.0, 0.0, -3.0));
    assert!((80.0..90.0).contains(&level(&mut stage).unwrap()));

    stage.game.pad(0).disconnect();
    stage.turn_to(Vec3::ZERO, Vec3::NEG_Z);
    assert_eq!(level(&mut stage), None);
}

#[test]
fn a_crosshair_picks_from_a_list_and_turns_the_wheel() {
    let mut stage = Stage::new();
    stage.put_up(ahead(), page(dropdown(["One", "Two", "Three"], 0).name("Choices").width(160.0)));
    with_crosshair(&mut stage);
    stage.game.press(MouseButton::Left);
    stage.game.finish_animations();
    let below = stage.game.widget("Two").pixel_rect().center().y - 300.0;
    stage.turn_to(Vec3::NEG_Y * below / 100.0, Vec3::NEG_Z);
    stage.game.press(PadButton::West);
    assert_eq!(stage.game.widget("Choices").downcast::<Dropdown>().unwrap().selected(), Some(1));

    let mut stage = Stage::new();
    stage.put_up(ahead(), page(scroller().name("List").height(100.0).extend(numbered(0..20))));
    with_crosshair(&mut stage);
    assert!(stage.game.scroll(1.0).consumed && stage.game.widget("List").scroll_offset().y > 0.0);
}
