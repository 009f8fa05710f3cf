//! Joins lights to what they cannot know of: the run's textures, and the tiles of levels.

use stage_core::Color;
use stage_core::glam::Vec2;
use stage_effects::StageLights;

use crate::Context;

impl Context {
    /// The light at a point of the world in [`stage`](Self::stage), shadows included: what a flat
    /// surface there is multiplied by. See [`StageLights::light_at`].
    pub fn light_at(&self, point: Vec2) -> Color {
        self.stage.light_at(point, &self.resources)
    }
}

#[cfg(feature = "level")]
mod tiles {
    use stage_core::glam::IVec2;
    use stage_core::{NodeId, Stage};
    use stage_effects::{OccluderGrid, StageLights};
    use stage_level::{Solidity, Tile, TileLayer, TileRules};

    use crate::{Context, Result};

    /// Which tiles of the layer on this node cast shadows.
    #[derive(Clone)]
    struct ShadowRules(TileRules);

    impl Context {
        /// Makes the [solid](Solidity::Solid) tiles of a layer cast shadows, those set later included.
        ///
        /// The layer's node gets an [`OccluderGrid`]. A layer that is hidden now is taken to be for
        /// collision, and casts shadows all the same.
        ///
        /// A level that is not orthogonal needs the feature `collide`. Its whole cells then cast the
        /// shadows of a collider, from a new child of the layer's node.
        pub fn set_tile_shadows(&mut self, layer: TileLayer, rules: &TileRules) -> Result {
            #[cfg(feature = "collide")]
            if layer.geometry().orientation() != stage_level::Orientation::Orthogonal {
                return self.set_cell_shadows(layer, rules);
            }
            let (stage, node) = (&mut self.stage, layer.node());
            let mut grid = OccluderGrid::new(layer.cell_size());
            let terrain = layer.terrain(stage, rules)?;
            let cells = layer.grid(stage)?.iter().map(|(cell, _)| cell);
            grid.extend(cells.filter(|&cell| terrain.solidity(cell) == Solidity::Solid));
            grid.casts_when_hidden = !stage.node(node)?.visible();
            stage.set_occluder_grid(node, grid)?;
            if (stage.data_insert(node, ShadowRules(rules.clone()))?).is_none() {
                layer.watcher_add(stage, follow_edit)?;
            }
            Ok(())
        }

        #[cfg(feature = "collide")]
        fn set_cell_shadows(&mut self, layer: TileLayer, rules: &TileRules) -> Result {
            /// The child that casts a layer's shadows.
            #[derive(Clone)]
            struct Caster(Option<NodeId>);

            let shapes = stage_level::TileShapes::cells(rules);
            let collider = layer.child_collider(&mut self.stage, &shapes)?;
            let earlier = (self.stage).data_insert(layer.node(), Caster(collider.node))?;
            if let Some(Caster(Some(node))) = earlier {
                // The game may have removed it already.
                _ = self.stage.node_remove(node);
            }
            self.set_collider_shadows(&collider)
        }
    }

    fn follow_edit(stage: &mut Stage, node: NodeId, cell: IVec2, tile: Option<Tile>) {
        let rules = stage.data::<ShadowRules>(node);
        let is_solid = (rules.zip(tile)).is_some_and(|(rules, tile)| is_solid(&rules.0, tile));
        if let Some(grid) = stage.occluder_grid_mut(node) {
            grid.set(cell, is_solid);
        }
    }

    fn is_solid(rules: &TileRules, tile: Tile) -> bool {
        rules.solidity(tile) == Solidity::Solid
    }
}
