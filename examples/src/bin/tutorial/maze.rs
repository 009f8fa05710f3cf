use stage::assets::Gate;
use stage::input::Axis;
use stage::level::{BuildOptions, Layer, Level, Object, TileGrid, TileLayer, TileRules, Tileset};
use stage::prelude::*;
use stage::scene::{LevelHooks, LevelScene};
use stage::tree::Image;

const CELL: Vec2 = vec2(40.0, 40.0);
const SPEED: f32 = 240.0;
const ROWS: &[&str] = &[
    "################",
    "#S.....*#.....*#",
    "#.......#......#",
    "#####...#...####",
    "#.......#......#",
    "#...#####......#",
    "#..............#",
    "#*............*#",
    "################",
];

#[derive(Clone)]
pub(crate) struct Maze {
    pub(crate) body: Rect,
    pub(crate) gems: Vec<NodeId>,
    pub(crate) seconds: f32,
    player: NodeId,
    walls: TileLayer,
    stone: Texture,
}

pub(crate) fn scene() -> impl Scene<Context> {
    LevelScene::<Maze, _>::new(ROWS)
}

impl LevelHooks<Context> for Maze {
    type Params = &'static [&'static str];

    fn gate(_: &Self::Params, _: &mut Context) -> Result<Gate> {
        Ok(Gate::new()) // There are no files to wait for.
    }

    fn build_world(&rows: &Self::Params, ctx: &mut Context) -> Result<Self> {
        let actions = ctx.input.actions_mut();
        actions.set_axis("x", Axis::new().pair(Key::Left, Key::Right));
        actions.set_axis("y", Axis::new().pair(Key::Up, Key::Down));

        let stone = Image::filled(CELL.as_uvec2(), Color::hex(0x343f5c))?;
        let stone = ctx.resources.texture_add(stone, Filter::Nearest);
        let walls = TileGrid::from_rows(rows, &[('#', 0)]);
        let marks = Object::from_rows(rows, CELL, &[('S', "start"), ('*', "gem")]);
        let level = Level::new(CELL)
            .with_tileset(Tileset::new([stone]))
            .with_layer(Layer::tiles("walls", walls))
            .with_layer(Layer::objects("marks", marks))
            .build(&mut ctx.stage, &BuildOptions::default())?;

        let mut gems = Vec::new();
        for mark in level.objects_of("gem") {
            let gem = Place::solid(vec2(16.0, 16.0), Color::hex(0xf7c548)).centered();
            let gem = ctx.stage.root_add(gem.at(mark.bounds().center()));
            ctx.stage.tween(gem, Tween::turn_by(2.0, 1.0).forever())?;
            gems.push(gem);
        }
        let body = level.object("start")?.bounds().grown(-8.0);
        let player = Place::solid(body.size(), Color::hex(0x3fc1d6));
        Ok(Self {
            body,
            gems,
            seconds: 0.0,
            player: ctx.stage.root_add(player.at(body.min)),
            walls: level.tiles("walls")?,
            stone,
        })
    }

    fn destroy_world(&mut self, ctx: &mut Context) -> Result {
        Ok(ctx.resources.texture_remove(self.stone)?) // The nodes go with the scene.
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.seconds += ctx.dt();
        let stride = ctx.input.vector("x", "y") * SPEED * ctx.dt();
        let rules = TileRules::all_solid();
        let terrain = self.walls.terrain(&ctx.stage, &rules)?;
        self.body = terrain.slide(self.body, stride).rect;
        ctx.stage.node_mut(self.player)?.set_pos(self.body.min);

        for gem in std::mem::take(&mut self.gems) {
            if ctx.stage.world_bounds(gem)?.overlaps(self.body) {
                let shrink = Tween::scale(Vec2::ZERO, 0.2).then_remove();
                ctx.stage.tween(gem, shrink)?;
            } else {
                self.gems.push(gem);
            }
        }
        if self.gems.is_empty() {
            ctx.scenes.fade(0.5).pop_with(self.seconds);
        }
        Ok(())
    }

    fn hud(&mut self, ctx: &mut Context) -> Result {
        let text = format_args!("{} left, {:.1} s", self.gems.len(), self.seconds);
        let mut canvas = ctx.screen_canvas()?;
        canvas.text(vec2(40.0, 8.0), text, &TextStyle::sized(20.0))
    }

    fn handle_input(&mut self, ctx: &mut Context) -> Result<stage::scene::Flow> {
        if ctx.input.consume(Key::Escape) {
            ctx.scenes.push(crate::pause::Pause::default());
        }
        Ok(stage::scene::Flow::Continue)
    }
}
