use stage::Controller;
use stage::prelude::*;
use stage::ui::{check_interfaces, widgets};

use crate::Harness;

impl<G: Controller> Harness<G> {
    /// Checks, in each of the game's languages, that a pad can reach every control that shows and that no
    /// text overflows. The error lists all that was found.
    ///
    /// A tick runs after each change of language, so that the game can follow it, and the language is put
    /// back at the end. [`check_interfaces`] says what is looked at.
    pub fn check_ui(&mut self) -> Result<&mut Self> {
        if self.trees().flat_map(widgets).next().is_none() {
            return Err(Error::new("there is no interface to check"));
        }
        let languages = &self.context().ui.languages;
        let own = languages.current().map(String::from);
        let others = languages
            .available()
            .filter(|&tag| Some(tag) != own.as_deref());
        let others: Vec<_> = others.map(String::from).collect();
        let mut found = self.problems()?;
        for tag in &others {
            found.extend(self.switch_to(tag)?.problems()?);
        }
        if let Some(own) = own.filter(|_| !others.is_empty()) {
            self.switch_to(&own)?;
        }
        match found.len() {
            0 => Ok(self),
            _ => Err(Error::new(format_args!(
                "the interface has problems:\n  {}",
                found.join("\n  ")
            ))),
        }
    }

    fn switch_to(&mut self, tag: &str) -> Result<&mut Self> {
        self.runtime.parts_mut().1.ui.languages.set_current(tag)?;
        self.step(1)
    }

    fn problems(&mut self) -> Result<Vec<String>> {
        let language = self.context().ui.languages.current();
        let prefix = language
            .map(|tag| format!("in {tag}, "))
            .unwrap_or_default();
        let mut found = Vec::new();
        for mut stage in self.trees().cloned().collect::<Vec<_>>() {
            let problems = check_interfaces(&mut self.parts_with(&mut stage))?;
            found.extend(problems.iter().map(|problem| format!("{prefix}{problem}")));
        }
        Ok(found)
    }
}
