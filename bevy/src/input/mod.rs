//! Input reaches the UI first, and only what that leaves reaches the game.
//!
//! Bevy cannot take a message out of a queue. So between two frames the game's queues are parked, and the window writes to
//! empty ones. Before the next frame the game's come back, and get the events that the UI has passed on.

mod pads;
#[cfg(feature = "picking")]
mod picking;
mod translator;

use bevy::{
    app::MainScheduleOrder,
    ecs::schedule::ScheduleLabel,
    input::{
        ButtonState, InputSystems,
        gamepad::gamepad_connection_system,
        keyboard::{KeyboardInput, keyboard_input_system},
        mouse::{MouseButtonInput, MouseMotion, MouseWheel, mouse_button_input_system},
        touch::{TouchPhase, touch_screen_input_system},
    },
    prelude::*,
    window::{PrimaryWindow, WindowEvent},
};
use proscenium::{Notice, Ui};

pub use pads::pad_id;
use translator::Translator;

use crate::{UiMessage, UiSystems};

/// Runs before `First`.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TakeInput;

/// Runs after `Last`.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct ParkInput;

/// In `PreUpdate`, after the UI's messages: the game is told to release what a menu has taken from it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct LetGo;

pub(crate) fn plugin(app: &mut App) {
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.insert_before(First, TakeInput);
    order.insert_after(Last, ParkInput);
    let before_bevy_reads = (UiSystems::Update, UiSystems::Messages, LetGo.after(UiSystems::Messages))
        .in_set(InputSystems)
        .before(keyboard_input_system)
        .before(mouse_button_input_system)
        .before(touch_screen_input_system)
        .before(gamepad_connection_system);
    app.init_resource::<Translator>()
        .init_resource::<Parked>()
        .init_resource::<HeldByGame>()
        .configure_sets(PreUpdate, before_bevy_reads)
        .add_systems(TakeInput, hand_over)
        .add_systems(ParkInput, park)
        .add_systems(PreUpdate, let_go.in_set(LetGo))
        .add_plugins(pads::plugin);
    #[cfg(feature = "picking")]
    app.add_plugins(picking::plugin);
}

/// Declares [`Parked`] with a queue for each kind of input that can be kept from the game.
macro_rules! parked_queues {
    ($($queue:ident: $kind:ident),*) => {
        /// The game's queues between two frames, and the empty ones during a frame.
        #[derive(Resource, Default)]
        struct Parked {
            /// The window writes each event here, in order, and also to the queue of its kind.
            all: Messages<WindowEvent>,
            $($queue: Messages<$kind>),*
        }

        impl Parked {
            fn swap(&mut self, world: &mut World) {
                std::mem::swap(&mut self.all, &mut world.resource_mut());
                $(std::mem::swap(&mut self.$queue, &mut world.resource_mut());)*
            }

            /// What has come, in order. Last comes what was written only to the queue of its kind, as by a test.
            fn drain(&mut self) -> Vec<WindowEvent> {
                let mut events: Vec<_> = self.all.drain().collect();
                $(
                    let known = events.iter().filter(|event| matches!(event, WindowEvent::$kind(_))).count();
                    events.extend(self.$queue.drain().skip(known).map(WindowEvent::$kind));
                )*
                events
            }
        }

        fn pass_on(event: WindowEvent, world: &mut World) {
            match &event {
                $(WindowEvent::$kind(input) => _ = world.write_message(input.clone()),)*
                _ => {}
            }
            world.write_message(event);
        }
    };
}

parked_queues!(keys: KeyboardInput, ime: Ime, buttons: MouseButtonInput, wheel: MouseWheel, motion: MouseMotion, touches: TouchInput);

fn park(world: &mut World) {
    world.resource_scope(|world, mut parked: Mut<Parked>| parked.swap(world));
}

