use std::convert::Infallible;
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{env, panic, thread};

use stage_core::glam::UVec2;
use stage_core::{
    Color, Frame, Image, RenderError, RenderStats, Renderer, Resources, Screen, Stage,
};
use stage_input::DroppedFile;
use stage_render_miniquad::{
    Event, FrameOutcome, Handler, Key, Request, Window, WindowOptions, run,
};
use stage_render_soft::suite;

const CHILD: &str = "STAGE_WINDOW_TEST_CHILD";
/// Reached only by a test that is failing.
const PATIENCE: Duration = Duration::from_secs(30);

/// Runs `body` in a process of its own, as each can open only one window, and returns its stderr.
///
/// The child runs the test that `body` is written in, and ends with `body`.
pub(crate) fn in_child<F: FnOnce()>(vars: &[(&str, &str)], body: F) -> String {
    if is_child() {
        body();
        println!("{CHILD} finished");
        std::process::exit(0);
    }
    let test = std::any::type_name::<F>()
        .trim_start_matches("window::")
        .trim_end_matches("::{{closure}}");
    let mut child = Command::new("timeout");
    child.arg("120").arg(env::current_exe().unwrap()).args([
        "--exact",
        test,
        "--include-ignored",
        "--nocapture",
    ]);
    let output = child
        .env(CHILD, "1")
        .envs(vars.iter().copied())
        .output()
        .unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(
        output.status.success() && stdout.contains(CHILD),
        "{}\n{stdout}{stderr}",
        output.status
    );
    stderr
}

pub(crate) fn is_child() -> bool {
    env::var_os(CHILD).is_some()
}

/// Tries until it succeeds, as what another program does takes some time.
pub(crate) fn eventually(what: &str, mut attempt: impl FnMut() -> bool) {
    let pause = Duration::from_millis(20);
    for _ in 0..PATIENCE.div_duration_f32(pause) as u32 {
        if attempt() {
            return;
        }
        thread::sleep(pause);
    }
    panic!("gave up waiting for {what}");
}

fn title() -> String {
    format!("stage test {}", std::process::id())
}

pub(crate) fn options() -> WindowOptions {
    WindowOptions {
        title: title(),
        size: suite::SIZE,
        ..WindowOptions::default()
    }
}

/// Opens a window, calls `body` and closes it.
pub(crate) fn with_window(body: impl FnOnce(&mut Window) + 'static) {
    let start = |window: &mut Window| {
        body(window);
        window.quit();
        let frame = |_: &mut Window| panic!("a frame came after `quit`");
        Ok(Puppet {
            jobs: mpsc::channel().1,
            events: mpsc::channel().0,
            frame,
        })
    };
    run(options(), start).unwrap();
}

type Job = Box<dyn FnOnce(&mut Window) + Send>;

/// A handler that does as a [`Remote`] says, in its next frame.
struct Puppet<F> {
    jobs: Receiver<Job>,
    events: Sender<Event>,
    frame: F,
}

impl<F: FnMut(&mut Window) -> FrameOutcome> Handler for Puppet<F> {
    type Error = Infallible;

    fn event(&mut self, window: &mut Window, event: Event) -> Result<(), Infallible> {
        self.jobs.try_iter().for_each(|job| job(window));
        // Nobody listens once the script is over.
        self.events.send(event).ok();
        Ok(())
    }

    /// The script gets a file whose name is the path.
    fn file_dropped(&mut self, window: &mut Window, path: &Path) -> Result<(), Infallible> {
        self.event(window, dropped(path.to_str().unwrap()))
    }

    fn frame(&mut self, window: &mut Window, _: Duration) -> Result<FrameOutcome, Infallible> {
        self.jobs.try_iter().for_each(|job| job(window));
        Ok((self.frame)(window))
    }
}

pub(crate) fn dropped(path: &str) -> Event {
    Event::FileDropped(Box::new(DroppedFile::new(path, Ok(Vec::new()))))
}

/// Runs `script` beside a plain blue window.
pub(crate) fn with_remote(script: fn(&Remote)) {
    drive(options(), |window| fill(window, Color::BLUE), script);
}

/// Runs a window on this thread, and `script` beside it.
pub(crate) fn drive(
    options: WindowOptions,
    frame: impl FnMut(&mut Window) -> FrameOutcome + 'static,
    script: impl FnOnce(&Remote) + Send + 'static,
) {
    let ((job_sender, jobs), (events, event_receiver)) = (mpsc::channel(), mpsc::channel());
    let start = move |_: &mut Window| {
        thread::spawn(move || {
            let played = panic::catch_unwind(panic::AssertUnwindSafe(|| {
                let id = output(
                    "xdotool",
                    &[
                        "search",
                        "--sync",
                        "--onlyvisible",
                        "--name",
                        &format!("^{}$", title()),
                    ],
                );
                let id = String::from_utf8(id).unwrap().trim().to_owned();
                let remote = Remote {
                    id,
                    jobs: job_sender,
                    events: event_receiver,
                };
                remote.xdotool("mousemove 600 400 windowfocus --sync WINDOW");
                remote.events_until(Event::FocusGained);
                script(&remote);
                remote.jobs.send(Box::new(Window::quit)).unwrap();
                // A window that draws on demand takes its jobs with an event.
                remote.xdotool("key F12");
            }));
            if played.is_err() {
                std::process::exit(1);
            }
        });
        Ok(Puppet {
            jobs,
            events,
            frame,
        })
    };
    run(options, start).unwrap();
}

