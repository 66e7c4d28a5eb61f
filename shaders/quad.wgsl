// Draws every box, shadow, image, path and moving glyph: one instance each, in tree order.
// All shading is in premultiplied sRGB, and is converted once at the end if the target wants linear light.

@id(0) override LINEAR_TARGET: bool = false;
// `Hdr` in src/render/target.rs, or 0 for a plain target.
@id(2) override HDR: u32 = 0u;
// `Shading` in src/render/shading.rs. The compiler drops all that one does not need.
@id(1) override SHADING: u32 = 4u;
const BOXES = 0u;
const SHADOWS = 2u;
const GLIDING_LETTERS = 3u;
const EVERYTHING = 4u;
const LAYERS = 5u;

// These mirror `Kind` in src/render/quad.rs.
const SHAPE_BITS = 0x7u;
const BOX = 0u;
const OUTLINE = 1u;
const SHADOW = 2u;
const MASK = 3u;
const COLOR_GLYPH = 4u;
const TRIANGLE = 5u;
const FRINGE = 6u;
const FILL_BITS = 0x70u;
const SOLID = 0x00u;
const TWO_STOPS = 0x10u;
const RAMP = 0x20u;
const IMAGE = 0x30u;
const MATERIAL = 0x40u;
const BACKDROP = 0x50u;
const FLAT = 0x80u;
const PIXEL_EXACT = 0x100u;
const PIXELATED = 0x200u;
const IN_TARGET_SPACE = 0x400u;
const RADIAL = 0x800u;
const CONIC = 0x1000u;
const LINEAR_TEXTURE = 0x2000u;
const INNER = 0x4000u;
const RING_SIDE = 0x8000u;

// Clips count from 1. A lane outside its triangle may read 0 for everything, which must end the walk through them.
const NO_CLIP = 0u;
const RAMP_WIDTH = 256.0;
const FULL_TURN = 6.2831853;

// What the function `material` is given. That comes before this file: a game's own, or no_material.wgsl.
struct MaterialInput {
    uv: vec2f,
    size: vec2f,
    params: vec4f,
    color: vec4f,
    time: f32,
}

var<private> material_texels: vec4f;
var<private> material_kind: u32;

struct Placement {
    matrix: vec4f,
    clip: vec4f,
    translation: vec2f,
    // Negative if the item does not snap to pixels.
    opacity: f32,
    rounded_clip: u32,
}

struct RoundedClip {
    matrix: vec4f,
    radii: vec4f,
    // From a device pixel to an offset from the box's centre.
    translation: vec2f,
    half_size: vec2f,
    parent: u32,
}

// The device pixels that the target covers.
struct Viewport {
    size: vec2f,
    origin: vec2f,
    // The brightness of white on an HDR target.
    // WebGL 2 wants a uniform's size to be a multiple of 16.
    @size(16) white_nits: f32,
}

@group(0) @binding(0) var<uniform> viewport: Viewport;
@group(0) @binding(1) var mask_atlas: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;
@group(1) @binding(0) var placements: texture_2d<u32>;
@group(1) @binding(1) var clips: texture_2d<u32>;
@group(2) @binding(0) var color_texture: texture_2d<f32>;

// `Quad` in src/render/quad.rs says what each field means for each kind.
struct Quad {
    @location(0) rect: vec4f,
    @location(1) radii: vec4f,
    @location(2) params: vec4f,
    @location(3) texels: vec4u,
    @location(4) colors: vec4u,
    @location(5) width: f32,
    @location(6) placement_and_kind: vec2u,
}

