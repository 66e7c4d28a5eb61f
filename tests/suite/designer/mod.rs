//! The designer, worked by real input.

pub mod arranging;
mod canvas;
mod dressing;
mod panels;
mod timeline;

/// Here it can reach nothing but the public API.
#[path = "../../../src/designer/mod.rs"]
#[expect(dead_code, reason = "the other tests work the library's copy")]
mod source;

use proscenium::{
    Chord, Game, GameCx, Modifiers, MouseButton, View,
    markup::Library,
    prelude::*,
    testing::{FRAME, Harness},
};

use crate::editor::Project;

pub const MENU: &str = r#"style Wide { MinWidth = 200 }
Stack Screen {
    Panel Menu {
        Anchor = Center
        Width = 380
        Text Heading { Text = "Paused"  Look = Title  TextAlign = Center }
        Button Resume : Wide { Text = "Resume"  OnClick -> Screen.Close }
        Button Options { Text = "Options" }
        Button Quit { Text = "Quit"  OnClick -> Quit }
    }
    Panel Note { Anchor = TopLeft  Offset = (40, 40)  Width = 200  Height = 100 }
}
"#;

pub struct Desk {
    pub game: Harness,
    pub designer: proscenium::Designer,
    pub project: Project,
}

impl Desk {
    pub fn new(file: &str) -> Self {
        Self::with(Project::new(file, &[("card.dui", crate::editor::CARD)]), |it| {
            proscenium::Designer::open(it, "main.dui").unwrap()
        })
    }

    pub fn with(project: Project, open: impl FnOnce(Library) -> proscenium::Designer) -> Self {
        let mut this = Self { game: Harness::new(1440, 860), designer: open(project.library()), project };
        this.frame();
        this
    }

    pub fn frame(&mut self) {
        self.game.game_input().iter().for_each(|it| self.designer.input(&mut self.game.ui, it));
        self.game.frame();
        self.designer.update(&mut self.game.ui, &mut GameCx::new(FRAME)).unwrap();
        self.game.settle();
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.game.click(name);
        self.frame();
    }

    fn press(&mut self, chord: impl Into<Chord>) {
        self.game.press(chord);
        self.frame();
    }

    /// In place of a field's text.
    #[track_caller]
    pub fn enter(&mut self, field: &str, text: &str) {
        self.click(field);
        self.press(ctrl(Key::KeyA));
        self.game.type_text(text);
        self.press(Key::Enter);
    }

    /// Shows only one property's row, and returns the name of its editor.
    pub fn search(&mut self, property: &str) -> String {
        self.enter("Search properties", property);
        format!("Field.{property}")
    }

    fn set(&mut self, property: &str, text: &str) {
        let field = self.search(property);
        self.enter(&field, text);
    }

    pub fn choose(&mut self, dropdown: &str, option: &str) {
        self.click(dropdown);
        self.click(option);
    }

    /// The button stays down.
    pub fn drag(&mut self, from: Vec2, to: Vec2) {
        self.game.move_pointer(from);
        self.game.hold(MouseButton::Left);
        for step in 0..=4 {
            self.game.move_pointer(from.lerp(to, step as f32 / 4.0));
            self.frame();
        }
    }

    fn let_go(&mut self) {
        self.game.release(MouseButton::Left);
        self.frame();
    }

    /// From one point of the preview to another, and lets go.
    fn pull(&mut self, from: (f32, f32), to: (f32, f32)) {
        self.drag(self.pixel(from.0, from.1), self.pixel(to.0, to.1));
        self.let_go();
    }

    fn middle_of(&mut self, name: &str) -> Vec2 {
        self.game.hover(name);
        self.game.widget(name).pixel_rect().center()
    }

