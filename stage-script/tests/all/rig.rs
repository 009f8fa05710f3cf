//! A tree with a few named nodes, and a runner that is driven as a game would.

use stage_core::glam::{Vec2, uvec2, vec2};
use stage_core::*;
use stage_script::{Script, ScriptRunner};

pub(crate) type Step = stage_script::Step<u32>;

pub(crate) const TICK: f32 = 1.0 / 60.0;

#[derive(Clone)]
pub(crate) struct Rig {
    pub(crate) stage: Stage,
    pub(crate) runner: ScriptRunner<u32>,
    pub(crate) events: Vec<u32>,
}

impl Rig {
    /// Its nodes are "a" to "h". Each can play "walk", a loop of 0.4 s, and "bow", which takes 0.5 s.
    pub(crate) fn new(steps: impl IntoIterator<Item = Step>) -> Self {
        let image = Image::filled(uvec2(5, 1), Color::WHITE).unwrap();
        let texture = Resources::new().texture_add(image, Filter::Nearest);
        let sheet = Sheet::grid(texture, uvec2(1, 1)).unwrap();
        let walk = Sequence::new(&sheet.frames()[..4], 10.0);
        let bow = Sequence::new(sheet.frames(), 10.0).once().marker(2, "low");
        let art = Sequences::new([("walk", walk), ("bow", bow)]).unwrap();
        let mut stage = Stage::new();
        for name in 'a'..='h' {
            let node = stage.root_add(named(&name.to_string()));
            stage.data_insert(node, art.clone()).unwrap();
        }
        Self {
            stage,
            runner: Script::new(steps).unwrap().start(),
            events: Vec::new(),
        }
    }

    pub(crate) fn tick(&mut self, dt: f32) -> &mut Self {
        self.stage.begin_tick();
        self.runner.update(&mut self.stage, dt).unwrap();
        while let Some(event) = self.runner.next_event(&mut self.stage).unwrap() {
            self.events.push(event);
        }
        self.stage.advance(dt);
        self
    }

    pub(crate) fn ticks(&mut self, count: u32) -> &mut Self {
        (0..count).for_each(|_| _ = self.tick(TICK));
        self
    }

    /// Returns how many ticks it took.
    pub(crate) fn finish(&mut self, dt: f32) -> u32 {
        let last = (1..=100_000).find(|_| self.tick(dt).runner.is_finished());
        last.expect("the script should end")
    }

    pub(crate) fn skip(&mut self) -> &mut Self {
        self.runner.skip();
        assert!(self.tick(0.0).runner.is_finished());
        self
    }

    pub(crate) fn id(&self, name: &str) -> NodeId {
        self.stage.find(name).unwrap()
    }

    pub(crate) fn node(&self, name: &str) -> NodeRef<'_> {
        self.stage.node(self.id(name)).unwrap()
    }

    pub(crate) fn x(&self, name: &str) -> f32 {
        self.node(name).pos().x
    }

    pub(crate) fn playing(&self, name: &str) -> (&str, usize) {
        let playback = self.stage.playback(self.id(name)).unwrap();
        (playback.name(), playback.frame())
    }

    pub(crate) fn world_hash(&self) -> u64 {
        let mut hasher = StateHasher::new();
        self.stage.hash_nodes(&mut hasher);
        hasher.finish()
    }
}

pub(crate) fn named(name: &str) -> Place {
    Place::default().named(name)
}

pub(crate) fn east(x: f32) -> Vec2 {
    vec2(x, 0.0)
}

/// Moves an actor east by `x`.
pub(crate) fn slide(actor: &str, x: f32, seconds: f32) -> Step {
    Step::tween(actor, Tween::move_by(east(x), seconds))
}

/// Waits, and then gives an event.
pub(crate) fn after(seconds: f32, event: u32) -> Step {
    Step::wait(seconds).then(Step::event(event))
}

pub(crate) fn hash_of(value: &impl StateHash) -> u64 {
    StateHasher::new().add(value).finish()
}
