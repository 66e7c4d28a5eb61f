//! Several nodes at once, the clipboard, locks, turned nodes and drops.

use proscenium::Rect;

use super::*;

pub const BOARD: &str = "Stack Board {
    Panel A { Anchor = TopLeft  Offset = (100, 100)  Width = 100  Height = 70 }
    Panel B { Anchor = TopLeft  Offset = (250, 210)  Width = 200  Height = 80 }
    Panel C { Anchor = TopRight  Offset = (-480, 400)  Width = 100  Height = 100 }
}
";

impl Desk {
    pub fn pick_too(&mut self, id: &str) {
        self.game.hold(Key::ShiftLeft);
        self.pick(id);
        self.game.release(Key::ShiftLeft);
    }

    fn selection(&self) -> Vec<&str> {
        let nodes = self.designer.selection().iter().filter_map(|&node| self.designer.editor().node(node));
        nodes.filter_map(|node| node.name.as_deref()).collect()
    }

    fn corners(&self) -> [(f32, f32); 3] {
        ["A", "B", "C"].map(|id| self.shown(id).rect().min.into())
    }
}

#[test]
fn a_box_or_shift_selects_several_nodes_and_they_move_as_one_step() {
    let mut desk = Desk::new(BOARD);
    desk.pull((60.0, 60.0), (500.0, 320.0));
    assert_eq!(desk.selection(), ["A", "B"]);
    desk.pick_too("C");
    desk.pick_too("B");
    assert_eq!(desk.selection(), ["A", "C"]);

    desk.game.hold(Key::AltLeft);
    desk.pull((150.0, 130.0), (190.0, 150.0));
    let moved = BOARD.replace("(100, 100)", "(140, 120)").replace("(-480, 400)", "(-440, 420)");
    assert_eq!(desk.project.text(), moved);
    desk.game.release(Key::AltLeft);
    desk.press(ctrl(Key::KeyZ));
    assert_eq!(desk.project.text(), BOARD);
}

#[test]
fn nodes_are_aligned_and_distributed_whatever_they_are_anchored_to() {
    for language in [None, Some("Right to left")] {
        let mut desk = Desk::new(BOARD);
        if let Some(language) = language {
            desk.choose("Preset.Language", language);
        }
        desk.pick("A");
        desk.press(ctrl(Key::KeyA));
        let rects = |desk: &Desk| ["A", "B", "C"].map(|id| desk.shown(id).rect());
        let all = rects(&desk).into_iter().reduce(Rect::union).unwrap();

        desk.click("Align right");
        assert_eq!(rects(&desk).map(|rect| rect.max.x), [all.max.x; 3], "{language:?}");
        desk.click("Distribute down");
        assert_eq!(desk.corners().map(|(_, y)| y), [100.0, 245.0, 400.0]);
        desk.click("Align middles");
        assert_eq!(rects(&desk).map(|rect| rect.center().y), [all.center().y; 3]);
        (0..3).for_each(|_| desk.click("Undo"));
        assert_eq!(desk.project.text(), BOARD);
    }
}

#[test]
fn nodes_in_a_flow_are_aligned_across_it_and_not_along_it() {
    let mut desk = Desk::new(MENU);
    desk.pick("Options");
    desk.pick_too("Quit");
    desk.click("Align top");
    assert!(desk.project.text() == MENU && desk.status().contains("Gap or Justify"), "{}", desk.status());
    desk.click("Align right");
    assert_eq!(desk.project.text().matches("AlignSelf = End").count(), 2);
}

#[test]
fn a_typed_value_goes_to_each_selected_node() {
    let mut desk = Desk::new(BOARD);
    desk.pick("A");
    desk.pick_too("C");
    desk.set("Width", "120");
    assert_eq!(desk.project.text(), BOARD.replace("Width = 100", "Width = 120"));
}

#[test]
fn nodes_are_copied_cut_and_pasted_as_text() {
    let mut desk = Desk::new(MENU);
    desk.pick("Resume");
    desk.pick_too("Options");
    desk.press(ctrl(Key::KeyC));
    assert!(desk.game.ui.clipboard().text().unwrap().contains("Button Options { Text = \"Options\" }"));
    desk.pick("Note");
    desk.press(ctrl(Key::KeyV));
    assert_eq!(desk.ids(), "Screen .Menu ..Heading ..Resume ..Options ..Quit .Note ..Resume2 ..Options2");
    assert_eq!(desk.selection(), ["Resume2", "Options2"]);

    desk.press(ctrl(Key::KeyX));
    desk.pick("Heading");
    desk.press(ctrl(Key::KeyV));
    assert_eq!(desk.ids(), "Screen .Menu ..Heading ..Resume2 ..Options2 ..Resume ..Options ..Quit .Note");

    let before = desk.project.text();
    desk.game.ui.clipboard().set_text("a shopping list, and no node");
    desk.press(ctrl(Key::KeyV));
    assert!(desk.project.text() == before && desk.status() != "Pasted", "{}", desk.status());
}

