//! `proscenium preview`.

use std::path::{Path, PathBuf};

use proscenium::{
    App, Edited, Game, GameCx, Inspector, Message, Routed, ScreenId, Ui, winit::dpi::PhysicalSize,
};

use crate::{Options, Outcome, options::Stage, print, secrets::Secrets, tell_error};

struct Preview {
    stage: Stage,
    screen: ScreenId,
    inspector: Inspector,
    secrets: Secrets,
    is_watching: bool,
}

pub fn run(file: &Path, record: Option<PathBuf>, options: &Options) -> Outcome {
    let (stage, mut ui) = options.stage(file)?;

    let size = PhysicalSize::new(stage.size.x, stage.size.y);
    let preview = Preview {
        screen: stage.open(&mut ui),
        stage,
        inspector: Inspector::new(),
        secrets: Secrets::default(),
        is_watching: false,
    };
    let app = record.into_iter().fold(App::new(&format!("{} - Proscenium", file.display())), App::record);
    Ok(app.window(|it| it.with_inner_size(size)).run(ui, preview)?)
}

impl Game for Preview {
    fn update(&mut self, ui: &mut Ui, cx: &mut GameCx) -> proscenium::Result<()> {
        if !std::mem::replace(&mut self.is_watching, true) {
            self.stage.library.watch(cx.waker()).unwrap_or_else(|error| tell_error(&error));
        }
        match ui.reload(&mut self.stage.library) {
            Ok(true) => _ = print("reloaded"),
            Ok(false) => {}
            Err(error) => tell_error(&error),
        }
        self.secrets.follow(ui, self.screen);
        for Message { value: Routed { name, arguments, .. }, source, .. } in ui.drain_messages() {
            let arguments: Vec<_> =
                arguments.iter().map(|it| format!("{:?}", self.secrets.hidden(it, source))).collect();
            _ = print(&format!("{name}({})", arguments.join(", ")));
        }
        for Message { value: Edited { path, value, .. }, source, .. } in ui.drain_messages() {
            _ = print(&format!("{path} = {:?}", self.secrets.hidden(&value, source)));
        }
        // There is nothing else to look at.
        if !ui.is_open(self.screen) {
            self.screen = self.stage.open(ui);
        }
        self.inspector.update(ui);
        Ok(())
    }
}
