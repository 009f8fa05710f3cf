//! Faults that lie behind widgets, in a stack of scenes.

use stage::Scenes;
use stage::prelude::*;
use stage::ui::{Ui, UiEvent, button, label, panel, slider, text_field, toggle};
use stage_test::{Harness, RandomPlay};

use super::{LONG, app, fail_if, fault_of, folder, recording};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Id {
    Music,
    Volume,
    Rename,
    Quit,
    Name,
    Cancel,
}

type Trap = fn(&UiEvent<Id>) -> Result;

struct Screen {
    is_dialog: bool,
    trap: Trap,
    ui: Option<Ui<Id>>,
}

impl Scene<Context> for Screen {
    fn enter(&mut self, ctx: &mut Context) -> Result {
        let widgets = if self.is_dialog {
            vec![
                label("Your name"),
                button(Id::Cancel, "Cancel"),
                text_field(Id::Name, ""),
            ]
        } else {
            vec![
                toggle(Id::Music, "Music", true),
                slider(Id::Volume, "Volume", 0.5, 0.0..=1.0, 0.0),
                button(Id::Rename, "Rename"),
                button(Id::Quit, "Quit"),
            ]
        };
        self.ui = Some(Ui::new(ctx, panel(widgets))?);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        for event in self.ui.as_mut().unwrap().update(ctx)? {
            (self.trap)(&event)?;
            match event {
                UiEvent::Pressed(Id::Rename) => _ = ctx.scenes.push(screen(true, self.trap)),
                UiEvent::Pressed(Id::Cancel | Id::Quit) => _ = ctx.scenes.pop(),
                _ => {}
            }
        }
        Ok(())
    }
}

fn screen(is_dialog: bool, trap: Trap) -> Screen {
    Screen {
        is_dialog,
        trap,
        ui: None,
    }
}

fn play(name: &str, trap: Trap) -> RandomPlay<'static, Scenes> {
    let start = move |app| Harness::start_scenes(app, screen(false, trap));
    RandomPlay::new(app, start).folder(folder(name)).ticks(LONG)
}

#[test]
fn a_fault_behind_a_button_and_a_field_shrinks_to_a_few_inputs_and_the_least_text() -> Result {
    let trap: Trap = |event| match event {
        UiEvent::Submitted(_, name) => fail_if(name.contains('7'), &format!("bad name {name:?}")),
        _ => Ok(()),
    };
    for seed in [0, 100] {
        let fault = fault_of(play("field", trap).seed(seed));
        assert_eq!(fault.cause, "bad name \"7\"");
        assert!(fault.input.len() <= 6 && fault.tick < 100, "{fault}");

        let replay = app().replay(recording(&fault));
        let mut test = Harness::start_scenes(replay, screen(false, trap))?;
        assert_eq!(test.step(u64::MAX).unwrap_err().to_string(), fault.cause);
    }
    Ok(())
}

#[test]
fn awkward_text_and_the_tests_own_words_are_typed() {
    let cuts_bytes: Trap = |event| {
        if let UiEvent::Edited(_, name) = event {
            let _initial = &name[..name.len().min(1)];
        }
        Ok(())
    };
    let fault = fault_of(play("words", cuts_bytes));
    assert!(
        fault.cause.contains("not a char boundary") && fault.input.len() <= 5,
        "{fault}"
    );

    let has_code: Trap = |event| {
        let is_code = matches!(event, UiEvent::Edited(_, name) if name.contains("xyzzy"));
        fail_if(is_code, "the code")
    };
    let fault = fault_of(play("words", has_code).words(["say xyzzy now"]));
    assert!(
        fault.input.last().unwrap().ends_with(" \"xyzzy\""),
        "{fault}"
    );
}

#[test]
fn with_no_mouse_the_focus_still_moves_and_with_one_a_slider_does() {
    let is_last: Trap = |event| fail_if(*event == UiEvent::Focused(Id::Quit), "reached");
    let fault = fault_of(play("focus", is_last).avoid(MouseButton::Left));
    assert!(fault.input.len() <= 3, "{fault}");

    let is_quiet: Trap = |event| {
        let is_between = matches!(event, UiEvent::Slid(_, volume) if (0.1..0.2).contains(volume));
        fail_if(is_between, "too quiet")
    };
    let fault = fault_of(play("slider", is_quiet));
    assert!(
        fault.input.len() <= 2 && fault.to_string().contains(" the slider"),
        "{fault}"
    );
}