#[test]
fn a_locked_node_is_passed_over_and_a_hidden_one_is_not_shown_and_neither_is_written() {
    let mut desk = Desk::new(BOARD);
    desk.game.hover("Panel A");
    desk.click("Locked Panel A");
    desk.pull((150.0, 130.0), (190.0, 150.0));
    desk.pick("A");
    assert_eq!(desk.selected(), Some("Board"));

    desk.game.hover("Panel B");
    desk.click("Hidden Panel B");
    desk.pull((60.0, 60.0), (900.0, 600.0));
    assert!(desk.selection() == ["C"] && !desk.shown("B").is_shown(), "{:?}", desk.selection());
    desk.press(Key::F5);
    assert!(desk.shown("B").is_shown(), "the screen is played as the file has it");
    assert_eq!(desk.project.text(), BOARD);
}

#[test]
fn a_node_is_turned_by_its_handle_and_then_resized_along_its_own_sides() {
    for is_mirrored in [false, true] {
        let mut desk = Desk::new(BOARD);
        if is_mirrored {
            desk.choose("Preset.Language", "Right to left");
        }
        desk.pick("B");
        let upright = desk.shown("B").pixel_rect();
        let (middle, pixels_per_unit) = (upright.center(), upright.width() / 200.0);
        desk.game.hold(Key::ShiftLeft);
        desk.drag(Vec2::new(middle.x, upright.min.y - 20.0), middle + Vec2::new(90.0, 3.0));
        desk.let_go();
        desk.game.release(Key::ShiftLeft);
        let turned = desk.shown("B").pixel_rect();
        assert!((turned.height() - upright.width()).abs() < 1.0, "{}", desk.project.text());
        assert!(desk.project.text().contains(if is_mirrored { "Rotation = -90" } else { "Rotation = 90" }));

        // Its short side is now at the bottom. That edge follows the pointer, and the one at the top stays.
        let bottom = Vec2::new(middle.x, turned.max.y);
        desk.drag(bottom, bottom + Vec2::new(7.0, 40.0 * pixels_per_unit));
        desk.let_go();
        let grown = desk.shown("B").pixel_rect();
        assert_eq!(desk.shown("B").size(), Vec2::new(240.0, 80.0));
        assert!(grown.min.distance(turned.min) < 1.0, "{grown:?} {turned:?}");
    }
}

#[test]
fn a_drop_lands_where_it_was_dropped() {
    let boards = [
        "Stack { Panel Other { Anchor = Center  Width = 50  Height = 50 } }",
        "Stack { Padding = 30  Stack Inner { Margin = 40  Padding = 25  Scale = 0.8 } }",
        "PanZoom { Stack Inner { Width = 1200  Height = 700 } }",
    ];
    for (board, language) in
        boards.into_iter().flat_map(|board| [(board, None), (board, Some("Right to left"))])
    {
        let mut desk = Desk::new(board);
        if let Some(language) = language {
            desk.choose("Preset.Language", language);
        }
        let (from, to) = (desk.middle_of("Palette.Button"), desk.pixel(300.0, 500.0));
        desk.drag(from, to);
        desk.let_go();
        let landed = desk.shown("Button1").pixel_rect();
        let corner = Vec2::new(if language.is_some() { landed.max.x } else { landed.min.x }, landed.min.y);
        assert!(corner.distance(to) < 1.5, "{landed:?} is not at {to}:\n{}", desk.project.text());
    }
}

#[test]
fn a_node_that_is_carried_from_a_flow_onto_a_board_stays_under_the_pointer() {
    let mut desk = Desk::new(MENU);
    let before = desk.shown("Options").rect();
    desk.pull(before.center().into(), (before.center() + Vec2::new(420.0, 220.0)).into());
    let after = desk.shown("Options").rect();
    assert_eq!(desk.ids(), "Screen .Menu ..Heading ..Resume ..Quit .Note .Options");
    assert!(after.min.distance(before.min + Vec2::new(420.0, 220.0)) < 1.5, "{after:?}");
    assert_eq!(after.size(), before.size());
}

#[test]
fn a_corner_keeps_the_proportions_with_shift() {
    let mut desk = Desk::new(BOARD);
    desk.pick("B");
    desk.game.hold(Key::ShiftLeft);
    desk.pull((450.0, 290.0), (550.0, 295.0));
    assert_eq!(desk.shown("B").rect(), Rect::new(250.0, 210.0, 300.0, 120.0));
}

#[test]
fn selecting_all_in_an_empty_root_keeps_that_selected() {
    let mut desk = Desk::new("Column Root { }");
    desk.press(ctrl(Key::KeyA));
    assert_eq!(desk.selection(), ["Root"]);
}
