//! Properties, in the list of today and in the object that Tiled wrote before 1.2.

use std::collections::BTreeMap;

use stage_assets::Cause;

use super::{Builder, Members, Node, Raw};

impl<'a> Builder<'a, '_> {
    /// A node with its members as attributes, and with its properties.
    pub(super) fn with_properties(
        &mut self,
        name: &'static str,
        members: &Members<'a>,
    ) -> Result<Node<'a>, Cause> {
        let mut node = self.node(name, members)?;
        if let Some(properties) = members.get("properties") {
            self.add_properties(&mut node, properties, members.get("propertytypes"))?;
        }
        Ok(node)
    }

    /// `types` goes with the form that is an object. The members of a class have that form too.
    pub(super) fn add_properties(
        &mut self,
        owner: &mut Node<'a>,
        properties: Raw<'a>,
        types: Option<Raw<'a>>,
    ) -> Result<(), Cause> {
        let mut list = self.empty("properties", properties)?;
        if properties.get().starts_with('{') {
            // XML takes two levels for this, and so does the reader's recursion.
            self.depth += 1;
            self.enter(properties)?;
            let types = self.optional_members(types)?;
            for (name, value) in self.members(properties)?.values {
                let mut property = self.bare_value("property", value)?;
                if let Some(&kind) = types.get(&name) {
                    property.set("type", self.scalar(kind)?);
                }
                property.set("name", name);
                list.children.push(property);
            }
            self.depth -= 2;
        } else {
            self.each(&mut list, Some(properties), Self::property)?;
        }
        owner.children.push(list);
        Ok(())
    }

    /// An object with a name, a type and a value.
    pub(super) fn property(&mut self, raw: Raw<'a>) -> Result<Node<'a>, Cause> {
        self.typed_value("property", &self.members(raw)?)
    }

    pub(super) fn optional_members(
        &self,
        raw: Option<Raw<'a>>,
    ) -> Result<BTreeMap<String, Raw<'a>>, Cause> {
        // Scripts in Lua and PHP write an empty object as an empty array.
        let raw = raw.filter(|raw| raw.get() != "[]");
        raw.map_or(Ok(BTreeMap::new()), |raw| Ok(self.members(raw)?.values))
    }

    fn typed_value(
        &mut self,
        name: &'static str,
        members: &Members<'a>,
    ) -> Result<Node<'a>, Cause> {
        let mut node = match members.get("value") {
            Some(value) => self.bare_value(name, value)?,
            None => self.empty(name, members.raw)?,
        };
        // A project file spells the last with a capital.
        let names = [
            ("name", "name"),
            ("type", "type"),
            ("propertytype", "propertytype"),
            ("propertyType", "propertytype"),
        ];
        self.copy(&mut node, members, &names)?;
        Ok(node)
    }

    /// A value alone. The attribute `guess` has the type that its JSON suggests.
    fn bare_value(&mut self, name: &'static str, value: Raw<'a>) -> Result<Node<'a>, Cause> {
        let mut node = self.empty(name, value)?;
        let guess = match value.get().as_bytes() {
            [b'{', ..] => "class",
            [b'[', ..] => "list",
            [b'"', ..] => "string",
            b"true" | b"false" => "bool",
            _ if value.get().parse::<i64>().is_ok() => "int",
            _ => "float",
        };
        node.set("guess", guess);
        match guess {
            "class" => self.add_properties(&mut node, value, None)?,
            "list" => self.each(&mut node, Some(value), Self::item)?,
            _ => node.set("value", self.scalar(value)?),
        }
        Ok(node)
    }

    fn item(&mut self, raw: Raw<'a>) -> Result<Node<'a>, Cause> {
        if raw.get() == "null" {
            let mut unset = self.empty("item", raw)?;
            unset.set("type", "object");
            return Ok(unset);
        }
        match self.members_if_typed(raw)? {
            Some(members) => self.typed_value("item", &members),
            None => self.bare_value("item", raw),
        }
    }

    fn members_if_typed(&self, raw: Raw<'a>) -> Result<Option<Members<'a>>, Cause> {
        let members = raw.get().starts_with('{').then(|| self.members(raw));
        let members = members.transpose()?;
        Ok(members.filter(|members| members.has_any(&["type", "value"])))
    }
}
