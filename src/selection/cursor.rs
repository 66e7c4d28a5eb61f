//! The cursor that glides to each player's selection, over all layers.

use glam::Vec2;

use super::{
    Selections,
    shapes::{chevron, reticle},
};
use crate::{
    error::Result,
    input::{CursorCurve, CursorSettings, PlayerId},
    layout,
    locale::ReadingDirection,
    players::Players,
    screens::{OpenScreen, ScreenFrame, ScreenId, Screens, Sharing},
    style::{Anchor, Look},
    tree::{Element, RootId, Tree, WidgetId},
};

/// A cursor has arrived when it is this close, in UI units.
const NEAR_ENOUGH: f32 = 0.05;

/// A point on a screen, in that screen's UI units.
#[derive(Clone, Copy, PartialEq)]
struct ScreenPoint {
    screen: ScreenId,
    position: Vec2,
    /// Whether a stick has put it there, and not the selection.
    is_free: bool,
}

/// One player's cursor, from the first time that it shows.
pub(super) struct Cursor {
    root: RootId,
    chevron: WidgetId,
    reticle: WidgetId,
    ring: WidgetId,
    /// Where it is, unless it is hidden.
    shown: Option<ScreenPoint>,
    is_moving: bool,
}

impl Cursor {
    fn new(tree: &mut Tree) -> Self {
        let shapes =
            [chevron(Look::CURSOR), reticle(), Element::new(ScreenFrame).look(Look::STICK_CURSOR).erase()]
                .map(|shape| shape.anchor(Anchor::TOP_LEFT));
        let frame =
            Element::new(ScreenFrame).reading_direction(ReadingDirection::LeftToRight).children(shapes);
        let frame = tree.add_root(frame.erase(), None);
        let node = &tree.nodes[frame];
        Self {
            root: node.root,
            chevron: node.children[0],
            reticle: node.children[1],
            ring: node.children[2],
            shown: None,
            is_moving: false,
        }
    }

    /// Moves it along with what it points at.
    pub fn carry(&mut self, by: Vec2) {
        if let Some(shown) = &mut self.shown {
            shown.position += by;
        }
    }

    pub fn remove(self, tree: &mut Tree) {
        tree.remove_root(tree.roots[self.root].frame);
    }

    /// Shows it, hides it, or moves it towards its target.
    fn approach(
        &mut self,
        tree: &mut Tree,
        target: Option<ScreenPoint>,
        seconds: f32,
        settings: CursorSettings,
    ) {
        tree.dirty.drawing_order |= self.shown.is_some() != target.is_some();
        self.shown = match (self.shown, target) {
            (Some(from), Some(to))
                if from.screen == to.screen
                    && !(from.is_free || to.is_free)
                    && !tree.timers.clock.reduced_motion =>
            {
                Some(ScreenPoint { position: glide(from.position, to.position, seconds, settings), ..to })
            }
            _ => target,
        };
        self.is_moving = self.shown != target;
    }

