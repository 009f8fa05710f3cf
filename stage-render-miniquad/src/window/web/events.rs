//! Reads the lines in which stage-web's scripts tell of events.

use stage_host::KeyLabel;
use stage_input::{
    Composition, DroppedFile, Event, Key, MouseButton, PadAxis, PadButton, PadId, TouchPhase, vec2,
};
use stage_web::canvas;

#[derive(Debug, PartialEq)]
pub(super) enum Report<'a> {
    Input(Event),
    /// The key in this place went down, or repeated.
    Press(Key, KeyLabel),
    Release(Key),
    Text(&'a str),
    /// A lost context is back, and empty.
    Restored,
    /// The player is leaving the page.
    Unload,
}

/// By their numbers in the standard layout. 6 and 7 are the triggers, which come as axes.
const PAD_BUTTONS: [Option<PadButton>; 17] = {
    use PadButton::*;
    [
        Some(South),
        Some(East),
        Some(West),
        Some(North),
        Some(LeftBumper),
        Some(RightBumper),
        None,
        None,
        Some(Select),
        Some(Start),
        Some(LeftStick),
        Some(RightStick),
        Some(Up),
        Some(Down),
        Some(Left),
        Some(Right),
        Some(Home),
    ]
};

const PAD_AXES: [PadAxis; 6] = {
    use PadAxis::*;
    [LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger]
};

const MOUSE_BUTTONS: [MouseButton; 5] = {
    use MouseButton::*;
    [Left, Middle, Right, Back, Forward]
};

/// `None` for a key or a button that we have no name for.
pub(super) fn parse(line: &str) -> Option<Report<'_>> {
    let word = |at: usize| line.split(' ').nth(at);
    let rest = |from: usize| line.splitn(from + 1, ' ').nth(from);
    let index = |at| word(at)?.parse::<usize>().ok();
    let number = |at| word(at)?.parse::<f32>().ok();
    let point = |at| Some(vec2(number(at)?, number(at + 1)?));
    let pad = || word(1)?.parse().ok().map(PadId);
    let touch = |phase| {
        let (id, pos) = (word(1)?.parse().ok()?, point(2)?);
        Some(Event::Touch { id, phase, pos })
    };
    let dropped = |file| Event::FileDropped(Box::new(file));
    Some(Report::Input(match word(0)? {
        "restored" => return Some(Report::Restored),
        "unload" => return Some(Report::Unload),
        "keydown" => return Some(Report::Press(key(word(1)?)?, label(rest(2)?))),
        "keyup" => return Some(Report::Release(key(word(1)?)?)),
        "text" => return Some(Report::Text(rest(1)?)),
        "focus" => Event::FocusGained,
        "blur" => Event::FocusLost,
        "scale" => Event::ScaleChanged(number(1)?),
        "fullscreen" => Event::FullscreenChanged(word(1)?.parse().ok()?),
        "composition" => Event::Composition(Composition::new(rest(2)?, index(1)?)),
        "paste" => Event::Paste(rest(1)?.into()),
        "file" => dropped(DroppedFile::new(rest(1)?, Ok(canvas::attachment()))),
        "filetoolarge" => dropped(DroppedFile::too_large(rest(1)?)),
        "fileunread" => {
            let (name, cause) = (rest(1)?, canvas::attachment());
            let error = format!("{name}: {}", String::from_utf8_lossy(&cause));
            dropped(DroppedFile::new(name, Err(error)))
        }
        "rawmotion" => Event::RawMotion(point(1)?),
        "mousemove" => Event::MouseMove(point(1)?),
        "mousedown" => Event::MouseDown(*MOUSE_BUTTONS.get(index(1)?)?),
        "mouseup" => Event::MouseUp(*MOUSE_BUTTONS.get(index(1)?)?),
        "mouseleave" => Event::MouseLeave,
        "wheel" => Event::Wheel(point(1)?),
        "touchstart" => touch(TouchPhase::Started)?,
        "touchmove" => touch(TouchPhase::Moved)?,
        "touchend" => touch(TouchPhase::Ended)?,
        "touchcancel" => touch(TouchPhase::Cancelled)?,
        "padconnected" => Event::PadConnected(pad()?),
        "paddisconnected" => Event::PadDisconnected(pad()?),
        "paddown" => Event::PadDown(pad()?, (*PAD_BUTTONS.get(index(2)?)?)?),
        "padup" => Event::PadUp(pad()?, (*PAD_BUTTONS.get(index(2)?)?)?),
        "padmove" => Event::PadMove(pad()?, *PAD_AXES.get(index(2)?)?, number(3)?),
        _ => return None,
    }))
}

/// A label is the character that a key types, the code of the key that it acts as, or empty.
fn label(text: &str) -> KeyLabel {
    match text.parse() {
        Ok(character) => KeyLabel::Char(character),
        Err(_) => key(text).map_or(KeyLabel::Unknown, KeyLabel::Key),
    }
}

/// The key of a `KeyboardEvent.code`, which names a place on the keyboard whatever its layout.
fn key(code: &str) -> Option<Key> {
    Some(match code {
        "Quote" => Key::Apostrophe,
        "Backquote" => Key::GraveAccent,
        "BracketLeft" => Key::LeftBracket,
        "BracketRight" => Key::RightBracket,
        "IntlBackslash" => Key::World1,
        "ShiftLeft" => Key::LeftShift,
        "ShiftRight" => Key::RightShift,
        "ControlLeft" => Key::LeftControl,
        "ControlRight" => Key::RightControl,
        "AltLeft" => Key::LeftAlt,
        "AltRight" => Key::RightAlt,
        "MetaLeft" => Key::LeftSuper,
        "MetaRight" => Key::RightSuper,
        "ContextMenu" => Key::Menu,
        "BrowserBack" => Key::Back,
        _ => match code.strip_prefix("Numpad") {
            Some(name) => format!("Kp{name}").parse().ok()?,
            None => {
                let name = code.trim_start_matches("Key").trim_start_matches("Arrow");
                name.parse().ok()?
            }
        },
    })
}
