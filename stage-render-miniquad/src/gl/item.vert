attribute vec2 pos;
attribute vec4 color;
// Two opposite corners of the texels that may be sampled.
attribute vec4 source;
#ifdef QUAD
#define texel source.xy
#else
attribute vec2 texel;
#endif

// From world space to pixels.
uniform vec4 axes;
uniform vec2 offset;
uniform vec2 target_size;
uniform vec2 texture_size;
uniform float texel_nudge;

varying vec2 uv;
varying vec4 uv_limits;
varying vec4 tint;

invariant gl_Position;

void main() {
    vec2 pixel = axes.xy * pos.x + axes.zw * pos.y + offset;
    // Devices differ on who gets a pixel whose centre is on an edge. Moving such an edge up and
    // left by the smallest step gives it to the shape below and to the right on all of them.
    vec2 steps = floor(fract(pixel) * 256.0 + 0.5);
    steps -= vec2(equal(steps, vec2(128.0)));
    pixel = floor(pixel) + steps / 256.0;
    gl_Position = vec4(pixel / target_size * 2.0 - 1.0, 0.0, 1.0);

    uv = (texel + texel_nudge) / texture_size;
    uv_limits = vec4(min(source.xy, source.zw) + 0.5, max(source.xy, source.zw) - 0.5) / texture_size.xyxy;
    tint = color / 255.0;
}
