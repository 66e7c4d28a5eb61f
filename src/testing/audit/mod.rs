//! Finding what a player could not reach or read.

#[cfg(feature = "render")]
mod legibility;
mod navigation;
#[cfg(feature = "render")]
mod pad;
mod placement;
pub(super) mod probe;
#[cfg(feature = "render")]
mod profile;
mod report;
mod words;

use glam::{UVec2, Vec2};

#[cfg(feature = "render")]
pub use profile::Profile;
pub use report::{Finding, Report, Setup};

use super::{Harness, harness::finish_animations};
use crate::{
    geometry::Edges,
    input::PlayerId,
    locale::Language,
    style::{Check, State, Value},
    tree::MessageQueue,
    tree::{View, WidgetId},
    ui::Ui,
    widgets::{Switcher, Tabs},
};

/// How many options of a picker or dropdown are tried.
const MOST_OPTIONS: usize = 64;

/// Explores each player's active screen and each surface through the real navigation, page by page, and looks at all text and controls
/// that show. The game hears nothing of it, and the UI is left as it was, with
/// nothing hovered or dropped down, and its finite animations ended.
///
/// ```
/// use proscenium::{Language, prelude::*, testing::{Audit, Harness}};
///
/// let mut game = Harness::new(1280, 720);
/// game.open(Layer::MENU, panel().children((button("Play"), button("Quit"))));
/// let audit = Audit::new().sizes([(1280, 800), (3840, 2160)]).languages([Language::PSEUDO]).safe_area(0.9);
/// audit.run(&mut game.ui).assert_clean();
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Audit {
    sizes: Vec<UVec2>,
    scales: Vec<f32>,
    languages: Vec<Language>,
    safe_share: Option<f32>,
    #[cfg(feature = "render")]
    profile: Option<Profile>,
}

/// What one look at the UI has found.
#[derive(Default)]
struct Notes {
    faults: Vec<(WidgetId, Check, String)>,
    links: Vec<navigation::Link>,
}

impl Notes {
    fn add(&mut self, widget: WidgetId, check: Check, message: impl Into<String>) {
        self.faults.push((widget, check, message.into()));
    }
}

/// A list that is empty stands for the present value.
fn or_present<T: Copy>(all: &[T], present: T) -> Vec<T> {
    if all.is_empty() { vec![present] } else { all.into() }
}

impl Audit {
    /// One at the UI's present size, scale, language and safe area.
    pub fn new() -> Self {
        Self::default()
    }

    /// The sizes of the window to try, in pixels.
    pub fn sizes(self, sizes: impl IntoIterator<Item = impl Into<UVec2>>) -> Self {
        Self { sizes: sizes.into_iter().map(Into::into).collect(), ..self }
    }

    /// The values of [`Ui::set_ui_scale`] to try at each.
    pub fn scales(self, scales: impl IntoIterator<Item = f32>) -> Self {
        Self { scales: scales.into_iter().collect(), ..self }
    }

    /// The languages to try at each size and scale.
    pub fn languages(self, languages: impl IntoIterator<Item = Language>) -> Self {
        Self { languages: languages.into_iter().collect(), ..self }
    }

    /// The share of the width and height that is safe, such as 0.9 for a television.
    pub fn safe_area(self, share: f32) -> Self {
        Self { safe_share: Some(share), ..self }
    }

    /// Adds a platform's checks of the size and contrast of text and of what needs a pointer, and tries its size of window unless
    /// [`sizes`](Self::sizes) gives others. Contrast is judged from a picture, so the audit then panics without a graphics adapter.
    #[cfg(feature = "render")]
    pub fn profile(self, profile: Profile) -> Self {
        let sizes = or_present(&self.sizes, profile.size());
        Self { profile: Some(profile), sizes, ..self }
    }

    /// Audits the UI's screens in each setup, and returns what was found.
    pub fn run(&self, ui: &mut Ui) -> Report {
        #[cfg(feature = "render")]
        return self.run_over(ui, |_| {});
        #[cfg(not(feature = "render"))]
        self.run_with(ui, &mut |_, _| {})
    }

