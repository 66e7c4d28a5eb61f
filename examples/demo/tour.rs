//! Plays the game with no window, and takes pictures on the way.

use std::path::Path;

use proscenium::{
    Error, Game, GameCx, Gpu, Key, Offscreen, PadButton, PadFamily, Result,
    testing::{FRAME, Harness},
    tr,
};

use crate::{game::Shardkeeper, languages::LANGUAGES};

pub struct Tour {
    pub game: Shardkeeper,
    pub player: Harness,
}

impl Tour {
    pub fn new() -> Self {
        let (game, ui) = Shardkeeper::new().unwrap_or_else(|error| panic!("{error}"));
        Self { game, player: Harness::with_ui(ui) }
    }

    /// From the title in English, and leaves the settings open.
    pub fn choose_language(&mut self, index: usize) {
        for name in ["Settings", "Language"] {
            self.play_for(0.5);
            self.player.click(name);
        }
        self.play_for(0.3);
        self.player.hover("English");
        (0..index).for_each(|_| _ = self.player.press(Key::ArrowRight));
        self.play_for(0.1);
    }

    pub fn play_for(&mut self, seconds: f32) {
        for _ in 0..(seconds / FRAME.as_secs_f32()) as u32 {
            self.player.game_input().iter().for_each(|event| self.game.input(&mut self.player.ui, event));
            self.player.frame();
            self.game.update(&mut self.player.ui, &mut GameCx::new(FRAME));
        }
    }
}

pub fn play(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).map_err(|source| Error::Io { path: folder.into(), source })?;
    let (mut tour, mut camera) = (Tour::new(), Offscreen::new(&Gpu::headless()?)?);
    let mut save = |tour: &mut Tour, name: &str| {
        tour.play_for(0.4);
        let path = folder.join(name).with_extension("png");
        let picture = camera.render_over(&mut tour.player.ui, |canvas| tour.game.draw(canvas))?;
        picture.save(&path).inspect(|()| println!("wrote {}", path.display()))
    };
    save(&mut tour, "01-title")?;

    tour.player.click("New game");
    for _ in 0..2 {
        tour.play_for(0.5);
        tour.player.press(Key::Enter);
    }
    tour.play_for(1.4);
    save(&mut tour, "02-dialogue")?;

    tour.player.press(Key::Escape);
    tour.play_for(0.5);
    tour.player.hold(Key::ShiftLeft);
    tour.player.hold(Key::KeyW);
    tour.play_for(0.4);
    save(&mut tour, "03-hud")?;

    tour.player.release(Key::KeyW);
    for key in [Key::KeyF, Key::Enter, Key::Enter] {
        tour.player.press(key);
        tour.play_for(0.15);
    }
    tour.player.press(Key::Enter);
    save(&mut tour, "04-target")?;

    tour.player.press(Key::KeyM);
    save(&mut tour, "05-map")?;

    for key in [Key::Escape, Key::Escape, Key::KeyI] {
        tour.player.press(key);
        tour.play_for(0.3);
    }
    for key in [Key::Enter, Key::ArrowDown, Key::ArrowDown, Key::ArrowRight] {
        tour.player.press(key);
    }
    save(&mut tour, "06-bag")?;

    for key in [Key::Escape; 3] {
        tour.player.press(key);
        tour.play_for(0.1);
    }
    save(&mut tour, "07-pause")?;

    tour.player.click("Settings");
    tour.play_for(0.5);
    tour.player.click("Dusk");
    save(&mut tour, "08-video")?;

    tour.player.press(Key::KeyE);
    save(&mut tour, "09-audio")?;

    tour.player.pad(0).connect(PadFamily::PlayStation).press(PadButton::RightShoulder);
    tour.player.hold(PadButton::North);
    save(&mut tour, "10-controls")?;

    tour.player.press(Key::Escape);
    tour.play_for(0.5);
    tour.player.click("Quit");
    save(&mut tour, "11-quit")?;

    tour.player.press(Key::F12);
    save(&mut tour, "12-inspector")?;

    for (index, (tag, ..)) in LANGUAGES.into_iter().enumerate().skip(1) {
        let mut tour = Tour::new();
        tour.choose_language(index);
        let controls = tour.player.ui.translate(&tr("controls"));
        tour.player.click(&controls);
        save(&mut tour, &format!("{tag}-1-settings"))?;

        tour.player.press(Key::Escape);
        tour.play_for(0.5);
        save(&mut tour, &format!("{tag}-2-title"))?;

        let new_game = tour.player.ui.translate(&tr("new-game"));
        tour.player.click(&new_game);
        for _ in 0..3 {
            tour.play_for(0.5);
            tour.player.press(Key::Enter);
        }
        save(&mut tour, &format!("{tag}-3-dialogue"))?;
    }
    Ok(())
}
