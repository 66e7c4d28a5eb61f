//! Target selection in a world, with a popup for each hit.
//!
//! Pick an orb with the arrows, Tab, a pad or the mouse. It prints `selected ID` and `confirmed ID`.

use proscenium::{
    Camera, Corners, Gradient, Marker, Popup, PopupClass, Shadow, WorldAnchor, WorldEvent, WorldFrame,
    WorldId, WorldSelection,
    glam::{Vec3, camera::rh},
    prelude::*,
};

const PLAYER: PlayerId = PlayerId::ONE;
/// From left to right, each with its depth and colour.
const ORBS: [(f32, u32); 5] =
    [(0.0, 0x5AD1FF), (-0.9, 0xFF6B81), (0.2, 0x7BE87B), (-0.7, 0xC79BFF), (0.1, 0xFF9F5A)];

fn ids() -> impl Iterator<Item = WorldId> {
    (1..=ORBS.len() as u64).map(WorldId)
}

fn position(WorldId(id): WorldId, time: f32) -> Option<Vec3> {
    let ((depth, _), place) = (ORBS.get(usize::try_from(id).ok()?.checked_sub(1)?)?, id as f32);
    Some(Vec3::new((place - 3.0) * 2.4, 1.0 + 0.1 * (time * 1.3 + place * 2.0).sin(), *depth))
}

fn camera(size: Vec2, time: f32) -> Camera {
    let eye = Vec3::new(0.8 * (time * 0.4).sin(), 4.5, 10.0);
    let projection = rh::proj::directx::perspective(0.8, size.x / size.y, 0.1, 100.0);
    Camera::new(projection * rh::view::look_at_mat4(eye, Vec3::Y, Vec3::Y), eye, Vec3::Y)
}

/// A game would draw its own. Here each is a marker.
fn orb(id: WorldId, color: Color) -> Marker {
    let ball = row()
        .anchor(Anchor::CENTER)
        .size(56.0, 56.0)
        .align(Align::Center)
        .justify(Justify::Center)
        .corner_radius(Corners::ROUND)
        .background(Gradient::vertical(color.mix(Color::WHITE, 0.45), color.mix(Color::BLACK, 0.25)))
        .shadow(Shadow::new(color.with_alpha(0.35), 28.0))
        .child(text(id.to_string()).font_size(24.0).font_weight(FontWeight::SEMIBOLD).color(Color::BLACK));
    Marker::new(id, ball).scale_with_distance(11.0, 0.5..=2.0)
}

fn main() -> proscenium::Result<()> {
    let mut ui = Ui::new();
    ui.set_scaling(Scaling::Fit(Vec2::new(1280.0, 720.0)));
    let mut theme = Theme::default();
    theme.extend(Look::WORLD_CURSOR, &Style::new().size(84.0, 84.0));
    ui.set_theme(theme);
    for (id, (_, color)) in ids().zip(ORBS) {
        ui.add_marker(PLAYER, orb(id, Color::hex(color)));
    }
    let targeting = Screen::new(text("Choose a target").look(Look::TITLE).anchor(Anchor::TOP).margin(56.0))
        .selection_mode(WorldSelection::entities(ids()).pointer_reach(36.0))
        .bind_action(ActionBinding::new(Action::CONFIRM, "Hit"))
        .closes_on_cancel(false)
        .action_bar();
    ui.player(PLAYER).open(Layer::GAME_MENU, targeting);

    let (damage, mut time) = (PopupClass::text("Damage").pop_scale(1.8).stack_height(0.4), 0.0);
    proscenium::run("World", ui, move |ui, cx| {
        time += cx.dt();
        for event in ui.drain::<WorldEvent>() {
            match event {
                WorldEvent::Selected(id) => println!("selected {id}"),
                WorldEvent::Confirmed(id) => {
                    println!("confirmed {id}");
                    let popup = Popup::new(&damage, WorldAnchor::entity(id, Vec3::Y * 0.7));
                    ui.show_popup(PLAYER, popup.text(format!("−{}", 10 + (time * 97.0) as u32 % 40)));
                }
                _ => {}
            }
        }
        let (camera, positions) = (camera(ui.size().as_vec2(), time), |id| position(id, time));
        ui.update_world(WorldFrame::new(cx.dt()).camera(PLAYER, camera).source(&positions));
        cx.request_frame();
        Ok(())
    })
}
