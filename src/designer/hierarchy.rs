//! The panel of the file's nodes.

use proscenium::{
    Cause, Description, Modifiers, Rect, Result, Role, View,
    markup::{Editor, Node, NodeId, NodeRole, Place},
    prelude::*,
    widget::{Drag, Event, EventCx, Interaction, Level, PaintCx},
};

use super::{
    command::{Arrangement, Command, DragPayload},
    icons::{Glyph, icon},
    landing::place_toward,
    selection::{Flag, Selection},
    skin::{ACCENT, MUTED, NODE_ROW, QUIET, ROW_HEIGHT, TEXT, WARNING, chip, heading, icon_button},
};

const INDENT: f32 = 12.0;
const INSTANCE: Color = Color::hex(0xC4A7FF);
const FLOW: Color = Color::hex(0x5EEAD4);
const SHIFTS: [(Direction, &str); 2] = [(Direction::Up, "Move up"), (Direction::Down, "Move down")];

const FLAGS: [(Flag, Glyph, &str); 2] = [
    (Flag::Hidden, Glyph::Eye, "Hide it here, or show it again. The file stays as it is"),
    (Flag::Locked, Glyph::Lock, "Lock it, so that the canvas neither selects nor moves it"),
];

#[derive(Default)]
pub struct Hierarchy {
    /// The selection that was last scrolled to.
    revealed: Option<NodeId>,
}

#[derive(Clone)]
struct Item {
    node: Node,
    index: usize,
    is_selected: bool,
    flags: Vec<Flag>,
    /// Whether it or a node around it is hidden.
    is_unseen: bool,
}

#[derive(Default)]
struct Row {
    item: Option<Item>,
    /// Where what is dragged over it would go.
    place: Option<Place>,
}

pub fn panel() -> Element<Panel> {
    let build = || {
        let name = text("").name("Name").shrink(0.0).max_width(percent(75.0));
        let parts = (name, text("").name("Kind").grow(1.0).margin([4.0, 0.0, 0.0, 0.0]));
        let flag = |(flag, glyph, about): (Flag, Glyph, &str)| {
            let button = button(icon(glyph)).look(QUIET).name(format!("{flag:?}")).tooltip(about.to_owned());
            button
                .padding(2.0)
                .size(20.0, 20.0)
                .focusable(false)
                .when(State::HOVERED, Style::new().color(TEXT))
        };
        Element::new(Row::default())
            .gap(2.0)
            .padding([4.0, 0.0, 2.0, 0.0])
            .children(parts)
            .extend(FLAGS.map(flag))
    };
    let rows = list(Vec::new(), |it: &Item| it.node.id, build, |row, item| _ = bind(row, item));
    let rows = rows.tree(|it| it.node.depth).indent(INDENT).folds_on_click(false);
    let shift = |(way, name): (Direction, &str)| {
        icon_button(
            Glyph::Arrow(way),
            name,
            &format!("{name} (Ctrl+{way:?})"),
            Command::Arrange(Arrangement::Shift(way)),
        )
    };
    let tools = heading("Hierarchy").extend(SHIFTS.map(shift)).children((
        icon_button(Glyph::Copy, "Duplicate", "", Command::Arrange(Arrangement::Duplicate)),
        icon_button(Glyph::Bin, "Delete", "", Command::Arrange(Arrangement::Delete)),
    ));
    column().grow(1.0).height(0.0).children((tools, rows.name("Hierarchy").row_height(ROW_HEIGHT).grow(1.0)))
}

fn title(node: &Node) -> String {
    node.name.as_ref().map_or(node.kind.clone(), |name| format!("{} {name}", node.kind))
}

fn bind(row: &mut Edit<Row>, item: &Item) -> Result<()> {
    let node = &item.node;
    let color = match node.role {
        NodeRole::Instance | NodeRole::Fill | NodeRole::Slot => INSTANCE,
        NodeRole::Branch | NodeRole::Loop | NodeRole::Table => FLOW,
        _ => MUTED,
    };
    row.update(Level::Paint, |it| it.item = Some(item.clone())).set_accessible_name(title(node));
    row.find::<Text>("Name")?
        .set_text(node.name.as_deref().unwrap_or_default())
        .set_color(if item.is_unseen { MUTED } else { TEXT })
        .set_shown(node.name.is_some());
    row.find::<Text>("Kind")?.set_text(&*node.kind).set_color(color);
    for (flag, ..) in FLAGS {
        // A flag that is not set shows only under the pointer.
        let (is_set, mut button) = (item.flags.contains(&flag), row.find::<Button>(&format!("{flag:?}"))?);
        let at_rest = if is_set { WARNING } else { Color::TRANSPARENT };
        button.set_color(if item.is_selected && !is_set { MUTED } else { at_rest });
        button
            .set_accessible_name(format!("{flag:?} {}", title(node)))
            .set_on_click(Command::Toggle(node.id, flag));
    }
    Ok(())
}

