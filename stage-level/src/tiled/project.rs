//! The custom classes and enums of a project.

use std::collections::BTreeMap;
use std::sync::Arc;

use stage_assets::{Cause, Load};

use super::document::Document;
use super::element::Element;
use super::reader::Reader;
use crate::{Properties, Value};

/// What a class can be the class of. Classes of one name can differ by this.
#[derive(Clone, Copy)]
pub(super) enum Usage {
    Property,
    Map,
    Layer,
    Object,
    Tile,
    Tileset,
}

/// In the order of `Usage`.
const USAGES: [&str; 6] = ["property", "map", "layer", "object", "tile", "tileset"];

/// The custom types of a `.tiled-project` file.
///
/// [`register_tiled_project`](crate::register_tiled_project) gives maps the defaults of its
/// classes. After that call, load the file as this type to read its enums or its own properties.
#[derive(Clone, Debug, Default)]
pub struct TiledProject {
    classes: Vec<Class>,
    /// For each usage, the index of the first class of each name.
    by_name: [BTreeMap<String, usize>; USAGES.len()],
    enums: BTreeMap<String, Enum>,
    properties: Properties,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Class {
    /// As they are written: a member that is a class has only what differs from that class.
    pub(super) defaults: Properties,
    /// The type and the custom type of each member.
    types: BTreeMap<String, (String, String)>,
}

#[derive(Clone, Debug)]
struct Enum {
    values: Vec<String>,
    is_flags: bool,
}

impl Class {
    pub(super) fn member_type(&self, member: &str) -> Option<(&str, &str)> {
        let (kind, custom) = self.types.get(member)?;
        Some((kind, custom))
    }
}

impl TiledProject {
    /// The project's own properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The names of an enum's values, in their order in the project.
    pub fn enum_values(&self, name: &str) -> Option<&[String]> {
        Some(&self.enums.get(name)?.values)
    }

    /// The names that a property of the enum `name` has chosen, whether Tiled saved it as a string
    /// or as a number. That is one name, or any number of them if the enum allows several.
    ///
    /// It is empty if there is no such enum, or if `value` is none of its values.
    pub fn enum_names(&self, name: &str, value: &Value) -> Vec<&str> {
        let Some(Enum { values, is_flags }) = self.enums.get(name) else {
            return Vec::new();
        };
        let is_chosen = |&(index, name): &(i64, &String)| match (value, is_flags) {
            (Value::Int(number), false) => *number == index,
            (Value::Int(bits), true) => index < 32 && bits >> index & 1 == 1,
            (Value::String(text), false) => text == name,
            (Value::String(text), true) => text.split(',').any(|word| word == name),
            _ => false,
        };
        let chosen = (0..).zip(values).filter(is_chosen);
        chosen.map(|(_, name)| name.as_str()).collect()
    }

    pub(super) fn class(&self, usage: Usage, name: &str) -> Option<&Class> {
        Some(&self.classes[*self.by_name[usage as usize].get(name)?])
    }

    /// Adds a class without its defaults.
    fn declare(&mut self, element: Element<'_>) -> Result<(), Cause> {
        let name = element.needed("name")?;
        let listed: Vec<_> = element.all("word").map(Element::text).collect();
        for (usage, classes) in USAGES.into_iter().zip(&mut self.by_name) {
            let applies = match (element.name(), element.attribute("useAs")) {
                ("objecttype", _) => matches!(usage, "object" | "tile"),
                // In Tiled 1.8 a class could only be the type of a property.
                (_, None) => usage == "property",
                (_, Some(_)) => listed.iter().any(|word| word == usage),
            };
            if applies && !name.is_empty() {
                classes.entry(name.into()).or_insert(self.classes.len());
            }
        }
        let types = element.all("property").map(|member| {
            let kind = (member.string("type"), member.string("propertytype"));
            (member.string("name"), kind)
        });
        self.classes.push(Class {
            types: types.collect(),
            ..Class::default()
        });
        Ok(())
    }

    /// Adds the classes of another file, behind its own.
    fn merge(&mut self, other: &Self) {
        for (ours, theirs) in self.by_name.iter_mut().zip(&other.by_name) {
            for (name, index) in theirs {
                (ours.entry(name.clone())).or_insert(self.classes.len() + index);
            }
        }
        self.classes.extend_from_slice(&other.classes);
    }
}

pub(super) async fn load(load: Load) -> Result<TiledProject, Cause> {
    let text = load.text().await?;
    let document = Document::parse(&text, "project", load.limits())?;
    let root = document.root();
    let classes =
        || (root.children()).filter(|child| matches!(child.name(), "class" | "objecttype"));

    // A default can be a value of any class, so every class is declared before one is read.
    let mut project = TiledProject::default();
    classes().try_for_each(|class| project.declare(class))?;
    let mut reader = Reader::new(&load, Some(Arc::new(project.clone())));
    for (element, class) in classes().zip(&mut project.classes) {
        for member in element.all("property") {
            let name = member.needed("name")?;
            (class.defaults).set(name, reader.value(member, name, ("", ""))?);
        }
    }
    for element in root.all("enum") {
        let values = element.all("word").map(|word| word.text().into()).collect();
        let is_flags = element.flag("valuesAsFlags")? == Some(true);
        (project.enums.entry(element.string("name"))).or_insert(Enum { values, is_flags });
    }
    reader.project = Some(Arc::new(project.clone()));
    project.properties = reader.properties(root, Usage::Property)?;

    // Before Tiled 1.9 the classes of objects were in a file of their own, which need not exist.
    if let Some(path) = (root.attribute("objectTypesFile")).filter(|path| !path.is_empty()) {
        match load.asset::<TiledProject>(path).await {
            Ok(types) => project.merge(&types),
            Err(error) if error.cause == Cause::Missing => load.warn(error),
            Err(error) => return Err(error.into()),
        }
    }
    Ok(project)
}
