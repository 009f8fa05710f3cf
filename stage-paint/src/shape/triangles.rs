use stage_core::glam::{Vec2, Vec4};
use stage_core::{Color, Mesh, Vertex};

/// A premultiplied colour, with channels from 0 to 255.
pub(super) type Ink = Vec4;

pub(super) fn ink(color: Color) -> Ink {
    Vec4::from_array(color.to_premultiplied().map(f32::from))
}

/// The triangles of one shape, on their way to a mesh.
#[derive(Default)]
pub(super) struct Triangles {
    vertices: Vec<Vertex>,
    indices: Vec<[u32; 3]>,
}

impl Triangles {
    pub(super) fn clear(&mut self) {
        self.vertices.clear();
        self.indices.clear();
    }

    /// The index that the next vertex gets.
    pub(super) fn next(&self) -> u32 {
        self.vertices.len() as u32
    }

    pub(super) fn vertices(&mut self, points: impl IntoIterator<Item = Vec2>, ink: Ink) {
        let mut vertex = Vertex::new(Vec2::ZERO, Color::CLEAR);
        vertex.color = ink.to_array().map(|channel| (channel + 0.5) as u8);
        self.vertices.extend(points.into_iter().map(|pos| {
            vertex.pos = pos;
            vertex
        }));
    }

    pub(super) fn triangle(&mut self, corners: [u32; 3]) {
        self.indices.push(corners);
    }

    pub(super) fn quad(&mut self, [a, b, c, d]: [u32; 4]) {
        self.indices.extend([[a, b, c], [a, c, d]]);
    }

    /// Fills the convex outline that the vertices from `first` on make. It zigzags across, which
    /// makes shorter triangles than a fan.
    pub(super) fn fill_convex(&mut self, first: u32) {
        let (mut low, mut high) = (first, self.next().saturating_sub(1));
        while low + 1 < high {
            self.triangle([low, low + 1, high]);
            low += 1;
            if low + 1 < high {
                self.triangle([low, high - 1, high]);
                high -= 1;
            }
        }
    }

    pub(super) fn append_to(&self, mesh: &mut Mesh) {
        if self.vertices.iter().all(|vertex| vertex.pos.is_finite()) {
            let pushed = mesh.push_triangles(None, &self.vertices, self.indices.as_flattened());
            debug_assert_eq!(pushed, Ok(()));
        }
    }
}
