//! Icons for each family of pads.

use glam::Vec2;

use super::icon::{Icon, Plate, facing};
use crate::{
    color::Color,
    geometry::Direction,
    input::{PadButton, PadFamily, Stick},
    paint::{Path, PathBuilder},
};

pub(super) fn button(button: PadButton, family: PadFamily) -> Icon {
    let named = |plate, [xbox, playstation, switch]: [&str; 3]| {
        Icon::new(plate).legend(match family {
            PadFamily::Xbox => xbox,
            PadFamily::Switch => switch,
            PadFamily::PlayStation | PadFamily::SteamDeck | PadFamily::Generic => playstation,
        })
    };
    let paddle = |xbox, others| named(Plate::Key, [xbox, others, others]);
    match button {
        PadButton::North => face(Direction::Up, family),
        PadButton::South => face(Direction::Down, family),
        PadButton::West => face(Direction::Left, family),
        PadButton::East => face(Direction::Right, family),
        PadButton::DPadUp => d_pad(Direction::Up),
        PadButton::DPadDown => d_pad(Direction::Down),
        PadButton::DPadLeft => d_pad(Direction::Left),
        PadButton::DPadRight => d_pad(Direction::Right),
        PadButton::LeftShoulder => named(Plate::LeftShoulder, ["LB", "L1", "L"]),
        PadButton::RightShoulder => named(Plate::RightShoulder, ["RB", "R1", "R"]),
        PadButton::LeftTrigger => named(Plate::Trigger, ["LT", "L2", "ZL"]),
        PadButton::RightTrigger => named(Plate::Trigger, ["RT", "R2", "ZR"]),
        PadButton::LeftStick => named(Plate::Round, ["LS", "L3", "LS"]),
        PadButton::RightStick => named(Plate::Round, ["RS", "R3", "RS"]),
        PadButton::LeftPaddle => paddle("P3", "L4"),
        PadButton::RightPaddle => paddle("P1", "R4"),
        PadButton::LeftLowerPaddle => paddle("P4", "L5"),
        PadButton::RightLowerPaddle => paddle("P2", "R5"),
        PadButton::Select => select(family),
        PadButton::Start => start(family),
        _ => button.as_stick().map_or_else(guide, |(stick, direction)| pushed(stick, direction)),
    }
}

fn face(place: Direction, family: PadFamily) -> Icon {
    let lettered = |letter, color| Icon::new(Plate::Face).legend(letter).tint(Color::hex(color));
    let drawn =
        |path: PathBuilder, color| Icon::new(Plate::Face).stroke(path.build(), 1.8).tint(Color::hex(color));
    let pen = Path::builder();
    match (family, place) {
        (PadFamily::Xbox, Direction::Up) => lettered("Y", 0xFFD54A),
        (PadFamily::Xbox, Direction::Down) => lettered("A", 0x7BDC6B),
        (PadFamily::Xbox, Direction::Left) => lettered("X", 0x62B4FF),
        (PadFamily::Xbox, Direction::Right) => lettered("B", 0xFF7468),
        (PadFamily::SteamDeck, _) => lettered(["Y", "A", "X", "B"][place as usize], 0xFFFFFF),
        (PadFamily::Switch, _) => lettered(["X", "B", "Y", "A"][place as usize], 0xFFFFFF),
        (PadFamily::PlayStation, Direction::Up) => {
            drawn(pen.lines([(0.0, -6.8), (6.2, 4.0), (-6.2, 4.0)]).close(), 0x55DDB5)
        }
        (PadFamily::PlayStation, Direction::Down) => {
            drawn(pen.lines([(-5.0, -5.0), (5.0, 5.0)]).lines([(5.0, -5.0), (-5.0, 5.0)]), 0x8FB4FF)
        }
        (PadFamily::PlayStation, Direction::Left) => drawn(square(pen, Vec2::ZERO, 5.0), 0xF09CDB),
        (PadFamily::PlayStation, Direction::Right) => drawn(pen.circle(Vec2::ZERO, 6.0), 0xFF7B7B),
        (PadFamily::Generic, _) => {
            let dot = |pen: PathBuilder, way: Direction| pen.circle(way.vector() * 8.0, 4.3);
            let others = Direction::ALL.into_iter().filter(|way| *way != place).fold(pen, dot).build();
            Icon::new(Plate::None).fill(others).faint(0.3).fill(dot(Path::builder(), place).build())
        }
    }
}

