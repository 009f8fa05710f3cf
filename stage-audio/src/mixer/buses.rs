//! Groups of voices.

use std::iter;

use super::Mixer;
use super::call::{Call, Fade};
use crate::Bus;
use crate::graph::MAX_BUSES;
use crate::play::checked;
use crate::ramp::VolumeOrder;

#[derive(Debug)]
pub(super) struct BusState {
    pub(super) parent: Option<usize>,
    pub(super) volume: VolumeOrder,
    pub(super) paused: bool,
    /// Its track in the graph. That is the bus's own number until a bus is removed.
    pub(super) track: usize,
}

impl BusState {
    fn new(index: usize, parent: Option<usize>) -> Self {
        Self {
            parent,
            volume: VolumeOrder::new(1.0),
            paused: false,
            track: index,
        }
    }

    /// The master, music and effects.
    pub(super) fn standard() -> Vec<Self> {
        let master = Some(Bus::MASTER.0);
        vec![
            Self::new(0, None),
            Self::new(1, master),
            Self::new(2, master),
        ]
    }
}

/// Buses. What is done to one holds for those under it too.
impl Mixer {
    /// Makes a bus under another, such as one for a menu's sounds. A mixer can have 32 in all.
    pub fn add_bus(&mut self, parent: Bus) -> Option<Bus> {
        if let Some(count) = self.rerun().map(|rerun| rerun.bus_count()) {
            return (count < MAX_BUSES && self.defers(Call::AddBus(parent))).then_some(Bus(count));
        }
        let (index, above) = (self.buses.len(), self.bus_index(parent));
        if index == MAX_BUSES {
            return None;
        }
        let mut bus = BusState::new(index, Some(above));
        let parent_track = Some(self.buses[above].track);
        let fits = |spare: &BusState| spare.parent == parent_track;
        if let Some(graph) = &mut self.graph {
            if let Some(spare) = self.spare_buses.iter().position(fits) {
                let spare = self.spare_buses.swap_remove(spare);
                (bus.track, bus.volume) = (spare.track, spare.volume);
                bus.volume.set(1.0, true);
                graph.set_volume(bus.track, bus.volume);
            } else {
                bus.track = graph.add_track(parent_track, bus.volume)?;
            }
        }
        self.buses.push(bus);
        self.defers(Call::AddBus(parent));
        Some(Bus(index))
    }

    /// The volume that a bus has, or is fading to.
    pub fn bus_volume(&self, bus: Bus) -> f32 {
        match self.rerun() {
            Some(rerun) => rerun.bus_volume(bus),
            None => self.buses[self.bus_index(bus)].volume.target(),
        }
    }

    /// Sets a bus's volume, from 0 to 16.
    pub fn set_bus_volume(&mut self, bus: Bus, volume: f32) {
        if let Some(volume) = checked::volume(volume)
            && !self.defers(Call::SetBusVolume(bus, volume))
        {
            let bus = self.bus_index(bus);
            let mut live = self.voices.iter().filter(|entry| !entry.remote.has_ended());
            // A voice that a rollback dropped could be on any bus.
            let unheard =
                !live.any(|entry| entry.is_dropped() || self.is_under(entry.setup.bus, bus));
            self.buses[bus].volume.set(volume, unheard);
            self.send_volume(bus);
        }
    }

    /// Moves a bus's volume in a straight line.
    pub fn fade_bus_volume(&mut self, bus: Bus, volume: f32, seconds: f32) {
        let seconds = checked::seconds(seconds).unwrap_or(0.0);
        if let Some(target) = checked::volume(volume)
            && !self.defers(Call::FadeBusVolume(bus, Fade { target, seconds }))
        {
            // The fade runs from now, even if nothing has played yet.
            self.graph();
            let bus = self.bus_index(bus);
            self.buses[bus].volume.fade(target, seconds);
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
        match self.rerun() {
            Some(rerun) => rerun.is_bus_paused(bus),
            None => self.is_held(self.bus_index(bus)),
        }
    }

    /// Fades out every voice on a bus, over `seconds` which may be zero. The bus is still usable.
    pub fn stop_bus(&mut self, bus: Bus, seconds: f32) {
        let seconds = checked::seconds(seconds).unwrap_or(0.0);
        if self.defers(Call::StopBus(bus, seconds)) {
            return;
        }
        let bus = self.bus_index(bus);
        for entry in &mut self.voices {
            if lineage(&self.buses, entry.setup.bus).any(|above| above == bus) {
                entry.stop(seconds);
            }
        }
    }

    fn set_bus_paused(&mut self, bus: Bus, paused: bool) {
        if !self.defers(Call::PauseBus(bus, paused)) {
            let bus = self.bus_index(bus);
            self.buses[bus].paused = paused;
            self.apply_pauses();
        }
    }

    /// Keeps the first `count` buses. No voice may be on the others.
    pub(super) fn remove_buses(&mut self, count: usize) {
        while self.buses.len() > count
            && let Some(mut bus) = self.buses.pop()
        {
            bus.parent = bus.parent.map(|parent| self.buses[parent].track);
            self.spare_buses.extend(self.graph.is_some().then_some(bus));
        }
    }

    pub(super) fn apply_pauses(&mut self) {
        for index in 0..self.voices.len() {
            let paused = self.voices[index].paused || self.is_held(self.voices[index].setup.bus);
            self.voices[index]
                .remote
                .order(|orders| orders.paused = paused);
        }
    }

    fn send_volume(&mut self, bus: usize) {
        if let Some(graph) = &mut self.graph {
            graph.set_volume(self.buses[bus].track, self.buses[bus].volume);
        }
    }

    pub(super) fn bus_index(&self, bus: Bus) -> usize {
        bus.index_among(self.buses.len())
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
