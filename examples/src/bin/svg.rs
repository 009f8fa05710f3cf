//! A third backend with a host of its own: the unchanged `ship` game, drawn as SVG.

use std::fmt::Write;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use stage::assets::encode_png;
use stage::glam::Affine2;
use stage::prelude::*;
use stage::soft::SoftRenderer;
use stage::tree::{
    Blend, DrawList, Frame, Items, Quad, RenderError, RenderStats, Renderer, Resources, Texture,
};
use stage_examples::ship::Ship;

/// It knows plain and textured quads, and says so when it meets anything else.
#[derive(Default)]
struct Svg {
    text: String,
    /// The textures embedded so far. Each one's index is its id.
    textures: Vec<Texture>,
}

impl Renderer for Svg {
    fn begin_frame(&mut self, frame: &Frame) -> Result<(), RenderError> {
        let [width, height] = frame.screen.logical_size().to_array();
        let fill = fill(frame.background.to_premultiplied());
        self.textures.clear();
        self.text = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"><rect width="100%" height="100%" {fill}/>"#
        );
        Ok(())
    }

    fn draw(&mut self, list: &DrawList<'_>, resources: &Resources) -> Result<(), RenderError> {
        for batch in list.batches() {
            let (Items::Quads(quads), Blend::Normal, None, None) =
                (batch.items, batch.blend, batch.clip, list.viewport())
            else {
                return Err(RenderError::Unsupported(
                    "triangles, blends, clips or split views".into(),
                ));
            };
            for quad in quads {
                let shape = match batch.texture {
                    Some(texture) => self.sprite(quad, texture, resources)?,
                    None => format!(r#"<rect width="1" height="1" {}/>"#, fill(quad.color)),
                };
                write!(
                    self.text,
                    "\n<g {}>{shape}</g>",
                    matrix(batch.transform * quad.transform())
                )
                .map_err(failed)?;
            }
        }
        Ok(())
    }

    fn end_frame(&mut self) -> Result<RenderStats, RenderError> {
        self.text.push_str("\n</svg>\n");
        Ok(RenderStats::default())
    }
}

impl Svg {
    fn sprite(
        &mut self,
        quad: &Quad,
        texture: Texture,
        resources: &Resources,
    ) -> Result<String, RenderError> {
        if quad.color != [255; 4] {
            return Err(RenderError::Unsupported("tinted sprites".into()));
        }
        let data = resources.texture_or_placeholder(texture);
        let id = self
            .textures
            .iter()
            .position(|&known| known == texture)
            .unwrap_or(self.textures.len());
        if id == self.textures.len() {
            self.textures.push(texture);
            let png = BASE64_STANDARD.encode(encode_png(&data.to_image()).map_err(failed)?);
            let [width, height] = data.size().to_array();
            let smoothing = if data.filter() == Filter::Nearest {
                "pixelated"
            } else {
                "auto"
            };
            let attributes = format!(
                r#"id="t{id}" width="{width}" height="{height}" style="image-rendering:{smoothing}""#
            );
            write!(
                self.text,
                r#"<defs><image {attributes} href="data:image/png;base64,{png}"/></defs>"#
            )
            .map_err(failed)?;
        }
        let source = data.clamp(quad.source);
        let ([x, y], [width, height]) = (source.min, source.size().to_array());
        Ok(format!(
            r##"<svg width="1" height="1" viewBox="{x} {y} {width} {height}" preserveAspectRatio="none"><use href="#t{id}"/></svg>"##
        ))
    }
}

fn matrix(transform: Affine2) -> String {
    let [a, b, c, d, e, f] = transform.to_cols_array().map(|number| number + 0.0);
    format!(r#"transform="matrix({a} {b} {c} {d} {e} {f})""#)
}

fn fill(premultiplied: [u8; 4]) -> String {
    let [r, g, b, alpha] = premultiplied.map(|byte| f32::from(byte) / 255.0);
    let [r, g, b, _] = Color::rgb(r / alpha, g / alpha, b / alpha).to_bytes();
    format!(r##"fill="#{r:02x}{g:02x}{b:02x}" fill-opacity="{alpha:.3}""##)
}

fn failed(cause: impl ToString) -> RenderError {
    RenderError::Backend(cause.to_string())
}

fn host() -> Result {
    let flags = Ship::flags()
        .about("Flies a ship and writes its last frame as SVG.")
        .option("out", "FILE", "where to write; ship.svg by default");
    let mut runtime = App::new("SVG").ticks(60).flags(flags).start::<Ship>()?;
    runtime.step(u64::MAX)?;

    let mut svg = Svg::default();
    runtime.draw_at_rest(&mut svg)?;
    let path = runtime
        .context()
        .args()
        .path("out")
        .unwrap_or(Path::new("ship.svg"));
    std::fs::write(path, svg.text)
        .map_err(|cause| Error::new(format_args!("cannot write {}: {cause}", path.display())))?;
    println!("wrote {}", path.display());
    runtime.finish(&mut SoftRenderer::new())
}

fn main() -> ExitCode {
    host().map_or_else(|error| error.report(), |()| ExitCode::SUCCESS)
}
