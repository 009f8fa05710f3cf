//! Where the world is drawn under pixel snapping, while a camera follows a node.
//!
//! Rounding the node and the camera apart makes the node flicker by a pixel. Rounding only the
//! node's place on the screen makes the world step back whenever the node gains on the camera. So
//! each tick scrolls on from the last, never against the camera, and in time with the node's steps.
//!
//! What a tick remembers for the next is worked out when that begins, never by drawing, so a frame
//! looks the same whichever frames were drawn before it.

use glam::{Mat2, Vec2};

use super::camera::{Camera, Eye};
use crate::tree::nodes::Nodes;
use crate::tree::transform::Transform;
use crate::{NodeId, math};

/// A following camera's picture at the end of a tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scroll {
    target: NodeId,
    /// The middle of the view, on the screen.
    middle: Vec2,
    spot: Spot,
    /// Where the world's (0, 0) was drawn, shaking apart.
    translation: Vec2,
}

/// Where the followed node is in the world, and the whole units on which it is drawn.
#[derive(Clone, Copy, Debug)]
struct Spot {
    exact: Vec2,
    snapped: Vec2,
}

/// A following camera and its node over the latest tick.
pub(super) struct Pursuit<'a> {
    camera: &'a Camera,
    nodes: &'a Nodes,
    row: usize,
    before: Scroll,
    spot: Spot,
    then: Eye,
    now: Eye,
}

impl<'a> Pursuit<'a> {
    /// `None` unless the camera is upright and follows a node. The tree must be composed.
    pub(super) fn new(camera: &'a Camera, middle: Vec2, nodes: &'a Nodes) -> Option<Self> {
        let target = camera.following()?.target;
        let row = nodes.links.resolve(target).ok()?;
        let (then, now) = (camera.eye(1.0), camera.eye(0.0));
        let spot = Spot::of(nodes, row, 0.0, &nodes.derived.world);
        let before = match camera.last_scroll().filter(|last| last.middle == middle) {
            Some(last) if last.target == target => last,
            last => Scroll {
                target,
                middle,
                spot,
                translation: last.map_or(round(middle - then.center * then.zoom), |last| {
                    last.translation
                }),
            },
        };
        let upright = then.rotation == 0.0 && now.rotation == 0.0;
        let finite = spot.exact.is_finite() && spot.snapped.is_finite();
        (upright && finite && now.works()).then_some(Self {
            camera,
            nodes,
            row,
            before,
            spot,
            then,
            now,
        })
    }

    /// What the next tick scrolls on from.
    pub(super) fn scroll(&self) -> Scroll {
        Scroll {
            spot: self.spot,
            translation: self.at_end(),
            ..self.before
        }
    }

    /// Where the world's (0, 0) is drawn a share `back` of a tick ago, when the nodes were `drawn`.
    pub(super) fn translation(&self, back: f32, drawn: &[Transform]) -> Vec2 {
        let eye = self.camera.eye(back);
        let still = if back == 0.0 {
            self.at_end()
        } else if self.is_zooming() {
            self.ideal(&eye, Spot::of(self.nodes, self.row, back, drawn))
        } else {
            self.between(back, drawn)
        };
        // Rounding must not carry a shake further out of the bounds than it goes by itself.
        let (least, most) = self.limits(&eye);
        let shaken = round(self.exact(&eye) + eye.shake);
        (still + math::snap(eye.shake))
            .max(least.min(shaken))
            .min(most.max(shaken))
    }

    /// The world then has no one direction to keep.
    fn is_zooming(&self) -> bool {
        self.then.zoom != self.now.zoom
    }

    fn at_end(&self) -> Vec2 {
        let (now, start) = (&self.now, self.before.translation);
        let ideal = self.ideal(now, self.spot);
        if self.is_zooming() {
            return ideal;
        }
        // Lengths from here on count in the direction in which the camera moves.
        let (way, camera, node) = self.strides();
        let steps = self.steps(way);
        let mut scrolled = ((start - ideal) * way).max(Vec2::ZERO);
        // A node that keeps up with the camera never slips back on the screen, and one that falls
        // behind never slips forward. The margin is for float error in strides that are equal.
        let keeps_up = node.cmpgt(camera * 0.98);
        scrolled = Vec2::select(keeps_up, scrolled.min(steps), scrolled);
        let loses = !keeps_up & node.cmpgt(Vec2::ZERO);
        scrolled = Vec2::select(loses, scrolled.max(steps), scrolled);
        scrolled = Vec2::select(camera.cmpgt(Vec2::ZERO), scrolled, Vec2::ZERO);

        // No sequence of ticks can leave the picture more than a step away from the camera.
        let (exact, slack) = (self.exact(now), now.zoom + 1.0);
        let near = (start - scrolled * way)
            .max((exact - slack).ceil())
            .min((exact + slack).floor());
        let (least, most) = self.limits(now);
        let (low, high) = self.camera.center_range(now.zoom);
        let at_bound = now.center.cmple(low) | now.center.cmpge(high);
        Vec2::select(at_bound, round(exact), near.max(least).min(most))
    }

