use proscenium::{
    Chord, FocusEdge, FocusGroup, Modifiers, Rect, Visibility, best_in_direction, prelude::*,
    testing::Harness,
};

use crate::common::*;

fn placed(name: &str, x: f32, y: f32) -> Element<Button> {
    item(name).anchor(Anchor::TOP_LEFT).offset((x, y))
}

#[test]
fn focus_starts_on_the_first_usable_control_or_the_one_that_asks() {
    let unusable =
        || (item("Off").enabled(false), column().visibility(Visibility::Hidden).child(item("Hidden")));
    assert_eq!(showing(column().children((unusable(), item("A"), item("B")))).focused(), Some("A"));
    assert_eq!(showing(column().children((item("A"), item("B").autofocus(true)))).focused(), Some("B"));
    assert_eq!(showing(column().children(unusable())).focused(), None);
}

#[test]
fn a_screen_that_gains_its_first_control_gains_focus() {
    let mut game = showing(column().name("List"));
    game.edit("List").append(item("A")).unwrap();
    assert_eq!(game.focused(), Some("A"));
}

#[test]
fn directions_move_through_a_grid_and_stop_at_its_edges() {
    // 0 1 2
    // 3 4 5
    let mut game = showing(grid(3).children(numbered(0..6)));
    assert_eq!(game.walk(&[UP, RIGHT, RIGHT, RIGHT, DOWN, DOWN, LEFT, UP]), "0 1 2 2 5 5 4 1");
}

#[test]
fn tab_follows_tree_order_skips_the_unusable_and_goes_round() {
    let mut game = showing(column().children((
        row().children((item("A"), item("B").enabled(false))),
        item("C"),
        item("D").focusable(false),
        item("E"),
    )));
    assert_eq!(game.walk(&[Key::Tab, Key::Tab, Key::Tab]), "C E A");
    game.press(Chord::new(Modifiers::SHIFT, Key::Tab));
    assert_eq!(game.focused(), Some("E"));
}

#[test]
fn a_screen_can_wrap() {
    let mut game = Harness::new(400, 400);
    game.open(Layer::MENU, Screen::new(menu(&["A", "B", "C"])).wrap_navigation(true));
    assert_eq!(game.walk(&[UP, UP, DOWN, DOWN, LEFT]), "C B C A A");
}

#[test]
fn the_opposite_direction_goes_back_the_way_it_came() {
    // A B C
    // Wide
    let mut game =
        showing(column().children((row().children(["A", "B", "C"].map(item)), item("Wide").width(360.0))));
    assert_eq!(game.walk(&[DOWN, UP, RIGHT, RIGHT, DOWN, UP]), "Wide A B C Wide C");
}

#[test]
fn an_explicit_neighbour_that_is_hidden_gives_way_to_geometry() {
    let mut game = showing(column().children((
        item("A").neighbor_down("B"),
        column().name("Parent").child(item("B")),
        item("C"),
    )));
    game.edit("Parent").set_visibility(Visibility::Hidden);
    assert_eq!(game.walk(&[DOWN]), "C");
    game.edit("C").remove().unwrap();
    game.frame();
    assert_eq!(game.focused(), Some("A"));
}

#[test]
fn an_explicit_neighbour_is_the_nearest_with_that_name() {
    let pair = |label: &str| {
        row().children((item(label).neighbor_left("End"), button(format!("{label} end")).name("End")))
    };
    let mut game = showing(column().children((pair("A"), pair("B"))));
    game.walk(&[DOWN, LEFT]);
    let focused = game.ui.player(PlayerId::ONE).focused().unwrap();
    assert_eq!(game.ui.get(focused).unwrap().label(), Some("B end"));
}

#[test]
fn groups_stop_wrap_or_escape_at_each_edge() {
    // [A B] Right
    // Below
    let screen = |group| {
        showing(column().children((
            row().children((row().focus_group(group).children(["A", "B"].map(item)), item("Right"))),
            item("Below"),
        )))
    };
    let edges = FocusGroup::new();
    assert_eq!(screen(edges).walk(&[RIGHT, RIGHT]), "B Right");
    assert_eq!(screen(edges.horizontal(FocusEdge::Stop)).walk(&[RIGHT, RIGHT, DOWN]), "B B Below");
    assert_eq!(screen(edges.horizontal(FocusEdge::Wrap)).walk(&[RIGHT, RIGHT, LEFT]), "B A B");
}

