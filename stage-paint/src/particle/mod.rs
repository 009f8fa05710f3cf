pub(crate) mod emitter;
mod extent;
mod one;
pub(crate) mod particles;

use std::sync::Arc;

use stage_core::glam::Affine2;
use stage_core::{Content, Footprint, Mesh, NodeId, Stage, StageError};

use crate::Particles;

/// Moves every emitter of a tree on by `dt` seconds, and removes those that asked to go when done.
///
/// Call it once a tick, after whatever moves the sources. The runtime in `stage` does. A delta
/// that is negative or not finite counts as zero.
pub fn advance_particles(stage: &mut Stage, dt: f32) {
    let dt = if dt.is_finite() { dt.max(0.0) } else { 0.0 };
    // It allocates only in a tick in which an emitter goes.
    let mut done = Vec::new();
    stage.data_each::<Particles>(|stage, node| {
        let source = stage
            .data::<Particles>(node)
            .and_then(|particles| particles.emitter().source);
        let pose = source.map_or(Ok(Affine2::IDENTITY), |source| {
            pose_within(stage, source, node)
        });
        let is_snapped = |node| stage.node(node).is_ok_and(|node| node.is_snapped());
        let jumped = source.is_some_and(|source| is_snapped(source) || is_snapped(node));
        let Some(particles) = stage.data_mut::<Particles>(node) else {
            return;
        };
        if jumped {
            particles.break_trail();
        }
        if pose.is_err() {
            particles.stop();
        }
        particles.advance(dt, pose.ok().filter(Affine2::is_finite));
        if particles.is_to_be_removed() {
            done.push(node);
        }
        if let (Some(bounds), Ok(mut node)) = (particles.take_bounds(), stage.node_mut(node)) {
            let fit = |mesh: &mut Mesh| mesh.set_footprint(Footprint::Rect(bounds));
            // The quads are out of date, so they are not worth a copy for each snapshot.
            match node.content() {
                Content::Mesh(mesh) if Arc::strong_count(mesh) > 1 => node.remake_mesh(fit),
                _ => node.edit_mesh(fit),
            }
        }
    });
    for node in done {
        // It may have gone with an ancestor.
        stage.node_remove(node).ok();
    }
}

/// Rebuilds the mesh of every emitter that has something new to show, a share `alpha` of the way
/// through the last tick.
///
/// Call it just before drawing, with the alpha that the tree is drawn at. The meshes serve any
/// camera. [`refresh_visible_particles`] does less work where many emitters are out of view.
pub fn refresh_particles(stage: &mut Stage, alpha: f32) {
    let alpha = usable_alpha(alpha);
    stage.data_update(|mut node, particles: &mut Particles| particles.build(alpha, &mut node));
}

/// As [`refresh_particles`], but an emitter that is hidden, or that no view shows, gets an empty
/// mesh. Its particles, bounds and picks are the same either way.
///
/// Call it just before drawing, after the last change to the nodes and the views. The runtime in
/// `stage` does. [`Stage::draw_list`] still lists every particle, and so does a view that has
/// changed since.
pub fn refresh_visible_particles(stage: &mut Stage, alpha: f32) {
    let (alpha, mut any_culled) = (usable_alpha(alpha), false);
    stage.compose();
    stage.data_each::<Particles>(|stage, node| {
        let bounds = stage.data(node).and_then(Particles::drawn_bounds);
        let is_culled = bounds.is_some_and(|bounds| !stage.may_show(node, bounds, alpha));
        any_culled |= is_culled;
        stage.data_edit(node, |mut node, particles: &mut Particles| {
            if is_culled {
                particles.cull(alpha, &mut node);
            } else {
                particles.build(alpha, &mut node);
            }
        });
    });
    if any_culled {
        stage.defer_culled(build_culled);
    }
}

fn build_culled(stage: &mut Stage) {
    stage.data_update(|mut node, particles: &mut Particles| particles.build_if_culled(&mut node));
}

fn usable_alpha(alpha: f32) -> f32 {
    if alpha.is_nan() {
        1.0
    } else {
        alpha.clamp(0.0, 1.0)
    }
}

/// The axes and the origin of `source`, in the space of `emitter`.
fn pose_within(stage: &Stage, source: NodeId, emitter: NodeId) -> Result<Affine2, StageError> {
    let world = Affine2::from_mat2_translation(
        stage.world_transform(source)?.matrix2,
        stage.world_origin(source)?,
    );
    Ok(stage.world_transform(emitter)?.inverse() * world)
}

/// `value` made finite and not negative, with NaN as zero.
fn amount(value: f32) -> f32 {
    if value > 0.0 {
        value.min(f32::MAX)
    } else {
        0.0
    }
}
