//! How a place in the world sounds from the camera.

/// A sound at the edge of the view is still a little in the far ear.
const WIDEST_PAN: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Listener {
    pub(crate) center: [f32; 2],
    pub(crate) half_width: f32,
}

impl Default for Listener {
    fn default() -> Self {
        Self::EVERYWHERE
    }
}

impl Listener {
    /// Hears everything as if it were at the centre.
    pub(crate) const EVERYWHERE: Self = Self {
        center: [0.0; 2],
        half_width: f32::INFINITY,
    };

    /// The pan and the volume of a sound at `position`.
    pub(crate) fn hear(self, position: [f32; 2], reach: f32) -> (f32, f32) {
        let [x, y] = [0, 1].map(|axis| {
            (f64::from(position[axis]) - f64::from(self.center[axis])) / f64::from(self.half_width)
        });
        let distance = (x * x + y * y).sqrt() / f64::from(reach);
        let left_to_go = ((1.0 - distance) * 1.5).clamp(0.0, 1.0);
        (
            (x.clamp(-1.0, 1.0) * WIDEST_PAN) as f32,
            (left_to_go * left_to_go) as f32,
        )
    }
}
