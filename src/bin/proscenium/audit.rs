//! `proscenium audit`.

use std::path::{Path, PathBuf};

use proscenium::{
    Language,
    testing::{Audit, Finding, Profile},
};
use serde_json::json;

use crate::{
    Failure, Options, Outcome, counted,
    options::{scale, size},
    print,
    render::write_picture,
    tell_failure,
};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Print the findings as one object
    #[arg(long)]
    json: bool,
    /// Draw the navigation and the findings of the one file onto a picture
    #[arg(long, value_name = "PNG")]
    out: Option<PathBuf>,
    /// Add a platform's checks of text size, contrast and what needs a pointer, at its size: deck, console or pc
    #[arg(long, value_name = "NAME")]
    profile: Option<Profile>,
    /// The sizes to try in place of `--size`, such as 1280x800,3840x2160
    #[arg(long, value_name = "WxH", value_delimiter = ',', value_parser = size)]
    sizes: Vec<(u32, u32)>,
    /// The player's UI scales to try at each
    #[arg(long, value_name = "S", value_delimiter = ',', value_parser = scale)]
    scales: Vec<f32>,
    /// The languages to try at each, in place of `--lang`. en-XA makes all words longer
    #[arg(long, value_name = "TAG", value_delimiter = ',')]
    langs: Vec<Language>,
    /// The share of the width and height that is safe, such as 0.9 for a television
    #[arg(long, value_name = "SHARE", default_value = "1", value_parser = share)]
    safe: f32,
}

fn share(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|it| (0.1..=1.0).contains(it)).ok_or("a share is a number from 0.1 to 1")
}

impl Arguments {
    pub fn run(self, options: &Options) -> Outcome {
        if self.out.is_some() && self.files.len() > 1 {
            clap::Error::raw(
                clap::error::ErrorKind::ArgumentConflict,
                "`--out` takes the picture of one file\n",
            )
            .exit();
        }
        let (mut findings, mut unread) = (Vec::new(), Vec::new());
        for file in &self.files {
            match self.audit(file, options) {
                Ok(found) => findings.extend(found),
                Err(failure) => {
                    tell_failure(&failure);
                    unread.push(file.to_string_lossy());
                }
            }
        }
        if self.json {
            print(&format!(
                "{:#}",
                json!({"findings": findings.iter().map(as_json).collect::<Vec<_>>(), "unread": unread})
            ))?;
        } else {
            findings.iter().try_for_each(|it| print(&it.to_string()))?;
            print(&format!(
                "{}: {}",
                counted(self.files.len() - unread.len(), "file"),
                counted(findings.len(), "finding")
            ))?;
        }
        if findings.is_empty() && unread.is_empty() { Ok(()) } else { Err(Failure::Findings) }
    }

    fn audit(&self, file: &Path, options: &Options) -> Outcome<Vec<Finding>> {
        let (stage, mut ui) = options.stage(file)?;
        stage.open(&mut ui);
        // The picture is of the first of each.
        if let Some(size) = self.sizes.first().copied().or(self.profile.map(|profile| profile.size().into()))
        {
            ui.resize(size.0, size.1);
        }
        if let Some(scale) = self.scales.first() {
            ui.set_ui_scale(*scale);
        }
        if let Some(language) = self.langs.first() {
            ui.set_language(*language);
        }
        let audit =
            Audit::new().sizes(self.sizes.clone()).scales(self.scales.clone()).languages(self.langs.clone());
        let audit = match self.profile {
            Some(profile) => {
                // The audit would panic without an adapter.
                drop(proscenium::Gpu::headless()?);
                audit.profile(profile)
            }
            None => audit,
        };
        let report = audit.safe_area(self.safe).run(&mut ui);
        if let Some(out) = &self.out {
            report.show(&mut ui);
            write_picture(&mut ui, out)?;
        }
        Ok(report.findings().into())
    }
}

fn as_json(finding: &Finding) -> serde_json::Value {
    let Finding { check, name, origin, message, rect, setups, .. } = finding;
    let setups = setups.iter().map(|it| json!({"size": it.size.to_array(), "scale": crate::state::rounded(it.scale), "lang": it.language.as_str()}));
    json!({
        "file": origin.as_ref().map(|it| &*it.path),
        "line": origin.as_ref().map(|it| it.line),
        "code": check.code(),
        "check": format!("{check:?}"),
        "widget": name,
        "message": message,
        "rect": crate::state::numbers(*rect),
        "setups": setups.collect::<Vec<_>>(),
    })
}
