use crate::palette::{BARK, EMBER, GLASS, IRON, LEAF, PEARL, ROSE, Ramp};

/// The materials of one cavern.
pub(super) struct Theme {
    pub(super) name: &'static str,
    pub(super) rock: Ramp,
    /// What lies on top of the rock.
    pub(super) crust: Ramp,
    pub(super) plant: Ramp,
    pub(super) crystal: Ramp,
    pub(super) cap: Ramp,
    /// The tints of the haze, the far ledges and the near ones.
    pub(super) air: [u32; 3],
}

pub(super) const THEMES: [Theme; 3] = [
    Theme {
        name: "moss",
        rock: IRON,
        crust: LEAF,
        plant: LEAF,
        crystal: GLASS,
        cap: ROSE,
        air: [0x2f7378, 0x245562, 0x1c3c4e],
    },
    Theme {
        name: "glass",
        rock: [0x26224a, 0x3a336e, 0x544c96, 0x7f78c0],
        crust: PEARL,
        plant: GLASS,
        crystal: ROSE,
        cap: GLASS,
        air: [0x3f5aa0, 0x30407c, 0x262e5c],
    },
    Theme {
        name: "ember",
        rock: [0x2c1c2c, BARK[0], BARK[1], BARK[2]],
        crust: EMBER,
        plant: BARK,
        crystal: LEAF,
        cap: GLASS,
        air: [0x7a3440, 0x58283c, 0x3e2034],
    },
];
