//! Bundles of layouts and widgets that are turned on and off as one.

use super::{Extension, Registration, registry::Lease};
use crate::{
    class::Class,
    input::PlayerId,
    screen::{Layer, ScreenClass, ScreenOwner, Sharing, Subsystem},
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
    layouts: Vec<(ScreenClass, Option<Layer>)>,
    extensions: Vec<Extension>,
}

impl Feature {
    /// One with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a screen that opens for each player: at once, when they join, and at each level start. A shared one opens
    /// once for all.
    pub fn layout(mut self, class: &ScreenClass, layer: impl Into<Option<Layer>>) -> Self {
        self.layouts.push((class.clone(), layer.into()));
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct FeatureId(u64);

#[derive(Clone)]
pub(super) struct Enabled {
    id: FeatureId,
    lease: Lease,
    layouts: Vec<(ScreenClass, Option<Layer>)>,
}

impl Subsystem {
    pub fn enable(&mut self, feature: &Feature) -> Registration {
        let (id, (lease, registration)) = (FeatureId(self.extensions.next_id()), self.extensions.lease());
        feature.extensions.iter().for_each(|extension| self.extensions.add(extension.clone(), lease.clone()));
        self.extensions.features.push(Enabled { id, lease, layouts: feature.layouts.clone() });
        self.sync_extensions();
        for player in self.player_ids() {
            self.open_layouts(player, Some(id));
        }
        self.reconcile();
        registration
    }

    /// Builds a player's layouts of one feature, or of all. Their hooks wait for the next reconciling.
    pub fn open_layouts(&mut self, player: PlayerId, only: Option<FeatureId>) {
        let mut features = self.extensions.features.clone();
        features.retain(|feature| feature.lease.is_held() && only.is_none_or(|only| only == feature.id));
        for Enabled { id, layouts, .. } in features {
            for (class, layer) in layouts {
                let mut shared =
                    self.screens.iter().filter(|it| it.config.sharing != Sharing::Private && !it.closing);
                if !shared.any(|screen| screen.feature == Some(id) && screen.class.as_ref() == Some(&class)) {
                    self.create(player, layer, class.screen(), ScreenOwner::Subsystem).feature = Some(id);
                }
            }
        }
    }

    pub(super) fn drop_disabled_features(&mut self) {
        let disabled: Vec<_> =
            self.extensions.features.extract_if(.., |it| !it.lease.is_held()).map(|it| it.id).collect();
        if !disabled.is_empty() {
            self.close_where(|screen| screen.feature.is_some_and(|feature| disabled.contains(&feature)));
        }
    }
}
