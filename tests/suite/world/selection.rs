//! Selecting entities and locations.

use proscenium::{
    Candidates, Cue, CueKind, MouseButton, PadAxis, Recovery, SelectionPolicy, Sharing, TouchPhase,
    WorldEvent::{self, *},
    WorldId, WorldSelection, WorldSource,
    glam::Vec3,
    prelude::*,
};

use crate::{common::*, stage::*};

/// Entities 0, 1 and so on at these pixels, on a screen that leaves the game what it does not take.
fn selecting(pixels: &[(f32, f32)]) -> (Stage, ScreenId) {
    let mut stage = Stage::new();
    let ids: Vec<_> = (0..).zip(pixels).map(|(id, &(x, y))| stage.put(id, x, y)).collect();
    let screen = stage.game.open(Layer::GAME, Screen::from(WorldSelection::entities(ids)).interactive(true));
    stage.frame();
    assert_eq!(stage.game.drain::<WorldEvent>(), [Selected(WorldId(0))]);
    (stage, screen)
}

const ROW: [(f32, f32); 3] = [(100.0, 300.0), (400.0, 300.0), (700.0, 300.0)];

fn events(stage: &mut Stage) -> String {
    let words = |event| match event {
        Selected(id) => format!("{id}"),
        Confirmed(id) => format!("{id}!"),
        _ => "none".into(),
    };
    stage.game.drain().into_iter().map(words).collect::<Vec<_>>().join(" ")
}

fn after(stage: &mut Stage, keys: &[Key]) -> String {
    keys.iter().for_each(|&key| _ = stage.game.press(key));
    events(stage)
}

fn change(stage: &mut Stage, screen: ScreenId, change: impl FnOnce(&mut WorldSelection)) {
    change(stage.game.ui.screen(screen).unwrap().selection_mode_mut().unwrap());
}

#[test]
fn a_direction_weighs_a_sideways_step_and_ties_go_to_list_order() {
    // 100 + 2 × 60 beats 230, and loses to 210.
    for (straight, winner) in [(230.0, "2"), (210.0, "1")] {
        let (mut stage, _) = selecting(&[(400.0, 300.0), (400.0 + straight, 300.0), (480.0, 360.0)]);
        assert_eq!(after(&mut stage, &[RIGHT]), winner);
    }
    for (first, second) in [(240.0, 360.0), (360.0, 240.0)] {
        let (mut stage, _) = selecting(&[(400.0, 300.0), (460.0, first), (460.0, second)]);
        assert_eq!(after(&mut stage, &[RIGHT]), "1");
    }
}

#[test]
fn with_nothing_ahead_the_selection_stays() {
    let (mut stage, _) = selecting(&ROW);
    assert_eq!(after(&mut stage, &[LEFT, UP, DOWN, RIGHT, RIGHT, RIGHT, Key::Enter]), "1 2 2!");
    let cues: Vec<_> = stage.game.drain::<Cue>().iter().map(|cue| cue.kind).collect();
    use CueKind::{Blocked, FocusMoved};
    assert_eq!(cues, [Blocked, Blocked, Blocked, FocusMoved, FocusMoved, Blocked, CueKind::Confirmed]);
    assert!(stage.game.game_input().is_empty());
}

#[test]
fn next_and_previous_wrap_and_skip_what_is_out_of_view() {
    let (mut stage, _) =
        selecting(&[(500.0, 300.0), (900.0, 300.0), (100.0, 100.0), (0.0, 0.0), (0.0, 0.0), (9.0, 9.0)]);
    stage.things.entities.insert(3, Vec3::Z * 10.0);
    stage.things.entities.remove(&4);
    stage.frame();
    assert_eq!(after(&mut stage, &[Key::Tab; 3]), "2 5 0");
    stage.game.hold(Key::ShiftLeft);
    assert_eq!(after(&mut stage, &[Key::Tab; 3]), "5 2 0");
}