pub(crate) struct Remote {
    pub(crate) id: String,
    jobs: Sender<Job>,
    events: Receiver<Event>,
}

impl Remote {
    /// `WINDOW` stands for the window's id.
    pub(crate) fn xdotool(&self, commands: &str) {
        output(
            "xdotool",
            &commands
                .replace("WINDOW", &self.id)
                .split(' ')
                .collect::<Vec<_>>(),
        );
    }

    /// Has `job` done at the next frame or event. Its result comes through the receiver.
    pub(crate) fn post<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Window) -> T + Send + 'static,
    ) -> Receiver<T> {
        let (sender, receiver) = mpsc::channel();
        self.jobs
            .send(Box::new(move |window| drop(sender.send(job(window)))))
            .unwrap();
        receiver
    }

    pub(crate) fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Window) -> T + Send + 'static,
    ) -> T {
        self.post(job).recv_timeout(PATIENCE).unwrap()
    }

    /// Returns when the window has carried it out, and the server has heard of that.
    pub(crate) fn apply(&self, request: Request) {
        self.ask(|window| window.apply(request));
        self.xdotool("key F2");
        self.events_until(Event::KeyUp(Key::F2));
    }

    /// The events that some commands cause, but for repeats, which depend on time.
    pub(crate) fn caused_by(&self, commands: &str) -> Vec<Event> {
        self.xdotool(&format!("{commands} key F1"));
        let mut events = self.events_until(Event::KeyUp(Key::F1));
        events.retain(|event| !matches!(event, Event::KeyDown(Key::F1) | Event::KeyRepeat(_)));
        events
    }

    /// What some commands type.
    pub(crate) fn typed_by(&self, commands: &str) -> String {
        let text = |event| match event {
            Event::Text(character) => Some(character),
            _ => None,
        };
        self.caused_by(commands)
            .into_iter()
            .filter_map(text)
            .collect()
    }

    /// Takes the keyboard away. The first window that a search finds is the root.
    pub(crate) fn unfocus(&self) {
        self.xdotool("search --maxdepth 0 --name ^$ windowfocus %1");
    }

    /// The events that come before `last`.
    pub(crate) fn events_until(&self, last: Event) -> Vec<Event> {
        let next = || {
            self.events
                .recv_timeout(PATIENCE)
                .unwrap_or_else(|_| panic!("no {last:?} came"))
        };
        std::iter::repeat_with(next)
            .take_while(|event| *event != last)
            .collect()
    }

    /// What the X server shows.
    pub(crate) fn screenshot(&self, size: UVec2) -> Image {
        Image::from_rgba(
            size,
            output(
                "import",
                &["-silent", "-window", &self.id, "-depth", "8", "rgba:-"],
            ),
        )
        .unwrap()
    }

    /// Takes screenshots until one passes, as a picture reaches the screen some time after its frame.
    pub(crate) fn expect_on_screen<E: std::fmt::Debug>(
        &self,
        size: UVec2,
        check: impl Fn(&Image) -> Result<(), E>,
    ) {
        if !(0..50).any(|_| check(&self.screenshot(size)).is_ok()) {
            check(&self.screenshot(size)).unwrap();
        }
    }
}

pub(crate) fn output(program: &str, args: &[&str]) -> Vec<u8> {
    let output = Command::new(program).args(args).output().unwrap();
    assert!(
        output.status.success(),
        "{program} {args:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    output.stdout
}

pub(crate) fn all_of(color: Color) -> impl Fn(&Image) -> Result<(), [u8; 4]> {
    move |image| {
        image
            .pixels()
            .iter()
            .find(|&&pixel| pixel != color.to_bytes())
            .map_or(Ok(()), |&stray| Err(stray))
    }
}

/// Shows a frame of one colour.
pub(crate) fn fill(window: &mut Window, background: Color) -> FrameOutcome {
    let frame = Frame {
        background,
        ..Frame::new(Screen::exact(window.pixel_size()))
    };
    window.renderer().begin_frame(&frame).unwrap();
    window.renderer().end_frame().unwrap();
    FrameOutcome::Drawn
}

/// Draws an offscreen frame of the suite's size.
pub(crate) fn render(
    renderer: &mut dyn Renderer,
    stage: &mut Stage,
    resources: &Resources,
) -> Result<RenderStats, RenderError> {
    renderer.begin_frame(&Frame {
        offscreen: true,
        ..Frame::new(Screen::exact(suite::SIZE))
    })?;
    stage.set_screen_size(suite::SIZE.as_vec2());
    stage.render(renderer, resources, 1.0)?;
    renderer.end_frame()
}
