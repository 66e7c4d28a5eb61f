//! The plug-in in an app with no window or GPU, played through Bevy's own messages.

use bevy::{
    input::{
        ButtonState, InputPlugin,
        gamepad::{
            GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
            RawGamepadButtonChangedEvent, RawGamepadEvent,
        },
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
        touch::TouchPhase,
    },
    picking::{
        DefaultPickingPlugins,
        backend::{HitData, PointerHits},
        hover::HoverMap,
        pointer::PointerId,
    },
    prelude::*,
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowEvent},
};
use bevy_proscenium::{AddUiMessage, ProsceniumPlugin, UiFiles, UiMessage};
use proscenium::{Ui, prelude as ours};

#[derive(Clone, Debug, PartialEq)]
struct Clicked;

#[derive(Resource, Default)]
struct Clicks(usize);

struct Game {
    app: App,
    window: Entity,
}

impl Game {
    fn new() -> Self {
        let mut app = App::new();
        app.add_plugins((
            MinimalPlugins,
            InputPlugin,
            WindowPlugin::default(),
            AssetPlugin::default(),
            DefaultPickingPlugins,
            ProsceniumPlugin,
        ))
        .add_ui_message::<Clicked>()
        .init_resource::<Clicks>()
        .insert_resource(TimeUpdateStrategy::ManualDuration(std::time::Duration::from_millis(100)))
        .add_systems(
            Update,
            |mut heard: MessageReader<UiMessage<Clicked>>, mut clicks: ResMut<Clicks>| {
                clicks.0 += heard.read().count()
            },
        );
        app.update();
        let window =
            app.world_mut().query_filtered::<Entity, With<PrimaryWindow>>().single(app.world()).unwrap();
        Self { app, window }
    }

    fn ui(&mut self) -> Mut<'_, Ui> {
        self.app.world_mut().non_send_mut()
    }

    fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    fn open(&mut self, layer: ours::Layer, screen: impl Into<ours::Screen>) -> ours::ScreenId {
        let screen = self.ui().player(ours::PlayerId::ONE).open(layer, screen);
        (0..6).for_each(|_| self.app.update());
        screen
    }

    /// Writes an event as Bevy's window does, and runs a frame.
    fn send<M: Message + Clone + Into<WindowEvent>>(&mut self, event: M) {
        self.app.world_mut().write_message(event.clone());
        self.app.world_mut().write_message::<WindowEvent>(event.into());
        self.app.update();
    }

    fn key(&self, key_code: KeyCode, state: ButtonState) -> KeyboardInput {
        KeyboardInput {
            key_code,
            logical_key: Key::Dead(None),
            state,
            text: None,
            repeat: false,
            window: self.window,
        }
    }

    fn pad(&mut self, event: impl Into<RawGamepadEvent>) {
        self.app.world_mut().write_message(event.into());
        self.app.update();
    }

    fn connect_pad(&mut self) -> Entity {
        let pad = self.app.world_mut().spawn_empty().id();
        let connection = GamepadConnection::Connected {
            name: "Xbox pad".into(),
            vendor_id: Some(0x045E),
            product_id: None,
        };
        self.app.world_mut().write_message(GamepadConnectionEvent::new(pad, connection.clone()));
        self.pad(GamepadConnectionEvent::new(pad, connection));
        pad
    }
}

/// A button of 200×200 in the window's top left corner.
fn corner_button() -> ours::Element<ours::Button> {
    ours::button("Press").name("Press").size(200.0, 200.0).anchor(ours::Anchor::TOP_LEFT).on_click(Clicked)
}

#[test]
fn a_menu_takes_the_keys_and_has_the_game_let_go_of_those_that_it_held() {
    let mut game = Game::new();
    game.send(game.key(KeyCode::KeyW, ButtonState::Pressed));
    assert!(game.get::<ButtonInput<KeyCode>>().just_pressed(KeyCode::KeyW));
    game.open(ours::Layer::MENU, corner_button());
    assert!(!game.get::<ButtonInput<KeyCode>>().pressed(KeyCode::KeyW));

    game.send(game.key(KeyCode::Enter, ButtonState::Pressed));
    assert_eq!(game.get::<ButtonInput<KeyCode>>().get_pressed().count(), 0);
    assert!(game.get::<Messages<KeyboardInput>>().is_empty());
    game.send(game.key(KeyCode::Enter, ButtonState::Released));
    assert_eq!(game.get::<Clicks>().0, 1);
}

#[test]
fn a_key_that_a_test_writes_to_its_own_queue_counts_once() {
    let mut game = Game::new();
    game.open(ours::Layer::MENU, corner_button());
    for state in [ButtonState::Pressed, ButtonState::Released] {
        let key = game.key(KeyCode::Enter, state);
        game.app.world_mut().write_message(key);
    }
    game.app.update();
    assert_eq!(game.get::<Clicks>().0, 1);
}

