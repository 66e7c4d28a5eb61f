use proscenium::{InputMethod, PadFamily, Rect};

use super::*;

#[test]
fn a_click_selects_the_node_under_it_and_an_instance_as_a_whole() {
    let mut desk = Desk::new(
        "Column Root { Padding = 40  Button Go { Text = \"Go\" }  /card Card { Title = \"T\"  Text Guest { Text = \"guest\" } } }",
    );
    for (widget, node) in [("Go", "Go"), ("Card.Heading", "Card"), ("Guest", "Guest"), ("Root", "Root")] {
        desk.pick(widget);
        assert_eq!(desk.selected(), Some(node));
    }
    desk.pick("Guest");
    (0..2).for_each(|_| desk.press(Key::Escape));
    assert_eq!((desk.selected(), desk.designer.editor().can_undo()), (Some("Card"), false));
}

#[test]
fn an_anchored_widget_is_moved_and_resized_and_each_gesture_is_one_step() {
    let mut desk = Desk::new(MENU);
    desk.pull((100.0, 80.0), (160.0, 120.0));
    assert_eq!(desk.project.text(), MENU.replace("(40, 40)", "(100, 80)"));
    desk.pull((100.0, 80.0), (60.0, 100.0));
    assert_eq!(
        desk.project.text(),
        MENU.replace("(40, 40)  Width = 200  Height = 100", "(60, 100)  Width = 240  Height = 80")
    );
    desk.press(Chord::new(Modifiers::SHIFT, Key::ArrowRight));
    assert_eq!(desk.shown("Note").rect(), Rect::new(70.0, 100.0, 240.0, 80.0));
    (0..3).for_each(|_| desk.press(ctrl(Key::KeyZ)));
    assert_eq!((desk.project.text().as_str(), desk.shown("Note").rect().min.x), (MENU, 40.0));
    desk.press(ctrl(Key::KeyY));
    assert_eq!(desk.shown("Note").rect().min.x, 100.0);
}

#[test]
fn a_drag_inside_the_selection_moves_it_and_a_click_selects_what_is_on_top() {
    let file = MENU.replace("Height = 100 }", "Height = 100  Button Inner { Text = \"In\" } }");
    let mut desk = Desk::new(&file);
    desk.pick("Note");
    let inner = desk.shown("Inner").rect().center();
    desk.pull(inner.into(), (inner + Vec2::new(60.0, 40.0)).into());
    assert_eq!((desk.selected(), desk.project.text()), (Some("Note"), file.replace("(40, 40)", "(100, 80)")));
    desk.pick("Inner");
    assert_eq!(desk.selected(), Some("Inner"));
}

#[test]
fn a_centred_widget_stays_centred_as_it_is_resized() {
    let mut desk = Desk::new(MENU);
    desk.pick("Menu");
    desk.pull((830.0, 360.0), (890.0, 360.0));
    assert_eq!(desk.project.text(), MENU.replace("380", "500"));
}

#[test]
fn edges_snap_to_siblings_unless_alt_is_held() {
    let mut desk = Desk::new(MENU);
    desk.pull((100.0, 80.0), (506.0, 80.0));
    assert_eq!(desk.shown("Note").rect().min.x, desk.shown("Menu").rect().min.x);
    desk.press(ctrl(Key::KeyZ));
    desk.game.hold(Key::AltLeft);
    desk.pull((100.0, 80.0), (506.0, 80.0));
    assert_eq!(desk.shown("Note").rect().min.x, 446.0);
}

#[test]
fn a_drag_follows_the_pointer_in_a_mirrored_layout() {
    let mut desk = Desk::new(MENU);
    desk.choose("Preset.Language", "Right to left");
    desk.pull((1100.0, 80.0), (1000.0, 80.0));
    assert_eq!(desk.project.text(), MENU.replace("(40, 40)", "(140, 40)"));
    desk.pull((940.0, 90.0), (900.0, 90.0));
    assert_eq!(desk.shown("Note").rect(), Rect::new(900.0, 40.0, 240.0, 100.0));
}

#[test]
fn a_widget_in_a_flow_is_dragged_to_another_place_or_with_ctrl_out_of_it() {
    let mut desk = Desk::new(MENU);
    let (quit, resume) = (desk.shown("Quit").rect().center(), desk.shown("Resume").rect());
    desk.pull(quit.into(), (resume.center().x, resume.min.y + 4.0));
    assert_eq!(desk.ids(), "Screen .Menu ..Heading ..Quit ..Resume ..Options .Note");
    desk.pull(desk.shown("Resume").rect().center().into(), (140.0, 90.0));
    assert_eq!(desk.ids(), "Screen .Menu ..Heading ..Quit ..Options .Note ..Resume");

    desk.game.hold(Key::ControlLeft);
    desk.pull(desk.shown("Options").rect().center().into(), (900.0, 600.0));
    assert!(
        desk.project.text().contains("\"Options\"  Anchor = TopLeft  Width = 316  Offset = ("),
        "{}",
        desk.project.text()
    );
}

