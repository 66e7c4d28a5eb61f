//! Assets, pickers, styles, states, bindings and going into a class.

use proscenium::{Brush, Designer};

use super::*;

impl Desk {
    /// The menu, with a picture of 48 by 32 pixels beside its file.
    pub fn with_picture(file: &str) -> Self {
        let project = Project::new(file, &[]);
        let pixels = (0..48 * 32)
            .flat_map(|index: u32| [40, (90 + index % 48 * 2) as u8, (255 - index / 48 * 4) as u8, 255]);
        let sky = proscenium::Image::from_rgba(48, 32, pixels.collect::<Vec<_>>()).unwrap();
        sky.save(project.0.path().join("sky.png")).unwrap();
        Self::with(project, |library| Designer::open(library, "main.dui").unwrap())
    }

    pub fn open_picker(&mut self, property: &str) {
        self.search(property);
        self.click(&format!("More.{property}"));
    }

    fn submit(&mut self, field: &str, text: &str) {
        self.enter(field, text);
        self.frame();
    }
}

#[test]
fn a_picture_is_dragged_from_the_assets_to_become_an_image_or_to_replace_that_of_one() {
    let mut desk = Desk::with_picture("Stack { Image Old { Anchor = Center  Width = 90  Height = 90 } }");
    desk.click("Tab.Assets");
    let from = desk.middle_of("/sky");
    for to in [(200.0, 100.0), (640.0, 360.0)] {
        desk.drag(from, desk.pixel(to.0, to.1));
        desk.let_go();
    }
    assert_eq!(desk.project.text().matches("Source = /sky").count(), 2, "{}", desk.project.text());
    let new = desk.shown("Image1").rect();
    assert!(
        new.size() == Vec2::new(48.0, 32.0) && new.min.distance(Vec2::new(200.0, 100.0)) < 1.5,
        "{new:?}"
    );
}

#[test]
fn a_brush_is_given_a_picture_a_gradient_and_a_new_resource_from_its_picker() {
    let mut desk = Desk::with_picture(MENU);
    desk.pick("Note");
    desk.open_picker("Background");
    desk.click("/sky");
    assert_eq!(desk.project.text(), MENU.replace("Height = 100", "Height = 100  Background = /sky"));

    desk.click("Shape.→");
    let picker = desk.game.widget("Picker").pixel_rect();
    desk.game.click_at(Vec2::new(picker.center().x, picker.max.y - 14.0));
    desk.frame();
    desk.game.click_at(Vec2::new(picker.max.x - 0.1, picker.min.y + 0.1));
    desk.frame();
    let css = "\"linear-gradient(90deg, #FFFFFF 0%, #FF0000 50%, #000000 100%)\"";
    assert!(desk.project.text().contains(&format!("Background = {css}")), "{}", desk.project.text());

    desk.submit("New resource", "Sunset");
    desk.pick("Menu");
    desk.open_picker("Background");
    desk.click("Resource.Sunset");
    assert_eq!(desk.project.text().matches("Background = @Sunset").count(), 2, "{}", desk.project.text());
    assert!(
        matches!(&desk.shown("Menu").style().background, Brush::Gradient(gradient) if gradient.stops().len() == 3)
    );
}

#[test]
fn a_style_is_edited_worn_taken_off_and_made() {
    let mut desk = Desk::new(MENU);
    desk.pick("Resume");
    desk.click("Edit.Wide");
    desk.set("MinWidth", "220");
    let wider = MENU.replace("MinWidth = 200", "MinWidth = 220");
    assert_eq!(desk.project.text(), wider);

    desk.click("Take off Wide");
    desk.pick("Quit");
    desk.click("Add style");
    desk.click("Wear.Wide");
    assert_eq!(
        desk.project.text(),
        wider.replace("Resume : Wide", "Resume").replace("Quit {", "Quit : Wide {")
    );

    desk.pick("Heading");
    desk.click("Add style");
    desk.submit("New style", "Heading1");
    desk.set("FontSize", "44");
    let text = desk.project.text();
    assert!(text.contains("Text Heading : Heading1 { Text = \"Paused\" }"), "{text}");
    assert!(
        text.find("FontSize = 44") < text.find("Stack Screen")
            && desk.shown("Heading").style().font_size == 44.0
    );
}

