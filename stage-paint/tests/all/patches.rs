use stage_core::glam::{UVec2, Vec2, uvec2, vec2};
use stage_core::{Color, Filter, Image, Mesh, Place, Rect, Region, Resources, Rng, Stage, Tween};
use stage_paint::{NineSlice, Repeat, StagePaint, refresh_paint};

use crate::support::{AWKWARD, pixels, quads, render, render_mesh, shown_mesh};

/// A green 6x6 region, ringed by magenta in its sheet. Red and blue tell which texel it is.
fn tile(filter: Filter) -> (Resources, Region) {
    let image = Image::from_fn(uvec2(8, 8), |texel| {
        let inside = texel.cmpge(UVec2::ONE).all() && texel.cmple(UVec2::splat(6)).all();
        Color::from_bytes(if inside {
            [(texel.x - 1) as u8, 255, (texel.y - 1) as u8, 255]
        } else {
            [255, 0, 255, 255]
        })
    });
    let mut resources = Resources::new();
    let texture = resources.texture_add(image.unwrap(), filter);
    (
        resources,
        Region::new(texture, UVec2::ONE, uvec2(6, 6)).unwrap(),
    )
}

/// The texel columns shown along the top of a nine-slice, and the rows down its left side.
fn texels_of(make: impl Fn(Region) -> NineSlice, size: UVec2) -> [Vec<u8>; 2] {
    let ((resources, region), mut mesh) = (tile(Filter::Nearest), Mesh::new());
    make(region).append_to(&mut mesh, Rect::from_size(size.as_vec2()), Color::WHITE);
    assert_eq!(mesh.bounds(), Rect::from_size(size.as_vec2()));
    let image = render_mesh(mesh, &resources);
    [
        (0..size.x).map(|x| image.pixel(x, 0).unwrap()[0]).collect(),
        (0..size.y).map(|y| image.pixel(0, y).unwrap()[2]).collect(),
    ]
}

#[test]
fn a_nine_slice_keeps_its_borders_and_stretches_or_tiles_the_rest() {
    let slice = |region| NineSlice::new(region, [2, 1, 1, 3]).unwrap();
    assert_eq!(
        texels_of(slice, uvec2(9, 8)),
        [
            vec![0, 1, 2, 2, 3, 3, 4, 4, 5],
            vec![0, 1, 1, 2, 2, 3, 4, 5]
        ]
    );
    assert_eq!(
        texels_of(|region| slice(region).tiled(), uvec2(10, 7)),
        [
            vec![0, 1, 2, 3, 4, 2, 3, 4, 2, 5],
            vec![0, 1, 2, 1, 3, 4, 5]
        ]
    );
    assert_eq!(
        texels_of(|region| slice(region).tiled().scaled(2.0), uvec2(9, 8)),
        [
            vec![0, 0, 1, 1, 2, 2, 3, 5, 5],
            vec![0, 0, 3, 3, 4, 4, 5, 5]
        ]
    );
}

#[test]
fn a_nine_slice_smaller_than_its_borders_shrinks_them_alike() {
    let slice = |region| NineSlice::new(region, [2; 4]).unwrap().scaled(4.0);
    assert_eq!(
        texels_of(slice, uvec2(4, 8)),
        [vec![0, 1, 4, 5], vec![0, 1, 2, 2, 3, 3, 4, 5]]
    );
}

#[test]
fn borders_that_meet_stretch_their_seam() {
    for tiled in [false, true] {
        let slice = |region| {
            let slice = NineSlice::new(region, [3, 6, 3, 0]).unwrap();
            if tiled { slice.tiled() } else { slice }
        };
        assert_eq!(
            texels_of(slice, uvec2(9, 8)),
            [
                vec![0, 1, 2, 3, 3, 3, 3, 4, 5],
                vec![0, 1, 2, 3, 4, 5, 5, 5]
            ]
        );
    }
}

#[test]
fn borders_that_overlap_are_refused() {
    let (_, region) = tile(Filter::Nearest);
    let error = NineSlice::new(&region, [3, 0, 4, 0]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the borders [3, 0, 4, 0] (left, top, right, bottom) overlap in a nine-slice of 6x6"
    );
    assert!(NineSlice::new(&region, [0, u32::MAX, 0, 2]).is_err());
}

#[test]
fn every_pixel_of_a_repeat_shows_its_texel_at_any_offset_trimmed_or_not() {
    let ((resources, whole), mut rng) = (tile(Filter::Nearest), Rng::new(2));
    let trimmed = whole.clone().trimmed(uvec2(2, 1), uvec2(9, 7)).unwrap();
    for (region, trim) in [(whole, Vec2::ZERO), (trimmed, vec2(2.0, 1.0))]
        .iter()
        .cycle()
        .take(60)
    {
        // Odd sixteenths, so that no edge falls on a pixel's centre.
        let mut pick = |range: Rect| (rng.point_in(range) * 4.0).floor() / 4.0 + 0.0625;
        let rect = Rect {
            min: pick(Rect::new(0.0, 0.0, 30.0, 30.0)),
            max: pick(Rect::new(31.0, 31.0, 30.0, 30.0)),
        };
        let repeat = Repeat {
            offset: pick(Rect::new(-500.0, -500.0, 1000.0, 1000.0)),
            scale: vec2(3.0, 1.0),
            ..Repeat::new(region)
        };
        let mut mesh = Mesh::new();
        repeat.append_to(&mut mesh, rect, Color::WHITE);
        for (pixel, color) in pixels(&render_mesh(mesh, &resources)) {
            let texel = ((pixel - rect.min - repeat.offset) / repeat.scale)
                .rem_euclid(region.size())
                - trim;
            let shown = rect.contains(pixel) && Rect::new(0.0, 0.0, 6.0, 6.0).contains(texel);
            let want = if shown {
                [texel.x as u8, 255, texel.y as u8, 255]
            } else {
                [0, 0, 0, 255]
            };
            assert_eq!(color, want, "{pixel} of {repeat:?}");
        }
    }
}

