//! Small pictures of assets and values, which are read a few at a time as they come into view.

use std::collections::HashMap;

use proscenium::{
    Brush, Flow, Rect, Result, TextOverflow,
    markup::{Editor, Suggestion, SuggestionKind},
    prelude::*,
    widget::{Level, PaintCx, TextBlock},
};

use super::skin::{MUTED, QUIET, TEXT, chequer};

/// So many pictures are read in one frame.
const PICTURES_TO_A_FRAME: usize = 2;
/// With more pictures than this, all are forgotten and read again as they show.
const MOST_KEPT: usize = 1024;

#[derive(Default)]
pub struct Thumbnails {
    /// By the values as they are written.
    known: HashMap<String, Option<Brush>>,
}

#[derive(Default)]
pub struct Thumbnail {
    /// The value that it is to show, until it has been given that.
    wanted: Option<String>,
    brush: Option<Brush>,
    /// What it shows of a value that has no picture.
    words: TextBlock,
}

pub fn thumbnail(source: &str) -> Element<Thumbnail> {
    Element::new(Thumbnail { wanted: Some(source.into()), ..Thumbnail::default() })
}

/// Assets as tiles. `finish` gives each tile what it does.
pub fn tiles(
    assets: Vec<Suggestion>,
    finish: impl Fn(&mut Edit<Button>, &Suggestion) + Send + 'static,
) -> Element<List<Suggestion>> {
    let build = || {
        let name = text("")
            .name("Name")
            .font_size(11.0)
            .text_align(TextAlign::Center)
            .text_overflow(TextOverflow::Ellipsis);
        let picture = Element::new(Thumbnail::default())
            .name("Picture")
            .grow(1.0)
            .text_align(TextAlign::Center)
            .color(MUTED);
        button((picture, name))
            .look(QUIET)
            .flow(Flow::Column)
            .align(Align::Stretch)
            .gap(2.0)
            .padding(4.0)
            .height(76.0)
    };
    let bind = move |tile: &mut Edit<Button>, asset: &Suggestion| {
        _ = show_asset(tile, asset);
        finish(tile, asset);
    };
    list(assets, |asset: &Suggestion| asset.source.clone(), build, bind).tiles(68.0, 76.0).gap(2.0)
}

fn show_asset(tile: &mut Edit<Button>, asset: &Suggestion) -> Result<()> {
    let words = match asset.kind {
        SuggestionKind::Font => "Aa",
        SuggestionKind::Material => "WGSL",
        SuggestionKind::Sheet => "JSON",
        _ => "",
    };
    tile.set_tooltip(asset.about.clone()).set_accessible_name(asset.source.clone());
    tile.find::<Text>("Name")?.set_text(asset.source.rsplit('/').next().unwrap_or_default().to_owned());
    tile.find::<Thumbnail>("Picture")?.update(Level::Paint, |picture| {
        picture.wanted = words.is_empty().then(|| asset.source.clone());
        picture.brush = None;
        picture.words.set(words);
    });
    Ok(())
}

impl Thumbnails {
    /// Resources and tokens may have other values now.
    pub fn forget_values(&mut self) {
        self.known.retain(|source, _| source.starts_with('/'));
    }

    /// Gives the thumbnails inside a widget their pictures.
    pub fn fill(&mut self, ui: &mut Ui, holder: WidgetId, editor: &Editor, theme: &Theme) {
        let all = ui
            .get(holder)
            .into_iter()
            .flat_map(|holder| holder.subtree())
            .filter_map(|view| view.downcast::<Thumbnail>());
        let waiting: Vec<_> = all
            .filter(|view| view.is_shown())
            .filter_map(|view| Some((view.handle(), view.wanted.clone()?)))
            .collect();
        let mut allowance = PICTURES_TO_A_FRAME;
        for (handle, source) in waiting {
            if source.starts_with('/') && !self.known.contains_key(&source) {
                let Some(left) = allowance.checked_sub(1) else { continue };
                allowance = left;
            }
            if self.known.len() > MOST_KEPT {
                self.known.clear();
            }
            let brush =
                self.known.entry(source).or_insert_with_key(|source| editor.thumbnail(source, theme)).clone();
            if let Ok(mut thumbnail) = ui.edit(handle) {
                thumbnail.update(Level::Paint, |thumbnail| {
                    thumbnail.wanted = None;
                    thumbnail.brush = brush;
                });
            }
        }
    }
}

impl Widget for Thumbnail {
    fn paint(&mut self, cx: &mut PaintCx) {
        let whole = Rect::from_size(cx.size());
        match &self.brush {
            Some(brush) => {
                let size = if let Brush::Image(picture) = brush { picture.size() } else { whole.size() };
                let size = size * (whole.size() / size).min_element().min(4.0);
                let rect = Rect::at((whole.center() - size * 0.5).round(), size.round());
                chequer(cx, rect);
                cx.fill(rect, 0.0, brush.clone());
            }
            None => {
                cx.fill(whole, 3.0, TEXT.with_alpha(0.05));
                cx.text(&mut self.words, whole, MUTED);
            }
        }
        if self.wanted.is_some() {
            // The host would otherwise sleep before the picture has been read.
            cx.repaint_at(cx.now() + std::time::Duration::from_millis(20));
        }
    }
}
