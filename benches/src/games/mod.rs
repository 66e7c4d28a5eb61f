//! The scenes that real games have, and the game's side of each.

pub mod in_egui;
pub mod in_proscenium;
pub mod in_yakui;

use std::{collections::VecDeque, ops::Range, sync::LazyLock};

use proscenium::{Image, glam::Vec2};
use serde::Serialize;

use crate::{
    contender::Contender,
    scene::{Model, ROW, SCROLLER_HEIGHT, VIEWPORT},
};

const FEED_LINES: usize = 5;
const CHAT_LINES: usize = 1000;
pub const CHAT_WIDTH: f32 = 480.0;
const SCORES: usize = 2000;
/// How many rows of the scoreboard are in view in every toolkit. The score that changes is among them.
const SCORES_IN_VIEW: usize = 10;
pub const SCOREBOARD: [f32; 2] = [900.0, 700.0];
const RECORDS: u32 = 1000;
pub const ICON_SIDE: u32 = 256;
pub const TILE: f32 = 140.0;
pub const TILES_ACROSS: usize = (VIEWPORT[0] / TILE) as usize;
const ICON_STEP: f32 = 20.0;
pub const BOARD: f32 = 2400.0;
const BOARD_LINES: usize = 200;
pub const LINE_WIDTH: f32 = 3.0;
/// The moves that a mouse which reports 8,000 times a second makes in a frame.
pub const FAST_MOUSE: u32 = 133;
pub const LONG_LIST: u32 = 100_000;
const TABLE_STEP: f32 = 7.0;
pub const SKILLS: usize = 2000;
const SKILLS_ACROSS: usize = 50;
const SKILL_SPACING: f32 = 120.0;

#[derive(Clone, Copy, PartialEq)]
pub enum GameScene {
    /// Beside a grid of buttons that are all in view, a feed loses its first line and gains a new one.
    Feed,
    /// A plain scroller of wrapped lines loses its first, gains one and scrolls to it.
    Chat,
    /// One score changes among unsized rows, beside a detail pane.
    Scoreboard,
    /// Records that have not changed are handed to a bound list.
    SameData,
    /// A grid of different icons scrolls.
    Icons,
    /// A board of stroked lines zooms.
    Paths,
    /// A fast mouse sweeps over a grid of buttons.
    Hover,
    /// A list's bar is dragged, in this many moves a frame.
    Scrollbar(u32),
    /// A sorted table with this many rows of four cells scrolls.
    Table(u32),
    /// A board of labelled nodes, each with a line to another, pans.
    Pan,
}

#[derive(Serialize)]
pub struct Record {
    id: u32,
    name: String,
    level: u32,
    weight: f32,
    is_equipped: bool,
    rarity: &'static str,
}

/// A thousand different icons: discs with a soft edge.
pub static ICONS: LazyLock<Vec<Image>> = LazyLock::new(|| (0..1000).map(icon).collect());

fn icon(seed: u32) -> Image {
    let pixel = |index: u32| {
        let (x, y, radius) = (index % ICON_SIDE, index / ICON_SIDE, ICON_SIDE as f32 / 2.0);
        let inside = radius - Vec2::new(x as f32, y as f32).distance(Vec2::splat(radius));
        [(x + seed) as u8, (y + seed / 4) as u8, (seed * 29) as u8, (inside * 64.0) as u8]
    };
    let pixels = (0..ICON_SIDE * ICON_SIDE).flat_map(pixel).collect();
    Image::from_rgba(ICON_SIDE, ICON_SIDE, pixels).expect("the size is right")
}

/// What the game knows. Each scene uses only some of it.
#[derive(Default)]
pub struct GameState {
    /// The lines of the feed or the chat. Each step drops the first and adds one.
    pub lines: VecDeque<String>,
    pub names: Vec<String>,
    pub scores: Vec<String>,
    pub changed_score: usize,
    pub records: Vec<Record>,
    /// How far the icons or the table are scrolled.
    pub scroll: f32,
    /// The two ends of each line on the board.
    pub strokes: Vec<[Vec2; 2]>,
    pub zoom: f32,
    /// The point of the skill tree that is in the middle of the window.
    pub looks_at: Vec2,
    /// Where the pointer has been since the last frame.
    pub moves: Vec<Vec2>,
}

/// Where a node of the skill tree lies.
pub fn skill_place(index: usize) -> Vec2 {
    Vec2::new((index % SKILLS_ACROSS) as f32, (index / SKILLS_ACROSS) as f32) * SKILL_SPACING
}

/// Goes from 0 to `length` and back again as `distance` grows.
fn back_and_forth(distance: f32, length: f32) -> f32 {
    length - (distance % (2.0 * length) - length).abs()
}

fn random_line(scene: GameScene, random: &mut fastrand::Rng) -> String {
    let (one, other) = (random.u32(..100), random.u32(..100));
    match scene {
        GameScene::Feed => format!("Player {one} beat Player {other}"),
        _ => format!(
            "Player {one}: meet me at the north gate in {other} seconds, and bring all the potions that you can carry"
        ),
    }
}

