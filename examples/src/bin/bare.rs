//! The tree, the loop and a window, without the `stage` crate. Space reverses the arms.

use std::error::Error;
use std::process::ExitCode;
use std::time::Duration;

use stage_core::glam::{uvec2, vec2};
use stage_core::{Color, Fit, Frame, NodeId, Place, Renderer, Resources, Screen, Stage};
use stage_loop::{FrameTime, GameLoop, LoopHooks, LoopOptions};
use stage_render_miniquad::{Event, FrameOutcome, Handler, Key, Window, WindowOptions};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "Usage: bare [--ticks N]\nThe other standard flags belong to the `stage` crate, which this does without.";

struct Arms {
    stage: Stage,
    joints: Vec<NodeId>,
    speed: f32,
    ticks_left: u64,
    alpha: f32,
}

impl Arms {
    fn new(ticks: u64) -> Result<Self> {
        let (mut stage, mut joints) = (Stage::new(), Vec::new());
        let (mut pos, mut length) = (vec2(400.0, 300.0), 110.0);
        for color in [0xf0743e, 0xf7c548, 0x94d16a, 0x3fc1d6, 0xe8699c].map(Color::hex) {
            let arm = Place {
                origin: vec2(6.0, 6.0),
                ..Place::solid(vec2(length, 12.0), color)
            };
            joints.push(stage.node_add(joints.last().copied(), arm.at(pos))?);
            (pos, length) = (vec2(length - 6.0, 6.0), length * 0.75);
        }
        Ok(Self {
            stage,
            joints,
            speed: 0.8,
            ticks_left: ticks,
            alpha: 1.0,
        })
    }
}

impl LoopHooks for Arms {
    fn should_simulate(&mut self) -> bool {
        self.ticks_left > 0
    }

    fn simulate(&mut self, dt: f32, _tick: u64) {
        self.ticks_left -= 1;
        self.stage.begin_tick();
        for &joint in &self.joints {
            if let Ok(mut joint) = self.stage.node_mut(joint) {
                joint.turn_by(self.speed * dt);
            }
        }
    }

    fn render(&mut self, time: FrameTime, _: &mut ()) {
        self.alpha = time.interpolation();
    }
}

struct Host {
    arms: Arms,
    game_loop: GameLoop,
    resources: Resources,
}

impl Handler for Host {
    type Error = Box<dyn Error>;

    fn event(&mut self, _: &mut Window, event: Event) -> Result {
        if event == Event::KeyDown(Key::Space) {
            self.arms.speed = -self.arms.speed;
        }
        Ok(())
    }

    fn frame(&mut self, window: &mut Window, now: Duration) -> Result<FrameOutcome> {
        self.game_loop.frame(now, &mut self.arms);
        let screen = Screen::new(uvec2(800, 600), window.pixel_size(), Fit::Letterbox);
        let renderer = window.renderer();
        renderer.begin_frame(&Frame {
            background: Color::hex(0x141726),
            ..Frame::new(screen)
        })?;
        self.arms
            .stage
            .render(renderer, &self.resources, self.arms.alpha)?;
        renderer.end_frame()?;
        if self.arms.ticks_left == 0 {
            window.quit();
        }
        Ok(FrameOutcome::Drawn)
    }
}

fn run(ticks: u64) -> Result {
    let host = Host {
        arms: Arms::new(ticks)?,
        game_loop: GameLoop::new(LoopOptions::default())?,
        resources: Resources::new(),
    };
    let options = WindowOptions {
        title: "Bare".into(),
        ..WindowOptions::default()
    };
    Ok(stage_render_miniquad::run(options, |_| Ok(host))?)
}

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    let ticks = match words.as_slice() {
        [] => Some(u64::MAX),
        [flag, count] if flag == "--ticks" => count.to_str().and_then(|count| count.parse().ok()),
        [flag] if flag == "--help" => {
            println!("{USAGE}");
            return ExitCode::SUCCESS;
        }
        _ => None,
    };
    let (code, message) = match ticks.map(run) {
        Some(Ok(())) => return ExitCode::SUCCESS,
        Some(Err(error)) => (1, error.to_string()),
        None => (2, format!("cannot use {words:?}. {USAGE}")),
    };
    eprintln!("error: {message}");
    ExitCode::from(code)
}
