//! Classes that are written in Rust.

use std::time::Duration;

use proscenium::{
    ClassController, Error, InstanceCx, Routed,
    prelude::*,
    widget::{Event, EventCx},
};

use crate::{common::*, diary::Diary};

fn card() -> Class {
    let tree = || {
        column().children((
            text("").name("Heading"),
            slot("Badge").child("None"),
            default_slot("Body"),
            item("Close"),
        ))
    };
    Class::new("Card", tree)
        .prop("Title", "Untitled")
        .bind_data("Heading", "text", "Title")
        .route("Close", "on_click", "Dismiss")
}

struct Writer(&'static str, Diary);

impl Writer {
    fn write(&self, hook: &str) {
        self.1.write(format!("{} {hook}", self.0));
    }
}

impl ClassController for Writer {
    fn pre_construct(&mut self, cx: &mut InstanceCx) {
        self.write(if cx.is_in_designer() { "previewed" } else { "made" });
    }

    fn initialized(&mut self, cx: &mut InstanceCx) {
        self.write(cx.view().unwrap().find::<Text>("Heading").unwrap().label().unwrap_or("?"));
    }

    fn construct(&mut self, cx: &mut InstanceCx) {
        self.write(if cx.view().unwrap().size().y > 0.0 { "placed" } else { "unplaced" });
    }

    fn tick(&mut self, cx: &mut InstanceCx, _: Duration) {
        self.write("ticked");
        cx.set_ticking(false);
    }

    fn destruct(&mut self, _: &mut InstanceCx) {
        self.write("gone");
    }

    fn route(&mut self, cx: &mut InstanceCx, routed: &Routed) -> Reply {
        self.write(&routed.name);
        cx.set_ticking(true);
        Reply::Take
    }

    fn event(&mut self, _: &mut EventCx, event: &Event) -> Reply {
        if matches!(event, Event::Action(Action::NEXT_TAB)) {
            self.write("heard");
        }
        Reply::Pass
    }
}

fn written_by(class: Class, name: &'static str, diary: &Diary) -> Class {
    let diary = diary.clone();
    class.controller(move || Writer(name, diary.clone()))
}

#[test]
fn an_instance_goes_through_its_life_and_ticks_only_when_it_asks() {
    let diary = Diary::default();
    let mut game = showing(column().child(written_by(card(), "A", &diary).instance().name("Card")));
    game.wait(0.1);
    assert_eq!(diary.take(), "A made, A Untitled, A placed");

    game.click("Close");
    game.wait(0.1);
    assert_eq!((diary.take().as_str(), game.drain::<Routed>()), ("A Dismiss, A ticked", vec![]));
    game.press(Key::KeyE);
    assert_eq!(diary.take(), "A heard");

    game.edit("Card").remove().unwrap();
    game.frame();
    assert_eq!(diary.take(), "A gone");

    game.ui.set_designing(true);
    game.open(Layer::MODAL, &written_by(card(), "B", &diary));
    assert!(diary.take().starts_with("B previewed"));
}

#[test]
fn a_subclass_adds_to_what_it_inherits() {
    let diary = Diary::default();
    let base = written_by(card(), "Base", &diary);
    let red = written_by(base.subclass("Red"), "Red", &diary)
        .prop("Tint", Color::hex(0xFF0000))
        .bind_data("Heading", "color", "Tint");
    let mut game = showing(red.instance());
    assert!(diary.take().starts_with("Base made, Red made"));
    assert_eq!((game.labels()[0], game.widget("Heading").style().color), ("Untitled", Color::hex(0xFF0000)));
    game.click("Close");
    assert_eq!(diary.take(), "Red Dismiss");

    let other = card().subclass("Other").tree(|| row().children((item("Close"), text("").name("Heading"))));
    let mut game = showing(other.route("Close", "on_click", "Log").instance());
    game.click("Close");
    assert_eq!(game.labels(), ["Close", "Untitled"]);
    assert_eq!(game.drain::<Routed>().iter().map(|it| &*it.name).collect::<Vec<_>>(), ["Dismiss", "Log"]);
}

#[test]
fn names_stay_inside_and_slot_content_is_the_hosts() {
    let audio = card().instance().name("Audio").with_data("Title", "Sound").with_slot("Body", item("Mute"));
    let game = showing(column().name("Host").child(audio));
    let host = game.widget("Host");
    assert!(matches!(host.find::<Text>("Heading"), Err(Error::NotFound(_))));
    assert_eq!(host.find::<Text>("Audio.Heading").unwrap().label(), Some("Sound"));
    assert!(host.find::<Button>("Mute").is_ok() && host.find::<Button>("Audio.Mute").is_err());
}

#[test]
fn slots_are_listed_filled_and_cleared() {
    let mut game = showing(column().child(card().instance().name("Card")));
    let slots: Vec<_> = game.widget("Card").slots().map(|it| (it.name().unwrap(), it.is_default())).collect();
    assert_eq!(slots, [("Badge", false), ("Body", true)]);

    game.edit("Card").set_slot("Badge", ("New", "Hot")).unwrap();
    game.frame();
    assert_eq!(game.labels(), ["Untitled", "New", "Hot", "Close"]);
    assert_eq!(game.widget("Badge").guests().count(), 2);
    game.edit("Card").clear_slot("Badge").unwrap();
    game.frame();
    assert_eq!(game.labels(), ["Untitled", "None", "Close"]);

    let error = game.edit("Card").set_slot("Foot", "x").map(drop).unwrap_err();
    assert_eq!(error.to_string(), "the class Card has no slot \"Foot\"");
}

#[test]
fn a_route_can_send_a_typed_message() {
    let mut game = showing(card().on("Dismiss", 7_u8).instance());
    game.press(Key::Enter);
    assert_eq!((game.drain::<u8>(), game.drain::<Routed>()), (vec![7], vec![]));
}

#[test]
fn handles_fail_with_every_name_that_is_missing() {
    proscenium::handles! {
        struct Good { heading: required Text = "Heading", icon: optional Picture = "Icon" }
    }
    proscenium::handles! {
        struct Bad { _a: required Text = "Body2", _b: required Slider = "Heading", _c: optional Text = "Close" }
    }
    let game = showing(column().child(card().requiring::<Good>().unwrap().instance().name("Card")));
    let good: Good = game.widget("Card").find_handles().unwrap();
    assert_eq!((good.heading.id(), good.icon), (game.widget("Heading").id(), None));

    let error = card().requiring::<Bad>().unwrap_err().to_string();
    assert!(["Card", "Body2", "Heading", "Slider", "Close"].iter().all(|it| error.contains(it)), "{error}");
}

#[test]
fn a_class_serves_as_a_list_row() {
    let class = card();
    let rows =
        list(vec!["A", "B"], |it| *it, move || class.instance(), |row, it| _ = row.set_data("Title", *it));
    assert_eq!(showing(rows.size(300.0, 400.0)).labels(), ["A", "None", "Close", "B", "None", "Close"]);
}
