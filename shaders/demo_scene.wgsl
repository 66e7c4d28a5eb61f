// The demo's world: every object is a cube, shaded in one of a few ways. Colours are in gamma space.

struct Camera {
    view_projection: mat4x4f,
    eye: vec3f,
    haze: f32,
}

@group(0) @binding(0) var<uniform> camera: Camera;

// As `Material` in examples/demo/scene.rs.
const LIT = 0u;
const GLOWING = 1u;
const GROUND = 2u;
const SHADOW = 3u;
const SKY = 4u;

const TO_SUN = vec3f(-0.58, 0.62, 0.53);

struct Cube {
    @location(0) x: vec3f,
    @location(1) y: vec3f,
    @location(2) z: vec3f,
    @location(3) center: vec3f,
    @location(4) color: vec3f,
    @location(5) material: u32,
}

struct Surface {
    @builtin(position) position: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec3f,
    @location(3) @interpolate(flat, either) material: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, cube: Cube) -> Surface {
    let face = index / 6u;
    let corner = (0x312210u >> (4u * (index % 6u))) & 3u;
    let side = f32(face & 1u) * 2.0 - 1.0;
    let basis = mat3x3f(cube.x, cube.y, cube.z);
    let axis = face / 2u;
    let across = basis[(axis + 1u) % 3u] * (f32(corner & 1u) - 0.5) + basis[(axis + 2u) % 3u] * (f32(corner >> 1u) - 0.5);

    var world = cube.center + basis[axis] * side * 0.5 + across;
    if cube.material == SHADOW {
        world -= TO_SUN * ((world.y - 0.02) / TO_SUN.y);
    }
    return Surface(camera.view_projection * vec4f(world, 1.0), world, normalize(basis[axis]) * side, cube.color, cube.material);
}

fn sky(direction: vec3f) -> vec3f {
    let height = pow(saturate(direction.y * 2.2), 0.6);
    return mix(vec3f(0.86, 0.56, 0.47), vec3f(0.11, 0.16, 0.33), height);
}

fn lit(color: vec3f, normal: vec3f, sunlight: f32) -> vec3f {
    let ambient = mix(vec3f(0.30, 0.27, 0.36), vec3f(0.46, 0.52, 0.72), normal.y * 0.5 + 0.5);
    return color * (ambient + vec3f(1.0, 0.74, 0.5) * saturate(dot(normal, TO_SUN)) * sunlight);
}

@fragment
fn fragment(in: Surface) -> @location(0) vec4f {
    let from_eye = in.world - camera.eye;
    let tile = in.world.xz / 2.0;
    let to_joint = abs(fract(tile - 0.5) - 0.5) / fwidth(tile);
    let joint = (1.0 - saturate(min(to_joint.x, to_joint.y))) * saturate(1.0 - length(from_eye) / 40.0);

    var color: vec3f;
    switch in.material {
        case SKY: {
            return vec4f(sky(normalize(from_eye)), 1.0);
        }
        case GLOWING: {
            color = in.color * (0.95 + 0.3 * dot(in.normal, TO_SUN));
        }
        case GROUND, SHADOW: {
            color = lit(in.color * (1.0 - 0.16 * joint), vec3f(0.0, 1.0, 0.0), f32(in.material == GROUND));
        }
        default: {
            color = lit(in.color, in.normal, 1.0);
        }
    }
    // The map has no haze, and ends where the heroes must stop.
    let outside = saturate((length(in.world.xz) - 24.5) / 0.15) * (1.0 - camera.haze);
    color = mix(color, vec3f(0.09, 0.11, 0.17), outside);
    let haze = 1.0 - exp(-pow(length(from_eye) / 75.0, 2.0));
    return vec4f(mix(color, sky(vec3f(0.0)), haze * camera.haze), 1.0);
}
