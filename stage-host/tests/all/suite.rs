//! The suite passes a sound host, and names what is wrong with each faulty one.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use stage_core::Image;
use stage_core::glam::{UVec2, Vec2};
use stage_host::suite::{self, Action, Case, Player};
use stage_host::{Driver, Host, HostError, Request};
use stage_input::Event;
use stage_render_soft::SoftRenderer;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flaw {
    None,
    NeverOpens,
    OwnSize,
    UpsideDown,
    ShowsOnlyTheFirstFrame,
    ClockRunsBackwards,
    DropsKeyUps,
    ScrollsInPixels,
    Spins,
    SwallowsErrors,
    NeverFinishes,
    ClosesUnasked,
    IgnoresRequests,
    FailsOnGrab,
}

/// A window that exists only in memory.
#[derive(Default)]
struct Desktop {
    title: String,
    picture: Option<Image>,
    events: Vec<Event>,
    clipboard: String,
}

struct Mock(Rc<RefCell<Desktop>>, Flaw);

impl Player for Mock {
    fn act(&mut self, _: &str, action: Action) -> Result<(), String> {
        self.0.borrow_mut().events.extend(match action {
            Action::Focus => vec![Event::FocusGained],
            Action::Tap(key) => {
                let typed = key.name().to_lowercase().parse().ok().map(Event::Text);
                let events = [Some(Event::KeyDown(key)), typed, Some(Event::KeyUp(key))];
                events.into_iter().flatten().collect()
            }
            Action::MoveMouse(pixel) => vec![Event::MouseMove(pixel.as_vec2())],
            Action::Click(button) => vec![Event::MouseDown(button), Event::MouseUp(button)],
            Action::ScrollUp => vec![Event::Wheel(Vec2::Y)],
            Action::Close => vec![Event::CloseRequested],
            other => return Err(format!("{other:?} is new")),
        });
        Ok(())
    }

    fn look(&mut self, title: &str, pixel: UVec2) -> Result<Option<[u8; 3]>, String> {
        let desktop = self.0.borrow();
        let picture = desktop.picture.as_ref().filter(|_| desktop.title == title);
        let color = picture.and_then(|picture| picture.pixel(pixel.x, pixel.y));
        Ok(color.map(|[r, g, b, _]| [r, g, b]))
    }
}

impl Mock {
    fn deliver(&self, driver: &mut Driver) -> bool {
        for event in std::mem::take(&mut self.0.borrow_mut().events) {
            match (event, self.1) {
                (Event::KeyUp(_), Flaw::DropsKeyUps) => {}
                (Event::Wheel(by), Flaw::ScrollsInPixels) => driver.push(Event::Wheel(by * 120.0)),
                (Event::CloseRequested, Flaw::ClosesUnasked) => return false,
                (event, _) => driver.push(event),
            }
        }
        true
    }

    fn present(&self, soft: &SoftRenderer) {
        let mut bytes = soft.premultiplied_bytes().to_vec();
        if self.1 == Flaw::UpsideDown {
            let rows = bytes.rchunks(soft.size().x as usize * 4);
            bytes = rows.flatten().copied().collect();
        }
        let shown = &mut self.0.borrow_mut().picture;
        if shown.is_none() || self.1 != Flaw::ShowsOnlyTheFirstFrame {
            *shown = Image::from_premultiplied(soft.size(), bytes).ok();
        }
    }

    fn apply(&self, request: Request) -> Result<(), HostError> {
        let desktop = &mut *self.0.borrow_mut();
        match (request, self.1) {
            (_, Flaw::IgnoresRequests) => {}
            (Request::MouseGrab(_), Flaw::FailsOnGrab) => {
                return Err(HostError::backend("no grab"));
            }
            (Request::Title(title), _) => desktop.title = title,
            (Request::Size(size), _) => desktop.events.push(Event::Resized(size.as_vec2())),
            (Request::Copy(text), _) => desktop.clipboard = text,
            (Request::Paste, _) => desktop.events.push(Event::Paste(desktop.clipboard.clone())),
            _ => {}
        }
        Ok(())
    }
}

