//! The images, sheets, materials and fonts that paths name.

use super::{
    files::Medium,
    loader::{Loader, Sought, candidates},
};
use crate::{
    assets::normalized,
    diagnostic::Code,
    error::{Error, Result},
    image::Image,
    markup::{dream, ir::Site},
    paint::{Brush, ImageBrush, SheetFile},
    style::Value,
    text::FontFile,
};

/// What a path may leave out, in the order in which it is tried. The last few cannot be read, and are sought to say so.
pub const EXTENSIONS: [&str; 22] = [
    "png", "svg", "ttf", "otf", "jpg", "jpeg", "webp", "ttc", "otc", "woff2", "woff", "wgsl", "json", "gif",
    "bmp", "tga", "tif", "tiff", "psd", "dds", "ktx2", "avif",
];
const READABLE: usize = 13;

impl Loader<'_> {
    /// What is missing has no value, which leaves its property as it was.
    pub fn medium(&mut self, site: &Site, written: &str) -> Option<Medium> {
        if dream::is_default_asset(written) {
            // The lowering makes a weight of the bold font's path.
            return dream::is_default_bold_font(written).then(|| Medium { data: written.into(), font: None });
        }
        for path in candidates(&site.source, written, &EXTENSIONS) {
            self.depend(&site.source, &path);
            if let Some(known) = self.store.media.get(path.as_str()) {
                return Some(known.clone());
            }
            if let Some((picture, known)) = self.sheets.get(&path).cloned() {
                self.depend(&site.source, &picture);
                return Some(known);
            }
            let Some(found) = self.files.read(&path) else { continue };
            let decoded = match found.bytes {
                Ok(bytes) => self.decode(site, &path, bytes).map_err(|error| error.to_string()),
                Err(error) => Err(error.to_string()),
            };
            match decoded {
                Ok(medium) if self.sheets.contains_key(&path) => return Some(medium),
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
        let help = || {
            Some("a path starts at an asset root, and names a picture, a font, a sheet's JSON or a material's WGSL".into())
        };
        self.report.warn(site, Code::MissingAsset, format!("there is no image or font `{written}`"), help);
        None
    }

    fn decode(&mut self, site: &Site, path: &str, bytes: Vec<u8>) -> Result<Medium> {
        let extension = path.rsplit('.').next().unwrap_or_default().to_lowercase();
        let data = match extension.as_str() {
            "ttf" | "otf" | "ttc" | "otc" | "woff" | "woff2" => {
                let file = FontFile::new(path, bytes)?;
                return Ok(Medium { data: file.font.name().into(), font: Some(file) });
            }
            "json" => return self.sheet(site, path, &bytes),
            "wgsl" => material(&bytes)?.into(),
            "svg" => {
                let image = svg(&bytes)?;
                if let Some(fault) = image.left_out() {
                    self.report.warn(site, Code::NotShown, format!("in {path}, {fault}"), || None);
                }
                image.into()
            }
            other if EXTENSIONS[READABLE..].contains(&other) => {
                return Err(Error::Image(format!(
                    "it is in the format {}; save it as PNG, JPEG or WebP",
                    other.to_uppercase()
                )));
            }
            _ => ImageBrush::new(Image::decode(&bytes)?).into(),
        };
        Ok(Medium { data, font: None })
    }

    fn sheet(&mut self, site: &Site, path: &str, json: &[u8]) -> Result<Medium> {
        let file = SheetFile::parse(json)?;
        let beside = normalized(&format!("{path}/../{}", file.image_name()?));
        self.depend(&site.source, &beside);
        let found = self
            .files
            .read(&beside)
            .ok_or_else(|| Error::Image(format!("there is no {beside} beside it")))?;
        let bytes = found.bytes.map_err(|error| Error::Image(format!("{beside}: {error}")))?;
        let medium = Medium { data: Value::Sheet(file.sheet(&Image::decode(&bytes)?)?).into(), font: None };
        self.store.sheet_files.extend([path.into(), beside.as_str().into()]);
        self.sheets.insert(path.into(), (beside, medium.clone()));
        Ok(medium)
    }
}

#[cfg(feature = "svg")]
fn svg(bytes: &[u8]) -> Result<ImageBrush> {
    crate::image::Svg::decode(bytes).map(ImageBrush::from)
}

#[cfg(not(feature = "svg"))]
fn svg(_: &[u8]) -> Result<ImageBrush> {
    Err(Error::Image("it is an SVG file, which needs the feature `svg`".into()))
}

fn material(bytes: &[u8]) -> Result<Brush> {
    let wgsl = crate::text_file::decode_text(bytes).map_err(|error| Error::Material(error.to_string()))?;
    crate::paint::Material::from_file(&wgsl).map(Brush::from)
}
