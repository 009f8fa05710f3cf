uniform sampler2D picture;

varying vec2 uv;
varying vec4 uv_limits;
varying vec4 tint;

void main() {
    gl_FragColor = texture2D(picture, min(max(uv, uv_limits.xy), uv_limits.zw)) * tint;
}
