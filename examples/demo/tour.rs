//! Plays the game with no window, and takes pictures on the way.

use std::path::Path;

use proscenium::{
    Error, Game, GameCx, Gpu, Key, Offscreen, PadButton, PadFamily, Result,
    testing::{FRAME, Harness},
};

use crate::game::Shardkeeper;

struct Tour<'a> {
    game: Shardkeeper,
    player: Harness,
    camera: Offscreen,
    folder: &'a Path,
}

impl Tour<'_> {
    fn play_for(&mut self, seconds: f32) {
        for _ in 0..(seconds / FRAME.as_secs_f32()) as u32 {
            self.player.game_input().iter().for_each(|event| self.game.input(&mut self.player.ui, event));
            self.player.frame();
            self.game.update(&mut self.player.ui, &mut GameCx::new(FRAME));
        }
    }

    fn picture(&mut self, name: &str) -> Result<()> {
        self.play_for(0.5);
        let path = self.folder.join(name).with_extension("png");
        self.camera.render_over(&mut self.player.ui, |canvas| self.game.draw(canvas))?.save(&path)?;
        println!("wrote {}", path.display());
        Ok(())
    }
}

pub fn play(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).map_err(|source| Error::Io { path: folder.into(), source })?;
    let (game, ui) = Shardkeeper::new();
    let mut tour =
        Tour { game, player: Harness::with_ui(ui), camera: Offscreen::new(&Gpu::headless()?)?, folder };
    tour.picture("1-title")?;

    tour.player.click("New game");
    tour.play_for(0.5);
    tour.player.hold(Key::ShiftLeft);
    tour.player.hold(Key::KeyW);
    tour.play_for(0.5);
    tour.picture("2-hud")?;

    tour.player.press(Key::Escape);
    tour.picture("3-pause")?;

    tour.player.click("Controls");
    tour.play_for(0.5);
    tour.player.pad(0).connect(PadFamily::PlayStation).hold(PadButton::North);
    tour.picture("4-controls")?;

    tour.player.press(Key::Escape);
    tour.play_for(0.5);
    tour.player.click("Quit");
    tour.picture("5-quit")?;

    tour.player.press(Key::F12);
    tour.picture("6-inspector")
}
