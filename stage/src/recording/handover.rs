//! Gives a resumed game back to its player.
//!
//! Whatever the game must learn here reaches it as an event, so a new recording holds that too.

use stage_core::glam::UVec2;
use stage_host::WindowSize;
use stage_input::{Event, Key, KeyScript};

use crate::runtime::session::Session;
use crate::{App, Context, Controller, Result};

/// What is kept from the game while the recording plays.
pub(super) struct Handover {
    keys: Option<KeyScript>,
    /// Whether the game wants its assets reloaded.
    reloading: bool,
    #[cfg(feature = "save")]
    saves: stage_save::Saves,
}

impl Handover {
    /// Comes before the recording sets the app up.
    pub(super) fn take_from(app: &mut App) -> Self {
        Self {
            keys: app.settings.keys.take(),
            reloading: false,
            #[cfg(feature = "save")]
            saves: crate::services::saves(app),
        }
    }

    /// Comes between the game's hooks, in which it may choose other saves or turn reloading on.
    pub(super) fn follow_game(&mut self, ctx: &mut Context) -> Result {
        self.reloading |= ctx.assets.is_reloading();
        ctx.assets.set_reloading(false);
        #[cfg(feature = "save")]
        if ctx.saves.folder().is_some() {
            let copy = stage_save::Saves::from_snapshot(ctx.saves.snapshot()?);
            self.saves = std::mem::replace(&mut ctx.saves, copy);
        }
        Ok(())
    }
}

impl<G: Controller> Session<G> {
    pub(super) fn hand_over(&mut self, handover: Handover) {
        let Some(mut recordings) = self.recordings.take() else {
            return;
        };
        let resized = (recordings.player.take()).is_some_and(|player| player.length.was_resized);
        self.recordings = recordings.recorder.is_some().then_some(recordings);

        let ctx = &mut self.ctx;
        ctx.checks_version_1 = false;
        #[cfg(feature = "save")]
        {
            let resumed = std::mem::replace(&mut ctx.saves, handover.saves).snapshot();
            if let (Ok(real), Ok(resumed)) = (ctx.saves.snapshot(), resumed)
                && real
                    .iter()
                    .any(|(slot, bytes)| resumed.get(slot) != Some(bytes))
                && !ctx.settings.under_dev_tool
            {
                crate::warn(
                    "the saves are not as the resumed run left them, and playing on may write over them",
                );
            }
        }
        ctx.assets.set_reloading(handover.reloading);
        if let Some(copied) = ctx.window.drop_passing_requests() {
            self.clipboard = copied;
        }
        let scripted = (handover.keys.as_ref()).map(|script| held_through(script, self.ticks));
        release_controls(ctx, &scripted.unwrap_or_default());
        ctx.settings.keys = handover.keys;
        take_over_window(ctx, resized);
    }
}

/// The keys that a script pressed before `tick`, and still holds in it.
fn held_through(script: &KeyScript, tick: u64) -> Vec<Key> {
    let mut held = Vec::new();
    for earlier in 0..=tick {
        for event in script.events(earlier) {
            match event {
                Event::KeyDown(key) if earlier < tick => held.push(key),
                Event::KeyUp(key) => held.retain(|&other| other != key),
                _ => {}
            }
        }
    }
    held
}

/// Lets go of all that the recording held, as no device will, and holds `scripted` instead.
fn release_controls(ctx: &mut Context, scripted: &[Key]) {
    // Losing the focus lists the releases. The game does not get that event, as it might pause.
    let mut input = ctx.input.clone();
    input.begin_tick();
    let has_focus = input.focused();
    let mut presses = scripted.to_vec();
    input.push(Event::FocusLost);
    input.begin_tick();
    for event in input.events() {
        match event {
            Event::FocusLost => {}
            Event::KeyUp(key) if scripted.contains(key) => presses.retain(|other| other != key),
            Event::MouseUp(_) => {
                // A button that came up over a node would click it.
                ctx.input.push(Event::MouseLeave);
                ctx.input.push(event.clone());
            }
            _ => ctx.input.push(event.clone()),
        }
    }
    if !has_focus {
        ctx.input.push(Event::FocusGained);
    }
    (presses.into_iter()).for_each(|key| ctx.input.push(Event::KeyDown(key)));
}

/// `resized` says that the recorded window did not keep the size that it opened with.
fn take_over_window(ctx: &mut Context, resized: bool) {
    let display = &mut ctx.display;
    let (recorded, seen) = (display.recorded_surface.take(), display.surface);
    let is_yet_to_open = seen == display.fixed_surface && !ctx.settings.headless;
    display.surface = seen.or(recorded);
    let is_usable = |&size: &UVec2| WindowSize::Pixels(size).check().is_ok();
    display.resumed_window =
        recorded.filter(|size| resized && !ctx.window.is_fullscreen() && is_usable(size));
    ctx.fit();
    if ctx.display.surface != recorded {
        ctx.input.push(Event::Resized(ctx.size()));
    }
    // A host tells of its scale only if that is not 1.
    if is_yet_to_open && ctx.window.dpi_scale() != 1.0 {
        ctx.input.push(Event::ScaleChanged(1.0));
    }
}
