use stage_core::glam::{uvec2, vec2};
use stage_core::{Color, Filter, Image, Mesh, Place, Rect, Region, Resources, Stage};
use stage_paint::{Painter, Shape, Stamp};

use crate::support::{mesh_of, render, render_mesh, shown_mesh};

#[test]
fn each_short_call_draws_its_shape() {
    let (rect, a, b, red) = (
        Rect::new(1.0, 2.0, 30.0, 20.0),
        vec2(9.0, 8.0),
        vec2(20.0, 5.0),
        Color::RED,
    );
    let points = [a, b, rect.max, rect.center(), rect.min];
    let mut painter = Painter::new();
    painter.rect(rect, red);
    painter.rect_outline(rect, 2.0, red);
    painter.rounded_rect(rect, 5.0, red);
    painter.rounded_rect_outline(rect, 5.0, 2.0, red);
    painter.circle(a, 5.0, red);
    painter.circle_outline(a, 5.0, 2.0, red);
    painter.ellipse(a, b, red);
    painter.ellipse_outline(a, b, 2.0, red);
    painter.polygon(&points, red);
    painter.polygon_outline(&points, 2.0, red);
    painter.line(a, b, 2.0, red);
    painter.polyline(&points, 2.0, red);

    let mut want = Mesh::new();
    for shape in [
        Shape::rect(rect),
        Shape::rounded_rect(rect, 5.0),
        Shape::circle(a, 5.0),
        Shape::ellipse(a, b),
        Shape::polygon(&points),
    ] {
        shape.clone().fill(red).append_to(&mut want);
        shape.stroke(2.0, red).append_to(&mut want);
    }
    for shape in [Shape::line(a, b), Shape::polyline(&points)] {
        shape.stroke(2.0, red).append_to(&mut want);
    }
    assert!(painter.mesh() == &want);
}

#[test]
fn its_settings_reach_every_shape() {
    let (mut painter, circle) = (Painter::new(), Shape::circle(vec2(9.0, 9.0), 8.0));
    painter.set_magnification(3.0);
    painter.set_smooth(false);
    painter.shape(circle.clone());
    assert!(painter.mesh() == &mesh_of(circle.magnified(3.0).crisp()));
}

#[test]
fn a_sprite_is_drawn_as_a_node_would_be() {
    let mut resources = Resources::new();
    let image = Image::from_fn(uvec2(6, 4), |texel| {
        Color::rgb(texel.x as f32 / 5.0, texel.y as f32 / 3.0, 1.0)
    });
    let region = Region::from(resources.texture_add(image.unwrap(), Filter::Nearest));
    let region = region.trimmed(uvec2(3, 1), uvec2(10, 8)).unwrap();
    for (flip_x, flip_y) in [(false, false), (true, false), (false, true), (true, true)] {
        let (pos, rotation, scale, origin, size) = (
            vec2(30.2, 28.1),
            0.7,
            vec2(2.0, 1.5),
            vec2(9.0, 5.0),
            vec2(20.0, 12.0),
        );
        let color = Color::rgba(1.0, 0.5, 0.2, 0.8);
        let (mut painter, mut stage) = (Painter::new(), Stage::new());
        painter.sprite(&region, vec2(2.0, 3.0));
        stage.root_add(Place::sprite(&region).at(vec2(2.0, 3.0)));
        painter.sprite_with(
            &region,
            Stamp {
                pos,
                rotation,
                scale,
                origin,
                size,
                color,
                flip_x,
                flip_y,
                ..Stamp::default()
            },
        );
        stage.root_add(Place {
            pos,
            rotation,
            scale,
            origin,
            size,
            color,
            flip_x,
            flip_y,
            ..Place::sprite(&region)
        });
        assert!(
            render_mesh(painter.mesh().clone(), &resources).pixels()
                == render(&mut stage, &resources).pixels()
        );
    }
}

#[test]
fn a_node_shows_only_the_latest_frame() {
    let (mut painter, mut stage) = (Painter::new(), Stage::new());
    let node = stage.root_add(Place::default());
    for width in [4.0, 9.0, 9.0, 2.0, 0.0] {
        let rect = Rect::new(0.0, 0.0, width, 5.0);
        painter.rect(rect, Color::WHITE);
        painter.present(&mut stage.node_mut(node).unwrap());
        assert_eq!(shown_mesh(&stage, node), &mesh_of(Shape::rect(rect)));
    }
}
