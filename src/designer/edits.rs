//! Carrying commands out.

use super::landing::place_toward;
use proscenium::{
    Error, Result, Value,
    markup::{Editor, Node, NodeId, NodeRole, Place},
    prelude::*,
};

use super::{
    Designer,
    chrome::Status,
    command::{Command, DragPayload, Field},
    palette,
};

/// The width of a panel that is added as the root. With none it would fill the screen.
const ROOT_PANEL_WIDTH: f32 = 360.0;

impl Designer {
    pub(super) fn perform(&mut self, ui: &mut Ui, command: Command) {
        let Some(screen) = self.chrome.as_ref().map(|it| it.screen) else { return };
        self.is_stale |=
            !matches!(command, Command::Point(..) | Command::Try(..) | Command::Typed | Command::Zoom(_));
        let selected = self.selected.and_then(|it| self.editor.node(it));
        match (command, selected.map(|it| (it.id, it.parent))) {
            (Command::Point(pixel, touch), _) => self.point(pixel, touch),
            (Command::Select(node), _) => self.select(Some(node)),
            (Command::SelectLine(line), _) => {
                let above =
                    self.editor.nodes().iter().filter(|it| it.line <= line && it.role != NodeRole::Fill);
                self.select(above.max_by_key(|it| it.line).map(|it| it.id));
            }
            (Command::Escape, _) if self.pointing.is_busy() => self.show_file(),
            (Command::Escape, Some((_, parent))) => self.select(parent),
            (Command::StartRenaming, _) => self.details.start_renaming(),
            (Command::Add(kind), _) => {
                self.put(DragPayload::Kind(kind), place_for_new(&self.editor, selected), Vec::new())
            }
            (Command::Put(payload, place), _) => self.put(payload, place, Vec::new()),
            (Command::Shift(direction), Some((node, _))) => self.shift(node, direction),
            (Command::Nudge(by), Some((node, _))) => self.nudge(node, by),
            (Command::Duplicate, Some((node, _))) => {
                self.edit("Duplicated", |it| it.duplicate(node).map(Some))
            }
            (Command::Delete, Some((node, parent))) => {
                self.edit("Deleted", |it| it.remove(node).map(|()| parent))
            }
            (Command::Undo, _) if self.editor.can_undo() => self.edit("Undone", |it| it.undo().map(|_| None)),
            (Command::Redo, _) if self.editor.can_redo() => self.edit("Redone", |it| it.redo().map(|_| None)),
            (Command::Typed, _) => self.details.has_typing = true,
            (Command::Commit(node, field, text), _) if self.details.has_typing => {
                self.commit(node, field, &text)
            }
            (Command::Set(node, property, typed), _) => self.commit(node, Field::Property(property), &typed),
            (Command::Try(node, property, value), _) => self.stage.try_value(node, property, &value),
            (Command::StopTrying, _) => self.show_file(),
            (Command::Reset(node, property), _) => {
                self.edit(&format!("Reset {property}"), |it| it.reset(node, &property).map(|()| None))
            }
            (Command::RemoveRoute(node, event, target), _) => {
                self.edit("Removed the route", |it| it.remove_route(node, &event, &target).map(|()| None))
            }
            (Command::FoldSection(section), _) => self.details.fold(&section),
            (Command::FilterDetails(words), _) => self.details.filter = words,
            (Command::FilterPalette(words), _) => _ = self.report(palette::filter(ui, screen, &words)),
            (Command::Choose(preset, index), _) => {
                self.stage.review.forget(&mut self.stage.ui);
                self.presets.choose(preset, index, &mut self.stage.ui);
            }
            (Command::ToggleAudit, _) => {
                self.stage.review.toggle(&mut self.stage.ui);
                self.status = Status::default();
            }
            (Command::Zoom(factor), _) => self.stage.zoom_by(factor, None),
            (Command::TogglePlay, _) => {
                self.stage.is_playing ^= true;
                self.status = Status::default();
                self.presets.apply_device(&mut self.stage.ui);
                self.show_file();
            }
            _ => {}
        }
    }

    /// Makes an edit, and selects the node that it returns.
    pub(super) fn edit(&mut self, done: &str, edit: impl FnOnce(&mut Editor) -> Result<Option<NodeId>>) {
        let outcome = edit(&mut self.editor);
        if let Err(Error::ChangedOnDisk(_)) = outcome {
            self.details.drop_typing();
        }
        if let Some(node) = self.report(outcome) {
            self.selected = node.or(self.selected);
            self.status = Status::Note(done.into());
        }
        // The editor has the errors, if there are any.
        _ = self.editor.library().reload();
        self.show_file();
    }

    pub(super) fn put(&mut self, payload: DragPayload, place: Place, mut values: Vec<(&str, Value)>) {
        match payload {
            DragPayload::Node(node) => self.edit("Moved", |it| it.move_to(node, place).map(Some)),
            DragPayload::Kind(kind) => {
                if place == Place::Root && kind == "Panel" {
                    values.push(("Width", ROOT_PANEL_WIDTH.into()));
                }
                self.edit(&format!("Added {kind}"), |it| it.insert_with(&kind, place, &values).map(Some))
            }
        }
    }

    fn commit(&mut self, node: NodeId, field: Field, text: &str) {
        self.details.has_typing = false;
        let is_blank = text.trim().is_empty();
        match field {
            Field::Id
                if self
                    .editor
                    .node(node)
                    .is_some_and(|it| it.name.as_deref().unwrap_or_default() == text) => {}
            Field::Id => self.edit("Renamed. Rust code and Fluent files still have the old id", |it| {
                it.rename(node, text).map(Some)
            }),
            Field::NewRoute(_) if is_blank => {}
            Field::NewRoute(event) => {
                self.edit("Added the route", |it| it.add_route(node, &event, text).map(|()| None))
            }
            Field::Property(name) if self.details.shows(node, &name, text) => {}
            Field::Property(name) if is_blank && !self.details.takes_words(&name) => {
                self.edit(&format!("Reset {name}"), |it| it.reset(node, &name).map(|()| None))
            }
            Field::Property(name) => {
                self.edit(&format!("Set {name}"), |it| it.set(node, &name, text).map(|()| None))
            }
        }
    }

    fn shift(&mut self, node: NodeId, direction: Direction) {
        if let Some(place) = self.editor.node(node).and_then(|it| place_toward(&self.editor, it, direction)) {
            self.put(DragPayload::Node(node), place, Vec::new());
        }
    }

    /// One in a flow changes places instead.
    fn nudge(&mut self, node: NodeId, by: Vec2) {
        let Some(widget) = self.stage.widget_of(node) else { return };
        let by =
            if widget.parent().is_some_and(|it| it.style().is_mirrored()) { by.with_x(-by.x) } else { by };
        if widget.style().anchor.is_none() {
            return self.shift(node, if by.element_sum() < 0.0 { Direction::Up } else { Direction::Down });
        }
        let values = [("Offset", (widget.style().offset + by).into())];
        self.edit("Moved", |it| it.set_values(node, &values).map(|()| None));
    }
}

/// Into the selection if it is there to hold others, and otherwise after it.
fn place_for_new(editor: &Editor, selected: Option<&Node>) -> Place {
    match selected.or(editor.nodes().first()) {
        None => Place::Root,
        Some(node) if node.is_container || node.parent.is_none() => Place::Into(node.id),
        Some(node) => Place::After(node.id),
    }
}
