//! Random scenes, against a renderer that asks of every pixel and item whether the two meet.

use stage_core::glam::{UVec2, Vec2, Vec4, uvec2, vec2};
use stage_core::{
    Batch, Blend, Color, Filter, Frame, Image, Items, Mesh, Place, Rect, Region, Renderer,
    Resources, Rng, Screen, Stage, TexelRect, TextureData, Vertex,
};
use stage_render_soft::SoftRenderer;

const SIZE: UVec2 = uvec2(48, 40);

/// The pixel is so near an edge that rounding decides it.
struct TooClose;

fn unit(bytes: [u8; 4]) -> Vec4 {
    Vec4::from(bytes.map(f32::from)) / 255.0
}

fn contains(corners: &[Vec2], point: Vec2) -> Result<bool, TooClose> {
    let distance = |index: usize| {
        let (a, b) = (corners[index], corners[(index + 1) % corners.len()]);
        (b - a).normalize_or_zero().perp_dot(point - a)
    };
    let distances = (0..corners.len()).map(distance);
    if distances.clone().any(|distance| distance.abs() < 0.01) {
        return Err(TooClose);
    }
    Ok(distances.clone().all(|distance| distance > 0.0)
        || distances.clone().all(|distance| distance < 0.0))
}

fn sample(texture: Option<&TextureData>, source: TexelRect, at: Vec2) -> Result<Vec4, TooClose> {
    let Some(texture) = texture else {
        return Ok(Vec4::ONE);
    };
    let texel = |at: Vec2| {
        let at = at
            .as_uvec2()
            .clamp(source.pos(), source.pos() + source.size() - 1)
            .min(texture.size() - 1);
        unit(texture.texels()[(at.y * texture.size().x + at.x) as usize])
    };
    if texture.filter() == Filter::Nearest {
        return if (at - at.round()).abs().min_element() < 0.03 {
            Err(TooClose)
        } else {
            Ok(texel(at))
        };
    }
    let (corner, share) = ((at - 0.5).floor(), (at - 0.5).fract_gl());
    let row = |down| texel(corner + vec2(0.0, down)).lerp(texel(corner + vec2(1.0, down)), share.x);
    Ok(row(0.0).lerp(row(1.0), share.y))
}

/// The colours that a batch lays on the pixel with this centre, in order.
fn layers(batch: &Batch<'_>, resources: &Resources, center: Vec2) -> Result<Vec<Vec4>, TooClose> {
    let point = batch.transform.inverse().transform_point2(center);
    let texture = batch
        .texture
        .map(|texture| resources.texture(texture).unwrap());
    let mut layers = Vec::new();
    match batch.items {
        _ if !batch.clip.map_or(Ok(true), |clip| contains(clip, point))? => {}
        Items::Quads(quads) => {
            for quad in quads {
                if contains(&quad.corners(), point)? {
                    let within = quad.transform().inverse().transform_point2(point);
                    let at = quad.source.pos().as_vec2() + within * quad.source.size().as_vec2();
                    layers.push(sample(texture, quad.source, at)? * unit(quad.color));
                }
            }
        }
        Items::Triangles {
            vertices, indices, ..
        } => {
            for triangle in indices.as_chunks::<3>().0 {
                let [a, b, c] = triangle.map(|index| vertices[usize::from(index)]);
                if contains(&[a.pos, b.pos, c.pos], point)? {
                    let areas = [(b, c), (c, a), (a, b)]
                        .map(|(p, q)| (p.pos - point).perp_dot(q.pos - point));
                    let [wa, wb, wc] = areas.map(|area| area / areas.iter().sum::<f32>());
                    let whole = TexelRect {
                        min: [0; 2],
                        max: [99; 2],
                    };
                    let texel = sample(texture, whole, a.texel * wa + b.texel * wb + c.texel * wc)?;
                    layers.push(
                        texel * (unit(a.color) * wa + unit(b.color) * wb + unit(c.color) * wc),
                    );
                }
            }
        }
        other => panic!("{other:?}"),
    }
    Ok(layers)
}

