//! Makes up input, a tick at a time, from what the game offers.
//!
//! Each round has a style of its own: a pace, controls that it taps and others that it holds, and some
//! that it leaves alone. An even mix of everything seldom gets far, as left undoes right and Escape
//! closes each menu. This is known as swarm testing.

use std::collections::BTreeMap;

use stage::Controller;
use stage::input::{Binding, Event, PadAxis, PadButton, PadId};
use stage::prelude::*;
use stage::tree::Rng;

use super::gesture::{Entry, Gesture, Kind, Pointer};
use super::hands::Hands;
use super::script::Script;
use super::targets;
use crate::{Harness, Pressable};

/// About as many as two hands can do at once.
const MOST_AT_ONCE: usize = 4;

/// Each round takes a row, and from that for each control its longest press. It never presses one of 0.
const HABITS: [&[usize]; 4] = [
    &[0, 2, 2, 2, 2],
    &[0, 2, 12, 60, 60],
    &[0, 2, 12, 240, 240],
    &[0, 0, 12, 240],
];

/// What games most often read with no action.
const USUAL_KEYS: [Key; 11] = {
    use Key::*;
    [Up, Down, Left, Right, W, A, S, D, Space, Enter, Escape]
};
const EDITING_KEYS: [Key; 13] = {
    use Key::*;
    [
        Backspace, Delete, Left, Right, Up, Down, Home, End, Enter, A, X, Y, Z,
    ]
};
const MODIFIERS: [Key; 3] = [Key::LeftControl, Key::LeftShift, Key::LeftAlt];
const PAD_BUTTONS: [PadButton; 15] = {
    use PadButton::*;
    [
        South,
        East,
        West,
        North,
        Up,
        Down,
        Left,
        Right,
        LeftBumper,
        RightBumper,
        LeftStick,
        RightStick,
        Select,
        Start,
        Home,
    ]
};
const PAD_SIDES: [Binding; 10] = {
    use PadAxis::*;
    [
        LeftX.negative(),
        LeftX.positive(),
        LeftY.negative(),
        LeftY.positive(),
        RightX.negative(),
        RightX.positive(),
        RightY.negative(),
        RightY.positive(),
        LeftTrigger.positive(),
        RightTrigger.positive(),
    ]
};
/// Text that code often fails to expect: blanks, numbers, markup, and characters of several bytes,
/// of several code points or from right to left.
const AWKWARD_WORDS: [&str; 16] = [
    " ",
    "0",
    "-1",
    "1.5",
    "99999999999999999999",
    "[b]",
    "[/",
    "{x}",
    "\"\\",
    "a\nb",
    "é",
    "e\u{301}",
    "ß",
    "日本語",
    "שלום",
    "👩\u{200d}🚀",
];

/// What a test says about its game.
#[derive(Default)]
pub(super) struct Hints {
    pub(super) favored: Vec<Pressable>,
    pub(super) avoided: Vec<Pressable>,
    pub(super) words: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Action,
    Command,
    UsualKey,
    AnyControl,
    Pointer,
    Text,
    Editing,
    Window,
}

/// How likely each source is as a rule, and while the game takes text.
const SOURCES: [(Source, usize, usize); 8] = [
    (Source::Action, 60, 5),
    (Source::Command, 40, 10),
    (Source::UsualKey, 8, 2),
    (Source::AnyControl, 10, 2),
    (Source::Pointer, 20, 20),
    (Source::Text, 2, 40),
    (Source::Editing, 1, 20),
    (Source::Window, 1, 1),
];

pub(super) struct Player<'a> {
    rng: Rng,
    hints: &'a Hints,
    /// The chance that something new begins in a tick.
    pace: f32,
    habits: &'static [usize],
    /// What this round multiplies the weight of each source by.
    tastes: [usize; SOURCES.len()],
    /// Each control gets one of the habits when it first comes up.
    longest_presses: BTreeMap<Binding, usize>,
    rests_until: u64,
    hands: Hands,
    finished: Vec<Gesture>,
    /// From the oldest gesture that is still under way.
    recent: Vec<Gesture>,
}

impl<'a> Player<'a> {
    pub(super) fn new(seed: u64, hints: &'a Hints) -> Self {
        let mut rng = Rng::new(seed);
        Self {
            pace: one_of(&mut rng, &[0.1, 0.25, 0.25, 0.6]),
            habits: one_of(&mut rng, &HABITS),
            tastes: SOURCES.map(|_| one_of(&mut rng, &[1, 8, 8, 24])),
            rng,
            hints,
            longest_presses: BTreeMap::new(),
            rests_until: 0,
            hands: Hands::default(),
            finished: Vec::new(),
            recent: Vec::new(),
        }
    }

