//! What stands in the yard: tiles, crates, a bridge, a wrecking ball, a mill and a lift.

use stage::collide::CollisionShape;
use stage::level::{
    BuildOptions, Layer, Level, Object, ObjectShape, TileGrid, TileInfo, TileLayer, TileShapes,
    Tileset,
};
use stage::physics::{Body, Joint, Motor, StagePhysics};
use stage::prelude::*;
use stage::tree::Ease;
use stage_examples::look::{ACCENTS, MIST, NIGHT, SLATE};

const CELL: f32 = 25.0;
const MAP: &str = r"
#..............................#
#..............................#
#..............................#
#..............................#
#..............................#
#..............................#
#..............................#
#.....................-----....#
#..............................#
#..............................#
#..............................#
#..............................#
#..............................#
#..............................#
#####\.........................#
######\........................#
########.........########......#
########.........########......#
########.........########......#
########\......./########......#
#########\...../#########\..../#
##########################\../##
################################
################################";

/// A tile that is drawn where it is solid.
fn tile(ctx: &mut Context, class: &str, corners: &[[f32; 2]]) -> Result<TileInfo> {
    let corners: Vec<_> = corners.iter().map(|&at| Vec2::from(at) * CELL).collect();
    let shape = CollisionShape::polygon(corners.iter().copied())?;
    let image = Image::from_fn(UVec2::splat(CELL as u32), |pixel| {
        match shape.at(Vec2::ZERO).contains(pixel.as_vec2() + 0.5) {
            false => Color::CLEAR,
            true if class == "platform" => MIST,
            true if pixel.min_element() == 0 => SLATE,
            true => SLATE.lerp(MIST, 0.2),
        }
    })?;
    Ok(TileInfo {
        region: Some(ctx.resources.texture_add(image, Filter::Nearest).into()),
        class: class.into(),
        shapes: vec![Object {
            shape: ObjectShape::Polygon(corners),
            ..Object::default()
        }],
        ..TileInfo::default()
    })
}

fn ground(ctx: &mut Context) -> Result<TileLayer> {
    let tiles = vec![
        tile(ctx, "", &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])?,
        tile(ctx, "", &[[1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])?,
        tile(ctx, "", &[[0.0, 0.0], [1.0, 1.0], [0.0, 1.0]])?,
        tile(
            ctx,
            "platform",
            &[[0.0, 0.0], [1.0, 0.0], [1.0, 0.2], [0.0, 0.2]],
        )?,
    ];
    let cells = TileGrid::from_rows(
        MAP.trim().lines(),
        &[('#', 0), ('/', 1), ('\\', 2), ('-', 3)],
    );
    let level = Level::new(Vec2::splat(CELL))
        .with_tileset(Tileset {
            tiles,
            ..Tileset::default()
        })
        .with_layer(Layer::tiles("ground", cells));
    let layer = level
        .build(&mut ctx.stage, &BuildOptions::default())?
        .tiles("ground")?;
    let collider = layer.collider(&mut ctx.stage, &TileShapes::drawn().one_way("platform"))?;
    ctx.stage.body_add(layer.node(), collider.into())?;
    Ok(layer)
}

fn block(
    stage: &mut Stage,
    pos: Vec2,
    size: Vec2,
    color: Color,
    body: fn(CollisionShape) -> Body,
) -> Result<NodeId> {
    let rect = Rect::from_center_size(Vec2::ZERO, size);
    let picture = Shape::rounded_rect(rect, 2.0)
        .fill(color.lerp(NIGHT, 0.35))
        .stroke(2.0, color);
    let node = stage.shape_add(None, pos, picture)?;
    stage.body_add(node, body(CollisionShape::rect(rect)?))?;
    Ok(node)
}

/// Pins links end to end from a point of the world, and returns the last.
fn chain(
    stage: &mut Stage,
    start: Vec2,
    step: Vec2,
    links: u8,
    color: Color,
) -> Result<Option<NodeId>> {
    let mut last = None;
    for index in 0..links {
        let end = start + step * f32::from(index);
        let heavy = |shape| Body {
            density: 6.0,
            ..Body::dynamic(shape)
        };
        let link = block(
            stage,
            end + step / 2.0,
            vec2(step.length(), 7.0),
            color,
            heavy,
        )?;
        stage
            .node_mut(link)?
            .set_rotation(stage::math::atan2(step.y, step.x));
        stage.joint_add(link, last, Joint::pin(end))?;
        last = Some(link);
    }
    Ok(last)
}

pub(crate) fn build(ctx: &mut Context) -> Result<TileLayer> {
    let ground = ground(ctx)?;
    let stage = &mut ctx.stage;
    let [orange, gold, green, blue, _] = ACCENTS;

    // A pyramid on the ground, and a tower on the platform.
    let rows = (0..5_u8).flat_map(|row| (0..5 - row).map(move |column| (column, row)));
    for (column, row) in rows.map(|(column, row)| (f32::from(column), f32::from(row))) {
        let pos = vec2(478.0 + column * 26.0 + row * 13.0, 388.0 - row * 24.0);
        block(stage, pos, Vec2::splat(24.0), gold, Body::dynamic)?;
    }
    for y in [164.0, 142.0, 120.0, 98.0] {
        block(
            stage,
            vec2(612.0, y),
            Vec2::splat(22.0),
            orange,
            Body::dynamic,
        )?;
    }

    if let Some(plank) = chain(stage, vec2(202.0, 404.0), vec2(22.1, 0.0), 10, green)? {
        stage.joint_add(plank, None, Joint::pin(vec2(423.0, 404.0)))?;
    }

    // It starts off to one side, and swings.
    let (hook, step) = (vec2(330.0, 20.0), vec2(-16.0, 14.0));
    let link = chain(stage, hook, step, 8, MIST)?;
    let end = hook + step * 8.0;
    let ball = stage.shape_add(None, end, Shape::circle(Vec2::ZERO, 20.0).fill(MIST))?;
    let round = CollisionShape::circle(Vec2::ZERO, 20.0)?;
    stage.body_add(
        ball,
        Body {
            density: 3.0,
            ..Body::dynamic(round)
        },
    )?;
    stage.joint_add(ball, link, Joint::pin(end))?;

    let hub = vec2(700.0, 478.0);
    let blade = block(stage, hub, vec2(92.0, 8.0), blue, Body::dynamic)?;
    let other = block(stage, hub, vec2(8.0, 92.0), blue, Body::dynamic)?;
    stage.joint_add(other, Some(blade), Joint::weld(hub))?;
    stage.joint_add(blade, None, Joint::pin(hub).with_motor(Motor::speed(3.0)))?;

    // A tween moves the lift's node, and its body carries what is on it.
    let lift = block(
        stage,
        vec2(735.0, 340.0),
        vec2(60.0, 10.0),
        blue,
        Body::kinematic,
    )?;
    let rise = Tween::move_by(vec2(0.0, -160.0), 2.5).ease(Ease::InOutSine);
    stage.tween(lift, rise.yoyo().forever())?;
    block(
        stage,
        vec2(735.0, 324.0),
        Vec2::splat(22.0),
        orange,
        Body::dynamic,
    )?;
    Ok(ground)
}
