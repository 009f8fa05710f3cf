use stage_core::Rect;
use stage_core::glam::{IVec2, Vec2};

use crate::{RayHit, Slide, Solidity, Terrain, TileGrid, TileRules};

/// A [`Terrain`] that borrows nothing, so the tree can change while it is in use.
///
/// It holds the tiles as they were when [`Terrain::owned`] made it. That copies no cell and
/// allocates nothing, so make one in each tick, and again after you edit the layer.
///
/// ```
/// use stage_core::glam::vec2;
/// use stage_core::{Color, Place, Rect, Stage};
/// use stage_level::*;
///
/// let level = Level::new(vec2(16.0, 16.0))
///     .with_tileset(Tileset { tiles: vec![TileInfo::default()], ..Default::default() })
///     .with_layer(Layer::tiles("ground", TileGrid::from_rows(["...", "###"], &[('#', 0)])));
/// let mut stage = Stage::new();
/// let ground = level.build(&mut stage, &BuildOptions::default())?.tiles("ground")?;
/// let crates = [4.0, 24.0].map(|x| stage.root_add(Place::solid(vec2(8.0, 8.0), Color::RED).at(vec2(x, 0.0))));
///
/// let terrain = ground.terrain(&stage, &TileRules::all_solid())?.owned();
/// for node in crates {
///     let mut node = stage.node_mut(node)?;
///     let fall = terrain.slide(Rect::from_pos_size(node.pos(), node.size()), vec2(0.0, 50.0));
///     node.set_pos(fall.rect.min);
///     assert_eq!(node.pos().y, 8.0);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct OwnedTerrain {
    pub(super) grid: TileGrid,
    pub(super) rules: TileRules,
    pub(super) cell_size: Vec2,
    pub(super) offset: Vec2,
    pub(super) dropping: bool,
}

impl OwnedTerrain {
    /// The same as a plain [`Terrain`].
    pub fn terrain(&self) -> Terrain<'_> {
        let terrain = Terrain::new(&self.grid, self.cell_size, &self.rules);
        terrain.at(self.offset).dropping(self.dropping)
    }

    /// See [`Terrain::dropping`].
    pub fn dropping(&self, dropping: bool) -> Terrain<'_> {
        self.terrain().dropping(dropping)
    }

    /// See [`Terrain::slide`].
    pub fn slide(&self, rect: Rect, delta: Vec2) -> Slide {
        self.terrain().slide(rect, delta)
    }

    /// See [`Terrain::overlap`].
    pub fn overlap(&self, rect: Rect) -> Option<IVec2> {
        self.terrain().overlap(rect)
    }

    /// See [`Terrain::ray`].
    pub fn ray(&self, from: Vec2, direction: Vec2, reach: f32) -> Option<RayHit> {
        self.terrain().ray(from, direction, reach)
    }

    /// See [`Terrain::solidity`].
    pub fn solidity(&self, cell: IVec2) -> Solidity {
        self.terrain().solidity(cell)
    }
}