    /// Gives the game this tick's input.
    pub(super) fn act<G: Controller>(&mut self, test: &mut Harness<G>, now: u64) -> Result {
        let over = self.recent.iter().take_while(|it| it.end() < now).count();
        self.finished.extend(self.recent.drain(..over));
        if self.rng.chance(0.002) {
            self.rests_until = now + self.rng.below(180) as u64;
        }
        let mut chance = if now < self.rests_until {
            0.0
        } else {
            self.pace
        };
        let older = self.recent.len();
        while self.rng.chance(chance) {
            let source = self.source(test);
            let gesture = (0..4).find_map(|_| self.invent(source, test, now));
            self.recent.extend(gesture);
            // Two buttons in the very same tick are a classic cause of faults.
            chance = 0.15;
        }
        self.hands.play(test, now, &self.recent[older..])
    }

    pub(super) fn into_script(mut self, ticks: u64) -> Script {
        self.finished.append(&mut self.recent);
        Script::new(self.finished, ticks)
    }

    /// `None` if what it thought of cannot be done now.
    fn invent<G: Controller>(
        &mut self,
        source: Source,
        test: &Harness<G>,
        now: u64,
    ) -> Option<Gesture> {
        let under_way = self.recent.iter().filter(|it| it.end() > now);
        let busy: Vec<_> = under_way.map(|it| it.kind.parts()).collect();
        if busy.len() >= MOST_AT_ONCE {
            return None;
        }
        let latest = self.recent.last().or(self.finished.last());
        let again = latest.map(|it| (it.kind.clone(), it.ticks));
        // Doing the same again makes double clicks, and mashes a button.
        let (kind, ticks) = match again.filter(|_| self.rng.chance(0.15)) {
            Some(again) => again,
            None => {
                let kind = self.kind(source, test)?;
                let ticks = self.press_ticks(source, &kind)?;
                (kind, ticks)
            }
        };

        // The last free finger only taps, or long presses would shut everything else out.
        let is_last = busy.len() + 1 == MOST_AT_ONCE;
        let ticks = if is_last { ticks.min(3) } else { ticks };

        let actions = test.context().input.actions();
        let avoided = self
            .hints
            .avoided
            .iter()
            .flat_map(|it| it.bindings(actions));
        let controls = kind.controls();
        let is_avoided = (avoided.map(|&it| concrete(it))).any(|it| controls.contains(&it));
        let is_busy = (kind.parts().iter()).any(|part| busy.iter().any(|it| it.contains(part)));
        (!is_avoided && !is_busy).then(|| Gesture::new(now, ticks, kind))
    }

    fn source<G: Controller>(&mut self, test: &Harness<G>) -> Source {
        let takes_text = test.context().window.text_input().is_some();
        let mut total = 0;
        let mut chosen = Source::Action;
        for ((source, usual, typing), taste) in SOURCES.into_iter().zip(self.tastes) {
            let weight = taste * if takes_text { typing } else { usual };
            total += weight;
            if self.rng.below(total) < weight {
                chosen = source;
            }
        }
        // A game with no actions is most likely played with plain keys, or with the mouse.
        match chosen {
            Source::Action if self.actions(test).is_empty() => one_of(
                &mut self.rng,
                &[Source::UsualKey, Source::AnyControl, Source::Pointer],
            ),
            Source::Command if !targets::shows_widgets(test) => self.source(test),
            other => other,
        }
    }

