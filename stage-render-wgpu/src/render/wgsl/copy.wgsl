struct Job {
    // The corner of the area to draw in, and that of the area to read. For `fill`, the colour.
    corners: vec4f,
    // The centres of the outermost texels that `halve` may read.
    limits: vec4f,
}

@group(1) @binding(0) var<uniform> job: Job;

@fragment
fn fill(at: Covered) -> @location(0) vec4f {
    return job.corners;
}

fn texel_at(at: vec2f) -> vec4f {
    return textureSampleLevel(picture, how, at / vec2f(textureDimensions(picture)), 0.0);
}

@fragment
fn copy(at: Covered) -> @location(0) vec4f {
    return texel_at(at.position.xy - job.corners.xy + job.corners.zw);
}

// Along each axis, smooth reads at three quarters of a texel from the middle give the weights 1, 3, 3, 1.
@fragment
fn halve(at: Covered) -> @location(0) vec4f {
    let middle = 2.0 * (at.position.xy - job.corners.xy) + job.corners.zw;
    let taps = clamp(vec4(middle - 0.75, middle + 0.75), job.limits.xyxy, job.limits.zwzw);
    return (texel_at(taps.xy) + texel_at(taps.zy) + texel_at(taps.xw) + texel_at(taps.zw)) / 4.0;
}
