//! One picture for each family of primitives, and for each state.

use proscenium::{
    Corners, FillRule, Gradient, Image, ImageBrush, LineCap, LineJoin, Path, Rect, Scaling, Scroll, Shadow,
    Stroke, TextOverflow, prelude::*, testing::Harness,
};

use crate::common::*;

const TEAL: Color = Color::hex(0x2FA4BC);
const AMBER: Color = Color::hex(0xFFC04D);
const ROSE: Color = Color::hex(0xE5566D);

fn sheet(width: u32, height: u32, samples: impl proscenium::Children) -> Harness {
    let mut game = Harness::new(width, height);
    game.open(
        Layer::GAME,
        row().anchor(Anchor::FILL).wrap(true).padding(20.0).gap(20.0).align(Align::Start).children(samples),
    );
    game
}

fn tile() -> Element<Panel> {
    column().size(100.0, 70.0)
}

/// A disc with a soft edge, on transparent pixels of a colour that must never show.
fn disc(side: u32) -> Image {
    picture(side, side, |x, y| {
        let from_edge =
            side as f32 / 2.0 - 1.0 - (Vec2::new(x as f32, y as f32) + 0.5 - side as f32 / 2.0).length();
        let alpha = (from_edge.clamp(0.0, 1.0) * 255.0) as u8;
        if alpha == 0 { [0, 255, 0, 0] } else { [255, (y * 200 / side) as u8, (x * 200 / side) as u8, alpha] }
    })
}

fn checks(width: u32, height: u32, cell: u32) -> Image {
    picture(width, height, |x, y| {
        if (x / cell + y / cell).is_multiple_of(2) { TEAL } else { Color::hex(0x17404F) }.to_bytes()
    })
}

#[test]
fn boxes() {
    let rainbow = Gradient::linear(120.0, [(0.0, ROSE), (0.5, AMBER), (1.0, TEAL)]);
    let samples = vec![
        tile().background(TEAL),
        tile().background(TEAL).corner_radius(14.0),
        tile().background(TEAL).corner_radius([30.0, 0.0, 14.0, 4.0]),
        tile().background(TEAL).corner_radius(Corners::ROUND),
        tile().border(1.0, Color::WHITE).corner_radius(14.0),
        tile().background(TEAL).border(8.0, Color::WHITE.with_alpha(0.5)).corner_radius(20.0),
        tile().background(TEAL).corner_radius(10.0).outline(2.0, AMBER).outline_gap(3.0),
        tile().background(TEAL).outline(2.0, AMBER).outline_gap(-8.0),
        tile().background(Gradient::vertical(AMBER, ROSE)),
        tile().background(Gradient::horizontal(AMBER, Color::TRANSPARENT)),
        tile().background(rainbow).corner_radius(14.0),
        tile().background(Gradient::linear(90.0, [(0.5, TEAL), (0.5, AMBER)])),
        tile().background(Color::WHITE).corner_radius(14.0).shadow(Shadow::new(TEAL, 14.0)),
        tile().background(Color::WHITE).corner_radius(14.0).shadow(Shadow::new(ROSE, 0.0).offset(6.0, 6.0)),
        tile()
            .background(Color::WHITE.with_alpha(0.15))
            .corner_radius(14.0)
            .shadow(Shadow::new(AMBER, 8.0).spread(3.0)),
        tile().background(TEAL).opacity(0.4),
    ];
    sheet(500, 380, samples).assert_snapshot("boxes");
}

