use proscenium::{Error, Path, Value, ValueKind, prelude::*, testing::Harness, widget::*};

use crate::common::*;

fn child_names(game: &Harness, parent: &str) -> Vec<String> {
    game.widget(parent).children().map(|child| child.name().unwrap().to_owned()).collect()
}

#[test]
fn a_ui_can_move_to_another_thread() {
    let mut ui = Ui::new();
    let screen = ui.player(PlayerId::ONE).open(Layer::MENU, menu(&["A"]));
    assert!(std::thread::spawn(move || ui.is_open(screen)).join().unwrap());
}

#[test]
fn find_names_what_is_missing_or_of_another_type() {
    let mut game = Harness::new(400, 300);
    let screen = game.open(Layer::MENU, column().children((text("Hi").name("Title"), item("A"))));
    let title = game.ui.find::<Text>(screen, "Title").unwrap();
    assert_eq!(game.ui.get(title).unwrap().text(), "Hi");
    assert_eq!(game.ui.find::<dyn Widget>(screen, "Title").unwrap().id(), title.id());
    assert!(game.ui.find::<Text>(screen, "Nope").unwrap_err().to_string().contains("\"Nope\""));
    let wrong = game.ui.find::<Text>(screen, "A").unwrap_err();
    assert_eq!(wrong.to_string(), "the widget named \"A\" is a Button, not a Text");
}

#[test]
fn widgets_are_inserted_moved_and_removed_at_run_time() {
    let mut game = showing(row().children((menu(&["A", "B"]).name("Left"), menu(&["C"]).name("Right"))));
    let new = game.edit("Left").insert(1, item("N")).unwrap();
    assert_eq!(child_names(&game, "Left"), ["A", "N", "B"]);
    assert_eq!(game.rect("B").min, Vec2::new(0.0, 100.0));

    let right = game.widget("Right").id();
    game.ui.edit(new).unwrap().move_to(right, 0).unwrap().set_label("Moved");
    assert_eq!(child_names(&game, "Right"), ["N", "C"]);
    assert_eq!(game.rect("Moved").min, Vec2::new(120.0, 0.0));

    game.edit("A").remove().unwrap();
    assert_eq!(game.rect("B").min, Vec2::ZERO);
    game.edit("Right").clear();
    assert_eq!(game.labels(), ["B"]);
}

#[test]
fn a_widget_moved_to_another_screen_takes_that_screens_style_and_input() {
    let mut game = showing(menu(&["A", "B"]));
    let moved = game.widget("A").id();
    game.open(Layer::MODAL, column().name("Dialog").italic(true));
    let dialog = game.widget("Dialog").id();
    game.ui.edit(moved).unwrap().move_to(dialog, 0).unwrap();
    game.click("A");
    assert_eq!(game.clicks(), ["A"]);
    assert!(game.widget("A").style().italic);
}

#[test]
fn a_stale_handle_reaches_nothing_even_when_its_slot_is_reused() {
    let mut game = showing(column().name("List"));
    let old = game.edit("List").append(text("old")).unwrap();
    game.ui.edit(old).unwrap().remove().unwrap();
    let new = game.edit("List").append(text("new")).unwrap();
    assert!(game.ui.get(old).is_none());
    assert!(matches!(game.ui.edit(old), Err(Error::StaleHandle)));
    assert!(matches!(game.ui.find::<Text>(old, "x"), Err(Error::StaleHandle)));
    assert!(matches!(game.ui.edit(new).unwrap().move_to(old, 0), Err(Error::StaleHandle)));
    assert_eq!(game.labels(), ["new"]);
}

#[test]
fn impossible_moves_are_refused_and_change_nothing() {
    let mut game = Harness::new(400, 300);
    let screen = game.open(Layer::MENU, column().name("Outer").child(menu(&["A"]).name("Inner")));
    let inner = game.widget("Inner").id();
    assert!(matches!(game.edit("Outer").move_to(inner, 0), Err(Error::MoveIntoSelf)));
    assert!(matches!(game.ui.edit(screen).unwrap().remove(), Err(Error::IsScreen)));
    assert_eq!(game.focused(), Some("A"));
}

#[test]
fn removing_a_screens_whole_tree_leaves_the_game_its_input() {
    let mut game = showing(menu(&["A"]).name("Root"));
    game.edit("Root").remove().unwrap();
    assert!(!game.press(Key::KeyW).consumed);
}

#[test]
fn messages_keep_their_order_and_know_their_source() {
    let mut game = showing(column().children((item("A"), button("Other").on_click(7_u8), item("B"))));
    ["B", "Other", "A"].into_iter().for_each(|name| _ = game.click(name));
    let messages: Vec<_> = game.ui.drain_messages::<Clicked>().collect();
    let seen: Vec<_> = messages.iter().map(|it| (it.value.0.as_str(), it.player, it.source)).collect();
    let from = |name| (name, PlayerId::ONE, Some(game.widget(name).id()));
    assert_eq!(seen, [from("B"), from("A")]);
    assert_eq!(game.drain::<u8>(), [7]);
}

#[test]
fn undrained_messages_are_bounded_and_the_newest_survive() {
    let mut game = showing(menu(&["A", "B"]));
    (0..4200).for_each(|_| _ = game.press(Key::Enter));
    game.click("B");
    let clicks = game.clicks();
    assert_eq!((clicks.len(), clicks.last().unwrap().as_str()), (4096, "B"));
}

