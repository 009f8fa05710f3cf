//! Diamonds and hexagons. Point at a cell to light it and its neighbours, and the walker comes over.

use stage::level::{
    Adjacency, BuildOptions, GridGeometry, Layer, Level, Orientation, Stagger, Tile, TileGrid,
    TileLayer, Tileset,
};
use stage::prelude::*;
use stage::tree::ViewId;
use stage_examples::look::{self, ACCENTS, MIST, NIGHT, PAPER};

const GRASS: Tile = Tile::new(0);
const LIT: Tile = Tile::new(1);
const NEAR: Tile = Tile::new(2);
const TOWER: Tile = Tile::new(3);
const SPEED: f32 = 60.0;

pub(crate) struct Board {
    pub(crate) ground: TileLayer,
    pub(crate) towers: TileLayer,
    pub(crate) walker: NodeId,
    /// The cell that the walker is on its way to.
    next: IVec2,
    lit: IVec2,
}

/// A cell's own shape, raised by `height` pixels on sides that are lit from the left.
fn block(grid: GridGeometry, height: u32, color: Color) -> Result<Image> {
    let rect = grid.cell_rect(IVec2::ZERO);
    let is_inside = |point: Vec2| grid.cell_at(rect.min + point + 0.5) == IVec2::ZERO;
    let size = rect.size().as_uvec2() + uvec2(0, height);
    Ok(Image::from_fn(size, |pixel| {
        let point = pixel.as_vec2();
        let shade = match (0..=height).find(|&down| is_inside(point - vec2(0.0, down as f32))) {
            None => return Color::CLEAR,
            Some(0) if is_inside(point + Vec2::Y) && is_inside(point + Vec2::X) => 0.0,
            Some(_) if pixel.x < size.x / 2 => 0.3,
            Some(_) => 0.5,
        };
        color.lerp(NIGHT, shade)
    })?)
}

impl Board {
    fn new(ctx: &mut Context, grid: GridGeometry, size: UVec2, center: Vec2) -> Result<Self> {
        let grass = ACCENTS[2].lerp(NIGHT, 0.5);
        let looks = [(0, grass), (0, ACCENTS[0]), (0, ACCENTS[1]), (30, MIST)];
        let mut textures = Vec::new();
        for (height, color) in looks {
            let image = block(grid, height, color)?;
            textures.push(ctx.resources.texture_add(image, Filter::Nearest));
        }
        let start = size.as_ivec2() / 2;
        let towers = TileGrid::from_fn(size, |cell| {
            let is_clear = grid.distance(cell, start, Adjacency::Edges) < 2;
            (!is_clear && ctx.rng.chance(0.16)).then_some(TOWER)
        });
        let level = Level::new(grid.cell_size())
            .with_orientation(grid.orientation())
            .with_tileset(Tileset::new(textures))
            .with_layer(Layer::tiles(
                "ground",
                TileGrid::from_fn(size, |_| Some(GRASS)),
            ))
            .with_layer(Layer::tiles("towers", towers));
        let options = BuildOptions {
            offset: (center - level.bounds().center()).round(),
            y_sort: vec!["towers".into()],
            ..BuildOptions::default()
        };
        let built = level.build(&mut ctx.stage, &options)?;
        let ground = built.tiles("ground")?;

        // Its position is its feet, which is what sorts with the towers.
        let body = Shape::rounded_rect(Rect::new(-6.0, -26.0, 12.0, 28.0), 6.0);
        let body = body.fill(PAPER).stroke(1.0, NIGHT);
        let feet = ground.geometry().cell_center(start);
        let mut board = Self {
            ground,
            towers: built.tiles("towers")?,
            walker: ctx.stage.shape_add(Some(built.actors), feet, body)?,
            next: start,
            lit: start,
        };
        board.light(&mut ctx.stage, start)?;
        Ok(board)
    }

    fn light(&mut self, stage: &mut Stage, cell: IVec2) -> Result {
        for (center, [middle, around]) in [(self.lit, [GRASS; 2]), (cell, [LIT, NEAR])] {
            self.ground.set(stage, center, middle)?;
            for neighbor in self.ground.geometry().neighbors(center, Adjacency::Edges) {
                if self.ground.get(stage, neighbor).is_some() {
                    self.ground.set(stage, neighbor, around)?;
                }
            }
        }
        self.lit = cell;
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context, pointer: Option<Vec2>) -> Result {
        let (grid, stride) = (self.ground.geometry(), SPEED * ctx.dt());
        let pointed = pointer.map(|point| grid.cell_at(point));
        let pointed = pointed.filter(|&cell| self.ground.get(&ctx.stage, cell).is_some());

        let goal = grid.cell_center(self.next);
        let mut walker = ctx.stage.node_mut(self.walker)?;
        let feet = walker.pos().move_towards(goal, stride);
        walker.set_pos(feet);
        if feet == goal {
            self.next = self.choose_step(ctx, pointed);
        }
        match pointed.unwrap_or(grid.cell_at(feet)) {
            cell if cell == self.lit => Ok(()),
            cell => self.light(&mut ctx.stage, cell),
        }
    }

    /// The open cell nearest to `goal` among those in reach, or any of them if there is no goal.
    fn choose_step(&self, ctx: &mut Context, goal: Option<IVec2>) -> IVec2 {
        let grid = self.ground.geometry();
        let is_open = |&cell: &IVec2| {
            self.ground.get(&ctx.stage, cell).is_some()
                && self.towers.get(&ctx.stage, cell).is_none()
        };
        let steps = grid.cells_within(self.next, 1, Adjacency::Edges);
        let best = steps.filter(is_open).min_by_key(|&cell| match goal {
            Some(goal) => grid.distance(cell, goal, Adjacency::Edges),
            None => ctx.rng.next_u64() as u32,
        });
        best.unwrap_or(self.next)
    }
}

pub(crate) struct Grids(pub(crate) Vec<Board>);

impl Game for Grids {
    fn ready(ctx: &mut Context) -> Result<Self> {
        let hexagons = |stagger, side| Orientation::Hexagonal { stagger, side };
        let staggered = Orientation::Staggered(Stagger::OddRows);
        let kinds = [
            ("Isometric", Orientation::Isometric, [44, 22], [8, 8]),
            ("Staggered", staggered, [44, 22], [7, 15]),
            (
                "Hexagonal, in rows",
                hexagons(Stagger::OddRows, 14.0),
                [36, 30],
                [9, 8],
            ),
            (
                "Hexagonal, in columns",
                hexagons(Stagger::OddColumns, 20.0),
                [44, 24],
                [10, 7],
            ),
        ];
        let mut boards = Vec::new();
        for (index, (title, orientation, cell_size, size)) in (0..).zip(kinds) {
            let corner = vec2(20.0, 16.0) + uvec2(index % 2 * 390, index / 2 * 276).as_vec2();
            let panel = Rect::from_pos_size(corner, vec2(370.0, 264.0));
            look::panel(ctx, panel, title)?;
            let grid = GridGeometry::new(orientation, UVec2::from(cell_size).as_vec2());
            let center = panel.center() + vec2(0.0, 26.0);
            boards.push(Board::new(ctx, grid, size.into(), center)?);
        }
        look::caption(ctx, vec2(400.0, 578.0), "Point at a cell.")?;
        Ok(Self(boards))
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let to_world = |point| ctx.stage.screen_to_world(ViewId::MAIN, point);
        let pointer = ctx.input.mouse_pos().map(to_world).transpose()?;
        (self.0.iter_mut()).try_for_each(|board| board.update(ctx, pointer))
    }
}

fn main() -> ExitCode {
    look::app("Grids").run::<Grids>()
}
