// One triangle that covers the whole canvas, and the first texture unit.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var how: sampler;

struct Covered {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Covered {
    let uv = 2.0 * vec2f(vec2(index & 1, index >> 1));
    return Covered(vec4(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
}

