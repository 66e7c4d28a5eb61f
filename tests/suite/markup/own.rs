//! A game's own widgets and behaviours in files.

use proscenium::{
    markup::Code,
    widget::{
        AnyProperty, AnySignal, Behavior, Event, EventCx, Interaction, Level, NamedSignal, Property, Signal,
    },
};

use super::*;

#[derive(Default)]
struct Dial {
    notch: f32,
    on_change: Signal<f32>,
}

impl Dial {
    const NOTCH: Property<Self, f32> =
        Property::new("notch", Level::Paint, |it| &it.notch, |it| &mut it.notch);
    const ON_CHANGE: NamedSignal<Self, f32> = NamedSignal::new("on_change", |it| &mut it.on_change);
}

impl Widget for Dial {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        &[&Self::NOTCH]
    }

    fn signals(&self) -> &'static [&'static dyn AnySignal] {
        &[&Self::ON_CHANGE]
    }

    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        if matches!(event, Event::Click) {
            self.notch += 1.0;
            cx.emit(&self.on_change, self.notch);
        }
        Reply::Pass
    }
}

#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Chime {
    pitch: f32,
}

impl Behavior for Chime {
    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        if matches!(event, Event::Click) {
            cx.send(self.pitch);
        }
        Reply::Pass
    }
}

fn register(library: &mut Library) {
    library.add_widget("Dial", || Element::new(Dial::default()).size(40.0, 40.0));
    library
        .add_behavior("Chime", &Chime::default())
        .unwrap()
        .add_view_model("Safe", &data!({"code": 2}))
        .unwrap();
}

const FILE: &str = "viewmodels { Safe Safe = new }  Dial Lock { Notch <-> Safe.Code  OnChange -> Turned  + Chime { Pitch <- Safe.Code * 100 } }";

#[test]
fn files_reach_them_through_their_tables() {
    let mut it = stage_with(FILE, &[], register);
    it.game.click("Lock");
    assert_eq!(
        (it.routes().as_str(), it.data("Safe.Code"), it.game.drain::<f32>()),
        ("Turned[3]", 3.into(), vec![200.0])
    );
}

#[test]
fn a_schema_stands_in_for_their_code() {
    let mut game = Disk::default().library();
    register(&mut game);
    let wrong = FILE.replace("Notch", "Noch").replace("Code *", "Kode *");
    let mut tool = Disk::with(&[("good.dui", FILE), ("bad.dui", &wrong)]).library();
    assert_eq!(tool.check("good.dui")[0].code, Code::UnknownType);

    tool.add_schema(&game.schema()).unwrap();
    assert_eq!((tool.check("good.dui"), tool.schema()), (vec![], game.schema()));
    let help: Vec<_> = tool.check("bad.dui").into_iter().filter_map(|it| it.help).collect();
    assert_eq!(help, ["did you mean `Notch`?", "did you mean `Code`?"]);
    assert!(tool.add_schema("{\"version\": 9}").unwrap_err().to_string().contains("version is 9"));
}
