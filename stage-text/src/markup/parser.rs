//! One pass over the source. An argument goes straight into the result, so it is never scanned.

use super::arguments::{Arguments, Braced, ESCAPES, has_right_to_left, isolate_text, read_braced};
use super::tag::{Tag, fill_in};
use super::{Markup, MarkupCause, MarkupError};
use crate::{Fonts, RichText, SpanStyle};

struct OpenTag<'a> {
    name: &'a str,
    offset: usize,
    /// With those of the tags around it.
    style: SpanStyle,
}

struct Parser<'a> {
    markup: &'a Markup,
    source: &'a str,
    arguments: Option<Arguments<'a>>,
    is_right_to_left: bool,
    open: Vec<OpenTag<'a>>,
    result: RichText,
}

pub(super) fn parse<'a>(
    markup: &'a Markup,
    source: &'a str,
    arguments: Option<Arguments<'a>>,
) -> Result<RichText, MarkupError> {
    let mut parser = Parser {
        markup,
        source,
        arguments,
        is_right_to_left: arguments.is_some() && has_right_to_left(source),
        open: Vec::new(),
        result: RichText::new(),
    };
    let mut offset = 0;
    while offset < source.len() {
        let step = parser.step(offset);
        offset += step.map_err(|cause| MarkupError::new(source, offset, cause))?;
    }
    match parser.open.pop() {
        Some(tag) => {
            let cause = MarkupCause::NotClosed(tag.name.into());
            Err(MarkupError::new(source, tag.offset, cause))
        }
        None => Ok(parser.result),
    }
}

impl Parser<'_> {
    /// Reads a tag, an argument or a stretch of text, and returns its length.
    fn step(&mut self, offset: usize) -> Result<usize, MarkupCause> {
        let rest = &self.source[offset..];
        let is_special = |it| it == '[' || (self.arguments.is_some() && matches!(it, '{' | '}'));
        let length = match rest.find(is_special).unwrap_or(rest.len()) {
            0 if rest.starts_with('[') => self.tag(offset)?,
            0 => self.braced(rest)?,
            length => {
                self.push(&rest[..length]);
                length
            }
        };
        if self.result.plain_text().len() > Fonts::MAX_TEXT_BYTES {
            return Err(MarkupCause::TooLong);
        }
        if self.result.spans().len() > Markup::MAX_SPANS {
            return Err(MarkupCause::TooManySpans);
        }
        Ok(length)
    }

    fn push(&mut self, text: &str) {
        match self.open.last() {
            Some(tag) => self.result.push_span(text, &tag.style),
            None => self.result.push(text),
        };
    }

    fn braced(&mut self, rest: &str) -> Result<usize, MarkupCause> {
        let (braced, length) = read_braced(rest, self.arguments.unwrap_or_default())?;
        match braced {
            Braced::Brace(brace) => self.push(brace),
            Braced::Argument(text) if self.is_right_to_left || has_right_to_left(&text) => {
                self.push(&isolate_text(&text));
            }
            Braced::Argument(text) => self.push(&text),
        }
        Ok(length)
    }

    fn tag(&mut self, offset: usize) -> Result<usize, MarkupCause> {
        let rest = &self.source[offset + 1..];
        let end = (rest.find(['[', ']']))
            .filter(|&end| rest[end..].starts_with(']'))
            .ok_or(MarkupCause::UnfinishedTag)?;
        if end > Markup::MAX_TAG_BYTES {
            return Err(MarkupCause::TagTooLong);
        }
        let (inside, after, length) = (&rest[..end], &rest[end + 1..], end + 2);
        let mut characters = ESCAPES.iter().chain(&[("br", "\n")]);
        if let Some((_, character)) = characters.find(|(name, _)| *name == inside) {
            self.push(character);
            return Ok(length);
        }
        if let Some(name) = inside.strip_prefix('/') {
            return match self.open.pop() {
                Some(tag) if tag.name == name => Ok(length),
                open => Err(MarkupCause::WrongClose {
                    found: name.into(),
                    open: open.map(|tag| tag.name.into()),
                }),
            };
        }
        let mut tag = Tag::read(inside, self.arguments)?;
        let mut style = self.markup.style_of(&mut tag)?;
        if let Some(outer) = self.open.last() {
            style = style.within(&outer.style);
        }
        if tag.name == "img" {
            return Ok(length + self.image(tag, after, &style)?);
        }
        let name = tag.finish()?;
        if self.open.len() == Markup::MAX_DEPTH {
            return Err(MarkupCause::TooDeep);
        }
        self.open.push(OpenTag {
            name,
            offset,
            style,
        });
        Ok(length)
    }

    /// Reads the name and the closing tag that `rest` starts with, and returns their length.
    fn image(
        &mut self,
        mut tag: Tag<'_>,
        rest: &str,
        style: &SpanStyle,
    ) -> Result<usize, MarkupCause> {
        const CLOSE: &str = "[/img]";
        let end = (rest.find('['))
            .filter(|&end| rest[end..].starts_with(CLOSE))
            .ok_or_else(|| MarkupCause::NotClosed("img".into()))?;
        let name = fill_in(&rest[..end], self.arguments)?;
        let image = self.markup.image_of(&name, &mut tag)?;
        tag.finish()?;
        self.result.push_image_span(image, style);
        Ok(end + CLOSE.len())
    }
}
