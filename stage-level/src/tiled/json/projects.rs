//! Projects and worlds. They have no XML form, so the names of their elements are our own.

use stage_assets::Cause;

use super::{Builder, Members, Node, Raw};

impl<'a> Builder<'a, '_> {
    /// A project, or a bare list of types as the Custom Types Editor exports it.
    pub(super) fn project(&mut self, raw: Raw<'a>) -> Result<Node<'a>, Cause> {
        let (mut project, types) = if raw.get().starts_with('[') {
            (self.empty("project", raw)?, Some(raw))
        } else {
            let members = self.members(raw)?;
            if !members.has_any(&["propertyTypes", "folders", "objectTypesFile"]) {
                return Err(self.fault(raw, "this JSON is not a Tiled project".into()));
            }
            let project = self.with_properties("project", &members)?;
            (project, members.get("propertyTypes"))
        };
        self.each(&mut project, types, Self::custom_type)?;
        Ok(project)
    }

    pub(super) fn world(&mut self, members: &Members<'a>) -> Result<Node<'a>, Cause> {
        let mut world = self.node("world", members)?;
        self.each(&mut world, members.get("maps"), |this, map| {
            this.leaf("map", map)
        })?;
        self.each(&mut world, members.get("patterns"), |this, pattern| {
            this.leaf("pattern", pattern)
        })?;
        Ok(world)
    }

    fn custom_type(&mut self, raw: Raw<'a>) -> Result<Node<'a>, Cause> {
        let members = self.members(raw)?;
        let (name, fields) = match (members.get("members"), members.get("properties")) {
            (None, None) if members.has_any(&["values"]) => ("enum", None),
            (None, fields) => ("objecttype", fields),
            (fields, _) => ("class", fields),
        };
        let mut node = self.node(name, &members)?;
        self.each(&mut node, fields, Self::property)?;
        let words = members.get("useAs").or(members.get("values"));
        self.each(&mut node, words, |this, raw| {
            let mut word = this.empty("word", raw)?;
            word.text = this.scalar(raw)?;
            Ok(word)
        })?;
        Ok(node)
    }
}
