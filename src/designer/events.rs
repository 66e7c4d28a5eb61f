//! The rows of one event's routes.

use proscenium::{
    markup::{EventDetail, NodeId, RouteDetail, Source},
    prelude::*,
};

use super::{
    command::{Command, Field, ValueChange},
    fields::{label, line, tail},
    icons::Glyph,
    skin::{MUTED, ROW_HEIGHT, icon_button},
};

pub fn rows(
    node: NodeId,
    EventDetail { name, routes, .. }: &EventDetail,
    is_writable: bool,
) -> Element<Panel> {
    let route = |RouteDetail { target, source, .. }: &RouteDetail| {
        let end = match source {
            Source::Style(style) => {
                text(style.clone()).look(Look::CAPTION).tooltip(format!("From the style {style}")).erase()
            }
            _ => {
                let removal = Command::Change(node, ValueChange::RemoveRoute(name.clone(), target.clone()));
                icon_button(Glyph::Cross, &format!("Remove {name} {target}"), "Remove the route", removal)
                    .color(MUTED)
                    .erase()
            }
        };
        line()
            .children((text(format!("→ {target}")).grow(1.0).margin([7.0, 0.0, 0.0, 0.0]), tail().child(end)))
    };
    let event = name.clone();
    let field = (text_field("")
        .name(format!("Field.{name}"))
        .accessible_name(name.clone())
        .placeholder("Add a route")
        .grow(1.0)
        .width(0.0))
    .tooltip("A handler such as Quit or Buy(3), or Screen.Close, Id.Focus, Timeline.Play or emit Event")
    .on_change(|_| Command::Typed)
    .on_commit(move |it| Command::Commit(node, Field::NewRoute(event.clone()), it));
    let title = row().height(ROW_HEIGHT).align(Align::Center).child(if routes.is_empty() {
        label(name).color(MUTED)
    } else {
        label(name)
    });
    let targets = column()
        .grow(1.0)
        .width(0.0)
        .gap(3.0)
        .extend(routes.iter().map(route))
        .child(line().children((field, tail().width(64.0))));
    line().align(Align::Start).enabled(is_writable).children((title, targets))
}
