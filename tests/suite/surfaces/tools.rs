//! The harness, the audit and screen readers on surfaces, and the work that surfaces cause.

use std::sync::Arc;

use proscenium::{
    Check, InputEvent, Keyframes, Looping, Narration, Timeline,
    accesskit::{Action as Ask, ActionRequest, TreeId},
    glam::Vec3,
    prelude::*,
    testing::Audit,
};

use super::{ahead, engaging::Log, page, terminal};
use crate::{common::*, stage::*};

#[test]
#[should_panic(expected = "\"Open\" is on a surface that no camera")]
fn the_harness_says_that_a_surface_is_out_of_view() {
    let (mut stage, _) = terminal(&["Open"]);
    stage.turn_to(Vec3::ZERO, Vec3::Z);
    stage.game.click("Open");
}

#[test]
fn the_harness_prefers_a_surface_within_reach() {
    let (mut stage, _) = terminal(&["Open"]);
    stage.put_up(ahead().anchor(Vec3::new(9.0, 0.0, -20.0)), page(item("Open")));
    stage.game.click("Open");
    assert_eq!(stage.game.clicks(), ["Open"]);
}

#[test]
fn the_audit_explores_every_surface_unheard() {
    let (mut stage, log) = (Stage::new(), Arc::default());
    let faulty = stack().children((
        item("Open").anchor(Anchor::TOP_LEFT),
        item("Lost").anchor(Anchor::TOP_LEFT).offset((290.0, 0.0)),
    ));
    let behind =
        stage.put_up(ahead().anchor(Vec3::Z * 9.0), Screen::new(faulty).controller(Log(Arc::clone(&log))));
    let report = Audit::new().safe_area(0.5).run(&mut stage.game.ui);
    let found: Vec<_> = report.findings().iter().map(|it| (it.widget, it.check)).collect();
    assert_eq!(found, [(stage.game.widget("Lost").id(), Check::OutsideViewport)]);
    assert_eq!(report.links().count(), 2);

    assert!(stage.game.ui.player(ONE).gameplay_allowed() && stage.game.notices().is_empty());
    stage.game.ui.player(ONE).engage(behind);
    assert_eq!(stage.game.focused(), Some("Open"));
    assert_eq!(*log.lock().unwrap(), ["activated for 0 false"]);
}

#[test]
fn a_screen_reader_finds_a_surface_within_reach_and_works_it() {
    let (mut stage, surface) = terminal(&["Open"]);
    let button = |stage: &mut Stage| {
        let nodes = stage.game.ui.accessibility_update().unwrap().nodes;
        nodes
            .into_iter()
            .find(|(_, node)| node.label() == Some("Open"))
            .map(|(id, node)| (id, node.bounds().unwrap().x0.round()))
    };
    assert_eq!(button(&mut stage).unwrap().1, 340.0);
    stage.turn_to(Vec3::X, Vec3::NEG_Z);
    let (target_node, left) = button(&mut stage).unwrap();
    assert_eq!(left, 240.0);

    let click = InputEvent::Reader(ActionRequest {
        action: Ask::Click,
        target_tree: TreeId::ROOT,
        target_node,
        data: None,
    });
    stage.turn_to(Vec3::Z * 9.0, Vec3::NEG_Z);
    assert_eq!(stage.game.ui.accessibility_update().unwrap().nodes[0].1.children(), []);
    stage.game.send(click.clone());
    assert_eq!(stage.game.clicks(), [""; 0]);

    stage.turn_to(Vec3::ZERO, Vec3::NEG_Z);
    stage.game.ui.set_narration(true);
    stage.game.send(click);
    stage.frame();
    assert_eq!(
        (stage.game.clicks(), stage.game.ui.player(ONE).engaged_surface()),
        (vec!["Open".into()], Some(surface))
    );
    assert!(stage.game.drain::<Narration>().iter().any(|it| it.text == "Open, button"));
}

#[test]
fn a_surface_out_of_view_asks_for_no_frames_and_no_rays() {
    let mut stage = Stage::new();
    stage.put_up(ahead(), page(text("Wait").name("Wait")));
    let spin = Timeline::new()
        .track(Keyframes::new("rotation").key(0.0, 0.0).key(1.0, 360.0))
        .looping(Looping::Loop);
    stage.game.edit("Wait").play(&spin).unwrap();
    stage.frame();
    assert!(stage.game.ui.needs_frame() && !stage.things.sights.borrow().is_empty());
    stage.turn_to(Vec3::ZERO, Vec3::Z);
    stage.frame();
    stage.frame();
    assert!(!stage.game.ui.needs_frame() && stage.things.sights.borrow().is_empty());
    assert_eq!(stage.game.ui.counts().paints, 0);
}
