//! The live popups.

use std::{collections::VecDeque, time::Duration};

use glam::FloatExt;
use rustc_hash::FxHashMap;

use super::{
    popup::{Clock, Popup, PopupId, PopupStart, Rules},
    sight::is_in_sight,
};
use crate::{
    diagnostic::Code,
    error::Result,
    input::PlayerId,
    locale::Phrase,
    projection::{WorldAnchor, WorldFrame, WorldId, WorldView},
    screens::WorldCx,
    screens::{WorldContent, WorldLayerKey},
    style::{Changes, Ease, Look, Style},
    tree::{IntoElement, Pin, PoolKey, Tree, View, WidgetId},
    widgets::Text,
};

#[derive(Default)]
pub(crate) struct Popups {
    groups: FxHashMap<PoolKey, Group>,
    stacks: Stacks,
    /// The time of [`Clock::Ui`] that they have yet to age by.
    ui_time: Duration,
    is_moving: bool,
}

/// One player's popups of one class.
struct Group {
    player: PlayerId,
    /// The popups that show, from the oldest.
    live: VecDeque<Live>,

    blank: Blank,
}

/// What a class's root and first text are like before a popup changes them.
#[derive(Default)]
struct Blank {
    look: Option<Look>,
    style: Style,
    words: Phrase,
}

struct Live {
    widget: WidgetId,
    anchor: WorldAnchor,
    rules: Rules,
    /// How far above its anchor it starts.
    height: f32,
    /// Its age in seconds. It has none until it has been placed, so that its first frame shows its start.
    age: Option<f32>,
}

/// How many popups each player has on each entity. There are no zeros.
#[derive(Default)]
struct Stacks(FxHashMap<(PlayerId, WorldId), u32>);

impl Stacks {
    /// Returns how many it lies on.
    fn add(&mut self, player: PlayerId, anchor: WorldAnchor) -> u32 {
        let Some(entity) = anchor.entity else { return 0 };
        let count = self.0.entry((player, entity)).or_default();
        *count += 1;
        *count - 1
    }

    fn remove(&mut self, player: PlayerId, anchor: WorldAnchor) {
        let Some(entity) = anchor.entity else { return };
        if let Some(count) = self.0.remove(&(player, entity)).filter(|&count| count > 1) {
            self.0.insert((player, entity), count - 1);
        }
    }
}

impl Live {
    /// Moves a popup on, and returns `None` once it has ended.
    #[inline]
    fn advance(&mut self, seconds: f32, view: &WorldView, tree: &Tree) -> Option<Pin> {
        let (age, rules) = (self.age.map_or(0.0, |age| age + seconds), &self.rules);
        self.age = Some(age);
        // Frame times seldom add up to a round number.
        let left = Some(rules.lifetime - age).filter(|&left| left > 1e-4)?;
        let moves = !tree.timers.clock.reduced_motion;
        let risen = if moves { rules.rise_speed * age } else { 0.0 };
        let point = view.locate(self.anchor)? + view.up() * (self.height + risen);

        let share = |part: f32, whole: f32| if part < whole { part / whole } else { 1.0 };
        let scale =
            if moves { rules.pop_scale.lerp(1.0, Ease::OutQuad.at(share(age, rules.pop_time))) } else { 1.0 };
        let opacity = share(age, rules.fade_in).min(share(left, rules.fade_out));

        let seen = view.look_at(point).filter(|seen| seen.distance <= rules.max_distance);
        let pin = seen.and_then(|seen| Some(Pin::new(seen.at?, scale, opacity)));
        let shows = |pin: &Pin| {
            !rules.hide_when_blocked || is_in_sight(tree, self.widget, *pin, view, point, self.anchor.entity)
        };
        Some(pin.filter(shows).unwrap_or(Pin::HIDDEN))
    }

    /// Takes it out of the tree, and into the pool.
    fn end(&self, player: PlayerId, tree: &mut Tree, key: &PoolKey, stacks: &mut Stacks) {
        stacks.remove(player, self.anchor);
        if let Some(retired) = tree.remove_pinned(self.widget) {
            tree.pool.keep(key, retired, self.rules.max_active);
        }
    }
}

fn first_text(tree: &Tree, root: WidgetId) -> Option<View<'_, Text>> {
    tree.get(root)?.subtree().find_map(|view| view.downcast::<Text>())
}

