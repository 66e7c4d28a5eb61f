//! The panel of what can be added.

use proscenium::{
    Result,
    markup::{Editor, NodeType},
    prelude::*,
};

use super::{
    command::{Command, DragPayload},
    skin::{QUIET, TEXT, chip, heading},
};

/// Nothing is bound to it, so that Enter adds an item and does not pick it up.
const CARRY: Action = Action::menu("Carry");

fn item(NodeType { kind, name, doc, .. }: &NodeType) -> Element<Button> {
    let label = name.clone();
    let item = (button(name.clone()).look(QUIET).name(format!("Palette.{name}")).padding((8.0, 0.0)))
        .background(TEXT.with_alpha(0.05))
        .when(State::HOVERED, Style::new().background(TEXT.with_alpha(0.12)))
        .draggable(
            Draggable::new(DragPayload::Kind(kind.clone())).action(CARRY).ghost(move |_| chip(label.clone())),
        )
        .on_click(Command::Add(kind.clone()));
    if doc.is_empty() { item } else { item.tooltip(doc.clone()) }
}

pub fn panel(editor: &Editor) -> Element<Panel> {
    let section = |items: &[NodeType]| {
        let title = text(items[0].section).look(Look::CAPTION).margin((6.0, 2.0));
        column().gap(2.0).children((title, grid(2).gap(3.0).extend(items.iter().map(item))))
    };
    let search = text_field("")
        .name("Search palette")
        .placeholder("Search")
        .width(140.0)
        .on_change(Command::FilterPalette);
    let items = editor.palette();
    let sections = items.chunk_by(|a, b| a.section == b.section).map(section);
    column().height(percent(44.0)).children((
        heading("Palette").child(search),
        scroller().name("Palette").grow(1.0).gap(8.0).extend(sections),
    ))
}

pub fn filter(ui: &mut Ui, screen: ScreenId, words: &str) -> Result<()> {
    let (words, mut shown) = (words.trim().to_lowercase(), Vec::new());
    for section in ui.get(ui.find::<Scroller>(screen, "Palette")?).iter().flat_map(|it| it.children()) {
        let items = section.subtree().filter(|it| it.downcast::<Button>().is_some());
        let items: Vec<_> = items
            .map(|it| (it.id(), it.label().is_some_and(|it| it.to_lowercase().contains(&words))))
            .collect();
        shown.push((section.id(), items.iter().any(|it| it.1)));
        shown.extend(items);
    }
    shown.into_iter().try_for_each(|(id, is_shown)| ui.edit(id).map(|mut it| _ = it.set_shown(is_shown)))
}