    /// The bindings of each action and of each favoured control.
    fn actions<'t, G: Controller>(&self, test: &'t Harness<G>) -> Vec<&'t [Binding]>
    where
        'a: 't,
    {
        let actions = test.context().input.actions();
        let favored = self.hints.favored.iter().map(|it| it.bindings(actions));
        let bound = targets::action_bindings(actions).map(|(_, bindings)| bindings);
        bound.chain(favored).collect()
    }

    /// `None` for a control that this round leaves alone.
    fn press_ticks(&mut self, source: Source, kind: &Kind) -> Option<u64> {
        let rng = &mut self.rng;
        let usual = if rng.chance(0.1) { 60 } else { 4 };
        let most = match (source, &kind.controls()[..]) {
            (Source::Action | Source::UsualKey | Source::Command, &[control]) => {
                let habit = self.longest_presses.entry(control);
                match *habit.or_insert_with(|| one_of(rng, self.habits)) {
                    // Nobody leans on a menu's keys for long.
                    most if source == Source::Command => most.min(usual),
                    most => most,
                }
            }
            _ => usual,
        };
        (most > 0).then(|| 1 + rng.below(most) as u64)
    }

    fn kind<G: Controller>(&mut self, source: Source, test: &Harness<G>) -> Option<Kind> {
        let actions = self.actions(test);
        let rng = &mut self.rng;
        let control = match source {
            Source::Action => {
                let bindings = *rng.choose(&actions)?;
                *rng.choose(bindings)?
            }
            Source::Command => {
                let bindings = *rng.choose(&targets::command_bindings(test))?;
                *rng.choose(bindings)?
            }
            Source::UsualKey => one_of(rng, &USUAL_KEYS).into(),
            Source::AnyControl => {
                // The letters and the digits come first.
                let keys = one_of(rng, &[&Key::ALL[..36], Key::ALL]);
                match rng.below(10) {
                    0 => one_of(rng, &PAD_BUTTONS).into(),
                    1 => one_of(rng, &PAD_SIDES),
                    2 => return Some(shortcut(rng, keys)),
                    _ => one_of(rng, keys).into(),
                }
            }
            Source::Editing if rng.chance(0.5) => return Some(shortcut(rng, &EDITING_KEYS)),
            Source::Editing => one_of(rng, &EDITING_KEYS).into(),
            Source::Pointer => return Some(self.pointer(test)),
            Source::Text => return Some(self.text(test)),
            Source::Window => return Some(self.window(test)),
        };
        Some(self.press(control, test))
    }

    fn press<G: Controller>(&mut self, control: Binding, test: &Harness<G>) -> Kind {
        let rng = &mut self.rng;
        match concrete(control) {
            Binding::Mouse(button) => {
                let point = targets::point(test, rng);
                Kind::Press(Pointer::Mouse(button), point, point)
            }
            Binding::WheelUp => Kind::Wheel(targets::point(test, rng), Vec2::Y),
            Binding::WheelDown => Kind::Wheel(targets::point(test, rng), Vec2::NEG_Y),
            side @ (Binding::PadPositive(..) | Binding::PadNegative(..)) if rng.chance(0.4) => {
                Kind::Hold(vec![side], (1 + rng.below(19)) as f32 / 20.0)
            }
            other => Kind::Hold(vec![other], 1.0),
        }
    }

    fn pointer<G: Controller>(&mut self, test: &Harness<G>) -> Kind {
        use MouseButton::{Left, Middle, Right};
        let (rng, ctx) = (&mut self.rng, test.context());
        let nudge = rng.point_in(Rect::new(-80.0, -80.0, 160.0, 160.0)).round();
        if ctx.window.grabs_mouse() && rng.chance(0.5) {
            return Kind::Send(Event::RawMotion(nudge));
        }
        let from = targets::point(test, rng);
        let pointer = match rng.below(20) {
            0..3 => Pointer::Finger,
            3..5 => Pointer::Mouse(Right),
            5 => Pointer::Mouse(Middle),
            _ => Pointer::Mouse(Left),
        };
        match rng.below(20) {
            0..2 => Kind::Point(from),
            2..4 => {
                let way = one_of(rng, &[Vec2::Y, Vec2::Y, Vec2::Y, Vec2::X]);
                // Adding 0 turns -0 into 0, for the report.
                Kind::Wheel(
                    from,
                    way * one_of(rng, &[-10.0, -1.0, -0.25, 1.0, 10.0]) + 0.0,
                )
            }
            4..6 => Kind::Press(pointer, from, targets::point(test, rng)),
            // This may leave the screen, as a real drag can.
            6..8 => Kind::Press(pointer, from, from + nudge),
            _ => Kind::Press(pointer, from, from),
        }
    }

    fn text<G: Controller>(&mut self, test: &Harness<G>) -> Kind {
        let rng = &mut self.rng;
        let known = rng.choose(&self.hints.words).filter(|it| !it.is_empty());
        let text = match (rng.below(4), known) {
            (0 | 1, Some(word)) => word.clone(),
            (0 | 2, _) => one_of(rng, &AWKWARD_WORDS).into(),
            _ => {
                let (first, count) = one_of(rng, &[(b'a', 26), (b'a', 26), (b'0', 10), (b' ', 95)]);
                let characters = 0..=rng.below(8);
                (characters.map(|_| char::from(first + rng.below(count) as u8))).collect()
            }
        };
        let takes_text = test.context().window.text_input().is_some();
        match rng.below(10) {
            0 => Kind::Text(Entry::Paste, text.repeat(one_of(rng, &[1, 1, 40]))),
            1 if takes_text => Kind::Text(Entry::InputMethod, text),
            _ => Kind::Text(Entry::Keys, text),
        }
    }

    fn window<G: Controller>(&mut self, test: &Harness<G>) -> Kind {
        let rng = &mut self.rng;
        match (rng.below(4), rng.choose(test.context().input.pads())) {
            (0, Some(&pad)) => Kind::Send(Event::PadDisconnected(pad)),
            (1, _) => Kind::Send(Event::MouseLeave),
            (2, _) => Kind::Resize(uvec2(
                160 + rng.below(1440) as u32,
                120 + rng.below(880) as u32,
            )),
            _ => Kind::Unfocus,
        }
    }
}

fn one_of<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.below(items.len())]
}

fn shortcut(rng: &mut Rng, keys: &[Key]) -> Kind {
    let mut controls = vec![one_of(rng, &MODIFIERS).into(), one_of(rng, keys).into()];
    controls.dedup();
    Kind::Hold(controls, 1.0)
}

/// The control that works a binding: a key of a US keyboard, or a part of one certain pad.
pub(super) fn concrete(binding: Binding) -> Binding {
    match binding {
        Binding::Physical(key) | Binding::Logical(key) => key.into(),
        other => other.on_pad(other.pad().unwrap_or(PadId(0))),
    }
}
