//! The cutscene behind the first question: the traveller walks up to the lamp, and it lights.
//! A player who answers sooner skips the rest, and finds the same scene.

use stage::prelude::*;
use stage::script::{Script, ScriptRunner, Step};
use stage::tree::{Blend, Ease, Sequence, Sequences};

/// The script's only event.
#[derive(Clone)]
struct LightLamp;

#[derive(Clone)]
pub(crate) struct Arrival {
    runner: ScriptRunner<LightLamp>,
    lamp: NodeId,
    glow: Texture,
}

impl Arrival {
    pub(crate) fn new(ctx: &mut Context, valley: NodeId) -> Result<Self> {
        let lamp = Place::sprite(ctx.load::<Texture>("valley/lamp.png")?).at(vec2(262.0, 104.0));
        let lamp = ctx.stage.node_add(Some(valley), lamp)?;

        let poses = Sheet::grid(ctx.load::<Texture>("valley/traveller.png")?, uvec2(32, 40))?;
        let animations = Sequences::new([
            ("stand", Sequence::new(&poses.frames()[..1], 1.0)),
            ("walk", Sequence::new(&poses.frames()[1..9], 12.0)),
            ("look", Sequence::new(&poses.frames()[9..10], 1.5)),
        ])?;
        let traveller = Place::sprite(poses.frame(0)).named("traveller");
        let traveller = (ctx.stage).node_add(Some(valley), traveller.at(vec2(-32.0, 132.0)))?;
        ctx.stage.data_insert(traveller, animations)?;

        let hop = Tween::move_by(vec2(0.0, -8.0), 0.15).ease(Ease::OutQuad);
        let flare = Tween::scale(Vec2::splat(2.0), 0.6).ease(Ease::OutBack);
        let script = Script::new([
            Step::play("traveller", "walk"),
            Step::move_to("traveller", vec2(110.0, 132.0), 60.0),
            Step::play_to_end("traveller", "look"),
            Step::play("traveller", "walk"),
            Step::move_to("traveller", vec2(216.0, 132.0), 60.0),
            Step::play("traveller", "stand"),
            Step::wait(0.4),
            Step::event(LightLamp),
            Step::parallel([
                Step::tween("glow", flare),
                Step::tween("traveller", hop.yoyo().delay(0.1)),
            ]),
        ])?;
        Ok(Self {
            runner: script.start(),
            lamp,
            glow: ctx.load("glow.png")?,
        })
    }

    pub(crate) fn skip(&mut self) {
        self.runner.skip();
    }

    pub(crate) fn update(&mut self, ctx: &mut Context) -> Result {
        let dt = ctx.dt();
        self.runner.update(&mut ctx.stage, dt)?;
        while let Some(LightLamp) = self.runner.next_event(&mut ctx.stage)? {
            let glow = Place {
                scale: Vec2::ZERO,
                blend: Blend::Add,
                color: Color::hex(0xff9838).with_alpha(0.6),
                ..Place::sprite(self.glow).centered().at(vec2(26.0, 17.0))
            };
            ctx.stage.node_add(Some(self.lamp), glow.named("glow"))?;
        }
        Ok(())
    }
}
