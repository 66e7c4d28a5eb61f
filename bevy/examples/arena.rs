//! The plug-in with a 3D camera that has HDR and multisampling: a menu, a theme and translations from files, a marker on an
//! entity, and a surface in the world. Escape opens the menu, A and D move the entity, F2 splits the screen, F3 captures the mouse,
//! F4 shrinks the window, and F5 changes to a 2D camera in a part of the window.
//!
//! It prints `NAME VALUE` whenever one of its facts changes, for `tests/platforms/bevy.py`.

use std::collections::HashMap;

use bevy::{
    camera::{Hdr, Viewport},
    core_pipeline::tonemapping::Tonemapping,
    prelude::*,
    window::CursorOptions,
};
use bevy_proscenium::{AddUiMessage, PlayerCamera, ProsceniumPlugin, ToUi, UiFiles, UiMessage, UiMut};
use proscenium::{
    CursorMode, Language, Marker, Surface,
    prelude::{Anchor, CloseScreen, Layer, Notice, PlayerId, TextField, button, column, panel, text},
};

#[derive(Component)]
struct Hero;

#[derive(Clone)]
struct OpenGate;

fn main() {
    let window = Window { title: "Arena".into(), ..default() };
    App::new()
        .add_plugins((
            DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }),
            ProsceniumPlugin,
        ))
        .add_ui_message::<OpenGate>()
        .insert_resource(ClearColor(Color::srgb_u8(40, 90, 70)))
        .add_systems(Startup, (load_files, build_arena))
        .add_systems(Update, (open_menu, play, change_view, print_facts))
        .run();
}

fn load_files(mut files: ResMut<UiFiles>, mut ui: UiMut) -> Result {
    let german: Language = "de".parse()?;
    files.use_theme("theme.dui").add_translations(german, "de.ftl").load("menu.dui");
    ui.set_language(german);
    Ok(())
}

fn camera(player: PlayerId) -> impl Bundle {
    let camera = Camera { order: player.index() as isize, ..default() };
    (Camera3d::default(), camera, Hdr, Msaa::Sample4, Tonemapping::None, PlayerCamera(player))
}

fn build_arena(mut commands: Commands, mut ui: UiMut) {
    commands.spawn(camera(PlayerId::ONE));
    let hero = commands.spawn((Hero, Transform::from_xyz(0.0, 1.0, -6.0))).id();
    let red = proscenium::Color::rgb(1.0, 0.0, 0.0);
    ui.add_marker(PlayerId::ONE, Marker::new(hero.to_ui(), column().size(40.0, 40.0).background(red)));

    let wall =
        commands.spawn(Transform::from_xyz(0.0, -0.6, -3.0).with_rotation(Quat::from_rotation_y(0.4))).id();
    let terminal = ui.add_surface(
        Surface::new((320.0, 160.0), wall.to_ui()).width(1.4).facing(Vec3::Z.to_ui(), Vec3::Y.to_ui()),
    );
    let page = panel()
        .anchor(Anchor::FILL)
        .children((text("North gate"), button("Open").name("Open").on_click(OpenGate)));
    ui.open_on(terminal, Layer::MENU, page);
}

fn open_menu(mut ui: UiMut, mut files: ResMut<UiFiles>, mut notices: MessageReader<UiMessage<Notice>>) {
    for notice in notices.read().filter(|notice| notice.value == Notice::Menu) {
        if let Some(menu) = files.class("menu.dui") {
            ui.player(notice.player).open(Layer::MENU, &menu.on("Resume", CloseScreen));
        }
    }
}

fn play(
    keys: Res<ButtonInput<KeyCode>>,
    mut hero: Single<&mut Transform, With<Hero>>,
    mut ui: UiMut,
    mut commands: Commands,
) {
    hero.translation.x +=
        f32::from(keys.just_pressed(KeyCode::KeyD)) - f32::from(keys.just_pressed(KeyCode::KeyA));
    if keys.just_pressed(KeyCode::F2) && ui.players().len() == 1 {
        ui.join(PlayerId::TWO);
        commands.spawn(camera(PlayerId::TWO));
    }
    if keys.just_pressed(KeyCode::F3) {
        ui.set_game_cursor(CursorMode::Captured);
    }
}

fn change_view(
    keys: Res<ButtonInput<KeyCode>>,
    mut window: Single<&mut Window>,
    cameras: Query<Entity, With<Camera>>,
    mut commands: Commands,
) {
    if keys.just_pressed(KeyCode::F4) {
        window.resolution.set(640.0, 360.0);
    }
    if keys.just_pressed(KeyCode::F5) {
        cameras.iter().for_each(|camera| commands.entity(camera).despawn());
        let viewport = Viewport {
            physical_position: UVec2::new(640, 0),
            physical_size: UVec2::new(640, 720),
            ..default()
        };
        let zoomed =
            Projection::from(OrthographicProjection { scale: 0.005, ..OrthographicProjection::default_2d() });
        commands.spawn((Camera2d, Camera { viewport: Some(viewport), ..default() }, zoomed));
    }
}

fn print_facts(
    mut ui: UiMut,
    (keys, files): (Res<ButtonInput<KeyCode>>, Res<UiFiles>),
    (hero, cursor): (Single<&Transform, With<Hero>>, Single<&CursorOptions>),
    mut gates: MessageReader<UiMessage<OpenGate>>,
    mut known: Local<HashMap<&'static str, String>>,
) {
    gates.read().for_each(|_| println!("gate open"));
    let focused = ui.player(PlayerId::ONE).focused();
    let focused = focused.and_then(|id| ui.get(id));
    let gate = ui
        .visible_screens()
        .find_map(|screen| ui.get(screen)?.find::<proscenium::widgets::Button>("Open").ok());
    let gate = gate.map_or_else(default, |gate| gate.pixel_rect().center().round());
    let facts = [
        ("ready", files.is_ready().to_string()),
        ("focus", focused.and_then(|widget| widget.label().or(widget.name())).unwrap_or("-").into()),
        (
            "typed",
            focused
                .and_then(|widget| Some(widget.downcast::<TextField>()?.text().into()))
                .unwrap_or_default(),
        ),
        ("held", format!("{:?}", Vec::from_iter(keys.get_pressed()))),
        ("hero", hero.translation.x.to_string()),
        ("cursor", format!("{:?} {}", cursor.grab_mode, cursor.visible)),
        ("at.Open", format!("{} {}", gate.x, gate.y)),
    ];
    for (name, value) in facts {
        if known.insert(name, value.clone()).as_ref() != Some(&value) {
            println!("{name} {value}");
        }
    }
}
