struct Corner {
    @builtin(position) @invariant position: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
    // The centres of the outermost texels that may be read.
    @location(2) @interpolate(flat, either) uv_limits: vec4f,
    @location(3) @interpolate(flat, either) slot: u32,
}

fn corner(pos: vec2f, color: vec4f, source: vec4u, texel: vec2f) -> Corner {
    let slot = slot_of(source);
    let image = image_of(slot);
    let corners = corners_of(source);
    let limits = vec4(min(corners.xy, corners.zw) + 0.5, max(corners.xy, corners.zw) - 0.5);
    let uv = (texel + NUDGE * (1.0 - image.z)) / image.xy;
    return Corner(to_clip_space(pos), uv, color, limits / image.xyxy, slot);
}

@fragment
fn shade(at: Corner) -> @location(0) vec4f {
    return texel_of_slot(at.slot, min(max(at.uv, at.uv_limits.xy), at.uv_limits.zw)) * at.color;
}

