use stage_core::glam::{IVec2, Vec2, ivec2, vec2};
use stage_core::{Rect, Rng};
use stage_level::*;

use super::mutation::{mutate, survives};
use super::{Project, TILESET, csv};

/// A map of 2 x 2 cells, with the two tiles of `TILESET`.
fn map(attributes: &str, [width, height]: [u32; 2], body: &str) -> String {
    format!(
        r#"<map {attributes} width="2" height="2" tilewidth="{width}" tileheight="{height}">{TILESET}{body}</map>"#
    )
}

fn objects(level: &Level) -> &[Object] {
    match &level.layers[0].content {
        LayerContent::Objects(objects) => objects,
        other => panic!("{other:?}"),
    }
}

#[test]
fn each_orientation_is_drawn_from_the_top_down_whatever_the_render_order() {
    let draw = |attributes: &str, size| {
        let attributes = format!(r#"renderorder="left-up" orientation={attributes}"#);
        Project::new().draw(map(&attributes, size, &csv("", "1,2,2,1")))
    };
    assert_eq!(
        draw(r#""isometric""#, [2, 2]),
        [".ab.", "eeee", "eabe", ".cd."]
    );
    assert_eq!(draw(r#""staggered""#, [2, 2]), ["abee.", "ceeab", ".eecd"]);
    assert_eq!(
        draw(r#""staggered" staggeraxis="x" staggerindex="even""#, [2, 2]),
        [".ee", "abe", "cab", "eed", "ee."]
    );
    assert_eq!(
        draw(
            r#""hexagonal" hexsidelength="2" staggerindex="even""#,
            [2, 2]
        ),
        [".abee", ".cdee", "eeab.", "eecd."]
    );
}

#[test]
fn an_oblique_map_shears_its_grid_and_its_shapes_and_keeps_its_tiles_upright() {
    let (mut project, oblique) = (Project::new(), r#"orientation="oblique" skewx="1""#);
    let picture = project.draw(map(oblique, [2, 2], &csv("", "1,2,2,1")));
    assert_eq!(picture, [".abee.", ".cdee.", "..eeab", "..eecd"]);
    let area = r#"<objectgroup><object x="2" y="2" width="2" height="2"/></objectgroup>"#;
    let level = project.load(map(oblique, [2, 2], area)).unwrap();
    assert!((objects(&level)[0].points()).eq(level.geometry().cell_corners(IVec2::ONE)));
}

#[test]
fn odd_sizes_are_rounded_as_tiled_rounds_them() {
    let mut project = Project::new();
    for (attributes, size, want) in [
        (r#""staggered""#, [9, 7], vec2(8.0, 6.0)),
        (r#""hexagonal" hexsidelength="4""#, [9, 7], vec2(8.0, 6.0)),
        (r#""hexagonal" hexsidelength="3""#, [9, 7], vec2(8.0, 7.0)),
        (
            r#""hexagonal" hexsidelength="3" staggeraxis="x""#,
            [8, 7],
            vec2(7.0, 6.0),
        ),
        (r#""isometric""#, [9, 7], vec2(9.0, 7.0)),
    ] {
        let level = project.load(map(&format!("orientation={attributes}"), size, ""));
        assert_eq!(level.unwrap().cell_size, want, "{attributes}");
    }
    // Every other row of diamonds would lie on half a pixel.
    let picture = project.draw(map(
        r#"orientation="isometric""#,
        [4, 3],
        &csv("", "1,1,0,0"),
    ));
    assert_eq!(
        picture[1..5],
        ["..ab....", "..cd....", "....ab..", "....cd.."]
    );
}

#[test]
fn a_hexagonal_map_takes_two_flags_for_turns() {
    let cells = [0x2000_0001_u32, 0x9000_0001, 0x3000_0001, 0x4000_0001].map(|gid| gid.to_string());
    let read = |orientation: &str| {
        let text = map(orientation, [2, 2], &csv("", &cells.join(",")));
        let level = Project::new().load(text).unwrap();
        let grid = level.layers[0].grid().unwrap();
        let tiles = grid.iter().flat_map(|(cell, _)| grid.stack(cell));
        Vec::from_iter(tiles.map(|it| (it.tile, it.rotation.to_degrees().round())))
    };
    let tile = Tile::new(0);
    let (x, y, swapped) = (tile.flipped_x(), tile.flipped_y(), tile.transposed());
    assert_eq!(
        read(r#"orientation="hexagonal""#),
        [(tile, 60.0), (x, 120.0), (x.flipped_y(), 0.0), (y, 0.0)]
    );
    assert_eq!(
        read(r#"orientation="staggered""#),
        [(swapped, 0.0), (x, 0.0), (swapped, 0.0), (y, 0.0)]
    );
}

#[test]
fn isometric_objects_lie_on_the_ground_and_sort_by_the_screen() {
    let things = r#"<objectgroup>
        <object name="tile" gid="1" x="16" y="0" width="2" height="2"/>
        <object name="cell" x="0" y="8" width="8" height="8"/>
        <object name="path" x="0" y="0" rotation="90"><polyline points="0,0 8,0"/></object>
        <object name="pond" x="16" y="16" width="8" height="8"><ellipse/></object>
        <object name="sign" x="24" y="24" width="9" height="5"><text>Hello</text></object>
    </objectgroup>"#;
    for infinite in ["0", "1"] {
        let attributes = format!(r#"orientation="isometric" infinite="{infinite}""#);
        let level = Project::new()
            .load(map(&attributes, [16, 8], things))
            .unwrap();
        let ([path, cell, tile, pond, sign], grid) = (objects(&level), level.geometry()) else {
            panic!("{level:?}");
        };
        assert_eq!(grid.cell_rect(ivec2(0, 1)).min.x, 0.0);
        assert_eq!(tile.bounds(), Rect::new(31.0, 6.0, 2.0, 2.0));
        assert!(cell.points().eq(grid.cell_corners(ivec2(0, 1))));
        assert!(
            path.points()
                .last()
                .unwrap()
                .abs_diff_eq(vec2(12.0, 8.0), 1e-4)
        );
        assert_eq!(sign.bounds(), Rect::new(16.0, 24.0, 9.0, 5.0));
        let radii = vec2(8.0, 4.0) / 2.0_f32.sqrt();
        assert!(pond.points().count() > 16);
        for point in pond.points() {
            let from_middle = (point - grid.cell_center(ivec2(2, 2))) / radii;
            assert!((from_middle.length() - 1.0).abs() < 1e-4);
        }
    }
}

#[test]
fn collision_shapes_follow_the_grid_of_their_tileset() {
    let text = map("", [2, 2], "").replace(
        "</tileset>",
        r#"<grid orientation="isometric" width="2" height="1"/>
        <tile id="0"><objectgroup><object width="1" height="1"/></objectgroup></tile></tileset>"#,
    );
    let level = Project::new().load(text).unwrap();
    let diamond = [[1.0, 1.0], [2.0, 1.5], [1.0, 2.0], [0.0, 1.5]].map(Vec2::from);
    assert!(level.tilesets[0].tiles[0].shapes[0].points().eq(diamond));
}

#[test]
fn a_layer_moves_by_whole_cells_where_that_keeps_its_shape() {
    let (mut project, moved) = (Project::new(), csv(r#"x="2" y="1""#, "0,0,0,0"));
    let level = project.load(map(r#"orientation="isometric""#, [4, 2], &moved));
    assert_eq!(level.unwrap().layers[0].offset, vec2(2.0, 3.0));
    let staggered = map(r#"orientation="staggered""#, [4, 2], &moved);
    project.refuses(staggered, "an odd number of staggered lines");
}

#[test]
fn a_grid_that_makes_no_sense_is_refused() {
    for (attributes, want) in [
        (r#""staggered" staggeraxis="z""#, "the stagger axis \"z\""),
        (r#""hexagonal" staggerindex="2""#, "the stagger index \"2\""),
        (r#""hexagonal" hexsidelength="wide""#, "`hexsidelength`"),
        (
            r#""hexagonal" hexsidelength="-4""#,
            "hexagonal map have no area",
        ),
        (
            r#""oblique" skewx="4" skewy="4""#,
            "oblique map have no area",
        ),
    ] {
        Project::new().refuses(map(&format!("orientation={attributes}"), [4, 4], ""), want);
    }
}

#[test]
fn mutated_maps_of_each_orientation_load_or_fail_without_a_panic() {
    let body = r#"<layer x="2" y="2"><data encoding="csv">
        <chunk x="0" y="0" width="2" height="2">1,536870913,268435458,2</chunk></data></layer>
        <objectgroup><object x="1" y="2" width="3" height="4"><capsule/></object></objectgroup>"#;
    let (mut rng, mut project, mut loaded) = (Rng::new(8), Project::new(), 0);
    for round in 0..1200 {
        let attributes = format!(
            r#"orientation="{}" staggeraxis="{}" infinite="{}" hexsidelength="2" skewx="1" skewy="2""#,
            ["isometric", "staggered", "hexagonal", "oblique"][round % 4],
            ["x", "y"][rng.below(2)],
            rng.below(2),
        );
        let mut bytes = Vec::from(map(&attributes, [4, 4], body));
        (0..=rng.below(3)).for_each(|_| mutate(&mut rng, &mut bytes));
        project.files.insert("map.tmx", bytes);
        loaded += usize::from(survives(&mut project));
    }
    assert!((120..1080).contains(&loaded), "{loaded}");
}
