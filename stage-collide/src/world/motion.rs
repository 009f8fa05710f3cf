//! How colliders have moved in this tick, for the characters that they carry and push.

use stage_core::{StateHash, StateHasher};

use super::{Body, Collider, ColliderId, CollisionWorld};

#[derive(Clone, Debug, Default)]
pub(super) struct Motion {
    steps: u64,
    /// By layer: no point of a solid collider is further than this from its `previous` place, along either axis.
    greatest: [f32; 32],
}

impl Motion {
    /// Must follow each change to a collider's transform or layers.
    #[inline]
    pub(super) fn note(&mut self, body: &Body) {
        let (then, now) = (body.previous, body.collider.transform);
        let mut travel = (now.translation - then.translation).abs().max_element();
        if now.matrix2 != then.matrix2 {
            let shape = body.collider.shape.bounds();
            let turn = (now.matrix2 - then.matrix2).abs();
            travel += (turn * shape.min.abs().max(shape.max.abs())).max_element();
        }
        let mut layers = if body.collider.sensor {
            0
        } else {
            body.collider.layers
        };
        while layers != 0 {
            let greatest = &mut self.greatest[layers.trailing_zeros() as usize];
            *greatest = greatest.max(travel);
            layers &= layers - 1;
        }
    }
}

impl StateHash for Motion {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&self.steps);
    }
}

impl CollisionWorld {
    /// From here on, motion is measured from where the colliders are now.
    pub(super) fn forget_motion(&mut self) {
        self.motion = Motion {
            steps: self.motion.steps + 1,
            ..Motion::default()
        };
        for body in self.slots.iter_mut().filter_map(|slot| slot.body.as_mut()) {
            body.previous = body.collider.transform;
        }
    }

    pub(crate) fn steps(&self) -> u64 {
        self.motion.steps
    }

    pub(crate) fn note_walk(&mut self, id: ColliderId) {
        if let Some(body) = &mut self.slots[id.slot as usize].body {
            body.walked = Some(self.motion.steps);
        }
    }

    /// The collider, if a character moved it in this tick or the last.
    pub(crate) fn walker(&self, id: ColliderId) -> Option<&Collider> {
        let body = self.body(id).ok()?;
        (self.motion.steps - body.walked? <= 1).then_some(&body.collider)
    }

    /// How far around a character its pushers can be by now.
    pub(crate) fn greatest_travel(&self, mask: u32) -> f32 {
        let layers = self.motion.greatest.iter().enumerate();
        let wanted =
            layers.map(|(layer, &travel)| if mask >> layer & 1 == 1 { travel } else { 0.0 });
        wanted.fold(
            0.0,
            |greatest, travel| if travel > greatest { travel } else { greatest },
        )
    }
}
