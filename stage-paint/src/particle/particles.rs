use stage_core::glam::{Affine2, Vec2};
use stage_core::{Footprint, NodeId, NodeMut, Rect, Rng, StateHasher};

use super::amount;
use super::extent::Extent;
use super::one::{Flight, Particle};
use crate::Emitter;

/// The particles of one node, from [`StagePaint::particles_mut`](crate::StagePaint::particles_mut).
#[derive(Debug)]
pub struct Particles {
    emitter: Emitter,
    rng: Rng,
    /// Oldest first, so that the young are drawn on top.
    live: Vec<Particle>,
    /// How long `rate` has run; `None` while it is stopped.
    running: Option<f64>,
    started: bool,
    /// The share of a particle that `rate` has made since the last whole one.
    owed: f64,
    /// Bursts that wait for the pose of the source.
    waiting: usize,
    /// The source and its pose at the last tick, unless the rate had run and stopped by then.
    trail_end: Option<(Option<NodeId>, Affine2)>,
    /// A box around the particles at the last tick.
    bounds: Rect,
    /// Holds every particle that is alive, even one born since the last tick.
    extent: Extent,
    dt: f32,
    /// How far back in the tick the mesh shows them, if it shows this tick.
    drawn_back: Option<f32>,
    mesh_is_empty: bool,
    /// The alpha of the last frame, if no view showed the particles in it.
    culled_at: Option<f32>,
}

stage_core::clone_by_field!(Particles {
    emitter,
    rng,
    live,
    running,
    started,
    owed,
    waiting,
    trail_end,
    bounds,
    extent,
    dt,
    drawn_back,
    mesh_is_empty,
    culled_at
});

impl Particles {
    pub(crate) fn new(emitter: Emitter) -> Self {
        let mut particles = Self {
            rng: Rng::new(emitter.seed),
            extent: Extent::empty(&emitter),
            emitter,
            live: Vec::new(),
            running: None,
            started: false,
            owed: 0.0,
            waiting: 0,
            trail_end: None,
            bounds: Rect::NOTHING,
            dt: 0.0,
            drawn_back: None,
            mesh_is_empty: true,
            culled_at: None,
        };
        particles.live.reserve_exact(particles.capacity());
        if particles.emitter.autostart {
            particles.start();
        }
        particles
    }

    /// What describes them.
    pub fn emitter(&self) -> &Emitter {
        &self.emitter
    }

    /// What describes them, to change as they run. Gravity, drag, the region and what changes
    /// over life also reach those alive. The seed was read when the node was added.
    pub fn emitter_mut(&mut self) -> &mut Emitter {
        self.drawn_back = None;
        &mut self.emitter
    }

    /// How many are alive.
    pub fn count(&self) -> usize {
        self.live.len()
    }

    /// Whether more are being born at the emitter's rate.
    pub fn is_emitting(&self) -> bool {
        self.running.is_some() && self.emitter.rate > 0.0
    }

    /// Bears the emitter's burst and sets its rate running, unless it is emitting already.
    ///
    /// One that has run before, or that has a duration, starts where its source is at the end of
    /// the tick. Any other spreads its first particles along the way that its source goes in it.
    pub fn start(&mut self) {
        if !self.is_emitting() {
            self.running = Some(0.0);
            if self.started || self.emitter.duration.is_some() {
                self.break_trail();
            }
            self.burst(self.emitter.burst);
        }
    }

    /// Stops the rate. Those alive live on.
    pub fn stop(&mut self) {
        self.running = None;
    }

    /// Bears `count` at once, as far as there is room. With a source, they come with the next tick.
    pub fn burst(&mut self, count: usize) {
        if self.emitter.source.is_some() {
            self.started = true;
            self.waiting = self.waiting.saturating_add(count);
        } else {
            self.burst_at(Vec2::ZERO, count);
        }
    }

    /// Bears `count` at once about a point of the node's space, so that one emitter can serve
    /// every explosion.
    pub fn burst_at(&mut self, pos: Vec2, count: usize) {
        self.started = true;
        self.bear(Affine2::from_translation(pos), count);
    }

    /// Ends every particle, and leaves the rate as it is.
    pub fn clear(&mut self) {
        self.live.clear();
        (self.waiting, self.drawn_back) = (0, None);
    }

    /// Says that the source has jumped, so that no particles are strewn along the way. A tree
    /// does this itself for a node that is teleported.
    pub fn break_trail(&mut self) {
        self.trail_end = None;
    }

    pub(crate) fn capacity(&self) -> usize {
        self.emitter.capacity.min(Emitter::MAX_CAPACITY)
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        self.emitter.hash(hasher);
        let waiting = self.waiting.min(self.capacity());
        hasher.add(&(
            &self.rng,
            &self.live,
            self.running,
            self.started,
            self.owed,
            waiting,
        ));
    }

    pub(super) fn is_to_be_removed(&self) -> bool {
        self.emitter.remove_when_done && self.started && self.live.is_empty() && !self.is_emitting()
    }

