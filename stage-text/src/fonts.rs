use std::fmt::{self, Display, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use stage_core::glam::Vec2;

use crate::atlas::PAGE_SIDE;
use crate::error::guarded;
use crate::font_run::FontRun;
use crate::glyphs::Glyphs;
use crate::layout::{Layout, Typesetter};
use crate::layout_cache::LayoutCache;
use crate::library::Library;
use crate::prepare::Job;
use crate::shaper::Shaper;
use crate::style::Setting;
use crate::{Font, TextError, TextMetrics, TextStyle};

/// A handle to a font in [`Fonts`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FontId {
    owner: u32,
    pub(crate) index: u32,
}

impl fmt::Debug for FontId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "font #{}", self.index)
    }
}

/// The work that [`Fonts`] has done since it was made, and what it holds now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextStats {
    /// Strings laid out.
    pub layouts: u64,
    /// Paragraphs shaped. A text of several takes those that it can from texts still in use.
    pub paragraphs_shaped: u64,
    /// Glyphs drawn into the atlas.
    pub glyphs_rasterized: u64,
    /// Glyphs dropped from the atlas to make room.
    pub glyphs_evicted: u64,
    /// Glyphs of a frame that found no room in the atlas, and were left out or drawn from another
    /// size.
    pub glyphs_crowded_out: u64,
    /// Labels' meshes written.
    pub meshes_built: u64,
    /// Layouts in the cache now.
    pub cached_layouts: usize,
    /// The size of the atlas's textures now.
    pub atlas_bytes: usize,
}

/// A game's fonts and glyph atlas, shared by all the trees that draw from one
/// [`Resources`](stage_core::Resources).
///
/// It uses no font of the system, so text measures and looks the same everywhere. A character that
/// a style's font lacks comes from the first added font that has it, and lastly from the embedded one.
///
/// Calls take text as anything that can be displayed, so `format_args!` needs no allocation.
pub struct Fonts {
    identity: u32,
    /// Changes when what was laid out before may name the wrong glyphs.
    pub(crate) edition: u32,
    pub(crate) library: Library,
    /// The fonts from this index on were added in a future that was dropped.
    rolled_back_to: Option<usize>,
    /// Made when it is first needed.
    typesetter: Option<Box<Typesetter>>,
    pub(crate) cache: LayoutCache,
    pub(crate) glyphs: Glyphs,
    /// Pixels per logical unit in this frame.
    pub(crate) scale: Vec2,
    /// The text of the call in progress.
    pub(crate) text: String,
    /// Its runs, if it is rich. They are kept for their memory.
    pub(crate) runs: Vec<FontRun>,
    pub(crate) jobs: Vec<Job>,
    /// Text that waves or shakes was prepared for this frame.
    pub(crate) is_animated: bool,
    pub(crate) labels_reviewed: u64,
    pub(crate) meshes_built: u64,
    layouts: u64,
    paragraphs_shaped: u64,
}

impl Fonts {
    /// The longest text that can be laid out.
    pub const MAX_TEXT_BYTES: usize = 1 << 16;

    /// No added fonts, and an atlas of at most 8 pages. It allocates and reads nothing.
    pub fn new() -> Self {
        Self::with_atlas_pages(8)
    }

    /// The same with another limit on the atlas, of at least 1. A page takes 4 MiB once it is used.
    pub fn with_atlas_pages(pages: usize) -> Self {
        Self {
            identity: unique(),
            edition: unique(),
            library: Library::default(),
            rolled_back_to: None,
            typesetter: None,
            cache: LayoutCache::default(),
            glyphs: Glyphs::new(pages.max(1)),
            scale: Vec2::ONE,
            text: String::new(),
            runs: Vec::new(),
            jobs: Vec::new(),
            is_animated: false,
            labels_reviewed: 0,
            meshes_built: 0,
            layouts: 0,
            paragraphs_shaped: 0,
        }
    }

    /// Adds a font, for styles to name and as a fallback. Labels that exist keep their layout.
    pub fn font_add(&mut self, font: Font) -> FontId {
        if let Some(index) = self.added_again(&font) {
            return self.id_at(index);
        }
        self.library.added.push(font);
        (self.typesetter, self.cache) = Default::default();
        self.id_at(self.library.added.len() - 1)
    }

    /// How many fonts the game has added, as far as it knows.
    #[doc(hidden)]
    pub fn mark(&self) -> usize {
        self.rolled_back_to.unwrap_or(self.library.added.len())
    }

    /// The game has gone back to a [`mark`](Self::mark). A font that it adds again gets the handle
    /// that it had, so that running ticks again piles up no fonts.
    #[doc(hidden)]
    pub fn roll_back(&mut self, mark: usize) {
        self.rolled_back_to = Some(mark);
    }

    fn added_again(&mut self, font: &Font) -> Option<usize> {
        let from = self.rolled_back_to.take()?;
        let pictures = |font: &Font| {
            font.pictures
                .as_ref()
                .map(|it| std::sync::Arc::as_ptr(it).addr())
        };
        let is_same = |old: &Font| {
            pictures(old) == pictures(font) && (*old.bytes).as_ref() == (*font.bytes).as_ref()
        };
        let index = from + self.library.added.iter().skip(from).position(is_same)?;
        self.rolled_back_to = Some(index + 1);
        Some(index)
    }

