//! Times Proscenium beside egui and yakui. `docs/performance.md` describes the method.

mod classes;
mod ours;
mod peers;
mod scene;

use std::{error::Error, time::Duration};

use cpu_time::ThreadTime;
use serde_json::{Value, json};

use ours::Ours;
use peers::{Egui, Yakui};
use scene::{Contender, Model, SCENES, Scene, Target};

/// The same work varies by half over a minute, so everything takes many short turns.
const ROUNDS: usize = 20;
const WARM_UP_FRAMES: usize = 3;
const TURN: Duration = Duration::from_millis(40);
const FRAMES_IN_A_TURN: std::ops::RangeInclusive<usize> = 3..=200;

/// One toolkit in one scene, with the time of each frame so far in microseconds.
struct Run<C> {
    contender: C,
    model: Model,
    times: Vec<f64>,
}

impl<C: Contender> Run<C> {
    fn new(scene: Scene, contender: C) -> Self {
        Self { contender, model: Model::new(scene), times: Vec::new() }
    }

    fn frame(&mut self) -> Duration {
        self.model.step();
        self.contender.set_up();
        let start = ThreadTime::now();
        self.contender.frame(&self.model);
        let time = start.elapsed();
        self.contender.finish();
        time
    }

    fn take_turn(&mut self) -> Result<(), String> {
        (0..WARM_UP_FRAMES).for_each(|_| _ = self.frame());
        let (mut spent, mut frames) = (Duration::ZERO, 0);
        while frames < *FRAMES_IN_A_TURN.start() || (spent < TURN && frames < *FRAMES_IN_A_TURN.end()) {
            let time = self.frame();
            self.times.push(time.as_secs_f64() * 1e6);
            (spent, frames) = (spent + time, frames + 1);
        }
        let (drawn, wanted) = (self.contender.glyphs_drawn(), self.model.visible_glyphs());
        if drawn < wanted {
            return Err(format!("{} drew {drawn} of {wanted} glyphs", std::any::type_name::<C>()));
        }
        Ok(())
    }

    fn percentile(&mut self, share: f64) -> f64 {
        self.times.sort_by(f64::total_cmp);
        (self.times[(self.times.len() as f64 * share) as usize] * 100.0).round() / 100.0
    }
}

struct Race {
    scene: Scene,
    ours: Run<Ours>,
    egui: Run<Egui>,
    yakui: Run<Yakui>,
}

impl Race {
    fn report(&mut self) -> proscenium::Result<Value> {
        let stats = self.ours.contender.stats();
        self.ours.model.step();
        self.ours.contender.set_up();
        Ok(json!({
            "us": {
                "proscenium": self.ours.percentile(0.5),
                "egui": self.egui.percentile(0.5),
                "yakui": self.yakui.percentile(0.5),
            },
            "p99_us": self.ours.percentile(0.99),
            "draws": stats.draws,
            "uploaded_bytes": stats.uploaded_bytes,
            "allocations": self.ours.contender.allocations(&self.ours.model),
            "bytes_per_widget": self.ours.contender.bytes_per_widget,
            "rasterizing_us": self.ours.contender.rasterizing_time()?.as_micros() as u64,
        }))
    }
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

fn print_table(scenes: &[Scene], report: &Value) {
    println!(
        "Median thread CPU time of a frame, in µs. yakui does no shaping; outside a game, egui skips idle frames.\n"
    );
    println!(
        "{:<15}{:>11}{:>9}{:>9}{:>9}{:>7}{:>7}{:>8}  result",
        "scene", "proscenium", "p99", "egui", "yakui", "draws", "allocs", "B/node"
    );
    for scene in scenes {
        let row = &report[scene.name];
        let number = |value: &Value| value.as_f64().unwrap_or(f64::NAN);
        let [ours, egui, yakui] = ["proscenium", "egui", "yakui"].map(|name| number(&row["us"][name]));
        let result = match scene.target {
            Target::FractionOfPeer(target) if target < 1.0 => {
                let ratio = ours / egui.min(yakui);
                format!(
                    "{ratio:.2}× the faster peer, target {}×: {}",
                    target.recip(),
                    verdict(ratio <= target.recip())
                )
            }
            Target::FractionOfPeer(target) => {
                let ratio = egui.min(yakui) / ours;
                format!("1/{ratio:.1} of the faster peer, target 1/{target}: {}", verdict(ratio >= target))
            }
            Target::TimesOwn(target, other) => {
                let ratio = ours / number(&report[other]["us"]["proscenium"]);
                format!("{ratio:.2}× {other}, target {target}×: {}", verdict(ratio <= target))
            }
            Target::None => format!("{:.2}× the faster peer", ours / egui.min(yakui)),
        };
        let [p99, draws, allocations] = ["p99_us", "draws", "allocations"].map(|key| number(&row[key]));
        let bytes = row["bytes_per_widget"].as_i64().map(|bytes| bytes.to_string()).unwrap_or_default();
        println!(
            "{:<15}{ours:>11.1}{p99:>9.1}{egui:>9.0}{yakui:>9.0}{draws:>7}{allocations:>7}{bytes:>8}  {result}",
            scene.name
        );
    }
}

/// The scenes that are named, with those that their targets refer to. With no names, all.
fn chosen_scenes(names: &[String]) -> Result<Vec<Scene>, String> {
    let known: Vec<_> = SCENES.iter().map(|scene| scene.name).chain([classes::NAME]).collect();
    if let Some(unknown) = names.iter().find(|name| !known.contains(&name.as_str())) {
        return Err(format!("there is no scene {unknown}; there are {}", known.join(", ")));
    }
    let is_named = |scene: &Scene| names.is_empty() || names.iter().any(|name| name == scene.name);
    let is_needed = |scene: &Scene| {
        SCENES.iter().any(|other| {
            is_named(other) && matches!(other.target, Target::TimesOwn(_, name) if name == scene.name)
        })
    };
    Ok(SCENES.iter().copied().filter(|scene| is_named(scene) || is_needed(scene)).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    let (flags, names): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument == "--json");
    let (scenes, gpu) = (chosen_scenes(&names)?, proscenium::Gpu::headless()?);
    eprintln!("adapter: {}", gpu.adapter.get_info().name);

    let mut races = Vec::new();
    for &scene in &scenes {
        let ours = Run::new(scene, Ours::new(scene, &Model::new(scene), &gpu)?);
        races.push(Race {
            scene,
            ours,
            egui: Run::new(scene, Egui::new(scene)),
            yakui: Run::new(scene, Yakui::new(scene)),
        });
    }
    for _ in 0..ROUNDS {
        for race in &mut races {
            race.ours.take_turn()?;
            race.egui.take_turn()?;
            race.yakui.take_turn()?;
        }
    }

    let mut report = json!({});
    for race in &mut races {
        report[race.scene.name] = race.report()?;
    }
    if names.is_empty() || names.iter().any(|name| name == classes::NAME) {
        report[classes::NAME] = classes::measure()?;
    }
    if flags.is_empty() {
        print_table(&scenes, &report);
        report.get(classes::NAME).into_iter().for_each(classes::print);
    } else {
        println!("{report}");
    }
    Ok(())
}
