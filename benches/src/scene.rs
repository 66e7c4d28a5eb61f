//! What each toolkit is asked to draw.

pub const VIEWPORT: [f32; 2] = [1920.0, 1080.0];
pub const COLUMNS: usize = 40;
pub const CELL: [f32; 2] = [48.0, 43.0];
pub const SCROLLER_HEIGHT: f32 = 1075.0;
pub const VISIBLE_CELLS: usize = 1000;
pub const FONT_SIZE: f32 = 14.0;
pub const FONT: &[u8] = include_bytes!("../../assets/fonts/Inter-Regular.otf");

#[derive(Clone, Copy)]
pub struct Scene {
    pub name: &'static str,
    pub buttons: usize,
    /// Whether each frame gives one visible button, picked at random, a new number.
    pub changes_a_label: bool,
    /// Each after the first has a menu of their own open over the grid, in Proscenium only.
    pub players: u8,
    pub target: Target,
}

#[derive(Clone, Copy)]
pub enum Target {
    /// At most one over this of the faster peer's time.
    FractionOfPeer(f64),
    /// At most this many times our own time in another scene.
    TimesOwn(f64, &'static str),
}

const IDLE: Scene = Scene {
    name: "idle_1k",
    buttons: 1000,
    changes_a_label: false,
    players: 1,
    target: Target::FractionOfPeer(200.0),
};

pub const SCENES: &[Scene] = &[
    IDLE,
    Scene { name: "idle_1k_4p", players: 4, ..IDLE },
    Scene { name: "one_label_1k", changes_a_label: true, target: Target::FractionOfPeer(20.0), ..IDLE },
    Scene {
        name: "one_label_10k",
        buttons: 10_000,
        changes_a_label: true,
        target: Target::TimesOwn(2.0, "one_label_1k"),
        ..IDLE
    },
];

impl Scene {
    pub fn scrolls(self) -> bool {
        self.buttons > VISIBLE_CELLS
    }
}

/// The game's side of a scene. Each toolkit gets its own, from the same seed.
pub struct Model {
    pub labels: Vec<String>,
    /// The label that the last step changed.
    pub changed: Option<usize>,
    scene: Scene,
    random: fastrand::Rng,
}

impl Model {
    pub fn new(scene: Scene) -> Self {
        let labels = (0..scene.buttons).map(|index| index.to_string()).collect();
        Self { labels, changed: None, scene, random: fastrand::Rng::with_seed(7) }
    }

    pub fn step(&mut self) {
        self.changed = self.scene.changes_a_label.then(|| self.random.usize(..VISIBLE_CELLS));
        if let Some(index) = self.changed {
            self.labels[index] = self.random.u32(..10_000).to_string();
        }
    }

    pub fn visible_glyphs(&self) -> usize {
        self.labels[..VISIBLE_CELLS].iter().map(String::len).sum()
    }
}

/// One toolkit showing one scene.
pub trait Contender {
    /// From the game's change to draw data that is ready. This is what is timed.
    fn frame(&mut self, model: &Model);

    /// Work after each frame that is not timed.
    fn finish(&mut self) {}

    /// How many glyphs the last frame's draw data holds.
    fn glyphs_drawn(&self) -> usize;
}