impl Hierarchy {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        screen: ScreenId,
        editor: &Editor,
        selection: &Selection,
    ) -> Result<()> {
        let selected = selection.primary();
        let (node, is_new) = (
            selected.and_then(|it| editor.node(it)),
            std::mem::replace(&mut self.revealed, selected) != selected,
        );
        let item = |(index, node): (usize, &Node)| Item {
            node: node.clone(),
            index,
            is_selected: selection.nodes.contains(&node.id),
            flags: FLAGS
                .into_iter()
                .map(|(flag, ..)| flag)
                .filter(|&flag| selection.has(editor, node.id, flag))
                .collect(),
            is_unseen: selection.inherits(editor, node.id, Flag::Hidden),
        };
        let items: Vec<_> = editor.nodes().iter().enumerate().map(item).collect();
        let (index, mut screen) =
            (items.iter().position(|it| Some(it.node.id) == selected).filter(|_| is_new), ui.edit(screen)?);
        let mut rows = screen.find::<List<Item>>("Hierarchy")?;
        rows.set_items(items);
        match index {
            Some(index) if rows.view().state().contains(State::FOCUS_WITHIN) => _ = rows.focus_item(index),
            Some(index) => _ = rows.scroll_to_item(index),
            None => {}
        }

        let (movable, removable) =
            (node.map(|it| editor.check_movable(it.id)), node.map(|it| editor.check_removable(it.id)));
        for (way, name) in SHIFTS {
            let has_room = node.and_then(|it| place_toward(editor, it, way)).is_some();
            screen.find::<Button>(name)?.set_enabled(has_room && matches!(movable, Some(Ok(()))));
        }
        for (name, keys, outcome) in [("Duplicate", "Ctrl+D", movable), ("Delete", "Del", removable)] {
            let words = if let Some(Err(reason)) = &outcome {
                format!("{name}: {reason}")
            } else {
                format!("{name} ({keys})")
            };
            screen.find::<Button>(name)?.set_enabled(matches!(outcome, Some(Ok(())))).set_tooltip(words);
        }
        Ok(())
    }
}

impl Item {
    /// For a drop at this share of its row's height. `is_open` is `None` if it has no children.
    fn place_at(&self, share: f32, is_open: Option<bool>) -> Place {
        let node = &self.node;
        let rim = match node.role {
            _ if node.parent.is_none() => 0.0,
            NodeRole::Fill => 0.0,
            NodeRole::Loop | NodeRole::Table => 0.5,
            _ if node.is_container || is_open.is_some() => 0.25,
            _ if node.kind == "Text" => 0.5,
            _ => 0.4,
        };
        match node.children.first().filter(|_| is_open == Some(true) && node.is_container) {
            _ if share < rim => Place::Before(node.id),
            // The gap below it is the one above its first child.
            Some(first) if share >= 0.75 => Place::Before(*first),
            _ if share >= 1.0 - rim && rim > 0.0 => Place::After(node.id),
            _ => Place::Into(node.id),
        }
    }
}

impl Widget for Row {
    fn look(&self) -> Option<Look> {
        Some(NODE_ROW)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn state(&self) -> State {
        State::CHECKED.only_if(self.item.as_ref().is_some_and(|it| it.is_selected))
    }

    fn describe(&self, _: View, description: &mut Description) {
        description.role = Some(Role::ListItem);
    }

    fn paint_over(&mut self, cx: &mut PaintCx) {
        let Some((Item { node, .. }, place)) = self.item.as_ref().zip(self.place) else { return };
        let (x, y) = match place {
            _ if !cx.state().contains(State::DROP_TARGET) => return,
            Place::Before(it) if it == node.id => (0.0, 0.0),
            Place::Before(_) => (INDENT, cx.size().y - 2.0),
            Place::After(_) => (0.0, cx.size().y - 2.0),
            _ => return cx.border(Rect::from_size(cx.size()), 4.0, 2.0, ACCENT),
        };
        cx.fill(Rect::new(x, y, cx.size().x - x, 2.0), 1.0, ACCENT);
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        let Some(item @ Item { node, .. }) = &self.item else { return Reply::Pass };
        let adds = cx.modifiers().intersects(Modifiers::SHIFT | Modifiers::CTRL | Modifiers::SUPER);
        let command = match *event {
            Event::FocusGained if cx.cause() != Cause::Code && cx.action().is_some() => {
                Command::Select(node.id)
            }
            Event::PointerDown(_) if cx.target() == cx.id() => {
                // A press on a selected row may start a drag of the whole selection, so that waits for the click.
                if adds {
                    cx.send(Command::SelectToo(node.id));
                } else if !item.is_selected {
                    cx.send(Command::Select(node.id));
                }
                return Reply::Pass;
            }
            Event::DoubleClick(_) if cx.target() == cx.id() && item.is_selected && !adds => {
                if node.class_file.is_some() { Command::Enter } else { Command::StartRenaming }
            }
            Event::Click if cx.action().is_some() || !adds => Command::Select(node.id),
            Event::DragStarted(_)
                if cx.start_drag(Drag::new(DragPayload::Node(node.id)).ghost(chip(title(node)))) =>
            {
                return Reply::Take;
            }
            Event::DragOver
                if cx.dragged::<DragPayload>().is_some() && !cx.state().contains(State::DRAGGED) =>
            {
                let list = cx.tree().get(cx.id()).and_then(|this| this.parent()?.downcast::<List<Item>>());
                let is_open = list.and_then(|list| list.is_open(item.index));
                let place = item.place_at(cx.drag_position().map_or(0.5, |it| it.y / cx.size().y), is_open);
                if self.place.replace(place) != Some(place) {
                    cx.invalidate(Level::Paint);
                }
                return Reply::Take;
            }
            Event::Drop if let Some((payload, place)) = cx.take_dragged().zip(self.place) => {
                Command::Put(payload, place)
            }
            _ => return Reply::Pass,
        };
        cx.send(command);
        Reply::Take
    }
}
