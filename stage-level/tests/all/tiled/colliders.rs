//! The shapes of Tiled's collision editor.

use stage_core::glam::vec2;
use stage_level::TileShapes;

use super::Project;

#[test]
fn a_map_collides_with_the_shapes_of_its_tileset() {
    let mut project = Project::new();
    // The second cell is mirrored.
    let level = project.load(
        r#"<map width="3" height="1" tilewidth="2" tileheight="2">
          <tileset firstgid="1" name="main" tilewidth="2" tileheight="2"><image source="tiles.png"/>
            <tile id="0"><objectgroup>
              <object id="1" x="0" y="2"><polygon points="0,0 2,-2 2,0"/></object>
              <object id="2" x="1" y="1"><point/></object>
            </objectgroup></tile>
            <tile id="1"><objectgroup>
              <object id="1" x="0" y="1" width="1" height="1"><ellipse/></object>
            </objectgroup></tile>
          </tileset>
          <layer name="ground" width="3" height="1"><data encoding="csv">1,2147483649,2</data></layer>
        </map>"#,
    );
    let ground = project
        .world
        .build(&level.unwrap())
        .tiles("ground")
        .unwrap();
    let collider = ground.collider(&mut project.world.stage, &TileShapes::drawn());
    let collider = collider.unwrap();
    let height = |x| {
        Some(
            collider
                .placed()
                .ray(vec2(x, -1.0), vec2(0.0, 1.0), 9.0)?
                .point
                .y,
        )
    };
    let heights = [0.5, 2.5, 3.5, 4.5, 5.5].map(height);
    assert_eq!(heights, [Some(1.5), Some(0.5), Some(1.5), Some(1.0), None]);
    assert_eq!(
        collider.shape.as_grid().unwrap().outlines()[0].points.len(),
        3
    );
}
