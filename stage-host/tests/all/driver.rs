use std::cell::RefCell;
use std::collections::VecDeque;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use stage_core::Renderer;
use stage_core::glam::uvec2;
use stage_host::{Driver, Guest, HostError, Request, Turn, WindowSettings};
use stage_input::{DroppedFile, Event, Key};
use stage_render_soft::SoftRenderer;

/// What a test tells its guest to do, and what that guest has been through.
#[derive(Default)]
struct Script {
    on_demand: bool,
    wants_frame: bool,
    panics: bool,
    requests: VecDeque<Request>,
    events: Vec<Event>,
    /// For each call of `end`, whether it had a renderer.
    ends: Vec<bool>,
}

struct Scripted(Rc<RefCell<Script>>);

impl Guest for Scripted {
    fn window_settings(&mut self) -> WindowSettings {
        WindowSettings {
            title: "two\nlines\0".into(),
            draw_on_demand: self.0.borrow().on_demand,
            ..WindowSettings::default()
        }
    }

    fn push(&mut self, event: Event) {
        self.0.borrow_mut().events.push(event);
    }

    fn frame(&mut self, _: Duration, _: &mut dyn Renderer) -> Result<bool, HostError> {
        assert!(!self.0.borrow().panics);
        Ok(true)
    }

    fn take_frame_request(&mut self) -> bool {
        std::mem::take(&mut self.0.borrow_mut().wants_frame)
    }

    fn next_request(&mut self) -> Option<Request> {
        self.0.borrow_mut().requests.pop_front()
    }

    fn is_over(&self) -> bool {
        false
    }

    fn end(self: Box<Self>, renderer: Option<&mut dyn Renderer>) -> Result<(), HostError> {
        self.0.borrow_mut().ends.push(renderer.is_some());
        Ok(())
    }
}

fn start(script: Script) -> (Driver, Rc<RefCell<Script>>) {
    let script = Rc::new(RefCell::new(script));
    (Driver::new(Scripted(Rc::clone(&script))), script)
}

fn frame(driver: &mut Driver) -> Turn {
    let turn = driver.frame(Duration::ZERO, &mut SoftRenderer::new());
    turn.unwrap()
}

fn after_asking(request: Request) -> (Driver, Rc<RefCell<Script>>) {
    let (mut driver, script) = start(Script::default());
    script.borrow_mut().requests.push_back(request);
    frame(&mut driver);
    (driver, script)
}

/// Leaves out what any gamepad of this machine may have sent.
fn take_events(script: &RefCell<Script>) -> Vec<Event> {
    let mut events = std::mem::take(&mut script.borrow_mut().events);
    events.retain(|event| !format!("{event:?}").starts_with("Pad"));
    events
}

#[test]
fn a_host_gets_a_title_with_no_control_characters() {
    assert_eq!(start(Script::default()).0.settings().title, "two lines ");
}

#[test]
fn on_demand_a_frame_follows_the_start_input_and_requests() {
    let (mut driver, script) = start(Script {
        on_demand: true,
        ..Script::default()
    });
    let frames = |driver: &mut Driver| (0..9).filter(|_| frame(driver).drawn).count();
    assert_eq!(frames(&mut driver), 1);
    assert!(frame(&mut driver).wait > Duration::ZERO);
    driver.push(Event::KeyDown(Key::A));
    driver.push(Event::KeyUp(Key::A));
    assert_eq!(frames(&mut driver), 1);
    driver.request_frame();
    script.borrow_mut().wants_frame = true;
    assert_eq!(frames(&mut driver), 2);
}

#[test]
fn closing_ends_the_run_unless_the_game_wants_to_be_asked() {
    for asks in [false, true] {
        let (mut driver, script) = after_asking(Request::AskBeforeClosing(asks));
        driver.push(Event::CloseRequested);
        assert_eq!((driver.is_over(), frame(&mut driver).drawn), (!asks, asks));
        assert_eq!(take_events(&script), [Event::CloseRequested]);
    }
}