#[test]
fn a_pad_works_a_menu_and_is_at_rest_for_the_game_meanwhile() {
    let mut game = Game::new();
    let pad = game.connect_pad();
    let state = |game: &Game| {
        game.app
            .world()
            .get::<Gamepad>(pad)
            .map(|pad| (pad.left_stick().x, pad.pressed(GamepadButton::South)))
            .unwrap()
    };
    game.pad(RawGamepadAxisChangedEvent::new(pad, GamepadAxis::LeftStickX, 1.0));
    game.pad(RawGamepadButtonChangedEvent::new(pad, GamepadButton::South, 1.0));
    assert_eq!(state(&game), (1.0, true));
    game.open(ours::Layer::MENU, corner_button());
    assert_eq!(state(&game), (0.0, false));
    for value in [0.0, 1.0, 0.0] {
        game.pad(RawGamepadButtonChangedEvent::new(pad, GamepadButton::South, value));
        assert_eq!(state(&game), (0.0, false));
    }
    assert_eq!(game.get::<Clicks>().0, 1);
}

#[test]
fn a_hud_keeps_its_clicks_and_its_hover_from_picking() {
    let mut game = Game::new();
    let crate_in_scene = game.app.world_mut().spawn_empty().id();
    let hit_crate = move |mut hits: MessageWriter<PointerHits>| {
        hits.write(PointerHits::new(
            PointerId::Mouse,
            vec![(crate_in_scene, HitData::new(crate_in_scene, 1.0, None, None))],
            0.0,
        ));
    };
    game.app.add_systems(PreUpdate, hit_crate.in_set(bevy::picking::PickingSystems::Backend));
    game.open(ours::Layer::GAME, corner_button());
    let window = game.window;
    for (position, is_the_games) in
        [(Vec2::splat(600.0), true), (Vec2::splat(50.0), false), (Vec2::splat(500.0), true)]
    {
        game.send(CursorMoved { window, position, delta: None });
        game.send(MouseButtonInput { button: MouseButton::Left, state: ButtonState::Pressed, window });
        assert_eq!(game.get::<ButtonInput<MouseButton>>().pressed(MouseButton::Left), is_the_games);
        assert_eq!(game.get::<HoverMap>()[&PointerId::Mouse].contains_key(&crate_in_scene), is_the_games);
        game.send(MouseButtonInput { button: MouseButton::Left, state: ButtonState::Released, window });
    }
    assert_eq!(game.get::<Clicks>().0, 1);
}

#[test]
fn a_finger_goes_by_the_windows_scale() {
    let mut game = Game::new();
    let window = game.window;
    game.app.world_mut().get_mut::<Window>(window).unwrap().resolution.set_scale_factor_override(Some(2.0));
    game.open(ours::Layer::GAME, corner_button());
    let corner = {
        let ui = game.ui();
        let screen = ui.visible_screens().next().unwrap();
        ui.get(screen).unwrap().find::<ours::Button>("Press").unwrap().pixel_rect().max / 2.0
    };
    for (offset, is_the_games) in [(5.0, true), (-5.0, false)] {
        let touch = |phase| TouchInput {
            phase,
            position: Vec2::from_array(corner.into()) + offset,
            window,
            force: None,
            id: 1,
        };
        game.send(touch(TouchPhase::Started));
        assert_eq!(game.get::<Touches>().any_just_pressed(), is_the_games);
        game.send(touch(TouchPhase::Ended));
    }
    assert_eq!(game.get::<Clicks>().0, 1);
}

#[test]
fn an_ime_is_on_only_while_a_field_is_edited() {
    let mut game = Game::new();
    let screen =
        game.open(ours::Layer::MENU, ours::column().child(ours::text_field("").name("Name").width(200.0)));
    let (window, is_on) =
        (game.window, |game: &Game| game.app.world().get::<Window>(game.window).unwrap().ime_enabled);
    assert!(!is_on(&game));
    [ButtonState::Pressed, ButtonState::Released]
        .into_iter()
        .for_each(|state| game.send(game.key(KeyCode::Enter, state)));
    assert!(is_on(&game));
    game.send(Ime::Preedit { window, value: "にほ".into(), cursor: None });
    game.send(Ime::Preedit { window, value: String::new(), cursor: None });
    game.send(Ime::Commit { window, value: "日本".into() });
    let field = game.ui().find::<ours::TextField>(screen, "Name").unwrap();
    assert_eq!(game.ui().get(field).unwrap().text(), "日本");
    game.ui().close(screen);
    game.app.update();
    assert!(!is_on(&game));
}

#[test]
fn files_load_with_what_they_name_and_a_missing_one_holds_nothing_up() {
    let mut game = Game::new();
    let mut files = game.app.world_mut().resource_mut::<UiFiles>();
    files
        .load("menu.dui")
        .load("absent.dui")
        .load("../outside.dui")
        .add_font("absent.ttf")
        .add_font("de.ftl");
    assert!(files.class("menu.dui").is_none());
    let start = std::time::Instant::now();
    while !game.get::<UiFiles>().is_ready() {
        assert!(start.elapsed().as_secs() < 60, "the files never came");
        game.app.update();
    }
    let mut files = game.app.world_mut().resource_mut::<UiFiles>();
    assert!(files.class("menu.dui").is_some() && files.class("absent.dui").is_none());
}