#[test]
fn every_property_of_every_built_in_widget_reads_back_what_was_written() {
    let image = image(picture(2, 2, |_, _| [0; 4]));
    let controls = (
        toggle(false),
        slider(0.0..=9.0, 1.0),
        spin_box(0.0..=9.0, 1.0),
        picker(["A"], 0),
        dropdown(["A"], 0),
        text_field(""),
        progress_bar(0.0),
    );
    let mut game = showing(column().name("All").children((
        item("A"),
        image,
        path(Path::default()),
        scroller(),
        controls,
    )));
    game.ui.set_reduced_motion(true);
    let ids: Vec<_> = game.widget("All").subtree().map(|it| it.id()).collect();
    for id in ids {
        for info in game.ui.get(id).unwrap().properties() {
            let value = match info.kind {
                ValueKind::Number => Value::Number(3.0),
                ValueKind::Word(words) => Value::Word(words[1]),
                ValueKind::Text => "Inter".into(),
                ValueKind::Phrase => Phrase::from("Words").into(),
                ValueKind::Language => proscenium::Language::PSEUDO.into(),
                ValueKind::Color => Color::hex(0x123456).into(),
                _ => game.ui.get(id).unwrap().property(info.name).unwrap(),
            };
            game.ui.edit(id).unwrap().set_enabled(true).set_property(info.name, value.clone()).unwrap();
            game.settle();
            // A state's style outranks the widget's own, so the focused button is looked at once it is hidden.
            if game.ui.get(id).unwrap().state().is_empty() {
                assert_eq!(game.ui.get(id).unwrap().property(info.name), Some(value), "{}", info.name);
            }
        }
    }
}

#[test]
fn a_wrong_property_or_value_is_named() {
    let mut game = showing(item("A"));
    let error = |result: Result<_, Error>| result.err().unwrap().to_string();
    assert_eq!(
        error(game.edit("A").set_property("colour", 1.0).map(drop)),
        "a Button has no property \"colour\""
    );
    assert_eq!(
        error(game.edit("A").set_property("width", true).map(drop)),
        "the property \"width\" takes a length"
    );
    assert!(
        error(game.edit("A").set_property("flow", "diagonal").map(drop)).contains("Column, Row, Grid, Stack")
    );
}

#[test]
fn style_comes_from_the_parent_the_theme_the_widget_and_its_state_in_that_order() {
    let (red, green, blue) = (Color::hex(0xFF0000), Color::hex(0x00FF00), Color::hex(0x0000FF));
    let own = item("B").color(green).when(State::FOCUSED, Style::new().color(blue));
    let mut game = showing(column().color(red).children((text("Plain"), item("A"), own)));
    let color = |game: &Harness, label| game.widget(label).subtree().last().unwrap().style().color;
    assert_eq!((color(&game, "Plain"), color(&game, "B")), (red, green));
    assert_eq!(color(&game, "A"), game.ui.theme().palette().on_accent);

    game.press(DOWN);
    game.wait(0.2);
    assert_eq!((color(&game, "A"), color(&game, "B")), (game.ui.theme().palette().text, blue));

    game.press(UP);
    game.edit("B").reset_property("color").unwrap();
    let mut theme = Theme::default();
    theme.extend(Look::BUTTON, &Style::new().color(Color::BLACK));
    game.ui.set_theme(theme);
    game.settle();
    assert_eq!(color(&game, "B"), Color::BLACK);
}

/// Counts seconds, and removes itself when it is clicked.
#[derive(Default)]
struct Fuse {
    burnt: f32,
}

impl Fuse {
    const BURNT: Property<Self, f32> =
        Property::new("burnt", Level::Paint, |it| &it.burnt, |it| &mut it.burnt);
}

impl Widget for Fuse {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        &[&Self::BURNT]
    }

    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn measure(&mut self, _: &mut MeasureCx, _: Offer) -> Vec2 {
        Vec2::new(70.0, 30.0)
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        if self.burnt < 1.0 {
            cx.request_tick();
        }
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        match event {
            Event::Tick(dt) => {
                self.burnt += dt.as_secs_f32();
                cx.invalidate(Level::Paint);
            }
            Event::Click => {
                let id = cx.id();
                cx.defer(move |tree| tree.edit(id).unwrap().remove().unwrap());
                cx.send(Clicked("bang".into()));
            }
            _ => return Reply::Pass,
        }
        Reply::Take
    }
}

#[test]
fn a_games_own_widget_measures_ticks_has_properties_and_can_remove_itself() {
    let mut game = showing(
        row().children((Element::new(Fuse::default()).name("Fuse").align_self(Align::Start), item("A"))),
    );
    assert_eq!(game.rect("Fuse").size(), Vec2::new(70.0, 30.0));
    assert!(game.ui.needs_frame());
    game.wait(2.0);
    let fuse = game.widget("Fuse").downcast::<Fuse>().unwrap();
    assert!((1.0..1.02).contains(&fuse.burnt));
    assert!(!game.ui.needs_frame());

    let fuse = fuse.handle();
    game.ui.edit(fuse).unwrap().set(Fuse::BURNT, f32::NAN);
    assert_eq!(game.ui.get(fuse).unwrap().property("burnt"), Some(Value::Number(0.0)));

    game.click("Fuse");
    assert_eq!((game.clicks(), game.focused()), (vec!["bang".to_owned()], Some("A")));
}
