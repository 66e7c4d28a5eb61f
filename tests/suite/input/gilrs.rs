use proscenium::{
    GilrsBridge, PadFamily, PadId,
    gilrs::{Axis, Button as Gilrs, EventType, GilrsBuilder},
    prelude::*,
    testing::Harness,
};

use crate::common::*;

fn bridge(game: &mut Harness) -> GilrsBridge {
    let bridge = GilrsBridge::new(&mut game.ui, &GilrsBuilder::new().build().unwrap());
    // The machine may have real pads.
    game.ui.inspect().players[0].pads.iter().for_each(|pad| game.pad(pad.0).disconnect());
    game.drain::<Notice>();
    bridge
}

/// Sends what gilrs does for a press and its release, and returns which of the four were consumed.
fn tap(game: &mut Harness, bridge: &mut GilrsBridge, button: Gilrs) -> [bool; 4] {
    let code = button.to_nec().unwrap();
    let events = [
        EventType::ButtonPressed(button, code),
        EventType::ButtonChanged(button, 1.0, code),
        EventType::ButtonReleased(button, code),
        EventType::ButtonChanged(button, 0.0, code),
    ];
    events.map(|event| bridge.on_pad_event(&mut game.ui, PadId(0), event).consumed)
}

#[test]
fn a_host_that_polls_gilrs_hears_which_events_were_consumed() {
    let mut game = showing(menu(&["A", "B", "C"]));
    let mut bridge = bridge(&mut game);
    tap(&mut game, &mut bridge, Gilrs::DPadDown);
    let stick = EventType::AxisChanged(Axis::LeftStickY, -1.0, Gilrs::South.to_nec().unwrap());
    assert!(bridge.on_pad_event(&mut game.ui, PadId(0), stick).consumed);
    tap(&mut game, &mut bridge, Gilrs::South);
    assert_eq!(game.clicks(), ["C"]);

    assert_eq!(tap(&mut game, &mut bridge, Gilrs::East), [true; 4], "it closes the menu");
    assert_eq!(tap(&mut game, &mut bridge, Gilrs::East), [false; 4]);
    bridge.on_pad_event(&mut game.ui, PadId(0), EventType::Disconnected);
    assert_eq!(game.drain::<Notice>(), [Notice::PadLost(PadId(0))]);
}

#[test]
fn shoulders_and_triggers_keep_their_places_and_act_once() {
    let (zoom, mut game) = (Action::menu("Zoom"), Harness::new(400, 300));
    game.ui.bind(zoom, PadButton::RightTrigger);
    let bound = |action: Action| ActionBinding::unlisted(action).send(Clicked(action.name().into()));
    game.open(
        Layer::MENU,
        Screen::new(item("A")).bind_action(bound(Action::NEXT_TAB)).bind_action(bound(zoom)),
    );
    let mut bridge = bridge(&mut game);
    tap(&mut game, &mut bridge, Gilrs::RightTrigger);
    tap(&mut game, &mut bridge, Gilrs::RightTrigger2);
    assert_eq!(game.clicks(), ["NextTab", "Zoom"]);
}

#[test]
fn a_trigger_is_held_until_it_passes_our_own_limit() {
    let (aim, mut game) = (Action::gameplay("Aim"), Harness::new(400, 300));
    game.ui.bind(aim, PadButton::LeftTrigger);
    let mut bridge = bridge(&mut game);
    let (trigger, code) = (Gilrs::LeftTrigger2, Gilrs::LeftTrigger2.to_nec().unwrap());
    let pulled_to = |value| EventType::ButtonChanged(trigger, value, code);
    let (pressed, released) =
        (EventType::ButtonPressed(trigger, code), EventType::ButtonReleased(trigger, code));
    let held =
        [pulled_to(0.6), pressed, pulled_to(0.9), released, pulled_to(0.6), pulled_to(0.1)].map(|event| {
            bridge.on_pad_event(&mut game.ui, PadId(0), event);
            game.ui.player(PlayerId::ONE).is_holding(aim)
        });
    assert_eq!(held, [true, true, true, true, true, false]);
}

#[test]
fn valves_pads_have_lettered_buttons() {
    assert_eq!(PadFamily::detect(Some(0x28DE), "Steam Virtual Gamepad"), PadFamily::Xbox);
    assert_eq!(PadFamily::detect(None, "Steam Deck"), PadFamily::SteamDeck);
}
