use stage_assets::Cause;

use super::element::{Element, boolean, color, parsed, quoted};
use super::reader::Reader;
use crate::{Properties, Value};

impl Reader<'_> {
    pub(super) fn properties(&self, owner: Element<'_>) -> Result<Properties, Cause> {
        self.overlay(Properties::new(), owner)
    }

    /// `base`, with the properties of `owner` over it.
    pub(super) fn overlay(
        &self,
        mut base: Properties,
        owner: Element<'_>,
    ) -> Result<Properties, Cause> {
        for property in owner
            .all("properties")
            .flat_map(|list| list.all("property"))
        {
            let name = property
                .attribute("name")
                .ok_or_else(|| property.lacks("name"))?;
            match self.value(property, name)? {
                Some(value) => base.set(name, value),
                None => drop(base.remove(name)),
            }
        }
        Ok(base)
    }

    /// `None` for a colour, a file or an object that was left unset.
    fn value(&self, element: Element<'_>, name: &str) -> Result<Option<Value>, Cause> {
        let text = element
            .attribute("value")
            .map_or_else(|| element.text(), Into::into);
        let (kind, word) = (element.attribute("type").unwrap_or("string"), text.trim());
        let value = match kind {
            "color" | "file" | "object" if word.is_empty() => return Ok(None),
            "object" if word == "0" => return Ok(None),
            "string" => Some(Value::String(text.to_string())),
            "int" => parsed(word).map(Value::Int),
            "float" => parsed(word)
                .filter(|number: &f64| (*number as f32).is_finite())
                .map(Value::Float),
            "bool" => boolean(word).map(Value::Bool),
            "color" => color(word).map(Value::Color),
            "file" => Some(Value::File(self.resolve(&text))),
            "object" => parsed(word).map(Value::Object),
            "class" => Some(Value::Class(
                element.string("propertytype"),
                self.properties(element)?,
            )),
            "list" => {
                let items = element
                    .all("item")
                    .map(|item| Ok(self.value(item, name)?.unwrap_or(Value::Unset)));
                Some(Value::List(items.collect::<Result<_, Cause>>()?))
            }
            _ => {
                return Err(element.unsupported(format_args!("the property type {}", quoted(kind))));
            }
        };
        let fault = || {
            let (name, word) = (quoted(name), quoted(word));
            element.fault(format_args!(
                "the property {name} is {word}, which is not a valid {kind}"
            ))
        };
        value.map(Some).ok_or_else(fault)
    }
}
