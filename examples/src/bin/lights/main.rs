//! Lights, shadows and normal maps. Sneak about with the arrows; the meter is the light on you.
//! Space changes the shadows, N the normal maps, and L your lantern.

mod dungeon;

use stage::effects::{Light, Shadows, StageLights};
use stage::input::Axis;
use stage::math::{atan2, sin};
use stage::prelude::*;
use stage::tree::LayerMotion;
use stage_examples::look::{self, ACCENTS, PAPER, SLATE};

use dungeon::{Dungeon, SOFT, UNLIT};

const HUD: i32 = UNLIT + 1;
const METER: Vec2 = vec2(120.0, 8.0);

pub(crate) struct Lights {
    dungeon: Dungeon,
    lantern: NodeId,
    meter: NodeId,
    verdict: NodeId,
    shadows: Shadows,
}

impl Lights {
    fn sneak(&self, ctx: &mut Context) -> Result {
        let Dungeon { map, rules, .. } = &self.dungeon;
        let stride = ctx.input.vector("x", "y") * 60.0 * ctx.dt();
        let pos = ctx.stage.node(self.dungeon.thief)?.pos();
        let body = Rect::from_center_size(pos, Vec2::splat(12.0));
        let moved = map.terrain(&ctx.stage, rules)?.slide(body, stride).moved;
        let mut thief = ctx.stage.node_mut(self.dungeon.thief)?;
        if stride != Vec2::ZERO {
            thief.move_by(moved).set_rotation(atan2(stride.y, stride.x));
        }
        Ok(())
    }

    fn switch(&mut self, ctx: &mut Context) -> Result {
        if ctx.input.pressed(Key::Space) {
            self.shadows = match self.shadows {
                Shadows::Hard => SOFT,
                _ => Shadows::Hard,
            };
            (ctx.stage).data_update(|_, light: &mut Light| light.shadows = self.shadows);
        }
        if ctx.input.pressed(Key::N) {
            let mut root = ctx.stage.node_mut(self.dungeon.root)?;
            let is_flat = root.normal_map().is_none();
            root.set_normal_map(is_flat.then(|| self.dungeon.normals.clone()));
        }
        if ctx.input.pressed(Key::L) {
            let mut lantern = ctx.stage.node_mut(self.lantern)?;
            lantern.set_visible(!lantern.visible());
        }
        Ok(())
    }
}

impl Game for Lights {
    fn ready(ctx: &mut Context) -> Result<Self> {
        (ctx.input.actions_mut())
            .set_axis("x", Axis::new().pair(Key::Left, Key::Right))
            .set_axis("y", Axis::new().pair(Key::Up, Key::Down));
        let dungeon = Dungeon::build(ctx)?;
        let lantern = Light::point(90.0)
            .colored(Color::hex(0xffe890))
            .with_power(1.3);
        let (thief, hand) = (Some(dungeon.thief), vec2(12.0, 11.0));
        let lantern = (ctx.stage).light_add(thief, hand, lantern.with_shadows(SOFT))?;

        ctx.stage.set_layer_motion(HUD, LayerMotion::Fixed);
        let hud = Some(ctx.stage.root_add(Place {
            layer: HUD,
            ..Place::default().at(vec2(24.0, 514.0))
        }));
        let style = TextStyle::sized(14.0).colored(PAPER);
        let keys =
            "Arrows: sneak     Space: hard or soft shadows     N: normal maps     L: lantern";
        ctx.label_add(hud, vec2(350.0, 0.0), keys, &style)?;
        let bar = |color| Place::solid(METER, color).at(vec2(0.0, 4.0));
        ctx.stage.node_add(hud, bar(SLATE))?;
        Ok(Self {
            meter: ctx.stage.node_add(hud, bar(ACCENTS[1]))?,
            verdict: ctx.label_add(hud, vec2(132.0, 0.0), "", &style)?,
            shadows: SOFT,
            dungeon,
            lantern,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.sneak(ctx)?;
        self.switch(ctx)?;

        // A flame that wanders a little makes every shadow tremble.
        let time = ctx.time() as f32;
        let waver = |rate: f32| sin(time * rate) * 0.6 + sin(time * rate * 2.3) * 0.4;
        (ctx.stage.node_mut(self.dungeon.fire)?)
            .set_pos(8.0 + vec2(waver(5.0), waver(6.1)) * 0.7)
            .set_alpha(0.93 + 0.07 * waver(8.3));

        let light = ctx.light_at(ctx.stage.world_origin(self.dungeon.thief)?);
        let level = ((light.r + light.g + light.b) / 3.0).min(1.0);
        (ctx.stage.node_mut(self.meter)?).set_size(METER * vec2(level, 1.0));
        ctx.set_text(self.verdict, if level < 0.3 { "Hidden" } else { "Seen" })
    }
}

pub(crate) fn app() -> App {
    look::app("Lights").size(960, 540)
}

fn main() -> ExitCode {
    app().run::<Lights>()
}
