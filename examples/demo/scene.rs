//! Draws the world, with plain wgpu.

use proscenium::{
    Canvas, Color, PlayerId, Rect, RenderTarget,
    glam::{Affine3, Quat, UVec2, Vec3},
    wgpu::{self, util::DeviceExt},
};

use super::{
    hero::{COATS, Hero, Viewpoint},
    ruins::{Gate, TRAVEL_POINTS, nearest},
    world::World,
};

const SAMPLES: u32 = 4;
const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
const GROUND: Color = Color::hex(0x5E6F78);

/// One player's picture.
pub struct Shot {
    pub player: PlayerId,
    /// Its part of the window, in fractions.
    pub share: Rect,
    pub viewpoint: Viewpoint,
}

/// As in `demo_scene.wgsl`.
#[derive(Clone, Copy)]
enum Material {
    Lit,
    Glowing,
    Ground,
    Shadow,
    Sky,
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Cube {
    transform: [f32; 12],
    color: [f32; 3],
    material: u32,
}

impl Cube {
    fn new(center: Vec3, size: Vec3, turn: Quat, color: Color, material: Material) -> Self {
        let transform = Affine3::from_scale_rotation_translation(size, turn, center).to_cols_array();
        Self { transform, color: [color.r, color.g, color.b], material: material as u32 }
    }
}

fn figure(hero: &Hero, coat: Color) -> [Cube; 6] {
    let facing = Quat::from_rotation_y(-hero.facing);
    let parts = [
        ([-0.18, 0.25, 0.0], [0.24, 0.5, 0.3], Color::hex(0x39415C)),
        ([0.18, 0.25, 0.0], [0.24, 0.5, 0.3], Color::hex(0x39415C)),
        ([0.0, 0.85, 0.0], [0.75, 0.7, 0.45], coat),
        ([0.0, 0.9, 0.3], [0.5, 0.5, 0.2], Color::hex(0x9A6440)),
        ([0.0, 1.45, 0.0], [0.48, 0.44, 0.46], Color::hex(0xF2E4D4)),
        ([0.0, 1.48, -0.22], [0.38, 0.12, 0.06], Color::hex(0x1B2238)),
    ];
    parts.map(|(offset, size, color)| {
        Cube::new(hero.position + facing * Vec3::from(offset), size.into(), facing, color, Material::Lit)
    })
}

fn cubes(world: &World) -> Vec<Cube> {
    let mut cubes = Vec::new();
    for stone in &world.stones {
        let block = |y: f32, wider: f32, height: f32| {
            let size = (stone.size + wider).with_y(height);
            Cube::new(stone.foot.with_y(y), size, stone.turn, Color::hex(0xB9AFA8), Material::Lit)
        };
        let height = stone.size.y;
        cubes.extend([block(height / 2.0, 0.0, height), block(0.2, 0.4, 0.4), block(height, 0.3, 0.35)]);
    }
    let Gate { sunk, .. } = world.gate;
    let (gate, size) = (Gate::STONE.foot - Vec3::Y * sunk * Gate::STONE.size.y, Gate::STONE.size);
    let bar = |at: Vec3, size: Vec3| {
        Cube::new(gate + at, size, Quat::IDENTITY, Color::hex(0x4A5266), Material::Lit)
    };
    if sunk < 1.0 {
        cubes.extend(
            (-3..=3).map(|index| bar(Vec3::new(index as f32 * 0.42, size.y / 2.0, 0.0), size.with_x(0.12))),
        );
        cubes.extend([0.3, 0.85].map(|share| bar(Vec3::Y * share * size.y, size.with_y(0.14))));
    }
    for enemy in &world.enemies {
        let hero = nearest(enemy.position, &world.heroes, |hero| hero.position);
        let toward = hero.map_or(Vec3::Z, |hero| hero.position - enemy.position);
        let (facing, size) = (Quat::from_rotation_y(toward.x.atan2(toward.z)), enemy.size(world.time));
        let flash = (1.0 - (world.time - enemy.hit_at) / 0.2).max(0.0);
        let parts = [
            ([0.0, 0.0, 0.0], [0.9, 0.9, 0.9], 0x8A3B52, Material::Lit),
            ([0.0, -0.62, 0.0], [0.45, 0.25, 0.45], 0x4A2438, Material::Lit),
            ([0.0, 0.1, 0.44], [0.55, 0.16, 0.08], 0xFF5A6E, Material::Glowing),
        ];
        cubes.extend(parts.map(|(offset, extent, color, material)| {
            let center = enemy.position + facing * Vec3::from(offset) * size;
            Cube::new(
                center,
                Vec3::from(extent) * size,
                facing,
                Color::hex(color).mix(Color::WHITE, flash),
                material,
            )
        }));
    }
    for shard in &world.shards {
        let on_its_corner = Quat::from_rotation_arc(Vec3::ONE.normalize(), Vec3::Y);
        let center = *shard + Vec3::Y * 0.15 * (world.time * 2.0 + shard.x).sin();
        let turn = Quat::from_rotation_y(world.time * 1.5) * on_its_corner;
        cubes.push(Cube::new(center, Vec3::splat(0.6), turn, Color::hex(0xFFC04D), Material::Glowing));
    }
    cubes.extend(world.heroes.iter().zip(COATS).flat_map(|(hero, coat)| figure(hero, coat)));

    let ground =
        Cube::new(Vec3::NEG_Y, Vec3::new(400.0, 2.0, 400.0), Quat::IDENTITY, GROUND, Material::Ground);
    let shadows: Vec<_> = cubes
        .iter()
        .map(|cube| Cube { color: ground.color, material: Material::Shadow as u32, ..*cube })
        .collect();
    let sky = Cube::new(Vec3::ZERO, Vec3::splat(400.0), Quat::IDENTITY, Color::BLACK, Material::Sky);
    // They lie under the shadows, and cast none.
    let slabs = TRAVEL_POINTS.map(|(_, at)| {
        Cube::new(at, Vec3::new(2.0, 0.02, 2.0), Quat::IDENTITY, Color::hex(0x7FA3AD), Material::Ground)
    });
    [cubes, shadows, slabs.into(), vec![ground, sky]].concat()
}

pub struct Scene {
    pipeline: wgpu::RenderPipeline,
    /// The multisampled colour and depth, and the size that they were made for.
    attachments: Option<(UVec2, [wgpu::TextureView; 2])>,
}

impl Scene {
    pub fn new(canvas: &Canvas) -> Self {
        let device = &canvas.gpu.device;
        let module = device.create_shader_module(wgpu::include_wgsl!("../../shaders/demo_scene.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("scene"),
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: size_of::<Cube>() as u64,
                    step_mode: wgpu::VertexStepMode::Instance,
                    attributes: &wgpu::vertex_attr_array![
                        0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x3, 4 => Float32x3, 5 => Uint32
                    ],
                })],
            },
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(canvas.format.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        Self { pipeline, attachments: None }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, world: &World, shots: &[Shot]) {
        let (device, size) = (&canvas.gpu.device, canvas.size);
        self.attachments.take_if(|(made_for, _)| *made_for != size);
        let (_, [color, depth]) = self
            .attachments
            .get_or_insert_with(|| (size, [canvas.format, DEPTH].map(|it| attachment(device, it, size))));

        let buffer = |contents: &[u8], usage| {
            device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
        };
        let cubes = cubes(world);
        let instances = buffer(bytemuck::cast_slice(&cubes), wgpu::BufferUsages::VERTEX);
        let camera = |Viewpoint { view_projection, eye, is_map }| {
            let haze = if is_map { 0.0 } else { 1.0 };
            let camera = [&view_projection.to_cols_array()[..], &eye.extend(haze).to_array()].concat();
            let camera = buffer(bytemuck::cast_slice(&camera), wgpu::BufferUsages::UNIFORM);
            device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &self.pipeline.get_bind_group_layout(0),
                entries: &[wgpu::BindGroupEntry { binding: 0, resource: camera.as_entire_binding() }],
            })
        };

        let mut pass = canvas.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("scene"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: color,
                depth_slice: None,
                resolve_target: Some(canvas.view),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Discard,
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        let target = RenderTarget::new(canvas.format).samples(SAMPLES).depth(DEPTH);
        for &Shot { player, share, viewpoint } in shots {
            let (corner, extent) =
                ((share.min * size.as_vec2()).round(), (share.size() * size.as_vec2()).round());
            // A line of the clear colour parts the two halves.
            let gap = if corner.y > 0.0 { extent.y.min(2.0) } else { 0.0 };
            pass.set_viewport(corner.x, corner.y + gap, extent.x, extent.y - gap, 0.0, 1.0);
            pass.set_pipeline(&self.pipeline);
            pass.set_vertex_buffer(0, instances.slice(..));
            pass.set_bind_group(0, &camera(viewpoint), &[]);
            pass.draw(0..36, 0..cubes.len() as u32);
            canvas.surfaces.draw(&mut pass, target, player);
        }
    }
}

fn attachment(device: &wgpu::Device, format: wgpu::TextureFormat, size: UVec2) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: Some("scene"),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: SAMPLES,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    };
    device.create_texture(&descriptor).create_view(&Default::default())
}
