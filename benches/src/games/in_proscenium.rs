//! The games' scenes on Proscenium.

use std::collections::VecDeque;

use proscenium::{
    Assets, ButtonState, InputEvent, MouseButton, Path, Result, Scroll, markup::Library, prelude::*,
};

use super::*;
use crate::{
    ours::{grid_of_buttons, open_list, open_plainly},
    scene::{DT, FONT_SIZE, ROW},
};

const BAG: &str = "viewmodels { Bag Bag }
List {
    Width = 480  Height = 1075  RowHeight = 43
    each item in Bag.Items key item.Id { Button { Text <- item.Name } }
}";

/// Where the pointer takes hold of the thumb of the list's bar.
const ON_THE_THUMB: Vec2 = Vec2::new(ROW[0] - 6.0, 12.0);

/// The widgets that a scene changes.
pub enum Widgets {
    Lines {
        parent: WidgetId,
        lines: VecDeque<Handle<Text>>,
    },
    Scores(Vec<Handle<Text>>),
    Bag(ScreenId),
    Icons(Handle<List<usize>>),
    Board(WidgetId),
    Table(Handle<List<u32>>),
    Skills(Handle<PanZoom>),
    /// The pointer changes them, and its moves count from this point.
    Pointer(Vec2),
}

fn open_lines(ui: &mut Ui, tree: Element) -> Result<Widgets> {
    let screen = open_plainly(ui, tree);
    let parent = ui.get(screen).expect("it was just opened").find::<dyn Widget>("Lines")?;
    let lines = parent.children().filter_map(|line| Some(line.downcast::<Text>()?.handle())).collect();
    Ok(Widgets::Lines { parent: parent.id(), lines })
}

fn open_scoreboard(ui: &mut Ui, state: &GameState) -> Widgets {
    let rows = state.names.iter().zip(&state.scores).map(|(name, score)| {
        row().children((text(name.as_str()).grow(1.0), text(score.as_str()).name("Score"), button("Mute")))
    });
    let board = row().children((scroller().grow(1.0).extend(rows), "Details"));
    let screen = open_plainly(ui, panel().size(SCOREBOARD[0], SCOREBOARD[1]).child(board).erase());
    let all = ui.get(screen).expect("it was just opened").subtree();
    let scores = all.filter(|widget| widget.name() == Some("Score"));
    Widgets::Scores(scores.filter_map(|score| Some(score.downcast::<Text>()?.handle())).collect())
}

fn open_icons(ui: &mut Ui) -> Result<Widgets> {
    let indices = (0..ICONS.len()).collect();
    let tiles = list(
        indices,
        |index| *index,
        || image(ICONS[0].clone()),
        |tile, &index| _ = tile.set_source(ICONS[index].clone()),
    );
    let tiles =
        tiles.tiles(TILE, TILE).gap(0.0).padding(0.0).size(TILES_ACROSS as f32 * TILE, SCROLLER_HEIGHT);
    let screen = open_plainly(ui, tiles.name("Icons").erase());
    Ok(Widgets::Icons(ui.find(screen, "Icons")?))
}

fn open_board(ui: &mut Ui, state: &GameState) -> Result<Widgets> {
    let stroke = |&[from, to]: &[Vec2; 2]| {
        let corner = from.min(to) - LINE_WIDTH / 2.0;
        path(Path::polyline([from, to])).pen(LINE_WIDTH).shrink(0.0).anchor(Anchor::TOP_LEFT).offset(corner)
    };
    let board = stack().name("Board").size(BOARD, BOARD).translation((Vec2::from(VIEWPORT) - BOARD) / 2.0);
    let screen = open_plainly(ui, board.extend(state.strokes.iter().map(stroke)).erase());
    Ok(Widgets::Board(ui.find::<Panel>(screen, "Board")?.id()))
}

fn open_table(ui: &mut Ui, count: u32) -> Result<Widgets> {
    // The cells are as long in either table, so that each has as much to shape.
    let cells = |id: u32| {
        [
            format!("Item {:06}", id * 7),
            format!("{}", id % 60),
            format!("{}", id % 997),
            format!("{}", id % 13),
        ]
    };
    let build = || button([(); 4].map(|()| text(""))).look(Look::LIST_ROW);
    let bind = move |row: &mut proscenium::Edit<Button>, &id: &u32| {
        for (cell, words) in row.children().into_iter().zip(cells(id)) {
            _ = row.other(cell).map(|mut cell| _ = cell.set_property("text", words));
        }
    };
    let rows = list((0..count).collect(), |id| *id, build, bind).name("Rows").row_height(ROW[1]).gap(0.0);
    let headers = ["Name", "Level", "Price", "Weight"].map(|title| header(title).sort_key(title));
    let table = table(headers, rows.sort_keys(|&id, _| f64::from(id % 997).into())).sort_by("Price");
    let screen = open_plainly(ui, table.size(SCOREBOARD[0], SCROLLER_HEIGHT).erase());
    Ok(Widgets::Table(ui.find(screen, "Rows")?))
}

