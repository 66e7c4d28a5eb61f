//! What templates, exits and glides look like, frame by frame.

use proscenium::{
    Assets, Image, Keyframes, MouseButton, Offscreen, ReadingDirection, ScreenClass, Timeline,
    markup::Library,
    prelude::*,
    testing::{Harness, with_gpu},
};

use crate::common::*;

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const WHITE: [u8; 3] = [255; 3];
const NOTHING: [u8; 3] = [0; 3];

const THEME: &str = "
look Button { Color = #FFF  when Focused { Color = #FFF }  Column { Background = #F00  when Control.Focused { Background = #0F0 } } }
look Slider { Row { Background = #F00  Column { Width <- percent(Share * 100)  Background = #0F0 } } }
look ProgressBar { Row { Column { Width <- percent(Share * 100)  Background = #0F0 } } }
look TextField { Column { Background = #F00 } }
look Scroller { Padding = 0  Column { Background = #F00 } }";

/// A game whose renderer is kept from frame to frame.
struct Stage {
    game: Harness,
    camera: Offscreen,
}

impl Stage {
    fn new(tree: Element<impl Widget>) -> Self {
        let mut game = Harness::new(300, 200);
        game.open(Layer::MENU, Screen::new(stack().child(tree)).backdrop(false));

        game.finish_animations();
        Self { game, camera: with_gpu(|gpu| Offscreen::new(gpu).unwrap()) }
    }

    fn themed(tree: Element<impl Widget>) -> Self {
        let theme = Library::new(Assets::embedded([("theme.dui", THEME)])).load_theme("theme.dui").unwrap();
        Self::new(tree.anchor(Anchor::TOP_LEFT).theme(theme))
    }

    fn draw(&mut self) -> Image {
        self.camera.render_over(&mut self.game.ui, |canvas| canvas.clear(Color::BLACK)).unwrap()
    }

    fn at<const N: usize>(&mut self, points: [(u32, u32); N]) -> [[u8; 3]; N] {
        let picture = self.draw();
        points.map(|(x, y)| picture.pixel(x, y).unwrap()[..3].try_into().unwrap())
    }

    fn count(&mut self, color: [u8; 3]) -> usize {
        self.draw().as_bytes().chunks(4).filter(|pixel| pixel[..3] == color).count()
    }
}

#[test]
fn a_template_replaces_the_box_and_follows_its_state_and_size() {
    let mut stage = Stage::themed(menu(&["A", "B"]));
    assert_eq!(stage.at([(0, 0), (0, 50), (122, 20)]), [GREEN, RED, NOTHING]);
    assert!(stage.count(WHITE) > 10);
    stage.game.press(DOWN);
    stage.game.edit("B").set_width(200.0);
    assert_eq!(stage.at([(0, 0), (0, 50), (199, 89)]), [RED, GREEN, GREEN]);
    stage.game.edit("B").set_template(None);
    stage.game.edit("A").remove().unwrap();
    assert_eq!(stage.count(RED) + stage.count(GREEN), 0);
}

#[test]
fn a_sliders_template_follows_its_value_and_is_mirrored() {
    let mut stage =
        Stage::themed(column().child(slider(10.0..=20.0, 12.5).name("Volume").step(5.0).width(200.0)));
    assert_eq!(stage.at([(49, 5), (50, 5)]), [GREEN, RED]);
    assert_eq!(stage.count(WHITE), 0);
    stage.game.press(Key::End);
    assert_eq!(stage.count(RED), 0);
    stage
        .game
        .edit("Volume")
        .set_reading_direction(ReadingDirection::RightToLeft)
        .set_property("value", 12.5)
        .unwrap();
    assert_eq!(stage.at([(149, 5), (150, 5)]), [RED, GREEN]);
}

#[test]
fn a_marquee_moves_its_template() {
    let mut stage = Stage::themed(column().child(progress_bar(0.0).name("Wait").width(200.0)));
    stage.game.edit("Wait").set_property("marquee", true).unwrap();
    let lengths = [0; 3].map(|_| {
        stage.game.wait(0.5);
        stage.count(GREEN)
    });
    assert!(lengths[0] != lengths[1] && lengths[1] != lengths[2], "{lengths:?}");
}

#[test]
fn a_fields_text_lies_over_its_template_and_a_scrollers_template_stays_put() {
    let mut stage =
        Stage::themed(column().child(text_field("HHH").width(200.0).color(Color::WHITE).font_size(30.0)));
    assert!(stage.count(WHITE) > 100);

    let mut stage =
        Stage::themed(scroller().name("Pane").size(100.0, 100.0).child(block("Long", 10.0, 900.0)));
    stage.game.edit("Pane").set_scroll_offset((0.0, 400.0));
    assert_eq!(stage.at([(5, 0), (5, 99), (5, 100)]), [RED, RED, NOTHING]);
}

#[test]
fn a_pooled_screen_and_a_dragged_ghost_have_their_templates() {
    let plate = Class::new("Plate", || column().background(Color::hex(0xFF0000)));
    let draggable = || proscenium::widgets::Draggable::new(1);
    let menu = move || stack().child(item("A").template(&plate).draggable(draggable()));
    let class = ScreenClass::new("Menu", move || Screen::new(menu()).backdrop(false)).pooled();
    let mut stage = Stage::new(column());
    for _ in 0..2 {
        let screen = stage.game.open(Layer::MODAL, class.screen());
        stage.game.finish_animations();
        assert_eq!(stage.at([(1, 1)]), [RED]);
        stage.game.ui.close(screen);
        stage.game.finish_animations();
        assert_eq!(stage.count(RED), 0);
    }
    stage.game.open(Layer::MODAL, class.screen());
    stage.game.move_pointer((10.0, 10.0));
    stage.game.hold(MouseButton::Left);
    stage.game.move_pointer((160.0, 110.0));
    assert!(stage.at([(160, 130)])[0][0] > 200);
}

fn line(name: &str, color: u32) -> Element<Panel> {
    let away =
        Timeline::new().track(Keyframes::new(Style::TRANSLATION).key(0.0, (0.0, 0.0)).key(1.0, (100.0, 0.0)));
    block(name, 40.0, 40.0).background(Color::hex(color)).exit_animation(&away).layout_transition(1.0)
}

#[test]
fn what_leaves_plays_where_it_was_though_its_parent_moves() {
    for direction in [ReadingDirection::LeftToRight, ReadingDirection::RightToLeft] {
        let feed =
            column().anchor(Anchor::BOTTOM_LEFT).children((line("Top", 0x00FF00), line("Bottom", 0xFF0000)));
        let mut stage = Stage::new(stack().reading_direction(direction).child(feed));
        let x = |x: u32| if direction == ReadingDirection::LeftToRight { x } else { 299 - x };
        let before = stage.draw();
        stage.game.edit("Bottom").remove().unwrap();
        assert_eq!(difference(&before, &stage.draw()), 0);
        stage.game.wait(0.5);
        assert_eq!(
            stage.at([(x(70), 180), (x(20), 140), (x(20), 190), (x(20), 199)]),
            [RED, NOTHING, GREEN, NOTHING]
        );
        stage.game.wait(0.6);
        assert_eq!(
            (stage.count(RED), stage.at([(x(20), 199)]), stage.game.ui.needs_frame()),
            (0, [GREEN], false)
        );
    }
}

#[test]
fn a_branch_of_an_if_and_an_item_of_a_loop_play_their_exits() {
    let file = "props { Bool Shows = true  Data Items = [1, 2] }
        timeline Out { Opacity: 0 = 1, 0.5 = 1 }
        style Box { Width = 10  Height = 10  ExitAnimation = Out }
        Row { Align = Start  if Shows { Column : Box { Background = #F00 } }  for n in Items key n { Column : Box { Background = #0F0 } } }";
    let class = Library::new(Assets::embedded([("a.dui", file)])).load("a.dui").unwrap();
    let mut stage = Stage::new(column().child(class.instance().name("Feed")));
    stage
        .game
        .edit("Feed")
        .set_data("Shows", false)
        .unwrap()
        .set_data("Items", Data::of(&[0; 0]).unwrap())
        .unwrap();
    stage.game.wait(0.3);
    assert_eq!((stage.count(RED), stage.count(GREEN)), (100, 200));
    stage.game.wait(0.3);
    assert_eq!((stage.count(RED), stage.count(GREEN)), (0, 0));

    stage.game.ui.set_reduced_motion(true);
    for (shows, pixels) in [(true, 100), (false, 0)] {
        stage.game.edit("Feed").set_data("Shows", shows).unwrap();
        assert_eq!(stage.count(RED), pixels);
    }
}

#[test]
fn letters_wave_and_shake_in_place_and_rest_under_reduced_motion() {
    let words =
        |markup: &str| column().anchor(Anchor::CENTER).child(rich(markup).name("Words").font_size(30.0));
    let mut plain = Stage::new(words("Tide mark"));
    for tag in ["wave", "shake"] {
        let mut stage = Stage::new(words(&format!("<{tag}>Tide mark</{tag}>")));
        let first = stage.draw();
        stage.game.wait(0.2);
        assert!(difference(&first, &stage.draw()) > 100);
        assert_eq!(
            (stage.game.rect("Words"), stage.game.ui.counts().shapings),
            (plain.game.rect("Words"), 0)
        );
        stage.game.ui.set_reduced_motion(true);
        stage.game.frame();
        assert!(difference(&plain.draw(), &stage.draw()) <= 2 && !stage.game.ui.needs_frame());
    }
}

/// A class in the top left corner, and its screen.
fn stage_of(source: &str) -> Stage {
    let class = Library::new(Assets::embedded([("main.dui", source.to_owned())])).load("main.dui").unwrap();
    Stage::new(column().anchor(Anchor::TOP_LEFT).child(class.instance().name("Main")))
}

impl Stage {
    fn red_at(&mut self, x: u32, y: u32) -> u8 {
        self.camera.render(&mut self.game.ui).unwrap().as_bytes()[4 * (300 * y + x) as usize]
    }
}

#[test]
fn an_exit_and_an_entrance_take_over_from_each_other() {
    let mut stage = stage_of("props { Bool Shows = false }
timeline In { Opacity: 0 = 0, 1 = 1 }
timeline Out { Opacity: 0 = 1, 1 = 0 }
Column { Width = 50  Height = 50  if Shows { Column { Height = 50  Background = #F00  EnterAnimation = In  ExitAnimation = Out } } }");
    let mut reds = Vec::new();
    for shows in [true, false, true] {
        stage.game.edit("Main").set_data("Shows", shows).unwrap();
        reds.push(stage.red_at(10, 10));
        stage.game.wait(0.4);
        reds.push(stage.red_at(10, 10));
    }
    assert!(reds[1] > 50 && reds[3] < reds[2] && reds[5] > reds[4], "{reds:?}");
    assert!(reds[1].abs_diff(reds[2]) < 3 && reds[3].abs_diff(reds[4]) < 3, "{reds:?}");
}

#[test]
fn a_cue_at_the_end_of_an_exit_arrives_and_a_track_with_no_effect_is_reported() {
    let exit = Timeline::fade_in(0.2)
        .cue(0.2, Clicked("Gone".into()))
        .track(Keyframes::new(Style::HEIGHT).key(0.1, 5.0));
    let mut stage = Stage::new(column().child(item("A").exit_animation(&exit)));
    stage.game.edit("A").remove().unwrap();
    stage.game.wait(0.3);
    assert_eq!(stage.game.clicks(), ["Gone"]);
    assert!(stage.game.diagnostics()[0].message.contains("\"height\" has no effect"));
}

#[test]
fn a_widget_that_has_never_been_in_view_still_has_its_first_transition() {
    let shown = Style::new().translation((0.0, 0.0));
    let drawer = block("Drawer", 10.0, 10.0).translation((-900.0, 0.0)).state_transition(1.0);
    let mut stage = Stage::new(
        column().children((item("A"), item("B").child(drawer.when_ancestor("B", State::FOCUSED, shown)))),
    );
    stage.game.press(DOWN);
    stage.game.wait(0.3);
    assert!((-800.0..-100.0).contains(&stage.game.widget("Drawer").style().translation.x));
}

#[test]
fn the_box_of_a_screen_is_not_that_of_its_overlays() {
    let mut stage = Stage::new(column().child(
        item("A").tooltip("Hint").when(State::FOCUSED, Style::new().background(Color::hex(0xFF0000))),
    ));
    let mut theme = Theme::dark();
    theme.set(Look::SCREEN, Style::new().background(Color::hex(0x0000FF)));
    stage.game.ui.set_theme(theme);
    stage.game.hover("A");
    stage.game.wait(1.0);
    assert!(stage.game.labels().contains(&"Hint") && stage.red_at(10, 20) == 255);
}

#[test]
fn a_template_and_what_is_made_inside_a_widget_skip_transitions_with_it() {
    let lit = Style::new().background(Color::hex(0xFF0000));
    let plate = Class::new("Plate", move || {
        column().state_transition(1.0).when_ancestor("Control", State::SELECTED, lit.clone())
    });
    let mut stage = Stage::new(column().child(item("A").template(&plate)));
    let mut row = stage.game.edit("A");
    row.skip_transitions()
        .mark_selected(true)
        .append(block("New", 5.0, 5.0).enter_animation(&Timeline::fade_in(1.0)))
        .unwrap();
    assert_eq!((stage.red_at(5, 5), stage.game.widget("New").style().opacity), (255, 1.0));
}

#[test]
fn a_template_follows_the_label_of_its_button() {
    let source = "props { Text Text = \"\" }\nColumn { Background <- select(Text == \"B\", #F00, #000) }";
    let plate = Library::new(Assets::embedded([("plate.dui", source)])).load("plate.dui").unwrap();
    let mut stage = Stage::new(column().child(item("A").template(&plate)));
    assert_eq!(stage.red_at(5, 5), 0);
    stage.game.edit("A").downcast::<Button>().unwrap().set_label("B");
    assert_eq!(stage.red_at(5, 5), 255);
}
