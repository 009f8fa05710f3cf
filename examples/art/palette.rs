//! Each material is four tones, from shadow to highlight.

pub(crate) type Ramp = [u32; 4];

pub(crate) const INK: u32 = 0x141726;

pub(crate) const IRON: Ramp = [0x232a40, 0x343f5c, 0x4a5878, 0x6b7ca0];
pub(crate) const PEARL: Ramp = [0x6f7fa6, 0xa3b2d1, 0xd6e0f0, 0xffffff];
pub(crate) const EMBER: Ramp = [0x8a2d3b, 0xc94a3a, 0xf0743e, 0xffb072];
pub(crate) const GOLD: Ramp = [0x9c5a2b, 0xd8922f, 0xf7c548, 0xfff1a8];
pub(crate) const GLASS: Ramp = [0x174a70, 0x1f7fa6, 0x3fc1d6, 0xc2fbf5];
pub(crate) const LEAF: Ramp = [0x1c4a45, 0x2a7350, 0x48a356, 0x94d16a];
pub(crate) const BARK: Ramp = [0x3f2632, 0x63393a, 0x8a5543, 0xb57c56];
pub(crate) const ROSE: Ramp = [0x6e2a63, 0xb04180, 0xe8699c, 0xffb8cf];
