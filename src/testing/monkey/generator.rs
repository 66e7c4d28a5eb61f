//! What a monkey does next.

use std::{collections::VecDeque, time::Duration};

use fastrand::Rng;
use glam::{UVec2, Vec2};

use crate::{
    input::{
        ButtonState, Finger, Input, InputEvent, Key, MouseButton, PadAxis, PadButton, PadFamily, PadId,
        PadInfo, PlayerId, TouchPhase, WheelDelta,
    },
    script::Step,
    testing::FRAME,
    ui::Ui,
};

const PADS: usize = 3;
/// With more down, it lets go of one first.
const MOST_HELD: usize = 4;
const TEXTS: [&str; 8] = ["a", "7", " ", "-0.5", "<b>{x}", "é\u{301}👩‍👩‍👧", "שלום\n", "\u{0}\u{202E}"];
const SIZES: [(u32, u32); 8] =
    [(1280, 720), (1280, 720), (1920, 1080), (800, 600), (360, 640), (3440, 1440), (1, 1), (0, 0)];

pub struct InputGenerator {
    random: Rng,
    /// The rest of a gesture.
    planned: VecDeque<Step>,
    /// The events that would let go of what is down.
    releases: Vec<InputEvent>,
}

fn event(input: Input, pad: PadId, state: ButtonState) -> InputEvent {
    match input {
        Input::Key(key) => InputEvent::Key(key, state),
        Input::Mouse(button) => InputEvent::Mouse(button, state),
        Input::Wheel(direction) => InputEvent::notch(direction, state),
        Input::Pad(button) => InputEvent::PadButton(pad, button, state),
    }
}

impl InputGenerator {
    pub fn new(seed: u64) -> Self {
        Self { random: Rng::with_seed(seed), planned: VecDeque::new(), releases: Vec::new() }
    }

