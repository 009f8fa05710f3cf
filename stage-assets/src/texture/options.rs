use stage_core::Filter;

use crate::limits::NonExhaustive;

/// How images become textures. The images that an asset needs inherit its options.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct TextureOptions {
    /// How to sample it. By default, as [`Assets::set_filter`](crate::Assets::set_filter) says.
    pub filter: Option<Filter>,
    /// Puts an image of up to 256 pixels a side on a page with others, so that they draw in one
    /// batch. An image with a mask keeps its own texture.
    pub pack: bool,
    /// Gives it a hit mask that catches the pointer where alpha is at least this.
    pub mask: Option<u8>,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl TextureOptions {
    /// One spelling for options that give the same texture.
    pub(crate) fn settled(&self, filter: Filter) -> Self {
        Self {
            filter: self.filter.or(Some(filter)),
            pack: self.pack && self.mask.is_none(),
            ..self.clone()
        }
    }
}