struct Fragment {
    @builtin(position) position: vec4f,
    // xy: the device pixel. zw: pixels from the box's centre along its own axes, a mask's texel, or in z a path's coverage.
    @location(0) at: vec4f,
    // How far along a linear gradient it is, or where it is from the middle of another.
    @location(1) gradient: vec2f,
    // Half the box's size in pixels or the texels under one pixel, the border width or blur, and the opacity.
    @location(2) @interpolate(flat, either) box: vec4f,
    @location(3) @interpolate(flat, either) radii: vec4f,
    @location(4) @interpolate(flat, either) params: vec4f,
    @location(5) @interpolate(flat, either) texels: vec4f,
    @location(6) @interpolate(flat, either) color: vec4f,
    // The second stop, where a ramp starts, an image's slices in pixels, or a material's time.
    @location(7) @interpolate(flat, either) second: vec4f,
    @location(8) @interpolate(flat, either) border_color: vec4f,
    @location(9) @interpolate(flat, either) clip: vec4f,
    @location(10) @interpolate(flat, either) kind_and_clip: vec2u,
    // The direction through the middle of the slice that is drawn, and its edge when that points up. Or 0 for all.
    @location(11) @interpolate(flat, either) wedge: vec4f,
}

// How many items a row of `placements` or `clips` holds. See `Table` in src/render/buffer.rs.
const TABLE_ROW = 512u;

fn placement_at(index: u32) -> Placement {
    let first = vec2u(index % TABLE_ROW * 3u, index / TABLE_ROW);
    let last = textureLoad(placements, first + vec2u(2u, 0u), 0);
    return Placement(
        bitcast<vec4f>(textureLoad(placements, first, 0)),
        bitcast<vec4f>(textureLoad(placements, first + vec2u(1u, 0u), 0)),
        bitcast<vec2f>(last.xy),
        bitcast<f32>(last.z),
        last.w,
    );
}

fn clip_at(index: u32) -> RoundedClip {
    let first = vec2u(index % TABLE_ROW * 4u, index / TABLE_ROW);
    let box = bitcast<vec4f>(textureLoad(clips, first + vec2u(2u, 0u), 0));
    return RoundedClip(
        bitcast<vec4f>(textureLoad(clips, first, 0)),
        bitcast<vec4f>(textureLoad(clips, first + vec2u(1u, 0u), 0)),
        box.xy,
        box.zw,
        textureLoad(clips, first + vec2u(3u, 0u), 0).x,
    );
}

// The same rounding as `snap` in src/geometry.rs.
fn snap(point: vec2f) -> vec2f {
    return floor(point + (0.5 + 1.0 / 256.0));
}

// A line keeps one thickness all the way round, and never vanishes.
fn line_width(pixels: f32, snaps: bool) -> f32 {
    return select(pixels, max(1.0, floor(pixels + 0.5)), snaps && pixels > 0.0);
}

