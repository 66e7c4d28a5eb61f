// Rays that turn slowly about a point on the right, under a screen of printer's dots.
fn material(in: MaterialInput) -> vec4f {
    let unit = in.size.y / 560.0;
    let place = in.uv * in.size / unit;
    let away = place - vec2f(0.74, 0.45) * in.size / unit;
    let wave = sin(atan2(away.y, away.x) * 14.0 + in.time * 0.3);
    let ray = clamp(0.5 + wave * length(away) * unit / 14.0, 0.0, 1.0);

    let cell = fract(vec2f(place.x + place.y, place.x - place.y) / 16.0) - 0.5;
    let radius = 0.5 * smoothstep(260.0, 720.0, length(away));
    let dot = clamp((radius - length(cell)) * 11.0 * unit, 0.0, 1.0);
    return vec4f(mix(in.color.rgb * mix(0.78, 1.0, ray), vec3f(0.04), dot * 0.85), 1.0);
}
