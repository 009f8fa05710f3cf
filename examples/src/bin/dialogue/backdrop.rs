//! The valley behind the box, from the art of `atmosphere`, at twice its size.

use stage::prelude::*;

pub(crate) fn add(ctx: &mut Context) -> Result<NodeId> {
    let valley = ctx.stage.root_add(Place {
        scale: Vec2::splat(2.0),
        ..Place::default()
    });
    let mut add = |name: &str, frame: Option<(UVec2, usize)>, x, y| -> Result<NodeId> {
        let texture = ctx.load::<Texture>(&format!("valley/{name}.png"))?;
        let art = match frame {
            Some((size, index)) => Sheet::grid(texture, size)?.frames()[index].clone(),
            None => texture.into(),
        };
        let place = Place::sprite(art).at(vec2(x, y));
        Ok(ctx.stage.node_add(Some(valley), place)?)
    };
    add("sky", None, 0.0, -26.0)?;
    add("peaks", None, -80.0, 27.0)?;
    add("ridge", None, 0.0, 59.0)?;
    for x in [0.0, 448.0] {
        add("pines", None, x, 63.0)?;
    }
    add("meadow", None, 0.0, 126.0)?;
    let foreground = add("meadow", None, 0.0, 230.0)?;
    for (kind, x, y) in [(1, 20.0, 4.0), (0, -36.0, 26.0), (3, 404.0, 22.0)] {
        add("trees", Some((uvec2(112, 144), kind)), x, y)?;
    }
    // Mirrored, the meadow goes on with no seam.
    ctx.stage.node_mut(foreground)?.set_flip_y(true);
    Ok(valley)
}
