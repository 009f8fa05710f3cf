//! Frame sequences and tweens. After `ready`, the game only listens to their events.

use std::f32::consts::TAU;

use stage::prelude::*;
use stage::tree::{ClockEvent, Ease, Sequence, Sequences, Sheet};
use stage_examples::look::{self, ACCENTS, MIST};

pub(crate) struct Animation {
    steps: u32,
    counter: NodeId,
}

fn large(place: Place, pos: Vec2) -> Place {
    Place {
        scale: Vec2::splat(3.0),
        ..place.centered().at(pos)
    }
}

fn add_sequences(ctx: &mut Context) -> Result {
    look::panel(ctx, Rect::new(20.0, 20.0, 760.0, 180.0), "Frame sequences")?;
    let walker = Sheet::grid(ctx.load::<Texture>("walker.png")?, uvec2(24, 32))?;
    let coin = Sheet::grid(ctx.load::<Texture>("coin.png")?, uvec2(20, 20))?;
    let walk = || Sequence::new(walker.frames(), 10.0);
    let sequences = Sequences::new([
        ("loop", walk().marker(2, "step").marker(6, "step")),
        ("reverse", walk().reverse()),
        (
            "ping-pong",
            Sequence::new(&coin.frames()[..4], 8.0).ping_pong(),
        ),
        (
            "timed",
            Sequence::timed(
                coin.frames()
                    .iter()
                    .zip([0.8, 0.06, 0.06, 0.06, 0.06, 0.06]),
            ),
        ),
        ("three times", Sequence::new(coin.frames(), 12.0).repeat(3)),
    ])?;
    for (column, name) in ["loop", "reverse", "ping-pong", "timed", "three times"]
        .into_iter()
        .enumerate()
    {
        let x = 110.0 + 145.0 * column as f32;
        let node = ctx.stage.root_add(large(
            Place::sprite(sequences.first_frame(name)?),
            vec2(x, 105.0),
        ));
        ctx.stage.play(node, &sequences, name)?;
        look::caption(ctx, vec2(x, 175.0), name)?;
    }
    Ok(())
}

fn add_easings(ctx: &mut Context) -> Result {
    look::panel(ctx, Rect::new(20.0, 220.0, 440.0, 360.0), "Easings")?;
    let eases = [
        Ease::Linear,
        Ease::InQuad,
        Ease::InOutSine,
        Ease::OutCubic,
        Ease::InOutExpo,
        Ease::OutBack,
        Ease::OutElastic,
        Ease::OutBounce,
    ];
    for (row, ease) in eases.into_iter().enumerate() {
        let (start, way) = (vec2(170.0, 280.0 + 38.0 * row as f32), vec2(200.0, 0.0));
        look::caption(ctx, vec2(85.0, start.y), &format!("{ease:?}"))?;
        ctx.stage.shape_add(
            None,
            start,
            Shape::line(Vec2::ZERO, way).stroke(2.0, MIST.with_alpha(0.5)),
        )?;
        let dot = ctx.stage.shape_add(
            None,
            start,
            Shape::circle(Vec2::ZERO, 10.0).fill(ACCENTS[row % 5]),
        )?;
        let leg = |way| Tween::move_by(way, 1.2).ease(ease).then(Tween::wait(0.4));
        ctx.stage.tween(dot, leg(way).then(leg(-way)).forever())?;
    }
    Ok(())
}

fn add_chain(ctx: &mut Context) -> Result {
    look::panel(
        ctx,
        Rect::new(480.0, 220.0, 300.0, 360.0),
        "Chains, and tweens side by side",
    )?;
    let treasure = Sheet::grid(ctx.load::<Texture>("treasure.png")?, uvec2(48, 48))?;
    let star = ctx
        .stage
        .root_add(large(Place::sprite(treasure.frame(3)), vec2(630.0, 450.0)));
    let jump = Tween::move_by(vec2(0.0, -110.0), 0.5)
        .ease(Ease::OutQuad)
        .yoyo();
    let squash = Tween::scale(vec2(3.8, 2.2), 0.12)
        .ease(Ease::OutSine)
        .yoyo();
    ctx.stage.tween(star, jump.then(squash).forever())?;
    ctx.stage.tween(
        star,
        Tween::turn_by(TAU, 1.0)
            .ease(Ease::InOutSine)
            .then(Tween::wait(0.24))
            .forever(),
    )?;
    ctx.stage
        .tween(star, Tween::color(ACCENTS[4], 2.0).yoyo().forever())?;
    Ok(())
}

impl Game for Animation {
    fn ready(ctx: &mut Context) -> Result<Self> {
        add_sequences(ctx)?;
        add_easings(ctx)?;
        add_chain(ctx)?;
        Ok(Self {
            steps: 0,
            counter: look::caption(ctx, vec2(690.0, 38.0), "")?,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        for event in ctx.stage.clock_events() {
            if matches!(event, ClockEvent::Marker { name, .. } if name == "step") {
                self.steps += 1;
            }
        }
        ctx.set_text(self.counter, format_args!("{} footstep events", self.steps))
    }
}

fn main() -> ExitCode {
    look::app("Animation").run::<Animation>()
}