    /// Puts its shape where it is. `rank` counts from the middle of the cursors that share its target.
    fn place(
        &self,
        tree: &mut Tree,
        screen: &OpenScreen,
        player: PlayerId,
        focused: Option<WidgetId>,
        rank: f32,
    ) -> Result<()> {
        let Some(ScreenPoint { position, is_free, .. }) = self.shown else { return Ok(()) };
        let root = &tree.roots[screen.root];
        let (viewport, scale, surface) = (root.viewport, root.scale, root.surface);
        let is_centered = screen.config.is_in_world || is_free;
        let is_mirrored = !is_centered
            && match focused {
                Some(focused) => tree.nodes[focused].mirrored_in.is_some(),
                None => tree.nodes[root.frame].style.is_mirrored(),
            };
        let shape = if is_free {
            self.ring
        } else if is_centered {
            self.reticle
        } else {
            self.chevron
        };
        tree.set_viewport(self.root, viewport, scale);
        tree.set_surface(self.root, surface);
        for other in [self.chevron, self.reticle, self.ring] {
            tree.edit(other)?.set_shown(other == shape);
        }
        let color = tree.resources.theme.palette().player(player);
        let mut edit = tree.edit(shape)?;

        if screen.config.sharing == Sharing::Everyone {
            edit.set_color(color).set_border_color(color);
        } else {
            edit.reset_property("color")?.reset_property("border_color")?;
        }
        // Its place depends on its size, which the theme decides.
        tree.restyle();
        layout::run(tree);

        let node = &tree.nodes[shape];
        // In the world, reticles on one target lie inside each other. On a screen, chevrons stand in a column.
        let (corner, size) = if is_centered {
            (position - node.size * 0.5, 1.0 + 0.25 * rank)
        } else {
            let before =
                if is_mirrored { -node.style.margin.right } else { node.size.x + node.style.margin.right };
            let corner = position - Vec2::new(before, node.size.y * (0.5 - rank));
            (corner.min(viewport.size() / scale - node.size).max(Vec2::ZERO), 1.0)
        };
        let translation = corner - node.position;
        tree.edit(shape)?
            .set_translation(translation)
            .set_scale(size)
            .set_glide(self.is_moving || is_centered)
            .set_rotation(if is_mirrored { 180.0 } else { 0.0 });
        Ok(())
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

impl Selections {
    /// Where a player's cursor is, in their active screen's UI units, unless it is hidden.
    pub fn cursor_position(&self, player: PlayerId) -> Option<Vec2> {
        Some(self.cursors.get(&player)?.shown?.position)
    }

    pub fn has_moving_cursors(&self) -> bool {
        self.cursors.values().any(|cursor| cursor.is_moving)
    }

    /// The roots of the cursors that show.
    pub fn cursor_roots(&self) -> impl Iterator<Item = RootId> {
        self.cursors.values().filter(|cursor| cursor.shown.is_some()).map(|cursor| cursor.root)
    }

    /// Shows, hides and moves each player's cursor.
    pub fn move_cursors(
        &mut self,
        tree: &mut Tree,
        screens: &Screens,
        players: &Players,
        stick_pointer: impl Fn(PlayerId) -> Option<Vec2>,
        settings: CursorSettings,
        seconds: f32,
    ) {
        let ids = players.ids();
        for &player in &ids {
            let free = screens.selecting_on(player).zip(stick_pointer(player)).map(|(screen, pixel)| {
                let position = tree.roots[screen.root].transform().inverse().transform_point2(pixel);
                ScreenPoint { screen: screen.id, position, is_free: true }
            });
            let target = free.or_else(|| self.cursor_target(screens, player, settings));
            if target.is_none() && !self.cursors.contains_key(&player) {
                continue;
            }
            self.cursors
                .entry(player)
                .or_insert_with(|| Cursor::new(tree))
                .approach(tree, target, seconds, settings);
            let Some(screen) = target.and_then(|target| screens.get(target.screen)) else { continue };
            let mut rank = 0.0;
            if screen.config.sharing == Sharing::Everyone {
                for &other in ids.iter().filter(|&&other| {
                    other != player && self.cursor_target(screens, other, settings) == target
                }) {
                    rank += if other < player { 0.5 } else { -0.5 };
                }
            }
            let focused = self.focused(tree, screens, player);
            // This fails only if the game has removed the cursor's own widgets, and then there is nothing to place.
            _ = self.cursors[&player].place(tree, screen, player, focused, rank);
        }
    }

    /// Where a player's cursor should point, if it should show.
    fn cursor_target(
        &self,
        screens: &Screens,
        player: PlayerId,
        settings: CursorSettings,
    ) -> Option<ScreenPoint> {
        let screen = screens.selecting_on(player).filter(|screen| !screen.is_in_transition())?;
        let config = &screen.config;
        if !config
            .cursor
            .unwrap_or(settings.shown || config.sharing == Sharing::Everyone || config.is_in_world)
        {
            return None;
        }
        let position = self.mode(screen.id)?.cursor_position(player)?;
        position.is_finite().then_some(ScreenPoint { screen: screen.id, position, is_free: false })
    }
}
