use std::collections::BTreeSet;

use stage_core::{StateHash, StateHasher};

use super::{ColliderId, ColliderInfo, CollisionWorld, QueryFilter};

/// What happened between a sensor and another collider in the last [`step`](CollisionWorld::step).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SensorEvent {
    /// Whether the overlap began, went on or ended.
    pub kind: SensorEventKind,
    /// The sensor.
    pub sensor: ColliderInfo,
    /// What it overlaps, or did. After an exit, either of the two may be gone.
    pub other: ColliderInfo,
}

/// The stages of an overlap. Each has one `Enter`, then a `Stay` in each step, and one `Exit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum SensorEventKind {
    /// They overlapped in the step before, and no longer do, or one was removed or disabled.
    Exit,
    /// They overlap, and did not in the step before.
    Enter,
    /// They still overlap.
    Stay,
}

impl SensorEvent {
    fn pair(&self) -> (ColliderId, ColliderId) {
        (self.sensor.id, self.other.id)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sensors {
    /// So that a step need not read every collider.
    slots: BTreeSet<u32>,
    /// The overlaps of the last step, sorted by pair.
    overlaps: Vec<SensorEvent>,
    /// Empty between steps.
    spare: Vec<SensorEvent>,
    events: Vec<SensorEvent>,
}

impl Sensors {
    /// Must follow each collider that is added, edited or removed.
    pub(super) fn note(&mut self, slot: u32, is_sensor: bool) {
        if is_sensor {
            self.slots.insert(slot);
        } else {
            self.slots.remove(&slot);
        }
    }
}

impl StateHash for Sensors {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&self.events.len());
        for event in &self.events {
            hasher.add(&(event.kind as u8, event.pair()));
        }
    }
}

impl CollisionWorld {
    /// What sensors noticed in the last [`step`](Self::step) or [`update`](Self::update).
    ///
    /// Exits come first, then entries, then stays. Each of those is sorted by the sensor's handle and then
    /// the other's. A sensor notices every collider in its own mask, other sensors too, but one
    /// grid never notices another.
    pub fn sensor_events(&self) -> &[SensorEvent] {
        &self.sensors.events
    }

    /// What a sensor overlapped in the last [`step`](Self::step), in the order of their handles.
    pub fn in_sensor(&self, sensor: ColliderId) -> impl Iterator<Item = ColliderInfo> {
        let all = &self.sensors.overlaps;
        let from = all.partition_point(|overlap| overlap.sensor.id < sensor);
        let own = all[from..]
            .iter()
            .take_while(move |overlap| overlap.sensor.id == sensor);
        own.map(|overlap| overlap.other)
    }

    pub(super) fn step_sensors(&mut self) {
        let mut now = std::mem::take(&mut self.sensors.spare);
        for (id, sensor) in self
            .sensors
            .slots
            .iter()
            .filter_map(|&slot| self.body_in(slot))
        {
            let filter = QueryFilter::new()
                .with_mask(sensor.collider.mask)
                .with_sensors()
                .ignoring(id);
            let from = now.len();
            self.each_body(sensor.bounds, &filter, |other_id, other| {
                // Two layers of a map would be compared cell by cell in every step.
                let are_grids = [sensor, other]
                    .iter()
                    .all(|body| body.collider.shape.as_grid().is_some());
                if !are_grids && sensor.placed().overlaps(other.placed()) {
                    now.push(SensorEvent {
                        kind: SensorEventKind::Enter,
                        sensor: sensor.info(id),
                        other: other.info(other_id),
                    });
                }
            });
            now[from..].sort_unstable_by_key(|overlap| overlap.other.id);
        }

        let Sensors {
            overlaps,
            spare,
            events,
            ..
        } = &mut self.sensors;
        events.clear();
        let mut next = 0;
        for old in overlaps.drain(..) {
            while now.get(next).is_some_and(|new| new.pair() < old.pair()) {
                next += 1;
            }
            match now.get_mut(next).filter(|new| new.pair() == old.pair()) {
                Some(new) => new.kind = SensorEventKind::Stay,
                None => events.push(SensorEvent {
                    kind: SensorEventKind::Exit,
                    ..old
                }),
            }
        }
        for kind in [SensorEventKind::Enter, SensorEventKind::Stay] {
            events.extend(now.iter().filter(|overlap| overlap.kind == kind));
        }
        *spare = std::mem::replace(overlaps, now);
    }
}