#[test]
fn the_stick_gives_directions_and_repeats() {
    let (mut stage, _) = selecting(&ROW);
    assert!(
        !stage.game.pad(0).tilt(PadAxis::LeftX, -1.0).consumed,
        "while the game goes on, it has the sticks"
    );
    stage.game.open(Layer::GAME_MENU, WorldSelection::entities([0, 1, 2].map(WorldId)));
    stage.frame();
    stage.game.pad(0).tilt(PadAxis::LeftX, 1.0);
    assert_eq!(events(&mut stage), "0 1");
    (0..60).for_each(|_| stage.frame());
    stage.game.pad(0).press(PadButton::South);
    assert_eq!(events(&mut stage), "2 2!");
}

#[test]
fn the_pointer_selects_the_nearest_within_24_units() {
    let (mut stage, _) = selecting(&[(100.0, 300.0), (400.0, 300.0), (430.0, 300.0)]);
    for (pixel, expected) in
        [((375.0, 300.0), ""), ((377.0, 300.0), "1"), ((416.0, 300.0), "2"), ((5.0, 5.0), "")]
    {
        stage.game.move_pointer(pixel);
        assert_eq!(events(&mut stage), expected, "{pixel:?}");
    }
    stage.game.ui.set_scaling(Scaling::Fixed(2.0));
    stage.frame();
    stage.game.move_pointer((147.0, 300.0));
    assert_eq!(events(&mut stage), "0");
}

#[test]
fn a_click_or_a_tap_on_one_confirms_it_and_a_miss_is_the_games() {
    let (mut stage, _) = selecting(&ROW);
    stage.game.move_pointer((600.0, 100.0));
    stage.put(1, 610.0, 100.0);
    stage.frame();
    stage.game.game_input();
    assert_eq!(events(&mut stage), "", "a resting pointer selects nothing");
    assert!(stage.game.press(MouseButton::Left).consumed && stage.game.game_input().is_empty());
    assert_eq!(events(&mut stage), "1 1!");

    assert!(!stage.game.press(MouseButton::Right).consumed && !stage.game.click_at((5.0, 5.0)).consumed);
    assert!(stage.game.touch(0, TouchPhase::Started, (700.0, 310.0)).consumed);
    assert!(!stage.game.touch(1, TouchPhase::Started, (5.0, 5.0)).consumed);
    assert_eq!(events(&mut stage), "2 2!");
}

#[test]
fn a_widget_keeps_the_pointer_from_what_is_behind_it_and_a_backdrop_does_not() {
    let mut stage = Stage::new();
    let ids = [stage.put(0, 100.0, 100.0), stage.put(1, 400.0, 300.0), stage.put(2, 700.0, 300.0)];
    stage.game.open(
        Layer::MENU,
        Screen::new(item("Flee")).selection_mode(WorldSelection::entities(ids)).backdrop(true),
    );
    stage.frame();
    stage.game.click("Flee");
    stage.game.click_at((700.0, 300.0));
    assert_eq!((events(&mut stage), stage.game.clicks()), ("0 2 2!".into(), vec!["Flee".into()]));
}

#[test]
fn input_between_updates_uses_what_was_last_drawn() {
    let (mut stage, _) = selecting(&ROW);
    stage.put(1, 50.0, 300.0);
    assert_eq!(after(&mut stage, &[RIGHT, LEFT]), "1 0");
    stage.frame();
    assert_eq!(after(&mut stage, &[RIGHT]), "2");
}

#[test]
fn the_nearest_takes_over_from_one_that_vanishes_or_leaves_the_view() {
    let (mut stage, _) = selecting(&[(600.0, 300.0), (100.0, 300.0), (700.0, 300.0), (300.0, 300.0)]);
    stage.things.entities.remove(&0);
    stage.frame();
    assert_eq!(stage.game.ui.inspect().players[0].recovery, Some(Recovery::Nearest));
    stage.put(2, 801.0, 300.0);
    stage.frame();
    stage.cameras[0].1 = camera(Vec3::ZERO, Vec3::Z);
    stage.frame();
    assert_eq!((after(&mut stage, &[Key::Enter]), stage.cursor()), ("2 3 none".into(), None));
    stage.cameras[0].1 = camera(Vec3::ZERO, Vec3::NEG_Z);
    stage.frame();
    assert_eq!(events(&mut stage), "3");
}