    /// Spreads the tick's scrolling over its frames: as much as it can on the node's steps, and
    /// the rest evenly.
    fn between(&self, back: f32, drawn: &[Transform]) -> Vec2 {
        let start = self.before.translation;
        let whole = start - self.at_end();
        let (way, length) = (whole.signum(), whole.abs());
        let steps = self.steps(way);
        let carried = length.min(steps);
        // At a fractional zoom, neither length is exact.
        let in_step = (steps - carried).cmplt(Vec2::splat(0.01));
        let step = Vec2::select(in_step, Vec2::splat(self.now.zoom), Vec2::ONE);
        let by_steps = (carried * self.share_stepped(back, drawn) / step).round() * step;
        let evenly = ((length - carried) * (1.0 - back)).round();
        start - (by_steps.min(carried) + evenly.min(length - carried)) * way
    }

    /// The share of this tick's steps that the node has taken. It only grows, even while the node
    /// walks against the motion of its parent.
    fn share_stepped(&self, back: f32, drawn: &[Transform]) -> Vec2 {
        let at_rest = &self.nodes.derived.world;
        let to_go = |back, transforms| -> Vec2 {
            offsets(self.nodes, self.row, back, transforms)
                .zip(offsets(self.nodes, self.row, 0.0, at_rest))
                .map(|(then, now)| (now - then).abs())
                .sum()
        };
        let net = (self.spot.snapped - self.before.spot.snapped).abs();
        let all = to_go(1.0, at_rest).max(net).max(Vec2::ONE);
        (1.0 - to_go(back, drawn) / all).max(Vec2::ZERO)
    }

    /// The best translation for one moment by itself. Where the node's place on the screen changes
    /// more slowly than the camera, that place is what is rounded.
    fn ideal(&self, eye: &Eye, spot: Spot) -> Vec2 {
        let (_, camera, node) = self.strides();
        let exact = self.exact(eye);
        let anchored = round(spot.exact * eye.zoom + exact) - spot.snapped * eye.zoom;
        let tracked = (node - camera).abs().cmplt(camera) & anchored.is_finite_mask();
        let (least, most) = self.limits(eye);
        Vec2::select(tracked, anchored.max(least).min(most), round(exact))
    }

    /// The direction of the camera on each axis, and how far it and the node went that way.
    fn strides(&self) -> (Vec2, Vec2, Vec2) {
        let camera = self.now.center - self.then.center;
        let node = self.spot.exact - self.before.spot.exact;
        (camera.signum(), camera.abs(), node * camera.signum())
    }

    /// How far the picture of the node went in a direction, in units of the screen.
    fn steps(&self, way: Vec2) -> Vec2 {
        ((self.spot.snapped - self.before.spot.snapped) * way * self.now.zoom).max(Vec2::ZERO)
    }

    fn exact(&self, eye: &Eye) -> Vec2 {
        self.before.middle - eye.center * eye.zoom
    }

    /// The least and the greatest translation that show nothing outside the camera's bounds.
    fn limits(&self, eye: &Eye) -> (Vec2, Vec2) {
        let (low, high) = self.camera.center_range(eye.zoom);
        let at = |center: Vec2| round(self.before.middle - center * eye.zoom);
        (at(high.max(eye.center)), at(low.min(eye.center)))
    }
}

impl Spot {
    fn of(nodes: &Nodes, row: usize, back: f32, transforms: &[Transform]) -> Self {
        let pos = nodes.pose_rewound(row, back).pivot.pos;
        Self {
            exact: lineage(nodes, row).skip(1).fold(pos, |point, row| {
                nodes.pose_rewound(row, back).under(None).point(point)
            }),
            snapped: offsets(nodes, row, back, transforms).sum(),
        }
    }
}

pub(super) fn lineage(nodes: &Nodes, row: usize) -> impl Iterator<Item = usize> {
    let slots = nodes.links.lineage(nodes.slots[row]);
    slots.map(|slot| nodes.links.row(slot) as usize)
}

/// What a node and each of its ancestors add to where it is drawn, as [`Transform::of`] rounds it.
fn offsets(
    nodes: &Nodes,
    followed: usize,
    back: f32,
    transforms: &[Transform],
) -> impl Iterator<Item = Vec2> {
    let snapped = |row: usize, offset: Vec2| {
        let axes = transforms.get(row).map(|world| world.affine().matrix2);
        math::snap(axes.unwrap_or(Mat2::IDENTITY) * offset)
    };
    lineage(nodes, followed).map(move |row| {
        let pivot = nodes.pose_rewound(row, back).pivot;
        let pos = snapped(nodes.parents[row] as usize, pivot.pos);
        if row == followed {
            pos
        } else {
            pos - snapped(row, pivot.origin)
        }
    })
}

/// Keeps a place of exactly half a pixel, which is common, from flickering with float error.
fn round(place: Vec2) -> Vec2 {
    const TIE_BREAK: f32 = 1.0 / 37.0;
    math::snap(place + TIE_BREAK)
}
