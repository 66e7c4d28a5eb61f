//! What a screen reader and a game's own speech are told.

mod narration;
mod reader;

use proscenium::{TextKind, prelude::*};

use crate::controls::Said;

/// One of each control.
fn options() -> Element<Panel> {
    column().width(600.0).children((
        text("Options").look(Look::TITLE),
        labelled("Volume", slider(0.0..=100.0, 40.0).step(5.0).format(|it| format!("{it}%")).on_change(Said)),
        labelled("Subtitles", toggle(true).on_change(Said).tooltip("Shows what is said.")),
        checkbox("Hints", false).on_change(Said),
        labelled("Lives", spin_box(1.0..=9.0, 3.0).step(1.0).on_change(Said)),
        labelled("Speed", picker(["Slow", "Fast"], 0).on_change(Said)),
        labelled("Quality", dropdown(["Low", "High"], 0).on_change(Said)),
        (
            radio_group(["Easy", "Hard"], 0).accessible_name("Difficulty").on_change(Said),
            text_field("Wren").placeholder("Name").on_change(Said),
            text_field("secret").kind(TextKind::Password).accessible_name("Code"),
            key_binding("Go back", Action::CANCEL),
            progress_bar(0.25).accessible_name("Download"),
        ),
        row().children((
            button("Save").on_click(Said("save")),
            button("Load").enabled(false),
            hold_button("Erase").on_confirm(Said("erase")),
        )),
    ))
}
