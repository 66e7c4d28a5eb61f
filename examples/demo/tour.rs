//! Plays the game with no window, and takes pictures on the way.

use std::{path::Path, time::Duration};

use proscenium::{
    Chord, Error, Game, Gpu, Key, Offscreen, PadButton, PadFamily, Result,
    testing::{Playable, Session},
    tr,
};

use super::{game::Shardkeeper, languages::LANGUAGES, profile::Profile, ruins::TRAVEL_POINTS};

pub type Tour = Session<Shardkeeper>;

pub fn start() -> Tour {
    start_with(Profile::guest())
}

pub fn start_with(profile: Result<Profile>) -> Tour {
    let (game, ui) = profile.and_then(Shardkeeper::new).unwrap_or_else(|error| panic!("{error}"));
    Session::new(game, ui)
}

/// Presses each in turn, and waits for whatever it opens or closes.
pub fn walk<const N: usize>(tour: &mut Tour, inputs: [impl Into<Chord>; N]) {
    for input in inputs {
        tour.wait(0.4);
        tour.press(input);
    }
    tour.wait(0.4);
}

/// From a new profile's title to the Keeper's greeting.
pub fn enter_level(tour: &mut Tour) {
    walk(tour, [Key::Enter; 2]);
    finish_loading(tour);
    walk(tour, [Key::Enter]);
}

/// Waits for the loading thread, if there is one. No time passes in the game, so that each run is the same.
pub fn finish_loading(tour: &mut Tour) {
    while tour.game.is_loading() {
        std::thread::sleep(Duration::from_millis(2));
        tour.run_frame(Duration::ZERO);
    }
}

/// Puts the first player at the north gate.
pub fn go_to_terminal(tour: &mut Tour) {
    tour.game.world.heroes[0].position = TRAVEL_POINTS[1].1;
    tour.wait(0.1);
}

