//! The images and fonts that paths name.

use super::{
    files::Medium,
    loader::{Loader, Sought, candidates},
};
use crate::{
    data::Data,
    diagnostic::Code,
    error::Result,
    image::Image,
    markup::{dream, ir::Site},
    paint::ImageBrush,
    text::FontFile,
};

impl Loader<'_> {
    /// What is missing has no value, which leaves its property as it was.
    pub(super) fn medium(&mut self, site: &Site, written: &str) -> Option<Medium> {
        if dream::is_default_asset(written) {
            return None;
        }
        for path in candidates(&site.source, written, &["png", "svg", "ttf", "otf"]) {
            self.depend(&site.source, &path);
            if let Some(known) = self.store.media.get(path.as_str()) {
                return Some(known.clone());
            }
            let Some(found) = self.files.read(&path) else { continue };
            match found
                .bytes
                .map_err(|error| error.to_string())
                .and_then(|it| decode(&path, it).map_err(|error| error.to_string()))
            {
                Ok(medium) => return Some(self.store.media.entry(path.into()).or_insert(medium).clone()),
                Err(cause) => self.report.warn(
                    site,
                    Code::MissingAsset,
                    format!("{} cannot be used: {cause}", found.shown_path),
                    || None,
                ),
            }
            return None;
        }
        if matches!(self.seek(&site.source, written), Sought::Found(_)) {
            return Some(Medium { data: written.into(), font: None });
        }
        let help = || Some("a path starts at an asset root, and names a PNG, SVG, TTF or OTF file".into());
        self.report.warn(site, Code::MissingAsset, format!("there is no image or font `{written}`"), help);
        None
    }
}

fn decode(path: &str, bytes: Vec<u8>) -> Result<Medium> {
    let image = |image: ImageBrush| Medium { data: Data::from(image), font: None };
    Ok(match path.to_lowercase().rsplit('.').next() {
        Some("ttf" | "otf") => {
            let file = FontFile::new(path, bytes.into())?;
            Medium { data: file.font.name().into(), font: Some(file) }
        }
        #[cfg(feature = "svg")]
        Some("svg") => image(crate::image::Svg::decode(&bytes)?.into()),
        #[cfg(not(feature = "svg"))]
        Some("svg") => return Err(crate::error::Error::Data("SVG needs the feature `svg`".into())),
        _ => image(Image::decode(&bytes)?.into()),
    })
}
