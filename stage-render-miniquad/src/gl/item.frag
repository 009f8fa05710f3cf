uniform sampler2D picture0;
#if SAMPLERS > 1
uniform sampler2D picture1;
#endif
#if SAMPLERS > 2
uniform sampler2D picture2, picture3;
#endif
#if SAMPLERS > 4
uniform sampler2D picture4, picture5, picture6, picture7;
#endif

varying vec2 uv;
varying vec4 uv_limits;
varying vec4 tint;
#ifdef MIXED
varying float slot;
#endif

void main() {
    vec2 point = min(max(uv, uv_limits.xy), uv_limits.zw);
#ifdef MIXED
    // GLSL 100 cannot index samplers. Textures have no mipmaps, so sampling in a branch is safe.
    vec4 texel = vec4(1.0);
    if (slot < 0.5) texel = texture2D(picture0, point);
#if SAMPLERS > 1
    else if (slot < 1.5) texel = texture2D(picture1, point);
#endif
#if SAMPLERS > 2
    else if (slot < 2.5) texel = texture2D(picture2, point);
    else if (slot < 3.5) texel = texture2D(picture3, point);
#endif
#if SAMPLERS > 4
    else if (slot < 4.5) texel = texture2D(picture4, point);
    else if (slot < 5.5) texel = texture2D(picture5, point);
    else if (slot < 6.5) texel = texture2D(picture6, point);
    else if (slot < 7.5) texel = texture2D(picture7, point);
#endif
    gl_FragColor = texel * tint;
#else
    gl_FragColor = texture2D(picture0, point) * tint;
#endif
}
