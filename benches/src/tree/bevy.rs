//! Bevy's transforms, with only the schedule that propagates them, and queries where they help.

use bevy_app::{App, PostUpdate};
use bevy_ecs::{prelude::*, schedule::SingleThreadedExecutor};
use bevy_math::{Quat, Vec3};
use bevy_tasks::{ComputeTaskPool, TaskPool};
use bevy_transform::{prelude::*, systems::StaticTransformOptimizations};
use stage_core::glam::{Vec2, vec2};

use super::Tree;
use crate::shape::pose;

#[derive(Component)]
struct Number(u32);

type Posed = (&'static Number, &'static mut Transform);

pub struct Bevy {
    app: App,
    entities: Vec<Entity>,
    all: QueryState<Posed>,
    roots: QueryState<Posed, Without<ChildOf>>,
}

impl Bevy {
    /// Tracking which subtrees stand still helps Bevy in some rows, and hinders it in others.
    pub fn new(tracks_still_subtrees: bool) -> Self {
        ComputeTaskPool::get_or_init(TaskPool::new);
        let mut app = App::new();
        app.add_plugins(TransformPlugin);
        if !tracks_still_subtrees {
            app.insert_resource(StaticTransformOptimizations::Disabled);
        }
        // Its systems run in a chain, each on every core, so a parallel executor only costs time.
        app.edit_schedule(PostUpdate, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
        app.update();
        let (all, roots) = (app.world_mut().query(), app.world_mut().query_filtered());
        Self {
            app,
            entities: Vec::new(),
            all,
            roots,
        }
    }
}

#[inline]
fn set_pose(transform: &mut Transform, node: usize, time: f32) {
    let (pos, angle) = pose(node, time);
    transform.translation = Vec3::new(pos.x, pos.y, 0.0);
    transform.rotation = Quat::from_rotation_z(angle);
}

impl Tree for Bevy {
    fn add(&mut self, node: usize, parent: Option<usize>) {
        let (number, mut transform) = (Number(node as u32), Transform::IDENTITY);
        set_pose(&mut transform, node, 0.0);
        let world = self.app.world_mut();
        let entity = match parent {
            Some(parent) => world
                .spawn((number, transform, ChildOf(self.entities[parent])))
                .id(),
            None => world.spawn((number, transform)).id(),
        };
        match self.entities.get_mut(node) {
            Some(slot) => *slot = entity,
            None => self.entities.push(entity),
        }
    }

    fn remove(&mut self, node: usize) {
        self.app.world_mut().despawn(self.entities[node]);
    }

    fn move_all(&mut self, time: f32) {
        let all = self.all.iter_mut(self.app.world_mut());
        all.for_each(|(number, mut transform)| set_pose(&mut transform, number.0 as usize, time));
    }

    fn move_rig_roots(&mut self, time: f32) {
        let roots = self.roots.iter_mut(self.app.world_mut());
        roots.for_each(|(number, mut transform)| set_pose(&mut transform, number.0 as usize, time));
    }

    fn move_these(&mut self, nodes: &[usize], time: f32) {
        let mut all = self.all.query_mut(self.app.world_mut());
        for &node in nodes {
            set_pose(&mut all.get_mut(self.entities[node]).unwrap().1, node, time);
        }
    }

    fn compose(&mut self) {
        self.app.world_mut().run_schedule(PostUpdate);
        self.app.world_mut().clear_trackers();
    }

    fn world_point(&self, node: usize, local: Vec2) -> Vec2 {
        let global = self
            .app
            .world()
            .get::<GlobalTransform>(self.entities[node])
            .unwrap();
        let point = global.transform_point(Vec3::new(local.x, local.y, 0.0));
        vec2(point.x, point.y)
    }

    fn count(&mut self) -> usize {
        self.all.iter(self.app.world()).count()
    }
}
