// One pass of a filter: a triangle over the whole target, each pixel of which is worked out from one or two textures.
// All colours are premultiplied, and are linear light if the host's target is.

@id(0) override LINEAR_TARGET: bool = false;

// These mirror the codes of `Settings::of` in src/render/filter_passes.rs, where 0 is a copy.
const BLUR = 1u;
const RECOLOR = 2u;
const SHADOW = 3u;
const MASK = 4u;
const MATERIAL = 5u;
const SCENE = 6u;

// How a scene's texture encodes light.
const SRGB = 0u;
const LINEAR = 1u;
const SCRGB = 2u;

// What the function `material` is given. That comes before this file: a game's own, or no_material.wgsl.
struct MaterialInput {
    uv: vec2f,
    size: vec2f,
    params: vec4f,
    color: vec4f,
    time: f32,
}

struct Settings {
    // From a pixel of the target to homogeneous coordinates of the source, which go from 0 to 1 across it.
    to_source: mat3x3f,
    // From that pixel to the second texture or a material's box, as a factor and an offset.
    to_second: vec4f,
    // `Settings::of` in src/render/filter_passes.rs says what these hold for each operation.
    values: mat4x4f,
    operation: u32,
    // Whether the source is mirrored beyond its edges. Otherwise it is transparent there.
    is_mirrored: u32,
    encoding: u32,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var mirroring: sampler;
@group(1) @binding(0) var source_texture: texture_2d<f32>;
@group(2) @binding(0) var second_texture: texture_2d<f32>;

struct Pixel {
    @builtin(position) position: vec4f,
    // The fragment shader branches and loops only on these. If it did so on the uniform itself, Mesa 22's lavapipe would compile
    // it anew for each pass, and never free the result.
    @location(0) @interpolate(flat, either) operation: u32,
    @location(1) @interpolate(flat, either) encoding: u32,
    @location(2) @interpolate(flat, either) sigma: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Pixel {
    let corner = vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
    return Pixel(corner, settings.operation, settings.encoding, settings.values[0].z);
}

// The share of a bilinear sample that lies inside a texture.
fn share_inside(uv: vec2f, size: vec2u) -> f32 {
    let share = saturate(min(uv, 1.0 - uv) * vec2f(size) + 0.5);
    return share.x * share.y;
}

fn source_at(pixel: vec2f) -> vec4f {
    let point = settings.to_source * vec3f(pixel, 1.0);
    let uv = point.xy / max(point.z, 1e-6);
    let color = textureSampleLevel(source_texture, mirroring, uv, 0.0);
    return color * max(share_inside(uv, textureDimensions(source_texture)), f32(settings.is_mirrored));
}

fn second_at(pixel: vec2f) -> vec4f {
    let uv = pixel * settings.to_second.xy + settings.to_second.zw;
    return textureSampleLevel(second_texture, mirroring, uv, 0.0) * share_inside(uv, textureDimensions(second_texture));
}

// CSS's functions and a game's materials work on sRGB with straight alpha, whatever the target.
fn unpacked(color: vec4f) -> vec4f {
    let straight = saturate(color.rgb / max(color.a, 1e-6));
    return vec4f(select(straight, to_srgb(straight), LINEAR_TARGET), color.a);
}

fn packed(given: vec4f) -> vec4f {
    let color = saturate(given);
    return vec4f(select(color.rgb, to_linear(color.rgb), LINEAR_TARGET), 1.0) * color.a;
}

// Four bilinear samples give the mean of up to four by four texels.
fn resampled(pixel: vec2f) -> vec4f {
    let spread = settings.values[0].xy;
    let across = spread * vec2f(1.0, -1.0);
    return 0.25 * (source_at(pixel - spread) + source_at(pixel + spread) + source_at(pixel - across) + source_at(pixel + across));
}

// A Gaussian blur along one axis. Each sample lies between two texels, and so stands for both.
fn blurred(pixel: vec2f, sigma: f32) -> vec4f {
    let axis = settings.values[0].xy;

    var sum = source_at(pixel);
    var total = 1.0;
    for (var near = 1.0; near <= ceil(3.0 * sigma); near += 2.0) {
        let distances = vec2f(near, near + 1.0) / sigma;
        let weights = exp(-0.5 * distances * distances);
        let weight = weights.x + weights.y + 1e-12;
        let way = axis * (near + weights.y / weight);
        sum += (source_at(pixel - way) + source_at(pixel + way)) * weight;
        total += 2.0 * weight;
    }
    return sum / total;
}

fn recolored(pixel: vec2f) -> vec4f {
    let color = unpacked(source_at(pixel));
    let mapped = settings.values * vec4f(color.rgb, 1.0);
    return packed(vec4f(mapped.rgb, color.a * mapped.a));
}

// For materials: the picture so far. It is transparent beyond what the widget has drawn.
fn material_image(uv: vec2f) -> vec4f {
    return unpacked(source_at((uv - settings.to_second.zw) / settings.to_second.xy));
}

fn with_material(pixel: vec2f) -> vec4f {
    let uv = pixel * settings.to_second.xy + settings.to_second.zw;
    let values = settings.values;
    return packed(material(MaterialInput(uv, values[2].xy, values[0], values[1], values[2].z)));
}

// The inverse of the curve of SMPTE ST 2084, and then from BT.2020's primaries to BT.709's.
fn from_pq(signal: vec3f) -> vec3f {
    let power = pow(max(signal, vec3f(1e-6)), vec3f(1.0 / 78.84375));
    let wide = 10000.0 * pow(max(power - 0.8359375, vec3f(1e-12)) / (18.8515625 - 18.6875 * power), vec3f(1.0 / 0.1593017578));
    return mat3x3f(1.6605, -0.1246, -0.0182, -0.5876, 1.1329, -0.1006, -0.0728, -0.0083, 1.1187) * wide;
}

// A game's scene counts as opaque, since many leave anything in its alpha.
fn scene(pixel: vec2f, encoding: u32) -> vec4f {
    let color = clamp(source_at(pixel).rgb, vec3f(0.0), vec3f(1000.0));
    if encoding == SRGB {
        return vec4f(select(color, to_linear(color), LINEAR_TARGET), 1.0);
    }
    let white_nits = settings.values[0].x;
    var light = color;
    if encoding == SCRGB {
        light = color * 80.0 / white_nits;
    } else if encoding != LINEAR {
        light = max(from_pq(saturate(color)), vec3f(0.0)) / white_nits;
    }
    return vec4f(select(to_srgb(light), light, LINEAR_TARGET), 1.0);
}

@fragment
fn fragment(input: Pixel) -> @location(0) vec4f {
    let pixel = input.position.xy;
    switch input.operation {
        case BLUR: {
            return blurred(pixel, input.sigma);
        }
        case RECOLOR: {
            return recolored(pixel);
        }
        case SHADOW: {
            let color = source_at(pixel);
            return color + packed(settings.values[0]) * second_at(pixel).a * (1.0 - color.a);
        }
        case MASK: {
            return source_at(pixel) * second_at(pixel).a;
        }
        case MATERIAL: {
            return with_material(pixel);
        }
        case SCENE: {
            return scene(pixel, input.encoding);
        }
        default: {
            return resampled(pixel);
        }
    }
}
