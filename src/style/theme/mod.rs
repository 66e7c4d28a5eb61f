//! The looks that widgets wear, and the built-in sets of them.

mod collections;
mod controls;
mod kit;
mod look;
mod options;
mod surfaces;
mod tokens;

use std::{fmt, sync::Arc};

use rustc_hash::FxHashMap;

pub use look::Look;
pub use tokens::{Metrics, Palette};

use super::{Computed, State, Style};
use crate::text::FontFile;
use kit::Kit;

/// A style for each [`Look`]. Give one to the UI, or through the style property `theme` to a part of a screen.
///
/// Clones are cheap. Two themes are equal if one is an unchanged clone of the other.
///
/// ```
/// # use proscenium::{prelude::*, Palette};
/// let mut palette = Palette::dark();
/// palette.accent = Color::hex(0x5AD1FF);
/// let mut theme = Theme::new(palette);
/// theme.extend(Look::BUTTON, &Style::new().corner_radius(0.0));
/// Ui::new().set_theme(theme);
/// let letter = panel().theme(Theme::light());
/// ```
#[derive(Clone)]
pub struct Theme(Arc<Parts>);

#[derive(Clone)]
struct Parts {
    palette: Palette,
    metrics: Metrics,
    styles: FxHashMap<Look, Style>,
    origin: Option<Origin>,
}

/// Where a theme from a file has come from.
#[derive(Clone)]
struct Origin {
    file: Arc<ThemeFile>,
    /// What the game has changed since, to be done again when the file is reloaded.
    changes: Vec<Change>,
}

/// One reading of a theme's file.
struct ThemeFile {
    /// Every reading by one library shares this allocation, and no other library's does.
    path: Arc<str>,
    fonts: Vec<FontFile>,
}

#[derive(Clone)]
struct Change {
    look: Look,
    style: Style,
    replaces: bool,
}

impl Theme {
    /// The built-in looks in these colours.
    pub fn new(palette: Palette) -> Self {
        Self::with_metrics(palette, Metrics::default())
    }

    /// The built-in looks in these colours and measures.
    pub fn with_metrics(palette: Palette, metrics: Metrics) -> Self {
        let kit = Kit { palette: &palette, metrics: &metrics };
        let styles = [surfaces::all(kit), collections::all(kit), options::all(kit)]
            .concat()
            .into_iter()
            .chain(controls::all(kit))
            .collect();
        Self(Arc::new(Parts { styles, palette, metrics, origin: None }))
    }

    /// Amber on dark blue, the default.
    pub fn dark() -> Self {
        Self::new(Palette::dark())
    }

    /// Blue on white.
    pub fn light() -> Self {
        Self::with_metrics(Palette::light(), Metrics { sheen: 0.6, ..Metrics::default() })
    }

    /// White and yellow on black, flat and with thick lines.
    pub fn high_contrast() -> Self {
        let metrics = Metrics { border_width: 2.0, ring_width: 3.0, sheen: 0.0, ..Metrics::default() };
        Self::with_metrics(Palette::high_contrast(), metrics)
    }

    /// The theme's colours.
    pub fn palette(&self) -> &Palette {
        &self.0.palette
    }

    /// The theme's measures.
    pub fn metrics(&self) -> &Metrics {
        &self.0.metrics
    }

    /// The style of a look, if it has one.
    pub fn get(&self, look: Look) -> Option<&Style> {
        self.0.styles.get(&look)
    }

    /// The style of the look with this name, in any letter case.
    pub fn find(&self, name: &str) -> Option<&Style> {
        self.get(self.look_named(name)?)
    }

    /// The looks that it has styles for, in no order.
    pub fn looks(&self) -> impl Iterator<Item = Look> {
        self.0.styles.keys().copied()
    }

    pub(crate) fn look_named(&self, name: &str) -> Option<Look> {
        let mut matches: Vec<_> = self.looks().filter(|look| crate::name::same(look.name(), name)).collect();
        // The order of the theme's table must not decide between equals.
        matches.sort_by_key(|look| look.name());
        crate::name::find(matches, name, |look| look.name())
    }

    /// Replaces the style of a look.
    pub fn set(&mut self, look: Look, style: Style) {
        self.change(Change { look, style, replaces: true });
    }

    /// Adds to the style of a look.
    pub fn extend(&mut self, look: Look, style: &Style) {
        self.change(Change { look, style: style.clone(), replaces: false });
    }

    fn change(&mut self, change: Change) {
        let Parts { styles, origin, .. } = Arc::make_mut(&mut self.0);
        let before = styles.remove(&change.look).filter(|_| !change.replaces).unwrap_or_default();
        styles.insert(change.look, before.with(&change.style));
        let Some(Origin { changes, .. }) = origin else { return };
        match changes.iter_mut().find(|earlier| earlier.look == change.look) {
            Some(earlier) if change.replaces => *earlier = change,
            Some(earlier) => earlier.style = std::mem::take(&mut earlier.style).with(&change.style),
            None => changes.push(change),
        }
    }

    /// Marks it as what a file has just said, with the fonts that the file names.
    pub(crate) fn read_from(mut self, path: Arc<str>, fonts: Vec<FontFile>) -> Self {
        let file = Arc::new(ThemeFile { path, fonts });
        Arc::make_mut(&mut self.0).origin = Some(Origin { file, changes: Vec::new() });
        self
    }

    pub(crate) fn fonts(&self) -> &[FontFile] {
        self.0.origin.as_ref().map_or(&[], |origin| &origin.file.fonts)
    }

    /// This theme with the game's changes to another, if that is an earlier reading of the same file.
    pub(crate) fn in_place_of(&self, old: &Self) -> Option<Self> {
        let (own, old) = (self.0.origin.as_ref()?, old.0.origin.as_ref()?);
        if Arc::ptr_eq(&own.file, &old.file) || !Arc::ptr_eq(&own.file.path, &old.file.path) {
            return None;
        }
        let mut theme = self.clone();
        old.changes.iter().for_each(|change| theme.change(change.clone()));
        Some(theme)
    }

    /// The theme that a widget of this style wears, if this is the UI's.
    pub(crate) fn unless_replaced<'a>(&'a self, style: &'a Computed) -> &'a Self {
        style.theme.as_ref().unwrap_or(self)
    }

    /// The style of a part that a widget of this style draws itself.
    pub(crate) fn part(&self, look: Look, owner: &Computed, state: State) -> Computed {
        let mut part = owner.for_child();
        if let Some(style) = self.unless_replaced(owner).get(look) {
            style.apply_always(&mut part);
            style.apply_for(state.as_shown().into(), &mut part);
        }
        part
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::dark()
    }
}

impl PartialEq for Theme {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Theme({} on {})", self.palette().accent, self.palette().surface)
    }
}
