//! How widgets look.

#[cfg(feature = "ron")]
mod file;
mod look;
mod palette;
mod sound;
mod standard;

use std::collections::BTreeMap;
use std::sync::Arc;

use stage_core::glam::Vec2;
use stage_text::{FontId, TextStyle};

#[cfg(feature = "ron")]
pub use self::file::ThemeFile;
pub use self::look::{Figure, Look};
pub use self::palette::Palette;
pub use self::sound::CueSound;
use crate::error::{check_finite, check_length};
use crate::{Cue, Edges, NonExhaustive, Result, UiError};

/// How widgets look: a style for text, and a [`Class`] for each kind of widget and each of its parts.
///
/// Start from the default one or from a [`Palette`], and change what you need. A theme can also be a
/// file of RON, which `ctx.theme_load` reads in a game made with `stage`.
///
/// ```
/// use stage_core::Color;
/// use stage_ui::{Theme, UiState};
///
/// let mut theme = Theme::default();
/// let mut danger = theme.class("button").cloned().unwrap_or_default();
/// danger.normal.fill = Color::hex(0xa03030);
/// theme.set_class("danger", danger);
/// UiState::default().set_theme(theme)?;
/// # Ok::<(), stage_ui::UiError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    /// The style of text, unless a class or a widget says otherwise.
    pub text: TextStyle,
    /// How many seconds the mouse or the focus rests on a widget before its tooltip shows.
    pub tooltip_delay: f32,
    classes: BTreeMap<String, Arc<Class>>,
    sounds: BTreeMap<Cue, CueSound>,
    palette: Palette,
    path: Option<String>,
}

impl Default for Theme {
    fn default() -> Self {
        Self::new(&Palette::default())
    }
}

impl Theme {
    /// The standard classes in these colours, with no sounds.
    pub fn new(palette: &Palette) -> Self {
        let mut theme = Self {
            text: TextStyle::sized(16.0).colored(palette.text),
            tooltip_delay: 0.5,
            classes: BTreeMap::new(),
            sounds: BTreeMap::new(),
            palette: palette.clone(),
            path: None,
        };
        standard::add_classes(&mut theme, palette);
        theme
    }

    /// The colours that it was made from, for whatever a game draws to match it.
    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// The file among the game's assets that it was read from, if any.
    pub fn path(&self) -> Option<&str> {
        self.path.as_deref()
    }

    /// What it plays for a cue.
    pub fn sound(&self, cue: Cue) -> Option<&CueSound> {
        self.sounds.get(&cue)
    }

    /// Gives a cue a sound, or silences it. Only the [shared](crate::UiState::set_theme) theme's
    /// sounds are played.
    pub fn set_sound(&mut self, cue: Cue, sound: Option<CueSound>) {
        match sound {
            Some(sound) => self.sounds.insert(cue, sound),
            None => self.sounds.remove(&cue),
        };
    }

    /// The class of this name.
    pub fn class(&self, name: &str) -> Option<&Class> {
        self.classes.get(name).map(Arc::as_ref)
    }

    /// The class of this name, to change. It is made, with no looks, if there is none.
    pub fn class_mut(&mut self, name: &str) -> &mut Class {
        Arc::make_mut(self.classes.entry(name.into()).or_default())
    }

    /// Adds a class, or replaces one.
    pub fn set_class(&mut self, name: &str, class: Class) {
        self.classes.insert(name.into(), class.into());
    }

    /// The name of each class, in alphabetical order.
    pub fn class_names(&self) -> impl Iterator<Item = &str> {
        self.classes.keys().map(String::as_str)
    }

    pub(crate) fn shared_class(&self, name: &str) -> Option<&Arc<Class>> {
        self.classes.get(name)
    }

    pub(crate) fn check(&self) -> Result {
        check_length("the size of text", self.text.size)?;
        check_length("the delay of tooltips", self.tooltip_delay)?;
        if let Some(outline) = &self.text.outline {
            check_length("the width of an outline", outline.width)?;
        }
        if let Some(shadow) = &self.text.shadow {
            check_finite("the offset of a shadow", shadow.offset.element_sum())?;
        }
        self.sounds.values().try_for_each(CueSound::check)?;
        self.classes.iter().try_for_each(|(name, class)| {
            (class.check()).map_err(|cause| UiError::InClass(name.clone(), cause.into()))
        })
    }
}

/// The looks and the spacing of one kind of widget. A state with no look has the normal one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Class {
    /// At rest.
    pub normal: Look,
    /// Under the mouse.
    pub hovered: Option<Look>,
    /// Held down, or being carried.
    pub pressed: Option<Look>,
    /// With the focus, or as the target of a drag.
    pub focused: Option<Look>,
    /// Taking no input.
    pub disabled: Option<Look>,
    /// The room between its edges and its content.
    pub padding: Edges,
    /// The room between its children.
    pub gap: f32,
    /// It is never smaller, unless the widget has a size of its own.
    pub min_size: Vec2,
    /// The font of the text in it.
    pub font: Option<FontId>,
    /// The size of the text in it.
    pub text_size: Option<f32>,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

/// Which of its class's looks a widget shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum State {
    #[default]
    Normal,
    Hovered,
    Pressed,
    Focused,
    Disabled,
}

impl Class {
    pub(crate) fn look(&self, state: State) -> &Look {
        let own = match state {
            State::Normal => &None,
            State::Hovered => &self.hovered,
            State::Pressed => &self.pressed,
            State::Focused => &self.focused,
            State::Disabled => &self.disabled,
        };
        own.as_ref().unwrap_or(&self.normal)
    }

    fn check(&self) -> Result {
        self.padding.check("padding")?;
        check_length("a gap", self.gap)?;
        check_length("a width", self.min_size.x)?;
        check_length("a height", self.min_size.y)?;
        check_length("the size of text", self.text_size.unwrap_or_default())?;
        let others = [&self.hovered, &self.pressed, &self.focused, &self.disabled];
        let mut looks = others.into_iter().flatten().chain([&self.normal]);
        looks.try_for_each(Look::check)
    }
}
