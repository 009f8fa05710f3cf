//! A gallery of the ready-made effects, around a lake that a shader file draws.

mod lake;
mod nodes;
mod pictures;

use stage::prelude::*;
use stage_examples::look;

use nodes::NodeCards;
use pictures::PictureCards;

const CARD: Vec2 = vec2(144.0, 180.0);
const GAP: f32 = 12.0;

/// The cards that do something once start again after so many ticks.
const ROUND: u64 = 120;

/// Adds a panel over some cells of the grid. Returns a node within it that clips, and its size.
fn card(ctx: &mut Context, cell: UVec2, cells: UVec2, title: &str) -> Result<(NodeId, Vec2)> {
    let size = cells.as_vec2() * (CARD + GAP) - GAP;
    let rect = Rect::from_pos_size(18.0 + cell.as_vec2() * (CARD + GAP), size);
    let (panel, inside) = (look::panel(ctx, rect, title)?, size - vec2(16.0, 40.0));
    let window = Place {
        clips: true,
        ..Place::solid(inside, Color::CLEAR).at(vec2(8.0, 32.0))
    };
    Ok((ctx.stage.node_add(Some(panel), window)?, inside))
}

pub(crate) struct Materials {
    nodes: NodeCards,
    pictures: PictureCards,
}

impl Game for Materials {
    fn ready(ctx: &mut Context) -> Result<Self> {
        let title = "Water: a shader file that reads the screen";
        let (window, size) = card(ctx, uvec2(0, 1), uvec2(3, 2), title)?;
        let lake = lake::add(ctx, size)?;
        ctx.stage.node_add(Some(window), Place::sprite(lake))?;
        Ok(Self {
            nodes: NodeCards::add(ctx, lake)?,
            pictures: PictureCards::add(ctx, lake)?,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.tick().is_multiple_of(ROUND) {
            let round = (ctx.tick() / ROUND) as usize;
            self.nodes.play(ctx, round)?;
            self.pictures.play(ctx, round)?;
        }
        Ok(())
    }
}

pub(crate) fn app() -> App {
    look::app("Materials").size(960, 600)
}

fn main() -> ExitCode {
    app().run::<Materials>()
}
