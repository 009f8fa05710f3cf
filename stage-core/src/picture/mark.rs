//! Which of the game's own textures exist, so that a restore can bring one back or take it away.

use std::num::NonZeroU32;
use std::sync::Arc;

use crate::{Resources, TextureData};

type Slot = Option<(NonZeroU32, TextureData)>;

/// The index of a texture. Every mark that has the texture holds a clone, so the count of those tells
/// whether it can still come back.
type Claim = Arc<u32>;

/// The set of textures that a [`Resources`] had at one moment. It copies no pixels.
///
/// While it lives, a texture of that set which is removed is only set aside.
#[derive(Clone, Debug, Default)]
pub struct TextureMark(Arc<[Claim]>);

#[derive(Debug, Default)]
pub(super) struct OwnTextures {
    /// By index.
    live: Vec<Option<Claim>>,
    /// Removed, and claimed by a mark. Their indices are not given out again.
    aside: Vec<(Claim, Slot)>,
    /// The mark of `live`, until that changes.
    current: Option<TextureMark>,
}

impl OwnTextures {
    pub(super) fn add(&mut self, index: u32) {
        let at = index as usize;
        self.live.resize(self.live.len().max(at + 1), None);
        (self.live[at], self.current) = (Some(Arc::new(index)), None);
    }

    /// Keeps a removed texture if a mark has it, and returns whether one does.
    pub(super) fn set_aside(&mut self, index: u32, slot: Slot) -> bool {
        let Some(claim) = self.live.get_mut(index as usize).and_then(Option::take) else {
            return false;
        };
        self.current = None;
        let is_claimed = Arc::strong_count(&claim) > 1;
        if is_claimed {
            self.aside.push((claim, slot));
        }
        is_claimed
    }

    pub(super) fn aside_count(&self) -> usize {
        self.aside.len()
    }
}

/// Snapshots.
impl Resources {
    /// Notes which textures there are now, to [`restore`](Self::restore) later.
    ///
    /// ```
    /// use stage_core::glam::uvec2;
    /// use stage_core::{Color, Filter, Image, Resources};
    ///
    /// let mut resources = Resources::new();
    /// let texture = resources.texture_add(Image::filled(uvec2(8, 8), Color::RED)?, Filter::Nearest);
    /// let mark = resources.mark();
    /// resources.texture_remove(texture)?;
    /// resources.restore(&mark);
    /// assert!(resources.texture(texture).is_ok());
    /// # Ok::<(), stage_core::ResourceError>(())
    /// ```
    pub fn mark(&mut self) -> TextureMark {
        self.free_unclaimed();
        let OwnTextures { live, current, .. } = &mut self.own;
        let of_live = || TextureMark(live.iter().flatten().cloned().collect());
        current.get_or_insert_with(of_live).clone()
    }

    /// Brings back the textures that were removed since a mark, and removes those that were added.
    ///
    /// Their pixels stay as they were last written. Textures of loaded assets and of fonts are left
    /// alone.
    pub fn restore(&mut self, mark: &TextureMark) {
        if (self.own.current.as_ref()).is_some_and(|current| Arc::ptr_eq(&current.0, &mark.0)) {
            return;
        }
        // A mark lists its textures by index.
        let is_marked = |claim: &Claim| {
            let found = mark.0.binary_search(claim);
            found.is_ok_and(|at| Arc::ptr_eq(&mark.0[at], claim))
        };
        let own = &mut self.own;
        for (live, slot) in own.live.iter_mut().zip(&mut self.slots) {
            if let Some(claim) = live.take_if(|claim| !is_marked(claim)) {
                own.aside.push((claim, slot.take()));
            }
        }
        for (claim, slot) in own.aside.extract_if(.., |(claim, _)| is_marked(claim)) {
            let index = *claim as usize;
            (own.live[index], self.slots[index]) = (Some(claim), slot);
        }
        own.current = None;
        self.free_unclaimed();
    }

    /// Frees the removed textures that no mark can bring back any more. Marking and restoring do
    /// this too.
    #[doc(hidden)]
    pub fn free_unclaimed(&mut self) {
        self.own.aside.retain(|(claim, _)| {
            let is_claimed = Arc::strong_count(claim) > 1;
            if !is_claimed {
                self.free.push(**claim);
            }
            is_claimed
        });
    }
}
