use std::sync::{Arc, OnceLock};

use stage_core::{NodeId, Rect};
use stage_text::Markup;

use crate::{CueSound, Languages, Result, Theme};

/// What all of a game's interfaces share. In a game made with `stage` it is `ctx.ui`.
#[derive(Clone, Debug, Default)]
pub struct UiState {
    /// The game's messages, and which language they are shown in.
    pub languages: Languages,
    /// The colours, fonts and images that markup can name.
    pub markup: Markup,
    /// Made when it is first needed, so that a game with no interface does without.
    theme: OnceLock<Arc<Theme>>,
    right_to_left: Option<bool>,
    pub(crate) requests: UiRequests,
    pub(crate) stats: UiStats,
    pub(crate) widgets_added: u64,
    /// For going through a tree's interfaces without allocating.
    pub(crate) roots: Vec<NodeId>,
}

impl UiState {
    /// How widgets look.
    pub fn theme(&self) -> &Theme {
        self.shared_theme()
    }

    /// Gives every interface another look. A theme with a bad number is refused, and the old one stays.
    pub fn set_theme(&mut self, theme: Theme) -> Result {
        theme.check()?;
        self.theme = Arc::new(theme).into();
        Ok(())
    }

    /// Whether layouts are mirrored, as readers of Arabic and Hebrew expect.
    pub fn is_right_to_left(&self) -> bool {
        (self.right_to_left).unwrap_or_else(|| self.languages.is_right_to_left())
    }

    /// Sets the direction of layouts. With `None`, which is the default, it follows the language.
    pub fn set_right_to_left(&mut self, right_to_left: Option<bool>) {
        self.right_to_left = right_to_left;
    }

    /// Counters for tests and telemetry.
    pub fn stats(&self) -> UiStats {
        self.stats
    }

    /// Gives `answer` what interfaces have asked for since the last call, and forgets it. A host calls
    /// this after each tick, as the runtime in `stage` does.
    pub fn answer_requests<R>(&mut self, answer: impl FnOnce(&UiRequests) -> R) -> R {
        let answered = answer(&self.requests);
        let mut cues = std::mem::take(&mut self.requests.cues);
        cues.clear();
        self.requests = UiRequests {
            cues,
            ..UiRequests::default()
        };
        answered
    }

    /// The theme's sounds for the cues that wait to be [answered](Self::answer_requests).
    pub fn requested_sounds(&self) -> impl Iterator<Item = &CueSound> {
        // A theme that is not made yet would be the default one, which has none.
        (self.requests.cues.iter()).filter_map(|&cue| self.theme.get()?.sound(cue))
    }

    /// As `clone_from`, with no allocation while the names in markup stay the same.
    #[doc(hidden)]
    pub fn copy_from(&mut self, other: &Self) {
        let Self {
            languages,
            markup,
            theme,
            right_to_left,
            requests,
            stats,
            widgets_added,
            roots: _,
        } = other;
        if self.markup.edition() != markup.edition() {
            self.markup = markup.clone();
        }
        self.theme = theme.clone();
        (self.languages, self.requests) = (languages.clone(), requests.clone());
        (self.right_to_left, self.stats, self.widgets_added) =
            (*right_to_left, *stats, *widgets_added);
    }

    /// Changes whenever a message may come out differently. It varies between runs, so never hash it.
    pub(crate) fn message_revision(&self) -> u64 {
        self.languages.revision() ^ u64::from(self.markup.edition())
    }

    pub(crate) fn shared_theme(&self) -> &Arc<Theme> {
        self.theme.get_or_init(Arc::default)
    }
}

/// What interfaces ask of the window and the mixer.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct UiRequests {
    /// The sounds to play, each listed once.
    pub cues: Vec<Cue>,
    /// Text to put on the clipboard.
    pub copy: Option<String>,
    /// Whether to fetch the clipboard's text.
    pub paste: bool,
    /// Where the caret is on the screen. It is asked for on every tick in which text is being edited.
    pub caret: Option<Rect>,
    /// How the mouse cursor should look. It is asked for on every tick in which that holds.
    pub pointer: Option<PointerShape>,
    /// Whether something moves or waits, so that a game that draws on demand needs another tick.
    pub frame: bool,
}

/// A look of the mouse cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PointerShape {
    /// Over a link.
    Hand,
    /// Over a text field.
    Text,
}

/// A moment at which an interface can make a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Cue {
    /// The player moved the focus.
    Focus,
    /// The mouse came onto a control.
    Hover,
    /// A button was pressed.
    Press,
    /// A value changed.
    Change,
    /// The player went back, or gave up a drag.
    Back,
    /// Something was picked up.
    Grab,
    /// It was dropped on a target.
    Drop,
    /// Text was typed.
    Type,
}

/// The work that interfaces have done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct UiStats {
    /// How often the size or the inside of one widget was worked out.
    pub layouts: u64,
    /// How often a widget's background was drawn anew.
    pub repaints: u64,
}
