use stage_core::glam::{UVec2, Vec2, uvec2, vec2};
use stage_core::{Color, Content, Image, Items, Mesh, NodeId, Place, Quad, Resources, Stage};
use stage_paint::Shape;
use stage_render_soft::render_stage;

pub(crate) const SIDE: u32 = 64;

/// Numbers that no call may panic or hang on.
pub(crate) const AWKWARD: [f32; 10] = [
    0.0,
    -3.0,
    1e-30,
    1e-6,
    7.5,
    1e9,
    f32::MAX,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::NAN,
];

pub(crate) fn render(stage: &mut Stage, resources: &Resources) -> Image {
    render_stage(stage, resources, UVec2::splat(SIDE), Color::BLACK).unwrap()
}

pub(crate) fn render_mesh(mesh: Mesh, resources: &Resources) -> Image {
    let mut stage = Stage::new();
    stage.root_add(Place::mesh(mesh));
    render(&mut stage, resources)
}

pub(crate) fn mesh_of(shape: Shape<'_>) -> Mesh {
    let mut mesh = Mesh::new();
    shape.append_to(&mut mesh);
    mesh
}

pub(crate) fn render_shape(shape: Shape<'_>) -> Image {
    render_mesh(mesh_of(shape), &Resources::new())
}

/// The centre and the colour of each pixel.
pub(crate) fn pixels(image: &Image) -> impl Iterator<Item = (Vec2, [u8; 4])> {
    let center = |index: u32| uvec2(index % SIDE, index / SIDE).as_vec2() + vec2(0.5, 0.5);
    (0..).map(center).zip(image.pixels().iter().copied())
}

pub(crate) fn shown_mesh(stage: &Stage, node: NodeId) -> &Mesh {
    match stage.node(node).unwrap().content() {
        Content::Mesh(mesh) => mesh,
        other => panic!("{other:?}"),
    }
}

pub(crate) fn quads(mesh: &Mesh) -> Vec<Quad> {
    let quads = |(_, items)| match items {
        Items::Quads(quads) => quads,
        _ => &[],
    };
    mesh.parts().flat_map(quads).copied().collect()
}
