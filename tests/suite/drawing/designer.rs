use proscenium::{
    Game, Offscreen,
    prelude::*,
    testing::{assert_snapshot, with_gpu},
};

use crate::designer::{Desk, MENU, arranging::BOARD};

fn snapshot(mut desk: Desk, name: &str) {
    let picture = with_gpu(|gpu| {
        Offscreen::new(gpu)?.render_over(&mut desk.game.ui, move |canvas| desk.designer.draw(canvas))
    });
    assert_snapshot(name, &picture.unwrap());
}

#[test]
fn a_selected_button() {
    let mut desk = Desk::new(MENU);
    desk.pick("Menu");
    desk.click("Button Resume");
    snapshot(desk, "designer");
}

#[test]
fn a_drag_with_guides_on_a_canvas_that_is_zoomed_in() {
    let mut desk = Desk::new(&MENU.replace("Options {", "Options { Look = Nope "));
    desk.game.move_pointer(desk.pixel(200.0, 100.0));
    desk.game.scroll(-2.0);
    desk.frame();
    desk.drag(desk.pixel(100.0, 80.0), desk.pixel(508.0, 110.0));
    snapshot(desk, "designer_drag");
}

#[test]
fn the_colour_picker() {
    let mut desk = Desk::new(&MENU.replace("Height = 100", "Height = 100  Background = #3060C0C0"));
    desk.pick("Note");
    desk.click("Swatch.Background");
    desk.game.move_pointer(Vec2::ZERO);
    snapshot(desk, "designer_color");
}

#[test]
fn an_audit_on_the_canvas() {
    let skipping = MENU
        .replace("Wide { Text", "Wide { NeighborDown = \"Quit\"  Text")
        .replace("Quit { ", "Quit { NeighborUp = \"Resume\"  ");
    let mut desk = Desk::new(&skipping);
    desk.click("Audit");
    desk.frame();
    desk.click("no direction leads here");
    desk.frame();
    snapshot(desk, "designer_audit");
}

#[test]
fn a_timeline_half_way_through() {
    let mut desk = Desk::with_entrance();
    desk.click_lane("Track.Menu.Opacity", 0.0);
    desk.choose("Ease", "OutCubic");
    desk.click_lane("Ruler", 0.1);
    desk.enter("Search properties", "");
    snapshot(desk, "designer_timeline");
}

#[test]
fn several_nodes_of_which_one_is_turned_and_the_assets() {
    let mut desk = Desk::with_picture(&BOARD.replace("Height = 80", "Height = 80  Rotation = 20"));
    desk.click("Tab.Assets");
    desk.pick("A");
    desk.pick_too("C");
    desk.game.hold(Key::ShiftLeft);
    desk.click("Panel B");
    desk.game.move_pointer(Vec2::ZERO);
    snapshot(desk, "designer_several");
}
