//! Pictures stay on the GPU, and what is on screen does not change how anything else looks.

use proscenium::{
    Gradient, Image, ImageBrush, Offscreen, Rect, Shadow, SpriteSheet,
    prelude::*,
    testing::{Harness, with_gpu},
};

use crate::common::*;

const ICON_BYTES: u64 = 256 * 256 * 4;

fn color_of(seed: usize) -> [u8; 4] {
    [(seed * 53) as u8, (seed * 101) as u8, (seed * 29) as u8, 255]
}

fn plain(side: u32, seed: usize) -> Image {
    Image::from_rgba(side, side, color_of(seed).repeat((side * side) as usize)).unwrap()
}

/// A game that draws through a renderer whose limits can be set.
struct Stage {
    game: Harness,
    camera: Offscreen,
}

impl Stage {
    fn new(width: u32, height: u32, set_up: impl FnOnce(&mut proscenium::Renderer)) -> Self {
        let mut camera = with_gpu(|gpu| Offscreen::new(gpu).unwrap());
        set_up(camera.renderer_mut());
        Self { game: Harness::new(width, height), camera }
    }

    fn draw(&mut self) -> Image {
        self.camera.render(&mut self.game.ui).unwrap()
    }

    fn uploaded(&mut self) -> u64 {
        self.draw();
        self.camera.stats().uploaded_bytes
    }

    /// Shows an image at its own size and nothing else. Returns whether it had to be uploaded.
    fn uploads(&mut self, picture: &Image) -> bool {
        self.game.ui.end_level();
        self.game.open(Layer::GAME, image(picture.clone()).shrink(0.0));
        self.uploaded() >= picture.as_bytes().len() as u64
    }
}

#[test]
fn one_more_icon_uploads_one_icon() {
    let mut stage = Stage::new(200, 200, |renderer| renderer.set_atlas_budget(16 << 20));
    let icon = |seed| image(plain(256, seed)).size(140.0, 140.0);
    stage.game.open(Layer::GAME, stack().name("Bag").extend((0..28).map(icon)));
    stage.draw();
    // The pages fill up on the way.
    for seed in 28..36 {
        stage.game.edit("Bag").append(icon(seed)).unwrap();
        assert_eq!(stage.draw().pixel(70, 70), Some(color_of(seed)));
        assert_eq!(stage.camera.stats().uploaded_bytes / ICON_BYTES, 1);
    }
}

#[test]
fn the_icon_that_was_shown_longest_ago_makes_room() {
    // That is eight icons.
    let mut stage = Stage::new(256, 256, |renderer| renderer.set_atlas_budget(4 << 20));
    let icons: Vec<_> = (0..9).map(|seed| plain(256, seed)).collect();
    let uploads = [0, 1, 2, 3, 4, 5, 6, 7, 0, 8, 0, 2, 1].map(|index| u8::from(stage.uploads(&icons[index])));
    assert_eq!(uploads, [1, 1, 1, 1, 1, 1, 1, 1, 0, 1, 0, 0, 1]);
    assert!(stage.camera.stats().atlas_bytes <= 4 << 20);
}

#[test]
fn a_backdrop_stays_until_its_room_is_needed_or_the_game_drops_it() {
    let mut stage = Stage::new(1024, 1024, |renderer| renderer.set_picture_budget(9 << 20));
    let mut backdrops: Vec<_> = (0..3).map(|seed| plain(1024, seed)).collect();
    let uploads = [0, 1, 0, 2, 0, 1].map(|index| u8::from(stage.uploads(&backdrops[index])));
    assert_eq!((uploads, stage.camera.stats().picture_bytes), ([1, 1, 0, 1, 0, 1], 8 << 20));

    stage.game.ui.player(ONE).warm_up(image(backdrops[2].clone()));
    stage.draw();
    assert!(!stage.uploads(&backdrops[2]));

    backdrops.clear();
    stage.game.ui.end_level();
    stage.draw();
    assert_eq!(stage.camera.stats().picture_bytes, 0);
}

#[test]
fn a_moving_region_and_the_cells_of_a_sheet_upload_no_texels() {
    // Each cell of 100 pixels has a colour of its own.
    let sheet = picture(1000, 600, |x, y| color_of((x / 100 + y / 100 * 10) as usize));
    for side in [100.0, 12.0] {
        let mut stage = Stage::new(side as u32, side as u32, |_| {});
        stage.game.open(Layer::GAME, block("Map", side, side));
        for cell in 0..14 {
            stage.game.edit("Map").set_background(SpriteSheet::new(sheet.clone(), 10, 6).frame(cell));
            let shot = stage.draw();
            assert!(
                shot.as_bytes().chunks(4).all(|pixel| pixel == color_of(cell as usize)),
                "cell {cell} at {side}"
            );
            assert!(cell == 0 || stage.camera.stats().uploaded_bytes < 200);
        }
        for x in 0..5 {
            stage.game.edit("Map").set_background(ImageBrush::new(sheet.clone()).region(Rect::new(
                x as f32 * 7.0,
                3.0,
                100.0,
                100.0,
            )));
            assert!(stage.uploaded() < 200);
        }
    }
}