#[test]
fn images() {
    let frame = picture(24, 24, |x, y| match [x, y].map(|at| at.min(23 - at)) {
        [0..8, 0..8] => AMBER.to_bytes(),
        [0..3, _] | [_, 0..3] => ROSE.to_bytes(),
        _ => [40, 48, 70, 255],
    });
    let sliced = || ImageBrush::new(frame.clone()).nine_slice(8.0);
    let backed = |source: Image| image(source).size(100.0, 70.0).background(Color::hex(0x252D40));
    let samples = vec![
        backed(disc(64)),
        backed(disc(64)).fit(Fit::Cover),
        backed(disc(64)).fit(Fit::Stretch),
        backed(disc(1500)),
        image(sliced()).size(100.0, 70.0),
        image(sliced().density(0.5)).size(100.0, 70.0),
        image(sliced()).size(100.0, 10.0),
        image(sliced()).size(90.0, 50.0).rotation(10.0).margin((5.0, 10.0)),
        image(ImageBrush::new(disc(8)).pixelated(true)).size(100.0, 70.0),
        image(ImageBrush::new(disc(64)).region(Rect::new(32.0, 0.0, 32.0, 32.0)).tint(AMBER))
            .size(100.0, 70.0),
        image(checks(100, 70, 10)).corner_radius(20.0),
        image(checks(1000, 700, 1)).size(100.0, 70.0),
    ];
    sheet(500, 290, samples).assert_snapshot("images");
}

#[test]
fn paths() {
    let star = Path::polygon(
        (0..5).map(|point| Vec2::from_angle((point as f32 * 144.0 - 90.0).to_radians()) * 10.0),
    );
    let zigzag = Path::polyline([(10.0, 55.0), (35.0, 15.0), (60.0, 55.0), (90.0, 20.0)]);
    let knot =
        Path::builder().move_to((10.0, 55.0)).cubic_to((170.0, -5.0), (-70.0, -5.0), (90.0, 55.0)).build();
    let tick = || path(Path::polyline([(4.0, 13.0), (9.0, 18.0), (20.0, 6.0)])).view_box(24.0, 24.0).pen(2.5);
    let drawn = |shape: &Path| path(shape.clone()).view_box(100.0, 70.0);
    let samples = (
        path(star.clone()).size(100.0, 70.0).fill(AMBER),
        path(star.clone()).size(100.0, 70.0).fill(AMBER).fill_rule(FillRule::EvenOdd),
        path(star.clone()).size(100.0, 70.0).fill(Gradient::vertical(AMBER, ROSE)).pen(0.5),
        path(star).size(100.0, 70.0).fill(TEAL).rotation(20.0),
        drawn(&zigzag).pen(10.0).stroke(TEAL),
        drawn(&zigzag).pen(Stroke::new(10.0).cap(LineCap::Butt).join(LineJoin::Miter)).stroke(TEAL),
        drawn(&knot).pen(10.0).stroke(Color::WHITE.with_alpha(0.5)),
        drawn(&knot).pen(0.5),
        drawn(&Path::builder().arc((50.0, 35.0), 28.0, 0.0, 270.0).build())
            .pen(8.0)
            .stroke(Gradient::horizontal(ROSE, AMBER)),
        row()
            .align(Align::Center)
            .color(TEAL)
            .children([12.0, 24.0, 70.0].map(|side| tick().size(side, side))),
    );
    sheet(500, 290, samples).assert_snapshot("paths");
}

#[test]
fn text_layouts() {
    let words = "Six shards lie among the ruins of the old keep, far to the north.";
    let card =
        |words: &str| text(words).width(200.0).padding(6.0).font_size(15.0).background(Color::hex(0x1C2233));
    let samples = vec![
        card(words),
        card(words).text_align(TextAlign::Center),
        card(words).text_align(TextAlign::End),
        card(words).text_align(TextAlign::Justify),
        card(words).max_lines(2),
        card(words).text_overflow(TextOverflow::Ellipsis),
        card("Semibold").font_weight(FontWeight::SEMIBOLD).color(AMBER),
        card("Italic, Ωμέγα, Жизнь").italic(true),
        card("SPACED OUT").letter_spacing(0.2).text_align(TextAlign::Center),
        card("Donaudampfschifffahrtsgesellschaftskapitän"),
        card("Two\nshort lines").text_align(TextAlign::Center),
        card("Large").font_size(66.0).line_height(1.1),
    ];
    sheet(680, 370, samples).assert_snapshot("text");
}

