// How a material's sampler reads its texture, by the rules of `TextureFrame`. All is in texels.
struct Reader {
    // A corner and a size.
    frame: vec4f,
    // Two corners.
    source: vec4f,
    // The texture's size, and 1 if it is smooth. With no texture, it is all 0.
    image: vec4f,
}

struct Call {
    // These and the origin lead from the world to pixels.
    axes: vec4f,
    origin_and_canvas: vec4f,
    // The `image` of each slot.
    textures: array<vec4f, 8>,
    // The corner and the size of the viewport.
    screen: vec4f,
    // The sizes of the two textures of `ScreenLevels`.
    level_textures: vec4f,
    shared_values: array<vec4f, 3>,
    // That of a screen texture has only its last level, in `frame.x`.
    samplers: array<Reader, 6>,
}

@group(1) @binding(0) var<uniform> call: Call;

const SOLID = 8u;
// Added to a sharp read, so that one on the border of two texels always takes the same one.
const NUDGE = 1.0 / 1024.0;

fn to_clip_space(pos: vec2f) -> vec4f {
    let exact = call.axes.xy * pos.x + call.axes.zw * pos.y + call.origin_and_canvas.xy;
    // Devices place corners in 256ths of a pixel, and break ties differently. No edge is left on a
    // pixel's centre, so that pixel always goes to the shape below it and to its right.
    let steps = floor(fract(exact) * 256.0 + 0.5);
    let snapped = floor(exact) + select(steps, vec2(127.0), steps == vec2(128.0)) / 256.0;
    let unit = snapped / call.origin_and_canvas.zw * 2.0 - 1.0;
    return vec4(unit.x, -unit.y, 0.0, 1.0);
}

fn slot_of(source: vec4u) -> u32 {
    let bits = (source >> vec4(15u)) << vec4(0u, 1u, 2u, 3u);
    return bits.x | bits.y | bits.z | bits.w;
}

fn corners_of(source: vec4u) -> vec4f {
    return vec4f(source & vec4(0x7fffu));
}

fn image_of(slot: u32) -> vec4f {
    return select(call.textures[slot & 7], vec4(1.0, 1.0, 0.0, 0.0), slot == SOLID);
}

