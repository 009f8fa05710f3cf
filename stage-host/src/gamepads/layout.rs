//! Says what each of a device's buttons and axes is for, from a line in SDL's format such as
//! `GUID,Name,a:b0,dpup:-a1,lefty:a3~,+rightx:h0.2,platform:Linux,`.

use gilrs_core::{EvCode, Gamepad, native_ev_codes as native};
use stage_input::{PadAxis, PadButton};

use super::controls::{Rule, Target};

const PLATFORM: (&str, &str) = if cfg!(windows) {
    ("Windows", include_str!("../../layouts/windows.txt"))
} else if cfg!(target_os = "macos") {
    ("Mac OS X", include_str!("../../layouts/macos.txt"))
} else {
    ("Linux", include_str!("../../layouts/linux.txt"))
};

/// Spans, from rest to the far end. A device's button goes over `UPPER`.
const WHOLE: [f32; 2] = [-1.0, 1.0];
const UPPER: [f32; 2] = [0.0, 1.0];
const LOWER: [f32; 2] = [0.0, -1.0];

/// A device's inputs, in the order in which a line numbers them.
pub(super) struct Inputs<'a, C> {
    pub(super) buttons: &'a [C],
    pub(super) axes: &'a [C],
    /// The x and the y of the first hat, with y down.
    pub(super) hat: [C; 2],
    /// What a driver may send in place of that hat: up, right, down and left.
    pub(super) hat_buttons: [C; 4],
}

pub(super) fn of(pad: &Gamepad) -> Vec<Rule<EvCode>> {
    use native::*;
    let inputs = Inputs {
        buttons: pad.buttons(),
        axes: pad.axes(),
        hat: [AXIS_DPADX, AXIS_DPADY],
        hat_buttons: [BTN_DPAD_UP, BTN_DPAD_RIGHT, BTN_DPAD_DOWN, BTN_DPAD_LEFT],
    };
    let (platform, known) = PLATFORM;
    let players_own = std::env::var("SDL_GAMECONTROLLERCONFIG").unwrap_or_default();
    [&players_own, known]
        .into_iter()
        .filter_map(|lines| find(lines, pad.uuid(), platform))
        .map(|line| parse(line, &inputs))
        .find(|rules| !rules.is_empty())
        .unwrap_or_else(|| of_driver(inputs.buttons, inputs.axes))
}

/// The last line that is for this device, and not for another platform.
pub(super) fn find<'a>(lines: &'a str, guid: [u8; 16], platform: &str) -> Option<&'a str> {
    let guid = format!("{:032x}", u128::from_be_bytes(guid));
    lines.lines().map(str::trim).rfind(|line| {
        let mut fields = line.split(',');
        let is_for_device = fields
            .next()
            .is_some_and(|id| id.eq_ignore_ascii_case(&guid));
        let mut platforms = fields.filter_map(|field| field.strip_prefix("platform:"));
        is_for_device && platforms.all(|named| named == platform)
    })
}

/// A field is left out if it makes no sense, or names what we or the device do not have.
pub(super) fn parse<C: Copy + Eq>(line: &str, inputs: &Inputs<'_, C>) -> Vec<Rule<C>> {
    let fields = || (line.split(',').skip(2)).filter_map(|field| field.split_once(':'));
    let is_taken = |code| fields().any(|(_, from)| source(from, inputs) == Some((code, UPPER)));
    let mut rules = Vec::new();
    for (name, from) in fields() {
        let Some(target) = target(name) else { continue };
        let button = hat_side(from).map(|side| inputs.hat_buttons[side]);
        let button = button.filter(|&code| !is_taken(code));
        let sources = source(from, inputs).into_iter();
        let sources = sources.chain(button.map(|code| (code, UPPER)));
        rules.extend(sources.map(|(code, span)| Rule::new(code, span, target)));
    }
    rules
}

fn split_half(text: &str) -> (Option<[f32; 2]>, &str) {
    match text.split_at_checked(1) {
        Some(("+", rest)) => (Some(UPPER), rest),
        Some(("-", rest)) => (Some(LOWER), rest),
        _ => (None, text),
    }
}

fn hat_side(text: &str) -> Option<usize> {
    (["h0.1", "h0.2", "h0.4", "h0.8"].iter()).position(|&side| side == text)
}

