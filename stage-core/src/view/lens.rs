//! One view at one moment: the transform of each layer. Drawing and picking both look through it.

use glam::{Affine2, Mat2, Vec2};

use super::camera::Eye;
use super::snapping::Pursuit;
use super::views::Views;
use crate::tree::nodes::Nodes;
use crate::tree::transform::Transform;
use crate::tree::transform::untransform;
use crate::{LayerMotion, Rect, Stage, StageError, View, ViewId, math};

pub(crate) struct Lens<'a> {
    views: &'a Views,
    view: &'a View,
    rect: Rect,
    eye: Eye,
    snap: bool,
    is_overlay: bool,
    /// The world's translation, where pixel snapping holds a followed node steady.
    steadied: Option<Vec2>,
}

impl<'a> Lens<'a> {
    /// At rest, and unsnapped.
    pub(crate) fn new(views: &'a Views, index: usize) -> Self {
        let live = views.at(index);
        Self {
            views,
            view: &live.view,
            rect: live.rect(views.screen_size),
            eye: live.camera.eye(0.0),
            snap: false,
            is_overlay: live.id == ViewId::OVERLAY,
            steadied: None,
        }
    }

    pub(crate) fn for_drawing(
        views: &'a Views,
        index: usize,
        back: f32,
        nodes: &Nodes,
        drawn: &[Transform],
    ) -> Self {
        let (camera, at_rest) = (&views.at(index).camera, Self::new(views, index));
        let pursuit = views
            .pixel_snap
            .then(|| Pursuit::new(camera, at_rest.rect.center(), nodes));
        Self {
            eye: camera.eye(back),
            snap: views.pixel_snap,
            steadied: pursuit
                .flatten()
                .map(|pursuit| pursuit.translation(back, drawn)),
            ..at_rest
        }
    }

    /// Whether a point of the screen belongs to this view.
    pub(crate) fn covers(&self, point: Vec2) -> bool {
        let is_on_screen = self.view.visible && self.view.target.is_none();
        is_on_screen && (self.is_boundless() || self.rect.contains(point))
    }

    /// Whether this view shows a layer at all.
    pub(crate) fn shows(&self, layer: i32) -> bool {
        let is_overlaid = layer >= Stage::OVERLAY_LAYER && self.views.has_overlay();
        self.view.visible && self.view.layers.contains(layer) && (self.is_overlay || !is_overlaid)
    }

    /// A shown layer's transform to the screen, and the part of it that is in sight, if known.
    pub(crate) fn sight(&self, layer: i32) -> Option<(Affine2, Option<Rect>)> {
        self.sight_for(self.views.motion(layer))
            .filter(|_| self.shows(layer))
    }

    /// As `sight`, for the world, whichever layers are shown.
    pub(crate) fn world_sight(&self) -> Option<(Affine2, Option<Rect>)> {
        self.sight_for(LayerMotion::World)
            .filter(|_| self.view.visible && !self.is_overlay)
    }

    fn sight_for(&self, motion: LayerMotion) -> Option<(Affine2, Option<Rect>)> {
        let transform = self.transform_for(motion)?;
        Some((
            transform,
            (self.viewport()).map(|rect| rect.transformed(transform.inverse())),
        ))
    }

    /// The point of a layer that this view shows at a point of the screen, if it shows one.
    pub(crate) fn aim(&self, layer: i32, point: Vec2) -> Option<Vec2> {
        untransform(&self.transform(layer)?, point)
            .filter(|_| self.covers(point) && self.shows(layer))
    }

    /// The part of a rectangle of the screen that belongs to this view.
    pub(crate) fn crop(&self, rect: Rect) -> Rect {
        if self.is_boundless() || rect.is_empty() {
            rect
        } else {
            rect.intersection(self.rect)
        }
    }

    /// From a layer to the screen; `None` if the camera cannot give one.
    pub(crate) fn transform(&self, layer: i32) -> Option<Affine2> {
        self.transform_for(self.views.motion(layer))
    }

    /// Every transform that `transform` gives for some layer, and perhaps others.
    pub(crate) fn transforms(&self) -> impl Iterator<Item = Affine2> + Clone {
        let motions = &self.views.motions;
        let distinct = motions.iter().enumerate().filter_map(|(at, &(_, motion))| {
            let is_new = motions[..at].iter().all(|&(_, earlier)| earlier != motion);
            (is_new && motion != LayerMotion::World).then_some(motion)
        });
        (distinct.chain([LayerMotion::World])).filter_map(|motion| self.transform_for(motion))
    }

    pub(crate) fn transform_for(&self, motion: LayerMotion) -> Option<Affine2> {
        let share = match motion {
            _ if self.is_overlay => return Some(Affine2::from_translation(self.rect.min)),
            LayerMotion::Fixed => {
                return Some(Affine2::from_translation(self.rect.min)).filter(Affine2::is_finite);
            }
            LayerMotion::Parallax(share) => share,
            LayerMotion::World => Vec2::ONE,
        };
        let axis = math::direction(-self.eye.rotation) * self.eye.zoom;
        let matrix2 = Mat2::from_cols(axis, axis.perp());
        let mut translation =
            self.rect.center() + self.eye.shake - matrix2 * (self.eye.center * share);
        if self.snap {
            translation = self
                .steadied
                .filter(|steadied| share == Vec2::ONE && steadied.is_finite())
                .unwrap_or(math::snap(translation));
        }
        Some(Affine2 {
            matrix2,
            translation,
        })
        .filter(|transform| self.eye.works() && transform.is_finite())
    }

    /// Its part of the screen, unless the screen has no size.
    pub(super) fn viewport(&self) -> Option<Rect> {
        (!self.is_boundless()).then_some(self.rect)
    }

    pub(super) fn zoom(&self) -> f32 {
        self.eye.zoom
    }

    /// Nobody has said how large the screen is.
    fn is_boundless(&self) -> bool {
        self.view.rect.is_none()
            && self.view.target.is_none()
            && self.views.screen_size == Vec2::ZERO
    }
}

impl Stage {
    /// The point of the world that a view shows at a point of the screen.
    pub fn screen_to_world(&self, view: ViewId, point: Vec2) -> Result<Vec2, StageError> {
        Ok(self
            .motion_transform(view, LayerMotion::World)?
            .inverse()
            .transform_point2(point))
    }

    /// The point of the screen at which a view shows a point of the world.
    pub fn world_to_screen(&self, view: ViewId, point: Vec2) -> Result<Vec2, StageError> {
        Ok(self
            .motion_transform(view, LayerMotion::World)?
            .transform_point2(point))
    }

    /// The transform from one layer to the screen, with its parallax, at rest.
    pub fn view_transform(&self, view: ViewId, layer: i32) -> Result<Affine2, StageError> {
        self.motion_transform(view, self.views.motion(layer))
    }

    /// As [`view_transform`](Self::view_transform), for any layer that moves in this way.
    #[doc(hidden)]
    pub fn motion_transform(
        &self,
        view: ViewId,
        motion: LayerMotion,
    ) -> Result<Affine2, StageError> {
        Lens::new(&self.views, self.views.resolve(view)?)
            .transform_for(motion)
            .ok_or(StageError::BrokenCamera(view))
    }
}

/// How far before the end of the tick `alpha` lies. A NaN is the end.
pub(crate) fn rewind(alpha: f32) -> f32 {
    if alpha < 1.0 {
        1.0 - alpha.max(0.0)
    } else {
        0.0
    }
}
