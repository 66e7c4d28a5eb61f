//! Edits that pull the ground from under themselves.

use proscenium::{
    Error, Tween,
    prelude::*,
    testing::Harness,
    widget::{Behavior, Event, EventCx, Overlay},
};

use crate::common::*;

#[test]
fn an_edit_that_outlives_its_widget_changes_nothing() {
    let mut game =
        showing(column().child(column().name("Box").child(button("A").name("Line"))).child(item("Stays")));
    let (parent, stays) = (game.widget("Box").id(), game.widget("Stays").id());
    let child = game.widget("Line").downcast::<Button>().unwrap().handle();
    let mut edit = game.ui.edit(child).unwrap();
    edit.other(parent).unwrap().clear();

    edit.set_width(9.0)
        .set_opacity(0.5)
        .set_look(Look::TITLE)
        .set_scroll_offset((0.0, 9.0))
        .mark_selected(true);
    edit.focus().scroll_into_view().request_tick().clear().sort_children_by_key(|_| 0);
    edit.bind_action(ActionBinding::new(Action::CANCEL, "Back")).set_label("B");
    _ = edit.animate(Tween::new("opacity", 0.0, 0.1));
    assert_eq!((edit.view().name(), edit.view().is_shown()), (Some("Line"), false));
    assert!(matches!(edit.append("x"), Err(Error::StaleHandle)));
    assert!(matches!(edit.move_to(stays, 0), Err(Error::StaleHandle)));
    assert!(matches!(edit.remove(), Err(Error::StaleHandle)));
    game.wait(0.2);
    assert!(game.ui.get(child).is_none());
    assert_eq!((game.labels(), game.ui.inspect().widgets), (vec!["Stays"], 6));
}

#[test]
fn a_screen_can_be_emptied_and_filled_again() {
    let mut game = Harness::new(640, 360);
    let screen = game.open(Layer::MENU, item("One"));
    game.ui.edit(screen).unwrap().clear().append(item("Two")).unwrap();
    game.frame();
    assert_eq!((game.ui.is_open(screen), game.focused()), (true, Some("Two")));
    assert_eq!(game.rect("Two").center(), Vec2::new(320.0, 180.0));
}

#[test]
fn a_handle_of_another_ui_names_nothing() {
    let (mut first, mut second) = (Harness::new(640, 360), Harness::new(640, 360));
    let screen = first.open(Layer::GAME, text("Score").name("Score"));
    second.open(Layer::GAME, text("Terminal"));
    let score = first.widget("Score").id();
    assert!(second.ui.get(score).is_none() && second.ui.edit(score).is_err());
    second.ui.close(screen);
    assert_eq!(second.labels(), ["Terminal"]);
}

struct ShowsOverlay;

impl Behavior for ShowsOverlay {
    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        if *event == Event::Click {
            _ = cx.show_overlay(Overlay::new(column().name("Overlay").child("Inside"), Direction::Down));
        }
        Reply::Pass
    }
}

#[test]
fn a_widget_cannot_be_moved_into_its_own_overlay() {
    let mut game =
        showing(column().child(column().name("Around").child(item("Owner").behavior(ShowsOverlay))));
    game.press(Key::Enter);
    let overlay = game.widget("Overlay").id();
    for name in ["Owner", "Around"] {
        assert!(matches!(game.edit(name).move_to(overlay, 0), Err(Error::MoveIntoSelf)));
    }
    game.frame();
    assert_eq!(game.labels(), ["Owner", "Inside"]);
}

#[test]
fn an_overlay_whose_tree_is_moved_onto_the_screen_closes() {
    let mut game = showing(column().name("Page").child(item("Owner").behavior(ShowsOverlay)));
    let (page, before) = (game.widget("Page").id(), game.ui.inspect().widgets);
    game.press(Key::Enter);
    game.edit("Overlay").move_to(page, 1).unwrap();
    game.frame();
    assert_eq!((game.labels(), game.ui.inspect().widgets), (vec!["Owner", "Inside"], before + 2));
}
