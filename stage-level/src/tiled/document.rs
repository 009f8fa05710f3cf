//! A parsed file. XML and JSON both become the elements of the XML form, so one reader serves both.

use std::borrow::Cow;
use std::iter::{from_fn, successors};

use stage_assets::{Cause, Limits};

#[cfg(feature = "tiled-json")]
use super::json;
use super::xml;

/// Groups and properties are read by recursion, and this many levels fit any thread's stack.
pub(super) const DEEPEST: u64 = 512;

pub(super) enum Document<'a> {
    Xml(roxmltree::Document<'a>),
    #[cfg(feature = "tiled-json")]
    Json(json::Node<'a>, &'a str),
}

impl<'a> Document<'a> {
    /// Parses a file that must hold a `kind`, such as "map". Its first character tells its form.
    pub(super) fn parse(text: &'a str, kind: &'static str, limits: &Limits) -> Result<Self, Cause> {
        if !text.trim_start().starts_with(['{', '[']) {
            return xml::parse(text, kind, limits).map(Self::Xml);
        }
        #[cfg(feature = "tiled-json")]
        return Ok(Self::Json(json::parse(text, kind, limits)?, text));
        #[cfg(not(feature = "tiled-json"))]
        Err(Cause::Unsupported(format!(
            "a JSON {kind} without the `tiled-json` feature"
        )))
    }

    pub(super) fn root(&self) -> Element<'_> {
        match self {
            Self::Xml(document) => Element::Xml(document.root_element()),
            #[cfg(feature = "tiled-json")]
            Self::Json(root, file) => Element::Json(root, &[], file),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Element<'a> {
    Xml(roxmltree::Node<'a, 'a>),
    /// A node, its later siblings, and the text of its file.
    #[cfg(feature = "tiled-json")]
    Json(&'a json::Node<'a>, &'a [json::Node<'a>], &'a str),
}

impl<'a> Element<'a> {
    pub(super) fn name(self) -> &'a str {
        match self {
            Self::Xml(node) => node.tag_name().name(),
            #[cfg(feature = "tiled-json")]
            Self::Json(node, ..) => node.name,
        }
    }

    pub(super) fn attribute(self, name: &str) -> Option<&'a str> {
        match self {
            Self::Xml(node) => node.attribute(name),
            #[cfg(feature = "tiled-json")]
            Self::Json(node, ..) => Some(&node.attribute(name)?.value),
        }
    }

    /// Its text, even where a comment splits that.
    pub(super) fn text(self) -> Cow<'a, str> {
        match self {
            Self::Xml(node) => {
                let parts = node.children().filter(roxmltree::Node::is_text);
                let mut parts = parts.filter_map(|part| part.text());
                let first = Cow::from(parts.next().unwrap_or(""));
                parts.fold(first, |text, part| text + part)
            }
            #[cfg(feature = "tiled-json")]
            Self::Json(node, ..) => Cow::Borrowed(&node.text),
        }
    }

    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        successors(self.first_child(), |child| child.next_sibling())
    }

    /// In the order of the file.
    pub(super) fn descendants(self) -> impl Iterator<Item = Self> {
        let mut waiting = Vec::from_iter(self.first_child());
        from_fn(move || {
            let element = waiting.pop()?;
            waiting.extend(element.next_sibling());
            waiting.extend(element.first_child());
            Some(element)
        })
    }

    /// The text of its file, and the byte at which it starts there.
    pub(super) fn start(self) -> (&'a str, usize) {
        match self {
            Self::Xml(node) => (node.document().input_text(), node.range().start),
            #[cfg(feature = "tiled-json")]
            Self::Json(node, _, file) => (file, node.start),
        }
    }

    /// The byte at which its text starts.
    pub(super) fn text_start(self) -> usize {
        match self {
            Self::Xml(node) => node.first_child().unwrap_or(node).range().start,
            #[cfg(feature = "tiled-json")]
            Self::Json(node, ..) => node.text_start,
        }
    }

    /// How a message names an attribute, and the byte that it points to.
    pub(super) fn locate(self, name: &str) -> (String, usize) {
        #[cfg(feature = "tiled-json")]
        if let Self::Json(node, ..) = self
            && let Some(found) = node.attribute(name)
        {
            return (format!("`{}`", found.key()), found.start);
        }
        (format!("`{name}` of <{}>", self.name()), self.start().1)
    }

    /// Says that an attribute is missing, in the words of the file's form.
    pub(super) fn describe_missing(self, name: &str) -> String {
        match self {
            Self::Xml(_) => format!("<{}> needs the attribute `{name}`", self.name()),
            #[cfg(feature = "tiled-json")]
            Self::Json(..) => format!("this {} needs a `{name}`", self.name()),
        }
    }

    fn first_child(self) -> Option<Self> {
        match self {
            Self::Xml(node) => node.first_element_child().map(Self::Xml),
            #[cfg(feature = "tiled-json")]
            Self::Json(node, _, file) => Self::first_of(&node.children, file),
        }
    }

    fn next_sibling(self) -> Option<Self> {
        match self {
            Self::Xml(node) => node.next_sibling_element().map(Self::Xml),
            #[cfg(feature = "tiled-json")]
            Self::Json(_, later, file) => Self::first_of(later, file),
        }
    }

    #[cfg(feature = "tiled-json")]
    fn first_of(nodes: &'a [json::Node<'a>], file: &'a str) -> Option<Self> {
        let (node, later) = nodes.split_first()?;
        Some(Self::Json(node, later, file))
    }
}
