//! Screens and changes that a seed decides, for the property tests.

use fastrand::Rng;
use proscenium::{
    Assets, Edit, Flow, Scaling, Scroll, Shadow, View, Visibility, markup::Library, prelude::*,
    testing::Harness,
};

const WORDS: [&str; 5] = ["A", "Play", "Two words", "A longer label that may wrap", ""];
const WINDOWS: [(u32, u32); 4] = [(320, 240), (400, 200), (257, 301), (320, 300)];
const SCALES: [f32; 4] = [1.0, 1.25, 0.75, 1.5];
const CARD: &str = r#"
props { Text Title = "Card"  Bool Open = true  Data Tags }
Column Card {
    Padding = 3
    MaxWidth = 140
    Text { Text <- Title }
    if Open { Button { Text <- Title + "!" } } else { Text { Text = "Closed" } }
    Row { Wrap = true  Gap = 2  for tag in Tags key tag { Button { Text <- tag  Padding = 2 } } }
}"#;

/// What a generated screen may hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Mix {
    /// Only what looks the same however it got to its state.
    Repeatable,
    /// Also controls that keep a state of their own, and lists that guess the height of rows which they have not seen.
    Everything,
}

pub struct Generator {
    pub random: Rng,
    mix: Mix,
    card: Class,
}

