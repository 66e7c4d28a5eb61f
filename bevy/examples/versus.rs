//! Times Proscenium beside bevy_ui in one app, on three scenes of 1,000 buttons.
//!
//! A frame is timed from `First` until its commands are about to be submitted, with pipelining off and the GPU idle at its start.
//! The median time of a frame with no UI is taken off.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    render::{
        RenderApp,
        pipelined_rendering::PipelinedRenderingPlugin,
        renderer::{RenderDevice, RenderGraph, RenderGraphSystems},
    },
    window::PresentMode,
};
use bevy_proscenium::{ProsceniumPlugin, UiMut};
use proscenium::prelude as ours;

const COLUMNS: usize = 40;
const ROWS: usize = 25;
const CELL: Vec2 = Vec2::new(28.0, 28.0);
const FONT_SIZE: f32 = 11.0;
const FEED_LINES: usize = 5;
const WARM_UP_FRAMES: usize = 30;
const TIMED_FRAMES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Scene {
    Idle,
    OneLabel,
    Feed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Run {
    NoUi,
    Ours(Scene),
    Theirs(Scene),
}

const RUNS: [Run; 7] = [
    Run::NoUi,
    Run::Ours(Scene::Idle),
    Run::Ours(Scene::OneLabel),
    Run::Ours(Scene::Feed),
    Run::Theirs(Scene::Idle),
    Run::Theirs(Scene::OneLabel),
    Run::Theirs(Scene::Feed),
];

/// Both worlds have it.
#[derive(Resource, Clone, Default)]
struct Stopwatch(Arc<Mutex<Laps>>);

#[derive(Default)]
struct Laps {
    start: Option<Instant>,
    times: Vec<Duration>,
}

#[derive(Resource, Default)]
struct Progress {
    run: usize,
    frame: usize,
    /// The median of the run with no UI.
    baseline: Duration,
}

impl Progress {
    fn run(&self) -> Option<Run> {
        RUNS.get(self.run).copied()
    }

    /// The button that gets a new number in this frame.
    fn changed_button(&self) -> usize {
        self.frame * 37 % (COLUMNS * ROWS)
    }
}

fn feed_line(number: usize) -> String {
    format!("Player {} beat Player {}", number % 97, number % 89)
}

fn main() {
    let window = Window { present_mode: PresentMode::AutoNoVsync, ..default() };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .disable::<PipelinedRenderingPlugin>();
    let (mut app, stopwatch) = (App::new(), Stopwatch::default());
    app.add_plugins((plugins, ProsceniumPlugin))
        .insert_resource(stopwatch.clone())
        .init_resource::<Progress>()
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn((Camera2d, Msaa::Off)))
        .add_systems(First, start_lap)
        .add_systems(Update, (play_ours, play_theirs, advance).chain());
    let end_lap = end_lap.after(RenderGraphSystems::Render).before(RenderGraphSystems::Submit);
    app.sub_app_mut(RenderApp).insert_resource(stopwatch).add_systems(RenderGraph, end_lap);
    app.run();
}

fn start_lap(device: Res<RenderDevice>, stopwatch: Res<Stopwatch>) -> Result {
    device.poll(proscenium::wgpu::PollType::wait_indefinitely())?;
    stopwatch.0.lock().unwrap().start = Some(Instant::now());
    Ok(())
}

fn end_lap(stopwatch: Res<Stopwatch>) {
    let Laps { start, times } = &mut *stopwatch.0.lock().unwrap();
    times.extend(start.take().map(|start| start.elapsed()));
}

fn advance(mut progress: ResMut<Progress>, stopwatch: Res<Stopwatch>, mut exit: MessageWriter<AppExit>) {
    let Some(run) = progress.run() else {
        exit.write(AppExit::Success);
        return;
    };
    let times = &mut stopwatch.0.lock().unwrap().times;
    progress.frame += 1;
    if progress.frame == WARM_UP_FRAMES {
        times.clear();
    } else if progress.frame == WARM_UP_FRAMES + TIMED_FRAMES {
        times.sort();
        let median = times[times.len() / 2];
        if run == Run::NoUi {
            progress.baseline = median;
        }
        let over = median.as_micros() as i64 - progress.baseline.as_micros() as i64;
        println!("{run:?}: {} µs a frame, {over} more than with no UI", median.as_micros());
        *progress = Progress { run: progress.run + 1, frame: 0, ..*progress };
    }
}

