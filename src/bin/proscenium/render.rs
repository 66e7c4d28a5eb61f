//! `proscenium render`.

use std::path::PathBuf;

use proscenium::{Color, Gpu, Offscreen, Scaling, testing::Harness};

use crate::{
    Options, Outcome,
    play::{Script, settle},
    print,
    state::State,
};

#[derive(clap::Args)]
pub struct Render {
    file: PathBuf,
    /// Where the picture goes. With no `--json` either, it is the file's name with `.png`, in this folder
    #[arg(long, value_name = "PNG")]
    out: Option<PathBuf>,
    /// Print the focus, the events and each node's place
    #[arg(long)]
    json: bool,
    /// Input to play first, such as "down; confirm; wait 0.5"
    #[arg(long, value_name = "STEPS", allow_hyphen_values = true)]
    play: Option<Script>,
}

impl Render {
    pub fn run(self, options: &Options) -> Outcome {
        let (stage, mut ui) = options.stage(&self.file)?;
        ui.resize(options.size.0, options.size.1);
        ui.set_scaling(Scaling::Fixed(options.scale));
        let (screen, mut state) = (stage.open(&mut ui), State::default());
        let mut harness = Harness::with_ui(ui);
        state.follow(&mut harness.ui, screen);
        settle(&mut harness);
        for step in self.play.unwrap_or_default().0 {
            step.play(&mut harness, screen, options.scale, &mut |ui| state.follow(ui, screen))?;
        }
        settle(&mut harness);

        let beside = || PathBuf::from(self.file.file_name().unwrap_or_default()).with_extension("png");
        if let Some(out) = self.out.or_else(|| (!self.json).then(beside)) {
            Offscreen::new(&Gpu::headless()?)?
                .render_over(&mut harness.ui, |canvas| canvas.clear(Color::TRANSPARENT))?
                .save(&out)?;
            if !self.json {
                print(&out.to_string_lossy())?;
            }
        }
        if self.json {
            print(&format!("{:#}", serde_json::json!(state.finish(&mut harness.ui, screen))))
        } else {
            Ok(())
        }
    }
}
