//! The report as two tables, with each ratio beside its target.

use serde_json::Value;

use crate::scene::{Scene, Target};

pub const TOOLKITS: [&str; 3] = ["proscenium", "egui", "yakui"];

pub fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(f64::NAN)
}

fn cell(value: &Value) -> String {
    value.as_f64().map_or("-".into(), |it| format!("{it:.0}"))
}

fn ratio(ratio: f64) -> String {
    if ratio < 0.1 { format!("1/{:.0}", ratio.recip()) } else { format!("{ratio:.2}×") }
}

fn result(scene: &Scene, report: &Value) -> String {
    let row = &report[scene.name];
    let [ours, egui, yakui] = TOOLKITS.map(|name| number(&row["us"][name]));
    let (peer, peer_name) = match row["us"]["serde_json"].as_f64() {
        Some(time) => (time, "serde_json"),
        None => (egui.min(yakui), "the faster peer"),
    };
    let judged = |found: f64, other: &str, target: f64| {
        format!("{} {other}, target {}: {}", ratio(found), ratio(target), verdict(found <= target))
    };
    match scene.target {
        Target::TimesPeer(target) => judged(ours / peer, peer_name, target),
        Target::SlowestFrame => {
            let [ours, egui, _] = TOOLKITS.map(|name| number(&row["max_us"][name]));
            format!("slowest frame {ours:.0}, {}", judged(ours / egui, "egui's", 1.0))
        }
        Target::TimesOwn(target, other) => {
            judged(ours / number(&report[other]["us"]["proscenium"]), other, target)
        }
        Target::None if peer.is_nan() => String::new(),
        Target::None => format!("{} {peer_name}", ratio(ours / peer)),
    }
}

/// The targets that some scenes have beside that for their time.
fn further_result(scene: &Scene, row: &Value) -> String {
    let (what, key, most) = match scene.name {
        "idle_1k" => ("draws", "draws", 24.0),
        "one_label_10k" => ("bytes a widget", "bytes_per_widget", 2048.0),
        "popups_1k" => ("allocations", "allocations", 0.0),
        "scroll_1k" => {
            ("99th percentile", "p99_us", number(&row["us"]["egui"]).min(number(&row["us"]["yakui"])))
        }
        "scoreboard_2k" => ("layouts", "layouts", 100.0),
        "pan_2k" => ("layouts, shapings and rasterisings", "work", 0.0),
        "surfaces_50" => ("layouts, shapings and redraws", "work", 0.0),
        _ => return String::new(),
    };
    let found = number(&row[key]);
    format!("; {what} {found:.0}, target {most:.0}: {}", verdict(found <= most))
}

pub fn print(scenes: &[Scene], report: &Value) {
    println!(
        "Median thread CPU time of a frame, in µs. yakui does no shaping; outside a game, egui skips idle frames."
    );
    println!();
    println!(
        "{:<15}{:>11}{:>9}{:>8}{:>8}{:>8}{:>9}{:>7}  result",
        "scene", "proscenium", "p99", "egui", "yakui", "allocs", "heap KiB", "B/node"
    );
    for scene in scenes {
        let row = &report[scene.name];
        let [ours, p99, heap] = [&row["us"]["proscenium"], &row["p99_us"], &row["heap_bytes"]].map(number);
        let [egui, yakui, allocations, bytes] =
            [&row["us"]["egui"], &row["us"]["yakui"], &row["allocations"], &row["bytes_per_widget"]]
                .map(cell);

        println!(
            "{:<15}{ours:>11.1}{p99:>9.1}{egui:>8}{yakui:>8}{allocations:>8}{:>9.0}{bytes:>7}  {}{}",
            scene.name,
            heap / 1024.0,
            result(scene, report),
            further_result(scene, row)
        );
    }

    println!(
        "\nThe GPU's side of a frame, each beside egui-wgpu's. The target for rasterising is its time.\n"
    );
    println!("{:<15}{:>14}{:>20}{:>20}  result", "scene", "draws", "bytes uploaded", "rasterising, µs");
    for scene in scenes {
        let (ours, egui) = (&report[scene.name], &report[scene.name]["egui_wgpu"]);
        let [draws, bytes, times] = ["draws", "uploaded_bytes", "rasterizing_us"]
            .map(|key| format!("{} / {}", cell(&ours[key]), cell(&egui[key])));
        let found = number(&ours["rasterizing_us"]) / number(&egui["rasterizing_us"]);
        let result = if found.is_nan() {
            String::new()
        } else {
            format!("{}: {}", ratio(found), verdict(found <= 1.0))
        };
        println!("{:<15}{draws:>14}{bytes:>20}{times:>20}  {result}", scene.name);
    }
}
