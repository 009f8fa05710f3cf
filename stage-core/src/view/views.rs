use std::fmt;
use std::hash::{Hash, Hasher};
use std::num::NonZeroU16;

use glam::Vec2;

use super::snapping::Pursuit;
use crate::identity::TreeTag;
use crate::tree::nodes::Nodes;
use crate::{Camera, LayerMotion, Layers, NonExhaustive, Rect, RenderTarget, Stage, StageError};

/// A handle to a view.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ViewId {
    /// Counts the views that its tree has had.
    number: u32,
    tree: Option<NonZeroU16>,
}

impl ViewId {
    /// The view that every tree starts with.
    pub const MAIN: Self = Self {
        number: 0,
        tree: None,
    };

    /// The view that [`Stage::overlay_add`] adds.
    pub const OVERLAY: Self = Self {
        number: u32::MAX,
        tree: None,
    };
}

impl Hash for ViewId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number.hash(state);
    }
}

impl fmt::Debug for ViewId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tree {
            None if *self == Self::OVERLAY => f.write_str("the overlay"),
            None => f.write_str("the main view"),
            Some(_) => write!(f, "view #{}", self.number),
        }
    }
}

/// Describes a part of the screen that shows the tree through a [`Camera`] of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// Where it lies on the screen, in logical units. `None` is the whole screen.
    pub rect: Option<Rect>,
    /// What it shows.
    pub layers: Layers,
    /// If false, it draws nothing and catches nothing. True by default.
    pub visible: bool,
    /// A texture that it is drawn into instead of the screen, before the views that have none.
    ///
    /// Its `rect` then fills the texture, and has the texture's size by default. It catches nothing.
    pub target: Option<RenderTarget>,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for View {
    fn default() -> Self {
        Self {
            rect: None,
            layers: Layers::All,
            visible: true,
            target: None,
            _non_exhaustive: NonExhaustive,
        }
    }
}

#[derive(Debug)]
pub(crate) struct LiveView {
    pub(crate) id: ViewId,
    pub(crate) view: View,
    pub(crate) camera: Camera,
}

impl Clone for LiveView {
    fn clone(&self) -> Self {
        Self {
            id: self.id,
            view: self.view.clone(),
            camera: self.camera.clone(),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        (self.id, self.camera) = (source.id, source.camera.clone());
        // It seldom changes, and a list of layers would allocate.
        if self.view != source.view {
            self.view = source.view.clone();
        }
    }
}

impl LiveView {
    pub(crate) fn rect(&self, screen_size: Vec2) -> Rect {
        let target = self.view.target.as_ref();
        let size = target.map_or(screen_size, |target| target.texture().size().as_vec2());
        self.view.rect.unwrap_or(Rect::from_size(size))
    }
}

type BuildCulled = fn(&mut Stage);

#[derive(Clone, Debug)]
pub(crate) struct Views {
    /// In draw order. The main view is always the first.
    list: Vec<LiveView>,
    added: u32,
    tag: TreeTag,
    pub(crate) motions: Vec<(i32, LayerMotion)>,
    pub(crate) screen_size: Vec2,
    pub(crate) pixel_snap: bool,
    /// See [`Stage::defer_culled`]. The number is the key of the views that did the culling.
    pub(super) build_culled: Option<(BuildCulled, u64)>,
}

impl Default for Views {
    fn default() -> Self {
        Self {
            list: vec![LiveView {
                id: ViewId::MAIN,
                view: View::default(),
                camera: Camera::new(),
            }],
            added: 0,
            tag: TreeTag::default(),
            motions: Vec::new(),
            screen_size: Vec2::ZERO,
            pixel_snap: false,
            build_culled: None,
        }
    }
}

impl Views {
    pub(crate) fn len(&self) -> usize {
        self.list.len()
    }

    pub(crate) fn copy_from(&mut self, source: &Self) {
        let Self {
            list,
            added,
            tag,
            motions,
            screen_size,
            pixel_snap,
            build_culled,
        } = source;
        self.list.clone_from(list);
        self.motions.clone_from(motions);
        (self.added, self.tag.0, self.build_culled) = (*added, tag.0, *build_culled);
        (self.screen_size, self.pixel_snap) = (*screen_size, *pixel_snap);
    }

    pub(crate) fn at(&self, index: usize) -> &LiveView {
        &self.list[index]
    }

    /// The overlay is always the last.
    pub(crate) fn has_overlay(&self) -> bool {
        (self.list.last()).is_some_and(|live| live.id == ViewId::OVERLAY)
    }

    /// The views that are drawn into textures, by index.
    pub(crate) fn targets(&self) -> impl Iterator<Item = (usize, &RenderTarget)> {
        let list = self.list.iter().enumerate();
        list.filter_map(|(index, live)| Some((index, live.view.target.as_ref()?)))
    }

    pub(crate) fn resolve(&self, view: ViewId) -> Result<usize, StageError> {
        self.list
            .iter()
            .position(|live| live.id == view)
            .ok_or(StageError::StaleView(view))
    }

    pub(crate) fn motion(&self, layer: i32) -> LayerMotion {
        if layer >= Stage::OVERLAY_LAYER && self.has_overlay() {
            return LayerMotion::Fixed;
        }
        let set = self.motions.iter().find(|(known, _)| *known == layer);
        set.map_or(LayerMotion::World, |&(_, motion)| motion)
    }

    /// `nodes` must be composed.
    pub(crate) fn keep_cameras(&mut self, nodes: &Nodes) {
        for live in &mut self.list {
            let middle = live.rect(self.screen_size).center();
            let scroll = self
                .pixel_snap
                .then(|| Some(Pursuit::new(&live.camera, middle, nodes)?.scroll()));
            live.camera.keep(scroll.flatten());
        }
    }