fn fill_in(tree: &mut Tree, start: PopupStart, own_words: &Phrase) -> Result<()> {
    if let Some(text) = first_text(tree, start.popup.0).map(|text| text.handle()) {
        tree.edit(text)?.set_text(start.text.unwrap_or(own_words));
    }
    if let Some(color) = start.color {
        tree.edit(start.popup)?.set_color(color);
    }
    Ok(())
}

impl Popups {
    pub fn show(&mut self, cx: &mut WorldCx, player: PlayerId, popup: Popup) -> PopupId {
        let Popup { class, anchor, text, color } = popup;
        let rules = class.rules;
        let key = PoolKey::Popup(class.tree.identity().clone(), player);
        let group = self.groups.entry(key.clone()).or_insert_with(|| Group {
            player,
            live: VecDeque::new(),
            blank: Blank::default(),
        });
        for oldest in group.live.drain(..(group.live.len() + 1).saturating_sub(rules.max_active)) {
            oldest.end(player, cx.tree, &key, &mut self.stacks);
        }

        let layer = WorldLayerKey { z_order: rules.z_order, content: WorldContent::Popups, player };
        let widget = match cx.tree.pool.take(&key) {
            Some(retired) => {
                let container = cx.container(layer);
                let widget = cx.tree.restore_pinned(container, retired);
                let root = &mut cx.tree.nodes[widget];
                root.look = group.blank.look;
                root.own_style = group.blank.style.clone();
                cx.tree.invalidate(widget, Changes::STYLE);
                widget
            }
            None => {
                let widget = cx.pin(layer, (&class.tree).into_element());
                let words = first_text(cx.tree, widget).map(|text| text.phrase());
                let root = &cx.tree.nodes[widget];
                group.blank = Blank {
                    look: root.look,
                    style: root.own_style.clone(),
                    words: words.unwrap_or_default(),
                };
                widget
            }
        };
        let height = self.stacks.add(player, anchor) as f32 * rules.stack_height;
        group.live.push_back(Live { widget, anchor, rules, height, age: None });
        self.is_moving = true;

        let start = PopupStart { popup: PopupId(widget), text: text.as_ref(), color };
        let started = match &class.on_start {
            Some(hook) => hook(cx.tree, start),
            None => fill_in(cx.tree, start, &group.blank.words),
        };
        if let Err(error) = started {
            let message = format!("a popup of the class {:?} could not be started: {error}", class.tree.id());
            cx.tree.diagnostics.warn(Code::NotShown, message);
        }
        start.popup
    }

    pub fn end(&mut self, tree: &mut Tree, popup: PopupId) {
        for (key, group) in &mut self.groups {
            let index = group.live.iter().position(|live| live.widget == popup.0);
            if let Some(live) = index.and_then(|index| group.live.remove(index)) {
                live.end(group.player, tree, key, &mut self.stacks);
            }
        }
    }

    pub fn let_ui_time_pass(&mut self, dt: Duration) {
        self.ui_time = self.ui_time.saturating_add(dt);
    }

    /// Ages and places them all.
    pub fn update(&mut self, cx: &mut WorldCx, frame: &WorldFrame) {
        let ui_seconds = std::mem::take(&mut self.ui_time).as_secs_f32();
        self.is_moving = false;
        for (key, group) in self.groups.iter_mut().filter(|(_, group)| !group.live.is_empty()) {
            let player = group.player;
            let view = frame.view(player, cx.players.viewport_in_units(player));
            group.live.retain_mut(|live| {
                let is_on_ui_clock = live.rules.clock == Clock::Ui;
                // A loop that has just woken may say that no time has passed.
                self.is_moving |= is_on_ui_clock || frame.seconds > 0.0 || live.age.is_none();
                let pin =
                    live.advance(if is_on_ui_clock { ui_seconds } else { frame.seconds }, &view, cx.tree);
                let goes_on = pin.is_some_and(|pin| cx.tree.set_pin(live.widget, pin));
                if !goes_on {
                    live.end(player, cx.tree, key, &mut self.stacks);
                }
                goes_on
            });
        }
    }

    pub fn needs_frame(&self) -> bool {
        self.is_moving && self.groups.values().any(|group| !group.live.is_empty())
    }

    /// For a player whose widgets are gone.
    pub fn forget(&mut self, player: PlayerId) {
        self.groups.retain(|_, group| group.player != player);
        self.stacks.0.retain(|(whose, _), _| *whose != player);
    }
}