fn square(pen: PathBuilder, center: Vec2, half: f32) -> PathBuilder {
    pen.lines(
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|corner| center + Vec2::from(corner) * half),
    )
    .close()
}

fn d_pad(direction: Direction) -> Icon {
    let clockwise = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];
    let cross = Path::polygon(
        clockwise.into_iter().flat_map(|way| facing(way, [(-4.5, -12.5), (4.5, -12.5), (4.5, -4.5)])),
    );
    let arm = Path::polygon(facing(
        direction,
        [(-4.5, -12.5), (4.5, -12.5), (4.5, -4.5), (0.0, -1.0), (-4.5, -4.5)],
    ));
    Icon::new(Plate::None).fill(cross.clone()).faint(0.14).stroke(cross, 1.0).faint(0.5).fill(arm)
}

fn pushed(stick: Stick, direction: Direction) -> Icon {
    let cap = Path::builder().circle(Vec2::ZERO, 8.5).build();
    let arrow = Path::polygon(facing(direction, [(0.0, -14.5), (4.5, -10.0), (-4.5, -10.0)]));
    let letter = if stick == Stick::Left { "L" } else { "R" };
    Icon::new(Plate::None)
        .legend(letter)
        .fill(cap.clone())
        .faint(0.14)
        .stroke(cap, 1.0)
        .faint(0.5)
        .fill(arrow)
}

fn select(family: PadFamily) -> Icon {
    let (icon, pen) = (Icon::new(Plate::Round), Path::builder());
    match family {
        PadFamily::Xbox | PadFamily::SteamDeck => {
            let behind = [(-4.0, 2.5), (-5.5, 2.5), (-5.5, -5.5), (2.5, -5.5), (2.5, -4.0)];
            icon.stroke(square(pen, Vec2::splat(2.0), 3.5).lines(behind).build(), 1.2)
        }
        PadFamily::PlayStation => {
            let ray = |pen: PathBuilder, lean: f32| {
                pen.lines([(3.0 * lean, 4.0), (6.0 * lean, -5.0 + 1.5 * lean.abs())])
            };
            icon.stroke([-1.0, 0.0, 1.0].into_iter().fold(pen, ray).build(), 1.6)
        }
        PadFamily::Switch => icon.stroke(Path::polyline([(-5.0, 0.0), (5.0, 0.0)]), 2.0),
        PadFamily::Generic => icon.fill(Path::polygon([(-6.0, 0.0), (4.0, -5.5), (4.0, 5.5)])),
    }
}

fn start(family: PadFamily) -> Icon {
    let (icon, pen) = (Icon::new(Plate::Round), Path::builder());
    match family {
        PadFamily::Xbox | PadFamily::PlayStation | PadFamily::SteamDeck => {
            let lines = [-4.0, 0.0, 4.0].into_iter().fold(pen, |pen, y| pen.lines([(-5.0, y), (5.0, y)]));
            icon.stroke(lines.build(), 2.0)
        }
        PadFamily::Switch => {
            icon.stroke(pen.lines([(-5.0, 0.0), (5.0, 0.0)]).lines([(0.0, -5.0), (0.0, 5.0)]).build(), 2.0)
        }
        PadFamily::Generic => icon.fill(Path::polygon([(6.0, 0.0), (-4.0, -5.5), (-4.0, 5.5)])),
    }
}

fn guide() -> Icon {
    let house = [(0.0, -7.0), (7.0, 0.0), (5.0, 0.0), (5.0, 6.0), (-5.0, 6.0), (-5.0, 0.0), (-7.0, 0.0)];
    Icon::new(Plate::Round).fill(Path::polygon(house))
}

/// What a player would call a button whose icon has this legend.
pub(super) fn spoken(button: PadButton, family: PadFamily, legend: &str) -> String {
    match (button, family) {
        (PadButton::South, PadFamily::PlayStation) => "Cross".into(),
        (PadButton::East, PadFamily::PlayStation) => "Circle".into(),
        (PadButton::West, PadFamily::PlayStation) => "Square".into(),
        (PadButton::North, PadFamily::PlayStation) => "Triangle".into(),
        (PadButton::South | PadButton::East | PadButton::West | PadButton::North, _) if legend.is_empty() => {
            format!("{button:?} button")
        }
        _ if legend.is_empty() || button.as_stick().is_some() => {
            super::spaced(&format!("{button:?}")).replace("D Pad", "D-pad")
        }
        _ => legend.into(),
    }
}