fn premultiplied(bytes: u32) -> vec4f {
    let color = vec4f((vec4u(bytes) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(0xffu)) / 255.0;
    return vec4f(color.rgb * color.a, color.a);
}

// How many pixels each of an image's four edge slices covers. Slices that do not fit the box shrink together.
fn slices(quad: Quad, half_size: vec2f, scale: vec2f, snaps: bool) -> vec4f {
    let wanted = quad.params * bitcast<f32>(quad.colors.y) * scale.xyxy;
    let fit = min(vec2f(1.0), 2.0 * half_size / max(wanted.xy + wanted.zw, vec2f(1e-3)));
    return select(wanted, floor(wanted + 0.5), snaps) * fit.xyxy;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, quad: Quad) -> Fragment {
    let placement = placement_at(quad.placement_and_kind.x);
    let kind = quad.placement_and_kind.y;
    let shape = kind & SHAPE_BITS;
    let corner = vec2f(f32(index & 1u), f32(index >> 1u));
    let matrix = mat2x2f(placement.matrix.xy, placement.matrix.zw);
    let scale = vec2f(length(matrix[0]), length(matrix[1]));
    let snaps = placement.opacity > 0.0;

    var out: Fragment;
    if placement.opacity == 0.0 || min(scale.x, scale.y) < 1e-6 || (shape < TRIANGLE && any(quad.rect.zw <= quad.rect.xy)) {
        return out;
    }
    out.box.w = abs(placement.opacity);
    out.params = quad.params;
    let texel_fractions = vec4f((vec4u(kind) >> vec4u(16u, 20u, 24u, 28u)) & vec4u(15u)) / 16.0;
    out.texels = vec4f(quad.texels) + select(vec4f(0.0), texel_fractions, shape < MASK);
    out.color = premultiplied(quad.colors.x);
    out.second = premultiplied(quad.colors.y);
    out.border_color = premultiplied(quad.colors.z);
    out.clip = placement.clip;
    out.kind_and_clip = vec2u(kind, placement.rounded_clip);

    var pixel: vec2f;
    // From 0 to 1 across the shape.
    var across: vec2f;
    if SHADING == LAYERS {
        pixel = mix(quad.rect.xy, quad.rect.zw, corner);
        out.at = vec4f(pixel, 0.0, 0.0);
        out.radii = quad.radii;
        out.box.z = quad.width;
    } else if shape >= TRIANGLE {
        let is_odd = (index & 1u) != 0u;
        let points = select(quad.rect, quad.radii, index >= 2u);
        let ways = select(quad.texels, (quad.colors.zzww >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xffffu), index >= 2u);
        let outwards = (vec2f(select(ways.xy, ways.zw, is_odd)) - 32768.0) / 8192.0;
        // A path that is thinner than a pixel shrinks to its middle line, and gets fainter instead.
        let inset = min(0.5, quad.width * min(scale.x, scale.y));
        let is_outer = is_odd && shape == FRINGE;
        across = select(points.xy, points.zw, is_odd) + outwards * select(-inset, 1.0 - inset, is_outer) / scale;
        pixel = matrix * across + select(placement.translation, snap(placement.translation), snaps);
        out.at = vec4f(pixel, select(2.0 * inset, 0.0, is_outer), 0.0);
    } else if shape >= MASK {
        let size = quad.rect.zw - quad.rect.xy;
        let anchor = matrix * quad.radii.xy + placement.translation;
        var texel = corner * size;
        if (kind & PIXEL_EXACT) != 0u {
            pixel = snap(anchor) + quad.rect.xy + texel;
            out.box = vec4f(1.0, 1.0, out.box.zw);
        } else {
            // Filtering spreads a mask by half a pixel's footprint.
            let footprint = clamp(1.0 / (scale * quad.radii.zw), vec2f(1.0), vec2f(2.0));
            out.box = vec4f(footprint, out.box.zw);
            texel += (corner - 0.5) * select(footprint, vec2f(1.0), shape == COLOR_GLYPH);
            pixel = anchor + matrix * ((quad.rect.xy + texel) * quad.radii.zw);
        }
        out.at = vec4f(pixel, out.texels.xy + texel);
        across = texel / size;
        if (kind & FILL_BITS) >= IMAGE {
            // What `filling_the_mask` reads.
            let half_size = 0.5 * size * quad.radii.zw * scale;
            out.radii = vec4f((quad.colors.zzww >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xffffu)) + texel_fractions;
            out.border_color = vec4f(half_size, 0.0, 0.0);
            out.second = slices(quad, half_size, scale, false);
        }
    } else {
        let axes = mat2x2f(matrix[0] / scale.x, matrix[1] / scale.y);
        let unit = min(scale.x, scale.y);
        var half_size = (quad.rect.zw - quad.rect.xy) * scale * 0.5;
        var center = matrix * ((quad.rect.xy + quad.rect.zw) * 0.5) + placement.translation;
        if snaps {
            let low = snap(quad.rect.xy * scale + placement.translation);
            let high = max(snap(quad.rect.zw * scale + placement.translation), low + 1.0);
            half_size = (high - low) * 0.5;
            center = low + half_size;
        }
        var radii = min(quad.radii * unit, vec4f(min(half_size.x, half_size.y)));
        var width = line_width(quad.width * unit, snaps);
        var margin = select(1.0, 0.0, snaps);
        var shift = vec2f(0.0);

        if shape == OUTLINE {
            let reach = width + select(quad.params.x * unit, floor(quad.params.x * unit + 0.5), snaps);
            half_size = max(half_size + reach, vec2f(0.0));
            radii = select(max(radii + reach, vec4f(0.0)), radii, radii == vec4f(0.0));
        } else if shape == SHADOW {
            width = max(quad.width * unit, 0.3);
            out.params = vec4f(quad.params.xy * scale, quad.params.z * unit, 0.0);
            if (kind & INNER) == 0u {
                margin = max(3.0 * width + out.params.z, 0.0);
                shift = out.params.xy;
            }
        } else if (kind & FILL_BITS) == IMAGE {
            out.second = slices(quad, half_size, scale, snaps);
        }

        var local = (corner * 2.0 - 1.0) * (half_size + margin) + shift;
        if (kind & RING_SIDE) != 0u {
            // One of four mitred sides around a middle that would stay clear. A corner's arc reaches 0.3 radii in.
            let turn = (quad.texels.x + (index & 1u)) & 3u;
            let way = select(vec2f(-1.0), vec2f(1.0), vec2(turn == 1u || turn == 2u, turn >= 2u));
            let roundest = max(max(radii.x, radii.y), max(radii.z, radii.w));
            let clear = max(half_size - 0.3 * roundest - select(width, 0.0, shape == SHADOW) - 1.0, vec2f(0.0));
            let reach = half_size + margin;
            local = select(way * reach + shift, clamp(way * clear, shift - reach, shift + reach), index >= 2u);
        }
        pixel = center + axes * local;
        if snaps {
            // Nothing is shaded outside the clip, however large the box.
            pixel = clamp(pixel, placement.clip.xy, max(placement.clip.xy, placement.clip.zw));
            local = pixel - center;
        }
        out.at = vec4f(pixel, local);
        out.box = vec4f(half_size, width, out.box.w);
        out.radii = radii;
        across = local / max(2.0 * half_size, vec2f(1e-3)) + 0.5;
    }

    if (kind & FILL_BITS) >= IMAGE {
        out.gradient = across;
    } else if (kind & RADIAL) != 0u {
        out.gradient = (across - quad.params.xy) * quad.params.zw;
    } else if (kind & CONIC) != 0u {
        out.gradient = (across - quad.params.xy) * vec2f(quad.params.z, 1.0);
    } else {
        out.gradient.x = dot(across, quad.params.xy) + quad.params.z;
    }
    if shape < MASK && (quad.colors.w >> 16u) != 0u {
        let half_sweep = (1.0 - f32(quad.colors.w >> 16u) / 65536.0) * 0.5 * FULL_TURN;
        let middle = f32(quad.colors.w & 0xffffu) / 65536.0 * FULL_TURN + half_sweep;
        out.wedge = vec4f(sin(middle), -cos(middle), sin(half_sweep), cos(half_sweep));
    }
    if (kind & FILL_BITS) == SOLID {
        out.second = out.color;
    }
    if (kind & FILL_BITS) == MATERIAL {
        out.second.x = bitcast<f32>(quad.colors.y);
    }
    if (kind & FILL_BITS) == RAMP {
        out.second = vec4f(f32(quad.colors.y & 0xffffu), f32(quad.colors.y >> 16u), 0.0, 0.0);
    }
    out.position = vec4f((pixel - viewport.origin) / viewport.size * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
    return out;
}

// Radii go clockwise from the top left.
fn radius_towards(point: vec2f, radii: vec4f) -> f32 {
    let side = select(radii.yz, radii.xw, point.x < 0.0);
    return select(side.y, side.x, point.y < 0.0);
}

// From a rounded box's edge, and negative inside it. The point is measured from its centre.
fn box_distance(point: vec2f, half_size: vec2f, radii: vec4f) -> f32 {
    let radius = radius_towards(point, radii);
    let past = abs(point) - half_size + radius;
    return length(max(past, vec2f(0.0))) + min(max(past.x, past.y), 0.0) - radius;
}

// How much of a pixel it covers.
fn box_coverage(point: vec2f, half_size: vec2f, radii: vec4f) -> f32 {
    return saturate(0.5 - box_distance(point, half_size, radii)) * saturate(2.0 * min(half_size.x, half_size.y));
}

// The slice is mirrored about its middle, so one edge stands for both.
fn wedge_coverage(point: vec2f, wedge: vec4f) -> f32 {
    if all(wedge.xy == vec2f(0.0)) {
        return 1.0;
    }
    let folded = vec2f(abs(wedge.x * point.y - wedge.y * point.x), dot(wedge.xy, point));
    let to_edge = length(folded - wedge.zw * max(dot(folded, wedge.zw), 0.0));
    return saturate(0.5 - to_edge * sign(wedge.w * folded.x - wedge.z * folded.y));
}

// The normal distribution's integral, to within 0.0005, through its likeness to the logistic curve.
fn normal_cdf(sigmas: vec2f) -> vec2f {
    let x = clamp(sigmas, vec2f(-5.0), vec2f(5.0));
    return 1.0 / (1.0 + exp(-x * (1.5976 + 0.070566 * x * x)));
}

// A rounded box under a Gaussian blur: exact along each of a few horizontal bands, and summed over them.
fn blurred_coverage(point: vec2f, half_size: vec2f, radii: vec4f, sigma: f32) -> f32 {
    let radius = radius_towards(point, radii);
    let top = max(point.y - 3.0 * sigma, -half_size.y);
    let band = max(min(point.y + 3.0 * sigma, half_size.y) - top, 0.0) / 6.0;
    var sum = 0.0;
    for (var i = 0.0; i < 6.0; i += 1.0) {
        let y = top + i * band;
        let weight = normal_cdf((vec2f(y, y + band) - point.y) / sigma);
        let into_corner = max(abs(y + 0.5 * band) - half_size.y + radius, 0.0);
        let reach = half_size.x - radius + sqrt(max(radius * radius - into_corner * into_corner, 0.0));
        let along = normal_cdf((vec2f(-reach, reach) - point.x) / sigma);
        sum += (weight.y - weight.x) * (along.y - along.x);
    }
    return sum;
}

fn sample_mask(texel: vec2f) -> f32 {
    return textureSampleLevel(mask_atlas, bilinear, texel / vec2f(textureDimensions(mask_atlas)), 0.0).r;
}

// The exact mean of the texels under a pixel, so that a stem has the same ink wherever it falls and does not shimmer.
// Along each axis that is three texels at most: one bilinear tap for the first two, and one for the third.
fn filtered_mask(point: vec2f, footprint: vec2f, texels: vec4f) -> f32 {
    let first = floor(point - 0.5 * footprint);
    let past_first = point + 0.5 * footprint - first - 1.0;
    let third = max(past_first - 1.0, vec2f(0.0));
    let taps = first.xyxy + vec4f(0.5 + saturate(past_first) / (footprint - third), 2.5, 2.5);
    // The atlas leaves one empty texel around each mask.
    let at = clamp(taps, texels.xyxy - 0.5, texels.zwzw + 0.5);
    let share = third / footprint;
    return mix(
        mix(sample_mask(at.xy), sample_mask(at.zy), share.x),
        mix(sample_mask(at.xw), sample_mask(at.zw), share.x),
        share.y,
    );
}

fn sample_color(texel: vec2f) -> vec4f {
    return textureSampleLevel(color_texture, bilinear, texel / vec2f(textureDimensions(color_texture)), 0.0);
}

fn sample_picture(texel: vec2f, kind: u32) -> vec4f {
    let color = sample_color(texel);
    if (kind & LINEAR_TEXTURE) == 0u || color.a <= 0.0 {
        return color;
    }
    let light = saturate(color.rgb / color.a);
    let srgb = select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light <= vec3f(0.0031308));
    return vec4f(srgb, 1.0) * saturate(color.a);
}

// Keeps a sample to the texels that lie wholly in a region, so that its neighbours on a sheet or a page do not show.
fn within_region(texel: vec2f, region: vec4f) -> vec2f {
    return min(max(texel, ceil(region.xy) + 0.5), floor(region.zw) - 0.5);
}

fn with_straight_alpha(color: vec4f) -> vec4f {
    return vec4f(color.rgb / max(color.a, 1e-6), color.a);
}

// For materials: the picture that one was given, or white.
fn material_image(uv: vec2f) -> vec4f {
    if material_texels.z == 0.0 {
        return vec4f(1.0);
    }
    let texel = within_region(mix(material_texels.xy, material_texels.zw, uv), material_texels);
    return with_straight_alpha(sample_picture(texel, material_kind));
}

fn sample_material(in: Fragment) -> vec4f {
    material_texels = in.texels;
    material_kind = in.kind_and_clip.x;
    let size = 2.0 * in.box.xy;
    let given = MaterialInput(in.at.zw / size + 0.5, size, in.params, with_straight_alpha(in.color), in.second.x);
    let color = saturate(material(given));
    return vec4f(color.rgb * color.a, color.a);
}

fn gradient_position(in: Fragment) -> f32 {
    if (in.kind_and_clip.x & RADIAL) != 0u {
        return saturate(length(in.gradient));
    } else if (in.kind_and_clip.x & CONIC) != 0u {
        return fract(atan2(in.gradient.x, -in.gradient.y + 1e-12) / FULL_TURN - in.params.w);
    }
    return saturate(in.gradient.x);
}

// Without slices the middle is the whole image, so one mapping serves both.
fn sample_image(in: Fragment) -> vec4f {
    let size = 2.0 * in.box.xy;
    let source = in.texels.zw - in.texels.xy;
    let at = in.at.zw + in.box.xy;
    let before = at < in.second.xy;
    let after = at > size - in.second.zw;
    let from_low = select(select(in.second.xy, size - in.second.zw, after), vec2f(0.0), before);
    let from_high = select(select(size - in.second.zw, size, after), in.second.xy, before);
    let to_low = select(select(in.params.xy, source - in.params.zw, after), vec2f(0.0), before);
    let to_high = select(select(source - in.params.zw, source, after), in.params.xy, before);
    let texels_per_pixel = max(to_high - to_low, vec2f(1e-3)) / max(from_high - from_low, vec2f(1e-3));

    var texel = to_low + (at - from_low) * texels_per_pixel;
    if (in.kind_and_clip.x & PIXELATED) != 0u {
        let seam = floor(texel + 0.5);
        texel = seam + clamp((texel - seam) / min(texels_per_pixel, vec2f(1.0)), vec2f(-0.5), vec2f(0.5));
    }
    // A stretched slice must not smear its neighbour.
    texel = clamp(texel, to_low + 0.5, max(to_high - 0.5, to_low + 0.5));
    return sample_picture(within_region(in.texels.xy + texel, in.texels), in.kind_and_clip.x);
}

// A ramp's second row has the fractions that the bytes of its first leave out, so that a dark gradient has no steps.
fn ramp_texel(texel: vec2i) -> vec4f {
    return textureLoad(color_texture, texel, 0) + textureLoad(color_texture, texel + vec2i(0, 1), 0) / 255.0;
}

fn sample_ramp(corner: vec2i, position: f32) -> vec4f {
    let along = position * (RAMP_WIDTH - 1.0);
    let before = min(floor(along), RAMP_WIDTH - 2.0);
    let texel = corner + vec2i(i32(before), 0);
    return mix(ramp_texel(texel), ramp_texel(texel + vec2i(1, 0)), along - before);
}

// Adds under half a step of an 8-bit target, as Jimenez's interleaved gradient noise. Bands then dissolve, and a colour that
// the target can hold stays as it is.
fn dithered(color: vec4f, in: Fragment) -> vec4f {
    let fill = in.kind_and_clip.x & FILL_BITS;
    if fill != TWO_STOPS && fill != RAMP {
        return color;
    }
    let noise = (fract(52.9829189 * fract(dot(floor(in.at.xy), vec2f(0.06711056, 0.00583715)))) - 0.5) * (0.98 / 255.0);
    let is_translucent = color.a > 0.002 && color.a < 0.998;
    return saturate(color + vec4f(vec3f(noise * f32(color.a > 0.002)), -noise * f32(is_translucent)));
}

fn fill_color(in: Fragment) -> vec4f {
    switch in.kind_and_clip.x & FILL_BITS {
        case TWO_STOPS: {
            return mix(in.color, in.second, gradient_position(in));
        }
        case RAMP: {
            return sample_ramp(vec2i(in.second.xy), gradient_position(in));
        }
        case BACKDROP: {
            return textureSampleLevel(color_texture, bilinear, (in.at.xy - in.params.xy) * in.params.zw, 0.0);
        }
        case IMAGE: {
            let image = sample_image(in);
            return select(image, image.aaaa, (in.kind_and_clip.x & FLAT) != 0u) * in.color;
        }
        case MATERIAL: {
            return sample_material(in);
        }
        default: {
            return in.color;
        }
    }
}

fn shadow(in: Fragment) -> vec4f {
    let point = in.at.zw;
    let is_inner = (in.kind_and_clip.x & INNER) != 0u;
    let inside = box_coverage(point, in.box.xy, in.radii);
    let shown = select(1.0 - inside, inside, is_inner);
    if shown == 0.0 {
        return vec4f(0.0);
    }
    let growth = select(in.params.z, -in.params.z, is_inner);
    let half_size = max(in.box.xy + growth, vec2f(0.0));
    let spread = select(in.radii + growth, in.radii, in.radii == vec4f(0.0));
    let radii = clamp(spread, vec4f(0.0), vec4f(min(half_size.x, half_size.y)));
    let blurred = blurred_coverage(point - in.params.xy, half_size, radii, in.box.z);
    return in.color * shown * select(blurred, saturate(1.0 - blurred * 1.002), is_inner);
}

fn bordered(fill: vec4f, border: vec4f, outer: f32, inner: f32) -> vec4f {
    return fill * (outer - border.a * (outer - inner)) + border * (outer - inner);
}

fn is_unclipped(in: Fragment) -> bool {
    return all(in.at.xy >= in.clip.xy) && all(in.at.xy < in.clip.zw);
}

// Boxes and shadows that lie on the pixel grid, which the vertex shader has clipped, and masks and paths of one colour.
fn shade_simply(in: Fragment) -> vec4f {
    if SHADING != BOXES && (in.kind_and_clip.x & SHAPE_BITS) == MASK {
        let color = in.color * f32(is_unclipped(in));
        if SHADING != GLIDING_LETTERS {
            return color * textureLoad(mask_atlas, vec2i(in.at.zw), 0).r;
        }
        return color * filtered_mask(in.at.zw, in.box.xy, in.texels);
    }
    if SHADING == GLIDING_LETTERS && (in.kind_and_clip.x & SHAPE_BITS) >= TRIANGLE {
        return in.color * (in.at.z * f32(is_unclipped(in)));
    }
    if SHADING == SHADOWS && (in.kind_and_clip.x & SHAPE_BITS) == SHADOW {
        return shadow(in);
    }
    let outer = 0.5 - box_distance(in.at.zw, in.box.xy, in.radii);
    let fill = mix(in.color, in.second, saturate(in.gradient.x));
    return bordered(fill, in.border_color, saturate(outer), saturate(outer - in.box.z));
}

// The same fragment, as one of a box around a mask. An image or a material fills that, and the mask then cuts it out.
fn filling_the_mask(in: Fragment) -> Fragment {
    var boxed = in;
    boxed.texels = in.radii;
    boxed.box = vec4f(in.border_color.xy, in.box.zw);
    boxed.at = vec4f(in.at.xy, (2.0 * in.gradient - 1.0) * in.border_color.xy);
    return boxed;
}

fn shade(in: Fragment) -> vec4f {
    let point = in.at.zw;
    switch in.kind_and_clip.x & SHAPE_BITS {
        case MASK: {
            let fill = fill_color(filling_the_mask(in));
            if (in.kind_and_clip.x & PIXEL_EXACT) != 0u {
                return fill * sample_mask(point);
            }
            return fill * filtered_mask(point, in.box.xy, in.texels);
        }
        case COLOR_GLYPH: {
            return sample_color(point) * in.color.a;
        }
        case TRIANGLE, FRINGE: {
            return fill_color(in) * in.at.z;
        }
        case SHADOW: {
            return shadow(in);
        }
        default: {
            let outer = box_coverage(point, in.box.xy, in.radii);
            let slice = wedge_coverage(point, in.wedge);
            let fill = fill_color(in);
            if in.box.z == 0.0 {
                return fill * outer * slice;
            }
            let inner = min(outer, box_coverage(point, in.box.xy - in.box.z, max(in.radii - in.box.z, vec4f(0.0))));
            return bordered(fill, in.border_color, outer, inner) * slice;
        }
    }
}

fn layer_texel(texel: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(color_texture));
    let inside = saturate(min(texel, size - texel) + 0.5);
    return sample_color(texel) * (inside.x * inside.y);
}

