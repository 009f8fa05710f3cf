use stage::input::{Composition, Event};
use stage::prelude::*;
use stage_test::Harness;

/// Keeps each tick's events. F1 turns text input on, and F2 makes Ctrl+V paste.
#[derive(Default)]
struct Listener {
    ticks: Vec<Vec<Event>>,
    pastes: bool,
}

impl Game for Listener {
    fn ready(_: &mut Context) -> Result<Self> {
        Ok(Self::default())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.ticks.push(ctx.input.events().to_vec());
        self.pastes |= ctx.input.pressed(Key::F2);
        if ctx.input.pressed(Key::F1) {
            ctx.window.start_text_input(Rect::new(0.0, 0.0, 1.0, 9.0));
        }
        if self.pastes && ctx.input.held(Key::LeftControl) && ctx.input.pressed(Key::V.logical()) {
            ctx.window.request_paste();
        }
        if ctx.input.pressed(Key::Escape) {
            ctx.quit();
        }
        Ok(())
    }
}

fn start() -> Result<Harness<Listener>> {
    Harness::start(App::new("Listener"))
}

#[test]
fn typed_keys_go_down_with_their_text_and_up_in_the_next_tick() -> Result {
    use Event::{KeyDown, KeyUp, Text};
    let mut test = start()?;
    test.type_keys("?é\n")?;
    let expected = [
        vec![KeyDown(Key::LeftShift), KeyDown(Key::Slash), Text('?')],
        vec![KeyUp(Key::Slash), KeyUp(Key::LeftShift)],
        vec![Text('é')],
        vec![],
        vec![KeyDown(Key::Enter)],
        vec![KeyUp(Key::Enter)],
    ];
    assert_eq!(test.game().ticks, expected);
    Ok(())
}

#[test]
fn each_printable_ascii_character_has_keys_of_its_own() -> Result {
    let mut test = start()?;
    test.type_keys(&(' '..='~').collect::<String>())?;
    let releases = test.game().ticks.iter().skip(1).step_by(2);
    let mut strokes: Vec<_> = releases.map(|events| format!("{events:?}")).collect();
    strokes.retain(|keys| keys != "[]" && keys != "[KeyUp(LeftShift)]");
    strokes.sort();
    strokes.dedup();
    assert_eq!(strokes.len(), 95);
    Ok(())
}

#[test]
fn a_paste_reaches_only_a_game_that_asks_for_it() -> Result {
    let mut test = start()?;
    assert_eq!(test.paste("one")?.context().input.pasted(), None);
    test.tap(Key::F2)?.paste("two")?;
    assert_eq!(test.context().input.pasted(), Some("two"));
    assert_eq!(test.clipboard(), "two");
    Ok(())
}

#[test]
fn composing_needs_text_input_and_ends_in_text() -> Result {
    let mut test = start()?;
    let refusal = test.compose("に").err().map(|error| error.to_string());
    assert!(refusal.is_some_and(|it| it.contains("text input off")));

    test.tap(Key::F1)?.compose("に")?;
    let composition = test.context().input.composition();
    assert_eq!(composition, Some(&Composition::new("に", 3)));
    let input = &test.commit_composition("日")?.context().input;
    assert_eq!((input.composition(), input.text()), (None, "日"));
    Ok(())
}

#[test]
fn a_chord_may_end_the_game() -> Result {
    assert!(start()?.chord([Key::LeftShift, Key::Escape])?.is_over());
    Ok(())
}
