use stage::Controller;
use stage::input::{Composition, Event};
use stage::prelude::*;

use crate::Harness;

/// The keys of a US keyboard that are not letters, with what each types alone and with Shift.
const SYMBOLS: [(Key, char, char); 21] = [
    (Key::Digit1, '1', '!'),
    (Key::Digit2, '2', '@'),
    (Key::Digit3, '3', '#'),
    (Key::Digit4, '4', '$'),
    (Key::Digit5, '5', '%'),
    (Key::Digit6, '6', '^'),
    (Key::Digit7, '7', '&'),
    (Key::Digit8, '8', '*'),
    (Key::Digit9, '9', '('),
    (Key::Digit0, '0', ')'),
    (Key::GraveAccent, '`', '~'),
    (Key::Minus, '-', '_'),
    (Key::Equal, '=', '+'),
    (Key::LeftBracket, '[', '{'),
    (Key::RightBracket, ']', '}'),
    (Key::Backslash, '\\', '|'),
    (Key::Semicolon, ';', ':'),
    (Key::Apostrophe, '\'', '"'),
    (Key::Comma, ',', '<'),
    (Key::Period, '.', '>'),
    (Key::Slash, '/', '?'),
];

/// Typing, shortcuts, the clipboard and input methods.
impl<G: Controller> Harness<G> {
    /// Types as a player does on a US keyboard, with key events as well as text. So a test notices
    /// if a typed space also jumps.
    ///
    /// Each character takes two ticks: its key goes down, with Shift if it needs that, and then up.
    /// `'\n'` is Enter and `'\t'` is Tab. A character that the keyboard lacks comes as text alone.
    ///
    /// ```
    /// # use stage::prelude::*;
    /// # use stage_test::Harness;
    /// #[derive(Default)]
    /// struct Careless { name: String, jumps: u32 }
    ///
    /// impl Game for Careless {
    ///     fn ready(_: &mut Context) -> Result<Self> { Ok(Self::default()) }
    ///
    ///     fn update(&mut self, ctx: &mut Context) -> Result {
    ///         self.name += ctx.input.text();
    ///         self.jumps += u32::from(ctx.input.pressed(Key::Space));
    ///         Ok(())
    ///     }
    /// }
    ///
    /// let mut test = Harness::<Careless>::start(App::new("Careless"))?;
    /// test.type_keys("Ann Lee")?;
    /// assert_eq!((test.game().name.as_str(), test.game().jumps), ("Ann Lee", 1));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn type_keys(&mut self, text: &str) -> Result<&mut Self> {
        for character in text.chars() {
            self.stroke(&keys_for(character), Some(character))?;
        }
        Ok(self)
    }

    /// Presses keys together, such as `[Key::LeftControl, Key::A]`, and lets them go: two ticks.
    /// They go down in this order, and type nothing.
    pub fn chord(&mut self, keys: impl AsRef<[Key]>) -> Result<&mut Self> {
        self.stroke(keys.as_ref(), None)
    }

    /// Puts text on the game's [clipboard](Self::clipboard) and presses Ctrl+V: two ticks. As with a
    /// player, the game gets the text only if it asks for it.
    pub fn paste(&mut self, text: &str) -> Result<&mut Self> {
        self.runtime.set_clipboard(text);
        self.chord([Key::LeftControl, Key::V])
    }

    /// What the game last copied. It is the game's own clipboard, and never the system's.
    pub fn clipboard(&self) -> &str {
        self.runtime.clipboard()
    }

    /// Shows text in an input method, with its caret at the end, and runs a tick. Call it again as
    /// the text changes, and then [`commit_composition`](Self::commit_composition). Empty text
    /// cancels it.
    ///
    /// It is an error if the game has text input off, as a player then has no input method.
    pub fn compose(&mut self, text: &str) -> Result<&mut Self> {
        self.expect_text_input()?;
        let composition = Composition::new(text, text.len());
        self.send(Event::Composition(composition)).step(1)
    }

    /// Ends a composition with the text that the player chose, and runs a tick.
    pub fn commit_composition(&mut self, text: &str) -> Result<&mut Self> {
        self.expect_text_input()?;
        self.send(Event::Composition(Composition::default()))
            .type_text(text)
    }

    fn expect_text_input(&self) -> Result {
        let off = || Error::new("there is no input method, as the game has text input off");
        self.context().window.text_input().map(drop).ok_or_else(off)
    }

    /// If the keys end the game, they are never let go.
    fn stroke(&mut self, keys: &[Key], text: Option<char>) -> Result<&mut Self> {
        let downs = keys.iter().map(|&key| Event::KeyDown(key));
        let downs = downs.chain(text.map(Event::Text));
        downs.fold(&mut *self, Self::send).step(1)?;
        if self.is_over() {
            return Ok(self);
        }
        let ups = keys.iter().rev().map(|&key| Event::KeyUp(key));
        ups.fold(self, Self::send).step(1)
    }
}

/// The keys that type a character on a US keyboard, in the order in which they go down.
pub(crate) fn keys_for(character: char) -> Vec<Key> {
    let symbol =
        (SYMBOLS.iter()).find(|(_, plain, shifted)| [*plain, *shifted].contains(&character));
    let (key, shift) = match (character, symbol) {
        (_, Some(&(key, _, shifted))) => (Some(key), character == shifted),
        (' ', _) => (Some(Key::Space), false),
        ('\n', _) => (Some(Key::Enter), false),
        ('\t', _) => (Some(Key::Tab), false),
        _ => (
            character.to_string().parse().ok(),
            character.is_ascii_uppercase(),
        ),
    };
    shift
        .then_some(Key::LeftShift)
        .into_iter()
        .chain(key)
        .collect()
}

/// What a key of a US keyboard types, alone or with Shift.
#[cfg(feature = "random-play")]
pub(crate) fn character_of(key: Key, shift: bool) -> Option<char> {
    let symbol = SYMBOLS.iter().find(|symbol| symbol.0 == key);
    match (symbol, key.name().as_bytes()) {
        (Some(&(_, plain, shifted)), _) => Some(if shift { shifted } else { plain }),
        (_, &[letter]) if shift => Some(letter.into()),
        (_, &[letter]) => Some(letter.to_ascii_lowercase().into()),
        _ => (key == Key::Space).then_some(' '),
    }
}
