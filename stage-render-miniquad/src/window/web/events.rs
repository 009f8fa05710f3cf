//! Reads the lines in which stage-web's scripts tell of events.

use stage_input::{Event, Key, MouseButton, PadAxis, PadButton, PadId, TouchPhase, vec2};

#[derive(Debug, PartialEq)]
pub(super) enum Report {
    Input(Event),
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

const MOUSE_BUTTONS: [MouseButton; 3] =
    [MouseButton::Left, MouseButton::Middle, MouseButton::Right];

/// `None` for a key or a button that we have no name for.
pub(super) fn parse(line: &str) -> Option<Report> {
    let word = |at: usize| line.split(' ').nth(at);
    let index = |at| word(at)?.parse::<usize>().ok();
    let number = |at| word(at)?.parse::<f32>().ok();
    let point = |at| Some(vec2(number(at)?, number(at + 1)?));
    let pad = || word(1)?.parse().ok().map(PadId);
    let touch = |phase| {
        let (id, pos) = (word(1)?.parse().ok()?, point(2)?);
        Some(Event::Touch { id, phase, pos })
    };
    Some(Report::Input(match word(0)? {
        "restored" => return Some(Report::Restored),
        "unload" => return Some(Report::Unload),
        "focus" => Event::FocusGained,
        "blur" => Event::FocusLost,
        "keydown" => Event::KeyDown(key(word(1)?)?),
        "keyrepeat" => Event::KeyRepeat(key(word(1)?)?),
        "keyup" => Event::KeyUp(key(word(1)?)?),
        "text" => Event::Text(char::from_u32(word(1)?.parse().ok()?)?),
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
