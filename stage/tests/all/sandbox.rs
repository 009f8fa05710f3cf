//! A game whose ticks are a closure, and one of each thing that a tree can hold.

use stage::assets::{Memory, encode_png};
use stage::level::{BuildOptions, BuiltLevel, Layer, LayerContent, Level, TileGrid, Tileset};
use stage::paint::{Emitter, NineSlice, Repeat};
use stage::prelude::*;
use stage::tree::{Sequence, Sequences};

pub(crate) struct Sandbox<F> {
    things: Things,
    update: F,
}

pub(crate) struct Things {
    pub(crate) sheet: Sheet,
    pub(crate) sprite: NodeId,
    pub(crate) walker: NodeId,
    pub(crate) label: NodeId,
    pub(crate) shape: NodeId,
    pub(crate) panel: NodeId,
    pub(crate) pattern: NodeId,
    pub(crate) emitter: NodeId,
    pub(crate) level: BuiltLevel,
}

pub(crate) fn app() -> App {
    let files = Memory::new();
    for (name, color) in [("red.png", Color::RED), ("blue.png", Color::BLUE)] {
        let image = Image::filled(uvec2(32, 16), color).unwrap();
        files.insert(name, encode_png(&image).unwrap());
    }
    App::new("Sandbox").size(160, 90).assets(files).isolated()
}

pub(crate) fn sandbox<F: FnMut(&mut Context, &Things) -> Result>(
    update: F,
) -> impl FnOnce(&mut Context) -> Result<Sandbox<F>> {
    |ctx| Things::add(ctx).map(|things| Sandbox { things, update })
}

impl<F: FnMut(&mut Context, &Things) -> Result> Game for Sandbox<F> {
    fn ready(_: &mut Context) -> Result<Self> {
        Err(Error::new("it is made by `sandbox`"))
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        (self.update)(ctx, &self.things)
    }
}

impl Things {
    pub(crate) fn add(ctx: &mut Context) -> Result<Self> {
        let art: Region = ctx.load("red.png")?;
        let sheet = Sheet::grid(&art, uvec2(16, 16))?;
        let row = TileGrid::from_rows(["#".repeat(200)], &[('#', 0)]);
        let mut sky = Layer::tiles("sky", TileGrid::new());
        sky.content = LayerContent::Image(art.clone(), stage::glam::BVec2::TRUE);
        let level = Level::new(vec2(16.0, 16.0))
            .with_tileset(Tileset::new(sheet.frames()))
            .with_layer(sky)
            .with_layer(Layer::tiles("ground", row));
        let (stage, rect) = (&mut ctx.stage, Rect::new(20.0, 20.0, 50.0, 30.0));
        let level = level.build(stage, &BuildOptions::default())?;
        let walker = stage.root_add(Place::default());
        let walk = Sequences::new([("walk", Sequence::new(sheet.frames(), 2.0))])?;
        stage.play(walker, &walk, "walk")?;
        // Its sharp tip is where a finer mesh differs most from a coarse one.
        let spike = [vec2(0.0, 0.0), vec2(60.0, 3.0), vec2(0.0, 6.0)];
        let sparks = Emitter {
            rate: 200.0,
            ..Emitter::default()
        };
        Ok(Self {
            sprite: stage.root_add(Place::sprite(sheet.frame(0))),
            shape: stage.shape_add(None, vec2(40.0, 60.0), Shape::polygon(&spike))?,
            panel: stage.nine_slice_add(None, rect, NineSlice::new(&art, [4; 4])?)?,
            pattern: stage.repeat_add(None, rect.translated(vec2(70.0, 0.0)), Repeat::new(art))?,
            emitter: stage.emitter_add(None, vec2(80.0, 45.0), sparks)?,
            label: ctx.label_add(None, vec2(5.0, 70.0), "12", &TextStyle::default())?,
            sheet,
            walker,
            level,
        })
    }
}