#[test]
fn the_game_ends_once_however_its_driver_goes() {
    let (driver, script) = start(Script::default());
    driver.finish(&mut SoftRenderer::new()).unwrap();
    assert_eq!(script.borrow().ends, [true]);

    let (driver, script) = start(Script::default());
    drop(driver);
    assert_eq!(script.borrow().ends, [false]);
}

#[test]
fn a_game_that_panicked_is_not_called_again() {
    let (mut driver, script) = start(Script {
        panics: true,
        ..Script::default()
    });
    assert!(catch_unwind(AssertUnwindSafe(|| frame(&mut driver))).is_err());
    assert!(driver.is_over());
    drop(driver);
    assert!(script.borrow().ends.is_empty());
}

#[test]
fn requests_that_a_host_leaves_do_not_pile_up() {
    let (mut driver, script) = after_asking(Request::Paste);
    let grab = Request::MouseGrab(true);
    script.borrow_mut().requests.push_back(grab.clone());
    frame(&mut driver);
    assert_eq!(
        [driver.next_request(), driver.next_request()],
        [Some(grab), None]
    );
}

#[test]
fn the_scale_is_told_only_when_it_changes() {
    let (mut driver, script) = start(Script::default());
    driver.opened(uvec2(8, 8), 1.0);
    [1.75, 1.75]
        .map(Event::ScaleChanged)
        .into_iter()
        .for_each(|event| driver.push(event));
    assert_eq!(take_events(&script), [Event::ScaleChanged(1.75)]);
}

#[test]
fn a_paste_that_is_too_long_is_answered_with_nothing() {
    let (mut driver, script) = start(Script::default());
    driver.push(Event::Paste("x".repeat(Event::MAX_TEXT_BYTES + 1)));
    assert_eq!(take_events(&script), [Event::Paste(String::new())]);
}

#[test]
fn pasted_lines_end_alike_on_every_system() {
    let (mut driver, script) = start(Script::default());
    driver.push(Event::Paste("a\r\nb\n".into()));
    assert_eq!(take_events(&script), [Event::Paste("a\nb\n".into())]);
}

fn dropped(accepts: bool, paths: &[&Path]) -> Vec<DroppedFile> {
    let (mut driver, script) = after_asking(Request::AcceptFiles(accepts));
    paths.iter().for_each(|path| driver.drop_file(path));
    let files = take_events(&script).into_iter().map(|event| match event {
        Event::FileDropped(file) => *file,
        other => panic!("{other:?}"),
    });
    files.collect()
}

#[test]
fn a_dropped_file_is_read_or_says_why_not() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("dropped");
    fs::create_dir_all(&folder).unwrap();
    let [small, full, large, gone] = ["é 1.txt", "full", "large", "gone"].map(|it| folder.join(it));
    fs::write(&small, b"\xff\0").unwrap();
    for (path, extra) in [(&full, 0), (&large, 1)] {
        let length = DroppedFile::MAX_BYTES as u64 + extra;
        fs::File::create(path).unwrap().set_len(length).unwrap();
    }
    assert_eq!(dropped(false, &[&small]), []);

    let files = dropped(true, &[&small, &folder, &large, &gone]);
    assert_eq!(
        (&*files[0].name, files[0].path.as_deref()),
        ("é 1.txt", small.to_str())
    );
    assert_eq!(files[0].contents, Ok(vec![255, 0]));
    for (file, cause) in files[1..].iter().zip([
        "dropped: it is a folder",
        "large is larger than 16 MiB",
        "gone: ",
    ]) {
        assert!(
            file.contents
                .as_ref()
                .is_err_and(|error| error.contains(cause)),
            "{file:?}"
        );
    }

    let many = dropped(true, &[full.as_path(); 5]);
    let read: Vec<_> = many.iter().map(|file| file.contents.is_ok()).collect();
    assert_eq!(read, [true, true, true, true, false]);
}