#[test]
fn escape_or_a_change_on_disk_calls_a_drag_off() {
    let mut desk = Desk::new(MENU);
    desk.drag(desk.pixel(100.0, 80.0), desk.pixel(200.0, 80.0));
    desk.press(Key::Escape);
    desk.let_go();
    assert_eq!((desk.project.text().as_str(), desk.shown("Note").rect().min.x), (MENU, 40.0));

    desk.drag(desk.pixel(100.0, 80.0), desk.pixel(200.0, 80.0));
    desk.project.save("main.dui", MENU.replace("Paused", "Pause"));
    desk.frame();
    desk.let_go();
    assert_eq!(
        (desk.project.text(), desk.shown("Heading").label()),
        (MENU.replace("Paused", "Pause"), Some("Pause"))
    );
}

#[test]
fn a_bound_place_is_not_dragged_and_the_status_says_why() {
    let file = "props { Vector2 At }  Stack { Panel A { Anchor = TopLeft  Offset <- At } }";
    let mut desk = Desk::new(file);
    desk.pull((30.0, 30.0), (200.0, 200.0));
    assert!(desk.project.text() == file && desk.status().contains("`Offset` is bound"), "{}", desk.status());
}

#[test]
fn a_drag_among_a_thousand_widgets_costs_a_little_layout_and_writes_once() {
    let cell = |it: usize| {
        format!(
            "Image C{it} {{ Anchor = TopLeft  Offset = ({}, {})  Width = 26  Height = 26 }}\n",
            it % 40 * 32,
            it / 40 * 28
        )
    };
    let file = format!("Stack {{\n{}}}", (0..1000).map(cell).collect::<String>());
    let mut desk = Desk::new(&file);
    let checks = desk.designer.editor().checks();
    desk.drag(desk.pixel(333.0, 293.0), desk.pixel(400.0, 400.0));
    desk.game.move_pointer(desk.pixel(500.0, 500.0));
    desk.frame();
    let counts = desk.designer.preview_ui().counts();
    assert!(
        (1..=1010).contains(&counts.layouts) && counts.restyles <= 1 && counts.shapings == 0,
        "{counts:?}"
    );
    assert!(desk.designer.editor().checks() == checks && desk.project.text() == file);

    desk.let_go();
    desk.frame();
    assert_eq!(desk.designer.editor().checks(), checks + 1);
    assert_eq!(desk.project.text().lines().zip(file.lines()).filter(|(new, old)| new != old).count(), 1);
}

#[test]
fn the_wheel_zooms_about_the_pointer_and_another_button_pans() {
    let mut desk = Desk::new(MENU);
    let (fitted, point) = (desk.shown("Quit").pixel_rect(), desk.pixel(640.0, 400.0));
    desk.game.move_pointer(point);
    desk.game.scroll(-8.0);
    desk.frame();
    assert!(
        desk.shown("Quit").pixel_rect().width() > 2.0 * fitted.width()
            && desk.pixel(640.0, 400.0).distance(point) < 2.0
    );
    assert_eq!(desk.shown("Screen").size(), Vec2::new(1280.0, 720.0));

    desk.game.hold(MouseButton::Middle);
    desk.game.move_pointer(point + 50.0);
    desk.game.release(MouseButton::Middle);
    desk.frame();
    assert!(desk.pixel(640.0, 400.0).distance(point + 50.0) < 2.0);
    desk.click("Fit");
    assert_eq!(desk.shown("Quit").pixel_rect(), fitted);
}

#[test]
fn presets_change_the_preview_and_not_the_file() {
    let file = "SafeZone { Column Safe { Text Words { Text = \"Words\" }  Prompt Key } }";
    let mut desk = Desk::new(file);
    for (preset, option) in [
        ("Resolution", "1920 × 1080"),
        ("SafeArea", "TV, 90%"),
        ("Language", "Longer words"),
        ("Device", "Xbox pad"),
    ] {
        desk.choose(&format!("Preset.{preset}"), option);
    }
    assert!(
        desk.shown("Safe").rect().min.distance(Vec2::new(96.0, 54.0)) < 1.0,
        "{:?}",
        desk.shown("Safe").rect()
    );
    assert!(desk.shown("Words").label().unwrap().len() > "Words".len());
    assert_eq!(desk.designer.preview_ui().inspect().players[0].method, InputMethod::Pad(PadFamily::Xbox));
    assert_eq!(desk.project.text(), file);
}
