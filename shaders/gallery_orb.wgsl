// A health orb: liquid of `color`, filled to `params.x`.
fn material(in: MaterialInput) -> vec4f {
    let waves = 0.025 * sin(in.uv.x * vec2f(9.0, 7.0) + in.time * vec2f(2.2, -1.6));
    let covered = saturate((in.uv.y - (1.0 - in.params.x) - waves) * in.size.y);
    let liquid = in.color.rgb * (1.45 - in.uv.y);
    let inside = mix(mix(vec3f(0.07, 0.05, 0.1), liquid * 0.55, covered.y), liquid, covered.x);
    let shine = smoothstep(0.22, 0.0, distance(in.uv, vec2f(0.33, 0.24)));
    return vec4f(inside + 0.3 * shine, 1.0);
}
