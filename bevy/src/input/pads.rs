//! Bevy's gamepads. What the UI consumes reaches the game as a button that is up, or a stick that is centred.

use bevy::{
    ecs::message::MessageCursor,
    input::gamepad::{
        GamepadConnection, RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent, RawGamepadEvent,
    },
    prelude::*,
};
use proscenium::{ButtonState, Input, InputEvent, Notice, PadAxis, PadButton, PadFamily, PadId, PadInfo, Ui};

use crate::{UiMessage, UiMut, UiSystems};

const BUTTONS: [(GamepadButton, PadButton); 17] = [
    (GamepadButton::South, PadButton::South),
    (GamepadButton::East, PadButton::East),
    (GamepadButton::North, PadButton::North),
    (GamepadButton::West, PadButton::West),
    (GamepadButton::LeftTrigger, PadButton::LeftShoulder),
    (GamepadButton::RightTrigger, PadButton::RightShoulder),
    (GamepadButton::LeftTrigger2, PadButton::LeftTrigger),
    (GamepadButton::RightTrigger2, PadButton::RightTrigger),
    (GamepadButton::Select, PadButton::Select),
    (GamepadButton::Start, PadButton::Start),
    (GamepadButton::Mode, PadButton::Guide),
    (GamepadButton::LeftThumb, PadButton::LeftStick),
    (GamepadButton::RightThumb, PadButton::RightStick),
    (GamepadButton::DPadUp, PadButton::DPadUp),
    (GamepadButton::DPadDown, PadButton::DPadDown),
    (GamepadButton::DPadLeft, PadButton::DPadLeft),
    (GamepadButton::DPadRight, PadButton::DPadRight),
];
const STICKS: [(GamepadAxis, PadAxis); 4] = [
    (GamepadAxis::LeftStickX, PadAxis::LeftX),
    (GamepadAxis::LeftStickY, PadAxis::LeftY),
    (GamepadAxis::RightStickX, PadAxis::RightX),
    (GamepadAxis::RightStickY, PadAxis::RightY),
];
/// To Bevy a trigger is a button with a value, and to the UI an axis.
const TRIGGERS: [(GamepadButton, PadAxis); 2] = [
    (GamepadButton::LeftTrigger2, PadAxis::LeftTrigger),
    (GamepadButton::RightTrigger2, PadAxis::RightTrigger),
];

fn ours<B: PartialEq, P: Copy>(table: &[(B, P)], bevys: B) -> Option<P> {
    table.iter().find(|(one, _)| *one == bevys).map(|(_, ours)| *ours)
}

fn bevys<B: Copy, P: PartialEq>(table: &[(B, P)], ours: P) -> Option<B> {
    table.iter().find(|(_, one)| *one == ours).map(|(bevys, _)| *bevys)
}

/// The UI's id for the entity of a `Gamepad`.
pub fn pad_id(gamepad: Entity) -> PadId {
    PadId(gamepad.index_u32() as usize)
}

/// How far the UI has read. It skips the events that [`let_go`] makes up.
#[derive(Resource, Default)]
struct Cursor(MessageCursor<RawGamepadEvent>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Cursor>().add_systems(
        PreUpdate,
        (hand_over.in_set(UiSystems::Update).before(crate::pass_time), let_go.in_set(super::LetGo)),
    );
}

fn hand_over(mut ui: UiMut, mut events: ResMut<Messages<RawGamepadEvent>>, mut cursor: ResMut<Cursor>) {
    for event in cursor.0.read_mut(&mut events) {
        match event {
            RawGamepadEvent::Connection(change) => {
                _ = ui.handle(&connection(pad_id(change.gamepad), &change.connection))
            }
            RawGamepadEvent::Button(RawGamepadButtonChangedEvent { gamepad, button, value }) => {
                let (pad, state) = (
                    pad_id(*gamepad),
                    if *value > 0.5 { ButtonState::Pressed } else { ButtonState::Released },
                );
                let as_axis = ours(&TRIGGERS, *button).map(|axis| InputEvent::PadAxis(pad, axis, *value));
                let as_button =
                    ours(&BUTTONS, *button).map(|button| InputEvent::PadButton(pad, button, state));
                offer(&mut ui, pad, as_axis.or(as_button), value);
            }
            RawGamepadEvent::Axis(RawGamepadAxisChangedEvent { gamepad, axis, value }) => {
                let pad = pad_id(*gamepad);
                offer(
                    &mut ui,
                    pad,
                    ours(&STICKS, *axis).map(|axis| InputEvent::PadAxis(pad, axis, *value)),
                    value,
                );
            }
        }
    }
}

/// Sets `value` to 0 if the UI consumes the event. Input that it has no name for is kept from a game that a menu blocks.
fn offer(ui: &mut Ui, pad: PadId, event: Option<InputEvent>, value: &mut f32) {
    let is_consumed = match event {
        Some(event) => ui.handle(&event).consumed,
        None => ui
            .player_of(&InputEvent::PadAxis(pad, PadAxis::LeftX, 0.0))
            .is_some_and(|player| !ui.player(player).gameplay_allowed()),
    };
    if is_consumed {
        *value = 0.0;
    }
}

fn connection(pad: PadId, connection: &GamepadConnection) -> InputEvent {
    match connection {
        GamepadConnection::Connected { name, vendor_id, product_id } => {
            let model = u128::from(vendor_id.unwrap_or(0)) << 16 | u128::from(product_id.unwrap_or(0));
            InputEvent::PadConnected(pad, PadInfo::new(PadFamily::detect(*vendor_id, name), model))
        }
        GamepadConnection::Disconnected => InputEvent::PadDisconnected(pad),
    }
}

/// Releases what the game holds when a menu takes a player's input.
fn let_go(
    mut ui: UiMut,
    mut notices: MessageReader<UiMessage<Notice>>,
    gamepads: Query<Entity, With<Gamepad>>,
    mut events: ResMut<Messages<RawGamepadEvent>>,
    mut cursor: ResMut<Cursor>,
) {
    for notice in notices.read() {
        let (button, axis) = match notice.value {
            Notice::LetGo(Input::Pad(button)) => (bevys(&BUTTONS, button), None),
            Notice::CenterAxis(axis) => (bevys(&TRIGGERS, axis), bevys(&STICKS, axis)),
            _ => continue,
        };
        let player = ui.player(notice.player);
        for gamepad in gamepads.iter().filter(|&gamepad| player.pads().any(|pad| pad == pad_id(gamepad))) {
            events.write_batch(
                button.map(|button| RawGamepadButtonChangedEvent::new(gamepad, button, 0.0).into()),
            );
            events.write_batch(axis.map(|axis| RawGamepadAxisChangedEvent::new(gamepad, axis, 0.0).into()));
        }
    }
    cursor.0.clear(&events);
}
