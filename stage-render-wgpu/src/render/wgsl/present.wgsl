fn stored(at: Covered) -> vec4f {
    return textureSampleLevel(picture, how, at.uv, 0.0);
}

fn to_linear(srgb: vec3f) -> vec3f {
    return select(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, srgb <= vec3(0.04045));
}

@fragment
fn as_stored(at: Covered) -> @location(0) vec4f {
    return stored(at);
}

// An sRGB texture undoes this, and so ends up with the bytes of the picture.
@fragment
fn as_linear(at: Covered) -> @location(0) vec4f {
    let color = stored(at);
    return vec4(to_linear(color.rgb), color.a);
}

// To be blended in linear light, a colour must be premultiplied there. Added light can exceed its alpha.
@fragment
fn as_linear_layer(at: Covered) -> @location(0) vec4f {
    let color = stored(at);
    let scale = max(max(max(color.r, color.g), max(color.b, color.a)), 1.0 / 255.0);
    return vec4(to_linear(color.rgb / scale) * scale, color.a);
}