#[test]
fn a_state_is_shown_while_it_is_edited_and_its_values_go_into_a_when() {
    let mut desk = Desk::new(MENU);
    desk.pick("Options");
    desk.choose("State", "Pressed");
    desk.set("Opacity", "0.5");
    desk.game.wait(1.0);
    assert!(desk.project.text().contains("when Pressed { Opacity = 0.5 }"), "{}", desk.project.text());
    assert_eq!(desk.shown("Options").style().opacity, 0.5);
    desk.choose("State", "Normal");
    assert_eq!(desk.shown("Options").style().opacity, 1.0);

    desk.choose("State", "Pressed  •");
    desk.click("Reset.Opacity");
    assert_eq!(desk.project.text(), MENU);
}

#[test]
fn a_property_is_bound_by_a_click_or_an_expression_and_reset_unbinds_it() {
    let file = "props { Text Name = \"Wren\"  Number Volume = 0.25 }\nColumn { Text Who  Slider Loud }";
    let mut desk = Desk::new(file);
    desk.click("Text Who");
    desk.open_picker("Text");
    desk.click("Data.Name");
    assert_eq!(desk.shown("Who").label(), Some("Wren"));
    desk.open_picker("Opacity");
    desk.submit("Expression", "Volume * 2");
    desk.click("Slider Loud");
    desk.open_picker("Value");
    desk.click("Both ways.Volume");
    let bound = "Text Who { Text <- Name  Opacity <- Volume * 2 }  Slider Loud { Value <-> Volume }";
    assert!(desk.project.text().contains(bound), "{}", desk.project.text());

    desk.set("Value", "Volume +");
    assert!(desk.project.text().contains(bound) && desk.status().contains("`Volume +`"), "{}", desk.status());
    desk.click("Reset.Value");
    assert!(!desk.project.text().contains("<->"));
}

#[test]
fn a_class_is_entered_with_its_instances_props_edited_and_left() {
    let file = "Column { Padding = 40  /card Shop { Title = \"Wares\" } }";
    let mut desk = Desk::new(file);
    desk.pick("Shop");
    desk.click("Open class");
    assert_eq!((desk.designer.editor().path(), desk.shown("Heading").label()), ("card.dui", Some("Wares")));
    desk.pick("Heading");
    desk.set("FontSize", "40");
    assert!(String::from_utf8(desk.project.bytes("card.dui")).unwrap().contains("FontSize = 40"));

    desk.click("Back");
    assert_eq!((desk.selected(), desk.shown("Shop.Heading").style().font_size), (Some("Shop"), 40.0));
    assert_eq!(desk.project.text(), file);
    desk.press(ctrl(Key::Enter));
    desk.click("Undo");
    assert_eq!(desk.project.bytes("card.dui"), crate::editor::CARD.as_bytes());
}

#[test]
fn a_double_click_on_the_canvas_goes_into_a_class() {
    let mut desk = Desk::new("Column { Padding = 40  /card Shop }");
    (0..2).for_each(|_| desk.pick("Shop"));
    assert_eq!(desk.designer.editor().path(), "card.dui");
}

#[test]
fn no_control_looks_focused_unless_that_state_is_chosen() {
    let mut desk = Desk::new(MENU);
    let focused =
        |desk: &Desk| ["Resume", "Options"].map(|id| desk.shown(id).state().contains(State::FOCUSED));
    desk.pick("Options");
    assert_eq!(focused(&desk), [false, false]);
    desk.choose("State", "Focused");
    assert_eq!(focused(&desk), [false, true]);
}

#[test]
fn a_name_is_typed_into_the_list_of_styles_at_once_and_undo_works_from_a_picker() {
    let mut desk = Desk::new(MENU);
    desk.pick("Heading");
    desk.click("Add style");
    desk.frame();
    desk.game.type_text("Loud");
    desk.press(Key::Enter);
    assert!(desk.project.text().contains("Heading : Loud"));
    desk.open_picker("Background");
    desk.press(ctrl(Key::KeyZ));
    assert_eq!(desk.project.text(), MENU);
}