struct OurScreen {
    screen: ours::ScreenId,
    buttons: Vec<ours::Handle<ours::Button>>,
    feed: ours::Handle<ours::Panel>,
}

fn play_ours(mut ui: UiMut, progress: Res<Progress>, mut open: Local<Option<OurScreen>>) -> Result {
    let Some(Run::Ours(scene)) = progress.run() else {
        open.take().into_iter().for_each(|open| ui.close(open.screen));
        return Ok(());
    };
    if open.is_none() {
        let cell = |index: usize| {
            ours::button(index.to_string())
                .name(format!("B{index}"))
                .size(CELL.x, CELL.y)
                .min_height(0.0)
                .padding(0.0)
                .font_size(FONT_SIZE)
        };
        let rows = (0..ROWS).map(|row| ours::row().extend((row * COLUMNS..(row + 1) * COLUMNS).map(cell)));
        let lines = (0..FEED_LINES).map(|line| ours::text(feed_line(line)).font_size(FONT_SIZE));
        let root = ours::row()
            .anchor(ours::Anchor::FILL)
            .children((ours::column().extend(rows), ours::column().name("Feed").extend(lines)));
        let screen = ui.player(ours::PlayerId::ONE).open(ours::Layer::GAME, root);
        let buttons = (0..COLUMNS * ROWS)
            .map(|index| ui.find(screen, &format!("B{index}")))
            .collect::<proscenium::Result<_>>()?;
        *open = Some(OurScreen { screen, buttons, feed: ui.find(screen, "Feed")? });
    }
    let Some(OurScreen { buttons, feed, .. }) = &*open else { return Ok(()) };
    match scene {
        Scene::Idle => {}
        Scene::OneLabel => {
            _ = ui.edit(buttons[progress.changed_button()])?.set_label(progress.frame.to_string())
        }
        Scene::Feed => {
            let first =
                ui.get(*feed).and_then(|feed| feed.children().next()).ok_or("the feed is empty")?.id();
            ui.edit(first)?.remove()?;
            ui.edit(*feed)?.append(ours::text(feed_line(progress.frame)).font_size(FONT_SIZE))?;
        }
    }
    Ok(())
}

struct TheirScreen {
    labels: Vec<Entity>,
    feed: Entity,
}

fn play_theirs(
    mut commands: Commands,
    progress: Res<Progress>,
    mut texts: Query<&mut Text>,
    children: Query<&Children>,
    mut open: Local<Option<TheirScreen>>,
) -> Result {
    let Some(Run::Theirs(scene)) = progress.run() else { return Ok(()) };
    let label =
        |words: String, parent| (Text::new(words), TextFont::from_font_size(FONT_SIZE), ChildOf(parent));
    let Some(TheirScreen { labels, feed }) = &*open else {
        let root = commands.spawn(Node::default()).id();
        let [grid, feed] = [(); 2].map(|()| {
            commands.spawn((Node { flex_direction: FlexDirection::Column, ..default() }, ChildOf(root))).id()
        });
        let rows: Vec<_> = (0..ROWS).map(|_| commands.spawn((Node::default(), ChildOf(grid))).id()).collect();
        let cell = Node {
            width: px(CELL.x),
            height: px(CELL.y),
            justify_content: JustifyContent::Center,
            align_items: AlignItems::Center,
            border_radius: BorderRadius::all(px(6)),
            ..default()
        };
        let mut add_button = |index: usize| {
            let button = commands
                .spawn((
                    cell.clone(),
                    BackgroundColor(Color::srgb(0.2, 0.2, 0.3)),
                    ChildOf(rows[index / COLUMNS]),
                ))
                .id();
            commands.spawn(label(index.to_string(), button)).id()
        };
        *open = Some(TheirScreen { labels: (0..COLUMNS * ROWS).map(&mut add_button).collect(), feed });
        (0..FEED_LINES).for_each(|line| _ = commands.spawn(label(feed_line(line), feed)));
        return Ok(());
    };
    match scene {
        Scene::Idle => {}
        Scene::OneLabel => texts.get_mut(labels[progress.changed_button()])?.0 = progress.frame.to_string(),
        Scene::Feed => {
            commands.entity(children.get(*feed)?[0]).despawn();
            commands.spawn(label(feed_line(progress.frame), *feed));
        }
    }
    Ok(())
}