#[test]
fn a_group_is_searched_before_a_nearer_control_outside_it() {
    let group = stack()
        .anchor(Anchor::FILL)
        .focus_group(FocusGroup::new())
        .children((placed("A", 0.0, 0.0), placed("Far", 0.0, 300.0)));
    let mut game = showing(stack().size(400.0, 400.0).children((group, placed("Near", 0.0, 50.0))));
    assert_eq!(game.walk(&[DOWN]), "Far");
}

#[test]
fn a_group_can_remember_its_last_control() {
    // A X
    // B Y
    let tabs = menu(&["A", "B"]).focus_group(FocusGroup::new().remember());
    let mut game = showing(row().children((tabs, menu(&["X", "Y"]))));
    assert_eq!(game.walk(&[RIGHT, DOWN, LEFT]), "X Y A");
}

#[test]
fn a_grid_group_keeps_to_rows() {
    // 0 1 2
    // 3
    let cells = || grid(3).children(numbered(0..4));
    assert_eq!(showing(cells()).walk(&[DOWN, RIGHT]), "3 1");
    assert_eq!(
        showing(cells().focus_group(FocusGroup::new().grid())).walk(&[DOWN, RIGHT, UP, RIGHT, RIGHT, DOWN]),
        "3 3 0 1 2 3"
    );
}

#[test]
fn lost_focus_goes_to_the_control_now_in_its_place() {
    let ways: [fn(proscenium::Edit); 4] = [
        |row| row.remove().unwrap(),
        |mut row| _ = row.set_shown(false),
        |mut row| _ = row.set_enabled(false),
        |mut row| _ = row.set_focusable(false),
    ];
    for lose in ways {
        let mut game = showing(menu(&["A", "B", "C", "D"]));
        game.press(DOWN);
        lose(game.edit("B"));
        assert_eq!(game.focused(), Some("C"));
    }
}

#[test]
fn a_rebuilt_tab_can_be_focused_in_the_same_update() {
    let mut game = showing(
        column().children((item("Tab"), scroller().name("Page").height(150.0).children(numbered(0..20)))),
    );
    game.walk(&[DOWN; 15]);
    let mut page = game.edit("Page");
    let rows: Vec<_> = numbered(100..120).into_iter().collect();
    page.clear();
    let first = rows.into_iter().map(|row| page.append(row).unwrap()).collect::<Vec<_>>()[0];
    game.ui.edit(first).unwrap().focus();
    game.frame();
    assert_eq!(game.ui.player(PlayerId::ONE).focused(), Some(first.id()));
    assert!(game.rect("Page").encloses(game.rect("100")));
}

#[test]
fn focus_stays_in_a_dialog_and_returns_to_its_row_or_the_row_in_its_place() {
    for (delete, expected) in [(false, "3"), (true, "4")] {
        let mut game = showing(column().children(numbered(0..6)));
        game.walk(&[DOWN; 3]);
        let dialog = game.open(Layer::MODAL, row().children(["Yes", "No"].map(item)));
        assert!(!game.widget("3").state().contains(State::FOCUSED), "there is one highlight");
        assert_eq!(game.walk(&[UP, DOWN, LEFT, RIGHT, RIGHT, Key::Tab]), "Yes Yes Yes No No Yes");
        if delete {
            game.edit("3").remove().unwrap();
        }
        game.ui.close(dialog);
        assert_eq!(game.focused(), Some(expected));
    }
}

#[test]
fn focus_asked_for_on_a_covered_screen_waits_for_it() {
    let mut game = showing(menu(&["A", "B"]));
    let dialog = game.open(Layer::MODAL, item("Ok"));
    game.edit("B").focus();
    assert_eq!(game.focused(), Some("Ok"));
    assert!(game.widget("B").state().is_empty());
    game.ui.close(dialog);
    assert_eq!(game.focused(), Some("B"));
}

#[test]
fn a_resting_pointer_selects_nothing_and_a_moving_one_does() {
    let mut game = Harness::new(800, 600);
    game.move_pointer((60.0, 120.0));
    game.open(Layer::MENU, menu(&["Resume", "Options", "Quit"]).anchor(Anchor::TOP_LEFT));
    game.move_pointer((60.0, 120.0));
    assert_eq!(game.focused(), Some("Resume"));
    assert_eq!(game.walk(&[DOWN]), "Options");
    game.move_pointer((61.0, 120.0));
    assert_eq!(game.focused(), Some("Quit"));

    game.press(UP);
    assert!(game.widget("Quit").state().is_empty(), "there is one highlight");
    game.move_pointer((500.0, 500.0));
    assert_eq!(game.focused(), Some("Options"), "empty space keeps the selection");
}

