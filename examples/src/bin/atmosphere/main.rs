//! A valley at dusk. Walk with the arrows or WASD; 1 to 5 turn each effect off and on.

mod air;
mod scenery;

use stage::effects::{Shadow, StageEffects};
use stage::input::Axis;
use stage::prelude::*;
use stage::tree::{Facing, Follow, Sequence, Sequences};
use stage_examples::look::{self, PAPER};

use air::{Air, SWITCHES};
use scenery::{VALLEY, WALKABLE, standing};

const SPEED: Vec2 = vec2(38.0, 22.0);

/// Where the traveller strolls by themselves, until a key is pressed.
const STROLL: [Vec2; 4] = [
    vec2(330.0, 86.0),
    vec2(330.0, 110.0),
    vec2(-330.0, 110.0),
    vec2(-330.0, 86.0),
];

pub(crate) struct Atmosphere {
    air: Air,
    traveller: NodeId,
    gaits: Sequences,
    facing: Facing,
    /// The next point of the stroll, while that goes on.
    goal: Option<usize>,
    captions: Vec<NodeId>,
}

/// There is no art for west: `play_facing` mirrors east.
fn gaits(ctx: &mut Context) -> Result<Sequences> {
    let sheet = Sheet::grid(ctx.load::<Texture>("valley/traveller.png")?, uvec2(32, 40))?;
    let rows = ["east", "south", "north"]
        .into_iter()
        .zip(sheet.frames().chunks(9));
    let gaits = rows.flat_map(|(way, frames)| {
        [
            (format!("stand_{way}"), Sequence::new(&frames[..1], 1.0)),
            (format!("walk_{way}"), Sequence::new(&frames[1..], 11.0)),
        ]
    });
    Ok(Sequences::new(gaits)?)
}

fn add_captions(ctx: &mut Context) -> Result<Vec<NodeId>> {
    let hud = ctx.stage.root_add(Place {
        layer: scenery::HUD,
        ..Place::default()
    });
    ctx.stage.effect_add(hud, Shadow::new(Vec2::ONE))?;
    let style = TextStyle::sized(14.0).colored(PAPER).centered();
    let add = |(index, (_, name)): (usize, (Key, &str))| {
        let pos = vec2(240.0 + 120.0 * index as f32, 22.0);
        ctx.label_add(Some(hud), pos, format!("{}  {name}", index + 1), &style)
    };
    SWITCHES.into_iter().enumerate().map(add).collect()
}

impl Game for Atmosphere {
    fn ready(ctx: &mut Context) -> Result<Self> {
        let (meadow, gaits) = (scenery::add(ctx)?, gaits(ctx)?);
        let place = standing(gaits.first_frame("stand_east")?, vec2(-30.0, STROLL[0].y));
        let traveller = ctx.stage.node_add(Some(meadow.root), place)?;
        scenery::add_shade(ctx, traveller, 9.0)?;

        let follow = Follow {
            smoothing: 0.3,
            ..Follow::new(traveller)
        };
        (ctx.stage.camera_mut().set_zoom(2.0).set_bounds(VALLEY)).set_follow(follow);
        let axis = |keys: [Key; 4]| Axis::new().pair(keys[0], keys[1]).pair(keys[2], keys[3]);
        ctx.input
            .actions_mut()
            .set_axis("x", axis([Key::Left, Key::Right, Key::A, Key::D]))
            .set_axis("y", axis([Key::Up, Key::Down, Key::W, Key::S]));
        Ok(Self {
            air: Air::add(&mut ctx.stage, meadow)?,
            traveller,
            gaits,
            facing: Facing::East,
            goal: Some(0),
            captions: add_captions(ctx)?,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        for (index, (key, _)) in SWITCHES.into_iter().enumerate() {
            if ctx.input.pressed(key) {
                let alpha = if self.air.toggle(&mut ctx.stage, index)? {
                    1.0
                } else {
                    0.35
                };
                ctx.stage.node_mut(self.captions[index])?.set_alpha(alpha);
            }
        }

        let (pos, mut heading) = (
            ctx.stage.node(self.traveller)?.pos(),
            ctx.input.vector("x", "y"),
        );
        self.goal = self.goal.filter(|_| heading == Vec2::ZERO);
        if let Some(goal) = &mut self.goal {
            *goal = (*goal + usize::from(pos.distance(STROLL[*goal]) < 1.0)) % STROLL.len();
            heading = (STROLL[*goal] - pos).normalize_or_zero();
        }
        let pos = (pos + heading * SPEED * ctx.dt()).clamp(WALKABLE.min, WALKABLE.max);
        // The depth alone sorts, scales and tints the traveller among the trees.
        (ctx.stage.node_mut(self.traveller)?.set_pos(pos)).set_depth(scenery::depth_at(pos));

        self.facing = Facing::four_way(heading).unwrap_or(self.facing);
        let action = if heading == Vec2::ZERO {
            "stand"
        } else {
            "walk"
        };
        (ctx.stage).play_facing(self.traveller, &self.gaits, action, self.facing)?;
        Ok(())
    }
}

pub(crate) fn app() -> App {
    look::app("Atmosphere").size(960, 540)
}

fn main() -> ExitCode {
    app().run::<Atmosphere>()
}
