//! The preview: a UI of its own, which is drawn under the designer's and shows through the canvas.

use std::{collections::HashMap, time::Duration};

use proscenium::{
    Canvas, Code, Rect, Renderer, Result, Scroll, Value, View, Visibility,
    glam::UVec2,
    markup::{Editor, NodeId, NodeRole},
    prelude::*,
};

use super::{
    presets::Presets,
    quad::Quad,
    review::Review,
    selection::{Flag, Playhead, STATES, Selection},
};

/// Every entrance has ended by then.
const LONG_AFTER: Duration = Duration::from_secs(60);
const ZOOMS: (f32, f32) = (0.1, 8.0);
/// At multiples of this, the usual resolutions come to whole pixels.
const ZOOM_STEP: f32 = 1.0 / 40.0;
/// The pixels around a display that is fitted.
const MARGIN: f32 = 20.0;
/// What is smaller can be pointed at within this many pixels.
const LEAST_TARGET: f32 = 14.0;
/// A preview that is played for long could go on reporting for ever.
const MOST_WARNINGS: usize = 256;

#[derive(Default)]
pub struct Stage {
    pub ui: Ui,
    pub data: Vec<(String, Data)>,
    /// The instance that the class was entered through, whose props and size it is shown with.
    pub host: Option<Host>,
    pub is_playing: bool,
    /// The display that it stands for and its safe area, in device pixels.
    pub board: Rect,
    pub safe_area: Rect,
    /// What showing the class has found wanting.
    pub warnings: Vec<String>,
    pub review: Review,
    screen: Option<ScreenId>,
    /// Whether widgets have been put in the state that is being edited.
    shows_state: bool,
    /// Each widget of the preview with its node, in tree order. A node in a loop has several, and a slot of an instance has
    /// one too.
    widgets: Vec<(WidgetId, NodeId)>,
    /// The values that those which are being tried have replaced.
    replaced: HashMap<(NodeId, String), Value>,
    /// While it is not fitted: the zoom, and how far its middle is from the canvas's.
    view: Option<(f32, Vec2)>,
    zoom: f32,
    room: Rect,
    /// The game's own.
    scaling: Option<Scaling>,
    pub renderer: Option<Renderer>,
}

/// What an instance had in the file that uses its class.
#[derive(Clone)]
pub struct Host {
    pub props: Vec<(String, Data)>,
    pub size: Vec2,
}

impl Stage {
    /// Opens a new instance. While the file has errors the last good one stays, and stands for no nodes.
    pub fn show(&mut self, editor: &mut Editor, selection: &Selection) {
        self.widgets.clear();
        self.replaced.clear();
        self.shows_state = false;
        self.review.forget(&mut self.ui);
        let has_errors =
            editor.diagnostics().iter().any(|it| it.severity == proscenium::markup::Severity::Error);
        if has_errors && !self.has_closed() {
            return;
        }
        if let Some(theme) = editor.library().newer_theme(self.ui.theme()) {
            self.ui.set_theme(theme);
        }
        let path = editor.path().to_owned();
        let class = editor.library().load(&path).ok().filter(|_| has_errors || !editor.nodes().is_empty());
        if let Some(screen) = self.screen.take() {
            self.ui.close(screen);
        }
        self.ui.set_designing(!self.is_playing);
        self.ui.update(LONG_AFTER);
        self.ui.clear_diagnostics();
        self.warnings.clear();
        let Some(class) = class else { return };
        let data = self.data.iter().chain(self.host.iter().flat_map(|host| &host.props));
        let instance = data
            .filter(|(name, _)| class.has_prop(name))
            .fold(class.instance(), |instance, (name, value)| instance.with_data(name, value.clone()));
        self.screen = Some(self.ui.player(PlayerId::ONE).open(None, Screen::new(instance).backdrop(false)));
        self.ui.update(Duration::ZERO);
        if !(self.is_playing || has_errors) {
            self.find_widgets(editor);
            self.fit_to_host();
            self.reveal(selection.primary());
            self.apply(editor, selection);
        }
    }

    /// A root that would fill the screen gets the size that its instance had.
    fn fit_to_host(&mut self) {
        let (Some(host), Some(&(root, _))) = (&self.host, self.widgets.first()) else { return };
        if let Ok(mut root) = self.ui.edit(root)
            && root.view().style().anchor == Some(Anchor::FILL)
        {
            root.set_anchor(Anchor::CENTER).set_width(host.size.x).set_height(host.size.y);
        }
    }