    pub fn next(&mut self, ui: &Ui) -> Step {
        loop {
            match self.planned.pop_front() {
                Some(step) => return step,
                None => self.plan(ui),
            }
        }
    }

    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.random.usize(..all.len())]
    }

    fn send(&mut self, event: InputEvent) {
        self.planned.push_back(Step::Send(event));
    }

    /// Most presses are let go at once.
    fn begin(&mut self, start: InputEvent, end: InputEvent) {
        self.releases.retain(|it| *it != end);
        self.send(start);
        if self.random.u8(..5) == 0 { self.releases.push(end) } else { self.send(end) }
    }

    fn press(&mut self, input: Input, pad: PadId) {
        self.begin(event(input, pad, ButtonState::Pressed), event(input, pad, ButtonState::Released));
    }

    /// Mostly on a control, since those are small and far apart.
    fn point(&mut self, ui: &Ui) -> Vec2 {
        let (tree, share) = (&ui.coordinator.tree, Vec2::new(self.random.f32(), self.random.f32()));
        let layers = &ui.coordinator.composer.display.layers;
        let drawn = tree.roots.drawing_order.iter().rev().filter_map(|&root| layers.get(root));
        let drawn = drawn.map(|layer| layer.in_order().map(|id| layer[id].widget));
        let controls = drawn.map(|all| {
            all.filter(|&id| tree.nodes.get(id).is_some_and(|it| it.is_control())).collect::<Vec<_>>()
        });
        let control = controls.into_iter().find(|it| !it.is_empty()).and_then(|it| ui.get(self.pick(&it)));
        match control.filter(|_| self.random.u8(..4) > 0).map(|it| it.pixel_rect()) {
            Some(rect) => rect.min + share * rect.size(),
            None => (share * 1.1 - 0.05) * ui.size().as_vec2(),
        }
        .round()
    }

    /// A random input, and mostly one that means something.
    fn input(&mut self, ui: &Ui) -> Input {
        let bindings = &ui.settings().bindings;
        let bound: Vec<_> =
            bindings.all_actions().flat_map(|it| bindings.chords(it)).map(|it| it.input).collect();
        match self.random.u8(..10) {
            0 => self.pick(Key::ALL).into(),
            1 => self.pick(PadButton::ALL).into(),
            2 => self
                .pick(&[
                    Key::ShiftLeft,
                    Key::ControlLeft,
                    Key::Backspace,
                    Key::KeyA,
                    Key::KeyV,
                    Key::KeyZ,
                    Key::End,
                    Key::PageDown,
                ])
                .into(),
            _ if bound.is_empty() => Key::Enter.into(),
            _ => self.pick(&bound),
        }
    }

    fn plan(&mut self, ui: &Ui) {
        let pad = PadId(self.random.usize(..PADS).min(self.random.usize(..PADS)));
        let roll = if self.releases.len() >= MOST_HELD { 0 } else { self.random.u16(..1000) };
        match roll {
            0..120 if !self.releases.is_empty() => {
                let end = self.releases.swap_remove(self.random.usize(..self.releases.len()));
                self.send(end);
            }
            0..330 => self.planned.push_back(Step::Frame(FRAME)),
            330..400 => {
                let seconds = self.pick(&[0.0, 0.1, 0.1, 0.25, 0.25, 0.25, 1.0, 1.0, 3600.0]);
                self.planned.push_back(Step::Frame(Duration::from_secs_f64(seconds)));
            }
            400..660 => {
                let input = self.input(ui);
                self.press(input, pad);
            }
            660..830 => {
                let point = self.point(ui);
                self.send(InputEvent::PointerMoved(point));
                if roll < 770 {
                    self.press(if roll < 670 { MouseButton::Right } else { MouseButton::Left }.into(), pad);
                }
            }
            830..870 => self.touch(ui),
            870..895 => {
                let axis =
                    self.pick(&[PadAxis::LeftX, PadAxis::LeftY, PadAxis::RightY, PadAxis::RightTrigger]);
                let value = self.pick(&[-1.0, -0.4, 0.6, 1.0]);
                self.begin(InputEvent::PadAxis(pad, axis, value), InputEvent::PadAxis(pad, axis, 0.0));
            }
            895..915 => {
                let by = Vec2::new(0.0, self.pick(&[-30.0, -1.0, 1.0, 3.0]));
                self.send(if roll < 910 {
                    InputEvent::Wheel(WheelDelta::Lines(by))
                } else {
                    InputEvent::MouseMotion(by * 9.0)
                });
            }
            915..935 => {
                let text = self.pick(&TEXTS).to_owned();
                self.send(if roll < 930 {
                    InputEvent::Text(text)
                } else {
                    InputEvent::Composition(text, Some(0..1))
                });
            }
            935..980 => self.planned.push_back(Step::Act(self.random.u32(..).into())),
            _ => self.upset(ui, pad),
        }
    }

    fn touch(&mut self, ui: &Ui) {
        let (finger, point) = (Finger(self.random.u64(..3)), self.point(ui));
        let is_down =
            self.releases.iter().any(|it| matches!(it, InputEvent::Touch(own, ..) if *own == finger));
        let end = self.pick(&[TouchPhase::Ended, TouchPhase::Ended, TouchPhase::Cancelled]);
        match is_down {
            true => self.send(InputEvent::Touch(finger, TouchPhase::Moved, point)),
            false => self.begin(
                InputEvent::Touch(finger, TouchPhase::Started, point),
                InputEvent::Touch(finger, end, point),
            ),
        }
    }

    /// What the system does to a game.
    fn upset(&mut self, ui: &Ui, pad: PadId) {
        match self.random.u8(..7) {
            0 | 1 => {
                let size = UVec2::from(self.pick(&SIZES));
                self.planned.push_back(Step::Resize(size));
            }
            2 => {
                let scale = self.pick(&[1.0, 1.0, 1.25, 2.0]);
                self.planned.push_back(Step::ScaleFactor(scale));
            }
            3 => {
                let family = self.pick(&[PadFamily::Xbox, PadFamily::PlayStation, PadFamily::Switch]);
                self.send(InputEvent::PadConnected(pad, PadInfo::new(family, pad.0 as u128)));
            }
            4 => {
                self.releases.retain(|it| !matches!(it, InputEvent::PadButton(own, ..) | InputEvent::PadAxis(own, ..) if *own == pad));
                self.send(InputEvent::PadDisconnected(pad));
            }
            5 => self.send(InputEvent::PointerLeft),
            _ => {
                self.send(InputEvent::WindowFocus(false));
                self.releases.push(InputEvent::WindowFocus(true));
            }
        }
        // A chord of the game's may have given input away for good.
        if ui.coordinator.players.is_suspended(PlayerId::ONE)
            && !self.releases.contains(&InputEvent::WindowFocus(true))
        {
            self.releases.push(InputEvent::WindowFocus(true));
        }
    }
}
