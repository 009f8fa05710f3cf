//! Characters and platforms that are drawn by nodes. A tick runs the game, and then the tweens.

use stage_collide::{Character, Collider, ColliderId, CollisionShape, CollisionWorld};
use stage_core::glam::vec2;
use stage_core::{Color, NodeId, Place, Rect, Stage, Tween};

use super::rig::{DT, GRAVITY};

struct Game {
    stage: Stage,
    world: CollisionWorld,
    hero: Character,
    sprite: NodeId,
}

impl Game {
    fn new() -> Self {
        let (mut stage, mut world) = (Stage::new(), CollisionWorld::new());
        let sprite =
            stage.root_add(Place::solid(vec2(12.0, 24.0), Color::RED).at(vec2(10.0, -24.0)));
        let hero = Character::side_on(
            world
                .collider_add(Collider::around_node(&stage, sprite).unwrap())
                .unwrap(),
        );
        Self {
            stage,
            world,
            hero,
            sprite,
        }
    }

    fn block(&mut self, area: Rect) -> (NodeId, ColliderId) {
        let node = self
            .stage
            .root_add(Place::solid(area.size(), Color::GREEN).at(area.min));
        (
            node,
            self.world
                .collider_add(Collider::around_node(&self.stage, node).unwrap())
                .unwrap(),
        )
    }

    fn tick(&mut self) {
        self.stage.begin_tick();
        self.hero.velocity.y += GRAVITY * DT;
        self.hero.move_and_slide(&mut self.world, DT).unwrap();
        self.world.update(&mut self.stage).unwrap();
        self.stage.advance(DT);
    }

    fn pos(&self, node: NodeId) -> stage_core::glam::Vec2 {
        self.stage.node(node).unwrap().pos()
    }
}

#[test]
fn a_rider_is_drawn_on_a_platform_that_takes_its_place_from_a_tweened_guide() {
    let mut game = Game::new();
    let (platform, collider) = game.block(Rect::new(0.0, 0.0, 40.0, 4.0));
    game.world.sync(&mut game.stage).unwrap();
    let guide = game.stage.root_add(Place::default());
    game.stage
        .tween(guide, Tween::pos(vec2(200.0, 300.0), 0.5).yoyo().forever())
        .unwrap();
    for _ in 0..100 {
        game.world.set_pos(collider, game.pos(guide)).unwrap();
        game.tick();
        let offset = game.pos(game.sprite) - game.pos(platform);
        assert!(offset.distance(vec2(10.0, -24.0)) < 0.01, "{offset}");
    }
    assert!(game.pos(platform).y > 100.0);
}

#[test]
fn a_tweened_node_carries_its_rider_and_a_fast_one_pushes() {
    for syncs_first in [false, true] {
        let mut game = Game::new();
        let (lift, _) = game.block(Rect::new(-50.0, 0.0, 900.0, 4.0));
        let (wall, _) = game.block(Rect::new(-10.0, -500.0, 2.0, 1_000.0));
        game.tick();
        game.stage
            .tween(lift, Tween::move_by(vec2(0.0, 300.0), 0.2))
            .unwrap();
        game.stage
            .tween(wall, Tween::move_by(vec2(600.0, 0.0), 0.2))
            .unwrap();
        for _ in 0..20 {
            if syncs_first {
                game.world.sync(&mut game.stage).unwrap();
            }
            game.tick();
            assert!(game.hero.is_on_floor());
        }
        assert!(game.pos(game.sprite).distance(vec2(592.0, 276.0)) < 0.05);
    }
}

#[test]
fn moving_its_node_teleports_a_character() {
    let mut game = Game::new();
    game.world
        .collider_add(Collider::new(
            CollisionShape::rect(Rect::new(0.0, 0.0, 900.0, 4.0)).unwrap(),
        ))
        .unwrap();
    game.block(Rect::new(100.0, -100.0, 5.0, 100.0));
    game.tick();
    game.stage
        .node_mut(game.sprite)
        .unwrap()
        .set_pos(vec2(300.0, -24.0));
    game.tick();
    game.tick();
    assert_eq!(
        (game.pos(game.sprite), game.hero.is_on_floor()),
        (vec2(300.0, -24.0), true)
    );
}

#[test]
fn a_move_before_the_first_sync_does_not_take_the_node_to_zero() {
    let mut game = Game::new();
    let disc = Collider::new(CollisionShape::circle(vec2(0.0, 0.0), 4.0).unwrap());
    game.hero = Character::side_on(
        game.world
            .collider_add(disc.following(game.sprite))
            .unwrap(),
    );
    game.tick();
    game.tick();
    assert_eq!(game.pos(game.sprite), vec2(10.0, -23.5));
}
