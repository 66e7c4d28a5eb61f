//! What `.dui` files cost. The peers have nothing like them.

use std::{
    fs,
    sync::{Arc, Mutex},
    time::Duration,
};

use cpu_time::ThreadTime;
use proscenium::{Assets, Result, markup::Library, prelude::*};
use serde_json::{Value, json};

use crate::scene::DT;

pub const NAME: &str = "classes";
const ROUNDS: usize = 41;
const DEMO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/demo/ui");

/// Each ratio with its target.
const RATIOS: [(&str, &str, f64); 4] = [
    ("check_10k", "check_1k", 12.0),
    ("instance_10k", "instance_1k", 12.0),
    ("instance_1k", "rust_1k", 1.5),
    ("idle_bound_1k", "idle_unbound_1k", 1.2),
];
const RELOAD_TARGET: Duration = Duration::from_millis(50);

type Trial = Box<dyn FnMut() -> Result<Duration>>;

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = ThreadTime::now();
    let result = work();
    (start.elapsed(), result)
}

/// Each row is four nodes.
fn file(nodes: usize) -> String {
    let row = |at| {
        format!(
            "Row R{at} : Line {{\n Text T{at} {{ Text = \"Item {at}\" @noloc  Grow = 1 }}\n \
             Toggle {{ On = true }}\n Button B{at} {{ Width = 80  OnClick -> Pick }}\n}}\n"
        )
    };
    format!(
        "style Line {{ Gap = 8  Height = 40 }}\nColumn {{\n{}}}",
        (0..nodes / 4).map(row).collect::<String>()
    )
}

fn same_in_rust(nodes: usize) -> Element {
    let line = |at| {
        row().name(format!("R{at}")).gap(8.0).height(40.0).children((
            text(format!("Item {at}")).name(format!("T{at}")).grow(1.0),
            toggle(true),
            button(None::<Element>).name(format!("B{at}")).width(80.0).on_click("Pick"),
        ))
    };
    column().anchor(Anchor::FILL).extend((0..nodes / 4).map(line)).erase()
}

fn library(text: String) -> Library {
    Library::new(Assets::embedded([("a.dui", text)]))
}

fn check(nodes: usize) -> Trial {
    let text = file(nodes);
    Box::new(move || {
        let mut library = library(text.clone());
        let (time, class) = timed(|| library.load("a.dui"));
        class.map(|_| time)
    })
}

/// From building the tree to the end of its first update.
fn open(build: impl Fn() -> Element + 'static) -> Trial {
    let mut ui = Ui::new();
    Box::new(move || {
        let (time, screen) = timed(|| {
            let screen = ui.player(PlayerId::ONE).open(Layer::MENU, Screen::new(build()));
            ui.update(Frame::new(DT));
            screen
        });
        ui.close(screen);
        ui.update(Frame::new(DT));
        Ok(time)
    })
}

fn instance(nodes: usize) -> Result<Trial> {
    let class = library(file(nodes)).load("a.dui")?;
    Ok(open(move || class.instance()))
}

fn idle(line: impl Fn(usize) -> String) -> Result<Trial> {
    const FRAMES: u32 = 200;
    let lines: String = (0..1000).map(line).collect();
    let class =
        library(format!("viewmodels {{ Stats Stats }}  Grid {{ Columns = 40\n{lines} }}")).load("a.dui")?;
    let (stats, mut ui) = (Data::record((0..1000).map(|it| (format!("N{it}"), it))), Ui::new());
    ui.player(PlayerId::ONE).open(Layer::MENU, Screen::new(class.instance().with_data("Stats", stats)));
    Ok(Box::new(move || Ok(timed(|| (0..FRAMES).for_each(|_| ui.update(Frame::new(DT)))).0 / FRAMES)))
}

/// The demo's screen of save slots, with the width of its cards changed.
fn reload() -> Result<Trial> {
    let width = Arc::new(Mutex::new(300));
    let saved = width.clone();
    let mut library = Library::new(Assets::reader(move |path| {
        let width = format!("Width = {}", saved.lock().unwrap());
        Ok(fs::read_to_string(format!("{DEMO}/{path}"))?.replace("Width = 300", &width).into())
    }));
    library.add_actions([Action::menu("Erase")]);
    let mut ui = Ui::new();
    ui.player(PlayerId::ONE).open(Layer::MENU, &library.load("slots.dui")?);
    Ok(Box::new(move || {
        *width.lock().unwrap() += 1;
        let (time, has_reloaded) = timed(|| ui.reload(&mut library).inspect(|_| ui.update(Frame::new(DT))));
        assert!(has_reloaded?, "the edit no longer applies to the demo's file");
        Ok(time)
    }))
}

/// The median of each trial, in microseconds.
pub fn measure() -> Result<Value> {
    let mut trials = [
        ("check_1k", check(1000)),
        ("check_10k", check(10_000)),
        ("instance_1k", instance(1000)?),
        ("instance_10k", instance(10_000)?),
        ("rust_1k", open(|| same_in_rust(1000))),
        ("idle_bound_1k", idle(|it| format!("Text {{ Text <- Stats.N{it} }}\n"))?),
        ("idle_unbound_1k", idle(|it| format!("Text {{ Text = \"{it}\" }}\n"))?),
        ("reload", reload()?),
    ]
    .map(|(name, trial)| (name, trial, Vec::new()));
    for _ in 0..ROUNDS {
        for (_, trial, times) in &mut trials {
            times.push(trial()?);
        }
    }
    let median =
        |mut times: Vec<Duration>| times.select_nth_unstable(ROUNDS / 2).1.as_nanos() as f64 / 1000.0;
    Ok(json!({ "us": trials.into_iter().map(|(name, _, times)| (name, median(times))).collect::<Value>() }))
}

pub fn print(report: &Value) {
    let (time, verdict) =
        (|name: &str| report["us"][name].as_f64().unwrap_or(f64::NAN), crate::table::verdict);
    println!();
    for (name, other, target) in RATIOS {
        let ratio = time(name) / time(other);
        println!(
            "{name:<15}{:>11.1}  {ratio:.2}× {other} ({:.1}), target {target}×: {}",
            time(name),
            time(other),
            verdict(ratio <= target)
        );
    }
    let is_met = time("reload") < RELOAD_TARGET.as_micros() as f64;
    println!("{:<15}{:>11.1}  target {RELOAD_TARGET:?}: {}", "reload", time("reload"), verdict(is_met));
}