// The mean of a layer's texels under a pixel. A layer that is tilted away has more of them there, along one axis.
fn sample_layer(in: Fragment) -> vec4f {
    let to_texels = mat3x3f(in.radii.xyz, vec3f(in.radii.w, in.params.xy), vec3f(in.params.zw, in.box.z));
    let point = to_texels * vec3f(in.at.xy, 1.0);
    if point.z <= 0.0 {
        return vec4f(0.0);
    }
    let texel = point.xy / point.z;
    let across = (to_texels[0].xy - texel * to_texels[0].z) / point.z;
    let down = (to_texels[1].xy - texel * to_texels[1].z) / point.z;
    let footprint = max(vec2f(length(across), length(down)), vec2f(1.0));
    let taps = min(ceil(footprint * 0.75), vec2f(4.0));
    // A bilinear tap is one texel wide itself.
    let step = (1.0 - 1.0 / footprint) / max(taps - 1.0, vec2f(1.0));
    var sum = vec4f(0.0);
    for (var y = 0.0; y < taps.y; y += 1.0) {
        for (var x = 0.0; x < taps.x; x += 1.0) {
            let offset = (vec2f(x, y) - 0.5 * (taps - 1.0)) * step;
            sum += layer_texel(texel + across * offset.x + down * offset.y);
        }
    }
    return sum / (taps.x * taps.y);
}

