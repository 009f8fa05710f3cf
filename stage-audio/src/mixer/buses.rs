//! Groups of voices.

use std::iter;

use super::Mixer;
use crate::Bus;
use crate::graph::MAX_BUSES;
use crate::play::checked;
use crate::ramp::VolumeOrder;

#[derive(Debug)]
pub(super) struct BusState {
    pub(super) parent: Option<usize>,
    pub(super) volume: VolumeOrder,
    paused: bool,
}

impl BusState {
    fn under(parent: Option<usize>) -> Self {
        Self {
            parent,
            volume: VolumeOrder::new(1.0),
            paused: false,
        }
    }

    /// The master, music and effects.
    pub(super) fn standard() -> Vec<Self> {
        [None, Some(Bus::MASTER.0), Some(Bus::MASTER.0)]
            .map(Self::under)
            .into()
    }
}

/// Buses. What is done to one holds for those under it too.
impl Mixer {
    /// Makes a bus under another, such as one for a menu's sounds. A mixer can have 32 in all.
    pub fn add_bus(&mut self, parent: Bus) -> Option<Bus> {
        if self.buses.len() == MAX_BUSES {
            return None;
        }
        let bus = BusState::under(Some(self.bus_index(parent)));
        if let Some(graph) = &mut self.graph {
            graph.add_track(bus.parent, bus.volume)?;
        }
        self.buses.push(bus);
        Some(Bus(self.buses.len() - 1))
    }

    /// The volume that a bus has, or is fading to.
    pub fn bus_volume(&self, bus: Bus) -> f32 {
        self.buses[self.bus_index(bus)].volume.target()
    }

    /// Sets a bus's volume, from 0 to 16.
    pub fn set_bus_volume(&mut self, bus: Bus, volume: f32) {
        let bus = self.bus_index(bus);
        let mut live = self.voices.iter().filter(|entry| !entry.remote.has_ended());
        let unheard = !live.any(|entry| self.is_under(entry.bus, bus));
        if let Some(volume) = checked::volume(volume) {
            self.buses[bus].volume.set(volume, unheard);
            self.send_volume(bus);
        }
    }

    /// Moves a bus's volume in a straight line.
    pub fn fade_bus_volume(&mut self, bus: Bus, volume: f32, seconds: f32) {
        let bus = self.bus_index(bus);
        if let Some(volume) = checked::volume(volume) {
            // The fade runs from now, even if nothing has played yet.
            self.graph();
            self.buses[bus]
                .volume
                .fade(volume, checked::seconds(seconds).unwrap_or(0.0));
            self.send_volume(bus);
        }
    }

    /// Holds a bus's voices where they are. Those played meanwhile wait at their start.
    pub fn pause_bus(&mut self, bus: Bus) {
        self.set_bus_paused(bus, true);
    }

    /// Lets a bus's voices go on, except those that are paused themselves.
    pub fn resume_bus(&mut self, bus: Bus) {
        self.set_bus_paused(bus, false);
    }

    /// Whether a bus is paused, or one above it is.
    pub fn is_bus_paused(&self, bus: Bus) -> bool {
        self.is_held(self.bus_index(bus))
    }

    /// Fades out every voice on a bus, over `seconds` which may be zero. The bus is still usable.
    pub fn stop_bus(&mut self, bus: Bus, seconds: f32) {
        let bus = self.bus_index(bus);
        for entry in &mut self.voices {
            if lineage(&self.buses, entry.bus).any(|above| above == bus) {
                entry.stop(checked::seconds(seconds).unwrap_or(0.0));
            }
        }
    }

    fn set_bus_paused(&mut self, bus: Bus, paused: bool) {
        let bus = self.bus_index(bus);
        self.buses[bus].paused = paused;
        self.apply_pauses();
    }

    pub(super) fn apply_pauses(&mut self) {
        for index in 0..self.voices.len() {
            let paused = self.voices[index].paused || self.is_held(self.voices[index].bus);
            self.voices[index]
                .remote
                .order(|orders| orders.paused = paused);
        }
    }

    fn send_volume(&mut self, bus: usize) {
        if let Some(graph) = &mut self.graph {
            graph.set_volume(bus, self.buses[bus].volume);
        }
    }

    pub(super) fn bus_index(&self, bus: Bus) -> usize {
        if bus.0 < self.buses.len() {
            bus.0
        } else {
            Bus::MASTER.0
        }
    }

    pub(super) fn is_under(&self, bus: usize, other: usize) -> bool {
        lineage(&self.buses, bus).any(|above| above == other)
    }

    pub(super) fn is_held(&self, bus: usize) -> bool {
        lineage(&self.buses, bus).any(|above| self.buses[above].paused)
    }
}

/// A bus, and each one above it.
fn lineage(buses: &[BusState], bus: usize) -> impl Iterator<Item = usize> {
    iter::successors(Some(bus), |&bus| buses[bus].parent)
}
