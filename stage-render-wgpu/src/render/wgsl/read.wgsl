// How materials read textures. `at` is a point in texels.

fn straight(color: vec4f) -> vec4f {
    return select(vec4(0.0), vec4(color.rgb / color.a, color.a), color.a > 0.0);
}

fn point_of(uv: vec2f, reader: Reader) -> vec2f {
    let at = reader.frame.xy + uv * reader.frame.zw;
    return select(floor(at + NUDGE) + 0.5, at, reader.image.z > 0.5);
}

// The nearest point that mixes in no texel from beyond these corners.
fn inside(at: vec2f, least: vec2f, most: vec2f) -> vec2f {
    return min(max(at, least + 0.5), most - 0.5);
}

fn inside_frame(at: vec2f, reader: Reader) -> vec2f {
    return inside(at, reader.frame.xy, reader.frame.xy + reader.frame.zw);
}

// A read that stays inside the source. Its weight makes the texels around that count as clear.
struct Tap {
    uv: vec2f,
    weight: f32,
}

fn tap_at(at: vec2f, reader: Reader) -> Tap {
    let nearest = inside(at, reader.source.xy, reader.source.zw);
    let weights = floor(saturate(1.0 - abs(at - nearest)) * 256.0 + 0.5) / 256.0;
    return Tap(nearest / reader.image.xy, weights.x * weights.y);
}

fn texel_at(texels: texture_2d<f32>, how: sampler, at: vec2f, reader: Reader) -> vec4f {
    let tap = tap_at(at, reader);
    return textureSampleLevel(texels, how, tap.uv, 0.0) * tap.weight;
}

fn clamping(texels: texture_2d<f32>, how: sampler, uv: vec2f, reader: Reader) -> vec4f {
    return texel_at(texels, how, inside_frame(point_of(uv, reader), reader), reader);
}

// A frame is only a part of its texture, so the four texels of a smooth read are wrapped one by one.
fn repeating(texels: texture_2d<f32>, how: sampler, uv: vec2f, reader: Reader) -> vec4f {
    let before = point_of(fract(uv), reader) - 0.5;
    let origin = reader.frame.xyxy;
    let period = reader.frame.zwzw;
    let unwrapped = floor(before).xyxy + vec4(0.5, 0.5, 1.5, 1.5) - origin;
    let at = origin + unwrapped - period * floor(unwrapped / period);
    let top_left = texel_at(texels, how, at.xy, reader);
    if reader.image.z < 0.5 {
        return top_left;
    }
    let share = fract(before);
    let top = mix(top_left, texel_at(texels, how, at.zy, reader), share.x);
    let bottom = mix(texel_at(texels, how, at.xw, reader), texel_at(texels, how, at.zw, reader), share.x);
    return mix(top, bottom, share.y);
}

// These two follow `ScreenLevels`.
fn level_size(level: u32) -> vec2f {
    return vec2f(((vec2u(call.screen.zw) - 1) >> vec2(level)) + 1);
}

fn screen_level(level: u32, is_smooth: bool) -> Reader {
    let size = level_size(level);
    let corner = select(vec2(size.x + 16.0 - f32(level), level_size(level & 1).y), vec2(0.0), level < 2);
    let whole = select(call.level_textures.xy, call.level_textures.zw, (level & 1) == 1);
    return Reader(vec4(corner, size), vec4(corner, corner + size), vec4(whole, f32(is_smooth), 0.0));
}

