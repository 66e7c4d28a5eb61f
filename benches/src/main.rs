//! Times Proscenium beside egui and yakui. `docs/performance.md` describes the method.

mod allocator;
mod chart;
mod classes;
mod contender;
#[path = "../../examples/demo/main.rs"]
#[expect(dead_code, reason = "it is played with no window")]
mod demo;
mod effects_menu;
mod fight;
mod games;
mod hitches;
mod ours;
mod peers;
mod scene;
mod table;
mod terminals;

use std::error::Error;

use proscenium::{Gpu, wgpu};
use serde_json::{Value, json};

use contender::{Contender, Drawn, Run};
use games::{GameScene, JsonWriter};
use ours::Ours;
use peers::{Egui, Yakui};
use scene::{Model, SCENES, Scene, Subject, Target};

/// The same work varies by half over a minute, so everything takes many short turns.
const ROUNDS: usize = 20;
const ROUNDS_TO_A_PICTURE: usize = 4;

struct Race {
    scene: Scene,
    ours: Run<Ours>,
    egui: Option<Run<Egui>>,
    yakui: Option<Run<Yakui>>,
    json: Option<Run<JsonWriter>>,
    /// What our UI and renderer hold after the first frame.
    heap_bytes: i64,
}

impl Race {
    fn new(scene: Scene, gpu: &Gpu) -> proscenium::Result<Self> {
        let (model, mut ours) = (Model::new(scene), None);
        let memory = allocator::measure(|| {
            let first_frame = |mut run: Run<Ours>| {
                run.frame();
                run
            };
            ours = Some(Ours::new(scene, &model, gpu).map(|it| first_frame(Run::new(scene, it))));
        });
        Ok(Self {
            scene,
            ours: ours.expect("it was just made")?,
            egui: scene.runs_on_egui().then(|| Run::new(scene, Egui::new(scene, gpu))),
            yakui: scene.runs_on_yakui().then(|| Run::new(scene, Yakui::new(scene))),
            json: (scene.subject == Subject::Game(GameScene::SameData))
                .then(|| Run::new(scene, JsonWriter::default())),
            heap_bytes: memory.bytes,
        })
    }

    fn take_turns(&mut self) -> Result<(), String> {
        self.ours.take_turn()?;
        self.egui.as_mut().map_or(Ok(()), Run::take_turn)?;
        self.yakui.as_mut().map_or(Ok(()), Run::take_turn)?;
        self.json.as_mut().map_or(Ok(()), Run::take_turn)
    }

    fn rasterize(&mut self, gpu: &Gpu, target: &wgpu::TextureView) {
        self.ours.rasterize(gpu, target);
        if let Some(egui) = &mut self.egui {
            egui.rasterize(gpu, target);
        }
    }

    fn report(self) -> Value {
        let Self { mut ours, egui, yakui, json, heap_bytes, .. } = self;
        let mut report = json!({
        "us": {"proscenium": ours.times.percentile(0.5)},
        "p99_us": ours.times.percentile(0.99),
        "max_us": {"proscenium": ours.slowest.as_micros()},
            "layouts": ours.contender.layouts(),
            "draws": ours.contender.draws(),
        "uploaded_bytes": ours.uploaded_bytes(),
        "rasterizing_us": ours.rasterizing.percentile(0.5),
        "heap_bytes": heap_bytes,
        "bytes_per_widget": ours.contender.bytes_per_widget,
        });
        if matches!(ours.model.scene.subject, Subject::Game(GameScene::Pan) | Subject::Surfaces) {
            let one_frame = |_| {
                ours.frame();
                ours.contender.work()
            };
            report["work"] = (0..600).map(one_frame).sum::<u32>().into();
        }
        ours.model.step();
        ours.contender.set_up();
        report["allocations"] = ours.contender.allocations(&ours.model).into();
        if let Some(mut json) = json {
            report["us"]["serde_json"] = json.times.percentile(0.5).into();
        }
        if let Some(mut yakui) = yakui {
            report["us"]["yakui"] = yakui.times.percentile(0.5).into();
            report["max_us"]["yakui"] = json!(yakui.slowest.as_micros());
        }
        if let Some(mut egui) = egui {
            report["us"]["egui"] = egui.times.percentile(0.5).into();
            report["max_us"]["egui"] = json!(egui.slowest.as_micros());
            report["egui_wgpu"] = json!({
            "draws": egui.contender.draws(),
            "uploaded_bytes": egui.uploaded_bytes(),
            "rasterizing_us": egui.rasterizing.percentile(0.5),
            });
        }
        report
    }
}

/// The scenes that are named, with those that their targets refer to. With no names, all.
fn chosen_scenes(names: &[String]) -> Result<Vec<Scene>, String> {
    let known: Vec<_> = SCENES.iter().map(|scene| scene.name).chain([classes::NAME, hitches::NAME]).collect();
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
    let mut names: Vec<_> = std::env::args().skip(1).collect();
    let [as_json, draws_chart] =
        ["--json", "--chart"].map(|flag| names.extract_if(.., |it| it == flag).count() > 0);
    let (scenes, gpu) = (chosen_scenes(&names)?, Gpu::headless()?);
    eprintln!("adapter: {}", gpu.adapter.get_info().name);

    let mut races = scenes.iter().map(|&scene| Race::new(scene, &gpu)).collect::<Result<Vec<_>, _>>()?;
    let target = contender::target(&gpu);

    for round in 0..ROUNDS {
        for race in &mut races {
            race.take_turns().map_err(|fault| format!("{}: {fault}", race.scene.name))?;
            if round % ROUNDS_TO_A_PICTURE == 0 {
                race.rasterize(&gpu, &target);
            }
        }
    }

    let mut report: Value = races.into_iter().map(|race| (race.scene.name, race.report())).collect();
    let is_chosen = |part| names.is_empty() || names.iter().any(|name| name == part);
    if is_chosen(hitches::NAME) {
        report[hitches::NAME] = hitches::measure(&gpu)?;
    }
    if is_chosen(classes::NAME) {
        report[classes::NAME] = classes::measure()?;
    }
    if draws_chart {
        std::fs::write(chart::PATH, chart::draw(&scenes, &report))?;
    }
    if as_json {
        println!("{report}");
    } else {
        table::print(&scenes, &report);
        report.get(hitches::NAME).into_iter().for_each(hitches::print);
        report.get(classes::NAME).into_iter().for_each(classes::print);
    }
    Ok(())
}
