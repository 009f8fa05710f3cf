//! Showing a level, or all the levels of a world.

use stage::assets::Handle;
use stage::level::{BuildOptions, BuiltLevel, Level, WorldMap};
use stage::prelude::*;

/// Levels on the stage, under one node.
pub(crate) struct Maps {
    pub(crate) root: NodeId,
    pub(crate) bounds: Rect,
    pub(crate) built: Vec<BuiltLevel>,
}

impl Maps {
    /// All of a level, with whatever reaches out of it.
    pub(crate) fn whole(ctx: &mut Context, level: Level) -> Result<Self> {
        Self::add(ctx, level.picture_bounds(), &[(level, Vec2::ZERO)])
    }

    /// A level of LDtk, at its own size. Its picture is of the tiles alone, as LDtk exports it.
    pub(crate) fn ldtk(ctx: &mut Context, mut level: Level) -> Result<Self> {
        if ctx.is_headless() {
            level.layers.retain(|layer| layer.grid().is_some());
        }
        Self::add(ctx, level.bounds(), &[(level, Vec2::ZERO)])
    }

    /// Each level at its place. `handles` has them in the world's order.
    pub(crate) fn world(
        ctx: &mut Context,
        world: &WorldMap,
        handles: &[Handle<Level>],
    ) -> Result<Self> {
        let (mut levels, mut bounds) = (Vec::new(), world.bounds());
        for (place, handle) in world.levels.iter().zip(handles) {
            let (level, offset) = (ctx.asset(handle)?, place.rect.min);
            bounds = bounds.union(level.picture_bounds().translated(offset));
            levels.push((level, offset));
        }
        Self::add(ctx, bounds, &levels)
    }

    fn add(ctx: &mut Context, bounds: Rect, levels: &[(Level, Vec2)]) -> Result<Self> {
        let root = ctx.stage.root_add(Place::default());
        let build = |(level, offset): &(Level, Vec2)| {
            let options = BuildOptions {
                parent: Some(root),
                offset: *offset,
                parallax: false,
                ..BuildOptions::default()
            };
            let built = level.build(&mut ctx.stage, &options)?;
            built.labels_add(&mut ctx.stage, &mut ctx.fonts)?;
            Ok(built)
        };
        let built: Result<_> = levels.iter().map(build).collect();
        if built.is_err() {
            ctx.stage.node_remove(root)?;
        }
        Ok(Self {
            root,
            bounds,
            built: built?,
        })
    }
}

pub(crate) fn describe_map(stage: &Stage, map: &BuiltLevel, point: Vec2) -> Option<String> {
    let is_shown = |node| stage.world_visible(node) == Ok(true);
    let object = map
        .objects
        .iter()
        .rfind(|object| is_shown(object.node) && object.bounds().grown(2.0).contains(point));
    if let Some(object) = object {
        let words = [&object.name, &object.class]
            .into_iter()
            .filter(|word| !word.is_empty())
            .map(|word| format!(" {word}"));
        return Some(format!(
            "{} / object {}{}",
            map.layers[object.layer].name,
            object.id,
            words.collect::<String>()
        ));
    }
    map.layers
        .iter()
        .rev()
        .filter(|layer| is_shown(layer.node))
        .find_map(|layer| {
            let cell = layer.tiles?.cell_at(point);
            layer
                .tiles?
                .get(stage, cell)
                .map(|_| format!("{} / cell {}, {}", layer.name, cell.x, cell.y))
        })
}
