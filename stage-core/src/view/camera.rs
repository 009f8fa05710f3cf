use glam::{Vec2, vec2};

use super::snapping::Scroll;
use crate::snapshot::difference::{Compared, compare, compare_fields};
use crate::{Follow, Rect, Shake, StateHasher, math};

/// What a view looks at. It is interpolated between ticks, as nodes are.
///
/// Until it is given a centre, it keeps the world's (0, 0) in the view's top left corner at
/// zoom 1. With a zoom that is not positive, or any value that is not finite, its view shows
/// only fixed layers.
#[derive(Clone, Debug)]
pub struct Camera {
    center: Option<Vec2>,
    zoom: f32,
    rotation: f32,
    bounds: Option<Rect>,
    follow: Option<Follow>,
    /// It has not yet been to its present target.
    seeking: bool,
    shake: Option<(Shake, f32)>,
    /// `None` while it is snapped.
    previous: Option<Eye>,
    /// How pixel snapping drew `previous`. Only the picture depends on it.
    scroll: Option<Scroll>,
    view_size: Vec2,
}

/// A camera at one moment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Eye {
    pub(super) center: Vec2,
    pub(super) zoom: f32,
    pub(super) rotation: f32,
    pub(super) shake: Vec2,
}

impl Camera {
    pub(super) fn new() -> Self {
        Self {
            center: None,
            zoom: 1.0,
            rotation: 0.0,
            bounds: None,
            follow: None,
            seeking: false,
            shake: None,
            previous: None,
            scroll: None,
            view_size: Vec2::ZERO,
        }
    }

    /// The point of the world in the middle of the view, once the bounds have had their say.
    pub fn center(&self) -> Vec2 {
        let center = self.center.unwrap_or(self.view_size / 2.0);
        let Some(bounds) = self.bounds.filter(|bounds| !bounds.is_empty()) else {
            return center;
        };
        let reach = self.reach(self.zoom);
        let (low, high) = (bounds.min + reach, bounds.max - reach);
        Vec2::select(low.cmple(high), center.max(low).min(high), bounds.center())
    }

    /// Logical units on the screen for each unit of the world.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// The camera's turn in radians. The world appears to turn the other way.
    pub fn rotation(&self) -> f32 {
        self.rotation
    }

    /// The part of the world that it may show.
    pub fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    /// What it follows. This ends when the target is removed.
    pub fn following(&self) -> Option<&Follow> {
        self.follow.as_ref()
    }

    /// The upright rectangle around the part of the world that it shows, shaking apart.
    pub fn visible_rect(&self) -> Rect {
        Rect::from_center_size(self.center(), self.reach(self.zoom) * 2.0)
    }

    /// Sets its [`center`](Self::center).
    pub fn set_center(&mut self, center: Vec2) -> &mut Self {
        (self.center, self.seeking) = (Some(center), false);
        self
    }

    /// Sets its [`zoom`](Self::zoom).
    pub fn set_zoom(&mut self, zoom: f32) -> &mut Self {
        self.zoom = zoom;
        self
    }

    /// Sets its [`rotation`](Self::rotation).
    pub fn set_rotation(&mut self, rotation: f32) -> &mut Self {
        self.rotation = rotation;
        self
    }

    /// Keeps what it shows within `bounds`. On an axis where they are too small, it centres them.
    pub fn set_bounds(&mut self, bounds: impl Into<Option<Rect>>) -> &mut Self {
        self.bounds = bounds.into();
        self
    }

    /// Follows a node on each [`advance`](crate::Stage::advance), or stops.
    ///
    /// A camera that has no centre yet jumps to its target; any other travels there.
    pub fn set_follow(&mut self, follow: impl Into<Option<Follow>>) -> &mut Self {
        self.follow = follow.into();
        self.seeking = self.center.is_none();
        self
    }

    /// Starts a shake, in place of any other. It never moves the [`center`](Self::center).
    pub fn shake(&mut self, shake: Shake) -> &mut Self {
        self.shake = Some((shake, 0.0));
        self
    }

    /// Sets its centre, and is never drawn on the way there.
    pub fn teleport(&mut self, center: Vec2) -> &mut Self {
        self.previous = None;
        self.set_center(center)
    }

    /// Is drawn uninterpolated until the next tick. If it follows a node, it jumps there on the
    /// next [`advance`](crate::Stage::advance).
    pub fn snap(&mut self) -> &mut Self {
        (self.previous, self.seeking) = (None, true);
        self
    }

