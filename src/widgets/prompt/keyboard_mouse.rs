//! Icons for the keyboard and the mouse.

use glam::Vec2;

use super::icon::{Icon, Plate, facing};
use crate::{
    geometry::Direction,
    input::{Key, MouseButton},
    paint::Path,
};

pub(super) fn key(key: Key, legend: &str) -> Icon {
    let direction = match key {
        Key::ArrowUp => Direction::Up,
        Key::ArrowDown => Direction::Down,
        Key::ArrowLeft => Direction::Left,
        Key::ArrowRight => Direction::Right,
        _ => return Icon::new(Plate::Key).legend(legend),
    };
    let shaft = Path::builder().lines(facing(direction, [(0.0, 5.5), (0.0, -5.5)]));
    let arrow = shaft.lines(facing(direction, [(-4.5, -1.0), (0.0, -5.5), (4.5, -1.0)]));
    Icon::new(Plate::Key).stroke(arrow.build(), 1.8)
}

pub(super) fn wheel(direction: Direction) -> Icon {
    let arrow = facing(direction, [(0.0, -3.5), (4.5, 2.5), (-4.5, 2.5)]).map(|point| point + Vec2::Y * 5.5);
    mouse(MouseButton::Middle).fill(Path::polygon(arrow))
}

pub(super) fn mouse(button: MouseButton) -> Icon {
    let body = (Path::builder().move_to((0.0, -12.0)))
        .cubic_to((5.5, -12.0), (8.5, -9.0), (8.5, -4.0))
        .line_to((8.5, 3.5))
        .cubic_to((8.5, 9.0), (5.0, 12.0), (0.0, 12.0))
        .cubic_to((-5.0, 12.0), (-8.5, 9.0), (-8.5, 3.5))
        .line_to((-8.5, -4.0))
        .cubic_to((-8.5, -9.0), (-5.5, -12.0), (0.0, -12.0))
        .close()
        .build();
    let seams = Path::builder().lines([(-8.0, -0.5), (8.0, -0.5)]).lines([(0.0, -11.5), (0.0, -1.0)]).build();
    let mouse = Icon::new(Plate::None)
        .fill(body.clone())
        .faint(0.14)
        .stroke(body, 1.2)
        .faint(0.7)
        .stroke(seams, 1.0)
        .faint(0.5);

    let half = |side: f32| {
        let top = Path::builder().move_to((0.0, -12.0)).cubic_to(
            (5.5 * side, -12.0),
            (8.5 * side, -9.0),
            (8.5 * side, -4.0),
        );
        top.line_to((8.5 * side, -0.5)).line_to((0.0, -0.5)).close().build()
    };
    let pointing = |side: f32| Path::polygon([(4.0 * side, 5.5), (-2.5 * side, 2.0), (-2.5 * side, 9.0)]);
    match button {
        MouseButton::Left => mouse.fill(half(-1.0)),
        MouseButton::Right => mouse.fill(half(1.0)),
        MouseButton::Middle => mouse.stroke(Path::polyline([(0.0, -8.0), (0.0, -4.0)]), 4.5),
        MouseButton::Back => mouse.fill(pointing(-1.0)),
        MouseButton::Forward => mouse.fill(pointing(1.0)),
    }
}