    /// Hides what is hidden, and shows the state or the time that is being edited.
    fn apply(&mut self, editor: &Editor, selection: &Selection) {
        for &(widget, _) in self.widgets.iter().filter(|(_, node)| selection.has(editor, *node, Flag::Hidden))
        {
            if let Ok(mut widget) = self.ui.edit(widget)
                && widget.view().is_shown()
            {
                widget.set_visibility(Visibility::Hidden);
            }
        }
        self.hide_focus();
        match (&selection.playhead, &selection.state) {
            (Some(playhead), _) => self.seek(editor, playhead),
            (None, Some(state)) => selection.nodes.iter().for_each(|&node| self.show_state(node, state)),
            (None, None) => {}
        }
        self.finish_transitions();
    }

    /// A transition starts in one update, and ends in the next.
    fn finish_transitions(&mut self) {
        self.ui.update(Duration::ZERO);
        self.ui.update(LONG_AFTER);
    }

    /// The screen gives a control focus, which would hide the look that is being edited. Returns whether that showed.
    fn hide_focus(&mut self) -> bool {
        let focused = self.ui.player(PlayerId::ONE).focused().and_then(|widget| self.ui.get(widget));
        let Some(focused) =
            focused.filter(|widget| widget.state().contains(State::FOCUSED) && !self.shows_state)
        else {
            return false;
        };
        let path: Vec<_> =
            [focused].into_iter().chain(focused.ancestors()).map(|widget| widget.id()).collect();
        for widget in path {
            _ = self.ui.edit(widget).map(|mut widget| _ = widget.preview_state(State::empty()));
        }
        true
    }

    /// `when` is written as the editor takes it, such as `Card:Focused&&Pressed`.
    fn show_state(&mut self, node: NodeId, when: &str) {
        self.shows_state = true;
        for part in when.split("&&") {
            let (owner, word) =
                part.split_once(':').map_or((None, part), |(owner, word)| (Some(owner), word));
            let Some(widget) = self.widget_of(node) else { return };
            let is_owner = |around: &View| match owner {
                Some("Control") => around.takes_focus(),
                Some(id) => around.name().is_some_and(|name| name.eq_ignore_ascii_case(id)),
                None => true,
            };
            let subject =
                [widget].into_iter().chain(widget.ancestors()).find(is_owner).map(|subject| subject.id());
            let state = STATES.iter().find(|(known, _)| *known == word).map(|(_, state)| *state);
            if let (Some(Ok(mut subject)), Some(state)) =
                (subject.map(|subject| self.ui.edit(subject)), state)
            {
                match state {
                    State::DISABLED => _ = subject.set_enabled(false),
                    State::CHECKED => _ = subject.set_property("on", true),
                    _ => {
                        let states = subject.view().state() | state;
                        subject.preview_state(states);
                    }
                }
            }
        }
    }

    /// Shows a timeline's values at its playhead.
    pub fn seek(&mut self, editor: &Editor, Playhead { timeline, seconds }: &Playhead) {
        let host =
            editor.timelines().into_iter().find(|known| known.name == *timeline).and_then(|known| known.host);
        for &(widget, _) in self.widgets.iter().filter(|(_, node)| Some(*node) == host) {
            if let Some(timeline) = self.ui.get(widget).and_then(|widget| widget.timeline(timeline)).cloned()
            {
                _ = self.ui.edit(widget).and_then(|mut widget| widget.seek(&timeline, *seconds).map(drop));
            }
        }
    }

    /// The sample data as one record.
    pub fn samples(&self) -> Data {
        let all = self.data.iter().chain(self.host.iter().flat_map(|host| &host.props));
        let record: HashMap<_, _> = all.map(|(name, value)| (name, value)).collect();
        Data::of(&record).unwrap_or_default()
    }

    pub fn is_root(&self, widget: View) -> bool {
        self.widgets.first().is_some_and(|(root, _)| *root == widget.id())
    }

    /// Takes what the preview has reported since the last call, and says whether there was anything.
    pub fn collect_warnings(&mut self) -> bool {
        let before = self.warnings.len();
        // The editor shows those that are about a file, and checks its names.
        let new = self
            .ui
            .drain_diagnostics()
            .filter(|it| it.path.is_empty() && it.code != Code::UnknownName)
            .map(|it| it.message);
        self.warnings.extend(new.take(MOST_WARNINGS - before));
        self.warnings.len() > before
    }

