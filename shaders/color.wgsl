// Conversions between the ways in which a texture holds light. The other shaders have this file after their own text.

// These mirror `Hdr` in src/render/target.rs.
const NO_HDR = 0u;
const HDR_SCRGB = 1u;

fn to_linear(srgb: vec3f) -> vec3f {
    return select(pow((srgb + 0.055) / 1.055, vec3f(2.4)), srgb / 12.92, srgb <= vec3f(0.04045));
}

fn to_srgb(light: vec3f) -> vec3f {
    return select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light <= vec3f(0.0031308));
}

// Linear light in nits, as an HDR target stores it.
fn to_hdr(nits: vec3f, encoding: u32) -> vec3f {
    if encoding == HDR_SCRGB {
        return nits / 80.0;
    }
    // From BT.709's primaries to BT.2020's (ITU-R BT.2087), and then the curve of SMPTE ST 2084.
    let wide = mat3x3f(0.6274, 0.0691, 0.0164, 0.3293, 0.9195, 0.0880, 0.0433, 0.0114, 0.8956) * nits;
    let power = pow(max(wide / 10000.0, vec3f(1e-12)), vec3f(0.1593017578));
    return pow((0.8359375 + 18.8515625 * power) / (1.0 + 18.6875 * power), vec3f(78.84375));
}
