//! The plain sprites that most loads are made of.

use stage::prelude::*;

pub fn white(ctx: &mut Context, size: UVec2) -> Result<Texture> {
    let image = Image::filled(size, Color::WHITE)?;
    Ok(ctx.resources.texture_add(image, Filter::Nearest))
}

pub fn square(ctx: &mut Context, side: u32) -> Result<Texture> {
    white(ctx, UVec2::splat(side))
}

/// A random point of the screen.
pub fn spot(ctx: &mut Context) -> Vec2 {
    let screen = Rect::from_size(ctx.size());
    ctx.rng.point_in(screen)
}

/// A sprite that goes one unit in each step.
#[derive(Clone, Copy)]
pub struct Walker {
    pub node: NodeId,
    pub heading: Vec2,
}

impl Walker {
    pub fn add(ctx: &mut Context, parent: Option<NodeId>, texture: Texture) -> Result<Self> {
        let place = Place::sprite(texture).at(spot(ctx));
        Ok(Self {
            node: ctx.stage.node_add(parent, place)?,
            heading: ctx.rng.direction(),
        })
    }

    /// `count` of them all over the screen, which take the textures in turn.
    pub fn crowd(
        ctx: &mut Context,
        parent: Option<NodeId>,
        textures: &[Texture],
        count: usize,
    ) -> Result<Vec<Self>> {
        let textures = textures.iter().cycle().take(count);
        textures
            .map(|&texture| Self::add(ctx, parent, texture))
            .collect()
    }

    pub fn step(self, stage: &mut Stage) -> Result {
        stage.node_mut(self.node)?.move_by(self.heading);
        Ok(())
    }
}

pub fn step_all(stage: &mut Stage, walkers: &[Walker]) -> Result {
    walkers.iter().try_for_each(|walker| walker.step(stage))
}
