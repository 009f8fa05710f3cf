use stage::level::Adjacency;
use stage::prelude::*;
use stage_examples::look::{self, ACCENTS};
use stage_test::Harness;

#[expect(dead_code, reason = "its `main` is not called")]
#[path = "../../src/bin/grids.rs"]
pub(crate) mod game;

#[test]
fn on_each_board_the_pointed_cell_lights_up_and_the_walker_comes_to_it() -> Result {
    let mut test = Harness::<game::Grids>::start(look::app("Grids"))?;
    for (index, neighbors) in [4, 4, 6, 6].into_iter().enumerate() {
        let board = &test.game().0[index];
        let (ground, towers, walker) = (board.ground, board.towers, board.walker);
        let (grid, stage) = (ground.geometry(), test.stage());
        let here = grid.cell_at(stage.node(walker)?.pos());
        assert_eq!(towers.get(stage, here), None);

        // An open cell next to the walker, away from the edge.
        let is_clear = |&cell: &IVec2| {
            let mut around = grid.neighbors(cell, Adjacency::Edges);
            towers.get(stage, cell).is_none() && around.all(|it| ground.get(stage, it).is_some())
        };
        let cell = (grid.neighbors(here, Adjacency::Edges).find(is_clear)).unwrap();
        let center = grid.cell_center(cell);
        test.point_at(center + vec2(9.0, 3.0))?.step(130)?;
        assert_eq!(test.stage().node(walker)?.pos(), center);

        let tiles = ground.grid(test.stage())?.iter();
        let lit: Vec<_> = tiles.filter(|(_, tile)| tile.id() != 0).collect();
        assert_eq!(lit.len(), 1 + neighbors);
        for (other, tile) in lit {
            assert_eq!(tile.id(), 1 + grid.distance(cell, other, Adjacency::Edges));
        }
    }
    let picture = test.picture()?;
    assert!(picture.pixels().contains(&ACCENTS[0].to_bytes()));
    Ok(())
}