#[test]
fn replacing_the_list_keeps_the_selection_by_id() {
    let (mut stage, screen) = selecting(&ROW);
    stage.game.press(RIGHT);
    change(&mut stage, screen, |it| it.set_entities([2, 1].map(WorldId)));
    assert_eq!(after(&mut stage, &[LEFT, Key::Enter]), "1 1!");

    let places = [(7, 100.0), (8, 450.0), (7, 410.0)].map(|(id, x)| (WorldId(id), behind_pixel(x, 300.0)));
    change(&mut stage, screen, |it| it.set_locations(places));
    assert_eq!(after(&mut stage, &[Key::Enter]), "", "what has left the list cannot be confirmed");
    stage.frame();
    assert_eq!(after(&mut stage, &[Key::Tab, Key::Tab]), "8 7 8", "of repeated ids the first counts");
    change(&mut stage, screen, |it| assert_eq!(it.selected(ONE), Some(WorldId(8))));
}

#[test]
fn the_cursor_glides_between_candidates_and_never_trails_a_moving_one() {
    let (mut stage, _) = selecting(&ROW);
    for step in 0..10 {
        stage.put(0, 100.0 + 20.0 * step as f32, 200.0);
        stage.frame();
        assert_near(stage.cursor().unwrap(), (100.0 + 20.0 * step as f32, 200.0));
    }
    stage.game.press(RIGHT);
    stage.frame();
    assert!((281.0..399.0).contains(&stage.cursor().unwrap().x));
    (0..60).for_each(|_| stage.frame());
    assert_near(stage.cursor().unwrap(), ROW[1]);
}

#[test]
fn it_suspends_and_resumes_with_its_screen() {
    let (mut stage, screen) = selecting(&ROW);
    stage.game.press(RIGHT);
    stage.game.open(Layer::MENU, menu(&["A", "B"]));
    stage.put(1, 200.0, 100.0);
    stage.frame();
    stage.game.click_at(ROW[2]);
    assert_eq!((after(&mut stage, &[DOWN, Key::Enter]), stage.cursor()), ("1".into(), None));

    stage.game.press(Key::Escape);
    stage.frame();
    assert_near(stage.cursor().unwrap(), (200.0, 100.0));
    assert_eq!(after(&mut stage, &[Key::Enter, Key::Escape]), "1!");
    assert!(!stage.game.ui.is_open(screen));
}

#[test]
fn it_heeds_the_preferred_target_and_the_policy() {
    let (mut stage, screen) = selecting(&ROW);
    stage.game.ui.screen(screen).unwrap().set_preferred_target(WorldId(2));
    stage.frame();
    stage.game.ui.screen(screen).unwrap().set_selection_policy(SelectionPolicy::Logical);
    stage.frame();
    stage.game.click_at(ROW[0]);
    assert_eq!((events(&mut stage), stage.cursor()), ("none 2 none".into(), None));
}

#[test]
fn each_player_selects_through_their_own_camera_on_a_shared_screen() {
    let mut stage = Stage::new();
    stage.game.ui.join(TWO);
    stage.cameras.push((TWO, camera(Vec3::ZERO, Vec3::Z)));
    let places = [(WorldId(0), Vec3::NEG_Z), (WorldId(1), Vec3::Z)];
    stage.game.open(Layer::MENU, Screen::from(WorldSelection::locations(places)).sharing(Sharing::Everyone));
    stage.frame();
    let told: Vec<_> = stage.game.ui.drain_messages::<WorldEvent>().map(|it| (it.player, it.value)).collect();
    assert_eq!(told, [(ONE, Selected(WorldId(0))), (TWO, Selected(WorldId(1)))]);
    assert_near(stage.game.ui.player(TWO).cursor_position().unwrap(), (600.0, 300.0));
}

