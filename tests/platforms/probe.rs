//! A small game for the rigs beside this file. It takes commands on its standard input, and prints `NAME VALUE` for each
//! event and whenever one of its facts changes. In a browser it takes them through `probe(command)`, and prints to the console.

use std::{collections::BTreeMap, sync::mpsc};

use proscenium::{App, CursorMode, Game, GameCx, InputEvent, Result, Rumble, View, WindowMode, prelude::*};

#[cfg(target_family = "wasm")]
macro_rules! println {
    ($($words:tt)*) => { web_sys::console::log_1(&format!($($words)*).into()) };
}

const JUMP: Action = Action::gameplay("Jump");
const AIM: Action = Action::gameplay("Aim");
const DROP: Action = Action::menu("Drop");
const WIDGETS: [&str; 5] = ["A", "B", "Name", "Other", "Jump"];

#[derive(Clone)]
struct Said(&'static str);

#[derive(Default)]
struct Probe {
    commands: Option<mpsc::Receiver<String>>,
    facts: BTreeMap<String, String>,
    menu: Option<ScreenId>,
    is_animating: bool,
    longest_frame: f32,
    frames: u64,
}

fn menu() -> Screen {
    let rows = panel().width(400.0).children((
        button("A").name("A").on_click(Said("A")),
        button("B").name("B").on_click(Said("B")),
        text_field("").name("Name").accessible_name("Name"),
        text_field("").name("Other").accessible_name("Other"),
        key_binding("Jump", JUMP).name("Jump"),
    ));
    Screen::new(rows)
        .closes_on_cancel(false)
        .bind_action(ActionBinding::unlisted(DROP).send(Said("tapped")))
        .bind_action(ActionBinding::unlisted(DROP).hold(30.0).send(Said("held")))
}

#[cfg(target_family = "wasm")]
fn read_commands(wake: impl Fn() + 'static) -> mpsc::Receiver<String> {
    use web_sys::{js_sys, wasm_bindgen::closure::Closure};
    let (sender, commands) = mpsc::channel();
    let hear = Closure::<dyn Fn(String)>::new(move |command| sender.send(command).map(|()| wake()).unwrap());
    js_sys::Reflect::set(&js_sys::global(), &"probe".into(), &hear.into_js_value()).unwrap();
    commands
}

#[cfg(not(target_family = "wasm"))]
fn read_commands(wake: impl Fn() + Send + 'static) -> mpsc::Receiver<String> {
    let (sender, commands) = mpsc::channel();
    std::thread::spawn(move || {
        std::io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line).map(|()| wake()))
    });
    commands
}

impl Probe {
    fn obey(&mut self, command: &str, ui: &mut Ui, cx: &mut GameCx) {
        match command.split(' ').collect::<Vec<_>>()[..] {
            ["menu"] => self.menu = Some(ui.player(PlayerId::ONE).open(Layer::MENU, menu())),
            ["play"] => self.menu.take().into_iter().for_each(|menu| ui.close(menu)),
            ["join"] => _ = ui.join(PlayerId::TWO),
            ["size", width, height] => {
                cx.set_video(cx.video().window_size([width, height].map(|side| side.parse().unwrap())))
            }
            ["fullscreen"] => cx.set_video(cx.video().mode(WindowMode::Fullscreen)),
            ["windowed"] => cx.set_video(cx.video().mode(WindowMode::Windowed)),
            ["vsync", state] => cx.set_video(cx.video().vsync(state == "on")),
            ["animate"] => self.is_animating = true,
            ["report"] => println!("report {} {}", self.frames, self.longest_frame),
            ["rumble"] => {
                ui.player(PlayerId::ONE).pads().for_each(|pad| cx.rumble(pad, Rumble::new(0.5, 0.25, 0.5)))
            }
            ["save", path] => {
                let saved = ui.player(PlayerId::ONE).bindings().save(path);
                println!("wrote {:?}", saved.map_err(|error| error.to_string()));
            }
            ["load", path] => {
                let loaded = ui.player(PlayerId::ONE).bindings_mut().load(path);
                println!("read {:?}", loaded.map_err(|error| error.to_string()));
            }
            ["panic"] => panic!("as it was told to"),
            ["quit"] => cx.exit(),
            _ => panic!("there is no command {command:?}"),
        }
    }

