//! The designer's icons, which are strokes.

use proscenium::{Path, Rect, prelude::*, widget::PaintCx};

#[derive(Clone, Copy, PartialEq)]
pub enum Glyph {
    Toward(Direction),
    Arrow(Direction),
    Undo,
    Redo,
    Plus,
    Minus,
    Fit,
    Cross,
    Copy,
    Bin,
    Play,
    Stop,
    Tick,
    More,
    Diamond,
    Clock,
    Pause,
    Eye,
    Lock,
    /// Two boxes that are lined up at this share of their length along an axis.
    Align {
        axis: usize,
        share: f32,
    },
    Distribute {
        axis: usize,
    },
}

impl Glyph {
    /// Its outline, in a square from -8 to 8.
    fn path(self) -> Path {
        let (lines, turned): (&[&[(f32, f32)]], _) = match self {
            Self::Toward(way) => (&[&[(-1.5, -3.5), (2.0, 0.0), (-1.5, 3.5)]], way.vector()),
            Self::Arrow(way) => {
                (&[&[(-4.5, 0.0), (4.5, 0.0)], &[(0.5, -4.0), (4.5, 0.0), (0.5, 4.0)]], way.vector())
            }
            Self::Undo | Self::Redo => {
                let at = |x: f32, y| Vec2::new(if self == Self::Undo { x } else { -x }, y);
                let head = Path::builder().lines([at(-2.5, -5.0), at(-5.5, -2.0), at(-2.5, 1.0)]);
                let shaft = head.move_to(at(-5.5, -2.0)).line_to(at(1.5, -2.0));
                return shaft
                    .cubic_to(at(6.5, -2.0), at(6.5, 5.0), at(1.5, 5.0))
                    .line_to(at(-1.0, 5.0))
                    .build();
            }
            Self::Plus => (&[&[(-4.5, 0.0), (4.5, 0.0)], &[(0.0, -4.5), (0.0, 4.5)]], Vec2::X),
            Self::Tick => (&[&[(-5.0, 0.5), (-1.5, 4.0), (5.0, -4.0)]], Vec2::X),
            Self::Minus => (&[&[(-4.5, 0.0), (4.5, 0.0)]], Vec2::X),
            Self::Cross => (&[&[(-3.0, -3.0), (3.0, 3.0)], &[(-3.0, 3.0), (3.0, -3.0)]], Vec2::X),
            Self::Fit => {
                let corner =
                    |(x, y): (f32, f32)| [(2.5 * x, 5.5 * y), (5.5 * x, 5.5 * y), (5.5 * x, 2.5 * y)];
                return [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]
                    .map(corner)
                    .into_iter()
                    .fold(Path::builder(), |path, it| path.lines(it))
                    .build();
            }
            Self::Copy => (
                &[
                    &[(-2.5, -2.5), (5.5, -2.5), (5.5, 5.5), (-2.5, 5.5), (-2.5, -2.5)],
                    &[(-5.5, 2.5), (-5.5, -5.5), (2.5, -5.5)],
                ],
                Vec2::X,
            ),
            Self::Bin => (
                &[
                    &[(-5.5, -3.5), (5.5, -3.5)],
                    &[(-2.0, -5.5), (2.0, -5.5)],
                    &[(-4.0, -3.5), (-3.5, 5.5), (3.5, 5.5), (4.0, -3.5)],
                ],
                Vec2::X,
            ),
            Self::More => {
                return [-4.0, 0.0, 4.0]
                    .into_iter()
                    .fold(Path::builder(), |path, x| path.circle((x, 0.0), 0.4))
                    .build();
            }
            Self::Diamond => return Path::polygon([(0.0, -4.0), (4.0, 0.0), (0.0, 4.0), (-4.0, 0.0)]),
            Self::Clock => {
                return Path::builder()
                    .circle((0.0, 0.0), 5.5)
                    .lines([(0.0, -3.0), (0.0, 0.0), (2.5, 1.5)])
                    .build();
            }
            Self::Pause => (&[&[(-2.5, -4.5), (-2.5, 4.5)], &[(2.5, -4.5), (2.5, 4.5)]], Vec2::X),
            Self::Eye => {
                let lids = Path::builder()
                    .move_to((-6.0, 0.0))
                    .quad_to((0.0, -7.5), (6.0, 0.0))
                    .quad_to((0.0, 7.5), (-6.0, 0.0));
                return lids.close().circle((0.0, 0.0), 1.3).build();
            }
            Self::Lock => {
                let body =
                    Path::builder().lines([(-4.0, -0.5), (4.0, -0.5), (4.0, 5.5), (-4.0, 5.5)]).close();
                return body.move_to((-2.5, -0.5)).cubic_to((-3.0, -7.0), (3.0, -7.0), (2.5, -0.5)).build();
            }
            Self::Align { axis, share } => {
                let edge = 11.0 * share - 5.5;
                let bar =
                    |length: f32, y: f32| [(edge - length * share, y), (edge + length * (1.0 - share), y)];
                return strokes(axis, [[(edge, -6.0), (edge, 6.0)], bar(10.0, -2.5), bar(6.0, 2.5)]);
            }
            Self::Distribute { axis } => {
                return strokes(
                    axis,
                    [[(-5.5, -5.5), (-5.5, 5.5)], [(0.0, -3.0), (0.0, 3.0)], [(5.5, -5.5), (5.5, 5.5)]],
                );
            }
            Self::Play => (&[&[(-3.5, -4.5), (4.5, 0.0), (-3.5, 4.5), (-3.5, -4.5)]], Vec2::X),
            Self::Stop => (&[&[(-4.5, -4.5), (4.5, -4.5), (4.5, 4.5), (-4.5, 4.5), (-4.5, -4.5)]], Vec2::X),
        };
        lines
            .iter()
            .fold(Path::builder(), |path, line| path.lines(line.iter().map(|&it| turned.rotate(it.into()))))
            .build()
    }
}

/// Straight lines that are drawn for the horizontal axis. For the other they are flipped over the diagonal.
fn strokes(axis: usize, lines: [[(f32, f32); 2]; 3]) -> Path {
    let along = |(x, y): (f32, f32)| if axis == 0 { (x, y) } else { (y, x) };
    lines.into_iter().fold(Path::builder(), |path, line| path.lines(line.map(along))).build()
}

pub struct Icon(Path);

impl Widget for Icon {
    fn paint(&mut self, cx: &mut PaintCx) {
        cx.stroke_path(
            &self.0,
            1.3,
            Rect::new(-8.0, -8.0, 16.0, 16.0),
            Rect::from_size(cx.size()),
            cx.style().color,
        );
    }
}

pub fn icon(glyph: Glyph) -> Element<Icon> {
    Element::new(Icon(glyph.path())).size(16.0, 16.0)
}
