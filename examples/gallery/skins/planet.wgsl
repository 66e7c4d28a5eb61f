// Stars, and a banded planet that is lit from the upper left.
// Whole numbers give the same stars on every driver, which floats do not.
fn random(cell: vec2f) -> f32 {
    var bits = (u32(cell.x) * 73856093u) ^ (u32(cell.y) * 19349663u);
    bits = (bits ^ (bits >> 15u)) * 2246822519u;
    bits = (bits ^ (bits >> 13u)) * 3266489917u;
    return f32(bits >> 8u) / 16777216.0;
}

fn material(in: MaterialInput) -> vec4f {
    let place = in.uv * in.size / in.size.y;
    var color = mix(vec3f(0.015, 0.03, 0.07), vec3f(0.05, 0.11, 0.2), in.uv.y);

    let cell = floor(place * 26.0);
    let star = 0.2 + 0.6 * vec2f(random(cell), random(cell + 17.0));
    // The stars keep away from the menu on the left.
    let strength = pow(random(cell + 41.0), 5.0) * smoothstep(0.28, 0.5, in.uv.x);
    color += strength * (1.0 - smoothstep(0.02, 0.07, distance(place * 26.0 - cell, star)));

    let away = (place - vec2f(0.78 * in.size.x / in.size.y, 0.92)) / 0.72;
    let reach = length(away);
    let normal = vec3f(away, sqrt(max(1.0 - reach * reach, 0.0)));
    let light = smoothstep(-0.15, 0.9, dot(normal, normalize(vec3f(-0.6, -0.75, 0.15))));
    let bands = 0.5 + 0.5 * sin((away.y + 0.3 * away.x) * 26.0 + 2.0 * sin(away.x * 5.0));
    let ground = mix(vec3f(0.1, 0.36, 0.62), vec3f(0.3, 0.62, 0.8), bands) * light + vec3f(0.01, 0.03, 0.07);
    color = mix(color, ground, clamp((1.0 - reach) * 0.72 * in.size.y, 0.0, 1.0));
    let haze = exp(-abs(reach - 1.0) * 34.0) * smoothstep(-0.3, 0.9, dot(normalize(away), vec2f(-0.6, -0.8)));
    return vec4f(color + vec3f(0.3, 0.65, 1.0) * haze * 0.7, 1.0);
}