impl Generator {
    pub fn new(seed: u64, mix: Mix) -> Self {
        let card = Library::new(Assets::embedded([("card.dui", CARD)])).load("card.dui").unwrap();
        Self { random: Rng::with_seed(seed), mix, card }
    }

    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.random.usize(..all.len())]
    }

    /// A multiple of a quarter.
    fn number(&mut self, most: f32) -> f32 {
        (self.random.f32() * most * 4.0).round() / 4.0
    }

    /// The root is named `Root`, and fills the window.
    pub fn screen(&mut self) -> Element<Panel> {
        let parts: Vec<_> = (0..6).map(|_| self.subtree(2)).collect();
        let rows: Vec<_> = (0..8).map(|_| self.leaf()).collect();
        let card = column().anchor(Anchor::CENTER).max_height(percent(60.0)).child(scroller().extend(rows));
        row().name("Root").wrap(true).anchor(Anchor::FILL).font_size(13.0).extend(parts).child(card)
    }

    fn subtree(&mut self, levels: u32) -> Element {
        if levels == 0 || self.random.u32(..8) < 3 {
            return self.leaf();
        }
        let container = match self.random.u32(..7) {
            0 => row().wrap(self.random.bool()).erase(),
            1 => grid(2).erase(),
            2 => stack().erase(),
            3 => scroller().size(130.0, 70.0).erase(),
            4 => column().width(percent(self.pick(&[25.0, 100.0 / 3.0, 50.0]))).erase(),
            5 => column().height(percent(50.0)).max_width(120.0).erase(),
            _ => column().erase(),
        };
        container.extend((0..self.random.u32(1..5)).map(|_| self.subtree(levels - 1)))
    }

    fn leaf(&mut self) -> Element {
        let words = self.pick(&WORDS);
        match self.random.u32(if self.mix == Mix::Repeatable { 0..8 } else { 0..17 }) {
            0 | 1 => text(words).erase(),
            2 | 3 => button(words).padding(4.0).erase(),
            4 => button(words).size(70.0, 30.0).padding(0.0).erase(),
            5 => button(words).width(percent(50.0)).max_height(percent(80.0)).padding(2.0).erase(),
            6 => self.list().erase(),
            7 => self.card.instance().name("Instance").with_data("Tags", self.tags()).erase(),
            8 => toggle(true).erase(),
            9 => slider(0.0..=9.0, 3.0).erase(),
            10 => text_field(words).erase(),
            11 => dropdown(WORDS, 0).erase(),
            12 => button(words)
                .padding(4.0)
                .children((popover((toggle(true), self.list())), tooltip(words)))
                .erase(),
            13 => {
                let submenu = menu_item("More").child(context_menu(WORDS.map(menu_item)));
                button(words).padding(4.0).child(context_menu((menu_item(words), submenu))).erase()
            }
            14 => {
                let rows = self.list().sort_keys(|&id, _| f64::from(id % 7).into());
                table(header(words).sort_key("rest"), rows).size(140.0, 110.0).erase()
            }
            15 => {
                let places = [(); 4].map(|()| Vec2::new(self.number(300.0), self.number(300.0)) - 150.0);
                let nodes = places.map(|place| button(words).padding(4.0).offset(place));
                pan_zoom((line(places[0], places[1]), nodes)).size(130.0, 90.0).padding(8.0).erase()
            }
            _ => self.shaped_list().erase(),
        }
    }

    /// Its rows differ in their state, so that a recycled one has something to blend.
    fn list(&mut self) -> Element<List<u32>> {
        let build = || button("").look(Look::LIST_ROW).padding(2.0).min_height(0.0).state_transition(0.2);
        let bind = |row: &mut Edit<Button>, id: &u32| {
            row.set_label(format!("{id} {}", WORDS[*id as usize % WORDS.len()]))
                .set_enabled(!id.is_multiple_of(3));
        };
        let rows = list(self.items(), |id| *id, build, bind).size(110.0, 75.0);
        match self.random.u32(..3) {
            0 => rows.tiles(45.0, 24.0),
            1 if self.mix == Mix::Everything => rows,
            _ => rows.row_height(22.0),
        }
    }

    fn shaped_list(&mut self) -> Element<List<u32>> {
        let rows = self.list().multi_select(self.random.bool());
        match self.random.u32(..5) {
            0 => rows.carousel(45.0, 40.0),
            1 => rows.tiles(45.0, 24.0).scroll(Scroll::Horizontal).snaps(true),
            2 => rows.sections(|id| WORDS[*id as usize % 3]),
            3 => rows.tree(|id| *id as usize % 3).indent(8.0),
            _ => rows.stick_to_end(true),
        }
    }

    fn items(&mut self) -> Vec<u32> {
        let count = self.pick(&[0, 2, 12, 500]);
        let mut items: Vec<_> = (0..count).filter(|_| self.random.u8(..4) > 0).collect();
        if self.random.u8(..3) == 0 {
            self.random.shuffle(&mut items);
        }
        items
    }

    fn tags(&mut self) -> Data {
        let mut tags: Vec<_> = WORDS[..3].iter().filter(|_| self.random.bool()).collect();
        self.random.shuffle(&mut tags);
        Data::of(&tags).unwrap()
    }

    /// Changes the window, or one widget below `root`.
    pub fn change(&mut self, game: &mut Harness, root: WidgetId) {
        let all = widgets_of_the_game(game.ui.get(root).unwrap());
        let [target, other] = [(); 2].map(|()| self.pick(&all));
        match self.random.u32(..12) {
            0 => {
                let (width, height) = self.pick(&WINDOWS);
                game.ui.resize(width, height);
            }
            1 => game.ui.set_scaling(Scaling::Fixed(self.pick(&SCALES))),
            2..5 => {
                for id in all {
                    self.change_data(game, id);
                }
            }
            _ if target == root => {}
            _ => self.change_widget(game, target, other),
        }
    }

    fn change_data(&mut self, game: &mut Harness, id: WidgetId) {
        let view = game.ui.get(id).unwrap();
        if let Some(list) = view.downcast::<List<u32>>().map(|it| it.handle()) {
            let mut list = game.ui.edit(list).unwrap();
            match self.random.bool() {
                true => list.set_items(self.items()),
                false => list.set_position(self.random.u32(..300).into()),
            };
        } else if view.name() == Some("Instance") {
            let mut instance = game.ui.edit(id).unwrap();
            match self.random.u32(..3) {
                0 => instance.set_data("Title", self.pick(&WORDS)),
                1 => instance.set_data("Open", self.random.bool()),
                _ => instance.set_data("Tags", self.tags()),
            }
            .unwrap();
        }
    }

    fn change_widget(&mut self, game: &mut Harness, target: WidgetId, other: WidgetId) {
        let (small, large) = (self.number(12.0), self.number(150.0));
        let color = Color::rgba(self.number(1.0), self.number(1.0), 0.5, self.number(1.0));
        let (flag, words) = (self.random.bool(), self.pick(&WORDS));
        let [is_open, is_other_open] =
            [target, other].map(|id| !makes_its_own_children(game.ui.get(id).unwrap()));
        let mut widget = game.ui.edit(target).unwrap();
        match self.random.u32(..28) {
            0 => _ = widget.set_width(large),
            1 => _ = widget.set_width(large).set_height(large / 2.0),
            2 => _ = widget.reset_property("width"),
            3 => _ = widget.set_padding(small).set_gap(small),
            4 => _ = widget.set_margin(small).set_grow(small),
            5 => _ = widget.set_shown(flag),
            6 => _ = widget.set_visibility(if flag { Visibility::Visible } else { Visibility::Hidden }),
            7 => _ = widget.set_anchor(flag.then_some(Anchor::BOTTOM_RIGHT)),
            8 => _ = widget.set_background(color).set_corner_radius(small),
            9 => _ = widget.set_shadow(Shadow::new(color, small)),
            10 => _ = widget.set_translation(if flag { Vec2::new(small, large - 60.0) } else { Vec2::ZERO }),
            11 => _ = widget.set_translation((if flag { 900.0 } else { 0.0 }, 0.0)),
            12 => _ = widget.set_rotation(if flag { small } else { 0.0 }),
            13 => _ = widget.set_scale(if flag { 0.5 + small / 8.0 } else { 1.0 }),
            14 => _ = widget.set_opacity(if flag { small / 12.0 } else { 1.0 }),
            15 => _ = widget.set_clip(flag),
            16 => _ = widget.set_scroll(Scroll::Vertical).set_max_height(40.0),
            17 => _ = widget.set_font_size(10.0 + small).set_color(color.with_alpha(1.0)),
            18 if is_open => _ = widget.set_flow(if flag { Flow::Row } else { Flow::Column }),
            19 if is_open => _ = widget.insert(self.random.usize(..3), self.subtree(1)),
            20 if is_other_open => _ = widget.move_to(other, 0),
            21 if widget.view().children().next().is_none() || !is_open => _ = widget.remove(),
            22 => _ = widget.set_width(percent(large / 1.5)),
            23 => _ = widget.set_height(percent(large / 1.5)),
            24 => _ = widget.set_max_width(large + 20.0).set_align_self(Align::Center),
            25 => _ = widget.set_enabled(flag),
            _ => _ = widget.set_property("text", words),
        }
    }
}