impl Host for Mock {
    fn run(self, mut driver: Driver) -> Result<(), HostError> {
        let (flaw, mut soft, started) = (self.1, SoftRenderer::new(), Instant::now());
        self.0.borrow_mut().title = driver.settings().title.clone();
        match flaw {
            Flaw::NeverOpens => {}
            Flaw::OwnSize => driver.opened(UVec2::splat(64), 1.0),
            _ => driver.opened(driver.settings().size.to_pixels(1.0), 1.0),
        }
        while self.deliver(&mut driver) && !driver.is_over() {
            let now = match flaw {
                Flaw::ClockRunsBackwards => Duration::MAX - started.elapsed(),
                _ => started.elapsed(),
            };
            let turn = match driver.frame(now, &mut soft) {
                Err(_) if flaw == Flaw::SwallowsErrors => break,
                turn => turn?,
            };
            if turn.drawn {
                self.present(&soft);
            }
            while let Some(request) = driver.next_request() {
                self.apply(request)?;
            }
            if flaw != Flaw::Spins {
                std::thread::sleep(turn.wait);
            }
        }
        match flaw {
            Flaw::NeverFinishes => Ok(()),
            _ => driver.finish(&mut soft),
        }
    }
}

fn check(case: Case, flaw: Flaw, patience: Duration) -> Result<(), String> {
    let desktop = Rc::new(RefCell::new(Desktop::default()));
    let (host, player) = (Mock(Rc::clone(&desktop), flaw), Mock(desktop, flaw));
    suite::check_within(case, host, player, patience).map_err(|fault| fault.to_string())
}

#[test]
fn a_sound_host_passes_every_case() {
    for &case in Case::ALL {
        assert_eq!(check(case, Flaw::None, suite::PATIENCE), Ok(()));
    }
}

#[test]
fn a_host_that_ignores_requests_passes_what_is_required() {
    for &case in Case::REQUIRED {
        assert_eq!(check(case, Flaw::IgnoresRequests, suite::PATIENCE), Ok(()));
    }
}

#[test]
fn each_flaw_is_named() {
    for (flaw, case, expected) in [
        (Flaw::NeverOpens, Case::Draws, "before `Driver::opened`"),
        (Flaw::OwnSize, Case::Draws, "has [64, 64] pixels"),
        (Flaw::ClockRunsBackwards, Case::Draws, "ran backwards"),
        (
            Flaw::NeverFinishes,
            Case::Draws,
            "did not call `Driver::finish`",
        ),
        (Flaw::Spins, Case::Sleeps, "offered over 100 frames"),
        (Flaw::SwallowsErrors, Case::Fails, "lost the game's error"),
        (
            Flaw::ClosesUnasked,
            Case::Closes,
            "waited for CloseRequested",
        ),
        (
            Flaw::FailsOnGrab,
            Case::SurvivesRequests,
            "the host failed: no grab",
        ),
    ] {
        let fault = check(case, flaw, suite::PATIENCE).unwrap_err();
        assert!(fault.contains(expected), "{flaw:?}: {fault}");
    }
}

#[test]
fn what_never_comes_is_named() {
    for (flaw, case, expected) in [
        (Flaw::UpsideDown, Case::Draws, "255, 128, 0 in its top left"),
        (
            Flaw::ShowsOnlyTheFirstFrame,
            Case::Draws,
            "0, 64, 255 in its top left",
        ),
        (Flaw::DropsKeyUps, Case::Input, "KeyUp(A)"),
        (
            Flaw::ScrollsInPixels,
            Case::Input,
            "were [Wheel(Vec2(0.0, 120.0))]",
        ),
        (Flaw::IgnoresRequests, Case::Changes, "Resized"),
        (Flaw::IgnoresRequests, Case::Clipboard, "Paste"),
    ] {
        let fault = check(case, flaw, Duration::ZERO).unwrap_err();
        assert!(
            fault.contains(expected) && fault.ends_with("never came"),
            "{flaw:?}: {fault}"
        );
    }
}
