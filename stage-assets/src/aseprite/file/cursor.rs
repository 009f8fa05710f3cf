//! The format's little-endian values, read from a slice.

use stage_core::glam::{IVec2, UVec2, ivec2, uvec2};

use crate::Cause;

pub(super) struct Cursor<'a>(pub(super) &'a [u8]);

impl<'a> Cursor<'a> {
    pub(super) fn take(&mut self, count: usize) -> Result<&'a [u8], Cause> {
        self.0.split_off(..count).ok_or_else(cut_off)
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N], Cause> {
        self.take(N)?.try_into().map_err(|_| cut_off())
    }

    pub(super) fn byte(&mut self) -> Result<u8, Cause> {
        self.array().map(u8::from_le_bytes)
    }

    pub(super) fn word(&mut self) -> Result<u16, Cause> {
        self.array().map(u16::from_le_bytes)
    }

    pub(super) fn short(&mut self) -> Result<i16, Cause> {
        self.array().map(i16::from_le_bytes)
    }

    pub(super) fn dword(&mut self) -> Result<u32, Cause> {
        self.array().map(u32::from_le_bytes)
    }

    pub(super) fn long(&mut self) -> Result<i32, Cause> {
        self.array().map(i32::from_le_bytes)
    }

    /// Two words.
    pub(super) fn size(&mut self) -> Result<UVec2, Cause> {
        Ok(uvec2(self.word()?.into(), self.word()?.into()))
    }

    /// Two longs.
    pub(super) fn point(&mut self) -> Result<IVec2, Cause> {
        Ok(ivec2(self.long()?, self.long()?))
    }

    /// Old versions wrote names in the system's encoding, which is no reason to refuse the art.
    pub(super) fn string(&mut self) -> Result<String, Cause> {
        let length = self.word()?.into();
        Ok(String::from_utf8_lossy(self.take(length)?).into_owned())
    }

    /// The inside of a frame or a chunk, whose length comes first and counts itself.
    pub(super) fn block(&mut self) -> Result<Self, Cause> {
        let length = (self.dword()? as usize).checked_sub(4);
        Ok(Self(self.take(length.ok_or_else(cut_off)?)?))
    }
}

fn cut_off() -> Cause {
    Cause::Invalid("it is cut off".into())
}

/// Says where in the file a fault lies.
pub(super) fn within(place: impl Fn() -> String) -> impl Fn(Cause) -> Cause {
    move |cause| match cause {
        Cause::Invalid(fault) => Cause::Invalid(format!("{}: {fault}", place())),
        cause => cause,
    }
}
