//! `proscenium render`.

use std::path::{Path, PathBuf};

use proscenium::{Color, Gpu, Offscreen, Ui, testing::Script};

use crate::{Options, Outcome, play::Played, print};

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
    /// Play the steps in this file, such as `preview --record` writes
    #[arg(long, value_name = "FILE", conflicts_with = "play")]
    script: Option<PathBuf>,
}

/// With straight alpha over nothing.
pub fn write_picture(ui: &mut Ui, out: &Path) -> Outcome {
    Ok(Offscreen::new(&Gpu::headless()?)?
        .render_over(ui, |canvas| canvas.clear(Color::TRANSPARENT))?
        .save(out)?)
}

impl Render {
    pub fn run(self, options: &Options) -> Outcome {
        let (stage, mut ui) = options.stage(&self.file)?;
        let script = self.script.map(Script::open).transpose()?.or(self.play).unwrap_or_default();
        let screen = stage.open(&mut ui);
        let Played { mut harness, state, .. } = Played::new(ui, screen, &script)?;

        let beside = || PathBuf::from(self.file.file_name().unwrap_or_default()).with_extension("png");
        if let Some(out) = self.out.or_else(|| (!self.json).then(beside)) {
            write_picture(&mut harness.ui, &out)?;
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
