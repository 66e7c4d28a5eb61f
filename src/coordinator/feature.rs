//! Bundles of layouts and widgets that are turned on and off as one.

use super::ScreenClass;
use crate::{
    class::Class,
    extensions::{Extension, Extensions, Lease},
    screens::Layer,
    tree::Tag,
};

/// The UI of one part of a game, such as a mode's HUD. Turn it on with [`Ui::enable`](crate::Ui::enable).
///
/// ```
/// # use proscenium::{ScreenClass, prelude::*, Feature};
/// let layout = ScreenClass::new("Hud", || stack().child(extension_point("HUD.Top").anchor(Anchor::TOP)));
/// let race = Feature::new().layout(&layout, Layer::GAME).widget(&Class::new("Lap", || text("Lap 1")), "HUD.Top");
///
/// let mut ui = Ui::new();
/// let racing = ui.enable(&race);
/// assert!(ui.player(PlayerId::ONE).find(&layout).is_some());
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Feature {
    layouts: Vec<Layout>,
    extensions: Vec<Extension>,
}

impl Feature {
    /// A feature with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a screen that opens for each player: at once, when they join, and at each level start. A shared one opens
    /// once for all.
    pub fn layout(mut self, class: &ScreenClass, layer: impl Into<Option<Layer>>) -> Self {
        self.layouts.push(Layout { class: class.clone(), layer: layer.into() });
        self
    }

    /// Adds a widget for every point with this tag.
    pub fn widget(self, class: &Class, tag: impl Into<Tag>) -> Self {
        self.extension(Extension::widget(tag, class))
    }

    /// Adds any extension.
    pub fn extension(mut self, extension: Extension) -> Self {
        self.extensions.push(extension);
        self
    }
}

/// A screen that a feature opens for each player.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub class: ScreenClass,
    pub layer: Option<Layer>,
}

/// Names one time that a feature was turned on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct FeatureId(u64);

struct Enabled {
    id: FeatureId,
    lease: Lease,
    layouts: Vec<Layout>,
}

/// The features that are on.
#[derive(Default)]
pub(super) struct Features {
    enabled: Vec<Enabled>,
    count: u64,
}

impl Features {
    /// Turns a feature on for as long as its lease is held, and registers its extensions.
    pub fn enable(&mut self, feature: &Feature, lease: Lease, extensions: &mut Extensions) -> FeatureId {
        for extension in &feature.extensions {
            extensions.add(extension.clone(), lease.clone());
        }
        self.count += 1;
        let id = FeatureId(self.count);
        self.enabled.push(Enabled { id, lease, layouts: feature.layouts.clone() });
        id
    }

    /// The layouts of one feature, or with `None` of all that are on.
    pub fn layouts(&self, only: Option<FeatureId>) -> Vec<(FeatureId, Layout)> {
        let chosen = self
            .enabled
            .iter()
            .filter(|feature| feature.lease.is_held() && only.is_none_or(|only| only == feature.id));
        chosen.flat_map(|feature| feature.layouts.iter().map(|layout| (feature.id, layout.clone()))).collect()
    }

    /// Forgets the features whose registrations have been dropped, and returns them.
    pub fn take_disabled(&mut self) -> Vec<FeatureId> {
        self.enabled.extract_if(.., |feature| !feature.lease.is_held()).map(|feature| feature.id).collect()
    }
}
