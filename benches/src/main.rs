//! Times Proscenium beside egui and yakui. `docs/performance.md` describes the method.

mod allocator;
mod chart;
mod classes;
mod contender;
#[path = "../../examples/demo/main.rs"]
#[expect(dead_code, reason = "it is played with no window")]
mod demo;
mod fight;
mod hitches;
mod ours;
mod peers;
mod scene;
mod table;

use std::error::Error;

use proscenium::{Gpu, wgpu};
use serde_json::{Value, json};

use contender::{Contender, Drawn, Run};
use ours::Ours;
use peers::{Egui, Yakui};
use scene::{Model, SCENES, Scene, Subject, Target};

/// The same work varies by half over a minute, so everything takes many short turns.
const ROUNDS: usize = 20;
const ROUNDS_TO_A_PICTURE: usize = 4;

struct Race {
    scene: Scene,
    ours: Run<Ours>,
    peers: Option<(Run<Egui>, Run<Yakui>)>,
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
        let peers = (scene.subject != Subject::Demo)
            .then(|| (Run::new(scene, Egui::new(scene, gpu)), Run::new(scene, Yakui::new(scene))));
        Ok(Self { scene, ours: ours.expect("it was just made")?, peers, heap_bytes: memory.bytes })
    }

    fn take_turns(&mut self) -> Result<(), String> {
        self.ours.take_turn()?;
        self.peers.iter_mut().try_for_each(|(egui, yakui)| egui.take_turn().and_then(|()| yakui.take_turn()))
    }

    fn rasterize(&mut self, gpu: &Gpu, target: &wgpu::TextureView) {
        self.ours.rasterize(gpu, target);
        self.peers.iter_mut().for_each(|(egui, _)| egui.rasterize(gpu, target));
    }

    fn report(self) -> Value {
        let Self { mut ours, peers, heap_bytes, .. } = self;
        let mut report = json!({
        "us": {"proscenium": ours.times.percentile(0.5)},
        "p99_us": ours.times.percentile(0.99),
        "draws": ours.contender.draws(),
        "uploaded_bytes": ours.uploaded_bytes(),
        "rasterizing_us": ours.rasterizing.percentile(0.5),
        "heap_bytes": heap_bytes,
        "bytes_per_widget": ours.contender.bytes_per_widget,
        });
        ours.model.step();
        ours.contender.set_up();
        report["allocations"] = ours.contender.allocations(&ours.model).into();
        if let Some((mut egui, mut yakui)) = peers {
            report["us"]["egui"] = egui.times.percentile(0.5).into();
            report["us"]["yakui"] = yakui.times.percentile(0.5).into();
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
            race.take_turns()?;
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
