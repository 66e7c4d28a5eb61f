use proscenium::{
    Error, Gradient, Image, ImageBrush, InputEvent, MAX_DEPTH, Path, Rect, Scaling, Shadow, ValueKind,
    WheelDelta, prelude::*, testing::Harness,
};

use crate::common::*;

const HOSTILE: [f32; 7] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30, -1e30, 0.0, 1e-30];

fn nested(levels: usize, wrap: fn() -> Element<Panel>) -> Element {
    (1..levels).fold(text("Core").erase(), |inner, _| wrap().child(inner).erase())
}

#[test]
fn the_deepest_tree_that_is_allowed_works_in_every_flow() {
    for wrap in [column, row, stack, || row().wrap(true), || column().wrap(true), || grid(1)] {
        let mut game = Harness::new(200, 100);
        game.open(Layer::MENU, nested(MAX_DEPTH, wrap));
        assert!(game.rect("Core").width() > 0.0);
        assert!(matches!(game.edit("Core").append(column()), Err(Error::TooDeep { limit: 128 })));
    }
}

#[test]
fn rows_that_wrap_inside_columns_take_few_layouts_however_deep() {
    let pairs =
        (0..40).fold(text("Core").erase(), |inner, _| column().child(row().wrap(true).child(inner)).erase());
    let mut game = showing(pairs);
    game.frame();
    assert!(game.ui.counts().layouts < 20_000, "{:?}", game.ui.counts());
}

#[test]
fn a_deeper_tree_is_refused_with_its_cause() {
    for levels in [MAX_DEPTH + 1, 100_000] {
        let mut game = Harness::new(400, 300);
        game.open(Layer::MENU, nested(levels, column));
        assert!(game.labels()[0].contains("more than 128 levels"));
    }
    let mut game = showing(column().children((nested(100, column).name("Tall"), nested(100, column))));
    let core = game.widget("Core").id();
    let other = game.widget("Tall").parent().unwrap().children().last().unwrap().id();
    assert!(matches!(game.ui.edit(other).unwrap().move_to(core, 0), Err(Error::TooDeep { .. })));
}

#[test]
fn no_number_in_any_property_panics_or_spoils_a_sibling() {
    let art = image(ImageBrush::new(picture(8, 8, |_, _| [200; 4])).nine_slice(2.0));
    let shape = path(Path::builder().circle((5.0, 5.0), 5.0).build()).pen(1.0);
    let dressed = Style::new().border(1.0, Color::WHITE).outline(1.0, Color::WHITE).clip(true);
    let victim = row().name("Victim").style(&dressed).children((
        text("ab cd").name("Words"),
        art,
        shape.name("Shape"),
    ));
    let mut game = Harness::new(96, 96);
    game.open(Layer::MENU, column().anchor(Anchor::FILL).children((item("Sibling"), victim)));
    let before = game.render();

    for name in ["Victim", "Words", "Shape"] {
        for info in game.widget(name).properties() {
            use ValueKind::*;
            if !matches!(info.kind, Number | Length | Edges | Corners | Vec2) {
                continue;
            }
            let old = game.widget(name).property(info.name).unwrap();
            for number in HOSTILE {
                game.edit(name).set_property(info.name, number).unwrap();
                assert_eq!(
                    game.rect("Sibling").size(),
                    (120.0, 40.0).into(),
                    "{name}.{} = {number}",
                    info.name
                );
                game.click_at((50.0, 50.0));
                game.render();
            }
            game.edit(name).set_property(info.name, old).unwrap();
        }
    }
    assert_eq!(difference(&before, &game.render()), 0);
}

#[test]
fn no_number_in_a_brush_a_path_or_an_event_panics() {
    let art = picture(8, 8, |_, _| [200; 4]);
    for n in HOSTILE {
        let outline = Path::builder()
            .move_to((0.0, 0.0))
            .line_to((n, 9.0))
            .quad_to((n, n), (9.0, n))
            .arc((n, 0.0), n, n, n)
            .build();
        let parts = (
            block("", 20.0, 20.0)
                .background(Gradient::linear(n, [(n, Color::rgba(n, n, n, n)), (0.5, Color::WHITE)])),
            block("", 20.0, 20.0)
                .background(Gradient::linear(0.0, []))
                .shadow(Shadow::new(Color::WHITE, n).offset(n, n).spread(n)),
            image(ImageBrush::new(art.clone()).region(Rect::new(n, n, n, n)).nine_slice(n).density(n)),
            path(outline.clone()).size(20.0, 20.0),
            path(outline).pen(n).view_box(n, n),
        );
        let mut game = showing(scroller().height(50.0).children((item("A"), parts)));
        game.ui.resize(64, 64);
        game.ui.set_scale_factor(n);
        game.render();
        game.ui.set_scaling(Scaling::Height(n));
        game.click_at((n, n));
        game.move_pointer((20.0, 20.0));
        game.send(InputEvent::Wheel(WheelDelta::Pixels(Vec2::splat(n))));
        game.hold(DOWN);
        game.ui.update(Frame::new(n));
        game.render();
        assert_eq!(game.focused(), Some("A"));
    }
}

