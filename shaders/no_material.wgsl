// Stands before quad.wgsl or filter.wgsl where a game's material would.
fn material(in: MaterialInput) -> vec4f {
    return in.color;
}