fn clip_coverage(in: Fragment) -> f32 {
    var coverage = f32(is_unclipped(in));
    var index = in.kind_and_clip.y;
    while index != NO_CLIP {
        let clip = clip_at(index - 1u);
        let point = mat2x2f(clip.matrix.xy, clip.matrix.zw) * in.at.xy + clip.translation;
        coverage = min(coverage, box_coverage(point, clip.half_size, clip.radii));
        index = clip.parent;
    }
    return coverage;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    var color: vec4f;
    if SHADING == LAYERS {
        color = sample_layer(in) * (clip_coverage(in) * in.box.w);
    } else if SHADING == EVERYTHING {
        color = dithered(shade(in) * (clip_coverage(in) * in.box.w), in);
    } else {
        color = dithered(shade_simply(in) * in.box.w, in);
    }
    let is_linear_already = LINEAR_TARGET && (in.kind_and_clip.x & IN_TARGET_SPACE) != 0u;
    if HDR != NO_HDR && color.a > 0.0 {
        let straight = color.rgb / color.a;
        let light = max(select(to_linear(straight), straight, is_linear_already), vec3f(0.0));
        return vec4f(to_hdr(light * viewport.white_nits, HDR) * color.a, color.a);
    }
    if LINEAR_TARGET && color.a > 0.0 && !is_linear_already {
        return vec4f(to_linear(color.rgb / color.a) * color.a, color.a);
    }
    return color;
}
