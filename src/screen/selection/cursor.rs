//! The cursor that glides to each player's selection, over all layers.

use glam::Vec2;

use super::pointers::{chevron, reticle};
use crate::{
    input::PlayerId,
    layout,
    locale::ReadingDirection,
    screen::{ScreenId, Sharing, Subsystem, life::Frame},
    settings::{CursorCurve, CursorSettings},
    style::{Anchor, Look},
    tree::{Element, RootId, Tree, WidgetId},
};

/// It is there when it is this close, in UI units.
const NEAR_ENOUGH: f32 = 0.05;

#[derive(Default)]
pub(crate) struct Cursor {
    /// From the first time that it shows.
    parts: Option<Parts>,
    /// The screen that it shows on, and where.
    shown: Option<(ScreenId, Vec2)>,
    pub is_moving: bool,
}

#[derive(Clone, Copy)]
struct Parts {
    root: RootId,
    chevron: WidgetId,
    reticle: WidgetId,
}

impl Cursor {
    pub fn root_id(&self) -> Option<RootId> {
        self.shown.and(self.parts).map(|parts| parts.root)
    }

    pub fn position(&self) -> Option<Vec2> {
        self.shown.map(|(_, position)| position)
    }

    pub fn carry(&mut self, by: Vec2) {
        self.shown.iter_mut().for_each(|(_, position)| *position += by);
    }

    pub fn remove(self, tree: &mut Tree) {
        self.parts.and_then(|parts| tree.remove_root(tree.roots[parts.root].frame));
    }

    fn parts(&mut self, tree: &mut Tree) -> Parts {
        *self.parts.get_or_insert_with(|| {
            let shapes = [chevron(Look::CURSOR), reticle()].map(|shape| shape.anchor(Anchor::TOP_LEFT));
            let frame = tree.add_root(
                Element::new(Frame).reading_direction(ReadingDirection::LeftToRight).children(shapes).erase(),
                None,
            );
            let node = &tree.nodes[frame];
            Parts { root: node.root, chevron: node.children[0], reticle: node.children[1] }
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
        let config = &screen.config;
        let is_wanted = (config.cursor).unwrap_or(
            self.settings.cursor.shown || config.sharing == Sharing::Everyone || config.is_in_world,
        );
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
                Some((same, from)) if same == screen && !self.tree.timers.clock.reduced_motion => {
                    (screen, glide(from, to, seconds, self.settings.cursor))
                }
                _ => (screen, to),
            });
            cursor.is_moving = cursor.shown != target;
            if let Some(target) = target {
                self.place_cursor(index, target);
            }
        }
        if reordered {
            self.arrange();
        }
    }

    fn place_cursor(&mut self, index: usize, target: (ScreenId, Vec2)) -> Option<()> {
        let (player, screen) = (self.players[index].id, self.screen(target.0)?);
        let (root, is_shared) = (&self.tree.roots[screen.root], screen.config.sharing == Sharing::Everyone);
        let (viewport, scale, is_in_world) = (root.viewport, root.scale, screen.config.is_in_world);
        let pointed_at = self.focused(player).and_then(|id| self.tree.nodes.get(id));
        let is_mirrored = !is_in_world
            && pointed_at
                .map_or(self.tree.nodes[root.frame].style.is_mirrored(), |it| it.mirrored_in.is_some());
        // Several players' cursors on one spot stand in a column.
        let together =
            || self.players.iter().filter(|other| is_shared && self.cursor_target(other.id) == Some(target));
        let rank = together().filter(|other| other.id < player).count() as f32
            - together().skip(1).count() as f32 * 0.5;

        let cursor = &mut self.players[index].cursor;
        let (Parts { root: root_id, chevron, reticle }, position) =
            (cursor.parts(&mut self.tree), cursor.position()?);
        let (shape, unused) = if is_in_world { (reticle, chevron) } else { (chevron, reticle) };
        self.tree.set_viewport(root_id, viewport, scale);
        self.tree.edit(unused).ok()?.set_shown(false);
        let color = self.tree.resources.theme.palette().player(player);
        let mut edit = self.tree.edit(shape).ok()?;
        edit.set_shown(true);
        match is_shared {
            true => edit.set_color(color),
            false => edit.reset_property("color").ok()?,
        };
        self.tree.restyle();
        layout::run(&mut self.tree);

        let node = &self.tree.nodes[shape];
        let (corner, size) = match is_in_world {
            // There, reticles on one spot lie inside each other.
            true => (position - node.size * 0.5, 1.0 + 0.25 * rank),
            false => {
                let before = if is_mirrored {
                    -node.style.margin.right
                } else {
                    node.size.x + node.style.margin.right
                };
                let corner = position - Vec2::new(before, node.size.y * (0.5 - rank));
                (corner.min(viewport.size() / scale - node.size).max(Vec2::ZERO), 1.0)
            }
        };
        let (translation, glides) = (corner - node.position, cursor.is_moving || is_in_world);
        self.tree
            .edit(shape)
            .ok()?
            .set_translation(translation)
            .set_scale(size)
            .set_glide(glides)
            .set_rotation(if is_mirrored { 180.0 } else { 0.0 });
        Some(())
    }
}