    fn insert(&mut self, id: ViewId, view: View) {
        let index = self.list.len() - usize::from(self.has_overlay());
        let camera = Camera::new();
        self.list.insert(index, LiveView { id, view, camera });
        self.fit_cameras();
    }

    fn fit_cameras(&mut self) {
        for live in &mut self.list {
            live.camera.fit(live.rect(self.screen_size).size());
        }
    }
}

impl Stage {
    /// The lowest layer of the [overlay](Self::overlay_add).
    pub const OVERLAY_LAYER: i32 = 1_000_000;

    /// The size of the screen in logical units; zero until it is set.
    pub fn screen_size(&self) -> Vec2 {
        self.views.screen_size
    }

    /// Tells the views how large the screen is. The runtime in `stage` does this.
    ///
    /// Until then nothing is culled, and cameras are centred on the top left corner.
    pub fn set_screen_size(&mut self, size: Vec2) {
        self.views.screen_size = if size.is_finite() {
            size.max(Vec2::ZERO)
        } else {
            Vec2::ZERO
        };
        self.views.fit_cameras();
    }

    /// Whether nodes and cameras are drawn on whole units.
    pub fn pixel_snap(&self) -> bool {
        self.views.pixel_snap
    }

    /// Draws nodes on whole world units and cameras on whole screen units, for pixel art.
    ///
    /// Only the picture is rounded. A followed node stays steady while its camera glides, and the
    /// world never scrolls against the camera.
    pub fn set_pixel_snap(&mut self, snap: bool) {
        self.views.pixel_snap = snap;
    }

    /// How a layer answers the cameras.
    pub fn layer_motion(&self, layer: i32) -> LayerMotion {
        self.views.motion(layer)
    }

    /// Gives a layer parallax, or fixes it to the screen.
    pub fn set_layer_motion(&mut self, layer: i32, motion: LayerMotion) {
        self.views.motions.retain(|(known, _)| *known != layer);
        self.views.motions.push((layer, motion));
    }

    /// The main view's camera.
    pub fn camera(&self) -> &Camera {
        &self.views.list[0].camera
    }

    /// The main view's camera, to change.
    pub fn camera_mut(&mut self) -> &mut Camera {
        &mut self.views.list[0].camera
    }

    /// Every view, in draw order.
    pub fn views(&self) -> impl Iterator<Item = ViewId> {
        self.views.list.iter().map(|live| live.id)
    }

    /// Adds a view on top of the others, though under the [overlay](Self::overlay_add).
    pub fn view_add(&mut self, view: View) -> ViewId {
        self.views.added = self.views.added.wrapping_add(1);
        let id = ViewId {
            number: self.views.added,
            tree: Some(self.views.tag.0),
        };
        self.views.insert(id, view);
        id
    }

    /// Adds the overlay, unless the tree has it: a view of the whole screen that stays over all others.
    ///
    /// It alone shows the layers from [`OVERLAY_LAYER`](Self::OVERLAY_LAYER) up, fixed to the screen.
    /// So a HUD there is drawn once over a split screen, and effects on the world's layers leave it alone.
    ///
    /// ```
    /// use stage_core::{Color, Place, Stage, ViewId, glam::vec2};
    ///
    /// let mut stage = Stage::new();
    /// stage.overlay_add();
    /// let hud = stage.root_add(Place { layer: Stage::OVERLAY_LAYER, ..Place::solid(vec2(9.0, 9.0), Color::RED) });
    /// stage.camera_mut().teleport(vec2(500.0, 0.0));
    /// assert_eq!(stage.screen_pick(vec2(4.0, 4.0)), Some((hud, ViewId::OVERLAY)));
    /// ```
    pub fn overlay_add(&mut self) -> ViewId {
        if !self.views.has_overlay() {
            let view = View {
                layers: Layers::Range(Self::OVERLAY_LAYER..=i32::MAX),
                ..View::default()
            };
            self.views.insert(ViewId::OVERLAY, view);
        }
        ViewId::OVERLAY
    }

    /// Removes any view but the main one.
    pub fn view_remove(&mut self, view: ViewId) -> Result<(), StageError> {
        if view == ViewId::MAIN {
            return Err(StageError::MainView);
        }
        let index = self.views.resolve(view)?;
        self.views.list.remove(index);
        Ok(())
    }

    /// A view's description.
    pub fn view(&self, view: ViewId) -> Result<&View, StageError> {
        Ok(&self.views.list[self.views.resolve(view)?].view)
    }

    /// Describes a view anew. It keeps its camera.
    pub fn view_set(&mut self, id: ViewId, view: View) -> Result<(), StageError> {
        let index = self.views.resolve(id)?;
        self.views.list[index].view = view;
        self.views.fit_cameras();
        Ok(())
    }

    /// A view's camera.
    pub fn view_camera(&self, view: ViewId) -> Result<&Camera, StageError> {
        Ok(&self.views.list[self.views.resolve(view)?].camera)
    }

    /// A view's camera, to change.
    pub fn view_camera_mut(&mut self, view: ViewId) -> Result<&mut Camera, StageError> {
        let index = self.views.resolve(view)?;
        Ok(&mut self.views.list[index].camera)
    }

    pub(crate) fn advance_cameras(&mut self, dt: f32) {
        for index in 0..self.views.len() {
            let target = self.views.list[index]
                .camera
                .following()
                .and_then(|follow| {
                    let row = self.nodes.links.resolve(follow.target).ok()?;
                    Some((
                        self.world_origin(follow.target).ok()?,
                        self.nodes.dirty.snapped_this_tick.get(row),
                    ))
                });
            self.views.list[index].camera.advance(dt, target);
        }
    }
}
