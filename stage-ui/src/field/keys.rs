//! Carries out what keys, input methods and the clipboard ask of a field.

use std::mem::take;

use stage_core::{StateHash, StateHasher};
use stage_input::{Composition, Input, Key};

use super::commands::{self, Command, Motion, Reach};
use super::selection::{Caret, Selection};
use super::{Field, segments};
use crate::Result;
use crate::tree::{Cx, El};

/// How long what is typed after Ctrl+V waits for the clipboard to answer.
const PASTE_SECONDS: f32 = 0.5;
/// How long text input may be kept off, until the window has dropped a composition.
const RESTART_SECONDS: f32 = 0.1;

#[derive(Clone, Default)]
pub(super) struct Keys {
    /// The focus came after the start of this update.
    pub(super) is_new: bool,
    /// Whether Shift is down, which the input no longer tells once the keyboard is consumed.
    pub(super) shift: bool,
    /// This tick has a press of a pointer, and the field has not got it so far.
    pub(super) has_stray_press: bool,
    /// This tick's commands from after the first that may move the focus.
    later: Vec<Command>,
    /// While a paste is on its way: the seconds left to wait, and the commands that come after it.
    paste: Option<(f32, Vec<Command>)>,
    /// The seconds for which text input stays off.
    restart: f32,
}

impl Keys {
    /// Turning text input off is the only way to end a composition that a field has taken as it stood.
    pub(super) fn restart_input_method(&mut self, input: &Input) {
        self.restart = input.composition().map_or(0.0, |_| RESTART_SECONDS);
    }

    pub(super) fn wants_input_method(&mut self, input: &Input, dt: f32) -> bool {
        let is_over = self.restart <= 0.0 || input.composition().is_none();
        self.restart = if is_over { 0.0 } else { self.restart - dt };
        is_over
    }
}

impl StateHash for Keys {
    fn add_to(&self, hasher: &mut StateHasher) {
        let paste = (self.paste.as_ref()).map(|(seconds, waiting)| (seconds, waiting.len()));
        hasher.add(&(paste, self.restart));
    }
}

fn may_move_focus(command: &Command, is_multiline: bool) -> bool {
    match command {
        Command::Move(Motion::Up | Motion::Down) => !is_multiline,
        _ => matches!(command, Command::Tab { .. } | Command::Press),
    }
}

impl Field {
    /// Comes before the interface reads the pointer and Tab, and stops at the first of those.
    pub(super) fn read_keys(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        let input = &*cx.input;
        self.keys.is_new = false;
        self.keys.shift = [Key::LeftShift, Key::RightShift]
            .iter()
            .any(|&it| input.held(it));
        self.keys.later.clear();
        if !self.is_editing || input.is_keyboard_consumed() {
            return Ok(());
        }
        let mut commands = commands::read(input, |key| input.pressed_or_repeated(key.logical()));
        cx.input.consume_keyboard();
        self.keys.has_stray_press = commands.contains(&Command::Press);
        if let Some(last) = commands
            .iter()
            .position(|it| may_move_focus(it, self.is_multiline()))
        {
            self.keys.later = commands.split_off(last + 1);
        }
        self.run(cx, el, commands)
    }

    /// Comes after those, for the field that then has the focus.
    pub(super) fn read_later_keys(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        let mut commands = take(&mut self.keys.later);
        if take(&mut self.keys.is_new) {
            commands = commands::read(cx.input, |_| true);
            let last = commands.iter().rposition(|it| may_move_focus(it, false));
            commands.drain(..last.map_or(commands.len(), |last| last + 1));
        }
        // Its end goes unheard by a field whose scene is covered meanwhile.
        if self.editor.is_composing() && cx.input.composition().is_none() {
            commands.push(Command::Compose(Composition::default()));
        }
        self.run(cx, el, commands)?;
        if let Some((seconds, _)) = &mut self.keys.paste {
            *seconds -= cx.dt;
            if *seconds < 0.0 {
                self.stop_waiting_for_paste(cx, el)?;
            }
        }
        Ok(())
    }

    pub(super) fn stop_waiting_for_paste(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        let mut waiting = self.keys.paste.take().map_or(Vec::new(), |it| it.1);
        waiting.retain(|command| *command != Command::AskPaste);
        self.run(cx, el, waiting)
    }

    fn run(&mut self, cx: &mut Cx<'_>, el: El, mut commands: Vec<Command>) -> Result {
        let mut has_acted = false;
        commands.reverse();
        while let Some(command) = commands.pop().filter(|_| self.is_editing) {
            match (&mut self.keys.paste, &command) {
                (_, Command::Press) => continue,
                (_, &Command::Tab { backward }) => {
                    let ways = [crate::Command::Next, crate::Command::Previous];
                    let way = ways[usize::from(backward)];
                    cx.tree.input.passed_on = (!self.editor.is_composing()).then_some(way);
                    continue;
                }
                (Some((_, waiting)), Command::Paste(_)) => {
                    commands.extend(waiting.drain(..).rev());
                    self.keys.paste = None;
                }
                (Some((_, waiting)), _) => {
                    waiting.push(command);
                    continue;
                }
                (None, _) => {}
            }
            self.obey(cx, el, command)?;
            has_acted = true;
        }
        if has_acted {
            self.idle = 0.0;
            cx.tree.input.reveal = cx.tree.input.focus;
            self.tell(cx, el);
            self.show(cx, el)?;
        }
        Ok(())
    }

