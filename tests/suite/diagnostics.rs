//! Mistakes that only show while a UI runs, and where they are reported.

use proscenium::{Assets, Code, Diagnostic, Inspector, markup::Library, prelude::*, testing::Harness};

use crate::common::*;

fn load(file: &'static str) -> Class {
    Library::new(Assets::embedded([("a.dui", file)])).load("a.dui").unwrap()
}

#[track_caller]
fn assert_reports(game: &mut Harness, code: Code, words: &str) {
    let found = game.diagnostics();
    assert!(matches!(&found[..], [it] if it.code == code && it.message.contains(words)), "{found:?}");
}

#[test]
fn a_wrong_name_of_a_handler_event_widget_or_slot_is_reported() {
    let file = || load(r#"Button Go { OnClick -> Start }"#);
    showing(file().on("Start", 1).instance()).assert_no_diagnostics();
    let rust = |id| Class::new(id, || column().child(button("Go").name("Go")));
    for (class, words) in [
        (file().on("Strat", 1), r#"handler "Strat"; did you mean `Start`?"#),
        (
            rust("A").route("Go", "on_clik", "Start").on("Start", 1),
            r#"Go: there is no event "on_clik" to route; did you mean"#,
        ),
        (rust("B").route("Og", "on_click", "Start"), r#""Og", which is not in its tree"#),
    ] {
        assert_reports(&mut showing(class.instance()), Code::UnknownName, words);
    }
    assert_reports(
        &mut showing(rust("C").instance().with_slot("Body", "Words")),
        Code::UndeclaredSlot,
        "Body",
    );
}

#[test]
fn a_two_way_binding_that_cannot_write_is_reported() {
    let class = load("props { Data Sound }  Toggle Music { On <-> Sound.Music }");
    let mut game = showing(class.instance().with_data("Sound", "loud"));
    game.press(Key::Enter);
    assert_reports(&mut game, Code::WriteFailed, "Music: its value was not written to Sound.Music");
}

#[test]
fn a_mistake_that_is_made_again_and_again_is_reported_once_and_few_are_kept() {
    let mut ui = Ui::new();
    (0..10).for_each(|_| ui.report(Diagnostic::warning(Code::Platform, "again")));
    assert_eq!(ui.drain_diagnostics().count(), 1);
    (0..300).for_each(|index| ui.report(Diagnostic::warning(Code::Platform, index.to_string())));
    let kept: Vec<_> = ui.drain_diagnostics().map(|it| it.message).collect();
    assert_eq!((kept.len(), kept[255].as_str(), ui.inspect().diagnostics.len()), (256, "299", 256));
}

#[test]
fn the_inspector_shows_what_the_game_has_already_drained() {
    let (mut game, mut inspector) = (showing(text("Score").font("Garamond")), Inspector::new());
    assert_reports(&mut game, Code::Missing, "font=Garamond");
    inspector.set_open(true);
    inspector.update(&mut game.ui);
    game.frame();
    assert!(game.labels().join(" ").contains("font=Garamond"));
}

#[test]
fn a_tracing_subscriber_gets_each_diagnostic() {
    use std::sync::{Arc, Mutex};
    use tracing::{Event, Metadata, span};

    struct Collector(Arc<Mutex<String>>);
    impl tracing::Subscriber for Collector {
        fn enabled(&self, metadata: &Metadata) -> bool {
            metadata.is_event()
        }
        fn event(&self, event: &Event) {
            event.record(&mut |_: &tracing::field::Field, value: &dyn std::fmt::Debug| {
                *self.0.lock().unwrap() += &format!("{value:?}")
            });
        }
        fn new_span(&self, _: &span::Attributes) -> span::Id {
            span::Id::from_u64(1)
        }
        fn record(&self, _: &span::Id, _: &span::Record) {}
        fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
        fn enter(&self, _: &span::Id) {}
        fn exit(&self, _: &span::Id) {}
    }
    // While there is only one subscriber, `tracing` asks whichever thread first passes a place whether anyone listens.
    let _second = tracing::Dispatch::new(Collector(Arc::default()));
    showing(text("Score").font("Caslon"));
    let logged = Arc::default();
    tracing::subscriber::with_default(Collector(Arc::clone(&logged)), || {
        tracing::callsite::rebuild_interest_cache();
        showing(text("Score").font("Bodoni"))
    });
    assert!(logged.lock().unwrap().contains("font=Bodoni"));
}

#[test]
fn a_logger_gets_each_diagnostic() {
    static HAS_HEARD: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);
    struct Logger;
    impl log::Log for Logger {
        fn enabled(&self, _: &log::Metadata) -> bool {
            true
        }
        fn log(&self, record: &log::Record) {
            eprintln!("{}", record.args());
            HAS_HEARD.fetch_or(
                record.args().to_string().contains("font=Didot"),
                std::sync::atomic::Ordering::Relaxed,
            );
        }
        fn flush(&self) {}
    }
    log::set_logger(&Logger).unwrap();
    log::set_max_level(log::LevelFilter::Warn);
    showing(text("Score").font("Didot"));
    assert!(HAS_HEARD.load(std::sync::atomic::Ordering::Relaxed));
}

#[test]
fn a_value_that_cannot_take_effect_where_it_is_set_is_reported() {
    let triangle = || path(proscenium::Path::polygon([(0.0, 0.0), (9.0, 0.0), (0.0, 9.0)]));
    let material = proscenium::Material::new("fn material(in: MaterialInput) -> vec4f { return in.color; }");
    let tinted = proscenium::ImageBrush::new(picture(2, 2, |_, _| [9; 4])).tint(Color::BLACK);
    for (child, words) in [
        (item("A").offset((5.0, 5.0)).erase(), "A: `offset`"),
        (item("A").grid_column(1).erase(), "A: `grid_column`"),
        (row().name("A").columns(3).erase(), "A: `columns`"),
        (triangle().radial_fill(0.5).erase(), "`radial_fill`"),
        (block("A", 9.0, 9.0).background(material.unwrap().image(tinted)).erase(), "no tint"),
    ] {
        assert_reports(&mut showing(column().child(child)), Code::NotHonoured, words);
    }
    let in_place = (item("A").grid_column(1), item("B").anchor(Anchor::TOP).offset((5.0, 5.0)), triangle());
    showing(grid(2).children(in_place)).assert_no_diagnostics();
}

#[test]
fn a_wrong_name_of_a_prop_field_neighbour_or_preferred_target_is_reported() {
    let class = load("props { Text Title }  Text Label { Text <- Title }");
    assert_reports(
        &mut showing(class.instance().with_data("Titel", "A")),
        Code::UnknownName,
        "did you mean `Title`?",
    );
    let mut game = showing(class.instance());
    game.edit("Label").set_data("Titel", "A").unwrap();
    assert_reports(&mut game, Code::UnknownName, "no prop or view model");

    let switch = load("viewmodels { Options Options }  Toggle { On <-> Options.Onn }");
    let mut game = showing(switch.instance().with_data("Options", Data::record([("on", true)])));
    game.press(Key::Enter);
    assert_reports(&mut game, Code::UnknownName, "new field Options.Onn");

    let mut game = showing(item("A").neighbor_down("Nope"));
    game.press(DOWN);
    assert_reports(&mut game, Code::UnknownName, "neighbour \"Nope\"");
    game.open(Layer::MENU, Screen::new(item("B")).preferred_target("Nope"));
    assert_reports(&mut game, Code::UnknownName, "preferred target \"Nope\"");
}

#[test]
fn two_items_with_one_key_are_reported() {
    let twins = list(vec![1, 2, 2], |it: &u32| *it, || text(""), |_, _| {});
    assert_reports(&mut showing(twins.size(100.0, 200.0)), Code::Repeated, "same key");
}
