//! A picture of each control in each of its states.

use proscenium::{
    Chord, Flow, InputEvent, Modifiers, PadFamily, PlayerId, Rect, Split, TextKind, TouchPhase, prelude::*,
    testing::Harness,
};

use crate::common::*;

/// At rest, hovered, focused, pressed by Confirm, and disabled, side by side. Each column is a player's.
fn states(name: &str, height: u32, control: impl Fn() -> Element) {
    let mut game = Harness::new(1400, height);
    game.ui.set_split(Split::Off);
    game.ui.set_screen_keyboard(false);
    for index in 0..5 {
        let mut player = game.ui.player(PlayerId(index));
        player.set_viewport(Rect::new(f32::from(index) / 5.0, 0.0, 0.2, 1.0));
        let it = control().name(index.to_string()).enabled(index != 4).focusable(index > 1);
        let tree = stack().background(Color::hex(0x151A27)).child(it.anchor(Anchor::CENTER));
        player.open(Layer::MENU, Screen::new(tree));
    }
    game.ui.player(TWO).take_keyboard();
    game.hover("1");
    game.pad(0).connect(PadFamily::Xbox);
    game.ui.player(PlayerId(3)).take_pad(proscenium::PadId(0));
    game.hold(PadButton::South);
    game.wait(0.4);
    game.assert_snapshot(name);
}

#[test]
fn controls_in_each_state() {
    states("toggle_states", 56, || toggle(false).erase());
    states("checkbox_states", 56, || checkbox("Subtitles", true).erase());
    states("slider_states", 56, || {
        slider(0.0..=10.0, 4.0).needs_confirm(true).format(|it| it.to_string()).erase()
    });
    states("spin_box_states", 64, || spin_box(1.0..=9.0, 1.0).erase());
    states("picker_states", 64, || picker(["Low", "Medium", "High"], 0).erase());
    states("text_field_states", 64, || text_field("").placeholder("Your name").erase());
    states("hold_button_states", 72, || hold_button("Hold to erase").erase());
    states("key_binding_states", 72, || {
        key_binding("Use", Action::CONFIRM).waiting_label("Press a key…").width(264.0).erase()
    });
    states("dropdown_states", 300, || dropdown(["Windowed", "Borderless"], 1).erase());
    states("radial_menu_states", 270, || {
        radial_menu(["Bow", "Axe", "Net", "Key", "Map"]).size(250.0, 250.0).erase()
    });
}

#[test]
fn choices_progress_and_what_floats() {
    let bars = column().gap(12.0).width(200.0).children([0.0, 0.02, 0.5, 1.0].map(progress_bar));
    let upright = (
        progress_bar(0.3).direction(Direction::Up).size(10.0, 70.0).min_width(0.0),
        slider(0.0..=1.0, 0.7).direction(Direction::Up).height(80.0),
    );
    let rings = [0.0, 0.3, 0.85, 1.0].map(progress_ring);
    let pages = tabs()
        .page(
            "Choices",
            radio_group(["Story", "Normal", "Hard"], 1)
                .flow(Flow::Row)
                .gap(24.0)
                .margin([0.0, 36.0, 0.0, 0.0]),
        )
        .page("Hovered", "")
        .page("Disabled", "");
    let gauges = row().gap(24.0).align(Align::Center).children((bars, upright, rings));
    let mut game = Harness::new(760, 400);
    let card = panel().anchor(Anchor::BOTTOM).margin(16.0).children((pages, gauges));
    game.open(Layer::MENU, card);
    game.edit("Disabled").set_enabled(false);
    game.edit("Hovered").set_tooltip("A tooltip, under its widget.");
    game.hover("Hovered");
    game.ui.player(ONE).toast("Progress saved");
    game.wait(1.0);
    game.assert_snapshot("choices_and_progress");
}

#[test]
fn text_being_edited() {
    let mut game = Harness::new(900, 190);
    game.ui.set_split(Split::Off);
    let fields = [
        text_field("A line that is far too long for its field").erase(),
        text_field("Wren").erase(),
        text_field("open sesame").kind(TextKind::Password).erase(),
    ];
    for (index, field) in (0..).zip(fields) {
        let mut player = game.ui.player(PlayerId(index));
        player.set_viewport(Rect::new(0.0, f32::from(index) / 3.0, 0.4, 1.0 / 3.0)).open(Layer::MENU, field);
    }
    let poem = "One line\nAnd one that is long enough to wrap around at the edge of this field\n\nThen a gap\nAnd more\nAnd the end";
    game.ui
        .player(PlayerId(3))
        .set_viewport(Rect::new(0.4, 0.0, 0.6, 1.0))
        .open(Layer::MENU, text_field(poem).lines(5).width(420.0));
    let select = |key| Chord::new(Modifiers::SHIFT, key);
    let scripts: [&[Chord]; 4] = [
        &[Key::End.into(), select(LEFT), select(LEFT), select(LEFT)],
        &[Key::End.into()],
        &[LEFT.into(), select(RIGHT), select(RIGHT)],
        &[UP.into(), select(UP), select(UP), select(UP)],
    ];
    for (index, script) in (0..).zip(scripts) {
        game.ui.player(PlayerId(index)).take_keyboard();
        [Key::Enter.into()].iter().chain(script).for_each(|&chord| _ = game.press(chord));
        if index == 1 {
            game.send(InputEvent::Composition(" composing".into(), Some(1..4)));
        }
    }
    game.assert_snapshot("text_being_edited");
}

#[test]
fn a_drag_over_a_tile_grid() {
    let bind = |tile: &mut proscenium::Edit<Button>, &number: &u32| {
        tile.set_label(number.to_string())
            .set_draggable(Some(Draggable::new(number)))
            .set_on_drop(|from: u32| from);
    };
    let tiles = list((0..100_000).collect(), |it| *it, || button("").look(Look::SLOT), bind)
        .tiles(72.0, 60.0)
        .gap(8.0);
    let mut game = Harness::new(400, 260);
    game.open(Layer::MENU, tiles.name("Tiles").size(360.0, 230.0));
    crate::controls::edit::<List<u32>>(&mut game, "Tiles").set_position(680_020.0);
    game.touch(0, TouchPhase::Started, (70.0, 100.0));
    game.wait(0.5);
    game.touch(0, TouchPhase::Moved, (215.0, 150.0));
    game.assert_snapshot("drag_over_tiles");
}
