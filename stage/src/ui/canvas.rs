use std::ops::{Deref, DerefMut};

use stage_core::glam::Affine2;
use stage_core::{LayerMotion, NodeId, Place, Renderer, Stage, ViewId};
use stage_paint::Painter;

use crate::{Context, Result};

/// Draws sprites, shapes and text for this frame only. It has every method of a [`Painter`].
///
/// ```
/// # use stage::prelude::*;
/// # struct Hud { health: f32 }
/// # impl Game for Hud {
/// # fn ready(_: &mut Context) -> Result<Self> { Ok(Self { health: 0.5 }) }
/// fn draw(&mut self, ctx: &mut Context) -> Result {
///     let mut hud = ctx.screen_canvas()?;
///     hud.rect(Rect::new(10.0, 10.0, 100.0 * self.health, 8.0), Color::RED);
///     hud.text(vec2(10.0, 24.0), format_args!("{:.0}%", self.health * 100.0), &TextStyle::default())
/// }
/// # }
/// # assert_eq!(App::new("").start::<Hud>()?.screenshot()?.pixel(59, 12), Some([255, 0, 0, 255]));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
#[cfg_attr(
    not(feature = "text"),
    expect(dead_code, reason = "only text needs the rest")
)]
pub struct Canvas<'a> {
    painter: &'a mut Painter,
    /// From its own space to the screen.
    view: Affine2,
    resources: &'a mut stage_core::Resources,
    #[cfg(feature = "text")]
    fonts: &'a mut stage_text::Fonts,
}

#[cfg(feature = "text")]
impl Canvas<'_> {
    /// Draws text with the style's anchor at `pos`.
    pub fn text(
        &mut self,
        pos: stage_core::glam::Vec2,
        text: impl std::fmt::Display,
        style: &stage_text::TextStyle,
    ) -> Result {
        let at = Affine2::from_translation(pos);
        super::despite_full_atlas(self.fonts.push_text(
            self.painter.mesh_mut(),
            self.resources,
            text,
            style,
            at,
            self.view,
        ))
    }
}

impl Deref for Canvas<'_> {
    type Target = Painter;

    fn deref(&self) -> &Painter {
        self.painter
    }
}

impl DerefMut for Canvas<'_> {
    fn deref_mut(&mut self) -> &mut Painter {
        self.painter
    }
}

/// A painter, and the tree of one node that shows its work.
#[derive(Debug)]
struct Easel {
    painter: Painter,
    stage: Stage,
    node: NodeId,
}

impl Default for Easel {
    fn default() -> Self {
        let mut stage = Stage::new();
        Self {
            painter: Painter::new(),
            node: stage.root_add(Place::default()),
            stage,
        }
    }
}

impl Easel {
    /// The tree to draw, if anything was painted.
    fn take(&mut self) -> Option<&mut Stage> {
        if self.painter.mesh().is_empty() {
            return None;
        }
        self.painter
            .present(&mut self.stage.node_mut(self.node).ok()?);
        Some(&mut self.stage)
    }
}

/// Each tree of a frame has its own pair, so that what does not change is not uploaded again.
#[derive(Debug, Default)]
pub(crate) struct Canvases {
    /// For the world, and for the screen.
    easels: Vec<[Easel; 2]>,
    /// How many trees this frame has drawn.
    drawn: usize,
}

impl Canvases {
    pub(crate) fn begin_frame(&mut self) {
        self.drawn = 0;
        self.easels
            .iter_mut()
            .flatten()
            .for_each(|easel| easel.painter.clear());
    }

    #[cfg(feature = "text")]
    pub(super) fn screen_mesh(&mut self) -> &mut stage_core::Mesh {
        self.current()[1].painter.mesh_mut()
    }

    fn current(&mut self) -> &mut [Easel; 2] {
        if self.easels.len() <= self.drawn {
            self.easels.resize_with(self.drawn + 1, Default::default);
        }
        &mut self.easels[self.drawn]
    }
}

/// Immediate drawing. Outside a frame, as in `update`, these are errors.
impl Context {
    /// Draws in logical units over the tree, whatever the camera does: for a HUD.
    pub fn screen_canvas(&mut self) -> Result<Canvas<'_>> {
        self.canvas(1, Affine2::IDENTITY)
    }

    /// Draws in the world, over the tree and in each of its views: for debugging and effects.
    pub fn world_canvas(&mut self) -> Result<Canvas<'_>> {
        self.canvas(
            0,
            self.stage
                .motion_transform(ViewId::MAIN, LayerMotion::World)
                .unwrap_or_default(),
        )
    }

    fn canvas(&mut self, index: usize, view: Affine2) -> Result<Canvas<'_>> {
        let scale = self.frame_scale()?;
        let painter = &mut self.canvases.current()[index].painter;
        painter.set_magnification(scale * view.matrix2.x_axis.length());
        Ok(Canvas {
            painter,
            view,
            resources: &mut self.resources,
            #[cfg(feature = "text")]
            fonts: &mut self.fonts,
        })
    }

    pub(crate) fn render_canvases(&mut self, renderer: &mut dyn Renderer, alpha: f32) -> Result {
        let [world, screen] = self.canvases.current();
        if let Some(stage) = world.take() {
            stage.render_over(&mut self.stage, renderer, &self.resources, alpha)?;
        }
        if let Some(stage) = screen.take() {
            stage.render(renderer, &self.resources, 1.0)?;
        }
        self.canvases.drawn += 1;
        Ok(())
    }
}
