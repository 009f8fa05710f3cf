//! The one list of what other crates do to a tree around each tick and before each frame.
//!
//! A crate joins with an entry in [`SUBSYSTEMS`]. Every function works on `ctx.stage`.

use stage_core::Stage;

use crate::{Context, Result};

struct Subsystem {
    /// Before the tree keeps its poses for a tick, or for a frame while time is stopped.
    before_tick: fn(&mut Context),
    /// After the tree's own clocks and cameras have moved on by this delta.
    after_tick: fn(&mut Context, f32),
    /// After the last hook that could change the tree, also while time is stopped and in a scene that
    /// has just entered.
    after_hooks: fn(&mut Context),
    /// Before the tree is drawn. It must change nothing that a tick can observe.
    before_frame: fn(&mut Context, FrameSettings) -> Result,
}

/// How a tree is about to be drawn.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "which fields are read depends on the features")]
pub(crate) struct FrameSettings {
    pub(crate) alpha: f32,
    pub(crate) pixels_per_unit: f32,
}

/// They run in this order, so the hashes in recordings depend on it.
const SUBSYSTEMS: &[Subsystem] = &[
    #[cfg(feature = "fluent")]
    Subsystem {
        before_tick: stage_ui::refresh_label_messages,
        after_tick: |_, _| {},
        after_hooks: stage_ui::refresh_label_messages,
        before_frame: |_, _| Ok(()),
    },
    #[cfg(feature = "ui")]
    Subsystem {
        before_tick: stage_ui::refresh_interfaces,
        after_tick: |ctx, _| stage_ui::refresh_interfaces(ctx),
        after_hooks: stage_ui::refresh_interfaces,
        before_frame: |_, _| Ok(()),
    },
    #[cfg(feature = "paint")]
    Subsystem {
        before_tick: |_| {},
        after_tick: |ctx, dt| {
            stage_paint::advance_particles(&mut ctx.stage, dt);
            stage_paint::refresh_patches(&mut ctx.stage);
        },
        after_hooks: |_| {},
        before_frame: |ctx, frame| {
            stage_paint::refresh_visible_particles(&mut ctx.stage, frame.alpha);
            stage_paint::refresh_paint(&mut ctx.stage, frame.pixels_per_unit);
            Ok(())
        },
    },
    #[cfg(feature = "level")]
    Subsystem {
        before_tick: |_| {},
        after_tick: |ctx, dt| stage_level::advance_levels(&mut ctx.stage, dt),
        after_hooks: |_| {},
        before_frame: |ctx, frame| {
            stage_level::refresh_levels(&mut ctx.stage, frame.alpha);
            Ok(())
        },
    },
    #[cfg(feature = "text")]
    Subsystem {
        // A label that cannot be laid out is reported when it is drawn.
        before_tick: |ctx| _ = ctx.fonts.refresh_labels(&mut ctx.stage),
        after_tick: |_, _| {},
        after_hooks: |_| {},
        before_frame: |ctx, _| {
            let prepared = ctx.fonts.prepare(&mut ctx.stage, &mut ctx.resources);
            if ctx.fonts.is_animated() && ctx.settings.window.draw_on_demand && !ctx.is_halted() {
                ctx.request_frame();
            }
            crate::ui::despite_full_atlas(prepared)
        },
    },
];

pub(crate) fn before_tick(ctx: &mut Context) {
    for subsystem in SUBSYSTEMS {
        (subsystem.before_tick)(ctx);
    }
}

/// Between the tree's tweens and its cameras. A body then keeps up with a lift that a tween moves, and
/// a camera with the body that it follows.
#[allow(unused_variables, reason = "what is done depends on the features")]
pub(crate) fn before_cameras(stage: &mut Stage, dt: f32) {
    #[cfg(feature = "physics")]
    if stage_physics::step_physics(stage, dt).is_err() {
        use stage_physics::StagePhysics;
        stage.physics().errors().iter().for_each(crate::warn);
    }
}

pub(crate) fn after_tick(ctx: &mut Context, dt: f32) {
    for subsystem in SUBSYSTEMS {
        (subsystem.after_tick)(ctx, dt);
    }
}

pub(crate) fn after_hooks(ctx: &mut Context) {
    for subsystem in SUBSYSTEMS {
        (subsystem.after_hooks)(ctx);
    }
}

pub(crate) fn before_frame(ctx: &mut Context, frame: FrameSettings) -> Result {
    let mut subsystems = SUBSYSTEMS.iter();
    subsystems.try_for_each(|subsystem| (subsystem.before_frame)(ctx, frame))
}
