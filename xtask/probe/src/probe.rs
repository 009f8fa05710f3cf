use std::error::Error;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{io, thread};

use stage_core::glam::{UVec2, uvec2};
use stage_core::{Color, Image, Rect};
use stage_host::{CursorImage, CursorShape};
use stage_render_miniquad::{Event, FrameOutcome, Handler, Request, Window, WindowOptions};

use crate::win32;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

struct Probe(Receiver<String>);

pub(crate) fn run() -> Outcome {
    let (sender, orders) = mpsc::channel();
    thread::spawn(move || {
        (io::stdin().lines().map_while(Result::ok)).try_for_each(|line| sender.send(line))
    });
    let options = WindowOptions {
        title: "Probe".into(),
        size: uvec2(400, 200),
        ..WindowOptions::default()
    };
    let start = |window: &mut Window| {
        println!("Opened {} at {}", window.pixel_size(), window.dpi_scale());
        Ok(Probe(orders))
    };
    stage_render_miniquad::run(options, start).map_err(|error| error.to_string().into())
}

impl Handler for Probe {
    type Error = Box<dyn Error>;

    fn event(&mut self, _: &mut Window, event: Event) -> Outcome {
        println!("{event:?}");
        Ok(())
    }

    fn file_dropped(&mut self, _: &mut Window, path: &Path) -> Outcome {
        println!("Dropped {}", path.display());
        Ok(())
    }

    /// One order for each frame, so that each is carried out before the next.
    fn frame(&mut self, window: &mut Window, _: Duration) -> Outcome<FrameOutcome> {
        if let Ok(line) = self.0.try_recv() {
            let (verb, rest) = line.split_once(' ').unwrap_or((&line, ""));
            obey(window, verb, rest)?;
        }
        Ok(FrameOutcome::Drawn)
    }
}

fn obey(window: &mut Window, verb: &str, rest: &str) -> Outcome {
    let on = rest == "on";
    match verb {
        "title" => window.apply(Request::Title(rest.into())),
        "size" => window.set_size(UVec2::splat(rest.parse()?))?,
        "fullscreen" => window.set_fullscreen(on),
        "grab" => window.apply(Request::MouseGrab(on)),
        "text" => window.apply(Request::TextInput(on.then(Rect::default))),
        "copy" => window.apply(Request::Copy(rest.replace('|', "\n"))),
        "paste" => window.apply(Request::Paste),
        "cursor" if rest == "hidden" => window.set_cursor_visible(false),
        "cursor" if rest == "hand" => window.apply(Request::Cursor(CursorShape::Hand.into())),
        "cursor" => {
            let picture = CursorImage::new(Image::filled(uvec2(9, 9), Color::RED)?, uvec2(3, 4))?;
            window.apply(Request::Cursor(picture.into()));
        }
        "report" => println!("{}", win32::report()),
        "drop" => win32::drop_file(rest),
        "compose" => win32::compose(rest),
        "settle" => win32::settle(),
        "type" => win32::type_text(rest),
        "close" => win32::close(),
        _ => return Err(format!("no order is named {verb}").into()),
    }
    Ok(())
}