/// From the title in English, and leaves the settings applied and open.
pub fn choose_language(tour: &mut Tour, index: usize) {
    for name in ["Settings", "Language"] {
        tour.wait(0.5);
        tour.click(name);
    }
    tour.wait(0.3);
    tour.hover("English");
    (0..index).for_each(|_| _ = tour.press(Key::ArrowRight));
    walk(tour, [Key::KeyX]);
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

type Stop<'a> = &'a mut dyn FnMut(&mut Tour, &str) -> Result<()>;

/// Stops at each screen.
pub fn visit(mut look: impl FnMut(&mut Tour, &str) -> Result<()>) -> Result<()> {
    let stop: Stop = &mut |tour, name| {
        tour.wait(0.4);
        look(tour, name)
    };
    let mut tour = start();
    play_alone(&mut tour, stop)?;
    play_together(&mut tour, stop)?;
    open_menus(&mut tour, stop)?;
    (1..LANGUAGES.len()).try_for_each(|language| play_in(language, stop))
}

fn play_alone(tour: &mut Tour, stop: Stop) -> Result<()> {
    stop(tour, "01-title")?;

    walk(tour, [Key::Enter]);
    tour.press(Key::Enter);
    tour.frame();
    finish_loading(tour);
    stop(tour, "03-ready")?;

    walk(tour, [Key::Enter; 3]);
    tour.wait(1.4);
    stop(tour, "04-dialogue")?;

    walk(tour, [Key::Escape]);
    tour.hold(Key::ShiftLeft);
    tour.hold(Key::KeyW);
    tour.wait(0.4);
    stop(tour, "05-hud")?;

    tour.release(Key::KeyW);
    for key in [Key::KeyF, Key::Enter, Key::Enter] {
        tour.press(key);
        tour.wait(0.15);
    }
    tour.press(Key::Enter);
    stop(tour, "06-target")?;

    tour.press(Key::KeyM);
    stop(tour, "07-map")?;

    walk(tour, [Key::Escape, Key::Escape, Key::KeyI]);
    walk(
        tour,
        [
            Key::Enter,
            Key::ArrowRight,
            Key::Enter,
            Key::ArrowRight,
            Key::ArrowRight,
            Key::ArrowRight,
            Key::ArrowRight,
        ],
    );
    stop(tour, "08-bag")?;

    tour.press(Key::ContextMenu);
    stop(tour, "08-bag-menu")?;

    walk(tour, [Key::Escape, Key::KeyE, Key::Enter, Key::ArrowLeft]);
    stop(tour, "08-skills")?;

    walk(tour, [Key::Escape]);
    let start = tour.game.world.heroes[0].position;
    go_to_terminal(tour);
    stop(tour, "08-gate")?;

    walk(tour, [Key::KeyF, Key::ArrowRight]);
    stop(tour, "08-terminal")?;

    walk(tour, [Key::Escape]);
    tour.game.world.heroes[0].position = start;
    walk(tour, [Key::Escape]);
    stop(tour, "09-pause")
}

fn play_together(tour: &mut Tour, stop: Stop) -> Result<()> {
    walk(tour, [Key::Escape]);
    tour.pad(1).connect(PadFamily::Xbox).press(PadButton::Start);
    tour.wait(0.2);
    tour.pad(1).press(PadButton::West);
    stop(tour, "10-two-players")?;

    tour.wait(4.0);
    tour.press(Key::KeyM);
    tour.pad(1).press(PadButton::Select);
    stop(tour, "11-map-and-bag")?;

    tour.pad(1).press(PadButton::RightShoulder);
    stop(tour, "11-map-and-skills")?;

    tour.pad(1).disconnect();
    stop(tour, "12-pad-lost")
}

fn open_menus(tour: &mut Tour, stop: Stop) -> Result<()> {
    tour.click("Back to title");
    walk(tour, [Key::ArrowDown, Key::Enter]);
    stop(tour, "13-slots")?;

    tour.press(Key::Delete);
    stop(tour, "14-erase")?;

    walk(tour, [Key::Escape; 2]);
    tour.click("Settings");
    tour.wait(0.5);
    stop(tour, "15-video")?;

    tour.press(Key::KeyE);
    stop(tour, "16-audio")?;

    tour.pad(0).connect(PadFamily::PlayStation).press(PadButton::RightShoulder);
    stop(tour, "17-controls")?;

    walk(tour, [PadButton::RightShoulder, PadButton::DPadDown, PadButton::South]);
    stop(tour, "18-name")?;

    walk(tour, [PadButton::East; 2]);
    tour.click("Quit");
    stop(tour, "19-quit")?;

    walk(tour, [Key::Escape]);
    tour.click("Continue");
    tour.frame();
    finish_loading(tour);
    walk(tour, [Key::Enter]);
    tour.game.world.shards.clear();
    stop(tour, "20-victory")?;

    tour.press(Key::F12);
    stop(tour, "21-inspector")
}

fn play_in(language: usize, stop: Stop) -> Result<()> {
    let (tour, tag) = (&mut start(), LANGUAGES[language].0);
    choose_language(tour, language);
    tour.pad(0).connect(PadFamily::SteamDeck);
    walk(tour, [PadButton::DPadDown, PadButton::South]);
    stop(tour, &format!("{tag}-0-name"))?;

    walk(tour, [PadButton::East]);
    let controls = tour.ui.translate(&tr("controls"));
    tour.click(&controls);
    stop(tour, &format!("{tag}-1-settings"))?;

    walk(tour, [Key::Escape, Key::ArrowUp]);
    stop(tour, &format!("{tag}-2-title"))?;

    enter_level(tour);
    walk(tour, [Key::Enter; 3]);
    stop(tour, &format!("{tag}-3-dialogue"))?;

    walk(tour, [Key::Escape, Key::KeyI, Key::Enter, Key::ArrowDown]);
    stop(tour, &format!("{tag}-4-bag"))?;

    walk(tour, [Key::KeyE, Key::Enter]);
    stop(tour, &format!("{tag}-5-skills"))?;

    walk(tour, [Key::Escape]);
    stop(tour, &format!("{tag}-6-hud"))?;

    walk(tour, [Key::Escape]);
    stop(tour, &format!("{tag}-7-pause"))?;

    walk(tour, [Key::ArrowUp, Key::ArrowUp, Key::Enter, Key::ArrowDown, Key::Enter]);
    stop(tour, &format!("{tag}-8-slots"))
}