pub(crate) fn hand_over(world: &mut World, primary: &mut QueryState<(Entity, &Window), With<PrimaryWindow>>) {
    let events = world.resource_scope(|world, mut parked: Mut<Parked>| {
        // Before the first frame nothing has been parked, and what has come lies in the queues that are swapped out now.
        parked.swap(world);
        parked.drain()
    });
    let window = primary
        .single(world)
        .ok()
        .map(|(entity, window)| translator::Target { entity, scale_factor: window.scale_factor() });
    world.resource_scope(|world, mut translator: Mut<Translator>| {
        for event in events {
            let is_consumed = window
                .is_some_and(|window| translator.offer(&event, window, &mut world.non_send_mut::<Ui>()));
            if world.resource_mut::<HeldByGame>().admits(&event, is_consumed) {
                pass_on(event, world);
            }
        }
    });
}

/// The release of each key, button and finger whose press the game has heard of.
#[derive(Resource, Default)]
struct HeldByGame(Vec<WindowEvent>);

impl HeldByGame {
    /// Whether the game is to get an event. It always gets the end of what it holds, so that nothing sticks.
    fn admits(&mut self, event: &WindowEvent, is_consumed: bool) -> bool {
        let Some(release) = release_of(event) else {
            // Picking must know where the pointer is, so that what it has left is no longer hovered.
            return !is_consumed
                || matches!(
                    event,
                    WindowEvent::CursorMoved(_) | WindowEvent::CursorLeft(_) | WindowEvent::WindowFocused(_)
                );
        };
        let known = self.0.iter().position(|held| is_same_input(held, event));
        let is_admitted = !is_consumed || (known.is_some() && is_release(event));
        if is_admitted {
            if let Some(index) = known {
                self.0.swap_remove(index);
            }
            self.0.extend((!is_release(event)).then_some(release));
        }
        is_admitted
    }
}

fn release_of(event: &WindowEvent) -> Option<WindowEvent> {
    let state = ButtonState::Released;
    match event {
        WindowEvent::KeyboardInput(key) => {
            Some(KeyboardInput { state, text: None, repeat: false, ..key.clone() }.into())
        }
        WindowEvent::MouseButtonInput(button) => Some(MouseButtonInput { state, ..*button }.into()),
        WindowEvent::TouchInput(touch) => Some(TouchInput { phase: TouchPhase::Canceled, ..*touch }.into()),
        _ => None,
    }
}

fn is_release(event: &WindowEvent) -> bool {
    match event {
        WindowEvent::KeyboardInput(KeyboardInput { state, .. })
        | WindowEvent::MouseButtonInput(MouseButtonInput { state, .. }) => !state.is_pressed(),
        WindowEvent::TouchInput(touch) => matches!(touch.phase, TouchPhase::Ended | TouchPhase::Canceled),
        _ => false,
    }
}

fn is_same_input(one: &WindowEvent, other: &WindowEvent) -> bool {
    match (one, other) {
        (WindowEvent::KeyboardInput(one), WindowEvent::KeyboardInput(other)) => {
            one.key_code == other.key_code
        }
        (WindowEvent::MouseButtonInput(one), WindowEvent::MouseButtonInput(other)) => {
            one.button == other.button
        }
        (WindowEvent::TouchInput(one), WindowEvent::TouchInput(other)) => one.id == other.id,
        _ => false,
    }
}

/// Releases what the game holds when a menu takes a player's input, so that their hero stops running.
fn let_go(world: &mut World, mut cursor: Local<bevy::ecs::message::MessageCursor<UiMessage<Notice>>>) {
    let notices: Vec<_> = cursor.read(world.resource()).map(|notice| notice.value.clone()).collect();
    for notice in notices {
        let is_named = |held: &mut WindowEvent| match (&notice, &*held) {
            (Notice::LetGoFinger(finger), WindowEvent::TouchInput(touch)) => finger.0 == touch.id,
            (Notice::LetGo(input), held) => translator::input_of(held) == Some(*input),
            _ => false,
        };
        let releases: Vec<_> = world.resource_mut::<HeldByGame>().0.extract_if(.., is_named).collect();
        releases.into_iter().for_each(|release| pass_on(release, world));
    }
}