#[test]
fn transforms_and_clips() {
    let card = || {
        tile()
            .background(TEAL)
            .corner_radius(12.0)
            .justify(Justify::Center)
            .child(text("Label").text_align(TextAlign::Center))
    };
    let spill = || tile().anchor(Anchor::CENTER).offset((40.0, 30.0)).background(ROSE).child("Clipped");
    let samples = vec![
        card().rotation(15.0),
        card().scale(0.7),
        card().scale((1.0, 0.6)),
        card().scale((-1.0, 1.0)),
        card().clip(true).corner_radius(0.0).child(spill()),
        card().clip(true).corner_radius(30.0).child(spill()),
        card()
            .clip(true)
            .corner_radius(30.0)
            .child(spill().clip(true).corner_radius(20.0).child(tile().background(AMBER))),
        card().clip(true).rotation(-12.0).child(spill().opacity(0.6)),
    ];
    sheet(500, 200, samples).assert_snapshot("transforms");
}

#[test]
fn button_states() {
    let mut game = Harness::new(580, 90);
    let states = ["Normal", "Focused", "Disabled"]
        .map(|label| button(label).width(120.0).enabled(label != "Disabled"));
    let at = |x: f32| Anchor::point(x, 0.5);
    game.open(Layer::GAME, button("Hovered").width(120.0).anchor(at(0.055)));
    game.open(Layer::GAME, Screen::new(row().gap(16.0).anchor(at(0.86)).children(states)).interactive(true));
    game.press(RIGHT);
    game.hover("Hovered");
    game.assert_snapshot("button_states");
}

#[test]
fn a_pressed_button_in_a_panel_over_a_backdrop() {
    let mut game = Harness::new(480, 400);
    game.ui.set_scaling(Scaling::Fixed(1.25));
    game.open(Layer::GAME, image(checks(384, 320, 32)));
    let buttons = (button("Resume"), button("Options"));
    game.open(
        Layer::MENU,
        panel().width(300.0).children((
            text("Paused").look(Look::TITLE),
            text("Chapter two").look(Look::CAPTION),
            buttons,
        )),
    );
    game.hold(Key::Enter);
    game.assert_snapshot("panel");
}

#[test]
fn scrollers() {
    let list = scroller().height(170.0).gap(10.0).children(numbered(0..9));
    let map = scroller()
        .name("Map")
        .size(170.0, 170.0)
        .scroll(Scroll::Both)
        .padding(0.0)
        .corner_radius(12.0)
        .child(image(checks(400, 400, 25)));
    let mut game = Harness::new(380, 210);
    game.open(Layer::MENU, row().gap(20.0).children((list, map)));
    game.walk(&[DOWN; 4]);
    game.edit("Map").set_scroll_offset((60.0, 110.0));
    game.assert_snapshot("scrollers");
}

#[test]
fn a_turned_card_in_a_scroller_is_drawn_and_clicked_by_its_rounded_shape() {
    let art = image(checks(400, 400, 20)).anchor(Anchor::CENTER);
    let card = button((art, text("Turned card").font_size(24.0)))
        .size(200.0, 140.0)
        .corner_radius(50.0)
        .clip(true)
        .rotation(15.0);
    let card = card.name("Card").margin((40.0, 60.0)).focusable(false).on_click(Clicked("Card".into()));
    let mut game = Harness::new(320, 200);
    game.open(Layer::GAME, scroller().name("View").height(170.0).padding(0.0).child(card));
    game.edit("View").set_scroll_offset((0.0, 20.0));
    game.assert_snapshot("turned_card");

    let (picture, background) = (game.render(), game.ui.theme().palette().background.to_bytes());
    let mut agreed = [0, 0];
    for (x, y) in (0..290).step_by(7).flat_map(|x| (2..198).step_by(7).map(move |y| (x + 2, y))) {
        let drawn = [(x - 2, y - 2), (x + 2, y - 2), (x - 2, y + 1), (x + 2, y + 1)]
            .map(|(x, y)| picture.pixel(x, y) != Some(background));
        if drawn == [drawn[0]; 4] && x < 280 {
            game.click_at((x as f32, y as f32));
            assert_eq!(!game.clicks().is_empty(), drawn[0], "at {x}, {y}");
            agreed[usize::from(drawn[0])] += 1;
        }
    }
    assert!(agreed[0] > 200 && agreed[1] > 200);
}