    pub fn has_closed(&self) -> bool {
        self.screen.is_some_and(|it| !self.ui.is_open(it))
    }

    fn find_widgets(&mut self, editor: &Editor) {
        let mut nodes: HashMap<_, _> =
            self.ui.origins().filter_map(|(id, it)| Some((id, editor.node_at(it)?))).collect();
        for widget in self.screen.and_then(|it| self.ui.get(it)).iter().flat_map(View::subtree) {
            let Some(node) = nodes.get(&widget.id()).and_then(|it| editor.node(*it)) else { continue };
            self.widgets.push((widget.id(), node.id));
            for fill in
                node.children.iter().filter_map(|it| editor.node(*it)).filter(|it| it.role == NodeRole::Fill)
            {
                nodes.extend(
                    widget.slots().find(|it| it.name() == fill.name.as_deref()).map(|it| (it.id(), fill.id)),
                );
            }
        }
    }

    /// Turns to the page that a node is on, scrolls to it, and lets all that moves come to rest.
    pub fn reveal(&mut self, node: Option<NodeId>) {
        self.review.forget(&mut self.ui);
        if let Some(widget) = node.and_then(|it| self.widget_of(it)) {
            let pages = [widget].into_iter().chain(widget.ancestors()).filter_map(|page| {
                let switcher = page.parent()?.downcast::<Switcher>()?;
                let owner = switcher
                    .parent()
                    .filter(|it| it.downcast::<Tabs>().is_some())
                    .map_or(switcher.id(), |it| it.id());
                Some((owner, switcher.children().position(|it| it.id() == page.id())? as f32))
            });
            let (widget, pages) = (widget.id(), pages.collect::<Vec<_>>());
            for (owner, index) in pages {
                _ = self.ui.edit(owner).and_then(|mut it| it.set_property("selected", index).map(drop));
            }
            self.ui.update(Duration::ZERO);
            _ = self.ui.edit(widget).map(|mut it| _ = it.scroll_into_view());
        }
        for _ in 0..2 {
            self.ui.update(LONG_AFTER);
        }
    }

    /// Each widget that shows, with its node, from the back.
    pub fn widgets(&self) -> impl DoubleEndedIterator<Item = (View<'_>, NodeId)> {
        self.widgets
            .iter()
            .filter_map(|&(widget, node)| Some((self.ui.get(widget)?, node)))
            .filter(|it| it.0.is_shown())
    }