fn open_skills(ui: &mut Ui) -> Result<Widgets> {
    let lines = (1..SKILLS)
        .map(|index| line(skill_place(index.saturating_sub(SKILLS_ACROSS + index % 2)), skill_place(index)));
    let nodes = (0..SKILLS)
        .map(|index| button(index.to_string()).size(64.0, 43.0).padding(0.0).offset(skill_place(index)));
    let board = pan_zoom((lines.collect::<Vec<_>>(), nodes.collect::<Vec<_>>())).name("Skills");
    let screen = open_plainly(ui, board.size(VIEWPORT[0], VIEWPORT[1]).erase());
    Ok(Widgets::Skills(ui.find(screen, "Skills")?))
}

impl Widgets {
    pub fn open(ui: &mut Ui, scene: GameScene, model: &Model) -> Result<Self> {
        let state = &model.game;
        let lines = || state.lines.iter().map(String::as_str);
        match scene {
            GameScene::Feed => {
                let feed = column().name("Lines").anchor(Anchor::TOP_RIGHT).extend(lines());
                open_lines(ui, stack().children((grid_of_buttons(model), feed)).erase())
            }
            GameScene::Chat => {
                let chat = scroller().scroll(Scroll::Vertical).size(CHAT_WIDTH, SCROLLER_HEIGHT);
                open_lines(ui, chat.name("Lines").extend(lines()).erase())
            }
            GameScene::Scoreboard => Ok(open_scoreboard(ui, state)),
            GameScene::SameData => {
                let class = Library::new(Assets::embedded([("bag.dui", BAG)])).load("bag.dui")?;
                Ok(Self::Bag(
                    ui.player(PlayerId::ONE).open(Layer::MENU, class.instance().font_size(FONT_SIZE)),
                ))
            }
            GameScene::Icons => open_icons(ui),
            GameScene::Paths => open_board(ui, state),
            GameScene::Table(rows) => open_table(ui, rows),
            GameScene::Pan => open_skills(ui),
            GameScene::Hover => {
                open_plainly(ui, grid_of_buttons(model));
                Ok(Self::Pointer(Vec2::ZERO))
            }
            GameScene::Scrollbar(_) => {
                let list = open_list(ui, LONG_LIST)?;
                ui.update(Frame::new(DT));
                _ = ui.handle(&InputEvent::PointerMoved(ON_THE_THUMB));
                _ = ui.handle(&InputEvent::Mouse(MouseButton::Left, ButtonState::Pressed));
                _ = ui.handle(&InputEvent::PointerMoved(ON_THE_THUMB + Vec2::Y));
                assert!(
                    ui.get(list).is_some_and(|list| list.position() > 1000.0),
                    "the pointer has missed the bar"
                );
                Ok(Self::Pointer(ON_THE_THUMB))
            }
        }
    }

    pub fn change(&mut self, ui: &mut Ui, state: &GameState) -> Result<()> {
        match self {
            Self::Lines { parent, lines } => {
                ui.edit(lines.pop_front().expect("there are lines"))?.remove()?;
                let newest = ui.edit(*parent)?.append(state.lines[state.lines.len() - 1].as_str())?;
                ui.edit(newest)?.scroll_into_view();
                lines.push_back(newest);
            }
            Self::Scores(scores) => {
                ui.edit(scores[state.changed_score])?.set_text(state.scores[state.changed_score].as_str());
            }
            Self::Bag(screen) => _ = ui.edit(*screen)?.sync_data("Bag.Items", &state.records)?,
            Self::Icons(list) => _ = ui.edit(*list)?.set_position(state.scroll.into()),
            Self::Board(board) => _ = ui.edit(*board)?.set_scale(state.zoom),
            Self::Table(rows) => _ = ui.edit(*rows)?.set_position(state.scroll.into()),
            Self::Skills(board) => _ = ui.edit(*board)?.look_at(state.looks_at),
            Self::Pointer(origin) => {
                for &position in &state.moves {
                    assert!(ui.handle(&InputEvent::PointerMoved(*origin + position)).consumed);
                }
            }
        }
        Ok(())
    }
}
