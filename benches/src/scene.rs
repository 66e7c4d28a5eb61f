//! What each toolkit is asked to draw.

use crate::games::{FAST_MOUSE, GameScene, GameState};
use std::ops::Range;

use proscenium::glam::{Mat4, Vec2, Vec3, camera::rh};

pub const DT: f32 = 1.0 / 60.0;
pub const VIEWPORT: [f32; 2] = [1920.0, 1080.0];
pub const COLUMNS: usize = 40;
pub const CELL: [f32; 2] = [48.0, 43.0];
pub const SCROLLER_HEIGHT: f32 = 1075.0;
pub const VISIBLE_CELLS: usize = 1000;
pub const ROW: [f32; 2] = [480.0, 43.0];
const SCROLL_STEP: f64 = 7.0;
pub const SETTING: [f32; 2] = [240.0, 43.0];
pub const SLIDER_WIDTH: f32 = 120.0;
pub const FONT_SIZE: f32 = 14.0;
pub const FONT: &[u8] = include_bytes!("../../assets/fonts/Inter-Regular.otf");

#[derive(Clone, Copy)]
pub struct Scene {
    pub name: &'static str,
    pub labels: usize,
    pub renumbers: Renumbers,
    /// Each after the first has a menu of their own open over the grid, in Proscenium only.
    pub players: u8,
    /// Shows the labels as popups that live this many frames, and not on buttons.
    pub popup_frames: Option<u32>,
    pub subject: Subject,
    pub target: Target,
}

/// Which labels get a new number in each frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Renumbers {
    None,
    /// One of those in view, picked at random.
    One,
    All,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// On buttons in a grid, or as popups.
    Labels,
    /// A virtual list with this many rows, which scrolls in each frame.
    List(u32),
    /// The first frame of a settings screen, which is closed again between frames.
    Settings(Opening),
    Game(GameScene),
    /// A fight in the demo, which only Proscenium shows.
    Demo,
    /// A menu with filters, frosted glass and perspective, which no peer has.
    EffectsMenu,
    /// Screens on surfaces in the world, which no peer has.
    Surfaces,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Opening {
    New,
    /// Each label has a word that has never been shown.
    Unseen,
    Pooled,
}

/// What each cell of the settings screen holds, in turn.
#[derive(Clone, Copy)]
pub enum Control {
    Button,
    Checkbox,
    Slider,
}

