//! Writes the WGSL of a call, around the files in `wgsl/`.

use stage_core::shader::{BlendMode, Emitted, Sampler, Shader};
use stage_gpu::{DrawCall, Layout, MAX_TEXTURES, MAX_VECTORS, ShadedCall};

use super::bindings::UNITS;
use super::geometry::Handle;

pub(super) fn plain(call: &DrawCall<'_, Handle>) -> String {
    let (attribute, texel) = match call.layout {
        Layout::Quads => ("", "corners_of(source).xy"),
        _ => (", @location(3) texel: vec2f", "texel"),
    };
    let vertex = format!(
        "@vertex
fn place(@location(0) pos: vec2f, @location(1) color: vec4f, @location(2) source: vec4u{attribute}) -> Corner {{
    return corner(pos, color, source, {texel});
}}"
    );
    [&common(call), include_str!("wgsl/plain.wgsl"), &vertex].concat()
}

pub(super) fn shaded(
    call: &DrawCall<'_, Handle>,
    shading: &ShadedCall<'_>,
    emitted: Option<&Emitted>,
) -> String {
    let mut text = common(call);
    text += include_str!("wgsl/read.wgsl");
    text += include_str!("wgsl/shaded.wgsl");
    text += &shaded_vertex(shading);
    match shading.batch.shader().zip(emitted) {
        Some((shader, emitted)) => {
            for (index, sampler) in shader.samplers().iter().enumerate() {
                text += &read_sampler(shader, (index, sampler), call.samplers() + index);
            }
            text += emitted.source();
            text += &run_material(shader, shading.slots.len(), emitted);
        }
        None => text += "fn paint() -> vec4f { return own_texel(pixel.uv) * pixel.color; }",
    }
    text
}

/// The units, and `texel_of_slot`. Some devices pay at every pixel for each texture that a shader
/// can read, so it reads no more than the call needs.
fn common(call: &DrawCall<'_, Handle>) -> String {
    let mut text = String::from(include_str!("wgsl/common.wgsl"));
    for unit in 0..UNITS {
        let (texture, sampler) = (2 * unit, 2 * unit + 1);
        text += &format!(
            "@group(0) @binding({texture}) var texture_{unit}: texture_2d<f32>;
@group(0) @binding({sampler}) var sampler_{unit}: sampler;\n"
        );
    }
    let read =
        |unit| format!("return textureSampleLevel(texture_{unit}, sampler_{unit}, uv, 0.0);");
    let body = if call.is_mixed() {
        let cases =
            (0..call.samplers()).map(|slot| format!("if slot == {slot} {{ {} }}\n", read(slot)));
        String::from_iter(cases) + "return vec4(1.0);"
    } else {
        read(0)
    };
    text + &format!("fn texel_of_slot(slot: u32, uv: vec2f) -> vec4f {{\n{body}\n}}\n")
}

/// The vertex shader, which passes on as many vectors as the vertices have.
fn shaded_vertex(shading: &ShadedCall<'_>) -> String {
    let (mut attributes, mut lines) = (String::new(), String::new());
    for index in 0..shading.vectors() {
        attributes += &format!(", @location({}) vector_{index}: vec4f", 5 + index);
        let value = match 4 * index < shading.slots.len() {
            true => format!("own_or_shared(vector_{index}, {index}, vertex)"),
            false => format!("slopes_in_pixels(vector_{index})"),
        };
        lines += &format!("    out.vector_{index} = {value};\n");
    }
    format!(
        "@vertex
fn place(vertex: Vertex{attributes}) -> Pixel {{
    var out = pass_on(vertex);
{lines}    return out;
}}\n"
    )
}

/// The function through which a material reads one of its samplers, which is bound to `unit`.
fn read_sampler(shader: &Shader, (index, sampler): (usize, &Sampler), unit: usize) -> String {
    let edge = if sampler.repeat {
        "repeating"
    } else {
        "clamping"
    };
    let read = |unit, reader: &str| format!("{edge}(texture_{unit}, sampler_{unit}, uv, {reader})");
    let is_smooth = sampler.linear != Some(false);
    let level = |number| format!("screen_level({number}, {is_smooth})");
    let body = if !sampler.is_screen {
        let [red, green, blue, alpha] = sampler.fallback;
        format!(
            "let reader = call.samplers[{index}];
    if reader.image.x == 0.0 {{ return vec4({red:?}, {green:?}, {blue:?}, {alpha:?}); }}
    return straight({});",
            read(unit, "reader")
        )
    } else if shader.reads_blurred_screen() {
        format!(
            "let level = min(lod, call.samplers[{index}].frame.x);
    let even = u32(level + 1.0) & ~1u;
    return straight(mix({}, {}, abs(level - f32(even))));",
            read(unit, &level("even")),
            read(MAX_TEXTURES, &level("u32(level) | 1"))
        )
    } else {
        format!("return straight({});", read(unit, &level("0")))
    };
    format!("fn read_sampler_{index}(uv: vec2f, lod: f32) -> vec4f {{\n    {body}\n}}\n")
}

/// What [`Shader::wgsl`] asks its host to declare, and `paint`, which gives a premultiplied colour.
fn run_material(shader: &Shader, own_values: usize, emitted: &Emitted) -> String {
    let (mut items, mut copies) = (String::new(), String::new());
    for index in 0..MAX_VECTORS {
        items += &format!("var<private> item_{index}: vec4f;\n");
        copies += &format!("    item_{index} = pixel.vector_{index};\n");
    }
    let slopes = match shader.uses_derivatives() {
        true => format!("pixel.vector_{}", own_values.div_ceil(4)),
        false => "vec4(0.0)".into(),
    };
    let coverage = match shader.blend() {
        Some(BlendMode::PremultipliedAlpha) => "1.0",
        _ => "color.a",
    };
    let count = emitted.constant_count();
    format!(
        "@group(1) @binding(1) var<uniform> constants: array<vec4f, {count}>;
{items}fn paint() -> vec4f {{
{copies}    var kept: f32;
    let given = min(straight(pixel.color), vec4(1.0));
    let frag_coord = pixel.position.xy - call.screen.xy;
    let color = saturate(material(pixel.uv, given, frag_coord, pixel.size, {slopes}, &kept));
    if kept == 0.0 {{ discard; }}
    return vec4(color.rgb * {coverage}, color.a);
}}\n"
    )
}
