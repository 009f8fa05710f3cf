use stage::collide::{Collider, CollisionShape, CollisionWorld, DebugKind};
use stage::prelude::*;
use stage::tree::{StateHasher, View};

/// A box far from zero, and a sensor far from that.
struct Boxes(CollisionWorld);

impl Game for Boxes {
    fn ready(ctx: &mut Context) -> Result<Self> {
        let mut world = CollisionWorld::new();
        let square = Collider::new(CollisionShape::rect(Rect::new(-4.0, -4.0, 8.0, 8.0))?);
        let (here, there) = (vec2(9_000.0, 0.0), vec2(0.0, -7_000.0));
        world.collider_add(square.clone().at(here))?;
        world.collider_add(square.at(there).sensor())?;
        ctx.stage.camera_mut().set_zoom(4.0).teleport(here);
        let inset = ctx.stage.view_add(View {
            rect: Some(Rect::new(0.0, 0.0, 20.0, 20.0)),
            ..View::default()
        });
        ctx.stage
            .view_camera_mut(inset)?
            .set_zoom(4.0)
            .teleport(there + 4.0);
        ctx.stage.overlay_add();
        Ok(Self(world))
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        assert!(
            ctx.debug_draw(&self.0)
                .unwrap_err()
                .to_string()
                .contains("only within a frame")
        );
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context) -> Result {
        let hash = |ctx: &Context| {
            StateHasher::new()
                .add(&(&ctx.stage, &ctx.rng, &self.0))
                .finish()
        };
        let before = hash(ctx);
        ctx.debug_draw(&self.0)?;
        assert_eq!((hash(ctx), ctx.stage.node_count()), (before, 0));
        Ok(())
    }
}

#[test]
fn lines_are_one_pixel_wide_at_any_zoom_and_show_in_every_view() -> Result {
    let mut runtime = App::new("").size(100, 100).start::<Boxes>()?;
    runtime.step(2)?;
    let picture = runtime.screenshot()?;
    let columns = |kind: DebugKind, y| {
        let is_lit = |&x: &u32| picture.pixel(x, y) == Some(kind.color().to_bytes());
        (0..100).filter(is_lit).collect::<Vec<_>>()
    };
    assert!(matches!(
        columns(DebugKind::Solid, 50)[..],
        [33 | 34, 65 | 66]
    ));
    assert!(matches!(columns(DebugKind::Sensor, 4)[..], [9 | 10]));
    Ok(())
}
