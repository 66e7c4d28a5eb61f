//! The slowest things that we do, which no steady scene shows.

use cpu_time::ThreadTime;
use proscenium::{Gpu, Renderer, Result, ScreenClass, prelude::*, testing::Audit};
use serde_json::{Value, json};

use crate::{
    contender::{FORMAT, Samples, submit},
    ours::settings_screen,
    scene::{DT, Model, OPEN, VIEWPORT},
    table::{number, verdict},
};

pub const NAME: &str = "hitches";
const ROUNDS: usize = 9;
/// Enough sizes of the alphabet to make the atlases grow, and start again at their budget.
const SIZES: u16 = 1500;
const AUDIT_TARGET_IN_US: f64 = 1e6;

fn timed<T>(samples: &mut Samples, work: impl FnOnce() -> T) -> T {
    let start = ThreadTime::now();
    let result = work();
    samples.add(start.elapsed());
    result
}

fn new_ui() -> Ui {
    let mut ui = Ui::new();
    ui.resize(VIEWPORT[0] as u32, VIEWPORT[1] as u32);
    ui
}

fn frame(
    gpu: &Gpu,
    (ui, renderer): &mut (Ui, Renderer),
    samples: &mut Samples,
    change: impl FnOnce(&mut Ui),
) {
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    timed(samples, || {
        change(ui);
        ui.update(Frame::new(DT));
        renderer.prepare(&gpu.device, &gpu.queue, &mut encoder, ui);
    });
    submit(gpu, encoder);
}

pub fn measure(gpu: &Gpu) -> Result<Value> {
    let [mut new_renderer, mut cold, mut warm_up, mut warmed, mut glyphs, mut audit] = Default::default();
    let class = ScreenClass::new("Settings", || settings_screen(&Model::new(OPEN))).pooled();
    let open = |ui: &mut Ui| _ = ui.player(PlayerId::ONE).open(Layer::MENU, &class);
    let mut start = || {
        Ok::<_, proscenium::Error>((
            new_ui(),
            timed(&mut new_renderer, || Renderer::new(&gpu.device, &gpu.queue, FORMAT))?,
        ))
    };
    for _ in 0..ROUNDS {
        frame(gpu, &mut start()?, &mut cold, open);
        let mut game = start()?;
        frame(gpu, &mut game, &mut warm_up, |ui| ui.player(PlayerId::ONE).warm_up(&class));
        frame(gpu, &mut game, &mut warmed, open);

        let mut ui = new_ui();
        ui.player(PlayerId::ONE).open(
            Layer::MENU,
            grid(40).extend((0..1000).map(|it| button(it.to_string()).size(48.0, 43.0).padding(0.0))),
        );
        timed(&mut audit, || Audit::new().run(&mut ui)).assert_clean();
    }

    let mut game = start()?;
    open(&mut game.0);
    let screen =
        game.0.player(PlayerId::ONE).open(Layer::GAME, text("abcdefghijklmnopqrstuvwxyz").name("Letters"));
    let letters = game.0.find::<Text>(screen, "Letters")?;
    frame(gpu, &mut game, &mut Samples::default(), |_| {});
    for size in (0..SIZES).map(|it| 40.0 + f32::from(it) / 100.0) {
        frame(gpu, &mut game, &mut glyphs, |ui| _ = ui.edit(letters).expect("it stays").set_font_size(size));
    }

    let (slowest, medians) = (
        glyphs.percentile(1.0),
        [
            ("new_renderer", new_renderer),
            ("first_open", cold),
            ("warm_up", warm_up),
            ("first_open_warmed", warmed),
            ("audit_1k", audit),
            ("new_glyphs_26", glyphs),
        ],
    );
    let medians = medians.map(|(name, mut it)| (name, it.percentile(0.5)));
    Ok(json!({ "us": medians.into_iter().chain([("atlas_restart", slowest)]).collect::<Value>() }))
}

pub fn print(report: &Value) {
    println!();
    for (name, time) in report["us"].as_object().into_iter().flatten().map(|(name, it)| (name, number(it))) {
        let result = if name == "audit_1k" {
            format!("  target 1 s: {}", verdict(time < AUDIT_TARGET_IN_US))
        } else {
            String::new()
        };
        println!("{name:<18}{time:>8.0}{result}");
    }
}
