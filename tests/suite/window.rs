//! The examples in a real window, with real keys and clicks. Each test has an X server of its own.

use std::{
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::mpsc,
    time::{Duration, Instant},
};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// `cargo test` builds the examples, but a run of this test binary alone does not.
fn example(name: &str) -> Command {
    let mut build = crate::common::cargo();
    build
        .args(["build", "--quiet", "--example", name])
        .args(cfg!(feature = "gamepad").then_some("--features=gamepad"))
        .args(cfg!(feature = "cli").then_some("--features=cli"))
        .args(cfg!(feature = "reload").then_some("--features=reload"))
        .args(cfg!(feature = "svg").then_some("--features=svg"))
        .args(cfg!(feature = "thai").then_some("--features=thai"))
        .args(cfg!(feature = "screen-reader").then_some("--features=screen-reader"));
    assert!(build.status().unwrap().success());
    let mut command =
        Command::new(PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("../debug/examples").join(name));
    command.env_remove("WAYLAND_DISPLAY").env_remove("DISPLAY");
    command
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Desktop {
    program: Process,
    lines: mpsc::Receiver<String>,
    display: String,
    window: String,
    _server: Process,
}

impl Desktop {
    fn run(name: &str, title: &str) -> Self {
        Self::launch(example(name), title)
    }

    fn launch(mut program: Command, title: &str) -> Self {
        program.env_remove("WAYLAND_DISPLAY").env("WINIT_X11_SCALE_FACTOR", "1");
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Process(server.expect("Xvfb is needed; `./dev test` installs it"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");

        let mut program = Process(program.env("DISPLAY", &display).stdout(Stdio::piped()).spawn().unwrap());
        let (output, (sender, lines)) = (BufReader::new(program.0.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });

        let mut desktop = Self { program, lines, display, window: String::new(), _server: server };
        desktop.window = desktop.xdotool(&format!("search --sync --onlyvisible --name {title}"));
        desktop.xdotool(&format!("windowfocus --sync {} sleep 0.5", desktop.window));
        desktop
    }

    fn xdotool(&self, script: &str) -> String {
        let mut command = Command::new("timeout");
        command
            .args([&PATIENCE.as_secs().to_string(), "xdotool"])
            // With the usual delay, a key can be down at the moment when the window asks which are.
            .args(script.replace("key ", "key --delay 0 ").split(' '))
            .env("DISPLAY", &self.display);
        let output = command.output().unwrap();
        assert!(output.status.success(), "xdotool {script}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    #[track_caller]
    fn expect(&self, script: &str, line: &str) {
        self.xdotool(script);
        assert_eq!(self.lines.recv_timeout(PATIENCE).as_deref(), Ok(line), "after {script}");
    }

    /// Repeats a script until the program has ended, which it must do with status 0.
    fn expect_exit(mut self, script: &str) {
        let start = Instant::now();
        while self.program.0.try_wait().unwrap().is_none() {
            assert!(start.elapsed() < PATIENCE, "it is still running");
            self.xdotool(script);
        }
        assert!(self.program.0.wait().unwrap().success());
    }
}

#[test]
fn the_minimal_menu_is_played_by_keys_and_clicks() {
    let desktop = Desktop::run("minimal", "Proscenium");
    // The pointer starts in the middle of the screen, on Options.
    desktop.expect("key Return", "Play");
    desktop.expect("key Escape Down space", "Options");
    desktop.expect("mousemove 640 300 click 1", "Play");
    desktop.expect("mousemove 20 20 click 1 key Tab Tab shift+Tab Return", "Options");

    desktop.xdotool(&format!("windowsize --sync {} 600 400", desktop.window));
    desktop.expect("key Up Return", "Play");
    desktop.expect("mousemove 300 260 click 1", "Quit");
    desktop.expect_exit("sleep 0.1");
}

#[test]
fn a_still_menu_is_not_woken() {
    let desktop = Desktop::run("minimal", "Proscenium");
    desktop.expect("key Down Return", "Options");
    // The first figure is the nanoseconds that the main thread has run.
    let schedule = || std::fs::read_to_string(format!("/proc/{}/schedstat", desktop.program.0.id())).unwrap();
    let (start, mut before) = (Instant::now(), String::new());
    while std::mem::replace(&mut before, schedule()) != before {
        assert!(start.elapsed() < PATIENCE, "it never sleeps for a whole second");
        desktop.xdotool("sleep 1");
    }
    desktop.expect("key Up Return", "Play");
    assert_ne!(schedule(), before);
}

#[test]
fn the_embedded_ui_turns_its_own_widget() {
    let desktop = Desktop::run("embed", "Embedded");
    desktop.expect("key Right", "Turn(75.0)");
    desktop.expect("key Down Return", "Quit");
    desktop.expect_exit("sleep 0.1");
}

#[test]
fn the_demo_is_left_through_its_quit_dialog() {
    // Quit on the title screen, and then Quit game. A click that comes during a transition does nothing, so the
    // script can start again at any point.
    let mut demo = example("demo");
    demo.arg("--guest");
    Desktop::launch(demo, "Shardkeeper")
        .expect_exit("mousemove 250 540 click 1 sleep 0.5 mousemove 757 410 click 1 sleep 0.5");
}

#[test]
fn two_players_share_one_keyboard() {
    let desktop = Desktop::run("split_screen", "Split");
    desktop.expect("key d Down space", "Player 1 chose Bard");
    desktop.expect("key Return", "Player 2 chose Druid");
    desktop.expect("sleep 2 key Down space Return sleep 2 key Left Return", "Player 2 bought Lantern");
    desktop.expect("key a space", "Player 1 bought Rope");
}

#[test]
fn targets_in_the_world_are_picked_by_keys_and_clicks() {
    let desktop = Desktop::run("world", "World");
    desktop.expect("sleep 0", "selected 1");
    desktop.expect("key Left Right", "selected 2");
    desktop.expect("key Return", "confirmed 2");
    desktop.expect("mousemove 641 368", "selected 3");
    desktop.expect("click 1", "confirmed 3");
}

#[test]
fn the_smoke_test_passes_its_own_walk() {
    let output = example("smoke_test").arg("--auto").output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    let passed = report.lines().filter(|line| line.starts_with("ok")).count();
    assert!(
        output.status.success() && passed > 50 && report.ends_with(&format!("\n{passed} passed, 0 failed\n")),
        "{report}"
    );
}

#[test]
fn a_window_outlives_its_device() {
    let desktop = Desktop::run("smoke_test", "Smoke");
    (0..2).for_each(|_| desktop.expect("key F9", "The device has been replaced."));
}

#[test]
fn with_no_display_the_demo_says_so_and_can_play_a_tour() {
    let refusal = example("demo").arg("--guest").output().unwrap();
    assert!(
        !refusal.status.success()
            && String::from_utf8_lossy(&refusal.stderr).contains("error: cannot open a window")
    );

    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("tour-{}", std::process::id()));
    assert!(example("demo").arg("--tour").arg(&folder).output().unwrap().status.success());
    assert!(std::fs::read_dir(&folder).unwrap().count() >= 5);
    std::fs::remove_dir_all(folder).unwrap();
}

#[test]
#[cfg(feature = "cli")]
fn the_designer_follows_saves_and_writes_what_is_typed() {
    let project = crate::editor::Project::new("Row A { }", &[]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_proscenium"));
    command.args(["design", "main.dui"]).current_dir(&project.0);
    let desktop = Desktop::launch(command, "designer");
    project.save("main.dui", "Column B { }");
    let start = Instant::now();
    while project.text() != "Column c { }" {
        assert!(start.elapsed() < PATIENCE, "it is still {}", project.text());
        desktop.xdotool("key F2 sleep 0.5 key ctrl+a c Return sleep 0.5");
    }
}