#[test]
fn an_unreadable_font_is_refused_by_name() {
    let (mut ui, whole) = (Ui::new(), include_bytes!("../../assets/fonts/Inter-Regular.otf"));
    for bytes in [&[][..], b"not a font", &whole[..2000], &whole[..whole.len() / 2]] {
        assert!(matches!(ui.add_font(bytes), Err(Error::Font)), "{} bytes", bytes.len());
    }
    assert!(ui.load_font("missing.ttf").unwrap_err().to_string().starts_with("missing.ttf: "));
    assert!(ui.load_font("Cargo.toml").unwrap_err().to_string().starts_with("Cargo.toml: not a usable font"));
}

#[test]
fn an_unreadable_image_is_refused_by_name() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("whole.png");
    picture(64, 64, |x, y| [x as u8, y as u8, 0, 255]).save(&path).unwrap();
    let whole = std::fs::read(&path).unwrap();
    assert_eq!(Image::open(&path).unwrap().pixel(3, 5), Some([3, 5, 0, 255]));
    for bytes in [&[][..], b"GIF89a", &whole[..whole.len() / 2]] {
        assert!(matches!(Image::decode(bytes), Err(Error::Image(_))));
    }
    assert!(Image::open("Cargo.toml").unwrap_err().to_string().starts_with("Cargo.toml: not a usable image"));
    assert!(Image::from_rgba(2, 2, vec![0; 15]).unwrap_err().to_string().contains("16 bytes, not 15"));
    assert!(Image::from_rgba(0, 2, vec![]).is_err());
}

#[test]
fn colours_are_read_in_each_form_and_refused_in_any_other() {
    let read = |text: &str| text.parse::<Color>().map(Color::to_bytes).ok();
    assert_eq!(
        [read("#f80"), read("#FF8800"), read("#f80f"), read("#ff8800ff")],
        [Some([255, 136, 0, 255]); 4]
    );
    assert_eq!(["", "#", "f80", "#ff880", "#gg0", "#+1+2+3", "#é1"].map(read), [None; 7]);
}

#[test]
fn enormous_text_is_kept_whole_and_shown_in_part() {
    let words = "é word\n".repeat(130_000);
    let mut game = showing(scroller().size(100.0, 100.0).child(text(&words).name("Book")));
    assert_eq!(game.widget("Book").label(), Some(words.as_str()));
    assert!(game.rect("Book").height() < 40_000.0 * 23.0);
}

#[test]
fn having_no_adapter_is_an_error_that_says_what_to_install() {
    use proscenium::wgpu;
    let nothing = wgpu::InstanceDescriptor {
        backends: wgpu::Backends::empty(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    };
    let error = proscenium::Gpu::new(&wgpu::Instance::new(nothing), None).unwrap_err();
    assert!(error.to_string().contains("mesa-vulkan-drivers"));
}

#[test]
fn a_target_or_picture_that_the_device_cannot_make_is_an_error() {
    use proscenium::{Offscreen, RenderTarget, Renderer, wgpu::TextureFormat};
    proscenium::testing::with_gpu(|gpu| {
        for target in [
            RenderTarget::new(TextureFormat::Rgba8Uint),
            RenderTarget::new(TextureFormat::Rgba8Unorm).samples(3),
        ] {
            assert!(matches!(Renderer::new(&gpu.device, &gpu.queue, target), Err(Error::Device(_))));
        }
        let mut ui = Ui::new();
        ui.resize(u32::MAX, 10);
        assert!(Offscreen::new(gpu).unwrap().render(&mut ui).unwrap_err().to_string().contains("too large"));
    });
}