    pub(crate) fn id_at(&self, index: usize) -> FontId {
        FontId {
            owner: self.identity,
            index: index as u32,
        }
    }

    /// Puts another font behind a handle, as when its file was edited.
    ///
    /// Every label is laid out again by the next [`refresh_labels`](Self::refresh_labels) or
    /// [`prepare`](Self::prepare) of its tree.
    pub fn font_replace(&mut self, id: FontId, font: Font) -> Result<(), TextError> {
        let index = self.resolve(id)?;
        self.replace_at(index as usize, font);
        Ok(())
    }

    pub(crate) fn replace_at(&mut self, index: usize, font: Font) {
        self.library.added[index] = font;
        (self.typesetter, self.cache) = Default::default();
        self.edition = unique();
        self.glyphs.forget();
    }

    /// Measures text as a label would show it.
    pub fn measure(
        &mut self,
        text: impl Display,
        style: &TextStyle,
    ) -> Result<TextMetrics, TextError> {
        self.take_text(text)?;
        Ok(self.layout(style.setting())?.metrics)
    }

    /// Counters for tests and telemetry.
    pub fn stats(&self) -> TextStats {
        let atlas = &self.glyphs.atlas;
        TextStats {
            layouts: self.layouts,
            paragraphs_shaped: self.paragraphs_shaped,
            glyphs_rasterized: self.glyphs.rasterized,
            glyphs_evicted: atlas.evicted,
            glyphs_crowded_out: self.glyphs.crowded_out,
            meshes_built: self.meshes_built,
            cached_layouts: self.cache.len(),
            atlas_bytes: atlas.page_count() * (PAGE_SIDE * PAGE_SIDE * 4) as usize,
        }
    }

    /// How often a label was checked for whether it needs a new layout or a new mesh. It is not in
    /// [`stats`](Self::stats), which stay the same through frames that make nothing.
    #[doc(hidden)]
    pub fn labels_reviewed(&self) -> u64 {
        self.labels_reviewed
    }

    /// Changes when a font is replaced, so that what was measured before may be wrong.
    #[doc(hidden)]
    pub fn edition(&self) -> u32 {
        self.edition
    }

    /// Writes `text` into `self.text`.
    pub(crate) fn take_text(&mut self, text: impl Display) -> Result<(), TextError> {
        self.text.clear();
        let mut writer = Bounded {
            text: &mut self.text,
            overflowed: false,
        };
        // A `Display` that fails by itself has still said all that it will.
        match write!(writer, "{text}") {
            _ if writer.overflowed => Err(TextError::TooLong),
            _ => Ok(()),
        }
    }

    /// Lays out `self.text`.
    pub(crate) fn layout(&mut self, setting: Setting) -> Result<Arc<Layout>, TextError> {
        self.layout_runs(setting, None)
    }

    /// The same with runs. Given any list of them, the layout has its geometry.
    pub(crate) fn layout_runs(
        &mut self,
        setting: Setting,
        runs: Option<&[FontRun]>,
    ) -> Result<Arc<Layout>, TextError> {
        if let Some(layout) = self.cache.get(&self.text, runs, &setting) {
            return Ok(layout);
        }
        let font = self.font_number(setting.font)?;
        let typesetter = (self.typesetter)
            .get_or_insert_with(|| Box::new(Typesetter::new(Shaper::new(self.library.all()))));
        let shaped = &mut self.paragraphs_shaped;
        let lay_out = || Layout::new(typesetter, &self.text, runs, font, &setting, shaped);
        let Some(layout) = guarded(lay_out) else {
            self.typesetter = None;
            return Err(TextError::DamagedFont);
        };
        let layout = Arc::new(layout);
        self.layouts += 1;
        let cached = self.cache.len();
        self.cache.insert(&self.text, setting, layout.clone());
        if self.cache.len() < cached {
            typesetter.cache.remove_dead();
        }
        Ok(layout)
    }

    pub(crate) fn font_number(&self, font: Option<FontId>) -> Result<u32, TextError> {
        match font {
            Some(id) => self.resolve(id),
            None => self.library.default_number().ok_or(TextError::NoFont),
        }
    }

    fn resolve(&self, id: FontId) -> Result<u32, TextError> {
        if id.owner == self.identity {
            Ok(id.index)
        } else {
            Err(TextError::UnknownFont(id))
        }
    }
}

impl Default for Fonts {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Fonts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fonts")
            .field("added", &self.library.added)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}

/// A number that no other call in this process gets. It tells handles apart, and steers nothing.
pub(crate) fn unique() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

struct Bounded<'a> {
    text: &'a mut String,
    overflowed: bool,
}

impl Write for Bounded<'_> {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        self.overflowed |= self.text.len() + more.len() > Fonts::MAX_TEXT_BYTES;
        if self.overflowed {
            return Err(fmt::Error);
        }
        self.text.push_str(more);
        Ok(())
    }
}
