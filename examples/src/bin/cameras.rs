//! Split screen, parallax and y-sorting. Walk with WASD and the arrows; Space shakes.

use stage::input::Axis;
use stage::paint::Repeat;
use stage::prelude::*;
use stage::tree::{Follow, LayerMotion, Sequence, Sequences, Shake, Sheet, View, ViewId};
use stage_examples::look::{self, ACCENTS, NIGHT};

const MEADOW: Rect = Rect::new(-400.0, -400.0, 800.0, 800.0);
const SKY: i32 = 1;

pub(crate) struct Cameras {
    /// Each walker with its view and the names of its two axes.
    walkers: Vec<(NodeId, ViewId, [&'static str; 2])>,
    gaits: Sequences,
}

/// A sprite whose position is its feet, which is what y-sorting compares.
fn standing(place: Place, pos: Vec2) -> Place {
    Place {
        origin: place.size * vec2(0.5, 1.0),
        ..place.at(pos)
    }
}

fn add_scenery(ctx: &mut Context) -> Result<NodeId> {
    let grass = Repeat::new(ctx.load::<Texture>("grass.png")?);
    ctx.stage.repeat_add(None, MEADOW, grass)?;
    let sorted = ctx.stage.root_add(Place {
        y_sort: true,
        ..Place::default()
    });
    let plants = Sheet::grid(ctx.load::<Texture>("plants.png")?, uvec2(48, 64))?;
    for index in 0..260 {
        ctx.stage.node_add(
            Some(sorted),
            standing(Place::sprite(plants.frame(index)), ctx.rng.point_in(MEADOW)),
        )?;
    }
    // Clouds are nearer the camera than the ground is, so they pass faster.
    ctx.stage
        .set_layer_motion(SKY, LayerMotion::Parallax(Vec2::splat(1.6)));
    let cloud = Place {
        layer: SKY,
        alpha: 0.7,
        ..Place::sprite(ctx.load::<Texture>("cloud.png")?)
    };
    for _ in 0..60 {
        ctx.stage
            .root_add(cloud.clone().at(ctx.rng.point_in(MEADOW) * 1.6));
    }
    Ok(sorted)
}

impl Game for Cameras {
    fn ready(ctx: &mut Context) -> Result<Self> {
        let sorted = add_scenery(ctx)?;
        let sheet = Sheet::grid(ctx.load::<Texture>("walker.png")?, uvec2(24, 32))?;
        let gaits = Sequences::new([
            ("stand", Sequence::new(&sheet.frames()[..1], 1.0)),
            ("walk", Sequence::new(sheet.frames(), 12.0)),
        ])?;
        let players = [
            (
                ["x1", "y1"],
                [Key::A, Key::D, Key::W, Key::S],
                ViewId::MAIN,
                2.0,
            ),
            (
                ["x2", "y2"],
                [Key::Left, Key::Right, Key::Up, Key::Down],
                ctx.stage.view_add(View::default()),
                3.0,
            ),
        ];
        ctx.stage.set_pixel_snap(true);
        let mut walkers = Vec::new();
        for (side, (axes, [left, right, up, down], view, zoom)) in
            [0.0, 1.0].into_iter().zip(players)
        {
            ctx.input
                .actions_mut()
                .set_axis(axes[0], Axis::new().pair(left, right))
                .set_axis(axes[1], Axis::new().pair(up, down));
            let place = Place {
                color: Color::WHITE.lerp(ACCENTS[3], side * 0.6),
                ..Place::sprite(sheet.frame(0))
            };
            let walker = ctx
                .stage
                .node_add(Some(sorted), standing(place, vec2(side * 50.0, 0.0)))?;
            ctx.stage.view_set(
                view,
                View {
                    rect: Some(Rect::new(side * 402.0, 0.0, 398.0, 600.0)),
                    ..View::default()
                },
            )?;
            let follow = Follow {
                dead_zone: vec2(30.0, 40.0),
                smoothing: 0.12,
                offset: vec2(0.0, -16.0),
                ..Follow::new(walker)
            };
            ctx.stage
                .view_camera_mut(view)?
                .set_zoom(zoom)
                .set_bounds(MEADOW)
                .set_follow(follow);
            walkers.push((walker, view, axes));
        }
        Ok(Self { walkers, gaits })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        for &(walker, view, [x, y]) in &self.walkers {
            let stride = ctx.input.vector(x, y) * 70.0 * ctx.dt();
            let mut node = ctx.stage.node_mut(walker)?;
            node.set_pos((node.pos() + stride).clamp(MEADOW.min + 32.0, MEADOW.max - 12.0));
            if stride.x != 0.0 {
                node.set_flip_x(stride.x < 0.0);
            }
            ctx.stage.play(
                walker,
                &self.gaits,
                if stride == Vec2::ZERO {
                    "stand"
                } else {
                    "walk"
                },
            )?;
            if ctx.input.pressed(Key::Space) {
                ctx.stage.view_camera_mut(view)?.shake(Shake {
                    seed: ctx.rng.next_u64(),
                    ..Shake::default()
                });
            }
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context) -> Result {
        let mut hud = ctx.screen_canvas()?;
        for (x, text) in [(199.0, "WASD, zoom 2"), (601.0, "Arrows, zoom 3")] {
            hud.rounded_rect(
                Rect::from_center_size(vec2(x, 570.0), vec2(150.0, 30.0)),
                15.0,
                NIGHT.with_alpha(0.8),
            );
            hud.text(vec2(x, 570.0), text, &TextStyle::sized(14.0).centered())?;
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    look::app("Cameras").run::<Cameras>()
}