    /// Audits as [`run`](Self::run) does, and judges contrast over the game's scene, which `scene` draws.
    #[cfg(feature = "render")]
    pub fn run_over(&self, ui: &mut Ui, mut scene: impl FnMut(&mut crate::render::Canvas)) -> Report {
        use super::with_gpu;
        let Some(profile) = self.profile else { return self.run_with(ui, &mut |_, _| {}) };
        let mut camera = with_gpu(crate::render::Offscreen::new).unwrap_or_else(|error| panic!("{error}"));
        let mut draw = |ui: &mut Ui| {
            with_gpu(|_| camera.render_over(ui, &mut scene)).unwrap_or_else(|error| panic!("{error}"))
        };
        let engaged: Vec<_> = ui.players().filter_map(|player| ui.player(player).engaged_surface()).collect();
        let report = self.run_with(ui, &mut |ui, notes| {
            legibility::check(ui, profile, &engaged, &mut draw, notes);
            pad::check(ui, notes);
        });
        with_gpu(|_| drop(camera));
        report
    }

    /// `check_more` looks at each page too.
    fn run_with(&self, ui: &mut Ui, check_more: &mut dyn FnMut(&mut Ui, &mut Notes)) -> Report {
        probe::dismiss_overlays(&mut ui.coordinator);
        finish_animations(ui);
        let (before, insets) = (
            Setup { size: ui.size(), scale: ui.ui_scale(), language: ui.language() },
            ui.coordinator.players.window().safe_insets,
        );
        let focus: Vec<_> = focused_controls(ui);
        let nodes = ui.coordinator.tree.nodes.iter();
        let scrolls: Vec<_> =
            nodes.filter(|it| it.1.max_scroll != Vec2::ZERO).map(|it| (it.0, it.1.scroll)).collect();
        let unheard = MessageQueue::new(Default::default());
        let (messages, recording) =
            (std::mem::replace(&mut ui.coordinator.messages, unheard), ui.recording.take());
        ui.coordinator.is_muted = true;

        let kept_rows = keep_rows(ui, &focus);

        let mut report = Report::default();
        for size in or_present(&self.sizes, before.size) {
            for scale in or_present(&self.scales, before.scale) {
                for language in or_present(&self.languages, before.language) {
                    let (setup, margin) = (Setup { size, scale, language }, |share: f32| {
                        size.as_vec2() * (1.0 - share.clamp(0.0, 1.0)) * 0.5
                    });
                    set_up(
                        ui,
                        setup,
                        self.safe_share.map_or(insets, |it| <(f32, f32)>::from(margin(it)).into()),
                    );
                    let mut keep = |ui: &Ui, notes| report.add(ui, setup, notes);
                    look_at_pages(ui, None, &focus, check_more, &mut keep);
                    probe::visit_surfaces(ui, |ui| {
                        let focus = focused_controls(ui);
                        look_at_pages(ui, None, &focus, check_more, &mut keep);
                        for (player, control) in focus {
                            probe::put_focus(&mut ui.coordinator, control, player);
                        }
                    });
                }
            }
        }

        set_up(ui, before, insets);
        for &KeptRow { id, was_selected } in &kept_rows {
            if let Some(player) =
                ui.coordinator.tree.player_of(id).filter(|_| was_selected && !has_popover(ui))
            {
                probe::put_focus(&mut ui.coordinator, id, player);
            }
        }
        for (player, control) in focus {
            probe::put_focus(&mut ui.coordinator, control, player);
        }
        ui.coordinator.settle();
        for (id, offset) in scrolls {
            _ = ui.edit(id).map(|mut it| _ = it.set_scroll_offset(offset));
        }
        for row in kept_rows {
            ui.coordinator.tree.set_state(row.id, State::HOVERED, false);
        }
        finish_animations(ui);
        ui.coordinator.is_muted = false;
        ui.coordinator.messages = messages;
        ui.recording = recording;
        report
    }
}

struct KeptRow {
    id: WidgetId,
    was_selected: bool,
}

/// Has the rows of virtual lists that are selected or hold focus count as hovered, so that they get no other items meanwhile.
fn keep_rows(ui: &mut Ui, focus: &[(PlayerId, WidgetId)]) -> Vec<KeptRow> {
    for player in ui.players() {
        ui.coordinator.run_router(|router, cx| router.drop_hover(cx, player));
    }
    let tree = &ui.coordinator.tree;
    let is_row = |row: &View| row.parent().is_some_and(|list| list.property("row_height").is_some());
    let rows = shown(ui).filter(is_row);
    let kept: Vec<_> = rows
        .map(|row| KeptRow { id: row.id(), was_selected: row.state().contains(State::SELECTED) })
        .filter(|row| row.was_selected || focus.iter().any(|&(_, control)| tree.is_within(control, row.id)))
        .collect();
    for row in &kept {
        ui.coordinator.tree.set_state(row.id, State::HOVERED, true);
    }
    kept
}

fn focused_controls(ui: &Ui) -> Vec<(PlayerId, WidgetId)> {
    ui.players().filter_map(|it| Some((it, ui.coordinator.view().focused(it)?))).collect()
}

