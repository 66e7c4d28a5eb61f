//! Surfaces that collapse, vanish or are given nonsense.

use proscenium::{
    Camera, Error, MeshHit, MouseButton, Surface, WorldAnchor, WorldId,
    glam::{Mat3, Mat4, Vec3},
    prelude::*,
    testing::{Harness, Monkey, Playable},
};

use super::{ahead, page, terminal};
use crate::{common::*, stage::*};

fn on_entity() -> Surface {
    ahead().anchor(WorldAnchor::entity(WorldId(1), Vec3::ZERO))
}

#[test]
fn a_degenerate_surface_shows_nothing_and_takes_nothing() {
    let nowhere = |_| Some(MeshHit { uv: Vec2::NAN, distance: f32::NAN });
    let surfaces = [
        ahead().width(0.0),
        ahead().width(f32::NAN),
        ahead().width(f32::INFINITY),
        ahead().anchor(Vec3::NAN),
        ahead().anchor(Vec3::ZERO),
        ahead().facing(Vec3::ZERO, Vec3::Y),
        ahead().facing(Vec3::Y, Vec3::Y),
        ahead().facing(Vec3::X, Vec3::Y).two_sided(true),
        ahead().mesh(nowhere).fixed_resolution(f32::NAN),
        on_entity(),
    ];
    for (index, surface) in surfaces.into_iter().enumerate() {
        let mut stage = Stage::new();
        let empty = stage.game.render();
        stage.things.entities.insert(1, Vec3::NEG_Z);
        stage.things.turns.insert(1, Mat3::ZERO);
        stage.put_up(surface, page(item("Open")));
        assert!(!stage.game.click_at((400.0, 300.0)).consumed, "surface {index}");
        assert_eq!(difference(&stage.game.render(), &empty), 0, "surface {index}");
    }
}

#[test]
fn any_size_gives_a_texture_within_the_limits() {
    for size in [Vec2::ZERO, Vec2::NAN, Vec2::splat(1e30), Vec2::new(1.0, 1e9)] {
        let mut stage = Stage::new();
        stage.game.ui.set_surface_budget(1 << 20);
        stage.put_up(ahead().size(size).anchor(Vec3::NEG_Z * 0.11), page(item("Open")));
        stage.game.render();
        assert!((1..6 << 20).contains(&stage.game.render_stats().surface_bytes), "{size}");
    }
}

#[test]
fn a_drag_ends_harmlessly_when_its_entity_vanishes_or_its_ray_runs_edge_on() {
    #[derive(Clone)]
    struct Level(f32);
    let mishaps: [fn(&mut Stage); 4] = [
        |stage| stage.things.entities.clear(),
        |stage| _ = stage.things.entities.insert(1, Vec3::NAN),
        |stage| _ = stage.things.turns.insert(1, Mat3::from_rotation_y(std::f32::consts::FRAC_PI_2)),
        |stage| stage.cameras[0].1 = Camera::new(Mat4::ZERO, Vec3::ZERO, Vec3::Y),
    ];
    for (mishap, is_engaged) in mishaps.into_iter().flat_map(|mishap| [(mishap, false), (mishap, true)]) {
        let mut stage = Stage::new();
        stage.things.entities.insert(1, Vec3::NEG_Z * 3.0);
        let surface = stage.put_up(on_entity(), page(slider(0.0..=1.0, 0.5).name("Level").on_change(Level)));
        if is_engaged {
            stage.game.ui.player(ONE).engage(surface);
        }
        stage.game.hover("Level");
        stage.game.hold(MouseButton::Left);
        mishap(&mut stage);
        stage.frame();
        stage.game.move_pointer((700.0, 300.0));
        assert!(stage.game.release(MouseButton::Left).consumed, "the press is still not the game's");
        assert!(stage.game.drain::<Level>().iter().all(|level| (level.0 - 0.5).abs() < 0.02));
    }
}

#[test]
fn a_surface_that_goes_closes_its_screens_and_frees_its_player() {
    let (mut stage, surface) = terminal(&["Open"]);
    let game = &mut stage.game;
    game.ui.player(ONE).engage(surface);
    game.ui.remove_surface(surface);
    assert_eq!(game.notices().pop(), Some((ONE, Notice::Disengaged(surface))));
    assert!(game.ui.player(ONE).gameplay_allowed() && game.ui.inspect().widgets == 0);

    let late = game.ui.open_on(surface, None, item("Late"));
    assert!(!game.ui.is_open(late) && !game.ui.player(ONE).engage(surface));
    assert!(matches!(game.ui.change_surface(surface, |it| it), Err(Error::StaleHandle)));
}

struct Wandering(Stage, [proscenium::SurfaceId; 2]);

impl Playable for Wandering {
    fn harness(&mut self) -> &mut Harness {
        &mut self.0.game
    }

    fn run_frame(&mut self, dt: std::time::Duration) {
        self.0.game.game_input();
        self.0.game.clicks();
        self.0.step(dt.as_secs_f32());
    }

    fn act(&mut self, seed: u64) {
        let (stage, surface) = (&mut self.0, self.1[(seed >> 8) as usize % 2]);
        let share = |shift: u32| (seed >> shift & 0xFF) as f32 / 128.0 - 1.0;
        match seed % 4 {
            0 => _ = stage.game.ui.player(ONE).engage(surface),
            1 => stage.things.wall_left_of = Some(share(16) * 3.0 - 2.0),
            _ => stage.turn_to(Vec3::new(share(16), 0.0, share(24) * 2.0), Vec3::new(share(32), 0.0, -1.0)),
        }
    }
}

#[test]
fn a_monkey_breaks_no_promise_among_surfaces() {
    let start = || {
        let mut stage = Stage::new();
        stage.game.ui.player(ONE).set_crosshair(proscenium::Crosshair::new(Action::CONFIRM));
        let surfaces = [-1.0, 1.0].map(|x| {
            let controls = (
                item("Open").tooltip("Tip"),
                dropdown(["One", "Two"], 0),
                text_field(""),
                slider(0.0..=1.0, 0.0),
            );
            stage.put_up(
                ahead().width(2.5).anchor(Vec3::new(x, 0.0, x * 0.2 - 3.0)),
                page(column().children(controls)),
            )
        });
        Wandering(stage, surfaces)
    };
    for seed in 0..seeds(3) {
        Monkey::new(seed).run(1500, start).unwrap_or_else(|failure| panic!("{failure}"));
    }
}
