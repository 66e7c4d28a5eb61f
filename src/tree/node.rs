//! What the arena holds for each widget and each screen.

use std::{cell::Cell, sync::Arc};

use glam::{BVec2, Vec2};

use super::{Behavior, ColumnCache, Interaction, LayoutCache, Pin, RootId, Widget, WidgetId};
use crate::{
    geometry::Rect,
    paint::{Drawing, PaintedEffects},
    style::{Anchor, Changes, Computed, HitTest, Length, Look, State, Style, Visibility},
};

/// The fields that placing a widget reads come first and keep their order, so that moving many widgets touches few cache lines.
#[repr(C)]
pub(crate) struct Node {
    /// Shared with similar widgets, such as the other rows of its list.
    pub style: Arc<Computed>,
    /// From its pin or its parent's top left corner, before mirroring, scrolling and transforms.
    pub position: Vec2,
    pub size: Vec2,
    /// How far from its place it is drawn, while it glides there.
    pub shift: Vec2,
    /// At least the part of its own space that it and its descendants draw or take hits in. It only grows, which
    /// keeps it cheap, and costs no more than culling a little less.
    pub extent: Rect,
    /// The width of its parent, if that mirrors its children.
    pub mirrored_in: Option<f32>,
    /// The index of its item in its display layer, once it has been drawn. That item may be another widget's by now.
    pub item: Option<u32>,
    /// The passes that it is queued for.
    pub dirty: Changes,
    /// Whether a tween is moving it.
    pub in_motion: bool,
    /// Whether any of its children has had a `z_order`.
    pub orders_children: bool,
    pub arranges: bool,
    /// Whether a descendant has had a blend mode. It then does not fade as a group, in which that would have nothing to blend with.
    pub holds_blending: bool,
    /// Its filter, mask and blend mode, if it has any.
    pub effects: Option<Arc<PaintedEffects>>,
    pub pin: Option<Pin>,
    pub children: super::child_list::ChildList,
    /// Its template and the likenesses of children that are leaving.
    pub decorations: Box<[WidgetId]>,
    pub under: Drawing,
    pub over: Drawing,
    pub parent: Option<WidgetId>,

    pub root: RootId,
    pub name: Option<Box<str>>,
    pub scope_info: super::ScopeInfo,
    pub widget: Box<dyn Widget>,
    pub behaviors: Box<[Box<dyn Behavior>]>,
    pub look: Option<Look>,
    pub own_style: Style,
    /// Only containers have one: a leaf is as quick to measure as to look up.
    pub layout_cache: Option<Box<LayoutCache>>,
    pub scroll: Vec2,
    pub max_scroll: Vec2,
    /// How far from `scroll` its content is drawn, while the picture catches up.
    pub scroll_lag: Vec2,
    /// Whether it waits unseen in its parent until it shows in an overlay.
    pub floats: bool,
    /// Its children that float, with those that are in overlays now. Some may be gone.
    pub floaters: Box<[WidgetId]>,
    /// 0 for the outer part of a screen's frame.
    pub depth: u8,
    pub interaction: Interaction,
    /// Whether an ancestor has been aligned by a baseline that lies in it. Any change inside it may then concern its parent.
    pub gives_baseline: bool,
    pub watches_input: bool,
    /// Whether it hears `Event::Started`.
    pub watches_start: bool,
    /// Whether an edit of it has lent the tree to another edit, which could remove it while the first is still open.
    pub has_lent_tree: bool,
    /// Whether its changes show at once until the passes have next run.
    pub skips_transitions: bool,
    /// Whether it is part of a decoration.
    pub is_decorative: bool,
    /// Whether a descendant's rule has asked about its state.
    pub is_watched: bool,
    pub watch: Option<Box<super::watch::Watch>>,
    pub presence: Option<Box<super::Presence>>,
    pub state: State,
    /// The state that `style` was worked out for.
    pub styled_for: State,
    /// The axes along which a scroller inside can take up a lack of room. Layout works it out when it needs it.
    pub gives_way: Cell<Option<BVec2>>,
}

impl Node {
    pub fn widget(&self) -> &dyn Widget {
        &*self.widget
    }

    pub fn is_visible(&self) -> bool {
        self.style.visibility == Visibility::Visible && self.pin.as_ref().is_none_or(|pin| pin.is_shown)
    }

    /// A pinned widget is tied to its pin, by default at the middle of its bottom edge.
    pub fn anchor(&self) -> Option<Anchor> {
        let pivot = || self.style.anchor.unwrap_or(Anchor::BOTTOM).pivot;
        if self.pin.is_some() {
            Some(Anchor { pivot: pivot(), ..Anchor::TOP_LEFT })
        } else {
            self.style.anchor.or(self.scope_info.decoration.map(|_| Anchor::FILL))
        }
    }

    #[inline]
    pub fn opacity(&self) -> f32 {
        self.style.opacity.clamp(0.0, 1.0) * self.pin.as_ref().map_or(1.0, |pin| pin.opacity)
    }

    /// Whether a template is drawn in place of its box and parts. The widgets of a template wear none themselves.
    pub fn has_template(&self) -> bool {
        self.style.template.is_some() && !self.is_decorative
    }

    /// Whether its parent's flow places it.
    pub fn is_in_flow(&self) -> bool {
        self.anchor().is_none() && self.style.visibility != Visibility::Collapsed
    }

    /// Whether its parent does not care what happens inside it.
    pub fn is_layout_boundary(&self) -> bool {
        let has_fixed_size =
            matches!((self.style.width, self.style.height), (Length::Units(_), Length::Units(_)));
        (has_fixed_size && !self.gives_baseline) || self.anchor().is_some() || self.parent.is_none()
    }

    /// Forgets what layout has worked out from its content.
    pub fn forget_layout(&mut self) {
        self.gives_way.set(None);
        if let Some(cache) = &mut self.layout_cache {
            cache.forget_answers();
        }
    }

    pub fn column_cache(&mut self) -> Option<&mut ColumnCache> {
        self.layout_cache.as_mut()?.column.as_deref_mut()
    }

    pub fn is_control(&self) -> bool {
        self.interaction == Interaction::Control || self.style.focusable == Some(true)
    }

    pub fn is_focusable(&self) -> bool {
        self.style.focusable.unwrap_or(self.interaction == Interaction::Control)
    }

    /// Whether its state lets focus rest on it, if it takes focus at all.
    pub fn allows_focus(&self) -> bool {
        !self.state.contains(State::DISABLED) || self.style.focusable_when_disabled
    }

    pub fn stops_pointer(&self) -> bool {
        match self.style.hit_test {
            HitTest::Auto => {
                matches!(self.interaction, Interaction::Area | Interaction::Label)
                    || self.is_control()
                    || !self.floaters.is_empty()
                    || self.style.background.is_visible()
                    || !self.style.backdrop_filter.is_none()
            }
            HitTest::Block | HitTest::Shape => true,
            HitTest::Pass | HitTest::PassAll => false,
        }
    }

    /// Turns an amount of scrolling into how far that moves its content to the left and up, and back.
    #[inline]
    pub fn scroll_axes(&self) -> Vec2 {
        Vec2::new(if self.style.is_mirrored() { -1.0 } else { 1.0 }, 1.0)
    }

    /// How far its content is moved to the left and up.
    #[inline]
    pub fn scroll_shift(&self) -> Vec2 {
        self.scroll * self.scroll_axes()
    }
}
