//! What the preview can be shown on and in.

use proscenium::{Edges, InputMethod, Language, PadFamily, glam::UVec2, prelude::*};

const RESOLUTIONS: [(u32, u32); 7] =
    [(1280, 720), (1280, 800), (1920, 1080), (2560, 1440), (3440, 1440), (3840, 2160), (1080, 1920)];
const LONGEST_SIDE: u32 = 16_384;

/// The safe areas to choose from, as insets in shares of the width and height.
const SAFE_AREAS: [(&str, [f32; 4]); 3] =
    [("No safe area", [0.0; 4]), ("TV, 90%", [0.05; 4]), ("Notch", [0.055, 0.0, 0.055, 0.05])];

const DEVICES: [(&str, InputMethod); 5] = [
    ("Keyboard", InputMethod::MouseAndKeyboard),
    ("Xbox pad", InputMethod::Pad(PadFamily::Xbox)),
    ("PlayStation", InputMethod::Pad(PadFamily::PlayStation)),
    ("Switch pad", InputMethod::Pad(PadFamily::Switch)),
    ("Touch", InputMethod::Touch),
];

#[derive(Clone, Copy, Debug)]
pub enum Preset {
    Resolution,
    SafeArea,
    Language,
    Theme,
    Device,
}

impl Preset {
    pub const ALL: [(Self, &str); 5] = [
        (Self::Resolution, "Resolution"),
        (Self::SafeArea, "Safe area"),
        (Self::Language, "Language"),
        (Self::Theme, "Theme"),
        (Self::Device, "Input device"),
    ];
}

pub struct Presets {
    resolutions: Vec<UVec2>,
    languages: Vec<Language>,
    themes: Vec<(String, Theme)>,
    chosen: [usize; Preset::ALL.len()],
}

impl Default for Presets {
    fn default() -> Self {
        let themes =
            [("Dark", Theme::dark()), ("Light", Theme::light()), ("High contrast", Theme::high_contrast())];
        Self {
            resolutions: RESOLUTIONS.map(UVec2::from).into(),
            languages: Vec::new(),
            themes: themes.map(|(name, it)| (name.into(), it)).into(),
            chosen: Default::default(),
        }
    }
}

/// Adds it first if it is not there.
fn index_of<T>(all: &mut Vec<T>, new: T, is_same: impl Fn(&T, &T) -> bool) -> usize {
    all.iter().position(|it| is_same(it, &new)).unwrap_or_else(|| {
        all.insert(0, new);
        0
    })
}

impl Presets {
    pub fn add_theme(&mut self, name: &str, theme: Theme) {
        self.themes.push((name.into(), theme));
    }

    pub fn start_at(&mut self, resolution: UVec2) {
        let resolution = resolution.clamp(UVec2::ONE, UVec2::splat(LONGEST_SIDE));
        self.chosen[Preset::Resolution as usize] = index_of(&mut self.resolutions, resolution, UVec2::eq);
    }

    /// Starts with the preview's own theme and language.
    pub fn learn_from(&mut self, preview: &Ui) {
        let is_same = |a: &(String, Theme), b: &(String, Theme)| {
            a.1.palette() == b.1.palette()
                && a.1.looks().chain(b.1.looks()).all(|it| a.1.get(it) == b.1.get(it))
        };
        self.chosen[Preset::Theme as usize] =
            index_of(&mut self.themes, ("The game's".into(), preview.theme().clone()), is_same);
        self.languages = preview.languages().chain([Language::PSEUDO, Language::PSEUDO_MIRRORED]).collect();
        index_of(&mut self.languages, Language::ENGLISH, Language::eq);
        self.chosen[Preset::Language as usize] =
            index_of(&mut self.languages, preview.language(), Language::eq);
    }

    pub fn options(&self, preset: Preset) -> Vec<String> {
        let language = |it: &Language| match *it {
            it if it == Language::PSEUDO => "Longer words".into(),
            it if it == Language::PSEUDO_MIRRORED => "Right to left".into(),
            it => it.as_str().into(),
        };
        match preset {
            Preset::Resolution => self.resolutions.iter().map(|it| format!("{} × {}", it.x, it.y)).collect(),
            Preset::SafeArea => SAFE_AREAS.map(|it| it.0.into()).into(),
            Preset::Language => self.languages.iter().map(language).collect(),
            Preset::Theme => self.themes.iter().map(|it| it.0.clone()).collect(),
            Preset::Device => DEVICES.map(|it| it.0.into()).into(),
        }
    }

    pub fn chosen(&self, preset: Preset) -> usize {
        self.chosen[preset as usize]
    }

    pub fn choose(&mut self, preset: Preset, index: usize, preview: &mut Ui) {
        // A reload may have changed the theme that was showing.
        self.themes[self.chosen[Preset::Theme as usize]].1 = preview.theme().clone();
        self.chosen[preset as usize] = index;
        match preset {
            Preset::Language => preview.set_language(self.languages[index]),
            Preset::Theme => preview.set_theme(self.themes[index].1.clone()),
            Preset::Device => self.apply_device(preview),
            Preset::Resolution | Preset::SafeArea => {}
        }
    }

    pub fn apply_device(&self, preview: &mut Ui) {
        preview.player(PlayerId::ONE).set_input_method(DEVICES[self.chosen(Preset::Device)].1);
    }

    pub fn resolution(&self) -> Vec2 {
        self.resolutions[self.chosen(Preset::Resolution)].as_vec2()
    }

    /// For a display of this size.
    pub fn safe_insets(&self, size: Vec2) -> Edges {
        let [left, top, right, bottom] = SAFE_AREAS[self.chosen(Preset::SafeArea)].1;
        [left * size.x, top * size.y, right * size.x, bottom * size.y].into()
    }
}