#[test]
fn a_short_row_between_is_not_skipped_going_down_but_is_going_sideways() {
    let from = Rect::new(0.0, 0.0, 20.0, 20.0);
    let down = [Rect::new(0.0, 100.0, 20.0, 20.0), Rect::new(30.0, 30.0, 20.0, 20.0)];
    assert_eq!(best_in_direction(from, Direction::Down, &down), Some(1));
    let right = [Rect::new(100.0, 0.0, 20.0, 20.0), Rect::new(30.0, 30.0, 20.0, 20.0)];
    assert_eq!(best_in_direction(from, Direction::Right, &right), Some(0));
}

#[test]
fn geometry_ignores_the_order_of_candidates() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..500 {
        let mut rect = || {
            Rect::new(
                random.u8(..8).into(),
                random.u8(..8).into(),
                random.u8(1..3).into(),
                random.u8(1..3).into(),
            )
        };
        let (from, mut boxes): (_, Vec<_>) = (rect(), (0..12).map(|_| rect()).collect());
        for direction in Direction::ALL {
            let before = best_in_direction(from, direction, &boxes).map(|index| boxes[index]);
            random.shuffle(&mut boxes);
            assert_eq!(best_in_direction(from, direction, &boxes).map(|index| boxes[index]), before);
        }
    }
}

#[test]
fn a_labelled_row_is_aimed_at_as_a_whole() {
    let switch = |name| labelled("Label", toggle(false).name(name));
    let mut game = showing(column().width(600.0).children((switch("A"), item("B"), switch("C"))));
    assert_eq!(game.walk(&[DOWN, DOWN, UP, UP]), "B C B A");
}

#[test]
fn a_control_that_is_in_line_and_wholly_nearer_is_never_skipped() {
    let mut game = showing(column().width(600.0).gap(8.0).children((
        toggle(false).name("Sound"),
        text_field("").name("Name"),
        dropdown(["Low", "High"], 0).name("Mode").width(120.0),
    )));
    assert_eq!(game.walk(&[DOWN, DOWN]), "Name Mode");
    game.edit("Mode").focus();
    game.edit("Sound").focus();
    game.edit("Mode").focus();
    assert_eq!(game.walk(&[UP, UP]), "Name Sound");

    let tall = item("Tall").height(500.0);
    let mut game = showing(row().align(Align::Start).gap(4.0).children((
        item("A").width(20.0),
        tall.width(20.0),
        item("B"),
    )));
    assert_eq!(game.walk(&[RIGHT, RIGHT]), "Tall B");
}

#[test]
fn directions_follow_a_tilted_menus_own_axes() {
    let wide = |name| item(name).width(440.0);
    for degrees in [-30.0, -5.0, 5.0, 30.0] {
        let whole = column().gap(10.0).rotation(degrees).extend(["A", "B", "C"].map(wide));
        let each = column().gap(10.0).children((
            wide("A").rotation(degrees),
            wide("B").rotation(-degrees),
            wide("C"),
        ));
        for menu in [whole, each] {
            assert_eq!(
                showing(menu).walk(&[RIGHT, LEFT, DOWN, LEFT, RIGHT, DOWN]),
                "A A B B B C",
                "at {degrees}"
            );
        }
    }
    let on_its_side = menu(&["A", "B"]).rotation(-90.0);
    assert_eq!(showing(on_its_side).walk(&[DOWN, RIGHT]), "A B");
}

#[test]
fn the_way_back_is_forgotten_when_the_layout_has_changed_under_it() {
    type Change = fn(&mut Harness);
    let changes: [(Change, &str); 3] = [
        (|game| _ = game.edit("Menu").insert(2, item("New")), "New"),
        (|game| _ = game.edit("Off").set_enabled(true), "Off"),
        (|game| _ = game.edit("B").set_translation((0.0, 400.0)), "A"),
    ];
    for (change, expected) in changes {
        let mut game = showing(menu(&["A", "B", "Off", "C"]).name("Menu"));
        game.edit("Off").set_enabled(false);
        assert_eq!(game.walk(&[DOWN, DOWN]), "B C");
        change(&mut game);
        assert_eq!(game.walk(&[UP]), expected);
    }
}

#[test]
fn a_card_that_focus_has_lifted_a_little_past_a_control_still_leads_to_that() {
    let at = |name: &str, x: f32, y: f32| {
        button(name.to_owned()).size(150.0, 210.0).anchor(Anchor::TOP_LEFT).offset((x, y))
    };
    let card = at("Card", 100.0, 300.0).when(State::FOCUSED, Style::new().translation((0.0, -24.0)));
    let mut game = showing(stack().children((card, at("Enemy", 400.0, 70.0))));
    game.wait(0.5);
    game.press(PadButton::DPadUp);
    assert_eq!(game.focused(), Some("Enemy"));
}
