//! Plays the game with no window, and takes pictures on the way.

use std::path::Path;

use proscenium::{Error, Game, Gpu, Key, Offscreen, PadButton, PadFamily, Result, testing::Session, tr};

use super::{game::Shardkeeper, languages::LANGUAGES};

pub type Tour = Session<Shardkeeper>;

pub fn start() -> Tour {
    let (game, ui) = Shardkeeper::new().unwrap_or_else(|error| panic!("{error}"));
    Session::new(game, ui)
}

/// From the title in English, and leaves the settings open.
pub fn choose_language(tour: &mut Tour, index: usize) {
    for name in ["Settings", "Language"] {
        tour.wait(0.5);
        tour.click(name);
    }
    tour.wait(0.3);
    tour.hover("English");
    (0..index).for_each(|_| _ = tour.press(Key::ArrowRight));
    tour.wait(0.1);
}

pub fn play(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).map_err(|source| Error::Io { path: folder.into(), source })?;
    let mut camera = Offscreen::new(&Gpu::headless()?)?;
    visit(|tour, name| {
        let (path, (game, ui)) = (folder.join(name).with_extension("png"), tour.parts());
        camera
            .render_over(ui, |canvas| game.draw(canvas))?
            .save(&path)
            .inspect(|()| println!("wrote {}", path.display()))
    })
}

/// Stops at each screen.
pub fn visit(mut look: impl FnMut(&mut Tour, &str) -> Result<()>) -> Result<()> {
    let mut tour = start();
    let mut stop = |tour: &mut Tour, name: &str| {
        tour.wait(0.4);
        look(tour, name)
    };
    stop(&mut tour, "01-title")?;

    tour.click("New game");
    for _ in 0..2 {
        tour.wait(0.5);
        tour.press(Key::Enter);
    }
    tour.wait(1.4);
    stop(&mut tour, "02-dialogue")?;

    tour.press(Key::Escape);
    tour.wait(0.5);
    tour.hold(Key::ShiftLeft);
    tour.hold(Key::KeyW);
    tour.wait(0.4);
    stop(&mut tour, "03-hud")?;

    tour.release(Key::KeyW);
    for key in [Key::KeyF, Key::Enter, Key::Enter] {
        tour.press(key);
        tour.wait(0.15);
    }
    tour.press(Key::Enter);
    stop(&mut tour, "04-target")?;

    tour.press(Key::KeyM);
    stop(&mut tour, "05-map")?;

    for key in [Key::Escape, Key::Escape, Key::KeyI] {
        tour.press(key);
        tour.wait(0.3);
    }
    for key in [Key::Enter, Key::ArrowDown, Key::ArrowDown, Key::ArrowRight] {
        tour.press(key);
    }
    stop(&mut tour, "06-bag")?;

    for key in [Key::Escape; 3] {
        tour.press(key);
        tour.wait(0.1);
    }
    stop(&mut tour, "07-pause")?;

    tour.click("Settings");
    tour.wait(0.5);
    tour.click("Dusk");
    stop(&mut tour, "08-video")?;

    tour.press(Key::KeyE);
    stop(&mut tour, "09-audio")?;

    tour.pad(0).connect(PadFamily::PlayStation).press(PadButton::RightShoulder);
    tour.hold(PadButton::North);
    stop(&mut tour, "10-controls")?;

    tour.press(Key::Escape);
    tour.wait(0.5);
    tour.click("Quit");
    stop(&mut tour, "11-quit")?;

    tour.press(Key::F12);
    stop(&mut tour, "12-inspector")?;

    for (index, (tag, ..)) in LANGUAGES.into_iter().enumerate().skip(1) {
        let mut tour = start();
        choose_language(&mut tour, index);
        let controls = tour.ui.translate(&tr("controls"));
        tour.click(&controls);
        stop(&mut tour, &format!("{tag}-1-settings"))?;

        tour.press(Key::Escape);
        tour.wait(0.5);
        stop(&mut tour, &format!("{tag}-2-title"))?;

        let new_game = tour.ui.translate(&tr("new-game"));
        tour.click(&new_game);
        for _ in 0..3 {
            tour.wait(0.5);
            tour.press(Key::Enter);
        }
        stop(&mut tour, &format!("{tag}-3-dialogue"))?;
    }
    Ok(())
}