fn source<C: Copy>(text: &str, inputs: &Inputs<'_, C>) -> Option<(C, [f32; 2])> {
    if let Some(side) = hat_side(text) {
        let [x, y] = inputs.hat;
        return Some([(y, LOWER), (x, UPPER), (y, UPPER), (x, LOWER)][side]);
    }
    let numbered = |codes: &[C], number: &str| codes.get(number.parse::<usize>().ok()?).copied();
    if let Some(number) = text.strip_prefix('b') {
        return Some((numbered(inputs.buttons, number)?, UPPER));
    }
    let (half, text) = split_half(text);
    let [start, end] = half.unwrap_or(WHOLE);
    let number = text.strip_prefix('a')?;
    Some(match number.strip_suffix('~') {
        Some(number) => (numbered(inputs.axes, number)?, [end, start]),
        None => (numbered(inputs.axes, number)?, [start, end]),
    })
}

pub(super) fn target(name: &str) -> Option<Target> {
    let (half, name) = split_half(name);
    let stick = |axis| Some(Target::Axis(axis, half.unwrap_or(WHOLE)));
    let trigger = |axis| Some(Target::Axis(axis, UPPER));
    Some(Target::Button(match name {
        "leftx" => return stick(PadAxis::LeftX),
        "lefty" => return stick(PadAxis::LeftY),
        "rightx" => return stick(PadAxis::RightX),
        "righty" => return stick(PadAxis::RightY),
        // The second names are those that gilrs's own tools write.
        "lefttrigger" | "leftz" => return trigger(PadAxis::LeftTrigger),
        "righttrigger" | "rightz" => return trigger(PadAxis::RightTrigger),
        "a" => PadButton::South,
        "b" => PadButton::East,
        "x" => PadButton::West,
        "y" => PadButton::North,
        "dpup" => PadButton::Up,
        "dpdown" => PadButton::Down,
        "dpleft" => PadButton::Left,
        "dpright" => PadButton::Right,
        "leftshoulder" => PadButton::LeftBumper,
        "rightshoulder" => PadButton::RightBumper,
        "leftstick" => PadButton::LeftStick,
        "rightstick" => PadButton::RightStick,
        "back" => PadButton::Select,
        "start" => PadButton::Start,
        "guide" => PadButton::Home,
        _ => return None,
    }))
}

/// For a device with no line, takes its driver's word for what each input is.
pub(super) fn of_driver(buttons: &[EvCode], axes: &[EvCode]) -> Vec<Rule<EvCode>> {
    use native::*;
    let has = |code: &EvCode| buttons.contains(code) || axes.contains(code);
    let mut rows = vec![
        (BTN_SOUTH, UPPER, "a"),
        (BTN_EAST, UPPER, "b"),
        (BTN_WEST, UPPER, "x"),
        (BTN_NORTH, UPPER, "y"),
        (BTN_DPAD_UP, UPPER, "dpup"),
        (BTN_DPAD_DOWN, UPPER, "dpdown"),
        (BTN_DPAD_LEFT, UPPER, "dpleft"),
        (BTN_DPAD_RIGHT, UPPER, "dpright"),
        (BTN_LT, UPPER, "leftshoulder"),
        (BTN_RT, UPPER, "rightshoulder"),
        (BTN_LTHUMB, UPPER, "leftstick"),
        (BTN_RTHUMB, UPPER, "rightstick"),
        (BTN_SELECT, UPPER, "back"),
        (BTN_START, UPPER, "start"),
        (BTN_MODE, UPPER, "guide"),
        (AXIS_DPADY, LOWER, "dpup"),
        (AXIS_DPADY, UPPER, "dpdown"),
        (AXIS_DPADX, LOWER, "dpleft"),
        (AXIS_DPADX, UPPER, "dpright"),
        (AXIS_LT, WHOLE, "leftshoulder"),
        (AXIS_RT, WHOLE, "rightshoulder"),
        (AXIS_LSTICKX, WHOLE, "leftx"),
        (AXIS_LSTICKY, WHOLE, "lefty"),
        (AXIS_RSTICKX, WHOLE, "rightx"),
        (AXIS_RSTICKY, WHOLE, "righty"),
    ];
    for (axis, z, button, name) in [
        (AXIS_LT2, AXIS_LEFTZ, BTN_LT2, "lefttrigger"),
        (AXIS_RT2, AXIS_RIGHTZ, BTN_RT2, "righttrigger"),
    ] {
        // The Z axes are the triggers only if there is a right stick besides. Otherwise they may be
        // that stick, which at rest would read as two triggers half pulled.
        let z = has(&AXIS_RSTICKY).then_some(z);
        let analogue = [axis].into_iter().chain(z).filter(has);
        let before = rows.len();
        rows.extend(analogue.map(|axis| (axis, WHOLE, name)));
        // A trigger that has an axis may also press a button as soon as it moves.
        if rows.len() == before {
            rows.push((button, UPPER, name));
        }
    }
    let present = rows.into_iter().filter(|(code, ..)| has(code));
    present
        .filter_map(|(code, span, name)| Some(Rule::new(code, span, target(name)?)))
        .collect()
}
