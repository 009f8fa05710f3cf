//! Turns egui's triangles into a tree of our meshes.

use std::collections::BTreeMap;

use egui::epaint::{ImageData, ImageDelta, Primitive};
use egui::{ClippedPrimitive, TextureId, TexturesDelta};
use stage::prelude::*;
use stage::tree::{Content, Mesh, Renderer, Vertex};

#[derive(Default)]
pub(crate) struct Painter {
    /// It is apart from the game's tree, so no camera moves it and no recording hashes it.
    stage: Stage,
    nodes: Vec<NodeId>,
    textures: BTreeMap<TextureId, Texture>,
    /// The latest meshes may still show these.
    retired: Vec<TextureId>,
}

impl Painter {
    pub(crate) fn update(
        &mut self,
        ctx: &mut Context,
        textures: TexturesDelta,
        shapes: Vec<ClippedPrimitive>,
    ) -> Result {
        let retired = std::mem::replace(&mut self.retired, textures.free);
        for texture in retired.iter().filter_map(|id| self.textures.remove(id)) {
            ctx.resources.texture_remove(texture)?;
        }
        for (id, delta) in textures.set {
            self.write_texture(ctx, id, delta)?;
        }
        for node in self.nodes.drain(..) {
            self.stage.node_remove(node)?;
        }
        for shape in shapes {
            if let Primitive::Mesh(mesh) = shape.primitive {
                let screen = Rect::from_size(ctx.size());
                self.add_mesh(rect(shape.clip_rect).intersection(screen), &mesh)?;
            }
        }
        Ok(())
    }

    pub(crate) fn render(&mut self, ctx: &Context, renderer: &mut dyn Renderer) -> Result {
        self.stage.set_screen_size(ctx.size());
        Ok(self.stage.render(renderer, &ctx.resources, 1.0)?)
    }

    fn write_texture(&mut self, ctx: &mut Context, id: TextureId, delta: ImageDelta) -> Result {
        let pair = |[x, y]: [usize; 2]| uvec2(x as u32, y as u32);
        let ImageData::Color(patch) = delta.image;
        let bytes = patch.pixels.iter().flat_map(|pixel| pixel.to_array());
        let image = Image::from_premultiplied(pair(patch.size), bytes.collect())?;
        let resources = &mut ctx.resources;
        let texture = match (self.textures.get(&id), delta.pos) {
            (Some(&texture), Some(pos)) => {
                resources.texture_write(texture, pair(pos), image.size(), image.bytes())?;
                texture
            }
            (Some(&texture), None) => resources.texture_replace(texture, image)?,
            (None, _) => resources.texture_add(image, Filter::Linear),
        };
        self.textures.insert(id, texture);
        Ok(())
    }

    fn add_mesh(&mut self, clip: Rect, theirs: &egui::Mesh) -> Result {
        let texture = self.textures.get(&theirs.texture_id).copied();
        let texels = texture.map_or(Vec2::ZERO, |texture| texture.size().as_vec2());
        let vertex = |theirs: &egui::epaint::Vertex| {
            let (pos, uv) = (point(theirs.pos), point(theirs.uv));
            let mut ours = Vertex::textured(pos - clip.min, uv * texels, Color::WHITE);
            // Both are premultiplied.
            ours.color = theirs.color.to_array();
            ours
        };
        let mut mesh = Mesh::new();
        let vertices: Vec<_> = theirs.vertices.iter().map(vertex).collect();
        mesh.push_triangles(texture, &vertices, &theirs.indices)?;
        let frame = self.stage.root_add(Place {
            pos: clip.min,
            size: clip.size(),
            content: Content::Nothing,
            clips: true,
            ..Place::default()
        });
        self.nodes.push(frame);
        self.stage.node_add(Some(frame), Place::mesh(mesh))?;
        Ok(())
    }
}

fn point(pos: egui::Pos2) -> Vec2 {
    vec2(pos.x, pos.y)
}

pub(crate) fn rect(theirs: egui::Rect) -> Rect {
    Rect {
        min: point(theirs.min),
        max: point(theirs.max),
    }
}
