use crate::Result;
use crate::error::check_length;

/// What a [`Theme`](crate::Theme) plays for a [`Cue`](crate::Cue).
///
/// It only names the file. The runtime of `stage` loads it as an asset and plays it on the bus for
/// effects, so it follows edits to that file.
///
/// ```
/// use stage_ui::{Cue, CueSound, Theme};
///
/// let mut click = CueSound::new("sounds/click.wav");
/// click.volume = 0.5;
/// Theme::default().set_sound(Cue::Press, Some(click));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CueSound {
    /// The path of the file among the game's assets.
    pub path: String,
    /// What its samples are multiplied by. 1 by default.
    pub volume: f32,
    /// Its speed, where 2 is an octave up. 1 by default.
    pub pitch: f32,
}

impl CueSound {
    /// The file at `path`, played as it is.
    pub fn new(path: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            volume: 1.0,
            pitch: 1.0,
        }
    }

    pub(super) fn check(&self) -> Result {
        check_length("the volume of a sound", self.volume)?;
        check_length("the pitch of a sound", self.pitch)
    }
}