#[derive(Clone, Copy)]
pub enum Target {
    /// At most this many times the faster peer's time.
    TimesPeer(f64),
    /// Our slowest frame takes no longer than egui's.
    SlowestFrame,
    /// At most this many times our own time in another scene.
    TimesOwn(f64, &'static str),
    None,
}

const IDLE: Scene = Scene {
    name: "idle_1k",
    labels: 1000,
    renumbers: Renumbers::None,
    players: 1,
    popup_frames: None,
    subject: Subject::Labels,
    target: Target::TimesPeer(1.0 / 1000.0),
};
const ONE_LABEL: Scene =
    Scene { name: "one_label_1k", renumbers: Renumbers::One, target: Target::TimesPeer(1.0 / 50.0), ..IDLE };
const ALL_LABELS: Scene =
    Scene { name: "all_labels_1k", renumbers: Renumbers::All, target: Target::TimesPeer(0.5), ..IDLE };
/// They outlast the run, and fade all through it.
const POPUPS: Scene =
    Scene { name: "popups_1k", popup_frames: Some(6000), target: Target::TimesPeer(1.0 / 3.0), ..IDLE };
const SCROLL: Scene = Scene {
    name: "scroll_1k",
    labels: 0,
    subject: Subject::List(1000),
    target: Target::TimesPeer(0.5),
    ..IDLE
};
pub const OPEN: Scene = Scene {
    name: "open_screen",
    labels: 200,
    subject: Subject::Settings(Opening::New),
    target: Target::TimesPeer(1.0),
    ..IDLE
};
const POOLED: Scene = Scene {
    name: "open_pooled",
    subject: Subject::Settings(Opening::Pooled),
    target: Target::TimesPeer(0.5),
    ..OPEN
};

const A_TWENTIETH: Target = Target::TimesPeer(1.0 / 20.0);
const FEED: Scene = Scene { labels: 1000, ..game("feed_1k", GameScene::Feed, A_TWENTIETH) };

const fn game(name: &'static str, scene: GameScene, target: Target) -> Scene {
    Scene { name, labels: 0, subject: Subject::Game(scene), target, ..IDLE }
}

/// Ten times the work, with the allowance that the long list has.
const TENFOLD: f64 = 12.0;

pub const SCENES: &[Scene] = &[
    IDLE,
    Scene { name: "idle_1k_4p", players: 4, target: Target::None, ..IDLE },
    IDLE.tenfold("idle_10k", 2.0),
    ONE_LABEL,
    ONE_LABEL.tenfold("one_label_10k", 2.0),
    ALL_LABELS,
    ALL_LABELS.tenfold("all_labels_10k", TENFOLD),
    POPUPS,
    POPUPS.tenfold("popups_10k", TENFOLD),
    Scene { name: "popup_churn_1k", popup_frames: Some(72), ..POPUPS },
    SCROLL,
    Scene {
        name: "scroll_1m",
        subject: Subject::List(1_000_000),
        target: Target::TimesOwn(1.2, SCROLL.name),
        ..SCROLL
    },
    OPEN,
    OPEN.tenfold("open_screen_2k", TENFOLD),
    POOLED,
    POOLED.tenfold("open_pooled_2k", TENFOLD),
    Scene {
        name: "open_unseen",
        subject: Subject::Settings(Opening::Unseen),
        target: Target::TimesPeer(1.5),
        ..OPEN
    },
    FEED,
    FEED.tenfold("feed_10k", 2.0),
    game("chat_1k", GameScene::Chat, A_TWENTIETH),
    game("scoreboard_2k", GameScene::Scoreboard, A_TWENTIETH),
    game("data_same_1k", GameScene::SameData, Target::TimesPeer(1.5)),
    game("icons_scroll", GameScene::Icons, Target::SlowestFrame),
    game("path_zoom", GameScene::Paths, Target::TimesPeer(1.0)),
    Scene { labels: 1000, ..game("hover_8k", GameScene::Hover, A_TWENTIETH) },
    game("scrollbar_1", GameScene::Scrollbar(1), Target::None),
    game("scrollbar_8k", GameScene::Scrollbar(FAST_MOUSE), Target::TimesOwn(3.0, "scrollbar_1")),
    game("table_1k", GameScene::Table(1000), Target::None),
    game("table_100k", GameScene::Table(100_000), Target::TimesOwn(1.2, "table_1k")),
    game("pan_2k", GameScene::Pan, Target::None),
    Scene { name: "demo_fight", labels: 0, subject: Subject::Demo, target: Target::None, ..IDLE },
    Scene { name: "effects_menu", labels: 0, subject: Subject::EffectsMenu, target: Target::None, ..IDLE },
    Scene { name: "surfaces_50", labels: 0, subject: Subject::Surfaces, target: Target::None, ..IDLE },
];

impl Scene {
    const fn tenfold(self, name: &'static str, target: f64) -> Self {
        Self { name, labels: self.labels * 10, target: Target::TimesOwn(target, self.name), ..self }
    }

    pub fn scrolls(self) -> bool {
        self.labels > VISIBLE_CELLS && self.subject == Subject::Labels
    }

    pub fn runs_on_egui(self) -> bool {
        match self.subject {
            Subject::Game(_) => {
                self.runs_on_yakui()
                    || matches!(self.subject, Subject::Game(GameScene::Icons | GameScene::Paths))
            }
            other => !matches!(other, Subject::Demo | Subject::EffectsMenu | Subject::Surfaces),
        }
    }

    /// yakui strokes no lines, and its renderer is for another version of wgpu.
    pub fn runs_on_yakui(self) -> bool {
        match self.subject {
            Subject::Game(GameScene::Feed) => self.labels <= VISIBLE_CELLS,
            Subject::Game(scene) => {
                matches!(scene, GameScene::Chat | GameScene::Scoreboard | GameScene::Hover)
            }
            other => !matches!(other, Subject::Demo | Subject::EffectsMenu | Subject::Surfaces),
        }
    }
}

pub const EYE: Vec3 = Vec3::new(0.0, 0.0, 20.0);

pub fn view_projection() -> Mat4 {
    rh::proj::directx::perspective(1.0, VIEWPORT[0] / VIEWPORT[1], 0.1, 100.0)
        * rh::view::look_at_mat4(EYE, Vec3::ZERO, Vec3::Y)
}

/// The game's side of a scene. Each toolkit gets its own, from the same seed.
pub struct Model {
    pub labels: Vec<String>,
    /// The labels that the last step changed. Among popups, each is a new one in place of one that ended.
    pub changed: Vec<usize>,
    /// Where each popup's entity is.
    pub points: Vec<Vec3>,
    /// Each popup's age in frames.
    ages: Vec<u32>,
    /// How far the list is scrolled.
    pub position: f64,
    pub game: GameState,
    frame: u32,
    pub scene: Scene,
    random: fastrand::Rng,
}

impl Model {
    pub fn new(scene: Scene) -> Self {
        let prefix = if matches!(scene.subject, Subject::Settings(_)) { "Setting " } else { "" };
        let labels = (0..scene.labels).map(|index| format!("{prefix}{index}")).collect();
        let ages = vec![0; if scene.popup_frames.is_some() { scene.labels } else { 0 }];
        let mut random = fastrand::Rng::with_seed(7);
        let game = match scene.subject {
            Subject::Game(game) => GameState::new(game, &mut random),
            _ => GameState::default(),
        };
        Self {
            labels,
            changed: Vec::new(),
            points: Vec::new(),
            ages,
            position: 0.0,
            game,
            frame: 0,
            scene,
            random,
        }
    }