fn blend(blend: Blend, source: Vec4, under: Vec4) -> Vec4 {
    Vec4::ONE.min(match blend {
        Blend::Add => source + under,
        Blend::Multiply => source * under + under * (1.0 - source.w),
        _ => source + under * (1.0 - source.w),
    })
}

fn color(rng: &mut Rng) -> Color {
    Color::rgba(rng.unit(), rng.unit(), rng.unit(), rng.range(0.0..1.5))
}

fn random_stage(rng: &mut Rng, resources: &mut Resources) -> Stage {
    let mut stage = Stage::new();
    let (screen, mut parent) = (Rect::from_size(SIZE.as_vec2()), None);
    for _ in 0..5 {
        let image = Image::from_fn(uvec2(12, 9), |_| color(rng)).unwrap();
        let texture = resources.texture_add(
            image,
            *rng.choose(&[Filter::Linear, Filter::Nearest]).unwrap(),
        );
        let place = match rng.below(4) {
            0 => Place::solid(vec2(30.0, 20.0), Color::WHITE),
            1 => {
                let mut mesh = Mesh::new();
                let vertices = [(); 4].map(|()| {
                    Vertex::textured(
                        rng.point_in(screen),
                        rng.point_in(screen) / 3.0 - 2.0,
                        color(rng),
                    )
                });
                mesh.push_triangles(
                    rng.chance(0.5).then_some(texture),
                    &vertices,
                    &[0, 1, 2, 1, 2, 3],
                )
                .unwrap();
                Place::mesh(mesh)
            }
            2 => Place::sprite(texture),
            _ => Place::sprite(Region::new(texture, uvec2(2, 1), uvec2(8, 7)).unwrap()),
        };
        let clips = place.size.x > 20.0;
        let mut place = Place {
            color: if rng.chance(0.5) {
                color(rng)
            } else {
                Color::WHITE
            },
            blend: *rng
                .choose(&[Blend::Normal, Blend::Add, Blend::Multiply])
                .unwrap(),
            flip_x: rng.chance(0.3),
            clips,
            ..place.centered().at(rng.point_in(screen) * 0.7)
        };
        if rng.chance(0.6) {
            (place.rotation, place.scale) = (
                rng.range(-4.0..4.0),
                vec2(rng.range(0.7..3.0), rng.range(0.7..2.0)),
            );
        }
        let node = stage
            .node_add(parent.filter(|_| rng.chance(0.6)), place)
            .unwrap();
        parent = if clips { Some(node) } else { parent };
    }
    stage
}

#[test]
fn random_scenes_match_the_oracle() {
    let (mut renderer, mut drawn_on) = (SoftRenderer::new(), 0);
    for seed in 0..150 {
        let (mut rng, mut resources) = (Rng::new(seed), Resources::new());
        let (mut stage, background) = (random_stage(&mut rng, &mut resources), color(&mut rng));
        let list = stage.draw_list();
        renderer
            .begin_frame(&Frame {
                background,
                ..Frame::new(Screen::exact(SIZE))
            })
            .unwrap();
        renderer.draw(&list, &resources).unwrap();
        for (index, &found) in (0..).zip(renderer.premultiplied_bytes().as_chunks::<4>().0) {
            let pixel = uvec2(index % SIZE.x, index / SIZE.x);
            let start = (unit(background.to_premultiplied()), 0);
            let outcome = list.batches().try_fold(start, |(under, count), batch| {
                let layers = layers(&batch, &resources, pixel.as_vec2() + 0.5)?;
                let result = layers
                    .iter()
                    .fold(under, |under, &source| blend(batch.blend, source, under));
                Ok((result, count + layers.len()))
            });
            let Ok::<_, TooClose>((expected, count)) = outcome else {
                continue;
            };
            // Each layer is rounded to bytes as it is filtered, tinted and blended.
            let error = (expected - unit(found)).abs().max_element() * 255.0;
            assert!(
                error <= 2.5 * count as f32,
                "seed {seed}, pixel {pixel}: {found:?}, not {}",
                expected * 255.0
            );
            drawn_on += usize::from(count > 0);
        }
    }
    assert!(drawn_on > 100_000, "only {drawn_on} pixels were drawn on");
}