    /// The first that shows, or else the first.
    pub fn widget_of(&self, node: NodeId) -> Option<View<'_>> {
        let mut all = self.widgets.iter().filter(|it| it.1 == node).filter_map(|it| self.ui.get(it.0));
        all.clone().find(View::is_shown).or_else(|| all.next())
    }

    /// The node of a widget, or of the nearest widget around it that has one.
    pub fn node_around(&self, widget: WidgetId) -> Option<NodeId> {
        let widget = self.ui.get(widget)?;
        [widget]
            .into_iter()
            .chain(widget.ancestors())
            .find_map(|it| Some(self.widgets.iter().find(|known| known.0 == it.id())?.1))
    }

    /// The widgets at a device pixel, with their nodes, from the front.
    pub fn under(&self, pixel: Vec2) -> impl Iterator<Item = (View<'_>, NodeId)> {
        let cuts_it_off =
            move |it: View| (it.style().clip || it.style().scroll != Scroll::None) && !covers(it, pixel);
        self.widgets().rev().filter(move |(it, _)| covers(*it, pixel) && !it.ancestors().any(cuts_it_off))
    }

    /// Whether a widget fills the whole display, so that there is nowhere to move it to.
    pub fn is_covered_by(&self, widget: View) -> bool {
        widget.pixel_rect().inflate(1.0).encloses(self.board)
    }

    /// The value that a node shows for a property.
    pub fn value_of(&self, node: NodeId, property: &str) -> Option<Value> {
        self.widget_of(node)?.property(&rust_name(property))
    }

    /// A property's value on a node, as it was before any that is being tried.
    pub fn value_in_file(&self, node: NodeId, property: &str) -> Option<Value> {
        self.replaced.get(&(node, rust_name(property))).cloned().or_else(|| self.value_of(node, property))
    }

    /// Shows a value until the file is shown again.
    pub fn try_value(&mut self, node: NodeId, property: &str, value: &Value) {
        let property = rust_name(property);
        if let Some(old) = self.value_of(node, &property) {
            self.replaced.entry((node, property.clone())).or_insert(old);
        }
        for &(widget, _) in self.widgets.iter().filter(|(_, known)| *known == node) {
            _ = self
                .ui
                .edit(widget)
                .and_then(|mut widget| widget.set_property(&property, value.clone()).map(drop));
        }
    }

    /// Device pixels to one of the display's.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// About a device pixel or the canvas's middle. With no factor it is fitted again.
    pub fn zoom_by(&mut self, factor: Option<f32>, about: Option<Vec2>) {
        let (wanted, pan) = self.view.unwrap_or((self.zoom, Vec2::ZERO));
        self.view = factor.map(|factor| {
            let (zoom, about) = (
                (wanted * factor).clamp(ZOOMS.0, ZOOMS.1),
                about.map_or(Vec2::ZERO, |it| it - self.room.center()),
            );
            (zoom, about + (pan - about) * stepped(zoom) / stepped(wanted))
        });
    }

    pub fn pan_by(&mut self, pixels: Vec2) {
        self.view.get_or_insert((self.zoom, Vec2::ZERO)).1 += pixels;
    }

    /// Puts the display in the canvas's room, and brings the preview up to date.
    pub fn place(&mut self, window: UVec2, room: Rect, presets: &Presets) {
        let fitted = ((room.size() - 2.0 * MARGIN) / presets.resolution()).min_element().min(1.0);
        self.zoom = self.view.map_or((fitted / ZOOM_STEP).floor().max(1.0) * ZOOM_STEP, |it| stepped(it.0));
        let (size, mut pan) = ((presets.resolution() * self.zoom).round().max(Vec2::ONE), Vec2::ZERO);
        if let Some((_, wanted)) = &mut self.view {
            // A part of it always shows.
            let furthest = ((size + room.size()) * 0.5 - 2.0 * MARGIN).max(Vec2::ZERO);
            *wanted = wanted.clamp(-furthest, furthest);
            pan = *wanted;
        }
        let board = Rect::at((room.center() + pan - size * 0.5).round(), size);
        let safe_area = board.inset(presets.safe_insets(size));
        if (board, safe_area, window) != (self.board, self.safe_area, self.ui.size()) {
            let after = window.as_vec2() - safe_area.max;
            self.ui.resize(window.x, window.y);
            self.ui.set_area(board);
            self.ui.set_safe_insets([safe_area.min.x, safe_area.min.y, after.x, after.y]);
            self.ui.set_scale_factor(self.zoom);
            if let Scaling::Fixed(scale) = *self.scaling.get_or_insert(self.ui.scaling()) {
                self.ui.set_scaling(Scaling::Fixed(scale * self.zoom));
            }
        }
        self.board = board;
        self.safe_area = safe_area;
        self.room = room;
        if !self.is_playing {
            self.ui.update(LONG_AFTER);
            if self.hide_focus() {
                self.finish_transitions();
            }
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas) -> Result<()> {
        let renderer = match &mut self.renderer {
            Some(renderer) => renderer,
            none => none.insert(Renderer::new(&canvas.gpu.device, &canvas.gpu.queue, canvas.format)?),
        };
        canvas.clear(self.ui.theme().palette().background);
        canvas.draw_ui(renderer, &mut self.ui);
        Ok(())
    }
}

/// A property's name as Rust spells it, such as `corner_radius` for `CornerRadius`.
fn rust_name(property: &str) -> String {
    let mut name = String::new();
    for letter in property.chars() {
        if letter.is_ascii_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}

fn stepped(zoom: f32) -> f32 {
    (zoom / ZOOM_STEP).round().max(1.0) * ZOOM_STEP
}

/// A widget's box, made large enough to be pointed at.
pub fn target(rect: Rect) -> Rect {
    let size = rect.size().max(Vec2::splat(LEAST_TARGET));
    Rect::at(rect.center() - size * 0.5, size)
}

/// Whether a device pixel points at a widget.
pub fn covers(widget: View, pixel: Vec2) -> bool {
    let quad = Quad::of(widget);
    if quad.is_upright() || quad.size().min_element() < LEAST_TARGET {
        return target(quad.bounds()).contains(pixel);
    }
    quad.contains(pixel)
}

/// Device pixels to one of the units that a widget lays its children out in.
pub fn pixels_per_unit(widget: View) -> f32 {
    let scales = [widget].into_iter().chain(widget.ancestors()).map(|it| Quad::of(it).size().x / it.size().x);
    scales.into_iter().find(|it| it.is_normal()).unwrap_or(1.0)
}
