//! A game that does as a test's script says.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::Duration;

use stage_core::glam::UVec2;
use stage_core::{Color, Frame, Renderer, Screen};
use stage_host::{Driver, Guest, Host, HostError, Request, WindowSettings, WindowSize};
use stage_input::Event;
use stage_render_soft::suite::SIZE;
use stage_render_wgpu::WgpuHost;

use super::desktop::{Desktop, PATIENCE, eventually, xdotool};

pub(super) const TITLE: &str = "Puppet";
/// Nothing else on the screen has it.
pub(super) const PINK: Color = Color::hex(0xfa14c8);

type Job = Box<dyn FnOnce(&mut Puppet, &mut dyn Renderer) + Send>;

/// It draws only when it is told to, so a picture that stays has been kept by the host.
pub(super) struct Puppet {
    settings: WindowSettings,
    jobs: Receiver<Job>,
    events: Sender<Event>,
    requests: VecDeque<Request>,
    size: UVec2,
    is_over: bool,
}

pub(super) struct Remote {
    jobs: Sender<Job>,
    events: Receiver<Event>,
    pub(super) desktop: Desktop,
}

pub(super) fn settings() -> WindowSettings {
    WindowSettings {
        title: TITLE.into(),
        size: WindowSize::Points(SIZE),
        ..WindowSettings::default()
    }
}

/// Runs a game until `script` has ended.
pub(super) fn drive(script: impl FnOnce(&Remote) + Send) {
    drive_with(WgpuHost::new(), settings(), script).unwrap();
}

pub(super) fn drive_with(
    host: WgpuHost,
    settings: WindowSettings,
    script: impl FnOnce(&Remote) + Send,
) -> Result<(), HostError> {
    let ((to_game, jobs), (events, from_game)) = (mpsc::channel(), mpsc::channel());
    let remote = Remote {
        jobs: to_game,
        events: from_game,
        desktop: Desktop::new(),
    };
    // Weston would draw it into the picture.
    let requests = VecDeque::from([Request::CursorVisible(false)]);
    let puppet = Puppet {
        settings,
        jobs,
        events,
        requests,
        size: UVec2::ZERO,
        is_over: false,
    };
    thread::scope(|scope| {
        scope.spawn(move || script(&remote));
        host.run(Driver::new(puppet))
    })
}

impl Guest for Puppet {
    fn window_settings(&mut self) -> WindowSettings {
        self.settings.clone()
    }

    fn opened(&mut self, pixel_size: UVec2) {
        self.size = pixel_size;
    }

    fn push(&mut self, event: Event) {
        if let Event::Resized(size) = event {
            self.size = size.as_uvec2();
        }
        _ = self.events.send(event);
    }

    fn frame(&mut self, _: Duration, renderer: &mut dyn Renderer) -> Result<bool, HostError> {
        let job = self.jobs.try_recv();
        self.is_over = matches!(job, Err(TryRecvError::Disconnected));
        Ok(job.map(|job| job(self, renderer)).is_ok())
    }

    fn time_until_due(&self, _: Duration) -> Duration {
        Duration::from_millis(10)
    }

    fn next_request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }

    fn is_over(&self) -> bool {
        self.is_over
    }
}

impl Remote {
    /// Runs `job` in the game's next frame. `None` if the game ends first.
    pub(super) fn try_in_frame<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Puppet, &mut dyn Renderer) -> T + Send + 'static,
    ) -> Option<T> {
        let (sender, answer) = mpsc::channel();
        self.jobs
            .send(Box::new(move |puppet, renderer| {
                _ = sender.send(job(puppet, renderer))
            }))
            .ok()?;
        answer.recv().ok()
    }

    pub(super) fn draw<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut dyn Renderer) -> T + Send + 'static,
    ) -> T {
        self.try_in_frame(|_, renderer| job(renderer)).unwrap()
    }

    /// Returns once the host has taken the request.
    pub(super) fn ask(&self, request: Request) {
        self.try_in_frame(|puppet, _| puppet.requests.push_back(request))
            .unwrap();
        self.size();
    }

    /// The size that the game knows.
    pub(super) fn size(&self) -> UVec2 {
        self.try_in_frame(|puppet, _| puppet.size).unwrap()
    }

    pub(super) fn paint(&self, background: Color) {
        let frame = Frame {
            background,
            ..Frame::new(Screen::exact(self.size()))
        };
        self.draw(move |renderer| {
            renderer
                .begin_frame(&frame)
                .and_then(|()| renderer.end_frame())
        })
        .unwrap();
    }

    /// Waits until the screen has an area of this colour and size, and returns its corner.
    #[track_caller]
    pub(super) fn see(&self, color: Color, size: UVec2) -> UVec2 {
        let color = color.to_bytes();
        eventually(|| {
            let corner = self
                .desktop
                .find(|pixel| pixel == color[..3])
                .ok_or("no such colour".to_owned())?;
            let shown = self
                .desktop
                .capture(corner, (size + 1).min(self.desktop.size - corner));
            let count = shown
                .pixels()
                .iter()
                .filter(|&&pixel| pixel == color)
                .count();
            (count == size.element_product() as usize)
                .then_some(corner)
                .ok_or(format!("{count} pixels of {size}"))
        })
    }

    /// Waits for the window to be on the screen and to have the keyboard, and returns its corner.
    pub(super) fn appear(&self) -> UVec2 {
        self.paint(PINK);
        self.until(&Event::FocusGained);
        self.see(PINK, SIZE)
    }

    /// Moves the mouse to a pixel of the window that has this corner.
    pub(super) fn point_at(&self, corner: UVec2, pixel: UVec2) {
        xdotool(&format!(
            "mousemove {} {}",
            corner.x + pixel.x,
            corner.y + pixel.y
        ));
        self.until(&Event::MouseMove(pixel.as_vec2()));
    }

    /// Waits for an event, and returns those before it.
    #[track_caller]
    pub(super) fn until(&self, wanted: &Event) -> Vec<Event> {
        let mut before = Vec::new();
        loop {
            match self.events.recv_timeout(PATIENCE) {
                Ok(event) if event == *wanted => return before,
                Ok(event) => before.push(event),
                Err(_) => panic!("{wanted:?} never came after {before:?}"),
            }
        }
    }
}