/// A list's rows, an instance's parts and a control's insides are not the game's to move.
fn makes_its_own_children(widget: View) -> bool {
    widget.name() == Some("Instance")
        || !["Panel", "Scroller", "Button", "Text"].contains(&widget.type_name())
}

/// `root` and the widgets below it that the game itself put there, in tree order.
pub fn widgets_of_the_game(root: View) -> Vec<WidgetId> {
    let children = root.children().filter(|_| !makes_its_own_children(root));
    [root.id()].into_iter().chain(children.flat_map(widgets_of_the_game)).collect()
}

/// Says so if two rows of a list lie on each other, as they would if one were still on its way from its last item's place.
pub fn check_rows(root: View) -> Result<(), String> {
    let is_upright = |it: &View| [*it].into_iter().chain(it.ancestors()).all(|it| it.style().rotation == 0.0);
    for list in root.subtree().filter(|it| it.downcast::<List<u32>>().is_some()).filter(is_upright) {
        let rows = list.subtree().filter(|it| it.look() == Some(Look::LIST_ROW) && it.is_shown());
        let rects: Vec<_> =
            rows.map(|it| it.rect()).filter(|rect| list.rect().contains(rect.center())).collect();
        for (index, rect) in rects.iter().enumerate() {
            let shared = |other: &&proscenium::Rect| {
                (rect.max.min(other.max) - rect.min.max(other.min)).min_element() > 1.0
            };
            if let Some(other) = rects[..index].iter().find(shared) {
                return Err(format!("two rows of a list overlap: {rect:?} and {other:?}"));
            }
        }
    }
    Ok(())
}