    fn state(&mut self, name: &str, value: String) {
        if self.facts.get(name) != Some(&value) {
            println!("{name} {value}");
            self.facts.insert(name.into(), value);
        }
    }

    fn state_widget(&mut self, name: &str, widget: View) {
        let middle = widget.pixel_rect().center().round();
        self.state(&format!("at.{name}"), format!("{} {}", middle.x, middle.y));
        if let Some(field) = widget.downcast::<TextField>() {
            self.state(&format!("text.{name}"), field.text().into());
        }
    }

    fn state_all(&mut self, ui: &mut Ui, cx: &GameCx) {
        for name in WIDGETS {
            if let Some(widget) = self.menu.and_then(|menu| ui.get(menu)?.find::<dyn Widget>(name).ok()) {
                self.state_widget(name, widget);
            }
        }
        let focused = ui.player(PlayerId::ONE).focused();
        self.state("focus", focused.and_then(|id| ui.get(id)?.name()).unwrap_or("-").into());
        self.state("typing", ui.text_input().is_some().to_string());
        self.state("size", format!("{} {}", ui.size().x, ui.size().y));
        self.state("scale", cx.window().map_or(1.0, |window| window.scale_factor()).to_string());
        self.state("mode", format!("{:?}", cx.video().mode));
        self.state("largest", cx.window_sizes().first().map_or("-".into(), ToString::to_string));
        self.state("backend", cx.gpu().map_or("-".into(), |gpu| gpu.adapter.get_info().backend.to_string()));
        self.state(
            "pads",
            format!(
                "{:?}",
                ui.inspect()
                    .players
                    .iter()
                    .map(|it| it.pads.iter().map(|pad| pad.0).collect())
                    .collect::<Vec<Vec<_>>>()
            ),
        );

        let player = ui.player(PlayerId::ONE);
        self.state("method", format!("{:?}", player.input().method));
        self.state("aiming", player.is_holding(AIM).to_string());
        self.state("legend.Q", player.bindings().legend(Key::KeyQ));
        self.state("jump", player.bindings().chords(JUMP).map(|chord| chord.to_string()).collect());
        self.state("rebinding", player.input().rebinding.is_some().to_string());
    }
}

impl Game for Probe {
    fn update(&mut self, ui: &mut Ui, cx: &mut GameCx) -> Result<()> {
        let commands: Vec<_> =
            self.commands.get_or_insert_with(|| read_commands(cx.waker())).try_iter().collect();
        self.frames += 1;
        self.longest_frame = self.longest_frame.max(cx.dt());
        for command in &commands {
            self.obey(command, ui, cx);
        }
        if self.is_animating || !commands.is_empty() {
            cx.request_frame();
        }
        ui.drain().for_each(|Said(words)| println!("said {words}"));
        ui.drain::<Notice>().for_each(|notice| println!("notice {notice:?}"));
        ui.drain_diagnostics().for_each(|diagnostic| println!("diagnostic {}", diagnostic.message));
        self.state_all(ui, cx);
        Ok(())
    }

    fn input(&mut self, _: &mut Ui, event: &InputEvent) {
        println!("input {event:?}");
    }

    fn exiting(&mut self, _: &mut Ui, cx: &mut GameCx) -> Result<()> {
        println!("exiting now");
        println!("saved {}", serde_json::to_string(&cx.video()).unwrap());
        Ok(())
    }
}

fn main() -> Result<()> {
    let mut ui = Ui::new();
    ui.bind(JUMP, Key::KeyJ).bind(AIM, PadButton::LeftTrigger).bind(DROP, Key::F5);
    ui.set_game_cursor(CursorMode::Captured);
    let probe = Probe { menu: Some(ui.player(PlayerId::ONE).open(Layer::MENU, menu())), ..Probe::default() };
    let mut app = App::new("Probe");
    if let Ok(video) = std::env::var("PROBE_VIDEO") {
        app = app.video(serde_json::from_str(&video).unwrap());
    }
    if let Some(recording) = std::env::args().nth(1) {
        app = app.record(recording);
    }
    app.run(ui, probe)
}
