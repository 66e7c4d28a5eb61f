//! Carrying commands out.

use proscenium::{
    Result,
    markup::{Editor, NodeId, NodeRole, Place, Suggestion, SuggestionKind},
    prelude::*,
};

use super::{
    Designer,
    chrome::Status,
    command::{Command, DragPayload},
    palette,
    picker::Picker,
    shaping::Values,
    stage::Host,
    state::Visit,
};

/// The width of a panel that is added as the root. With none it would fill the screen.
const ROOT_PANEL_WIDTH: f32 = 360.0;

impl Designer {
    pub(super) fn perform(&mut self, ui: &mut Ui, command: Command) {
        let Some(screen) = self.chrome.as_ref().map(|chrome| chrome.screen) else { return };
        self.is_stale |=
            !matches!(command, Command::Point(..) | Command::Try(..) | Command::Typed | Command::Zoom(_));
        let selected = self.selection.primary().and_then(|node| self.editor.node(node));
        if matches!(command, Command::Undo | Command::Redo)
            && let Some(picker) = self.picker.take()
        {
            ui.close(picker.screen);
        }
        match command {
            Command::Point(pixel, touch) => self.point(pixel, touch),
            Command::Select(node) => self.select(Some(node)),
            Command::SelectToo(node) => self.select_too(node),
            Command::SelectSiblings => {
                let parent =
                    selected.and_then(|node| self.editor.node(node.parent?)).or(self.editor.nodes().first());
                if let Some(parent) = parent.filter(|parent| !parent.children.is_empty()) {
                    self.select_all(parent.children.clone());
                }
            }
            Command::SelectLine(line) => {
                let above = self
                    .editor
                    .nodes()
                    .iter()
                    .filter(|node| node.line <= line && node.role != NodeRole::Fill);
                self.select(above.max_by_key(|node| node.line).map(|node| node.id));
            }
            Command::Escape if self.pointing.is_busy() => self.show_file(),
            Command::Escape => self.select(selected.and_then(|node| node.parent)),
            Command::Toggle(node, flag) => {
                self.selection.toggle(&self.editor, node, flag);
                self.show_file();
            }
            Command::Enter => self.enter(),
            Command::Leave => self.leave(),
            Command::StartRenaming => self.details.start_renaming(),
            Command::Add(kind) => self.put(DragPayload::Kind(kind), self.place_for_new(), Vec::new()),
            Command::UseAsset(asset) => {
                if !self.selection.primary().is_some_and(|node| self.dress(node, &asset, true)) {
                    self.put(DragPayload::Asset(asset), self.place_for_new(), Vec::new());
                }
            }
            Command::Put(payload, place) => self.put(payload, place, Vec::new()),
            Command::Arrange(arrangement) => self.arrange(ui, arrangement),
            Command::Undo if self.editor.can_undo() => {
                _ = self.change("Undone", |editor| editor.undo().map(drop))
            }
            Command::Redo if self.editor.can_redo() => {
                _ = self.change("Redone", |editor| editor.redo().map(drop))
            }
            Command::Undo | Command::Redo => {}
            Command::Typed => self.details.has_typing = true,
            Command::Commit(node, field, text) => self.commit(node, field, &text),
            Command::Change(node, change) => self.change_value(ui, node, change),
            Command::Try(node, property, value) => {
                for node in self.moved_with(node) {
                    self.stage.try_value(node, property, &value);
                }
            }
            Command::StopTrying => self.show_file(),
            Command::OpenPicker(property, opener) => {
                self.close_picker(ui);
                self.picker =
                    Picker::of_value(ui, opener, &self.editor, &self.stage, &self.selection, &property);
            }
            Command::OpenStyles(opener) => {
                self.close_picker(ui);
                self.picker = self
                    .selection
                    .primary()
                    .and_then(|node| Picker::of_styles(ui, opener, &self.editor, node));
            }
            Command::ClosePicker => self.close_picker(ui),
            Command::EditStyle(style) => self.selection.style = style,
            Command::EditState(state) => {
                self.selection.state = state;
                self.show_file();
            }
            Command::Animate(animation) => self.animate(animation),
            Command::FoldSection(section) => self.details.fold(&section),
            Command::FilterDetails(words) => self.details.filter = words,
            Command::FilterPalette(words) => {
                _ = self.report(palette::filter(ui, screen, &self.editor, &words))
            }
            Command::ShowAssets(shows) => {
                _ = self.report(palette::show_assets(ui, screen, &self.editor, shows))
            }
            Command::Choose(preset, index) => {
                self.stage.review.forget(&mut self.stage.ui);
                self.presets.choose(preset, index, &mut self.stage.ui);
                self.thumbnails.forget_values();
            }
            Command::ToggleAudit => {
                self.stage.review.toggle(&mut self.stage.ui);
                self.status = Status::default();
            }
            Command::Zoom(factor) => self.stage.zoom_by(factor, None),
            Command::TogglePlay => {
                self.close_picker(ui);
                self.stage.is_playing ^= true;
                self.status = Status::default();
                self.presets.apply_device(&mut self.stage.ui);
                self.show_file();
            }
        }
    }

