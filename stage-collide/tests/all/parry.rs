//! Our answers beside parry's, for every two kinds of shape.

use parry2d::math::{Pose, Vector};
use parry2d::query::{self, Ray, ShapeCastOptions};
use parry2d::shape::SharedShape;
use stage_collide::{CollisionShape, PlacedShape};
use stage_core::glam::{Vec2, vec2};
use stage_core::{Rect, Rng};

use crate::random_shapes::Form;

const CASES: u64 = 4000;
/// parry iterates in floats, and stops about this near on shapes of about 20 units.
const CLOSE: f32 = 0.02;

#[derive(Debug)]
struct Twin {
    ours: CollisionShape,
    theirs: SharedShape,
    pos: Vec2,
    angle: f32,
}

impl Twin {
    fn random(rng: &mut Rng, spread: f32) -> Self {
        let form = Form::random(rng);
        let theirs = match &form {
            Form::Box(half) => SharedShape::cuboid(half.x, half.y),
            Form::Circle(radius) => SharedShape::ball(*radius),
            Form::Capsule(from, to, radius) => {
                SharedShape::capsule(vector(*from), vector(*to), *radius)
            }
            Form::Segment(from, to) => SharedShape::segment(vector(*from), vector(*to)),
            Form::Polygon(points) => SharedShape::convex_polyline_unmodified(
                points.iter().copied().map(vector).collect(),
            )
            .unwrap(),
        };
        Self {
            ours: form.shape(),
            theirs,
            pos: rng.point_in(Rect::from_center_size(Vec2::ZERO, Vec2::splat(spread))),
            // Upright shapes have parallel edges, which is a case of its own.
            angle: if rng.chance(0.3) {
                0.0
            } else {
                rng.range(-3.2..3.2)
            },
        }
    }

    fn placed(&self) -> PlacedShape<'_> {
        self.ours.at(self.pos).rotated(self.angle)
    }

    fn pose(&self, offset: Vec2) -> Pose {
        Pose::new(vector(self.pos + offset), self.angle)
    }

    /// parry's contact between the two, once this one has moved.
    fn contact(&self, offset: Vec2, other: &Self) -> query::Contact {
        let contact = query::contact(
            &self.pose(offset),
            &*self.theirs,
            &other.pose(Vec2::ZERO),
            &*other.theirs,
            1e3,
        );
        contact.unwrap().unwrap()
    }

    fn gap(&self, offset: Vec2, other: &Self) -> f32 {
        self.contact(offset, other).dist
    }

    /// Whether `point` is on its surface once it has moved, and that faces along `normal` there.
    fn faces(&self, offset: Vec2, point: Vec2, normal: Vec2) -> bool {
        // parry's projection is unsteady for a point on the surface itself.
        let outside = vector(point + normal);
        let near = self.theirs.project_point(&self.pose(offset), outside, true);
        ours(near.point).distance(point) < CLOSE
    }
}

fn vector(point: Vec2) -> Vector {
    Vector::new(point.x, point.y)
}

fn ours(vector: Vector) -> Vec2 {
    vec2(vector.x, vector.y)
}

#[test]
fn depths_and_gaps_agree() {
    let (mut overlaps, mut unfinished) = (0, 0);
    for seed in 0..CASES {
        let rng = &mut Rng::new(seed);
        let (a, b) = (Twin::random(rng, 30.0), Twin::random(rng, 30.0));
        let contact = a.placed().separation(b.placed()).unwrap();
        let theirs = a.contact(Vec2::ZERO, &b);
        if (contact.depth + theirs.dist).abs() >= CLOSE {
            // parry can stop early. By its own account, its push then leaves an overlap.
            let pushed = ours(theirs.normal1) * (theirs.dist - CLOSE / 2.0);
            assert!(a.gap(pushed, &b) < 0.0, "{seed}: {contact:?} {theirs:?}");
            unfinished += 1;
        }
        assert_eq!(
            a.placed().overlap(b.placed()),
            (contact.depth > 0.0).then_some(contact),
            "{seed}"
        );
        assert_eq!(
            a.placed().overlaps(b.placed()),
            contact.depth > 0.0,
            "{seed}"
        );

        // Two normals can be equally good, so ours is judged by where it leads.
        let push = contact.normal * contact.depth;
        let after = a.gap(push + contact.normal, &b);
        assert!(
            (after - 1.0).abs() < CLOSE,
            "{seed}: {contact:?} leaves {after}"
        );
        assert!(
            b.faces(Vec2::ZERO, contact.point, contact.normal),
            "{seed}: {contact:?}"
        );
        assert!(
            a.faces(push, contact.point, -contact.normal),
            "{seed}: {contact:?}"
        );
        overlaps += u64::from(contact.depth > 0.0);
    }
    assert!((CASES / 5..CASES * 4 / 5).contains(&overlaps), "{overlaps}");
    assert!(unfinished <= 4, "{unfinished}");
}

