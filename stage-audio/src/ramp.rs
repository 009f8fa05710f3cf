//! Values that move in straight lines, because a jump would click.

/// The time that any change takes, at least.
pub(crate) const DECLICK: f32 = 0.01;

/// The time in which a voice fades out, or back in, when a rollback finds that it should.
pub(crate) const CORRECTION: f32 = 0.05;

/// While a value moves, it is worked out this many frames apart and joined by lines.
pub(crate) const STRIDE: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ramp {
    value: f64,
    target: f64,
    seconds_left: f64,
}

impl Ramp {
    pub(crate) fn at(value: f32) -> Self {
        Self {
            value: value.into(),
            target: value.into(),
            seconds_left: 0.0,
        }
    }

    pub(crate) fn value(&self) -> f32 {
        self.value as f32
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.seconds_left > 0.0
    }

    pub(crate) fn seconds_left(&self) -> f32 {
        self.seconds_left as f32
    }

    pub(crate) fn rests_at(&self, value: f32) -> bool {
        !self.is_moving() && self.value() == value
    }

    /// Sets off from where it is. In no seconds, it jumps.
    pub(crate) fn go(&mut self, target: f32, seconds: f32) {
        (self.target, self.seconds_left) = (target.into(), seconds.into());
        self.advance(0.0);
    }

    /// As `go`, unless it is already on its way there.
    pub(crate) fn follow(&mut self, target: f32, seconds: f32) {
        if self.target != f64::from(target) {
            self.go(target, seconds);
        }
    }

    pub(crate) fn advance(&mut self, seconds: f64) {
        if seconds < self.seconds_left {
            self.value += (self.target - self.value) * seconds / self.seconds_left;
            self.seconds_left -= seconds;
        } else {
            (self.value, self.seconds_left) = (self.target, 0.0);
        }
    }
}

/// What the game has asked of a volume. The mixer may see only the last of several versions, so
/// this keeps both the last `set` and a fade that followed it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct VolumeOrder {
    sets: u64,
    set_to: f32,
    /// Whether nothing could be heard at the last `set`, so that it needs no ramp.
    unheard: bool,
    fades: u64,
    fade: Option<(f32, f32)>,
}

impl VolumeOrder {
    pub(crate) fn new(volume: f32) -> Self {
        Self {
            sets: 0,
            set_to: volume,
            unheard: true,
            fades: 0,
            fade: None,
        }
    }

    pub(crate) fn target(&self) -> f32 {
        self.fade.map_or(self.set_to, |(target, _)| target)
    }

    pub(crate) fn set(&mut self, volume: f32, unheard: bool) {
        (self.sets, self.set_to, self.unheard, self.fade) = (self.sets + 1, volume, unheard, None);
    }

    pub(crate) fn fade(&mut self, volume: f32, seconds: f32) {
        (self.fades, self.fade) = (self.fades + 1, Some((volume, seconds.max(DECLICK))));
    }
}

/// A volume that carries out its orders.
#[derive(Debug)]
pub(crate) struct Volume {
    ramp: Ramp,
    order: VolumeOrder,
    /// A fade that waits for the ramp of a `set` to end.
    queued: Option<(f32, f32)>,
}

impl Volume {
    pub(crate) fn new(order: VolumeOrder) -> Self {
        Self {
            ramp: Ramp::at(order.set_to),
            order,
            queued: order.fade,
        }
    }

    pub(crate) fn obey(&mut self, order: VolumeOrder, unheard: bool) {
        if order.sets != self.order.sets {
            let seconds = if unheard || order.unheard {
                0.0
            } else {
                DECLICK
            };
            self.ramp.go(order.set_to, seconds);
            self.queued = order.fade;
        } else if let Some((target, seconds)) = order.fade.filter(|_| order != self.order) {
            self.ramp.go(target, seconds);
            self.queued = None;
        }
        self.order = order;
    }

    pub(crate) fn value(&self) -> f32 {
        self.ramp.value()
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.ramp.is_moving() || self.queued.is_some()
    }

    pub(crate) fn advance(&mut self, seconds: f64) {
        let spare = seconds - self.ramp.seconds_left;
        self.ramp.advance(seconds);
        if let Some((target, fade)) = self.queued.take_if(|_| spare >= 0.0) {
            self.ramp.go(target, fade);
            self.ramp.advance(spare);
        }
    }
}
