//! A packed and rotated frame must look and pick as the picture that it was made from.

use stage_assets::{Assets, Atlas, Memory, TextureOptions, encode_png};
use stage_core::glam::{Affine2, UVec2, Vec2, uvec2, vec2};
use stage_core::{
    Color, Filter, Image, Material, Mesh, NormalMap, Place, Rect, Region, Resources, Rng, Sheet,
    Stage, Sway,
};
use stage_effects::{Light, Lighting, StageLights};
use stage_paint::{Emitter, NineSlice, Repeat, StagePaint, advance_particles, refresh_particles};
use stage_render_soft::render_stage;

/// Fills a tree, given a frame and its normals.
type Scene = fn(&mut Stage, &Region, &Region);

fn sprite(region: &Region) -> Place {
    Place {
        pos: vec2(4.0, 2.0),
        scale: Vec2::splat(2.0),
        ..Place::sprite(region)
    }
}

fn flipped(region: &Region, flip_x: bool, flip_y: bool) -> Place {
    Place {
        flip_x,
        flip_y,
        ..sprite(region)
    }
}

fn add_mesh(stage: &mut Stage, fill: impl FnOnce(&mut Mesh)) {
    let mut mesh = Mesh::new();
    fill(&mut mesh);
    stage.root_add(Place {
        content: mesh.into(),
        ..Place::default()
    });
}

fn shaded(stage: &mut Stage, place: Place, other: &Region, body: &str) {
    let source =
        format!("shader_type canvas_item; uniform sampler2D other; void fragment() {{ {body} }}");
    let material = Material::compile("test", &source).unwrap();
    let material = material.with_texture("other", other).unwrap();
    let node = stage.root_add(place);
    stage.node_mut(node).unwrap().set_material(&material);
}

/// These hold for a trimmed frame too.
const SPRITES: [(&str, Scene); 9] = [
    ("plain", |stage, art, _| _ = stage.root_add(sprite(art))),
    ("flip x", |stage, art, _| {
        _ = stage.root_add(flipped(art, true, false))
    }),
    ("flip y", |stage, art, _| {
        _ = stage.root_add(flipped(art, false, true))
    }),
    ("turned about an origin", |stage, art, _| {
        let (pos, origin, rotation) = (vec2(20.0, 20.0), vec2(5.0, 9.0), 90_f32.to_radians());
        stage.root_add(Place {
            pos,
            origin,
            rotation,
            ..flipped(art, true, true)
        });
    }),
    ("nine-slice", |stage, art, _| {
        let slice = NineSlice::new(art, [3, 5, 4, 6]).unwrap().tiled();
        add_mesh(stage, |mesh| {
            slice.append_to(mesh, Rect::new(1.0, 1.0, 30.0, 36.0), Color::WHITE)
        });
    }),
    ("repeat", |stage, art, _| {
        let rect = Rect::new(0.0, 0.0, 33.0, 38.0);
        add_mesh(stage, |mesh| {
            Repeat::new(art).append_to(mesh, rect, Color::WHITE)
        });
    }),
    ("particles", |stage, art, _| {
        let region = Some(art.clone());
        let emitter = Emitter {
            region,
            burst: 1,
            size: 24.0..24.0,
            speed: 0.0..0.0,
            ..Emitter::default()
        };
        stage.emitter_add(None, vec2(20.0, 20.25), emitter).unwrap();
        advance_particles(stage, 0.001);
        refresh_particles(stage, 1.0);
    }),
    ("material", |stage, art, other| {
        let body = "COLOR.rg = UV; COLOR.b = texture(TEXTURE, UV + TEXTURE_PIXEL_SIZE).a;
            COLOR.r *= texture(other, UV.yx).a;";
        shaded(stage, flipped(art, true, false), other, body);
    }),
    ("normal map", |stage, art, normals| {
        let node = stage.root_add(flipped(art, true, false));
        let map = NormalMap::for_sheet(art, normals);
        stage.node_mut(node).unwrap().set_normal_map(map);
        stage.post_add(.., Lighting::new(Color::BLACK)).unwrap();
        stage
            .light_add(None, vec2(0.0, 9.0), Light::point(80.0))
            .unwrap();
    }),
];

/// These cut the texels, or move the corners of what is kept.
const UNTRIMMED: [(&str, Scene); 5] = [
    ("part", |stage, art, _| {
        stage.root_add(sprite(&art.part(uvec2(2, 5), uvec2(7, 4)).unwrap()));
    }),
    ("grid", |stage, art, _| {
        stage.root_add(sprite(Sheet::grid(art, uvec2(5, 4)).unwrap().frame(3)));
    }),
    ("quad", |stage, art, _| {
        let transform = Affine2::from_cols(vec2(26.0, 0.0), vec2(7.0, 34.0), Vec2::ONE);
        add_mesh(stage, |mesh| {
            mesh.push_quad(transform, Some(art), Color::WHITE)
        });
    }),
    ("sway", |stage, art, _| {
        let node = stage.root_add(sprite(art));
        let sway = Sway {
            amplitude: 4.0,
            pinned: true,
            ..Sway::default()
        };
        stage.node_mut(node).unwrap().set_sway(sway);
    }),
    ("light", |stage, art, _| {
        stage.root_add(Place::solid(vec2(40.0, 40.0), Color::WHITE));
        stage.post_add(.., Lighting::new(Color::BLACK)).unwrap();
        let light = Light::textured(art.clone());
        stage.light_add(None, vec2(20.0, 20.0), light).unwrap();
    }),
];

