//! Images, textures, regions, sheets and meshes.

use stage_core::glam::{UVec2, Vec2, uvec2, vec2};
use stage_core::{
    Color, Filter, HeadingSheet, Image, Items, Mesh, Rect, Region, ResourceError, Resources, Sheet,
    Vertex,
};

use crate::support::{assert_near, texture};

fn white(width: u32, height: u32) -> Image {
    Image::filled(uvec2(width, height), Color::WHITE).unwrap()
}

#[test]
fn an_image_of_a_bad_size_is_refused_before_it_is_allocated() {
    for size in [uvec2(0, 4), uvec2(16_385, 1), UVec2::MAX] {
        assert_eq!(
            Image::filled(size, Color::RED),
            Err(ResourceError::BadSize(size))
        );
    }
    let size = uvec2(2, 2);
    assert_eq!(
        Image::from_rgba(size, vec![0; 15]),
        Err(ResourceError::WrongLength { size, length: 15 })
    );
}

#[test]
fn a_texture_is_premultiplied_and_says_which_rows_changed() {
    let mut resources = Resources::new();
    let texture = resources.texture_add(white(2, 8), Filter::Linear);
    let seen = resources.texture(texture).unwrap().revision();
    resources
        .texture_write(
            texture,
            uvec2(1, 3),
            uvec2(1, 2),
            &[255, 100, 0, 51].repeat(2),
        )
        .unwrap();
    let data = resources.texture(texture).unwrap();
    assert_eq!(data.texels()[7], [51, 20, 0, 51]);
    assert_eq!(data.to_image().pixel(1, 3), Some([255, 100, 0, 51]));
    assert_eq!(
        (data.rows_changed_since(seen), data.rows_changed_since(0)),
        (3..5, 0..8)
    );
    assert!(data.rows_changed_since(data.revision()).is_empty());
    assert!(
        resources
            .texture_write(texture, uvec2(2, 0), uvec2(1, 1), &[0; 4])
            .is_err()
    );
    assert!(
        resources
            .texture_write(texture, UVec2::MAX, uvec2(1, 1), &[0; 4])
            .is_err()
    );
}

#[test]
fn a_removed_or_foreign_texture_is_stale_and_draws_the_placeholder() {
    let mut resources = Resources::new();
    let old = resources.texture_add(white(64, 64), Filter::Linear);
    resources.texture_remove(old).unwrap();
    let new = resources.texture_add(white(1, 1), Filter::Linear);
    assert_eq!((resources.texture_count(), old == new), (1, false));
    assert_eq!(
        resources.texture_remove(texture(1, 1)),
        Err(ResourceError::StaleTexture)
    );
    let placeholder = resources.texture_or_placeholder(old);
    let source = placeholder.clamp(
        Region::new(old, uvec2(32, 32), uvec2(8, 8))
            .unwrap()
            .texels(),
    );
    assert_eq!(
        (source.pos(), source.size(), placeholder.texels()[3]),
        (uvec2(1, 1), uvec2(1, 1), [255, 0, 255, 255])
    );
}

#[test]
fn a_replaced_texture_keeps_its_handle() {
    let mut resources = Resources::new();
    let old = resources.texture_add(white(2, 2), Filter::Nearest);
    let new = resources.texture_replace(old, white(4, 1)).unwrap();
    let data = resources.texture(old).unwrap();
    assert_eq!(
        (old, new.size(), data.size(), data.filter(), data.revision()),
        (new, uvec2(4, 1), uvec2(4, 1), Filter::Nearest, 2)
    );
}

#[test]
fn a_region_must_fit_its_texture() {
    let error = Region::new(texture(8, 8), uvec2(4, 0), uvec2(5, 8)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "a 5x8 rectangle at (4, 0) is empty or does not fit in 8x8"
    );
    assert!(Region::new(texture(8, 8), UVec2::ZERO, UVec2::ZERO).is_err());
    assert!(
        Region::from(texture(8, 8))
            .trimmed(uvec2(1, 0), uvec2(8, 8))
            .is_err()
    );
}

#[test]
fn a_grid_is_cut_row_by_row_past_margins_and_spacing() {
    let sheet = Sheet::spaced_grid(texture(12, 11), uvec2(4, 4), UVec2::ONE, uvec2(2, 2)).unwrap();
    let corners: Vec<_> = sheet
        .frames()
        .iter()
        .map(|frame| frame.texels().min)
        .collect();
    assert_eq!(corners, [[1, 1], [7, 1], [1, 7], [7, 7]]);
    assert_eq!(sheet.frame(5), sheet.frame(1));
    assert!(
        Sheet::grid(texture(4, 4), UVec2::ZERO).is_err()
            && Sheet::grid(texture(4, 4), uvec2(5, 1)).is_err()
    );
    assert_eq!(Sheet::new([]), Err(ResourceError::EmptySheet));
}

#[test]
fn each_heading_shows_the_frame_at_or_before_it() {
    let sheet = HeadingSheet::new(Sheet::grid(texture(6, 6), UVec2::ONE).unwrap());
    for degrees in -360..720_i32 {
        let want = degrees.rem_euclid(360) as usize / 10;
        assert_eq!(
            sheet.index((degrees as f32).to_radians()),
            want,
            "{degrees} degrees"
        );
    }
    assert_eq!(
        (sheet.index(f32::NAN), sheet.index(9.999_f32.to_radians())),
        (0, 0)
    );
    assert_near(sheet.direction(0.1), Vec2::NEG_Y);
    assert_near(
        sheet.direction(39_f32.to_radians()),
        vec2(0.5, -0.75_f32.sqrt()),
    );
}

fn triangle_count(mesh: &Mesh) -> usize {
    let count = |(_, items)| match items {
        Items::Triangles {
            vertices, indices, ..
        } => {
            assert!(
                vertices.len() <= 65_535
                    && indices
                        .iter()
                        .all(|&index| usize::from(index) < vertices.len())
            );
            indices.len() / 3
        }
        _ => 0,
    };
    mesh.parts().map(count).sum()
}

#[test]
fn a_mesh_takes_more_vertices_than_fit_16_bits() {
    let vertices: Vec<_> = (0..90_000)
        .map(|x| Vertex::new(vec2(x as f32, (x % 2) as f32), Color::RED))
        .collect();
    let mut mesh = Mesh::new();
    mesh.push_triangles(None, &vertices, &(0..90_000).collect::<Vec<_>>())
        .unwrap();
    assert_eq!(
        (triangle_count(&mesh), mesh.bounds()),
        (30_000, Rect::new(0.0, 0.0, 89_999.0, 1.0))
    );
}

#[test]
fn a_mesh_refuses_bad_indices_and_drops_only_bad_triangles() {
    let vertices =
        [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NAN].map(|pos| Vertex::new(pos, Color::RED));
    let mut mesh = Mesh::new();
    assert!(matches!(
        mesh.push_triangles(None, &vertices, &[0, 1]),
        Err(ResourceError::PartialTriangle { indices: 2, .. })
    ));
    assert!(matches!(
        mesh.push_triangles(None, &vertices, &[0, 1, 4]),
        Err(ResourceError::BadIndex {
            index: 4,
            vertices: 4,
            ..
        })
    ));
    mesh.push_rect(Rect::new(0.0, 0.0, -1.0, -1.0), Color::RED);
    assert!(mesh.is_empty());
    mesh.push_triangles(None, &vertices, &[0, 1, 3, 0, 1, 2])
        .unwrap();
    assert_eq!(
        (triangle_count(&mesh), mesh.bounds()),
        (1, Rect::new(0.0, 0.0, 1.0, 1.0))
    );
}
