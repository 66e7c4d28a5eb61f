//! Render frames: drawing with no `Ui` at hand.

use std::{sync::mpsc, thread};

use proscenium::{
    Error, Gpu, Image, Offscreen, RenderFeed, RenderFrame, Tween,
    prelude::*,
    testing::{Harness, with_gpu},
};

use crate::common::*;

/// A menu with all that a frame must carry: text, a picture, a rounded clip, a virtual list and a group.
fn inventory() -> Harness {
    let rows = list(
        (0..500).collect(),
        |number: &u32| *number,
        || item("Row"),
        |row, number| {
            row.set_label(format!("Item {number}"));
        },
    );
    let icon = image(picture(8, 8, |x, y| [x as u8 * 30, y as u8 * 30, 200, 255])).size(32.0, 32.0);
    let card = row().name("Card").children((icon, text("100").name("Gold"))).background(Color::hex(0x334455));
    let mut game = Harness::new(320, 240);
    game.open(Layer::MENU, column().children((card.opacity(0.8), rows.height(160.0).corner_radius(12.0))));
    game
}

/// One frame of play, in which something moves, comes or goes.
fn play(game: &mut Harness, step: u32) {
    let (card, gold) = (game.widget("Card").id(), game.widget("Gold").id());
    match step % 10 {
        0 => {
            _ = game
                .ui
                .edit(card)
                .unwrap()
                .animate(Tween::new(Style::TRANSLATION, (step as f32, 4.0), 0.1))
                .unwrap()
        }
        // Each weight is a face that the renderer has not met yet.
        1 => _ = game.ui.edit(gold).unwrap().set_italic(step % 20 == 1).set_font_weight(FontWeight::BOLD),
        5 => _ = game.open(Layer::MODAL, panel().children(item("Sure?")).anchor(Anchor::CENTER)),
        7 => _ = game.press(Key::Escape),
        _ => _ = game.press(DOWN),
    }
    game.frame();
}

fn renderer(gpu: &Gpu) -> Offscreen {
    Offscreen::new(gpu).unwrap()
}

/// What a new renderer draws from the `Ui` itself.
fn afresh(gpu: &Gpu, game: &mut Harness) -> Image {
    renderer(gpu).render(&mut game.ui).unwrap()
}

#[test]
fn another_thread_draws_the_same_pixels() {
    with_gpu(|gpu| {
        let (to_renderer, frames) = mpsc::channel::<RenderFrame>();
        let (to_game, pictures) = mpsc::channel();
        let mut far = renderer(gpu);
        let render_thread = thread::spawn(move || {
            for frame in frames {
                to_game.send(far.render_frame(frame).unwrap()).unwrap();
            }
        });
        let (mut game, mut feed, mut near) = (inventory(), RenderFeed::new(), renderer(gpu));
        let mut last = picture(320, 240, |_, _| [0; 4]);
        let mut changes = 0;
        for step in 0..40 {
            play(&mut game, step);
            to_renderer.send(game.ui.render_frame(&mut feed)).unwrap();
            let drawn = pictures.recv().unwrap();
            assert_eq!(difference(&drawn, &near.render(&mut game.ui).unwrap()), 0, "at step {step}");
            changes += u32::from(difference(&drawn, &last) > 0);
            last = drawn;
        }
        assert!(changes > 30, "only {changes} frames differed from the one before");
        drop(to_renderer);
        render_thread.join().unwrap();
    });
}

#[test]
fn a_frame_holds_only_what_has_changed_for_its_own_feed() {
    let mut game = showing(column().extend((0..50).map(|number| block(&format!("B{number}"), 4.0, 4.0))));
    game.finish_animations();
    let (mut quick, mut slow) = (RenderFeed::new(), RenderFeed::new());
    for feed in [&mut quick, &mut slow] {
        let first = game.ui.render_frame(feed);
        assert!(first.is_complete() && first.item_count() >= 50);
        assert!(!game.ui.render_frame(feed).has_changes());
    }
    let mut nudge = |game: &mut Harness, name: &str, by: f32| {
        game.ui.edit(game.widget(name).id()).unwrap().set_translation((by, 0.0));
        let frame = game.ui.render_frame(&mut quick);
        assert_eq!((frame.is_complete(), frame.has_changes(), frame.item_count()), (false, true, 1));
    };
    for name in ["B1", "B2", "B3"] {
        nudge(&mut game, name, 1.0);
    }
    assert_eq!(game.ui.render_frame(&mut slow).item_count(), 3);

    // A feed that is far behind gets the layer once, not each of its changes.
    for step in 0..1000 {
        nudge(&mut game, "B1", 2.0 + step as f32 / 100.0);
    }
    assert!((50..60).contains(&game.ui.render_frame(&mut slow).item_count()));
}

