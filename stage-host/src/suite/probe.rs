//! The game that every case runs.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt;
use std::rc::Rc;
use std::time::{Duration, Instant};

use stage_core::glam::{UVec2, uvec2};
use stage_core::{Color, Frame, Place, RenderError, Renderer, Resources, Screen, Stage};
use stage_input::Event;

use super::Player;
use super::cases::{self, Case, SIZE, Step};
use crate::{Guest, HostError, Request, WindowSettings, WindowSize};

const REST: Duration = Duration::from_millis(400);
const NAP: Duration = Duration::from_millis(20);
/// Five times what a host that sleeps for each [`NAP`] offers. A busy machine only makes it fewer.
const MOST_OFFERS: u32 = 100;
/// A step gets this many frames however long they take, as the machine may have stalled.
const FEWEST_OFFERS: u32 = 5;
const BACKGROUND: [u8; 3] = [16, 96, 32];

/// What outlives the probe, which the host consumes.
#[derive(Default)]
pub(super) struct Record {
    pub(super) fault: Option<String>,
    /// The step at which the run was ended too early.
    pub(super) unfinished: Option<String>,
    pub(super) has_ended: bool,
    pub(super) has_renderer_at_end: bool,
}

/// The error of [`Step::Fail`].
#[derive(Debug)]
pub(super) struct Planned;

pub(super) struct Probe {
    case: Case,
    steps: VecDeque<Step>,
    player: Box<dyn Player>,
    patience: Duration,
    record: Rc<RefCell<Record>>,
    title: String,
    size: Option<UVec2>,
    scale: f32,
    color: [u8; 3],
    events: VecDeque<Event>,
    request: Option<Request>,
    now: Duration,
    step_began: Instant,
    /// How many frames the current step has been offered.
    offers: u32,
}

impl Probe {
    pub(super) fn new(
        case: Case,
        player: Box<dyn Player>,
        patience: Duration,
    ) -> (Self, Rc<RefCell<Record>>) {
        let title = format!("host suite {case:?} {}", std::process::id());
        let record = Rc::default();
        let probe = Self {
            case,
            steps: cases::steps(case, &title).into(),
            player,
            patience,
            record: Rc::clone(&record),
            title,
            size: None,
            scale: 1.0,
            color: BACKGROUND,
            events: VecDeque::new(),
            request: None,
            now: Duration::ZERO,
            step_began: Instant::now(),
            offers: 0,
        };
        (probe, record)
    }

    fn fault(&self, problem: String) {
        self.record.borrow_mut().fault.get_or_insert(problem);
    }

    fn run_frame(&mut self, now: Duration, renderer: &mut dyn Renderer) -> Result<bool, String> {
        let size = self.size.ok_or("a frame came before `Driver::opened`")?;
        if std::mem::replace(&mut self.now, now) > now {
            return Err("the clock ran backwards".into());
        }
        let Some(step) = self.steps.front().cloned() else {
            return Ok(false);
        };
        if self.offers == 0 {
            self.step_began = Instant::now();
        }
        self.offers += 1;
        if self.is_done(&step, size)? {
            self.steps.pop_front();
            self.offers = 0;
        } else if matches!(step, Step::Rest) {
            return Ok(false);
        } else if self.step_began.elapsed() > self.patience && self.offers > FEWEST_OFFERS {
            return Err(format!("{} never came", self.awaited(&step)));
        }
        let drawn = self.draw(renderer, size);
        drawn.map_err(|cause| format!("the renderer failed: {cause}"))?;
        Ok(true)
    }