fn look(resources: &Resources, scene: Scene, art: &Region, normals: &Region) -> (Image, Vec<bool>) {
    let mut stage = Stage::new();
    scene(&mut stage, art, normals);
    let image = render_stage(&mut stage, resources, uvec2(40, 40), Color::BLUE);
    let points = (0..1600).map(|at| uvec2(at % 40, at / 40).as_vec2() + 0.4);
    let picks = points.map(|point| stage.pick(point).is_some());
    (image.unwrap(), picks.collect())
}

const SIZE: UVec2 = uvec2(13, 17);

/// Writes `loose{suffix}.png`, and `packed{suffix}.png` with what is `kept` of it turned clockwise.
fn draw(files: &Memory, suffix: &str, (offset, kept): (UVec2, UVec2)) {
    let mut rng = Rng::new(suffix.len() as u64);
    let mut packed = Image::filled(UVec2::splat(20), Color::GREEN).unwrap();
    let loose = Image::from_fn(SIZE, |at| {
        if at.cmplt(offset).any() || at.cmpge(offset + kept).any() {
            return Color::CLEAR;
        }
        let mut pixel = [0; 4].map(|_| rng.below(256) as u8);
        pixel[3] = [0, 100, 255, 255][rng.below(4)];
        let (x, y) = (kept.y - (at.y - offset.y), 2 + at.x - offset.x);
        packed.pixels_mut()[(y * 20 + x) as usize] = pixel;
        Color::from_bytes(pixel)
    });
    files.insert(
        &format!("loose{suffix}.png"),
        encode_png(&loose.unwrap()).unwrap(),
    );
    files.insert(&format!("packed{suffix}.png"), encode_png(&packed).unwrap());
}

fn compare(trim: bool, filter: Filter, scenes: &[(&str, Scene)]) {
    let kept = if trim {
        (uvec2(1, 3), uvec2(10, 9))
    } else {
        (UVec2::ZERO, SIZE)
    };
    let ([x, y], [w, h]) = (kept.0.to_array(), kept.1.to_array());
    let files = Memory::new();
    let text = format!(
        r#"{{"frames": {{"neighbour": {{"frame": {{"x": 0, "y": 0, "w": 1, "h": 20}}}},
        "a": {{"frame": {{"x": 1, "y": 2, "w": {w}, "h": {h}}}, "rotated": true,
        "spriteSourceSize": {{"x": {x}, "y": {y}, "w": {w}, "h": {h}}},
        "sourceSize": {{"w": 13, "h": 17}}}}}}}}"#
    );
    files.insert("packed.json", text);
    draw(&files, "", kept);
    draw(&files, "_n", kept);

    let (mut assets, mut resources) = (Assets::new(files), Resources::new());
    assets.set_filter(filter);
    let masked = TextureOptions {
        mask: Some(128),
        ..TextureOptions::default()
    };
    let atlases = [
        assets.load_with::<Atlas>("packed.json", &masked),
        assets.load_part("packed.json", "_n"),
    ];
    let images = [
        assets.load_with::<Region>("loose.png", &masked),
        assets.load("loose_n.png"),
    ];
    assets.wait_all(&mut resources);
    let packed = atlases.map(|atlas| assets.get(&atlas).unwrap().frame("a").unwrap().clone());
    let originals = images.map(|image| assets.get(&image).unwrap().clone());

    for &(name, scene) in scenes {
        let (image, picks) = look(&resources, scene, &packed[0], &packed[1]);
        let (expected, expected_picks) = look(&resources, scene, &originals[0], &originals[1]);
        let bytes = image.bytes().iter().zip(expected.bytes());
        let worst = bytes.map(|(a, b)| a.abs_diff(*b)).max().unwrap();
        assert!(worst <= 1, "{name} differs by {worst} with {filter:?}");
        // A mesh is picked by its quads, which leave out what was trimmed.
        let is_mesh = ["nine-slice", "repeat"].contains(&name);
        assert!(
            picks == expected_picks || (is_mesh && trim),
            "{name} picks differently"
        );
        let mut colors = expected.pixels().to_vec();
        colors.dedup();
        assert!(colors.len() > 20, "{name} shows next to nothing");
    }
}

#[test]
fn a_rotated_and_trimmed_frame_draws_and_picks_as_its_original() {
    compare(true, Filter::Nearest, &SPRITES);
}

#[test]
fn a_rotated_frame_is_cut_filtered_and_bent_as_its_original() {
    for filter in [Filter::Nearest, Filter::Linear] {
        compare(false, filter, &SPRITES);
        compare(false, filter, &UNTRIMMED);
    }
}
