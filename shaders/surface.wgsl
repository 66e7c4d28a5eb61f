// Draws the texture of a surface as a quad in the game's scene. Colours are premultiplied.

// Whether the texture holds linear light, whether the scene's target does, and how that encodes HDR.
@id(0) override LINEAR_TEXTURE: bool = false;
@id(1) override LINEAR_TARGET: bool = false;
@id(2) override HDR: u32 = 0u;

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

// A pixel that covers up to twice this many texels along its longer side keeps the mipmap that its shorter side needs.
const LONGEST_PIXEL = 6.0;

// `Instance` in src/render/surface_pipelines.rs.
struct Instance {
    // In clip space: the top left corner, and the top and the left edge.
    @location(0) corner: vec4f,
    @location(1) across: vec4f,
    @location(2) down: vec4f,
    // How far the quad reaches past the edges, as a share of the surface, so that those can fade out.
    @location(3) margin: vec2f,
    // What the light is multiplied by, and the nits of white on an HDR target.
    @location(4) light: vec2f,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) light: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, quad: Instance) -> Fragment {
    let uv = mix(-quad.margin, 1.0 + quad.margin, vec2f(f32(index & 1u), f32(index >> 1u)));
    return Fragment(quad.corner + quad.across * uv.x + quad.down * uv.y, uv, quad.light);
}

// The mean of the texture over a pixel whose sides are `across` and `down`. One sample from the mipmap of that size would blur
// text, so a grid of samples is taken from a larger one. They draw together as texels grow to the size of the pixel.
// A sampler's own anisotropy would differ from device to device, and some have none.
fn sample_pixel(uv: vec2f, across: vec2f, down: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(picture));
    let is_wide = length(across * size) > length(down * size);
    let major = select(down, across, is_wide) * size;
    let other = select(across, down, is_wide) * size;
    let minor = other - major * dot(other, major) / max(dot(major, major), 1e-12);
    let texels = vec2f(length(major), length(minor));

    // A texel of that mipmap is a quarter to a half of a pixel wide.
    let level = floor(log2(max(max(texels.x / LONGEST_PIXEL, texels.y / 2.0), 1.0)));
    let spread = saturate(texels - 1.0);
    let count = clamp(ceil(texels * spread / exp2(level)), vec2f(1.0), vec2f(2.0 * LONGEST_PIXEL, 4.0));
    var sum = vec4f(0.0);
    for (var row = 0.5; row < count.y; row += 1.0) {
        for (var column = 0.5; column < count.x; column += 1.0) {
            let offset = (vec2f(column, row) / count - 0.5) * spread;
            sum += textureSampleLevel(picture, bilinear, uv + (major * offset.x + minor * offset.y) / size, level);
        }
    }
    return sum / (count.x * count.y);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let across = dpdx(in.uv);
    let down = dpdy(in.uv);
    let pixel = max(sqrt(across * across + down * down), vec2f(1e-9));
    let inside = saturate((min(in.uv + 0.5 * pixel, vec2f(1.0)) - max(in.uv - 0.5 * pixel, vec2f(0.0))) / pixel);
    let color = sample_pixel(in.uv, across, down) * (inside.x * inside.y);

    let straight = saturate(color.rgb / max(color.a, 1e-6));
    let light = select(to_linear(straight), straight, LINEAR_TEXTURE) * in.light.x;
    if HDR != NO_HDR {
        return vec4f(to_hdr(light * in.light.y, HDR), 1.0) * color.a;
    }
    return vec4f(select(to_srgb(light), light, LINEAR_TARGET), 1.0) * color.a;
}