#[test]
fn nothing_bleeds_in_and_no_seam_opens() {
    for filter in [Filter::Nearest, Filter::Linear] {
        let (resources, region) = tile(filter);
        for (zoom, sixteenth) in [1.0, 1.37, 4.0]
            .into_iter()
            .flat_map(|zoom| (0..16).map(move |step| (zoom, step as f32 / 16.0)))
        {
            let (rect, half) = (
                Rect::new(-2.0, -2.0, 70.3, 70.3),
                Color::WHITE.with_alpha(0.5),
            );
            let mut meshes = [(); 3].map(|()| Mesh::new());
            let slice = NineSlice::new(&region, [2; 4]).unwrap().scaled(7.3);
            Repeat {
                offset: Vec2::splat(sixteenth * 5.0),
                ..Repeat::new(&region)
            }
            .append_to(&mut meshes[0], rect, half);
            slice.append_to(&mut meshes[1], rect, half);
            slice.tiled().append_to(&mut meshes[2], rect, half);
            for mesh in meshes {
                let mut stage = Stage::new();
                stage.root_add(Place {
                    scale: Vec2::splat(zoom),
                    ..Place::mesh(mesh).at(Vec2::splat(sixteenth))
                });
                let image = render(&mut stage, &resources);
                assert!(
                    pixels(&image).all(|(_, [red, green, ..])| red < 6 && green == 128),
                    "{filter:?} {zoom} {sixteenth}"
                );
            }
        }
    }
}

#[test]
fn a_patch_follows_its_node_and_its_settings() {
    let ((_, region), mut stage, rect) = (
        tile(Filter::Nearest),
        Stage::new(),
        Rect::new(5.0, 5.0, 12.0, 12.0),
    );
    let panel = stage
        .nine_slice_add(None, rect, NineSlice::new(&region, [2; 4]).unwrap())
        .unwrap();
    let floor = stage.repeat_add(None, rect, Repeat::new(&region)).unwrap();
    assert_eq!(stage.world_bounds(panel), Ok(rect));
    assert_eq!(
        [panel, floor].map(|node| quads(shown_mesh(&stage, node)).len()),
        [9, 4]
    );

    stage
        .tween(panel, Tween::size(vec2(40.0, 8.0), 1.0))
        .unwrap();
    stage.advance(1.0);
    stage.repeat_mut(floor).unwrap().offset.x = 1.0;
    refresh_paint(&mut stage, 1.0);
    assert_eq!(
        shown_mesh(&stage, panel).bounds(),
        Rect::new(0.0, 0.0, 40.0, 8.0)
    );
    assert_eq!(quads(shown_mesh(&stage, floor)).len(), 6);

    *stage.nine_slice_mut(panel).unwrap() = NineSlice::new(&region, [2, 0, 2, 0]).unwrap();
    refresh_paint(&mut stage, 1.0);
    assert_eq!(quads(shown_mesh(&stage, panel)).len(), 3);
}

#[test]
fn any_size_and_scale_gives_a_bounded_mesh() {
    let (_, region) = tile(Filter::Nearest);
    for (side, scale) in AWKWARD
        .into_iter()
        .flat_map(|side| AWKWARD.map(|scale| (side, scale)))
    {
        let rect = Rect::from_size(Vec2::splat(side));
        let (mut floor, mut panel) = (Mesh::new(), Mesh::new());
        let repeat = Repeat {
            scale: Vec2::splat(scale),
            offset: Vec2::splat(-side),
            ..Repeat::new(&region)
        };
        repeat.append_to(&mut floor, rect, Color::WHITE);
        NineSlice::new(&region, [2; 4])
            .unwrap()
            .tiled()
            .scaled(scale)
            .append_to(&mut panel, rect, Color::WHITE);
        assert!(
            quads(&floor).len() < 70_000 && quads(&panel).len() < 70_000,
            "{side} at {scale}"
        );
        if ![side, scale]
            .iter()
            .all(|value| *value > 0.0 && value.is_finite())
        {
            assert!(floor.is_empty() && panel.is_empty(), "{side} at {scale}");
        } else if (1.0..1e10).contains(&side) {
            assert!(
                floor.bounds().size().abs_diff_eq(rect.size(), side * 1e-6),
                "{side} at {scale}"
            );
        }
    }
}

#[test]
fn a_panel_closed_to_no_width_catches_nothing_before_it_is_laid_out_again() {
    let slice = NineSlice::new(tile(Filter::Nearest).1, [2; 4]).unwrap();
    let mut stage = Stage::new();
    let rect = Rect::new(0.0, 0.0, 100.0, 20.0);
    let panel = stage.nine_slice_add(None, rect, slice).unwrap();
    assert_eq!(stage.pick(vec2(50.0, 10.0)), Some(panel));

    stage.node_mut(panel).unwrap().set_size(vec2(0.0, 20.0));
    assert_eq!(stage.pick(vec2(50.0, 10.0)), None);
    let mut touched = Vec::new();
    stage.pick_rect(rect, &mut touched);
    assert_eq!(touched, []);
    assert_eq!(stage.world_bounds(panel), Ok(Rect::NOTHING));
}
