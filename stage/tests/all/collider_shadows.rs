//! Shadows from colliders.

use stage::collide::{Collider, CollisionShape};
use stage::effects::{Falloff, Light, Lighting, StageLights, hash_lights};
use stage::level::*;
use stage::prelude::*;
use stage::tree::StateHasher;

use crate::rig::start;

fn light(ctx: &mut Context, pos: Vec2) -> Result {
    ctx.stage.post_add(.., Lighting::new(Color::BLACK))?;
    let light = Light::point(500.0).with_falloff(Falloff::None);
    ctx.stage.light_add(None, pos, light)?;
    Ok(())
}

fn lit<const N: usize>(ctx: &Context, points: [(f32, f32); N]) -> [bool; N] {
    points.map(|point| ctx.light_at(point.into()).r > 0.5)
}

/// Tile 0 is a slope that rises to the right, and tile 1 is a one-way ledge.
fn layer(ctx: &mut Context, orientation: Orientation, visible: bool) -> Result<TileLayer> {
    let slope = Object {
        shape: ObjectShape::Polygon(vec![vec2(0.0, 16.0), vec2(16.0, 0.0), vec2(16.0, 16.0)]),
        ..Object::default()
    };
    let mut tiles = vec![TileInfo::default(); 2];
    (tiles[0].shapes, tiles[1].class) = (vec![slope], "ledge".into());
    let mut level = Level::new(vec2(16.0, 16.0)).with_layer(Layer {
        visible,
        ..Layer::tiles("walls", TileGrid::from_rows(["/"], &[('/', 0)]))
    });
    level.orientation = orientation;
    level.tilesets.push(Tileset {
        tiles,
        ..Tileset::default()
    });
    Ok((level.build(&mut ctx.stage, &BuildOptions::default())?).tiles("walls")?)
}

#[test]
fn a_shape_casts_its_shadow_from_its_nodes_origin() -> Result {
    start(App::new("Shadows"), |ctx| {
        light(ctx, Vec2::ZERO)?;
        let place = Place::solid(vec2(40.0, 40.0), Color::RED).centered();
        let node = ctx.stage.root_add(place.at(vec2(100.0, 0.0)));
        let hash = |ctx: &Context| {
            let mut hasher = StateHasher::new();
            hash_lights(&ctx.stage, &mut hasher);
            hasher.finish()
        };
        let mut hashes = vec![hash(ctx)];
        let (from, to) = (vec2(0.0, -5.0), vec2(0.0, 5.0));
        for shape in [
            CollisionShape::circle(Vec2::ZERO, 10.0)?,
            CollisionShape::capsule(from, to, 5.0)?,
            CollisionShape::segment(2.0 * from, 2.0 * to)?,
            CollisionShape::polygon([2.0 * from, vec2(9.0, 0.0), 2.0 * to, vec2(3.0, 0.0)])?,
        ] {
            ctx.set_collider_shadows(&Collider::new(shape.clone()).following(node))?;
            assert!(!hashes.contains(&hash(ctx)));
            hashes.push(hash(ctx));
            for mirror in [-1.0, 1.0] {
                ctx.stage.node_mut(node)?.set_scale(vec2(1.0, mirror));
                let points = [(99.0, 0.0), (200.0, -18.0), (200.0, 18.0), (200.0, 22.0)];
                assert_eq!(lit(ctx, points), [true, false, false, true], "{shape:?}");
            }
            assert!(ctx.set_collider_shadows(&Collider::new(shape)).is_err());
        }
        // The last shape is in two parts, and the side between them casts no shadow.
        assert_eq!(lit(ctx, [(107.0, 1.0), (107.0, -1.0)]), [true; 2]);
        ctx.stage.node_mut(node)?.set_visible(false);
        assert_eq!(lit(ctx, [(200.0, 0.0)]), [true]);
        ctx.stage.node_mut(node)?.set_visible(true);
        ctx.remove_collider_shadows(node);
        assert_eq!((lit(ctx, [(200.0, 0.0)]), hash(ctx)), ([true], hashes[0]));
        Ok(())
    })
    .map(drop)
}

#[test]
fn a_layers_slopes_cast_shadows_and_edits_count_within_the_tick() -> Result {
    for visible in [true, false] {
        start(App::new("Shadows"), |ctx| {
            let walls = layer(ctx, Orientation::Orthogonal, visible)?;
            let collider = walls.collider(&mut ctx.stage, &TileShapes::drawn().one_way("ledge"))?;
            ctx.set_collider_shadows(&collider)?;
            // It shines along the slope's line, a little above it.
            light(ctx, vec2(-50.0, 62.0))?;
            let behind = [(50.0, -38.0), (50.0, -20.0)];
            assert_eq!(lit(ctx, behind), [true, false]);
            walls.set(&mut ctx.stage, ivec2(0, 0), Tile::new(0).flipped_x())?;
            assert_eq!(lit(ctx, behind), [false, false]);
            walls.set(&mut ctx.stage, ivec2(0, 0), Tile::new(1))?;
            assert_eq!(lit(ctx, behind), [true, true]);
            Ok(())
        })?;
    }
    Ok(())
}

#[test]
fn diamonds_and_hexagons_cast_tile_shadows() -> Result {
    let (stagger, side) = (Stagger::OddRows, 4.0);
    let hexagonal = Orientation::Hexagonal { stagger, side };
    for (orientation, visible) in [(Orientation::Isometric, true), (hexagonal, false)] {
        start(App::new("Shadows"), |ctx| {
            let walls = layer(ctx, orientation, visible)?;
            ctx.set_tile_shadows(walls, &TileRules::all_solid())?;
            let nodes = ctx.stage.node_count();
            ctx.set_tile_shadows(walls, &TileRules::all_solid())?;
            assert_eq!(ctx.stage.node_count(), nodes);
            // The first ray passes through the corner of the cell's rectangle.
            light(ctx, vec2(-49.0, 51.0))?;
            let behind = [(51.0, -49.0), (65.0, -35.0)];
            assert_eq!(lit(ctx, behind), [true, false]);
            walls.set(&mut ctx.stage, ivec2(0, 0), None)?;
            assert_eq!(lit(ctx, behind), [true, true]);
            Ok(())
        })?;
    }
    Ok(())
}