#[test]
fn a_game_brings_its_own_candidates_and_messages() {
    struct Tiles;
    impl Candidates for Tiles {
        fn count(&self) -> usize {
            9
        }

        fn id(&self, index: usize) -> WorldId {
            WorldId(index as u64)
        }

        fn position(&self, index: usize, _: &dyn WorldSource) -> Option<Vec3> {
            (index != 1)
                .then(|| behind_pixel(100.0 + 90.0 * (index % 3) as f32, 100.0 + 90.0 * (index / 3) as f32))
        }
    }
    #[derive(Debug, PartialEq)]
    struct Tile(WorldEvent);

    let mut stage = Stage::new();
    stage.game.open(Layer::MENU, WorldSelection::new(Tiles).offset(Vec3::Y).map(Tile));
    stage.frame();
    assert_near(stage.cursor().unwrap(), (100.0, 70.0));
    assert_eq!(after(&mut stage, &[RIGHT, DOWN]), "");
    assert_eq!(stage.game.drain::<Tile>(), [0, 2, 5].map(|id| Tile(Selected(WorldId(id)))));
}

#[test]
fn a_frame_without_a_camera_keeps_the_selection_and_its_keys() {
    let (mut stage, _) = selecting(&ROW);
    let cameras = std::mem::take(&mut stage.cameras);
    stage.frame();
    assert!(stage.game.press(Key::Enter).consumed && stage.game.press(RIGHT).consumed);
    stage.cameras = cameras;
    stage.put(0, 700.0, 100.0);
    stage.frame();
    assert_eq!(after(&mut stage, &[Key::Enter]), "0!");
}

#[test]
fn a_click_in_another_players_viewport_is_a_miss() {
    let (mut stage, _) = selecting(&[(790.0, 300.0)]);
    stage.game.ui.join(TWO);
    stage.frame();
    assert!(!stage.game.click_at((405.0, 300.0)).consumed && stage.game.click_at((385.0, 300.0)).consumed);
}

#[test]
fn the_game_selects_what_is_in_view_and_reads_the_selection_for_free() {
    let (mut stage, screen) = selecting(&[(100.0, 300.0), (400.0, 300.0), (900.0, 300.0)]);
    for id in [1, 2] {
        change(&mut stage, screen, |it| it.select(ONE, WorldId(id)));
        (0..60).for_each(|_| stage.frame());
    }
    let selected =
        stage.game.ui.screen(screen).unwrap().selection_mode::<WorldSelection>().unwrap().selected(ONE);
    assert!(selected == Some(WorldId(1)) && events(&mut stage) == "1" && !stage.game.ui.needs_frame());
}

#[test]
fn what_is_out_of_sight_is_skipped_unless_it_is_on_a_map() {
    let (mut stage, screen) = selecting(&[ROW[0], ROW[1], (-50.0, 300.0)]);
    stage.things.sights.take();
    stage.things.is_blocked = true;
    stage.frame();
    assert_eq!(after(&mut stage, &[RIGHT, Key::Enter]), "none");
    // What is outside the viewport is spared a ray.
    let looked_at: Vec<_> = stage.things.sights.take().iter().map(|sight| sight.entity).collect();
    assert_eq!(looked_at, [Some(WorldId(0)), Some(WorldId(1))]);

    stage.game.ui.close(screen);
    stage.game.open(Layer::MENU, WorldSelection::entities([WorldId(1)]).through_walls(true));
    stage.frame();
    assert_eq!(events(&mut stage), "1");
}

#[test]
fn narration_names_each_target_once_even_if_two_share_a_name() {
    let mut stage = Stage::new();
    let ids: Vec<_> = (0..).zip(ROW).map(|(id, (x, y))| stage.put(id, x, y)).collect();
    stage.game.ui.set_narration(true);
    let names = |id: WorldId| if id.0 == 0 { "Warden" } else { "Guard" };
    stage.game.open(Layer::MENU, WorldSelection::entities(ids).names(names));
    stage.frame();
    let mut said = vec![crate::controls::heard(&mut stage.game)];
    for _ in 0..3 {
        stage.game.press(RIGHT);
        stage.frame();
        said.push(crate::controls::heard(&mut stage.game));
    }
    assert_eq!(said, ["Warden", "Guard", "Guard", ""]);
}