#[test]
fn sweeps_agree() {
    let mut hits = 0;
    for seed in 0..CASES {
        let rng = &mut Rng::new(seed);
        let (a, b) = (Twin::random(rng, 120.0), Twin::random(rng, 10.0));
        if a.gap(Vec2::ZERO, &b) < 0.1 {
            continue;
        }
        let motion = (b.pos + rng.direction() * rng.range(0.0..25.0) - a.pos) * rng.range(0.5..3.0);
        let (direction, length) = motion.normalize_and_length();
        let (from, to) = (a.pose(Vec2::ZERO), b.pose(Vec2::ZERO));
        let options = ShapeCastOptions::with_max_time_of_impact(length);
        let theirs = query::cast_shapes(
            &from,
            vector(direction),
            &*a.theirs,
            &to,
            Vector::ZERO,
            &*b.theirs,
            options,
        );
        match (a.placed().sweep(motion, b.placed()), theirs.unwrap()) {
            (Some(hit), Some(theirs)) => {
                // Along the normal, as a glancing hit magnifies parry's error along the way.
                let apart = (hit.distance - theirs.time_of_impact) * hit.normal.dot(direction);
                assert!(apart.abs() < CLOSE, "{seed}: {hit:?} {theirs:?}");
                let moved = motion * hit.fraction;
                assert!(
                    (a.gap(moved + hit.normal, &b) - 1.0).abs() < CLOSE,
                    "{seed}: {hit:?}"
                );
                assert!(
                    b.faces(Vec2::ZERO, hit.point, hit.normal),
                    "{seed}: {hit:?}"
                );
                assert!(a.faces(moved, hit.point, -hit.normal), "{seed}: {hit:?}");
                hits += 1;
            }
            (None, None) => {}
            differing => panic!("{seed}: {differing:?}"),
        }
    }
    assert!((CASES / 5..CASES * 4 / 5).contains(&hits), "{hits}");
}

#[test]
fn rays_agree() {
    let mut hits = 0;
    for seed in 0..CASES {
        let rng = &mut Rng::new(seed);
        let shape = Twin::random(rng, 10.0);
        let origin = rng.direction() * rng.range(0.0..60.0);
        let direction = (rng.direction() * rng.range(0.0..15.0) - origin).normalize();
        let reach = rng.range(10.0..100.0);
        let ray = Ray::new(vector(origin), vector(direction));
        let theirs =
            shape
                .theirs
                .cast_ray_and_get_normal(&shape.pose(Vec2::ZERO), &ray, reach, true);
        match (shape.placed().ray(origin, direction * 3.0, reach), theirs) {
            (Some(hit), Some(theirs)) => {
                let apart = (hit.distance - theirs.time_of_impact) * hit.normal.dot(direction);
                assert!(apart.abs() < CLOSE, "{seed}: {hit:?} {theirs:?}");
                assert!(
                    hit.distance == 0.0 || hit.normal.distance(ours(theirs.normal)) < 0.05,
                    "{seed}: {hit:?} {theirs:?}"
                );
                assert!(
                    hit.point.distance(origin + direction * hit.distance) < 1e-4,
                    "{seed}: {hit:?}"
                );
                hits += 1;
            }
            (None, None) => {}
            differing => panic!("{seed}: {differing:?}"),
        }
    }
    assert!((CASES / 5..CASES * 4 / 5).contains(&hits), "{hits}");
}

#[test]
fn nearest_points_agree() {
    let mut inside = 0;
    for seed in 0..CASES {
        let rng = &mut Rng::new(seed);
        let shape = Twin::random(rng, 10.0);
        let point = rng.direction() * rng.range(0.0..20.0);
        let theirs = shape
            .theirs
            .project_point(&shape.pose(Vec2::ZERO), vector(point), true);
        let near = shape.placed().nearest(point).unwrap();
        assert!(
            near.point.distance(ours(theirs.point)) < CLOSE,
            "{seed}: {near:?} {theirs:?}"
        );
        assert!(
            (near.distance - near.point.distance(point)).abs() < 1e-4,
            "{seed}: {near:?}"
        );
        assert_eq!(shape.placed().contains(point), theirs.is_inside, "{seed}");
        inside += u64::from(theirs.is_inside);
    }
    assert!(inside > CASES / 10, "{inside}");
}
