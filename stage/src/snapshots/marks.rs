//! Where things stood that a snapshot does not copy: textures, fonts, sound and saves.

use stage_core::TextureMark;

use crate::{Context, Result};

pub(super) struct Marks {
    textures: TextureMark,
    #[cfg(feature = "text")]
    fonts: usize,
    #[cfg(feature = "sound")]
    audio: stage_audio::MixerMark,
    #[cfg(feature = "save")]
    saves: stage_save::SavesMark,
}

#[allow(unused_variables, reason = "what is done depends on the features")]
impl Marks {
    pub(super) fn of(ctx: &mut Context) -> Self {
        Self {
            textures: ctx.resources.mark(),
            #[cfg(feature = "text")]
            fonts: ctx.fonts.mark(),
            #[cfg(feature = "sound")]
            audio: ctx.audio.mark(),
            #[cfg(feature = "save")]
            saves: ctx.saves.mark(),
        }
    }

    pub(super) fn restore_textures_and_fonts(&self, ctx: &mut Context) {
        ctx.resources.restore(&self.textures);
        #[cfg(feature = "text")]
        ctx.fonts.roll_back(self.fonts);
    }

    pub(super) fn roll_back_sound(&self, ctx: &mut Context) {
        #[cfg(feature = "sound")]
        ctx.audio.roll_back(&self.audio);
    }

    pub(super) fn begin_rerun(&self, ctx: &mut Context) {
        self.roll_back_sound(ctx);
        #[cfg(feature = "save")]
        ctx.saves.roll_back(&self.saves);
        ctx.is_rerun = true;
    }

    /// Makes the sound and the saves agree with the ticks that stand.
    pub(super) fn settle(ctx: &mut Context) -> Result {
        ctx.is_rerun = false;
        #[cfg(feature = "sound")]
        ctx.audio.settle();
        #[cfg(feature = "save")]
        ctx.saves.settle()?;
        Ok(())
    }
}
