//! The gallery's title screen in the skin that has most effects: a tilted pane of frosted glass, glows and an additive highlight.

use proscenium::{Assets, ButtonState, Gpu, InputEvent, Renderer, Result, markup::Library, prelude::*, wgpu};

use crate::contender::target;

const FRAMES_TO_A_PRESS: u32 = 20;

pub struct EffectsMenu {
    /// Stands for the game's scene, which is lent in each frame.
    scene: wgpu::Texture,
    frame: u32,
}

impl EffectsMenu {
    pub fn open(ui: &mut Ui, gpu: &Gpu) -> Result<Self> {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/gallery/skins");
        let mut library = Library::new(Assets::folder(folder));
        ui.set_scaling(Scaling::Fit(Vec2::new(1280.0, 720.0)));
        ui.set_theme(library.load_theme("orbit.dui")?);
        ui.player(PlayerId::ONE).open(Layer::MENU, Screen::new(&library.load("title.dui")?).backdrop(false));
        Ok(Self { scene: target(gpu).texture().clone(), frame: 0 })
    }

    /// Focus goes down and up in the menu. The letters that wave on the pane have its layer drawn again in each frame.
    pub fn update(&mut self, ui: &mut Ui, renderer: &mut Renderer) {
        self.frame += 1;
        if self.frame.is_multiple_of(FRAMES_TO_A_PRESS) {
            let key =
                if self.frame.is_multiple_of(2 * FRAMES_TO_A_PRESS) { Key::ArrowUp } else { Key::ArrowDown };
            for state in [ButtonState::Pressed, ButtonState::Released] {
                _ = ui.handle(&InputEvent::Key(key, state));
            }
        }
        renderer.lend_scene(&self.scene).expect("it can be sampled");
    }
}