#[test]
fn a_burst_of_icons_is_spread_over_frames_if_the_host_asks() {
    let icons = || row().extend((0..6).map(|seed| image(plain(64, seed))));
    let mut stage = Stage::new(400, 80, |renderer| renderer.set_upload_limit(Some(2 * 64 * 64 * 4)));
    stage.game.open(Layer::GAME, icons());
    let frames = [(); 3].map(|()| {
        stage.game.frame();
        stage.draw();
        (stage.camera.stats().waiting_pictures, stage.game.ui.needs_frame())
    });
    assert_eq!(frames, [(4, true), (2, true), (0, false)]);
    assert_eq!(difference(&stage.draw(), &offscreen(&mut stage.game)), 0);
}

#[test]
fn a_crowd_of_icons_changes_neither_large_text_nor_gradients() {
    let mut stage = Stage::new(500, 260, |renderer| renderer.set_atlas_budget(4 << 20));
    let ramp =
        Gradient::linear(90.0, [(0.0, Color::BLACK), (0.5, Color::hex(0xFF0000)), (1.0, Color::WHITE)]);
    let title = || stack().background(ramp.clone()).child(text("Won").font_size(200.0));
    stage.game.open(
        Layer::GAME,
        stack().extend((0..30).map(|seed| image(plain(256, seed)).size(140.0, 140.0))).child(title()),
    );

    let mut alone = Harness::new(500, 260);
    alone.open(Layer::GAME, stack().child(title()));
    assert_eq!(difference(&stage.draw(), &alone.render()), 0);
}

#[test]
fn large_text_is_sharp_again_once_a_crowd_of_glyphs_has_gone() {
    let mut stage = Stage::new(900, 400, |renderer| renderer.set_atlas_budget(4 << 20));
    stage.game.open(Layer::GAME, text("Won").font_size(200.0));
    let sharp = stage.draw();
    let crowd = stack().extend((0..30).map(|step| text("MWQ").font_size(300.0 + step as f32)));
    let crowd = stage.game.open(Layer::GAME, crowd);
    stage.draw();
    assert!(stage.game.ui.drain_diagnostics().any(|warning| warning.to_string().contains("softer")));

    stage.game.ui.close(crowd);
    assert_eq!(difference(&stage.draw(), &sharp), 0);
}

#[test]
fn two_hundred_dimmed_cards_look_alike() {
    let mut game = Harness::new(400, 200);
    let card = || {
        stack()
            .size(20.0, 20.0)
            .opacity(0.5)
            .background(Color::WHITE)
            .child(column().background(Color::hex(0xFF0000)))
    };
    game.open(Layer::GAME, row().wrap(true).anchor(Anchor::FILL).extend((0..200).map(|_| card())));
    let shot = game.render();
    assert!(shot.as_bytes().chunks(4).all(|pixel| pixel == &shot.as_bytes()[..4]));
}

#[test]
fn a_very_long_text_has_quads_only_near_the_view() {
    let book = text("abcdefg ".repeat(8 * 1024)).text_shadow(Shadow::new(Color::BLACK, 2.0));
    let mut game = showing(scroller().name("Book").size(300.0, 200.0).child(book));
    for offset in [0.0, 150.0, 5000.0, 5190.0] {
        game.edit("Book").set_scroll_offset((0.0, offset));
        assert_eq!(difference(&game.render(), &offscreen(&mut game)), 0);
        assert!((500..4000).contains(&game.render_stats().quads), "{:?}", game.render_stats());
    }
}

#[test]
fn an_image_that_is_new_in_every_frame_does_not_starve_those_that_wait() {
    let mut stage = Stage::new(400, 80, |renderer| renderer.set_upload_limit(Some(1)));
    let icons = (1..=5).map(|seed| image(plain(64, seed)));
    stage.game.open(Layer::GAME, row().child(block("Fog", 64.0, 64.0)).extend(icons));
    for frame in 0..12 {
        stage.game.edit("Fog").set_background(plain(64, 10 + frame));
        stage.draw();
    }
    assert!(stage.camera.stats().waiting_pictures <= 1);
}

#[test]
fn an_image_that_shows_stays_when_it_grows_during_a_burst() {
    let mut stage = Stage::new(400, 200, |renderer| renderer.set_upload_limit(Some(1)));
    let portrait = block("Portrait", 32.0, 32.0).background(plain(256, 1)).anchor(Anchor::BOTTOM_RIGHT);
    stage.game.open(Layer::GAME, stack().children((row().name("Bag"), portrait)));
    stage.draw();
    for seed in 2..8 {
        stage.game.edit("Bag").append(image(plain(32, seed))).unwrap();
    }
    stage.game.edit("Portrait").set_width(128.0).set_height(128.0);
    assert_eq!(stage.draw().pixel(390, 190), Some(color_of(1)));
}
