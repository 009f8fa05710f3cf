// The attributes of `Layout::Shaded`, without its last vectors.
struct Vertex {
    @location(0) pos_and_uv: vec4f,
    @location(1) colors: vec4f,
    @location(2) frame: vec4f,
    @location(3) source: vec4u,
    @location(4) size_and_flags: vec3f,
}

struct Pixel {
    @builtin(position) @invariant position: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
    @location(2) @interpolate(flat, either) tint: vec4f,
    @location(3) @interpolate(flat, either) overlay: vec4f,
    @location(4) @interpolate(flat, either) size: vec2f,
    @location(5) @interpolate(flat, either) slot: u32,
    // The `Reader` of `TEXTURE`. The last number of its image is 1 if the frame is padded.
    @location(6) @interpolate(flat, either) frame: vec4f,
    @location(7) @interpolate(flat, either) source: vec4f,
    @location(8) @interpolate(flat, either) image: vec4f,
    @location(9) @interpolate(flat, either) vector_0: vec4f,
    @location(10) @interpolate(flat, either) vector_1: vec4f,
    @location(11) @interpolate(flat, either) vector_2: vec4f,
}

fn pass_on(vertex: Vertex) -> Pixel {
    let colors = vec4u(vertex.colors);
    var out: Pixel;
    out.position = to_clip_space(vertex.pos_and_uv.xy);
    out.uv = vertex.pos_and_uv.zw;
    out.color = vec4f(colors & vec4(255u)) / 255.0;
    out.tint = vec4f((colors >> vec4(8u)) & vec4(255u)) / 255.0;
    out.overlay = vec4f(colors >> vec4(16u)) / 255.0;
    out.size = vertex.size_and_flags.xy;
    out.slot = slot_of(vertex.source);
    out.frame = vertex.frame;
    out.source = corners_of(vertex.source);
    out.image = vec4(image_of(out.slot).xyz, f32(u32(vertex.size_and_flags.z) & 1));

    // The texture can be smaller than when the item was made. This is the rule of `sampler_frame`.
    let whole = out.image.xy;
    if out.slot != SOLID && any(out.source.zw > whole) {
        out.source = select(vec4(0.0, 0.0, whole), min(out.source, whole.xyxy), all(out.source.xy < whole));
        out.frame = vec4(out.source.xy, out.source.zw - out.source.xy);
        out.image.w = 0.0;
    }
    return out;
}

// The vertex's vector of this index, with the shared value wherever the item has none of its own.
fn own_or_shared(own: vec4f, index: u32, vertex: Vertex) -> vec4f {
    let lacks = vec4(u32(vertex.size_and_flags.z) >> (4 * index)) & vec4(2u, 4u, 8u, 16u);
    return select(own, call.shared_values[index], lacks != vec4(0u));
}

// From the change of `UV` along the world's axes to its change along those of the pixels.
fn slopes_in_pixels(in_world: vec4f) -> vec4f {
    let axes = call.axes;
    let along_x = in_world.xy * axes.w - in_world.zw * axes.y;
    let along_y = in_world.zw * axes.x - in_world.xy * axes.z;
    return vec4(along_x, along_y) / (axes.x * axes.w - axes.y * axes.z);
}

var<private> pixel: Pixel;

fn own_texel(uv: vec2f) -> vec4f {
    let reader = Reader(pixel.frame, pixel.source, pixel.image);
    let at = point_of(uv, reader);
    let tap = tap_at(select(inside_frame(at, reader), at, pixel.image.w > 0.5), reader);
    return texel_of_slot(pixel.slot, tap.uv) * tap.weight;
}

fn read_texture(uv: vec2f) -> vec4f {
    return straight(own_texel(uv));
}

@fragment
fn shade(given: Pixel) -> @location(0) vec4f {
    pixel = given;
    let color = paint() * pixel.tint;
    return vec4(color.rgb * (1.0 - pixel.overlay.a) + pixel.overlay.rgb * color.a, color.a);
}

