//! The fields of a context that are the game's state.

use std::mem::swap;

use stage_core::glam::{UVec2, Vec2};
use stage_core::{Color, Rng, Stage, StageSnapshot, StateHasher};
use stage_host::WindowControl;
use stage_input::Input;
use stage_loop::TickTime;
use stage_scene::{AnyValue, SceneRequests, copy_list};

use crate::context::Requests;
use crate::{Context, Error, Result};

pub(super) struct SavedContext {
    stage: StageSnapshot,
    pub(super) fields: Fields,
}

/// Those that a copy holds in the type that the context has.
pub(super) struct Fields {
    pub(super) input: Input,
    window: WindowControl,
    shared: Vec<AnyValue>,
    #[cfg(feature = "ui")]
    ui: stage_ui::UiState,
    values: Values,
}

/// Those that are cloned with no allocation.
#[derive(Clone)]
struct Values {
    rng: Rng,
    hasher: StateHasher,
    tick: TickTime,
    requests: Requests,
    missed_input: Option<Option<Vec2>>,
    size: UVec2,
    background: Color,
    #[cfg(feature = "ui")]
    ui_borrowed: crate::ui::wiring::Borrowed,
    /// With these, files that were edited since the snapshot are used again after a restore.
    #[cfg(all(feature = "ui", feature = "ron"))]
    themes: u64,
    #[cfg(feature = "fluent")]
    languages: u64,
}

impl Values {
    fn of(ctx: &Context) -> Self {
        Self {
            rng: ctx.rng.clone(),
            hasher: ctx.hasher.clone(),
            tick: ctx.tick,
            requests: ctx.requests,
            missed_input: ctx.missed_input,
            size: ctx.display.size,
            background: ctx.display.background,
            #[cfg(feature = "ui")]
            ui_borrowed: ctx.ui_borrowed.clone(),
            #[cfg(all(feature = "ui", feature = "ron"))]
            themes: ctx.theme_files.revision(),
            #[cfg(feature = "fluent")]
            languages: ctx.language_files.reloads,
        }
    }

    fn put_into(self, ctx: &mut Context) {
        (ctx.rng, ctx.hasher, ctx.tick) = (self.rng, self.hasher, self.tick);
        (ctx.requests, ctx.missed_input) = (self.requests, self.missed_input);
        (ctx.display.size, ctx.display.background) = (self.size, self.background);
        #[cfg(feature = "ui")]
        {
            ctx.ui_borrowed = self.ui_borrowed;
        }
        #[cfg(all(feature = "ui", feature = "ron"))]
        ctx.theme_files.catch_up_from(self.themes);
        #[cfg(feature = "fluent")]
        {
            ctx.language_files.reloads = self.languages;
        }
        // The window has whatever size it has now.
        ctx.fit();
    }
}

impl Fields {
    fn empty(ctx: &Context) -> Self {
        Self {
            input: Input::new(),
            window: WindowControl::default(),
            shared: Vec::new(),
            #[cfg(feature = "ui")]
            ui: Default::default(),
            values: Values::of(ctx),
        }
    }
}

impl SavedContext {
    pub(super) fn empty(ctx: &Context) -> Self {
        Self {
            stage: StageSnapshot::default(),
            fields: Fields::empty(ctx),
        }
    }

    pub(super) fn save(&mut self, ctx: &Context) -> Result {
        let own = &mut self.fields;
        copy_shared(&mut own.shared, &ctx.shared.values)?;
        ctx.stage.snapshot_into(&mut self.stage);
        own.input.clone_from(&ctx.input);
        own.window.copy_wanted(&ctx.window);
        #[cfg(feature = "ui")]
        own.ui.copy_from(&ctx.ui);
        own.values = Values::of(ctx);
        Ok(())
    }

    pub(super) fn restore(&self, ctx: &mut Context) -> Result {
        let own = &self.fields;
        copy_shared(&mut ctx.shared.values, &own.shared)?;
        ctx.stage.restore(&self.stage);
        ctx.input.clone_from(&own.input);
        ctx.window.copy_wanted(&own.window);
        #[cfg(feature = "ui")]
        ctx.ui.copy_from(&own.ui);
        own.values.clone().put_into(ctx);
        Ok(())
    }
}

fn copy_shared(list: &mut Vec<AnyValue>, source: &[AnyValue]) -> Result {
    copy_list(list, source, |value, spare| {
        value.try_clone(spare).ok_or_else(|| {
            Error::new(format_args!(
                "a snapshot cannot copy the shared value {}: use `insert_cloneable`, or `insert_persistent` to leave it out",
                value.name
            ))
        })
    })
}

/// The state of a second run, which takes turns with the first in one context.
pub(super) struct SecondContext {
    stage: Stage,
    scenes: SceneRequests<Context>,
    fields: Fields,
}

impl SecondContext {
    pub(super) fn empty(ctx: &Context) -> Self {
        Self {
            stage: Stage::new(),
            scenes: SceneRequests::new(),
            fields: Fields::empty(ctx),
        }
    }

    /// Whatever holds memory is moved, so the run that steps aside is not copied.
    pub(super) fn swap(&mut self, ctx: &mut Context) {
        let own = &mut self.fields;
        swap(&mut self.stage, &mut ctx.stage);
        swap(&mut self.scenes, &mut ctx.scenes);
        swap(&mut own.input, &mut ctx.input);
        swap(&mut own.window, &mut ctx.window);
        swap(&mut own.shared, &mut ctx.shared.values);
        #[cfg(feature = "ui")]
        swap(&mut own.ui, &mut ctx.ui);
        std::mem::replace(&mut own.values, Values::of(ctx)).put_into(ctx);
    }
}
