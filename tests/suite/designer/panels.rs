use super::*;

#[test]
fn the_hierarchy_reorders_reparents_duplicates_and_deletes() {
    let mut desk = Desk::new(MENU);
    let drop_on = |desk: &mut Desk, row, target, share: f32| {
        let (from, to) = (desk.middle_of(row), desk.game.widget(target).pixel_rect());
        desk.drag(from, to.min + to.size() * Vec2::new(0.5, share));
        desk.let_go();
    };
    drop_on(&mut desk, "Button Quit", "Button Resume", 0.1);
    drop_on(&mut desk, "Button Options", "Panel Note", 0.5);
    assert_eq!(desk.ids(), "Screen .Menu ..Heading ..Quit ..Resume .Note ..Options");

    desk.click("Button Quit");
    desk.press(Key::ArrowUp);
    desk.press(ctrl(Key::KeyD));
    desk.press(ctrl(Key::ArrowDown));
    desk.press(ctrl(Key::ArrowLeft));
    assert_eq!(desk.ids(), "Screen .Menu ..Heading ..Quit ..Resume .Heading2 .Note ..Options");
    desk.click("Panel Note");
    desk.press(Key::Delete);
    assert_eq!(
        (desk.ids().as_str(), desk.selected()),
        ("Screen .Menu ..Heading ..Quit ..Resume .Heading2", Some("Screen"))
    );
    assert!(desk.game.widget("Duplicate").state().contains(State::DISABLED));

    desk.click("Text Heading2");
    desk.click("Delete");
    desk.game.click_at(desk.game.widget("Panel Menu").pixel_rect().min + Vec2::new(-6.0, 12.0));
    desk.frame();
    assert!(desk.game.try_widget("Button Quit").is_none());
    desk.pick("Quit");
    assert!(desk.game.widget("Button Quit").state().contains(State::CHECKED));
}

#[test]
fn selecting_a_node_turns_to_its_page() {
    let mut desk = Desk::new("Tabs { Page { Text A }  Page { Text B } }");
    desk.click("Text B");
    desk.set("Text", "second");
    assert!(desk.shown("B").is_shown() && !desk.shown("A").is_shown());
}

#[test]
fn a_value_from_a_style_is_overridden_and_reset() {
    let mut desk = Desk::new(MENU);
    desk.pick("Resume");
    desk.search("MinWidth");
    assert!(desk.game.labels().contains(&"Wide"));
    desk.set("MinWidth", "wide");
    assert!(desk.status().contains("takes a number") && desk.project.text() == MENU, "{}", desk.status());
    assert_eq!(desk.game.widget("Field.MinWidth").label(), Some("200"));
    desk.set("MinWidth", "250");
    assert_eq!(desk.project.text(), MENU.replace("Screen.Close", "Screen.Close  MinWidth = 250"));
    desk.click("Reset.MinWidth");
    assert_eq!(desk.project.text(), MENU);
    desk.search("OnClick");
    desk.click("Remove OnClick Screen.Close");
    assert_eq!(desk.project.text(), MENU.replace("  OnClick -> Screen.Close", ""));
}

#[test]
fn numbers_and_colours_are_dragged_and_written_on_release() {
    let mut desk = Desk::new(MENU);
    desk.pick("Note");
    let label = desk.middle_of("Label.Width");
    desk.drag(label, label + Vec2::X * 40.0);
    assert_eq!((desk.shown("Note").size().x, desk.project.text().as_str()), (240.0, MENU));
    desk.let_go();
    desk.click("Field.Width");
    desk.press(Key::ArrowUp);
    desk.press(Key::Enter);
    assert_eq!(desk.project.text(), MENU.replace("200  Height", "241  Height"));

    desk.set("Background", "#804040");
    desk.click("Swatch.Background");
    let picker = desk.game.widget("Picker").pixel_rect();
    desk.drag(picker.min + 20.0, Vec2::new(picker.max.x + 5.0, picker.min.y - 5.0));
    assert_eq!(desk.shown("Note").style().background, Color::hex(0xFF0000).into());
    assert!(desk.project.text().contains("Background = #804040"));
    desk.let_go();
    assert!(desk.project.text().contains("Background = #FF0000 }"));
    desk.click("Token.Accent");
    assert!(desk.project.text().contains("Background = @Theme.Accent }"));
}