#[test]
fn a_frame_without_changes_may_be_dropped() {
    with_gpu(|gpu| {
        let (mut game, mut feed, mut first) = (inventory(), RenderFeed::new(), renderer(gpu));
        for step in 0..8 {
            first.render_frame(game.ui.render_frame(&mut feed)).unwrap();
            assert!(!game.ui.render_frame(&mut feed).has_changes());
            play(&mut game, step);
        }

        // A new renderer that is given only such a frame still asks for everything.
        let mut feed = RenderFeed::new();
        drop(game.ui.render_frame(&mut feed));
        let refusal = renderer(gpu).render_frame(game.ui.render_frame(&mut feed));
        assert!(matches!(refusal, Err(Error::MissedFrame)));
        assert!(game.ui.render_frame(&mut feed).is_complete());
    });
}

#[test]
fn a_renderer_that_misses_a_frame_asks_for_everything() {
    with_gpu(|gpu| {
        let (mut game, mut feed, mut first) = (inventory(), RenderFeed::new(), renderer(gpu));
        first.render_frame(game.ui.render_frame(&mut feed)).unwrap();
        let mut next_frame = |game: &mut Harness, step| {
            play(game, step);
            game.ui.render_frame(&mut feed)
        };
        drop(next_frame(&mut game, 0));
        let (late, later) = (next_frame(&mut game, 1), next_frame(&mut game, 2));
        assert!(matches!(first.render_frame(late), Err(Error::MissedFrame)));
        let answer = next_frame(&mut game, 3);
        assert!(answer.is_complete());

        // A frame that was already on its way is refused too, but does not cost a second complete one.
        assert!(matches!(first.render_frame(later), Err(Error::MissedFrame)));
        first.render_frame(answer).unwrap();
        let frame = next_frame(&mut game, 4);
        assert!(!frame.is_complete());

        // A renderer that replaces a lost one is in the same position.
        let mut second = renderer(gpu);
        assert!(matches!(second.render_frame(frame.clone()), Err(Error::MissedFrame)));
        first.render_frame(frame).unwrap();
        let frame = next_frame(&mut game, 5);
        let expected = afresh(gpu, &mut game);
        assert_eq!(difference(&second.render_frame(frame.clone()).unwrap(), &expected), 0);
        assert_eq!(difference(&first.render_frame(frame).unwrap(), &expected), 0);
    });
}

#[test]
fn many_frames_can_be_received_for_one_upload() {
    with_gpu(|gpu| {
        let (mut game, mut feed, mut slow) = (inventory(), RenderFeed::new(), renderer(gpu));
        for step in 0..30 {
            play(&mut game, step);
            let frame = game.ui.render_frame(&mut feed);
            if step % 7 == 0 {
                let drawn = slow.render_frame(frame).unwrap();
                assert!(difference(&drawn, &afresh(gpu, &mut game)) <= 2, "at step {step}");
            } else {
                slow.renderer_mut().receive(frame).unwrap();
            }
        }
    });
}

#[test]
fn a_renderer_can_change_between_frames_and_uis() {
    with_gpu(|gpu| {
        let mut games = [inventory(), Harness::new(200, 100)];
        games[1].open(Layer::GAME, text("Another").italic(true));
        let (mut feed, mut shared) = (RenderFeed::new(), renderer(gpu));
        for (index, is_direct) in [(0, false), (1, false), (1, true), (0, true), (0, false), (0, true)] {
            let game = &mut games[index];
            let drawn = if is_direct {
                shared.render(&mut game.ui)
            } else {
                shared.render_frame(game.ui.render_frame(&mut feed))
            };
            assert_eq!(difference(&drawn.unwrap(), &afresh(gpu, game)), 0);
        }
    });
}

#[test]
fn costs_reach_the_inspection_from_a_renderer_with_no_ui() {
    let mut game = inventory();
    let frame = game.ui.render_frame(&mut RenderFeed::new());
    let stats = with_gpu(|gpu| {
        let mut offscreen = renderer(gpu);
        offscreen.render_frame(frame).unwrap();
        offscreen.stats()
    });
    assert!(stats.draws > 0);
    assert_eq!(game.ui.inspect().draws, stats.draws);
}