    pub(super) fn close_picker(&mut self, ui: &mut Ui) {
        if let Some(picker) = self.picker.take() {
            ui.close(picker.screen);
        }
    }

    /// Adds a node with some values, or moves one.
    pub(super) fn put(&mut self, payload: DragPayload, place: Place, mut values: Values) {
        match payload {
            DragPayload::Node(node) => {
                let nodes = self.moved_with(node);
                self.edit("Moved", |editor| editor.move_all(&nodes, place));
            }
            DragPayload::Kind(kind) => {
                if place == Place::Root && kind == "Panel" {
                    values.push(("Width", ROOT_PANEL_WIDTH.into()));
                }
                self.edit(&format!("Added {kind}"), |editor| {
                    Ok(vec![editor.insert_with(&kind, place, &values)?])
                });
            }
            DragPayload::Asset(asset) => {
                self.edit(&format!("Added {}", asset.about), |editor| {
                    editor.group(|editor| add_asset(editor, &asset, place, &values))
                });
            }
        }
    }

    /// Gives a node an asset if that suits it, and says whether it did. A picture becomes the background of any node only
    /// if `is_asked`, since one that is dropped on a container is meant to be a new image in that.
    pub(super) fn dress(&mut self, node: NodeId, asset: &Suggestion, is_asked: bool) -> bool {
        let details = self.editor.details(node);
        let has = |name: &str| details.iter().any(|detail| detail.name == name);
        let property = match asset.kind {
            SuggestionKind::Font => "Font",
            SuggestionKind::Sheet => "Sheet",
            SuggestionKind::Picture | SuggestionKind::Material if has("Source") => "Source",
            SuggestionKind::Picture if is_asked => "Background",
            SuggestionKind::Material => "Background",
            _ => return false,
        };
        if has(property) {
            let target = self.selection.target(node);
            self.edit(&format!("Set {property}"), |editor| {
                editor.set_source(target, property, &asset.source).map(|()| vec![node])
            });
        }
        has(property)
    }

    /// Into the selection if it is there to hold others, and otherwise after it.
    pub(super) fn place_for_new(&self) -> Place {
        match self.selection.primary().and_then(|node| self.editor.node(node)).or(self.editor.nodes().first())
        {
            None => Place::Root,
            Some(node) if node.is_container || node.parent.is_none() => Place::Into(node.id),
            Some(node) => Place::After(node.id),
        }
    }

    /// Opens the class of the selected instance, as that instance shows it.
    pub(super) fn enter(&mut self) {
        let Some(node) = self.selection.primary().and_then(|node| self.editor.node(node)) else { return };
        let Some(path) = node.class_file.clone() else { return };
        let host = self.stage.widget_of(node.id).map(|widget| {
            let values = self
                .editor
                .details(node.id)
                .into_iter()
                .map(|detail| (widget.data(&detail.name).clone(), detail.name));
            let props =
                values.filter(|(value, _)| !value.is_none()).map(|(value, name)| (name, value)).collect();
            Host { props, size: widget.size() }
        });
        let visit = Visit {
            path: self.editor.path().into(),
            selected: self.selection.nodes.clone(),
            host: self.stage.host.clone(),
        };
        if self.turn_to(Visit { path, selected: Vec::new(), host }) {
            self.trail.push(visit);
        }
    }

    fn leave(&mut self) {
        if let Some(visit) = self.trail.pop() {
            self.turn_to(visit);
        }
    }

    /// Returns whether the file could be read.
    fn turn_to(&mut self, Visit { path, selected, host }: Visit) -> bool {
        let outcome = self.editor.switch_to(&path);
        if self.report(outcome).is_none() {
            return false;
        }
        if let Some(samples) = self.project.as_ref().map(|project| project.sample_data(&path)) {
            self.stage.data = self.report(samples).unwrap_or_default().into_iter().collect();
        }
        let root = self.editor.nodes().first().map(|root| root.id);
        self.selection.nodes = if selected.is_empty() { root.into_iter().collect() } else { selected };
        self.selection.state = None;
        self.selection.playhead = None;
        self.timeline.close();
        self.stage.host = host;
        self.stage.zoom_by(None, None);
        self.details.drop_typing();
        self.status = Status::default();
        self.show_file();
        true
    }
}

/// Adds the node that shows an asset.
fn add_asset(editor: &mut Editor, asset: &Suggestion, place: Place, values: &Values) -> Result<Vec<NodeId>> {
    let (kind, property) = match asset.kind {
        SuggestionKind::Font => ("Text", "Font"),
        SuggestionKind::Sheet => ("Sprite", "Sheet"),
        _ => ("Image", "Source"),
    };
    let node = editor.insert_with(kind, place, values)?;
    editor.set_source(node, property, &asset.source)?;
    if kind == "Image" {
        // A new image is a grey square until it has a picture, whose own size it then takes.
        editor.reset(node, "Background")?;
        if asset.kind == SuggestionKind::Picture {
            ["Width", "Height"].into_iter().try_for_each(|side| editor.reset(node, side))?;
        }
    }
    Ok(vec![node])
}
