//! Properties are read as they are written, laid over each other, and then completed.
//!
//! Until they are completed, one that was left unset is a [`Value::Unset`], so that it hides what
//! it would otherwise inherit.

use stage_assets::Cause;

use super::element::{Element, boolean, color, parsed};
use super::project::Usage;
use super::reader::Reader;
use crate::error::quoted;
use crate::{Properties, Value};

/// Tiled lets no class hold itself, and no real one holds others nearly this deep.
const DEEPEST_CLASS: usize = 64;

impl Reader<'_> {
    /// The properties of something that inherits only from its class.
    pub(super) fn properties(
        &mut self,
        owner: Element<'_>,
        usage: Usage,
    ) -> Result<Properties, Cause> {
        let mut properties = self.overlay(Properties::new(), owner)?;
        let class = owner.attribute("class").unwrap_or("");
        self.complete(&mut properties, (usage, class), owner)?;
        Ok(properties)
    }

    /// `base`, with the properties that are written in `owner` over it.
    pub(super) fn overlay(
        &self,
        base: Properties,
        owner: Element<'_>,
    ) -> Result<Properties, Cause> {
        self.members(base, owner, "")
    }

    /// Adds the defaults of a class and of the classes within, and drops what is unset.
    pub(super) fn complete(
        &mut self,
        properties: &mut Properties,
        class: (Usage, &str),
        owner: Element<'_>,
    ) -> Result<(), Cause> {
        self.complete_class(properties, class, owner, 0)
    }

    fn complete_class(
        &mut self,
        properties: &mut Properties,
        (usage, name): (Usage, &str),
        owner: Element<'_>,
        depth: usize,
    ) -> Result<(), Cause> {
        if let Some(class) = (self.project.as_ref()).and_then(|all| all.class(usage, name)) {
            if depth > DEEPEST_CLASS {
                return Err(owner.fault(format_args!(
                    "the class {} holds itself, or lies over {DEEPEST_CLASS} classes deep",
                    quoted(name)
                )));
            }
            self.budget.copy(owner, &class.defaults)?;
            properties.inherit(&class.defaults);
        }
        let mut values = properties.drop_unset();
        values.try_for_each(|value| self.complete_value(value, owner, depth + 1))
    }

    fn complete_value(
        &mut self,
        value: &mut Value,
        owner: Element<'_>,
        depth: usize,
    ) -> Result<(), Cause> {
        match value {
            Value::Class(name, members) => {
                self.complete_class(members, (Usage::Property, name), owner, depth)
            }
            Value::List(items) => {
                (items.iter_mut()).try_for_each(|item| self.complete_value(item, owner, depth + 1))
            }
            _ => Ok(()),
        }
    }

    /// `class` is that of the value whose members these are, if they are.
    fn members(
        &self,
        mut base: Properties,
        owner: Element<'_>,
        class: &str,
    ) -> Result<Properties, Cause> {
        let class = (self.project.as_ref()).and_then(|all| all.class(Usage::Property, class));
        for list in owner.all("properties") {
            for property in list.all("property") {
                let name = property.needed("name")?;
                let declared = class.and_then(|class| class.member_type(name));
                base.set(
                    name,
                    self.value(property, name, declared.unwrap_or_default())?,
                );
            }
        }
        Ok(base)
    }

    /// JSON gives no types for the members of a class. `declared` has the type and the custom type
    /// that the project gives this one, or else two empty words.
    pub(super) fn value(
        &self,
        element: Element<'_>,
        name: &str,
        declared: (&str, &str),
    ) -> Result<Value, Cause> {
        let written = element.attribute("type").filter(|kind| !kind.is_empty());
        match written.or(element.attribute("guess")).unwrap_or("string") {
            "class" => {
                let class = element.attribute("propertytype").unwrap_or(declared.1);
                let members = self.members(Properties::new(), element, class)?;
                Ok(Value::Class(class.into(), members))
            }
            "list" => {
                let mut items = Vec::new();
                for item in element.all("item") {
                    items.push(self.value(item, name, ("", ""))?);
                }
                Ok(Value::List(items))
            }
            kind if written.is_some() => self.plain_value(element, name, &[kind]),
            // A member's type may have changed since the value was saved.
            guess => self.plain_value(element, name, &[declared.0, guess]),
        }
    }

    /// The value as the first of `kinds` that it fits. It is kept out of the recursion.
    #[inline(never)]
    fn plain_value(
        &self,
        element: Element<'_>,
        name: &str,
        kinds: &[&str],
    ) -> Result<Value, Cause> {
        // The file of object types has its own word for a value.
        let text = (element.attribute("value").or(element.attribute("default")))
            .map_or_else(|| element.text(), Into::into);
        if let Some(value) = kinds.iter().find_map(|kind| self.parse(kind, &text)) {
            return Ok(value);
        }
        let (name, kind) = (quoted(name), kinds.last().unwrap_or(&""));
        if matches!(*kind, "int" | "float" | "bool" | "color" | "object") {
            let word = quoted(text.trim());
            return Err(element.fault(format_args!(
                "the property {name} is {word}, which is not a valid {kind}"
            )));
        }
        self.load.warn(format_args!(
            "the property {name} has the unknown type {}, and is read as a string",
            quoted(kind)
        ));
        Ok(Value::String(text.into()))
    }

    fn parse(&self, kind: &str, text: &str) -> Option<Value> {
        match (kind, text.trim()) {
            ("color" | "file" | "object", "") | ("object", "0") => Some(Value::Unset),
            ("int" | "float" | "bool", "") => self.parse(kind, "0"),
            ("string", _) => Some(Value::String(text.into())),
            ("int", word) => parsed(word).map(Value::Int),
            ("float", word) => parsed(word)
                .filter(|number: &f64| (*number as f32).is_finite())
                .map(Value::Float),
            ("bool", word) => boolean(word).map(Value::Bool),
            ("color", word) => color(word).map(Value::Color),
            ("file", _) => Some(Value::File(self.resolve(text))),
            ("object", word) => parsed(word).map(Value::Object),
            _ => None,
        }
    }
}
