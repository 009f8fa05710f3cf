use stage_input::Event::{self, *};
use stage_input::{
    Axis, Binding, Input, Key, MouseButton, PadAxis, PadButton, PadId, TouchPhase, vec2,
};

use crate::{state, tick};

struct Dice(u64);

impl Dice {
    fn roll(&mut self, sides: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.0 >> 33) as usize % sides
    }

    fn event(&mut self) -> Event {
        let key = [Key::A, Key::B, Key::C][self.roll(3)];
        let pad = PadId(self.roll(2) as u8);
        let value = self.roll(21) as f32 / 10.0 - 1.0;
        let phase = [TouchPhase::Started, TouchPhase::Moved, TouchPhase::Ended][self.roll(3)];
        match self.roll(40) {
            0 => FocusLost,
            1 => PadDisconnected(pad),
            2 => MouseLeave,
            3 => MouseDown(MouseButton::Left),
            4 => MouseUp(MouseButton::Left),
            5 => PadDown(pad, PadButton::South),
            6 => PadUp(pad, PadButton::South),
            7..10 => Wheel(vec2(0.1, value)),
            10..16 => MouseMove(vec2(value * 123.4, 0.7)),
            16..22 => PadMove(pad, PadAxis::LeftX, value),
            22..28 => Touch {
                id: self.roll(2) as u64,
                phase,
                pos: vec2(value, 0.0),
            },
            28..33 => KeyDown(key),
            _ => KeyUp(key),
        }
    }

    fn events(&mut self) -> Vec<Event> {
        (0..self.roll(9)).map(|_| self.event()).collect()
    }
}

#[test]
fn an_action_agrees_with_a_plain_model() {
    let (mut dice, mut input) = (Dice(1), Input::new());
    input.actions_mut().bind("go", Key::A).bind("go", Key::B);
    let mut down = Vec::new();
    for _ in 0..5_000 {
        let (events, mut pressed, mut released) = (dice.events(), false, false);
        for event in &events {
            let was_held = !down.is_empty();
            match *event {
                KeyDown(key @ (Key::A | Key::B)) => down.push(key),
                KeyUp(key) => down.retain(|&other| other != key),
                FocusLost => down.clear(),
                _ => {}
            }
            pressed |= !was_held && !down.is_empty();
            released |= was_held && down.is_empty();
        }
        tick(&mut input, &events);
        let seen = (input.pressed("go"), input.held("go"), input.released("go"));
        assert_eq!(seen, (pressed, !down.is_empty(), released), "{events:?}");
    }
}

#[test]
fn pushing_a_ticks_events_again_gives_the_same_state() {
    let (mut dice, mut live) = (Dice(2), Input::new());
    live.actions_mut()
        .rebind(
            "go",
            [
                Key::A.into(),
                PadButton::South.into(),
                PadAxis::LeftX.positive(),
            ],
        )
        .bind("go", Binding::WheelUp)
        .set_axis("x", Axis::new().pair(Key::B, Key::C).analog(PadAxis::LeftX));
    let mut replay = live.clone();
    let seen = |input: &Input| {
        let pointers = (
            input.mouse_pos(),
            input.mouse_motion(),
            input.touches().to_vec(),
        );
        (
            state(input, "go"),
            input.axis("x"),
            input.wheel(),
            pointers,
            input.events().to_vec(),
        )
    };
    for _ in 0..50_000 {
        tick(&mut live, &dice.events());
        tick(&mut replay, live.events());
        assert_eq!(seen(&replay), seen(&live));
    }
}
