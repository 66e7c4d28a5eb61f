//! Plays a short scene with no window, and writes each frame as a picture. `./dev film` makes the README's moving picture of them.

use std::path::Path;

use proscenium::{Game, Gpu, Key, Offscreen, Result};

use super::tour::{finish_loading, start};

const FRAME_SECONDS: f32 = 0.05;

/// Each key, with the seconds that are filmed after it. Nothing is filmed after a key with none, and half a second passes.
const SCENE: [(Key, f32); 26] = [
    (Key::ArrowDown, 0.5),
    (Key::ArrowUp, 0.5),
    (Key::Enter, 0.7),
    (Key::Enter, 0.0),
    (Key::Enter, 0.0),
    (Key::Escape, 0.0),
    (Key::KeyF, 0.5),
    (Key::Enter, 0.3),
    (Key::Enter, 0.3),
    (Key::Enter, 0.7),
    (Key::Escape, 0.1),
    (Key::KeyI, 0.7),
    (Key::Enter, 0.4),
    (Key::ArrowRight, 0.1),
    (Key::ArrowRight, 0.1),
    (Key::ArrowRight, 0.1),
    (Key::ArrowRight, 0.1),
    (Key::ArrowRight, 0.1),
    (Key::ArrowRight, 1.2),
    (Key::KeyE, 0.6),
    (Key::Enter, 0.5),
    (Key::ArrowLeft, 0.7),
    (Key::Escape, 0.6),
    (Key::Escape, 0.7),
    (Key::ArrowDown, 0.3),
    (Key::ArrowDown, 0.7),
];

pub fn play(folder: &Path) -> Result<()> {
    let (mut tour, mut camera, mut count) = (start(), Offscreen::new(&Gpu::headless()?)?, 0);
    tour.wait(1.0);
    for (key, seconds) in SCENE {
        tour.press(key);
        if seconds == 0.0 {
            tour.frame();
            finish_loading(&mut tour);
            tour.wait(0.5);
        }
        for _ in 0..(seconds / FRAME_SECONDS).round() as u32 {
            tour.wait(FRAME_SECONDS);
            let (game, ui) = tour.parts();
            camera
                .render_over(ui, |canvas| game.draw(canvas))?
                .save(folder.join(format!("{count:03}.png")))?;
            count += 1;
        }
    }
    Ok(())
}