    fn obey(&mut self, cx: &mut Cx<'_>, el: El, command: Command) -> Result {
        let (column, is_multiline) = (self.column.take(), self.is_multiline());
        let editor = &mut self.editor;
        let (text, caret) = (editor.text(), editor.selection().caret.at);
        match command {
            Command::Type(text) => editor.type_text(&text),
            Command::Compose(composition) => editor.compose(&composition),
            Command::Paste(text) => editor.paste(&text),
            // Some systems report the keys that an input method takes.
            _ if editor.is_composing() => {}
            Command::Move(Motion::Up) if !is_multiline => {
                cx.tree.input.passed_on = Some(crate::Command::Up)
            }
            Command::Move(Motion::Down) if !is_multiline => {
                cx.tree.input.passed_on = Some(crate::Command::Down)
            }
            Command::Move(motion) => self.travel(cx, el, motion, false, column)?,
            Command::Extend(motion) => self.travel(cx, el, motion, true, column)?,
            Command::TakeBack => editor.take_back(),
            Command::Backspace(Reach::Grapheme) => editor.backspace(),
            Command::Backspace(Reach::Word) => {
                editor.erase_to(segments::previous_word_start(text, caret))
            }
            Command::Backspace(Reach::Line) => self.erase_along(cx, el, Motion::LineStart)?,
            Command::Delete(Reach::Grapheme) => editor.delete(),
            Command::Delete(Reach::Word) => editor.erase_to(segments::next_word_end(text, caret)),
            Command::Delete(Reach::Line) => self.erase_along(cx, el, Motion::LineEnd)?,
            Command::SelectAll => editor.select_all(),
            Command::Copy | Command::Cut if editor.selection().is_empty() => {}
            Command::Copy => cx.state.requests.copy = Some(editor.selected_text().into()),
            Command::Cut => {
                cx.state.requests.copy = Some(editor.selected_text().into());
                editor.delete();
            }
            Command::AskPaste => {
                cx.state.requests.paste = true;
                self.keys.paste = Some((PASTE_SECONDS, Vec::new()));
            }
            Command::Undo => editor.undo(),
            Command::Redo => editor.redo(),
            Command::Enter { .. } if is_multiline => editor.type_text("\n"),
            Command::Enter { repeats: false } | Command::Submit => {
                // The game may close the field, and must not then find the key held.
                cx.input.consume_until_released(Key::Enter.logical());
                cx.input.consume_until_released(Key::KpEnter.logical());
                self.submit(cx, el);
            }
            Command::Leave => {
                cx.input.consume_until_released(Key::Escape.logical());
                // In a HUD, going back hands the keys to the game.
                if cx.tree.is_hud && cx.scope() == El::ROOT {
                    cx.tree.input.passed_on = Some(crate::Command::Back);
                }
                self.set_editing(cx, el, false)?;
            }
            Command::Enter { .. } | Command::Tab { .. } | Command::Press => {}
        }
        Ok(())
    }

    fn erase_along(&mut self, cx: &mut Cx<'_>, el: El, motion: Motion) -> Result {
        let to = self.destination(cx, el, motion, true, None)?;
        self.editor.erase_to(to.at);
        Ok(())
    }

    fn travel(
        &mut self,
        cx: &mut Cx<'_>,
        el: El,
        motion: Motion,
        extends: bool,
        column: Option<f32>,
    ) -> Result {
        let caret = self.destination(cx, el, motion, extends, column)?;
        let anchor = if extends {
            self.editor.selection().anchor
        } else {
            caret.at
        };
        self.editor.select(Selection { anchor, caret });
        Ok(())
    }

    /// Where a motion takes the caret. One that goes up or down also sets the column, and a page scrolls.
    fn destination(
        &mut self,
        cx: &mut Cx<'_>,
        el: El,
        motion: Motion,
        extends: bool,
        column: Option<f32>,
    ) -> Result<Caret> {
        use Motion::*;

        let selection = self.editor.selection();
        let (caret, text) = (selection.caret, self.editor.text());
        let Some(view) = &mut self.view else {
            return Ok(caret);
        };
        // An earlier command of this tick may have changed the text.
        view.lay_out(cx, el, &self.editor)?;
        let lines = match motion {
            Up => -1,
            Down => 1,
            PageUp => -view.turn_page(cx, -1.0)?,
            PageDown => view.turn_page(cx, 1.0)?,
            _ => 0,
        };
        let Some(carets) = view.carets(text) else {
            return Ok(caret);
        };
        let right = matches!(motion, Right | WordRight | LineRight);
        Ok(match motion {
            Left | Right if !extends && !selection.is_empty() => carets.side_of(selection, right),
            Left | Right => carets.step(caret, right),
            WordLeft | WordRight => carets.step_word(caret, right),
            LineLeft | LineRight if right == carets.is_right_to_left(caret) => {
                carets.line_start(caret)
            }
            LineStart => carets.line_start(caret),
            LineLeft | LineRight | LineEnd => carets.line_end(caret),
            Up | Down | PageUp | PageDown => {
                let x = column.unwrap_or_else(|| carets.rect(caret).min.x);
                self.column = Some(x);
                carets.lines_down(caret, lines, x)
            }
            TextStart => Caret::before(0),
            TextEnd => Caret::after(text.len()),
        })
    }
}
