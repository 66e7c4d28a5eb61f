//! The files that values can name, and small pictures of values.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Suggestion, SuggestionKind, Version, disk, literal};
use crate::{
    assets::Assets,
    class::theme_tokens,
    color::Color,
    data::FromData,
    gradient::Gradient,
    markup::{
        Library,
        ir::Site,
        resolve::{Files, Loader, Store},
        syntax::ast::Form,
    },
    name,
    paint::Brush,
    style::{Theme, Value},
    text_file::decode_text,
};

/// The longer side of a thumbnail, in pixels.
const THUMBNAIL_SIDE: u32 = 128;
/// How many resources that stand for each other are followed.
const MOST_RESOURCES: usize = 8;

fn kind_of(extension: &str) -> Option<SuggestionKind> {
    Some(match extension.to_lowercase().as_str() {
        "png" | "svg" | "jpg" | "jpeg" | "webp" => SuggestionKind::Picture,
        "ttf" | "otf" | "ttc" | "otc" | "woff" | "woff2" => SuggestionKind::Font,
        "wgsl" => SuggestionKind::Material,
        "json" => SuggestionKind::Sheet,
        "dui" => SuggestionKind::Markup,
        _ => return None,
    })
}

/// Whether a JSON file is a packer's, and not sample data or a schema.
fn is_sheet(assets: &Assets, path: &str) -> bool {
    let bytes = assets.read(path, 64).and_then(|found| found.bytes.ok()).unwrap_or_default();
    decode_text(&bytes).is_ok_and(|text| text.contains("\"frames\""))
}

/// The files in the folders whose paths can be written as values. A path has its extension only where that is needed.
pub fn list(assets: &Assets) -> Vec<Suggestion> {
    let files = disk::all_files(assets);
    let known = |path: &Arc<str>| {
        let (stem, extension) = path.rsplit_once('.')?;
        let kind =
            kind_of(extension).filter(|kind| *kind != SuggestionKind::Sheet || is_sheet(assets, path))?;
        Some((stem.to_owned(), extension.to_owned(), kind))
    };
    let known: Vec<_> = files.iter().filter_map(known).collect();
    let mut counts = FxHashMap::<&str, usize>::default();
    for (stem, ..) in &known {
        *counts.entry(stem).or_default() += 1;
    }
    let mut all = Vec::new();
    for (stem, extension, kind) in &known {
        let is_plain =
            counts[stem.as_str()] == 1 && *extension == extension.to_lowercase() && !stem.contains('.');
        let source = if is_plain { format!("/{stem}") } else { format!("/{stem}.{extension}") };
        if matches!(literal::parse("=", &source), Ok(Form::Path(_))) {
            all.push(Suggestion::new(source, *kind, format!("{stem}.{extension}")));
        }
    }
    all
}

/// The colour, gradient or picture that a written value stands for. A large picture is scaled down.
pub fn thumbnail(library: &Library, version: &Version, source: &str, theme: &Theme) -> Option<Brush> {
    let (mut file, mut form) = (version.source()?.clone(), literal::parse("=", source).ok()?);
    for _ in 0..MOST_RESOURCES {
        let Form::Resource(name) = &form else { break };
        let scope = version.store.scopes.get(&file.path)?.enter(name);
        let Some((declaring, index)) = scope.and_then(|(scope, key)| name::look_up(&scope.resources, &key))
        else {
            let (_, token) =
                theme_tokens(theme).find(|(token, _)| name::same(&format!("Theme.{token}"), name))?;
            return Color::from_data(&token).map(Brush::from);
        };
        form = declaring.document.file.resources[*index].value.as_ref()?.0.form.clone();
        file = declaring.clone();
    }
    match form {
        Form::Color(color) => Some(color.into()),
        Form::Text(css) => css.parse::<Gradient>().ok().map(Brush::from),
        Form::Path(path) => {
            let known = Store { media: library.store().media.clone(), ..Store::default() };
            // The library's own `Files` would watch each picture that is only looked at.
            let mut files = Files::new(library.files.assets.clone());
            let medium =
                Loader::new(&library.registry, &mut files, known).medium(&Site::start_of(&file), &path)?;
            match medium.data.as_value()? {
                Value::Brush(Brush::Image(picture)) => Some(picture.scaled_down(THUMBNAIL_SIDE).into()),
                _ => None,
            }
        }
        _ => None,
    }
}