impl GameState {
    pub fn new(scene: GameScene, random: &mut fastrand::Rng) -> Self {
        let mut state = Self { zoom: 1.0, ..Self::default() };
        match scene {
            GameScene::Feed => state.lines.extend((0..FEED_LINES).map(|_| random_line(scene, random))),
            GameScene::Chat => state.lines.extend((0..CHAT_LINES).map(|_| random_line(scene, random))),
            GameScene::Scoreboard => {
                state.names.extend((0..SCORES).map(|index| format!("Player {index}")));
                state.scores.extend((0..SCORES).map(|_| random.u32(..1000).to_string()));
            }
            GameScene::SameData => state.records.extend((0..RECORDS).map(|id| Record {
                id,
                name: format!("Item {id}"),
                level: random.u32(..60),
                weight: random.u32(..400) as f32 / 10.0,
                is_equipped: random.bool(),
                rarity: ["Common", "Rare", "Epic"][random.usize(..3)],
            })),
            GameScene::Paths => {
                let mut point = || Vec2::new(random.f32(), random.f32()) * BOARD;
                state.strokes.extend((0..BOARD_LINES).map(|_| [point(), point()]));
            }
            GameScene::Icons
            | GameScene::Hover
            | GameScene::Scrollbar(_)
            | GameScene::Table(_)
            | GameScene::Pan => {}
        }
        state
    }

    pub fn step(&mut self, scene: GameScene, frame: u32, random: &mut fastrand::Rng) {
        // The times of this frame's moves, in frames.
        let times = |count: u32| (1..=count).map(move |step| frame as f32 + step as f32 / count as f32);
        self.moves.clear();
        match scene {
            GameScene::Feed | GameScene::Chat => {
                self.lines.pop_front();
                self.lines.push_back(random_line(scene, random));
            }
            GameScene::Scoreboard => {
                self.changed_score = random.usize(..SCORES_IN_VIEW);
                self.scores[self.changed_score] = random.u32(..1000).to_string();
            }
            GameScene::SameData => {}
            GameScene::Icons => {
                let height = ICONS.len().div_ceil(TILES_ACROSS) as f32 * TILE;
                self.scroll = back_and_forth(frame as f32 * ICON_STEP, height - SCROLLER_HEIGHT);
            }
            GameScene::Table(rows) => {
                // It starts in the middle, and covers the same distance whatever its length.
                self.scroll =
                    rows as f32 / 2.0 * ROW[1] + back_and_forth(frame as f32 * TABLE_STEP, 400.0 * ROW[1]);
            }
            GameScene::Pan => {
                let middle = skill_place(SKILLS - 1) / 2.0;
                self.looks_at = (middle + Vec2::from_angle(frame as f32 * 0.01) * 1500.0).round();
            }
            GameScene::Paths => self.zoom = 0.5 + back_and_forth(frame as f32 * 0.01, 1.9),
            // Each move is one pixel across, and a little down.
            GameScene::Hover => self.moves.extend(times(FAST_MOUSE).map(|time| {
                Vec2::new(
                    back_and_forth(time * FAST_MOUSE as f32, VIEWPORT[0] - 1.0),
                    back_and_forth(time * 9.0, SCROLLER_HEIGHT - 1.0),
                )
            })),
            GameScene::Scrollbar(count) => {
                self.moves.extend(times(count).map(|time| Vec2::Y * back_and_forth(time * 8.0, 1000.0)))
            }
        }
    }

    /// The lines of icons that are in view.
    pub fn icon_lines(&self) -> Range<usize> {
        (self.scroll / TILE) as usize..((self.scroll + SCROLLER_HEIGHT) / TILE).ceil() as usize
    }

    /// Where a point of the board shows. The board's middle stays in the middle of the window.
    pub fn on_screen(&self, point: Vec2) -> Vec2 {
        (point - BOARD / 2.0) * self.zoom + Vec2::from(VIEWPORT) / 2.0
    }

    /// The fewest glyphs, icons or lines that any toolkit must draw, beside those of a grid.
    pub fn least_drawn(&self, scene: GameScene) -> usize {
        let letters = |text: &String| text.replace(' ', "").len();
        let window = proscenium::Rect::from_size(VIEWPORT.into());
        match scene {
            GameScene::Feed => self.lines.iter().map(letters).sum(),
            GameScene::Chat => self.lines.iter().rev().take(20).map(letters).sum(),
            GameScene::Scoreboard => {
                self.names.iter().chain(&self.scores).take(SCORES_IN_VIEW).map(letters).sum()
            }
            GameScene::SameData | GameScene::Scrollbar(_) => 20,
            GameScene::Icons => (self.icon_lines().len() - 2) * TILES_ACROSS,
            GameScene::Paths => self
                .strokes
                .iter()
                .filter(|[from, to]| window.contains(self.on_screen(from.midpoint(*to))))
                .count(),
            GameScene::Table(_) | GameScene::Pan => 200,
            GameScene::Hover => 0,
        }
    }
}

/// The peer of `data_same_1k`, which writes the records as JSON.
#[derive(Default)]
pub struct JsonWriter(Vec<u8>);

impl Contender for JsonWriter {
    fn frame(&mut self, model: &Model) {
        self.0 = serde_json::to_vec(&model.game.records).expect("records are plain data");
    }

    fn glyphs_drawn(&mut self) -> usize {
        self.0.len()
    }
}
