//! The page of pictures and effects.

use proscenium::{
    Brush, Canvas, Corners, Gradient, ImageBrush, Keyframes, Looping, Material, Rect, Result, Shadow,
    SpriteSheet, Timeline, prelude::*, wgpu,
};

use crate::{
    art::{Item, SHEET},
    captioned, section, skin,
};

const RADAR_SIDE: u32 = 128;

fn swatch(background: impl Into<Brush>) -> Element<Panel> {
    column()
        .size(132.0, 132.0)
        .corner_radius(18.0)
        .background(background)
        .align(Align::Center)
        .justify(Justify::Center)
}

pub fn page() -> Result<Element<Panel>> {
    let [amber, rose, violet, sky, slate] =
        [0xFFC04D, 0xEE4B7F, 0x6C4BEE, 0x38C6D9, 0x2B3550].map(Color::hex);
    let glow =
        Gradient::radial([(0.0, amber), (0.5, rose), (1.0, violet)]).center(0.3, 0.25).radius(0.95, 0.95);
    let wheel = Gradient::conic(0.0, [(0.0, amber), (0.25, rose), (0.5, violet), (0.75, sky), (1.0, amber)]);
    let cooling = Keyframes::new("radial_fill").key(0.0, -1.0).key(6.0, 0.0);
    let shade = column().anchor(Anchor::FILL).corner_radius(18.0).background(Color::BLACK.with_alpha(0.6));
    let cooldown = swatch(Gradient::vertical(violet, slate)).child(image(Item::Bomb.icon()).size(88.0, 88.0));
    let fills = row().justify(Justify::SpaceBetween).margin((14.0, 6.0)).children((
        captioned("Linear", swatch(Gradient::linear(135.0, [(0.0, amber), (0.5, rose), (1.0, violet)]))),
        captioned("Radial", swatch(glow)),
        captioned("Conic", swatch(wheel).corner_radius(Corners::ROUND)),
        captioned(
            "Outer glow",
            swatch(slate).border(2.0, sky).shadow(Shadow::new(sky.with_alpha(0.6), 20.0)),
        ),
        captioned(
            "Inner shadow",
            swatch(slate.mix(sky, 0.3))
                .inner_shadow(Shadow::new(Color::BLACK.with_alpha(0.8), 24.0).offset(0.0, 8.0)),
        ),
        captioned(
            "Radial fill",
            cooldown.child(shade.play(&Timeline::new().track(cooling).looping(Looping::Loop))),
        ),
    ));

    let water = Material::new(include_str!("../../shaders/gallery_orb.wgsl"))?
        .color(rose)
        .params([0.6, 0.0, 0.0, 0.0]);
    let coins = SpriteSheet::new(SHEET.clone().region(Rect::new(0.0, 128.0, 1024.0, 128.0)), 8, 1);
    let pictures = row().justify(Justify::SpaceBetween).margin((14.0, 6.0)).children((
        captioned("PNG", swatch(slate).child(image(Item::Shield.icon()).size(96.0, 96.0))),
        captioned("Sprite sheet", swatch(slate).child(sprite(coins).frame_rate(12.0).size(96.0, 96.0))),
        captioned("Nine slices", swatch(skin::frame()).corner_radius(0.0)),
        vector()?,
        captioned(
            "The game's texture",
            swatch(slate).name("Radar").corner_radius(Corners::ROUND).border(2.0, sky),
        ),
        captioned("WGSL material", swatch(water.animated()).corner_radius(Corners::ROUND).border(2.0, rose)),
    ));
    Ok(column().gap(36.0).children((section("Fills", fills), section("Pictures", pictures))))
}

#[cfg(feature = "svg")]
fn vector() -> Result<Element<Panel>> {
    let sheet = proscenium::Svg::decode(include_bytes!("../art/items.svg"))?;
    Ok(captioned("SVG", swatch(SpriteSheet::new(sheet, 8, 2).frame(Item::Gem as u32))))
}

#[cfg(not(feature = "svg"))]
fn vector() -> Result<Element<Panel>> {
    Ok(captioned(
        "SVG",
        swatch(Color::TRANSPARENT).child(text("Needs the feature `svg`").look(Look::CAPTION)),
    ))
}

/// A texture that the game fills itself, as it would draw a minimap.
#[derive(Default)]
pub struct Radar {
    texture: Option<wgpu::Texture>,
    is_bound: bool,
    angle: f32,
}

impl Radar {
    /// Says whether it shows.
    pub fn advance(&mut self, ui: &Ui, screen: ScreenId, dt: f32) -> bool {
        let is_shown =
            ui.find::<Panel>(screen, "Radar").is_ok_and(|it| ui.get(it).is_some_and(|it| it.is_shown()));
        let moves = is_shown && !ui.reduced_motion();
        self.angle += if moves { dt * 1.5 } else { 0.0 };
        moves
    }

    pub fn show(&mut self, ui: &mut Ui, screen: ScreenId) -> Result<()> {
        if let Some(texture) = self.texture.as_ref().filter(|_| !self.is_bound) {
            ui.edit(ui.find::<Panel>(screen, "Radar")?)?.set_background(ImageBrush::from_texture(texture)?);
            self.is_bound = true;
        }
        Ok(())
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let size = wgpu::Extent3d { width: RADAR_SIDE, height: RADAR_SIDE, depth_or_array_layers: 1 };
        let texture = self.texture.get_or_insert_with(|| {
            canvas.gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: Some("radar"),
                size,
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: wgpu::TextureFormat::Rgba8UnormSrgb,
                usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
                view_formats: &[],
            })
        });
        let pixel = |index: u32| {
            let at = Vec2::new((index % RADAR_SIDE) as f32, (index / RADAR_SIDE) as f32) - 63.5;
            let behind = (self.angle - at.to_angle()).rem_euclid(std::f32::consts::TAU);
            let sweep = (-1.6 * behind).exp() * (behind * at.length()).min(1.0);
            let ring = (1.0 - (at.length() % 21.0 - 20.0).abs()).max(0.0) * 0.35;
            let blips = [(24.0, -30.0), (-36.0, 10.0), (12.0, 22.0)]
                .map(|it| (4.0 - at.distance(it.into())).clamp(0.0, 1.0));
            Color::hex(0x0A2230)
                .mix(Color::hex(0x5FF0E0), (0.6 * sweep + ring + blips.iter().sum::<f32>()).min(1.0))
                .to_bytes()
        };
        let pixels: Vec<u8> = (0..RADAR_SIDE * RADAR_SIDE).flat_map(pixel).collect();
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(4 * RADAR_SIDE),
            rows_per_image: None,
        };
        canvas.gpu.queue.write_texture(texture.as_image_copy(), &pixels, layout, size);
    }
}