#[test]
fn typing_goes_to_the_node_that_it_was_for_and_keeps_its_keys() {
    let mut desk = Desk::new(MENU);
    desk.pick("Options");
    desk.click("Field.Text");
    [Key::End, Key::Delete].into_iter().for_each(|it| desk.press(it));
    desk.game.type_text(" \"2\"");
    desk.pick("Quit");
    assert_eq!(
        (desk.project.text(), desk.selected()),
        (MENU.replace("\"Options\"", r#""Options \"2\"""#), Some("Quit"))
    );
}

#[test]
fn a_text_editors_saves_show_at_once_and_win_over_typing() {
    let mut desk = Desk::new(MENU);
    desk.pick("Quit");
    desk.click("Field.Text");
    desk.game.type_text("lost");
    desk.project.save("main.dui", MENU.replace("\"Quit\"", "\"Leave\""));
    desk.frame();
    desk.pick("Quit");
    assert_eq!(
        (desk.shown("Quit").label(), desk.game.widget("Field.Text").label()),
        (Some("Leave"), Some("Leave"))
    );

    let broken = MENU.replace("Look =", "Lok =");
    desk.project.save("main.dui", &broken);
    desk.frame();
    assert!(
        desk.status().contains("errors") && desk.game.widget("Field.Text").state().contains(State::DISABLED)
    );
    desk.click("main.dui:6  DUI4001");
    desk.click("Palette.Row");
    assert_eq!(
        (desk.selected(), desk.shown("Quit").label(), desk.project.text()),
        (Some("Heading"), Some("Leave"), broken)
    );

    desk.project.save("main.dui", MENU);
    desk.frame();
    assert!(!desk.game.widget("Problems").is_shown() && desk.shown("Quit").label() == Some("Quit"));
}

#[test]
fn undoing_the_root_empties_the_canvas() {
    let mut desk = Desk::new("");
    desk.click("Palette.Card");
    desk.click("Undo");
    assert_eq!((desk.designer.preview_ui().visible_screens().count(), desk.project.text().as_str()), (0, ""));
    desk.click("Redo");
    assert!(desk.shown("Card1").is_shown());
}

#[test]
fn the_audit_follows_each_edit_and_a_finding_selects_its_node() {
    let mut desk = Desk::new("Column { Button A { Text = \"a\" }  Toggle Mute }");
    desk.click("Audit");
    desk.frame();
    desk.click("DUI8010  Mute");
    assert_eq!((desk.selected(), desk.status()), (Some("Mute"), "Findings of the audit: 1"));
    desk.set("AccessibleName", "Mute");
    desk.frame();
    assert!(desk.game.try_widget("DUI8010  Mute").is_none());
}

#[test]
fn the_hierarchy_highlights_only_the_selection() {
    let mut desk = Desk::new(MENU);
    let highlighted = |desk: &Desk| {
        let rows = desk
            .game
            .widget("Hierarchy")
            .subtree()
            .filter(|it| it.style().background != proscenium::Brush::NONE);
        rows.filter_map(|it| Some(it.find::<Text>("Name").ok()?.label()?.to_owned())).collect::<Vec<_>>()
    };
    desk.click("Button Quit");
    desk.pick("Note");
    assert_eq!(highlighted(&desk), ["Note"]);

    desk.click("Button Quit");
    desk.press(Key::Escape);
    desk.frame();
    desk.press(Key::ArrowDown);
    assert_eq!(desk.selected(), Some("Heading"), "the keys go on from the parent that Escape selected");
}

#[test]
fn a_missing_glyph_is_listed_for_as_long_as_it_is_missing() {
    let mut desk = Desk::new("Column { Text Name { Text = \"\u{12000}\" } }");
    let is_listed = |desk: &mut Desk| {
        desk.frame();
        desk.game.labels().iter().any(|it| it.contains("U+12000"))
    };
    assert!(is_listed(&mut desk));
    desk.pick("Name");
    desk.set("FontSize", "30");
    assert!(is_listed(&mut desk));
    desk.set("Text", "Ur");
    assert!(!is_listed(&mut desk));
}
