//! The panel of what can be added: types of node, and the project's assets.

use proscenium::{
    Result, Visibility,
    markup::{Editor, NodeType, Suggestion, SuggestionKind},
    prelude::*,
};

use super::{
    command::{Command, DragPayload},
    skin::{QUIET, caption, chip, soft_button},
    thumbnails::tiles,
};

/// Nothing is bound to it, so that Enter adds an item and does not pick it up.
const CARRY: Action = Action::menu("Carry");

fn item(NodeType { kind, name, doc, .. }: &NodeType) -> Element<Button> {
    let label = name.clone();
    let item = soft_button(name)
        .name(format!("Palette.{name}"))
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
        .grow(1.0)
        .width(0.0)
        .on_change(Command::FilterPalette);
    let tab = |words: &'static str, shows_assets: bool| {
        button(words)
            .look(QUIET)
            .name(format!("Tab.{words}"))
            .font_weight(FontWeight::SEMIBOLD)
            .on_click(Command::ShowAssets(shows_assets))
    };
    let tabs = row().height(36.0).shrink(0.0).align(Align::Center).gap(2.0).padding((8.0, 0.0));
    let items = editor.palette();
    let sections = items.chunk_by(|a, b| a.section == b.section).map(section);
    let assets = tiles(Vec::new(), |tile, asset| {
        let label = asset.about.clone();
        let draggable = Draggable::new(DragPayload::Asset(asset.clone()))
            .action(CARRY)
            .ghost(move |_| chip(label.clone()));
        tile.set_draggable(Some(draggable));
    });
    column().height(percent(44.0)).children((
        tabs.children((tab("Palette", false), tab("Assets", true), search.margin([4.0, 0.0, 0.0, 0.0]))),
        scroller().name("Palette").grow(1.0).gap(8.0).extend(sections),
        caption("No picture or font lies under the asset roots")
            .name("No assets")
            .margin(14.0)
            .visibility(Visibility::Collapsed),
        assets
            .name("Assets")
            .grow(1.0)
            .visibility(Visibility::Collapsed)
            .on_activate(|asset| Command::UseAsset(asset.clone())),
    ))
}

/// The assets are listed anew each time that they are turned to.
pub fn show_assets(ui: &mut Ui, screen: ScreenId, editor: &Editor, shows_assets: bool) -> Result<()> {
    let mut window = ui.edit(screen)?;
    window.find::<Button>("Tab.Palette")?.mark_selected(!shows_assets);
    window.find::<Button>("Tab.Assets")?.mark_selected(shows_assets);
    window.find::<Scroller>("Palette")?.set_shown(!shows_assets);
    window.find::<List<Suggestion>>("Assets")?.set_shown(shows_assets);
    window.find::<TextField>("Search palette")?.set_text("");
    filter(ui, screen, editor, "")
}

pub fn filter(ui: &mut Ui, screen: ScreenId, editor: &Editor, words: &str) -> Result<()> {
    let (words, mut shown) = (words.trim().to_lowercase(), Vec::new());
    let mut window = ui.edit(screen)?;
    let shows_assets = window.find::<Button>("Tab.Assets")?.view().state().contains(State::SELECTED);
    let mut assets = if shows_assets { editor.assets() } else { Vec::new() };
    // The palette has the classes.
    assets.retain(|asset| asset.kind != SuggestionKind::Markup);
    window.find::<Text>("No assets")?.set_shown(shows_assets && assets.is_empty());
    assets.retain(|asset| asset.about.to_lowercase().contains(&words));
    window.find::<List<Suggestion>>("Assets")?.set_items(assets);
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
