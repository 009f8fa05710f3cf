//! A stack around a context that keeps a log.

use stage_core::glam::vec2;
use stage_core::{Items, ViewId};
use stage_input::{Event, Key};
use stage_scene::{BasicContext, BoxError, Loading, SceneStack};

pub(crate) struct Shared {
    pub(crate) log: Vec<String>,
    pub(crate) loading: Loading,
}

pub(crate) type Context = BasicContext<Shared>;
pub(crate) type Result<T = ()> = std::result::Result<T, BoxError>;

pub(crate) fn log(ctx: &mut Context, line: impl Into<String>) -> Result {
    ctx.data.log.push(line.into());
    Ok(())
}

pub(crate) struct Rig {
    pub(crate) stack: SceneStack<Context>,
    pub(crate) ctx: Context,
}

impl Rig {
    pub(crate) fn new() -> Self {
        let mut ctx = Context::new(Shared {
            log: Vec::new(),
            loading: Loading::Ready(0),
        });
        ctx.stage.set_screen_size(vec2(200.0, 100.0));
        Self {
            stack: SceneStack::new(),
            ctx,
        }
    }

    /// What was logged since the last call.
    pub(crate) fn logged(&mut self) -> String {
        std::mem::take(&mut self.ctx.data.log).join(", ")
    }

    pub(crate) fn apply(&mut self) -> String {
        self.stack.apply(&mut self.ctx).unwrap();
        self.logged()
    }

    pub(crate) fn tick_with(&mut self, events: &[Event]) -> String {
        events
            .iter()
            .cloned()
            .for_each(|event| self.ctx.input.push(event));
        self.ctx.input.begin_tick();
        self.stack.tick(&mut self.ctx).unwrap();
        self.logged()
    }

    pub(crate) fn tick(&mut self) -> String {
        self.tick_with(&[])
    }

    pub(crate) fn tap(&mut self, key: Key) -> String {
        self.tick_with(&[Event::KeyDown(key), Event::KeyUp(key)])
    }

    /// The x on the screen and the opacity of every quad drawn.
    pub(crate) fn draw(&mut self, alpha: f32) -> Vec<(f32, u8)> {
        let mut drawn = Vec::new();
        let render = |ctx: &mut Context, alpha| {
            for batch in ctx.stage.view_draw_list(ViewId::MAIN, alpha)?.batches() {
                let Items::Quads(quads) = batch.items else {
                    continue;
                };
                drawn.extend(quads.iter().map(|quad| {
                    (
                        batch.transform.transform_point2(quad.origin).x,
                        quad.color[3],
                    )
                }));
            }
            Ok(())
        };
        self.stack.draw(&mut self.ctx, alpha, render).unwrap();
        drawn
    }
}
