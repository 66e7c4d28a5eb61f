//! What a game's own widget can declare and hear.

use std::time::Duration;

use proscenium::{
    Assets, Keyframes, Timeline, Tween, Value, markup::Library, prelude::*, testing::Harness, widget::*,
};

use crate::common::*;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Fuel {
    #[default]
    Petrol,
    DarkMatter,
}

word_values!(Fuel: Petrol DarkMatter;);

#[derive(Default)]
struct Tank {
    level: f32,
    fuel: Fuel,
    on_change: Signal<f32>,
    on_full: Signal,
    arranged: u32,
    painted: u32,
    started_at: Vec<Vec2>,
}

properties!(trait TankBuilder, TankEdit for Tank {
    /// How full it is.
    LEVEL, level(f32), set_level: f32 = level, Paint;
    /// What it holds.
    FUEL, fuel(Fuel), set_fuel: Fuel = fuel, Arrange;
});

signals!(trait TankSignals for Tank {
    /// A player has filled it a little.
    on_change(f32);
    /// It is full.
    on_full;
});

impl Widget for Tank {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn signals(&self) -> &'static [&'static dyn AnySignal] {
        Self::SIGNALS
    }

    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, _: &mut Edit) {
        self.arranged += 1;
    }

    fn paint(&mut self, _: &mut PaintCx) {
        self.painted += 1;
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        match event {
            Event::Started => self.started_at.push(cx.size()),
            Event::Click => {
                self.level += 0.5;
                cx.emit(&self.on_change, self.level);
                if self.level >= 1.0 {
                    cx.emit(&self.on_full, ());
                }
            }
            _ => return Reply::Pass,
        }
        Reply::Take
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Pump {
    Level(f32),
    Full,
}

fn tank() -> Element<Tank> {
    Element::new(Tank::default()).size(40.0, 80.0).name("Tank")
}

fn handle(game: &Harness) -> Handle<Tank> {
    game.widget("Tank").downcast::<Tank>().unwrap().handle()
}

#[test]
fn the_macros_give_builders_setters_and_signals() {
    let mut game = showing(tank().level(f32::NAN).on_change(Pump::Level).on_full(Pump::Full));
    game.press(Key::Enter);
    game.press(Key::Enter);
    assert_eq!(game.drain::<Pump>(), [Pump::Level(0.5), Pump::Level(1.0), Pump::Full]);
    game.ui.edit(handle(&game)).unwrap().set_level(0.25).set_fuel(Fuel::DarkMatter);
    assert_eq!(game.widget("Tank").property("level"), Some(0.25.into()));
    assert_eq!(game.widget("Tank").property("fuel"), Some(Value::Word("DarkMatter")));
}

#[test]
fn a_file_reaches_what_the_macros_declare() {
    let file = "Column { Tank Tank { Level = 0.5  Fuel = dark_matter  OnFull -> Topped } }";
    let class =
        Library::new(Assets::embedded([("a.dui", file)])).add_widget("Tank", tank).load("a.dui").unwrap();
    let mut game = Harness::new(320, 240);
    game.open(Layer::MENU, &class.on("Topped", Pump::Full));
    assert_eq!(game.ui.get(handle(&game)).unwrap().fuel, Fuel::DarkMatter);
    game.press(Key::Enter);
    assert_eq!(game.drain::<Pump>(), [Pump::Full]);
}

#[test]
fn a_change_at_the_level_arrange_paints_nothing() {
    let mut game = showing(tank());
    game.finish_animations();
    let counts =
        |game: &Harness| game.ui.get(handle(game)).map(|tank| (tank.arranged, tank.painted)).unwrap();
    let (arranged, painted) = counts(&game);
    game.ui.edit(handle(&game)).unwrap().set_fuel(Fuel::DarkMatter);
    game.frame();
    assert_eq!(counts(&game), (arranged + 1, painted));
}

#[test]
fn a_widget_that_asks_hears_of_its_start_once_and_with_its_size() {
    for (element, expected) in [(tank().watch_start(), vec![Vec2::new(40.0, 80.0)]), (tank(), Vec::new())] {
        let mut game = showing(column().child(element));
        game.ui.edit(handle(&game)).unwrap().set_width(50.0);
        game.wait(0.5);
        assert_eq!(game.ui.get(handle(&game)).unwrap().started_at, expected);
    }
}

#[test]
fn tweens_and_keyframes_take_typed_properties() {
    let mut game = showing(tank());
    let mut edit = game.ui.edit(handle(&game)).unwrap();
    edit.animate(Tween::new(Tank::LEVEL, 1.0, 1.0).ease(proscenium::Ease::Linear)).unwrap();
    edit.play(&Timeline::new().track(Keyframes::new(Style::WIDTH).key(0.0, 100.0).key(1.0, 200.0))).unwrap();
    game.ui.update(Duration::from_millis(500));
    let tank = game.ui.get(handle(&game)).unwrap();
    assert_eq!((tank.level, tank.size().x), (0.5, 150.0));
}

#[test]
fn a_file_may_spell_an_id_in_another_case_or_with_other_underscores() {
    let file = "Column {
        + Screen { Focus = second_choice }
        Button First { Text = \"1\" }
        Button SecondChoice { Text = \"2\"  OnClick -> FIRST.Focus }
    }";
    let class = Library::new(Assets::embedded([("a.dui", file)])).load("a.dui").unwrap();
    let mut game = Harness::new(320, 240);
    game.open(Layer::MENU, &class);
    assert_eq!(game.focused(), Some("SecondChoice"));
    game.press(Key::Enter);
    assert_eq!(game.focused(), Some("First"));
}
