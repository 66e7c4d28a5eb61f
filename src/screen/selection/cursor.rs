//! The marker that glides to each player's selection, over all layers.

use glam::Vec2;

use crate::{
    geometry::Rect,
    input::PlayerId,
    layout,
    paint::{FillRule, Path, SheetId, Stroke},
    screen::{ScreenId, Sharing, Subsystem, life::Frame},
    settings::{CursorCurve, CursorSettings},
    style::{Anchor, Look},
    tree::{Element, PaintCx, Tree, Widget, WidgetId},
};

/// It is there when it is this close, in UI units.
const NEAR_ENOUGH: f32 = 0.05;
const CANVAS: Rect = Rect::new(0.0, 0.0, 16.0, 16.0);

/// A chevron, unless the theme gives the cursor a background of its own.
struct Marker(Path);

impl Widget for Marker {
    fn look(&self) -> Option<Look> {
        Some(Look::CURSOR)
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        if !cx.style().background.is_visible() {
            // The dark edge keeps it clear over a bright control.
            cx.stroke_path(&self.0, Stroke::new(2.0), CANVAS, cx.content_rect(), cx.palette().background);
            cx.fill_path(&self.0, FillRule::default(), CANVAS, cx.content_rect(), cx.style().color);
        }
    }
}

#[derive(Default)]
pub(crate) struct Cursor {
    /// Its sheet and marker, from the first time that it shows.
    parts: Option<(SheetId, WidgetId)>,
    /// The screen that it shows on, and where.
    shown: Option<(ScreenId, Vec2)>,
    pub is_moving: bool,
}

impl Cursor {
    pub fn sheet(&self) -> Option<SheetId> {
        self.shown.and(self.parts).map(|(sheet, _)| sheet)
    }

    pub fn position(&self) -> Option<Vec2> {
        self.shown.map(|(_, position)| position)
    }

    pub fn remove(self, tree: &mut Tree) {
        self.parts.and_then(|(sheet, _)| tree.remove_root(tree.roots[sheet].frame));
    }

    fn parts(&mut self, tree: &mut Tree) -> (SheetId, WidgetId) {
        *self.parts.get_or_insert_with(|| {
            let chevron = Path::polygon([(2.0, 1.0), (15.0, 8.0), (2.0, 15.0), (5.5, 8.0)]);
            let frame = Element::new(Frame).child(Element::new(Marker(chevron)).anchor(Anchor::TOP_LEFT));
            let frame = tree.add_root(frame.erase(), None);
            (tree.nodes[frame].sheet, tree.nodes[frame].children[0])
        })
    }
}

fn glide(from: Vec2, to: Vec2, seconds: f32, settings: CursorSettings) -> Vec2 {
    let next = match settings.curve {
        _ if settings.speed.is_nan() || settings.speed <= 0.0 => to,
        CursorCurve::Exponential => from.lerp(to, 1.0 - (-settings.speed * seconds).exp()),
        CursorCurve::Linear => from.move_towards(to, settings.speed * 100.0 * seconds),
        CursorCurve::Instant => to,
    };
    if next.distance(to) >= NEAR_ENOUGH { next } else { to }
}

impl Subsystem {
    fn cursor_target(&self, player: PlayerId) -> Option<(ScreenId, Vec2)> {
        let screen =
            self.active(player).filter(|screen| !screen.is_logical() && !screen.is_in_transition())?;
        let is_wanted = screen
            .config
            .cursor
            .unwrap_or(self.settings.cursor.shown || screen.config.sharing == Sharing::Everyone);
        let position = is_wanted.then(|| screen.selection.cursor_position(player))??;
        position.is_finite().then_some((screen.id, position))
    }

    /// Shows, hides and moves each player's cursor.
    pub fn move_cursors(&mut self, seconds: f32) {
        let mut reordered = false;
        for index in 0..self.players.len() {
            let target = self.cursor_target(self.players[index].id);
            let cursor = &mut self.players[index].cursor;
            reordered |= cursor.shown.is_some() != target.is_some();
            cursor.shown = target.map(|(screen, to)| match cursor.shown {
                Some((same, from)) if same == screen => {
                    (screen, glide(from, to, seconds, self.settings.cursor))
                }
                _ => (screen, to),
            });
            cursor.is_moving = cursor.shown != target;
            if let Some(target) = target {
                self.place_marker(index, target);
            }
        }
        if reordered {
            self.arrange();
        }
    }

    fn place_marker(&mut self, index: usize, target: (ScreenId, Vec2)) -> Option<()> {
        let (player, screen) = (self.players[index].id, self.screen(target.0)?);
        let (root, is_shared) = (&self.tree.roots[screen.sheet], screen.config.sharing == Sharing::Everyone);
        let (viewport, scale) = (root.viewport, root.scale);
        // Several players' markers on one spot stand in a column.
        let together =
            || self.players.iter().filter(|other| is_shared && self.cursor_target(other.id) == Some(target));
        let rank = together().filter(|other| other.id < player).count() as f32
            - together().skip(1).count() as f32 * 0.5;

        let cursor = &mut self.players[index].cursor;
        let ((sheet, marker), position) = (cursor.parts(&mut self.tree), cursor.position()?);
        self.tree.set_viewport(sheet, viewport, scale);
        let colors = self.tree.theme.palette().players;
        let mut edit = self.tree.edit(marker).ok()?;
        match is_shared {
            true => edit.set_color(colors[usize::from(player.0) % colors.len()]),
            false => edit.reset_property("color").ok()?,
        };
        self.tree.restyle();
        layout::run(&mut self.tree);

        let node = &self.tree.nodes[marker];
        let corner = position - Vec2::new(node.size.x + node.style.margin.right, node.size.y * (0.5 - rank));
        let translation = corner.max(Vec2::ZERO) - node.position;
        self.tree.edit(marker).ok()?.set_translation(translation).set_glide(cursor.is_moving);
        Some(())
    }
}
