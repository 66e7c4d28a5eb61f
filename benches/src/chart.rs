//! The manual's chart: the time of a frame for each toolkit, on a logarithmic scale.

use serde_json::Value;

use crate::{
    scene::{Scene, Target},
    table::{TOOLKITS, number},
};

pub const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/performance.svg");
const COLORS: [&str; 3] = ["#2F6FED", "#9AA3B2", "#CBD1DB"];
const TICKS: [&str; 6] = ["0.1 µs", "1 µs", "10 µs", "100 µs", "1 ms", "10 ms"];
const LEFT: f64 = 130.0;
const TOP: f64 = 44.0;
const DECADE: f64 = 110.0;
const BAR: f64 = 13.0;
const ROW: f64 = 3.0 * BAR + 12.0;

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!("<text x='{x:.0}' y='{y:.0}' text-anchor='{anchor}'>{words}</text>\n")
}

fn rect(x: f64, y: f64, width: f64, height: f64, color: &str) -> String {
    format!("<rect x='{x:.0}' y='{y:.0}' width='{width:.0}' height='{height:.0}' fill='{color}'/>\n")
}

/// Of the scenes whose target is a ratio to a peer.
pub fn draw(scenes: &[Scene], report: &Value) -> String {
    let scenes: Vec<_> =
        scenes.iter().filter(|it| matches!(it.target, Target::TimesPeer(_)) && it.runs_on_yakui()).collect();
    let (width, bottom) = (LEFT + DECADE * 5.8, TOP + ROW * scenes.len() as f64);
    let mut body = rect(0.0, 0.0, width, bottom + 28.0, "#FFF");
    for (index, tick) in TICKS.into_iter().enumerate() {
        let x = LEFT + DECADE * index as f64;
        body += &(rect(x, TOP - 6.0, 1.0, bottom - TOP + 6.0, "#E6E9EE")
            + &text(x, bottom + 16.0, "middle", tick));
    }
    for (index, (toolkit, color)) in TOOLKITS.into_iter().zip(COLORS).enumerate() {
        let x = LEFT + DECADE * index as f64;
        body += &(rect(x, 14.0, 12.0, 12.0, color) + &text(x + 18.0, 24.0, "start", toolkit));
        for (row, scene) in scenes.iter().enumerate() {
            let (time, y) =
                (number(&report[scene.name]["us"][toolkit]), TOP + ROW * row as f64 + BAR * index as f64);
            let (length, decimals) = (DECADE * (time.log10() + 1.0).max(0.0), usize::from(time < 10.0));
            body += &rect(LEFT, y, length, BAR - 1.0, color);
            body += &text(LEFT + length + 5.0, y + 10.0, "start", &format!("{time:.decimals$}"));
            body.extend((index == 1).then(|| text(LEFT - 10.0, y + 10.0, "end", scene.name)));
        }
    }
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{}' font-family='sans-serif' font-size='12' fill='#222'>\n{body}</svg>\n",
        bottom + 28.0
    )
}