    /// `pose` is where particles are born at the end of this tick, if anywhere.
    pub(super) fn advance(&mut self, dt: f32, pose: Option<Affine2>) {
        // A clone of the tree starts without the spare room.
        self.live.reserve_exact(self.room());
        (self.dt, self.drawn_back) = (dt, None);
        let source = self.emitter.source;
        let trail = self.trail_end.filter(|&(earlier, _)| earlier == source);
        let from = trail.map(|(_, pose)| pose).or(pose);
        let waiting = std::mem::take(&mut self.waiting);
        if let Some(pose) = pose {
            self.bear(pose, waiting);
        }
        self.fly(dt);
        if let (Some(from), Some(to)) = (from, pose) {
            self.run_rate(dt.into(), from, to);
        }
        let has_stopped = self.started && !self.is_emitting();
        self.trail_end = pose.filter(|_| !has_stopped).map(|pose| (source, pose));
    }

    /// Takes the box that `advance` found around the particles, and returns it if it has changed.
    pub(super) fn take_bounds(&mut self) -> Option<Rect> {
        let bounds = self.extent.bounds();
        (std::mem::replace(&mut self.bounds, bounds) != bounds).then_some(bounds)
    }

    /// A box that holds whatever a frame draws of them. `None` if there are none.
    pub(super) fn drawn_bounds(&self) -> Option<Rect> {
        (!self.live.is_empty()).then(|| self.extent.drawn(&self.emitter))
    }

    /// Leaves the node an ordinary mesh, of the particles as they are now.
    pub(crate) fn release(mut self, node: &mut NodeMut<'_>) {
        self.build(1.0, node);
        node.edit_mesh(|mesh| mesh.set_footprint(Footprint::Own));
    }

    /// Moves them all on, drops those that die and measures the rest, in one pass.
    fn fly(&mut self, dt: f32) {
        let flight = Flight::new(&self.emitter, dt);
        let (mut extent, mut alive) = (Extent::empty(&self.emitter), 0);
        let live = self.live.as_mut_slice();
        // `retain_mut` would leave its closure out of line, and the boxes out of registers.
        for index in 0..live.len() {
            let mut particle = live[index];
            if particle.fly(&flight) {
                extent.add(&particle);
                live[alive] = particle;
                alive += 1;
            }
        }
        self.live.truncate(alive);
        self.extent = extent;
    }

    /// Bears each particle at its own moment of the tick, and so at its own place on the way.
    fn run_rate(&mut self, dt: f64, from: Affine2, to: Affine2) {
        /// Keeps the rounding of a delta from putting a birth off to the next tick.
        const SLACK: f64 = 1e-4;
        let Some(ran) = self.running else { return };
        let left = self.emitter.duration.map_or(f64::INFINITY, |duration| {
            (f64::from(duration) - ran).max(0.0)
        });
        let active = dt.min(left);
        self.running = (left > dt * (1.0 + SLACK)).then_some(ran + dt);

        let rate = f64::from(amount(self.emitter.rate));
        let made = self.owed + rate * active;
        let due = (made + SLACK).floor();
        self.owed = made - due;

        // Those that would be dead already are skipped, and the rest thinned out to fit.
        let youngest = dt - active + self.owed.max(0.0) / rate;
        let longest_life = f64::from(self.emitter.life.start.max(self.emitter.life.end));
        let due = due.min(((longest_life - youngest) * rate).ceil());
        let count = (due as usize).min(self.room());
        for rank in (0..count).rev() {
            let age = (youngest + rank as f64 * (due / count as f64) / rate).min(dt);
            let back = if age > 0.0 { (age / dt) as f32 } else { 0.0 };
            let pose = Affine2::from_mat2_translation(
                to.matrix2 + (from.matrix2 - to.matrix2) * back,
                to.translation + (from.translation - to.translation) * back,
            );
            let mut particle = Particle::born(&self.emitter, pose, &mut self.rng);
            if particle.fly(&Flight::new(&self.emitter, age as f32)) {
                self.extent.add(&particle);
                self.live.push(particle);
            }
        }
    }

    fn room(&self) -> usize {
        self.capacity().saturating_sub(self.live.len())
    }

    fn bear(&mut self, pose: Affine2, count: usize) {
        self.drawn_back = None;
        for _ in 0..count.min(self.room()) {
            let particle = Particle::born(&self.emitter, pose, &mut self.rng);
            self.extent.add(&particle);
            self.live.push(particle);
        }
    }

    /// Empties the mesh, as what it showed in an earlier frame may still lie in a view.
    pub(super) fn cull(&mut self, alpha: f32, node: &mut NodeMut<'_>) {
        (self.drawn_back, self.culled_at) = (None, Some(alpha));
        if !std::mem::replace(&mut self.mesh_is_empty, true) {
            node.remake_mesh(|mesh| {
                mesh.set_footprint(Footprint::Rect(self.bounds));
            });
        }
    }

    pub(super) fn build_if_culled(&mut self, node: &mut NodeMut<'_>) {
        if let Some(alpha) = self.culled_at {
            self.build(alpha, node);
        }
    }

    pub(super) fn build(&mut self, alpha: f32, node: &mut NodeMut<'_>) {
        self.culled_at = None;
        let back = (1.0 - alpha) * self.dt;
        if self.drawn_back == Some(back) || (self.live.is_empty() && self.mesh_is_empty) {
            return;
        }
        (self.drawn_back, self.mesh_is_empty) = (Some(back), self.live.is_empty());
        node.remake_mesh(|mesh| {
            mesh.set_footprint(Footprint::Rect(self.bounds));
            mesh.reserve_quads(self.capacity());
            for particle in &self.live {
                particle.draw(&self.emitter, back, self.dt, mesh);
            }
        });
    }
}