    /// A widget of the preview.
    #[track_caller]
    pub fn shown(&self, id: &str) -> View<'_> {
        let ui = self.designer.preview_ui();
        ui.get(ui.visible_screens().next_back().unwrap()).unwrap().find(id).unwrap()
    }

    /// The window's pixel for a point of the preview.
    pub fn pixel(&self, x: f32, y: f32) -> Vec2 {
        let ui = self.designer.preview_ui();
        let screen = ui.get(ui.visible_screens().next_back().unwrap()).unwrap();
        screen.pixel_rect().min + Vec2::new(x, y) * screen.pixel_rect().size() / screen.size()
    }

    pub fn pick(&mut self, id: &str) {
        self.game.click_at(self.shown(id).pixel_rect().min + 7.0);
        self.frame();
    }

    fn selected(&self) -> Option<&str> {
        self.designer.editor().node(self.designer.selected()?)?.name.as_deref()
    }

    fn status(&self) -> &str {
        self.game.widget("Status").label().unwrap()
    }

    fn ids(&self) -> String {
        let rows = self
            .designer
            .editor()
            .nodes()
            .iter()
            .map(|it| format!("{}{}", ".".repeat(it.depth), it.name.as_deref().unwrap_or("_")));
        rows.collect::<Vec<_>>().join(" ")
    }
}

fn ctrl(key: Key) -> Chord {
    Chord::new(Modifiers::CTRL, key)
}

#[test]
fn a_pause_menu_is_built_from_an_empty_file_and_played() {
    let mut desk = Desk::new("");
    desk.click("Palette.Panel");
    desk.enter("Id", "Menu");
    let field = desk.search("Screen.WrapNavigation");
    desk.click(&field);
    desk.click("Palette.Text");
    desk.set("Text", "Paused");
    let field = desk.search("Look");
    desk.choose(&field, "Title");
    for (id, route) in [("Resume", "Screen.Close"), ("Quit", "AskToQuit")] {
        let (from, to) = (desk.middle_of("Palette.Button"), desk.shown("Menu").pixel_rect());
        desk.drag(from, Vec2::new(to.center().x, to.max.y + if id == "Quit" { 80.0 } else { -8.0 }));
        desk.let_go();
        desk.press(Key::F2);
        desk.frame();
        desk.game.type_text(id);
        desk.press(Key::Enter);
        desk.set("Text", id);
        desk.set("OnClick", route);
    }
    let expected = r#"Panel Menu {
    Width = 360
    + Screen { WrapNavigation = true }
    Text Text1 {
        Text = "Paused"
        Look = Title
    }
    Button Resume {
        Text = "Resume"
        OnClick -> Screen.Close
    }
    Button Quit {
        Text = "Quit"
        OnClick -> AskToQuit
    }
}
"#;
    assert_eq!(desk.project.text(), expected);

    desk.click("Play");
    [Key::ArrowUp, Key::Enter].into_iter().for_each(|it| desk.press(it));
    assert_eq!(desk.status(), "AskToQuit()");
    desk.game.click_at(desk.shown("Resume").pixel_rect().center());
    desk.frame();
    assert!(desk.status().contains("The screen closed"), "{}", desk.status());
    desk.press(Key::F5);
    assert_eq!((desk.selected(), desk.project.text().as_str()), (Some("Quit"), expected));
    assert!(desk.game.try_widget("Palette").is_some());
}

#[test]
fn a_game_brings_its_own_widgets_classes_themes_and_data() {
    let project = Project::new("props { Text Name }  Column { Text Hero { Text <- Name } }", &[]);
    let mut desk = Desk::with(project, |mut library| {
        library
            .add_widget("Gauge", || progress_ring(0.25))
            .add_class(&Class::new("Badge", || text("B")).prop("Count", "0"));
        let designer = proscenium::Designer::open(library, "main.dui").unwrap();
        designer.data("Name", "Wren").theme("Paper", Theme::light()).resolution(800, 600)
    });
    desk.click("Palette.Gauge");
    desk.set("Value", "0.75");
    desk.click("Palette.Badge");
    desk.set("Count", "3");
    desk.choose("Preset.Theme", "Paper");
    assert_eq!(
        (desk.shown("Hero").label(), desk.shown("Gauge1").property("value")),
        (Some("Wren"), Some(0.75.into()))
    );
    assert!(desk.project.text().contains("Count = \"3\""));
    assert_eq!(desk.shown("Hero").size().x, 800.0);
    assert_eq!(desk.designer.preview_ui().theme().palette(), Theme::light().palette());
}

#[test]
fn the_copy_that_sees_only_the_public_api_opens_too() {
    let (project, mut game) = (Project::new(MENU, &[]), Harness::new(1440, 860));
    source::Designer::open(project.library(), "main.dui")
        .unwrap()
        .update(&mut game.ui, &mut GameCx::new(FRAME))
        .unwrap();
    assert!(game.labels().contains(&"Resume"));
}