    fn is_done(&mut self, step: &Step, size: UVec2) -> Result<bool, String> {
        Ok(match step {
            Step::Show(color) => {
                self.color = *color;
                let corners = [(1, 1), (3, 1), (1, 3)].map(|(x, y)| size * uvec2(x, y) / 4);
                let mut seen = Vec::new();
                for pixel in corners {
                    seen.extend(self.player.look(&self.title, pixel)?);
                }
                let is_shown = seen == [*color, BACKGROUND, BACKGROUND];
                if is_shown && self.case == Case::Draws && size != SIZE {
                    return Err(format!(
                        "the window has {size} pixels, and should have {SIZE}"
                    ));
                }
                is_shown
            }
            Step::Act(action) => self.player.act(&self.title, *action).map(|()| true)?,
            Step::Ask(request) => {
                if let Request::Title(title) = request {
                    self.title.clone_from(title);
                }
                self.request = Some(request.clone());
                true
            }
            Step::Expect(expected) => {
                let expected = match *expected {
                    Event::Resized(points) => Event::Resized((points * self.scale).round()),
                    ref other => other.clone(),
                };
                let place = self.events.iter().position(|event| *event == expected);
                place
                    .map(|place| self.events.drain(..=place).count())
                    .is_some()
            }
            Step::WakeBy(action) if self.offers == 1 => {
                self.events.clear();
                self.player.act(&self.title, *action).map(|()| false)?
            }
            Step::WakeBy(_) => !self.events.is_empty(),
            Step::Rest if self.offers > MOST_OFFERS => {
                return Err(format!(
                    "told to wait {NAP:?} each time, the host offered over {MOST_OFFERS} frames in {REST:?}"
                ));
            }
            Step::Rest => self.step_began.elapsed() > REST,
            Step::Fail | Step::Linger => false,
        })
    }

    fn awaited(&self, step: &Step) -> String {
        match step {
            Step::Show([r, g, b]) => format!(
                "a window titled {:?} with the colour {r}, {g}, {b} in its top left quarter alone",
                self.title
            ),
            Step::Expect(event) => format!("{event:?} (the latest events were {:?})", self.events),
            Step::Linger => "the end of the run".into(),
            other => format!("the step {other:?}"),
        }
    }

    fn draw(&self, renderer: &mut dyn Renderer, size: UVec2) -> Result<(), RenderError> {
        let color = |[r, g, b]: [u8; 3]| Color::from_bytes([r, g, b, 255]);
        let mut stage = Stage::new();
        stage.set_screen_size(size.as_vec2());
        stage.root_add(Place::solid(size.as_vec2() / 2.0, color(self.color)));
        renderer.begin_frame(&Frame {
            background: color(BACKGROUND),
            ..Frame::new(Screen::exact(size))
        })?;
        renderer.draw(&stage.draw_list(), &Resources::new())?;
        renderer.end_frame().map(drop)
    }
}

impl Guest for Probe {
    fn window_settings(&mut self) -> WindowSettings {
        WindowSettings {
            title: self.title.clone(),
            size: WindowSize::Pixels(SIZE),
            draw_on_demand: self.case == Case::OnDemand,
            ..WindowSettings::default()
        }
    }

    fn opened(&mut self, pixel_size: UVec2) {
        self.size = Some(pixel_size);
    }

    fn push(&mut self, event: Event) {
        match event {
            Event::Resized(size) => self.size = Some(size.as_uvec2()),
            Event::ScaleChanged(scale) => self.scale = scale,
            _ => {}
        }
        self.events.push_back(event);
    }

    fn frame(&mut self, now: Duration, renderer: &mut dyn Renderer) -> Result<bool, HostError> {
        if matches!(self.steps.front(), Some(Step::Fail)) {
            self.steps.clear();
            return Err(HostError::Game(Box::new(Planned)));
        }
        let outcome = self.run_frame(now, renderer);
        Ok(outcome.map_err(|problem| self.fault(problem)) == Ok(true))
    }

    fn time_until_due(&self, _: Duration) -> Duration {
        NAP
    }

    fn take_frame_request(&mut self) -> bool {
        !matches!(self.steps.front(), Some(Step::WakeBy(_))) || self.offers == 0
    }

    fn next_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    fn is_over(&self) -> bool {
        self.steps.is_empty() || self.record.borrow().fault.is_some()
    }

    fn end(self: Box<Self>, renderer: Option<&mut dyn Renderer>) -> Result<(), HostError> {
        let has_renderer = renderer.is_some();
        if let Some(Err(cause)) = renderer.map(|renderer| self.draw(renderer, SIZE)) {
            self.fault(format!("the renderer no longer worked at the end: {cause}"));
        }
        let waiting = self.steps.front().filter(|it| !matches!(it, Step::Linger));
        let mut record = self.record.borrow_mut();
        record.unfinished = waiting.map(|step| self.awaited(step));
        (record.has_ended, record.has_renderer_at_end) = (true, has_renderer);
        Ok(())
    }
}

impl fmt::Display for Planned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the game failed, as its case planned")
    }
}

impl std::error::Error for Planned {}
