//! The paint pass: asks each marked widget for its shapes.

use crate::{
    geometry::Rect,
    paint::{Shape, Wedge},
    style::Changes,
    tree::{Alarm, InputContext, PaintCx, Pass, Tree, WidgetId},
};

/// Lists in `repainted` the widgets that now look different.
pub(super) fn run(
    tree: &mut Tree,
    input: &mut InputContext,
    shapes: &mut Vec<Shape>,
    repainted: &mut Vec<WidgetId>,
) {
    if tree.dirty.paint.is_empty() {
        return;
    }
    let mut queue = std::mem::take(&mut tree.dirty.paint);
    let timer = tree.stats.profile.start(Pass::Paint, &queue);
    let hides_text = tree.resources.hides_text;
    let is_wanted = |shape: &Shape| !(hides_text && matches!(shape, Shape::Text(_)));
    for id in queue.drain(..) {
        let Some(node) = tree.nodes.get_mut(id) else { continue };
        tree.stats.counts.paints += 1;
        node.dirty -= Changes::PAINT;

        let has_template = node.has_template();
        if has_template {
            tree.dirty.instances.templated.push(id);
        }
        let mut cx = PaintCx {
            has_template,
            style: &node.style,
            theme: &tree.resources.theme,
            state: node.state,
            size: node.size,
            scroll: node.scroll,
            scroll_lag: node.scroll_lag,
            max_scroll: node.max_scroll,
            typesetter: &mut tree.resources.typesetter,
            shapes,
            clock: tree.timers.clock,
            wedge: Wedge::new(node.style.radial_start, node.style.radial_fill),
            skips_transitions: node.skips_transitions,
            wants_tick: false,
            repaint_at: None,
            caret: None,
            is_mirrored: node.style.is_mirrored(),
        };
        let effects = cx.paint_effects(node.effects.as_deref());
        cx.draw_backdrop();
        if !has_template {
            cx.draw_box(&node.style, Rect::from_size(node.size));
        }
        cx.is_mirrored &= node.widget.mirrors();
        if !has_template {
            node.widget.paint(&mut cx);
        }
        cx.shapes.retain(is_wanted);
        let under_changed = node.under.replace(cx.shapes);
        // A template is drawn with the children, and must not cover the widget's own text.
        if has_template {
            node.widget.paint(&mut cx);
        }
        node.widget.paint_over(&mut cx);

        cx.shapes.retain(is_wanted);
        let over_changed = node.over.replace(cx.shapes);

        if cx.wants_tick {
            tree.timers.ticking.insert(id);
        }
        if let Some(time) = cx.repaint_at {
            tree.timers.alarms.insert((id, Alarm::Repaint), time);
        }
        if let Some(caret) = cx.caret {
            for typing in input.typing.values_mut().filter(|typing| typing.widget == id) {
                typing.caret = caret;
            }
        }
        if under_changed || over_changed {
            node.extent = node.extent.union(node.under.ink()).union(node.over.ink());
            repainted.push(id);
        }
        let labelled = node.parent.filter(|_| node.widget.label().is_some());
        let has_new_effects = node.effects.as_deref() != effects.as_ref();
        if has_new_effects {
            node.effects = effects.map(std::sync::Arc::new);
        }
        // Its corners shape its clip, what it draws on top is an item after its children's, and its ink sizes its layer.
        if node.style.clips() || over_changed || has_new_effects || (under_changed && node.has_effects()) {
            tree.invalidate(id, Changes::COMPOSE);
        }
        // A template may show its widget's label.
        tree.dirty.instances.templated.extend(labelled.filter(|&parent| tree.nodes[parent].has_template()));
    }
    tree.dirty.paint = queue;
    tree.stats.profile.stop(timer);
}