    /// Half the size of the upright rectangle that it sees at a zoom.
    fn reach(&self, zoom: f32) -> Vec2 {
        let axis = math::direction(self.rotation).abs();
        let half = self.view_size / (2.0 * zoom);
        vec2(half.dot(axis), half.dot(vec2(axis.y, axis.x)))
    }

    /// The lowest and the highest centre that its bounds allow at a zoom.
    pub(super) fn center_range(&self, zoom: f32) -> (Vec2, Vec2) {
        let Some(bounds) = self.bounds.filter(|bounds| !bounds.is_empty()) else {
            return (Vec2::NEG_INFINITY, Vec2::INFINITY);
        };
        let reach = self.reach(zoom);
        let (low, high) = (bounds.min + reach, bounds.max - reach);
        let or_middle = |end| Vec2::select(low.cmple(high), end, bounds.center());
        (or_middle(low), or_middle(high))
    }

    /// How far the picture is moved now.
    fn shake_offset(&self) -> Option<Vec2> {
        let (shake, time) = self.shake.as_ref()?;
        let offset = shake.offset(*time)?;
        if !shake.within_bounds {
            return Some(offset);
        }
        // Moving the picture one way shows what moving the centre the other way would.
        let (axis, center) = (math::direction(self.rotation), self.center());
        let (low, high) = self.center_range(self.zoom);
        let wanted = axis.rotate(-offset) / self.zoom;
        let allowed = wanted.max(low - center).min(high - center);
        if allowed == wanted {
            return Some(offset);
        }
        Some(vec2(axis.x, -axis.y).rotate(-allowed) * self.zoom).filter(|offset| offset.is_finite())
    }

    pub(super) fn hash(&self, hasher: &mut StateHasher) {
        let follow = self.follow.as_ref();
        let follow = follow.map(|follow| (follow.offset, follow.dead_zone, follow.smoothing));
        let shake = self.shake.as_ref().map(|(shake, time)| {
            let pace = (shake.strength, shake.duration, shake.frequency);
            (pace, shake.seed, shake.within_bounds, time)
        });
        hasher.add(&(
            self.center(),
            self.zoom,
            self.rotation,
            self.bounds,
            follow,
            shake,
        ));
    }

    pub(crate) fn compare(&self, other: &Self) -> Compared {
        compare_fields!(self, other, Self {
            zoom, rotation, bounds, follow, shake, seeking
        } but { center, previous, scroll, view_size });
        compare("center", self.center(), other.center())
    }

    /// A resize moves the centre of a camera that has none, which must not look like motion.
    pub(super) fn fit(&mut self, view_size: Vec2) {
        if std::mem::replace(&mut self.view_size, view_size) != view_size {
            self.previous = None;
        }
    }

    pub(super) fn keep(&mut self, scroll: Option<Scroll>) {
        (self.previous, self.scroll) = (Some(self.eye(0.0)), scroll);
    }

    /// How the last tick's picture was snapped, unless the camera has jumped since.
    pub(super) fn last_scroll(&self) -> Option<Scroll> {
        self.previous.and(self.scroll)
    }

    /// As it was a share `back` of a tick ago.
    pub(super) fn eye(&self, back: f32) -> Eye {
        let now = Eye {
            center: self.center(),
            zoom: self.zoom,
            rotation: self.rotation,
            shake: self.shake_offset().unwrap_or_default(),
        };
        match self.previous {
            Some(then) if back > 0.0 && then.works() => Eye {
                center: now.center - (now.center - then.center) * back,
                zoom: now.zoom - (now.zoom - then.zoom) * back,
                rotation: now.rotation - math::shortest_turn(then.rotation, now.rotation) * back,
                shake: now.shake - (now.shake - then.shake) * back,
            },
            _ => now,
        }
    }

    /// `target` is where the followed node is and whether it snapped, or `None` if it is gone.
    pub(super) fn advance(&mut self, dt: f32, target: Option<(Vec2, bool)>) {
        if let Some((shake, time)) = &mut self.shake {
            *time += dt;
            if shake.offset(*time).is_none() {
                self.shake = None;
            }
        }
        let (Some(follow), Some((pos, snapped))) = (&self.follow, target) else {
            self.follow = None;
            return;
        };
        let goal = pos + follow.offset;
        if !goal.is_finite() {
            return;
        }
        if std::mem::take(&mut self.seeking) || !self.center().is_finite() {
            self.teleport(goal);
        } else {
            if snapped && !follow.lags() {
                self.previous = None;
            }
            self.center = Some(follow.step(self.center(), goal, dt));
        }
    }
}

impl Eye {
    pub(super) fn works(&self) -> bool {
        self.zoom > 0.0
            && self.zoom.is_finite()
            && self.center.is_finite()
            && self.rotation.is_finite()
    }
}
