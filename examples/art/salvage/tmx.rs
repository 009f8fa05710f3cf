//! Writes a plan as a map for Tiled.

use std::fmt::Write;

use stage::glam::{IVec2, ivec2};
use stage::prelude::*;

use super::caverns::{FLOOR, Plan, ROOF};
use super::noise::dice;
use super::rock::CELL;
use super::{decor, rock};

const ROCK_TILES: u32 = rock::SIZE.x / CELL * (rock::SIZE.y / CELL);

pub(super) fn write(plan: &Plan) -> Result<String> {
    let mut objects = Objects::default();
    let (growth, marks) = (objects.growth(plan), objects.marks(plan));
    let Plan {
        size,
        gravity,
        reload,
        theme,
        ..
    } = plan;
    let (
        name,
        next_object,
        IVec2 {
            x: width,
            y: height,
        },
    ) = (theme.name, objects.0 + 1, size);
    let (side, columns) = (decor::SIDE, decor::COLUMNS);
    let mut map = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{CELL}" tileheight="{CELL}" infinite="0" nextlayerid="8" nextobjectid="{next_object}">
 <properties>
  <property name="gravity" type="float" value="{gravity}"/>
  <property name="reload" type="float" value="{reload}"/>
 </properties>
 <tileset firstgid="1" name="rock" tilewidth="{CELL}" tileheight="{CELL}" tilecount="{ROCK_TILES}" columns="{}">
  <image source="{name}-rock.png" width="{}" height="{}"/>
 </tileset>
 <tileset firstgid="{}" name="decor" tilewidth="{side}" tileheight="{side}" tilecount="{}" columns="{columns}" objectalignment="center">
  <image source="{name}-decor.png" width="{}" height="{}"/>
"#,
        rock::SIZE.x / CELL,
        rock::SIZE.x,
        rock::SIZE.y,
        ROCK_TILES + 1,
        columns * 2,
        side * columns,
        side * 2,
    );
    for tile in 0..columns * 2 {
        if let Some(light) = decor::light(theme, tile) {
            writeln!(
                map,
                r##"  <tile id="{tile}">
   <properties>
    <property name="light" type="color" value="#ff{light:06x}"/>
   </properties>
  </tile>"##
            )?;
        }
    }
    map += " </tileset>\n";
    for (id, (image, parallax)) in [("haze", 0.1), ("far", 0.25), ("near", 0.5)]
        .into_iter()
        .enumerate()
    {
        writeln!(
            map,
            r##" <imagelayer id="{}" name="{image}" tintcolor="#{:06x}" parallaxx="{parallax}" parallaxy="{parallax}" repeatx="1" repeaty="1">
  <image source="{image}.png"/>
 </imagelayer>"##,
            id + 1,
            theme.air[id]
        )?;
    }

    let within = rock::tile([2; 4], UVec2::ZERO);
    let walls = csv(plan, |cell| plan.is_solid(cell).then_some(within));
    let rock = csv(plan, |cell| {
        let depths =
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| depth(plan, cell + ivec2(x - 1, y - 1)));
        (depths != [0; 4]).then(|| rock::tile(depths, cell.as_uvec2()))
    });
    write!(
        map,
        r#" <layer id="4" name="walls" width="{width}" height="{height}" visible="0">
  <data encoding="csv">
{walls}
</data>
 </layer>
 <objectgroup id="5" name="growth">
{growth} </objectgroup>
 <layer id="6" name="rock" width="{width}" height="{height}" offsetx="-8" offsety="-8">
  <data encoding="csv">
{rock}
</data>
 </layer>
 <objectgroup id="7" name="marks">
{marks} </objectgroup>
</map>
"#
    )?;
    Ok(map)
}

fn depth(plan: &Plan, cell: IVec2) -> u32 {
    let mut around = (0..9).map(|index| cell + ivec2(index % 3, index / 3) - 1);
    u32::from(plan.is_solid(cell)) + u32::from(around.all(|cell| plan.is_solid(cell)))
}

fn csv(plan: &Plan, tile: impl Fn(IVec2) -> Option<u32>) -> String {
    let gid = |x, y| tile(ivec2(x, y)).map_or(0, |tile| tile + 1).to_string();
    let row = |y| {
        (0..plan.size.x)
            .map(|x| gid(x, y))
            .collect::<Vec<_>>()
            .join(",")
    };
    (0..plan.size.y).map(row).collect::<Vec<_>>().join(",\n")
}

fn middle(cell: IVec2) -> IVec2 {
    cell * CELL as i32 + CELL as i32 / 2
}

/// How many objects have been written.
#[derive(Default)]
struct Objects(u32);

impl Objects {
    fn tag(&mut self, what: &str, IVec2 { x, y }: IVec2) -> String {
        self.0 += 1;
        format!(r#"  <object id="{}" {what} x="{x}" y="{y}""#, self.0)
    }

    fn point(&mut self, what: &str, pos: IVec2) -> String {
        self.tag(what, pos) + ">\n   <point/>\n  </object>\n"
    }

    fn marks(&mut self, plan: &Plan) -> String {
        let mut text = self.point(r#"name="dock""#, middle(plan.dock) + FLOOR * 8);
        for &near in plan.cargo {
            text += &self.point(
                r#"type="cargo""#,
                middle(plan.ledge(near.into(), FLOOR)) - FLOOR * 4,
            );
        }
        for &(x, y, side) in plan.turrets {
            let what = format!(
                r#"type="turret" rotation="{}""#,
                if side == ROOF { 180 } else { 0 }
            );
            text += &self.point(&what, middle(plan.ledge(ivec2(x, y), side)) - side * 2);
        }
        for &cell in plan.rocks {
            text += &self.point(r#"type="rock""#, middle(cell.into()));
        }
        text
    }

    /// Plants and crystals, kept clear of what the player must see.
    fn growth(&mut self, plan: &Plan) -> String {
        let cargo = plan
            .cargo
            .iter()
            .map(|&near| plan.ledge(near.into(), FLOOR));
        let turrets = plan
            .turrets
            .iter()
            .map(|&(x, y, side)| plan.ledge(ivec2(x, y), side));
        let taken: Vec<_> = cargo
            .chain(turrets)
            .chain([-1, 1].map(|x| plan.dock + ivec2(x, 0)))
            .collect();
        let mut text = String::new();
        for index in 0..plan.size.element_product() {
            let cell = ivec2(index % plan.size.x, index / plan.size.x);
            if plan.is_solid(cell) || taken.iter().any(|taken| taken.distance_squared(cell) <= 2) {
                continue;
            }
            for (side, first) in [(FLOOR, 0), (ROOF, decor::COLUMNS)] {
                let mut dice = dice(cell, 21);
                if plan.is_solid(cell + side) && dice.chance(0.7) {
                    let gid = ROCK_TILES + 1 + first + dice.below(decor::COLUMNS as usize) as u32;
                    // A corner is rounded off, so what stands there moves in and down.
                    let [left, right] =
                        [-1, 1].map(|x| i32::from(plan.is_solid(cell + side + ivec2(x, 0))));
                    let pos =
                        middle(cell) + ivec2((right - left) * 4, 0) - side * (2 + left + right);
                    text += &self.tag(&format!(r#"gid="{gid}""#), pos);
                    text += &format!(" width=\"{0}\" height=\"{0}\"/>\n", decor::SIDE);
                }
            }
        }
        text
    }
}
