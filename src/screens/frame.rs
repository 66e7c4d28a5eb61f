//! The widgets that the UI puts around each tree of the game's.

use super::ScreenConfig;
use crate::{
    diagnostic::Code,
    style::{Anchor, Look},
    text::TextBlock,
    tree::{ActionBinding, ClassId, Element, MeasureCx, Offer, PaintCx, PoolKey, Tree, Widget, WidgetId},
};

/// As many as four players can close a screen of one class at once.
const MOST_POOLED: usize = 4;

/// Covers a viewport. Two of these lie around a screen's tree: the outer one fades, and the inner one moves.
pub(crate) struct ScreenFrame;

impl Widget for ScreenFrame {
    fn type_name(&self) -> &'static str {
        "Frame"
    }

    fn recycle(&mut self, old: &mut dyn Widget) -> bool {
        old.downcast_mut::<Self>().is_some()
    }
}

/// Stands in for a tree that cannot be opened, and says why.
struct Refusal(TextBlock);

impl Widget for Refusal {
    fn label(&self) -> Option<&str> {
        Some(self.0.as_str())
    }

    fn measure(&mut self, cx: &mut MeasureCx, offer: Offer) -> glam::Vec2 {
        cx.measure_text(&mut self.0, offer.width)
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        cx.text(&mut self.0, cx.content_rect(), cx.style().color);
    }
}

/// The content, or if it is past a limit, a message that says so.
pub(super) fn within_limits(tree: &Tree, content: Element) -> Element {
    let Err(error) = tree.check_limits(&content) else { return content };
    let error = format!("This cannot be shown: {error}.");
    tree.diagnostics.warn(Code::OverLimit, &error);
    Element::new(Refusal(error.into())).look(Look::PANEL).erase()
}

/// The class that a screen was built from.
#[derive(Clone)]
pub(crate) struct ClassOfScreen {
    pub id: ClassId,
    /// Whether a closed screen's tree is kept for the next.
    pub is_pooled: bool,
}

/// Adds a screen's trees to the arena inside a frame, and returns the frame.
pub(crate) fn add_frame(
    tree: &mut Tree,
    contents: Vec<Element>,
    bindings: Vec<ActionBinding>,
    config: &ScreenConfig,
    class: Option<&ClassOfScreen>,
) -> WidgetId {
    let contents = contents.into_iter().map(|content| within_limits(tree, content).placed_on_screen());
    let mover = Element::new(ScreenFrame).anchor(Anchor::FILL).extend(contents);
    let look = if config.has_backdrop() { Look::BACKDROP } else { Look::SCREEN };
    let frame =
        bindings.into_iter().fold(Element::new(ScreenFrame).look(look).child(mover), Element::bind_action);
    let retired = class.and_then(|class| tree.pool.take(&PoolKey::Screen(class.id.clone())));
    tree.add_root(frame.erase(), retired)
}

/// Removes a frame with all in it. The pool keeps it if its class is pooled.
pub(crate) fn remove_frame(tree: &mut Tree, frame: WidgetId, class: Option<ClassOfScreen>) {
    if let Some(retired) = tree.remove_root(frame)
        && let Some(ClassOfScreen { id, is_pooled: true }) = class
    {
        tree.pool.keep(&PoolKey::Screen(id), retired, MOST_POOLED);
    }
}