fn has_popover(ui: &Ui) -> bool {
    ui.coordinator.input.overlays.focus_takers(&ui.coordinator.tree).next().is_some()
}

fn set_up(ui: &mut Ui, setup: Setup, insets: Edges) {
    ui.resize(setup.size.x, setup.size.y);
    ui.set_ui_scale(setup.scale);
    ui.set_safe_insets(insets);
    ui.set_language(setup.language);
    ui.coordinator.settle();
}

/// The widgets that show, on the screens that a player can see and are the game's own.
fn shown(ui: &Ui) -> impl Iterator<Item = View<'_>> {
    let tree = &ui.coordinator.tree;
    let frames = probe::audited_frames(&ui.coordinator);
    frames
        .into_iter()
        .flat_map(move |frame| {
            tree.subtree_where(frame, |node| {
                node.is_visible() && node.style.opacity > 0.0 && !node.is_turned_away()
            })
        })
        .filter_map(move |it| tree.get(it))
}

fn select(ui: &mut Ui, widget: WidgetId, index: Value) {
    _ = ui.edit(widget).map(|mut it| _ = it.set_property("selected", index));
    ui.coordinator.settle();
}

/// Looks at the UI as it is, and then with each other page of the tabs that lie `within` a page.
fn look_at_pages(
    ui: &mut Ui,
    within: Option<WidgetId>,
    focus: &[(PlayerId, WidgetId)],
    check_more: &mut dyn FnMut(&mut Ui, &mut Notes),
    keep: &mut dyn FnMut(&Ui, Notes),
) {
    finish_animations(ui);
    let on_arrival = focused_controls(ui);
    for &(player, control) in focus.iter() {
        probe::put_focus(&mut ui.coordinator, control, player);
    }
    ui.coordinator.settle();
    let mut notes = Notes::default();
    for widget in shown(ui) {
        words::check(widget, &mut notes);
        placement::check(widget, &mut notes);
    }
    check_more(ui, &mut notes);
    look_at_options(ui, &mut notes);
    // Exploring gives the rows of lists other items.
    keep(ui, std::mem::take(&mut notes));
    for player in ui.players() {
        navigation::explore(ui, player, &mut notes);
    }
    keep(ui, notes);
    if has_popover(ui) {
        return;
    }

    let is_within = |it: &View| within.is_none_or(|page| ui.coordinator.tree.is_within(it.id(), page));
    let pages = shown(ui).filter(is_within).filter_map(|it| {
        let (tabs, switcher) =
            (it.downcast::<Tabs>()?, it.children().find_map(|it| it.downcast::<Switcher>())?);
        Some((tabs.id(), tabs.selected(), switcher.children().map(|it| it.id()).collect::<Vec<_>>()))
    });
    let pages: Vec<_> = pages.collect();
    // A page remembers where focus is when it is left.
    for (player, control) in on_arrival {
        probe::put_focus(&mut ui.coordinator, control, player);
    }
    for (tabs, selected, pages) in pages {
        for (index, page) in pages.into_iter().enumerate().filter(|it| it.0 != selected) {
            select(ui, tabs, (index as f32).into());
            look_at_pages(ui, Some(page), focus, check_more, keep);
        }
        select(ui, tabs, (selected as f32).into());
    }
}

/// Any of them may be the one that does not fit.
fn look_at_options(ui: &mut Ui, notes: &mut Notes) {
    let choosers =
        shown(ui).filter(|it| it.takes_focus()).filter_map(|it| match own_property(it, "options")? {
            Value::Phrases(options) => Some((it.id(), options.len(), it.property("selected")?)),
            _ => None,
        });
    for (widget, count, selected) in choosers.collect::<Vec<_>>() {
        for index in 0..count.min(MOST_OPTIONS) {
            select(ui, widget, (index as f32).into());
            if let Some(view) = ui.get(widget) {
                words::check_fit(view, notes);
            }
        }
        select(ui, widget, selected);
    }
}

fn own_properties<'a>(widget: View<'a>) -> impl Iterator<Item = (&'static str, Value)> + 'a {
    let own = widget.tree.nodes[widget.id()].widget();
    own.properties().iter().filter_map(move |it| Some((it.info().name, it.read(own)?)))
}

fn own_property(widget: View, name: &str) -> Option<Value> {
    own_properties(widget).find(|it| it.0 == name).map(|it| it.1)
}

impl Harness {
    /// Runs an [`Audit`] of the UI as it is.
    pub fn audit(&mut self) -> Report {
        Audit::new().run(&mut self.ui)
    }
}
