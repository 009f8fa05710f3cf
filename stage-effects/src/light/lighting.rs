use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use stage_core::glam::{Affine2, Vec2, Vec3};
use stage_core::{
    Color, Compositor, Interpolate, NodeId, PostEffect, Rect, RenderError, Resources, Stage,
    StateHasher,
};

use super::beam::{Beam, at_least_zero};
use super::casters::Casters;
use super::mesh::BeamMesh;
use super::{draw, query};
use crate::Light;

/// The post effect that lights a picture with every [`Light`] of its tree.
///
/// Each channel of the picture is multiplied by `ambient + sum(colour * reach)`. The range of layers
/// that it is added on is lit, and the others are drawn as they are.
///
/// ```
/// use stage_core::glam::vec2;
/// use stage_core::{Color, Resources, Stage};
/// use stage_effects::{Light, Lighting, StageLights};
///
/// let mut stage = Stage::new();
/// // Layers 10 and above are for the HUD.
/// stage.post_add(..10, Lighting::new(Color::rgb(0.0, 0.0, 0.25)))?;
/// stage.light_add(None, vec2(0.0, 0.0), Light::point(128.0))?;
///
/// let light = stage.light_at(vec2(64.0, 0.0), &Resources::new());
/// assert_eq!(light, Color::rgb(0.5, 0.5, 0.75));
/// # Ok::<(), stage_core::StageError>(())
/// ```
#[derive(Debug, PartialEq)]
pub struct Lighting {
    /// The light that is everywhere; black by default. Its alpha is not read.
    pub ambient: Color,
    /// Whether light can pass 1, and so make art brighter than it was drawn. It then stops at 2.
    /// False by default.
    pub brighten: bool,
    /// The size of the light map as a share of the picture's, from 1/16 to 1, which is the default.
    /// A smaller map is quicker to fill, and blurs shadows and normal maps.
    pub resolution: f32,
    #[doc(hidden)]
    pub _non_exhaustive: Memory,
}

stage_core::clone_by_field!(Lighting {
    ambient,
    brighten,
    resolution,
    _non_exhaustive
});

impl Lighting {
    /// Lighting with this ambient colour.
    pub fn new(ambient: Color) -> Self {
        Self {
            ambient,
            brighten: false,
            resolution: 1.0,
            _non_exhaustive: Memory::default(),
        }
    }

    /// The same, with [`brighten`](Self::brighten) on.
    #[must_use]
    pub fn brightening(mut self) -> Self {
        self.brighten = true;
        self
    }

    /// What a flat surface at a point of the world is multiplied by, shadows included.
    ///
    /// It reads the tree as it is now, so a tick can act on it and a replay gets the same bits.
    /// `resources` holds the pictures of textured lights.
    pub fn light_at(&self, stage: &Stage, point: Vec2, resources: &Resources) -> Color {
        let lights = query::sum(&mut self.memory(), stage, point, resources);
        let sum = (self.ambient_light() + lights).min(Vec3::splat(self.limit()));
        Color::rgb(sum.x, sum.y, sum.z)
    }

    pub(super) fn ambient_light(&self) -> Vec3 {
        let Color { r, g, b, .. } = self.ambient;
        Vec3::from([r, g, b].map(|channel| at_least_zero(channel).min(self.limit())))
    }

    /// The most light that a channel can get.
    pub(super) fn limit(&self) -> f32 {
        if self.brighten { 2.0 } else { 1.0 }
    }

    fn memory(&self) -> MutexGuard<'_, Scene> {
        (self._non_exhaustive.0.lock()).unwrap_or_else(PoisonError::into_inner)
    }
}

impl Default for Lighting {
    fn default() -> Self {
        Self::new(Color::BLACK)
    }
}

impl PostEffect for Lighting {
    fn apply(&self, compositor: &mut Compositor<'_>) -> Result<(), RenderError> {
        draw::apply(self, &mut self.memory(), compositor)
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.ambient, self.brighten, self.resolution));
    }
}

/// It brightens all the way if either end does, so that nothing jumps at the start.
impl Interpolate for Lighting {
    fn interpolate(&self, to: &Self, share: f32) -> Self {
        Self {
            ambient: self.ambient.interpolate(&to.ambient, share),
            brighten: self.brighten || to.brighten,
            resolution: to.resolution,
            // Each tick of a tween gets the same memory, and so allocates nothing.
            _non_exhaustive: Memory(self._non_exhaustive.0.clone()),
        }
    }
}

/// The lights that reach some part of the world, and what may stand in their way.
#[derive(Default)]
pub(super) struct Scene {
    pub(super) beams: Vec<Beam>,
    pub(super) casters: Casters,
    pub(super) mesh: BeamMesh,
}

impl Scene {
    /// `to_world` says where each node is: as drawn for a frame, and at rest for a query.
    pub(super) fn gather(
        &mut self,
        stage: &Stage,
        area: Rect,
        to_world: impl Fn(NodeId) -> Option<Affine2>,
    ) {
        self.casters.gather_grids(stage, &to_world);
        let area = area.grown(self.casters.deepest_face());
        let lights = stage.data_iter::<Light>();
        self.beams.clear();
        (self.beams).extend(
            lights.filter_map(|(node, light)| Beam::new(stage, node, light, to_world(node)?, area)),
        );
        let shadowed = self.beams.iter().filter(|beam| beam.has_shadows);
        let reached = shadowed.fold(Rect::NOTHING, |all, beam| all.union(beam.bounds()));
        self.casters.gather_outlines(stage, reached, &to_world);
    }
}

/// Working memory, which no result depends on. Users cannot name it, so it also lets [`Lighting`]
/// gain fields.
#[derive(Default)]
pub struct Memory(Arc<Mutex<Scene>>);

impl Clone for Memory {
    fn clone(&self) -> Self {
        Self::default()
    }

    /// It keeps its own, so that saving and restoring a tree allocate nothing.
    fn clone_from(&mut self, _: &Self) {}
}

impl PartialEq for Memory {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