    pub fn step(&mut self) {
        self.changed.clear();
        match self.scene.renumbers {
            Renumbers::None => {}
            Renumbers::One => self.changed.push(self.random.usize(..VISIBLE_CELLS)),
            Renumbers::All => self.changed.extend(0..self.scene.labels),
        }
        self.points.clear();
        for (index, age) in self.ages.iter_mut().enumerate() {
            // Short-lived ones take turns to end.
            let is_due =
                |frames| frames < VISIBLE_CELLS as u32 && (self.frame + index as u32).is_multiple_of(frames);
            *age += 1;
            if self.frame == 0 || self.scene.popup_frames.is_some_and(is_due) {
                *age = 0;
                self.changed.push(index);
            }
            let home =
                Vec2::new((index % COLUMNS) as f32 - 19.5, (index % VISIBLE_CELLS / COLUMNS) as f32 - 12.0)
                    * 0.75;
            let circling = Vec2::from_angle(self.frame as f32 * DT + index as f32) * 0.3;
            self.points.push((home + circling).extend(-((index % 5) as f32)));
        }
        for &index in &self.changed {
            self.labels[index] = self.random.u32(..10_000).to_string();
        }
        if self.scene.subject == Subject::Settings(Opening::Unseen) {
            self.labels
                .iter_mut()
                .for_each(|label| *label = format!("Set {}", self.random.u32(1_000_000..10_000_000)));
        }
        if let Subject::List(rows) = self.scene.subject {
            // It starts in the middle, and goes round.
            let length = f64::from(rows) * f64::from(ROW[1]) - f64::from(SCROLLER_HEIGHT);
            self.position = ((length / 2.0).round() + SCROLL_STEP * f64::from(self.frame)) % length;
        }
        if let Subject::Game(game) = self.scene.subject {
            self.game.step(game, self.frame, &mut self.random);
        }
        self.frame += 1;
    }

    /// The list's rows that are in view, wholly or in part.
    pub fn rows_in_view(&self) -> Range<u32> {
        let row = |y: f64| y / f64::from(ROW[1]);
        row(self.position) as u32..row(self.position + f64::from(SCROLLER_HEIGHT)).ceil() as u32
    }

    /// The settings screen's labels and controls, line by line.
    pub fn settings(&self) -> impl Iterator<Item = impl Iterator<Item = (&str, Control)>> {
        let kinds = [Control::Button, Control::Checkbox, Control::Slider].into_iter().cycle();
        let lines = self.labels.chunks((VIEWPORT[0] / SETTING[0]) as usize).enumerate();
        lines.map(move |(line, labels)| labels.iter().map(String::as_str).zip(kinds.clone().skip(line)))
    }

    /// Each popup's label, its pixel and its opacity, for a toolkit that leaves working those out to the game.
    pub fn popups(&self) -> impl Iterator<Item = (&String, Vec2, f32)> {
        let (matrix, frames) = (view_projection(), self.scene.popup_frames.unwrap_or(1) as f32);
        self.labels.iter().zip(&self.points).zip(&self.ages).map(move |((label, &point), &age)| {
            let across = matrix.project_point3(point).truncate() * Vec2::new(0.5, -0.5) + 0.5;
            (label, across * Vec2::from(VIEWPORT), 1.0 - age as f32 / frames)
        })
    }

    pub fn visible_glyphs(&self) -> usize {
        let letters = |count| self.labels.iter().take(count).map(|label| label.replace(' ', "").len()).sum();
        match self.scene.subject {
            // The labels of the two rows at the edges may be out of view.
            Subject::List(_) => self.rows_in_view().skip(2).map(|row| row.to_string().len()).sum(),
            Subject::Settings(_) => letters(OPEN.labels),
            Subject::EffectsMenu => 100,
            // It counts surfaces, a few of which are behind the camera.
            Subject::Surfaces => crate::terminals::TERMINALS - 10,
            Subject::Game(game) => letters(usize::MAX) + self.game.least_drawn(game),
            _ if self.scene.popup_frames.is_some() => letters(usize::MAX),
            _ => letters(VISIBLE_CELLS),
        }
    }
}
