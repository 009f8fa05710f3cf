//! What differs in a map that is not orthogonal: its grid, and the space of its objects.

use std::f32::consts::TAU;

use stage_assets::Cause;
use stage_core::glam::{Affine2, Mat2, Vec2, vec2};

use super::element::Element;
use crate::{
    GridGeometry, Level, Object, ObjectShape, Orientation, RenderOrder, StackedTile, Stagger, Tile,
    Tileset,
};

/// Lays out the cells of `level` as the `<map>` tag says.
pub(super) fn orient(map: Element<'_>, level: &mut Level) -> Result<(), Cause> {
    type Read = fn(Element<'_>, &mut Level) -> Result<Orientation, Cause>;
    let kinds: [(&str, Read); 5] = [
        ("orthogonal", |_, _| Ok(Orientation::Orthogonal)),
        ("isometric", isometric),
        ("staggered", |map, level| {
            Ok(Orientation::Staggered(staggered(map, level, 0.0)?))
        }),
        ("hexagonal", |map, level| {
            let side = map.integer("hexsidelength")? as f32;
            let stagger = staggered(map, level, side)?;
            Ok(Orientation::Hexagonal { stagger, side })
        }),
        ("oblique", |map, _| {
            let skew = map.pair("skewx", "skewy", Vec2::ZERO)?;
            Ok(Orientation::Oblique { skew })
        }),
    ];
    level.orientation = map.choice("orientation", "orientation", &kinds)?(map, level)?;
    if !level.geometry().is_usable() {
        return Err(map.fault(format_args!(
            "the cells of this {} map have no area",
            level.orientation.name()
        )));
    }
    Ok(())
}

fn isometric(map: Element<'_>, level: &mut Level) -> Result<Orientation, Cause> {
    level.order = RenderOrder::RightDown;
    // Tiled starts the left tip of the map at x = 0. An infinite map keeps a height for this.
    let (rows, half) = (map.count("height")?.unwrap_or(0), level.cell_size.x / 2.0);
    level.grid_origin.x = (rows as f32 * half).floor() - half.floor();
    Ok(Orientation::Isometric)
}

fn staggered(map: Element<'_>, level: &mut Level, side: f32) -> Result<Stagger, Cause> {
    let rows = [Stagger::OddRows, Stagger::EvenRows];
    let columns = [Stagger::OddColumns, Stagger::EvenColumns];
    let [odd, even] = map.choice(
        "staggeraxis",
        "stagger axis",
        &[("y", rows), ("x", columns)],
    )?;
    let stagger = map.choice(
        "staggerindex",
        "stagger index",
        &[("odd", odd), ("even", even)],
    )?;
    // Tiled keeps every corner of a cell on a whole pixel.
    let sides = stagger.as_rows(vec2(0.0, side));
    level.cell_size = ((level.cell_size - sides) / 2.0).trunc() * 2.0 + sides;
    level.order = RenderOrder::RightDown;
    Ok(stagger)
}

/// How far the `x` and `y` of a tile layer, which are in cells, move it.
pub(super) fn layer_shift(layer: Element<'_>, level: &Level) -> Result<Vec2, Cause> {
    let cells = layer.pair("x", "y", Vec2::ZERO)?;
    if level.orientation == Orientation::Orthogonal {
        return Ok(cells * level.cell_size);
    }
    if let Some((stagger, _)) = level.orientation.stagger()
        && stagger.as_rows(cells).y % 2.0 != 0.0
    {
        return Err(layer.unsupported("a layer moved by an odd number of staggered lines"));
    }
    let corner = |cell: Vec2| level.geometry().tile_corner(cell.as_ivec2());
    Ok(corner(cells) - corner(Vec2::ZERO))
}

/// A cell as a plain tile, or else as a turned one. A hexagonal map takes the flag that transposes
/// for a turn of 60 degrees, and the next flag for a turn of 120.
pub(super) fn turned(
    orientation: Orientation,
    tile: Option<Tile>,
    gid: u32,
) -> (Option<Tile>, Option<StackedTile>) {
    let (Orientation::Hexagonal { .. }, Some(tile)) = (orientation, tile) else {
        return (tile, None);
    };
    let by = |tile, sixths: f32| StackedTile {
        rotation: sixths * TAU / 6.0,
        ..StackedTile::new(tile)
    };
    match (tile.is_transposed(), gid & (1 << 28) != 0) {
        (false, false) => (Some(tile), None),
        (true, false) => (None, Some(by(tile.transposed(), 1.0))),
        (false, true) => (None, Some(by(tile, 2.0))),
        (true, true) => (Some(tile.transposed().flipped_x().flipped_y()), None),
    }
}

/// In a tileset with an isometric grid, collision shapes are drawn on one cell of that grid, on
/// which the tile stands.
pub(super) fn project_shapes(element: Element<'_>, tileset: &mut Tileset) -> Result<(), Cause> {
    let grid = element.child("grid");
    let Some(grid) = grid.filter(|grid| grid.attribute("orientation") == Some("isometric")) else {
        return Ok(());
    };
    let size = grid.pair("width", "height", Vec2::ONE)?.max(Vec2::ONE);
    for tile in &mut tileset.tiles {
        let height = (tile.region.as_ref()).map_or(size.y, |region| region.size().y);
        let cell = GridGeometry::new(Orientation::Isometric, size).at(vec2(0.0, height - size.y));
        let space = Projection::of(cell);
        tile.shapes.iter_mut().for_each(|shape| space.apply(shape));
    }
    Ok(())
}

/// The space that Tiled stores objects in.
#[derive(Clone, Copy)]
pub(super) struct Projection {
    /// `None` where it is the space of the level.
    to_level: Option<Affine2>,
    /// The anchor of a tile object whose tileset gives none.
    pub(super) anchor: Vec2,
}

impl Projection {
    pub(super) fn of(grid: GridGeometry) -> Self {
        let Vec2 { x, y } = grid.cell_size();
        let (to_level, anchor) = match grid.orientation() {
            // Along each of its axes, a cell is as long as it is high on the screen.
            Orientation::Isometric => {
                let axes = Mat2::from_cols(vec2(x / y, 1.0), vec2(-x / y, 1.0)) * 0.5;
                let top = grid.origin() + vec2((x / 2.0).floor(), 0.0);
                (Some((axes, top)), vec2(0.5, 1.0))
            }
            Orientation::Oblique { skew } if skew != Vec2::ZERO => {
                let axes = Mat2::from_cols(vec2(1.0, skew.y / x), vec2(skew.x / y, 1.0));
                (Some((axes, Vec2::ZERO)), Vec2::Y)
            }
            _ => (None, Vec2::Y),
        };
        Self {
            to_level: to_level.map(|(axes, zero)| Affine2::from_mat2_translation(axes, zero)),
            anchor,
        }
    }

    /// Moves an object to where Tiled shows it. Tiles and text stay upright, and what lies on the
    /// ground becomes the polygon that it looks like. Tiled turns an object after all this.
    pub(super) fn apply(self, object: &mut Object) {
        let Some(to_level) = self.to_level else {
            return;
        };
        object.pos = to_level.transform_point2(object.pos);
        if let Some(outline) = object.shape.outline(object.size) {
            (object.shape, object.size) = (ObjectShape::Polygon(outline), Vec2::ZERO);
        }
        if let ObjectShape::Polygon(points) | ObjectShape::Polyline(points) = &mut object.shape {
            for point in points {
                *point = to_level.transform_vector2(*point);
            }
        }
    }
}
