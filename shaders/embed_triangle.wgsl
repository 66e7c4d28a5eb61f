// Stands in for a game's scene in examples/embed.rs: one triangle, turned by the instance index in degrees.

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) color: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) degrees: u32) -> Corner {
    let angle = radians(f32(degrees + index * 120u));
    let color = mix(vec3f(0.02, 0.05, 0.2), vec3f(0.1, 0.6, 0.7), f32(index) / 2.0);
    return Corner(vec4f(sin(angle) * 0.5, cos(angle) * 0.85, 0.5, 1.0), color);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4f {
    return vec4f(in.color, 1.0);
}
