use stage_core::{StateHash, StateHasher};

use crate::{InlineImage, Span, SpanStyle};

/// Stands for an image in the plain text.
const OBJECT_REPLACEMENT: &str = "\u{fffc}";

/// Text whose parts differ in colour, font or size, with images and links among them.
///
/// It is plain data. Build one with these methods or from [`Markup`](crate::Markup), and show it
/// with [`Fonts::rich_label_add`](crate::Fonts::rich_label_add). Nothing that is pushed here is
/// read as markup, so it is safe for what a player typed.
///
/// ```
/// use stage_core::Color;
/// use stage_text::{RichText, SpanStyle};
///
/// let mut hint = RichText::from("Take the ");
/// hint.push_span("red key", &SpanStyle::colored(Color::RED)).push(".");
/// assert_eq!(hint.plain_text(), "Take the red key.");
/// assert_eq!(hint.spans()[0].range, 9..16);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RichText {
    text: String,
    /// None is empty or changes nothing, and neighbours differ, so equal looks compare as equal.
    spans: Vec<Span>,
}

impl RichText {
    /// An empty text.
    pub fn new() -> Self {
        Self::default()
    }

    /// What it says, without its styles. Each image is one U+FFFC.
    pub fn plain_text(&self) -> &str {
        &self.text
    }

    /// The parts that have a style or are images, in order. The rest has the label's style.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// Whether it has no spans.
    pub fn is_plain(&self) -> bool {
        self.spans.is_empty()
    }

    /// Adds text in the label's style.
    pub fn push(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    /// Adds text in a style of its own.
    pub fn push_span(&mut self, text: &str, style: &SpanStyle) -> &mut Self {
        let start = self.text.len();
        self.text.push_str(text);
        let continues = |last: &&mut Span| {
            last.range.end == start && last.image.is_none() && last.style == *style
        };
        if let Some(last) = self.spans.last_mut().filter(continues) {
            last.range.end = self.text.len();
        } else if !text.is_empty() && *style != SpanStyle::default() {
            self.spans.push(Span {
                range: start..self.text.len(),
                style: style.clone(),
                image: None,
            });
        }
        self
    }

    /// Adds an image, which can be a [`Region`](stage_core::Region) or a texture.
    pub fn push_image(&mut self, image: impl Into<InlineImage>) -> &mut Self {
        self.push_image_span(image, &SpanStyle::default())
    }

    /// Adds an image that is a link, moves or has a shadow.
    pub fn push_image_span(
        &mut self,
        image: impl Into<InlineImage>,
        style: &SpanStyle,
    ) -> &mut Self {
        let start = self.text.len();
        self.text.push_str(OBJECT_REPLACEMENT);
        self.spans.push(Span {
            range: start..self.text.len(),
            style: style.clone(),
            image: Some(image.into()),
        });
        self
    }

    /// Adds all of another text, with its spans.
    pub fn append(&mut self, other: &Self) -> &mut Self {
        let mut done = 0;
        for span in &other.spans {
            self.push(&other.text[done..span.range.start]);
            match &span.image {
                Some(image) => self.push_image_span(image.clone(), &span.style),
                None => self.push_span(&other.text[span.range.clone()], &span.style),
            };
            done = span.range.end;
        }
        self.push(&other.text[done..])
    }
}

/// The string as it is. It is not read as markup.
impl From<&str> for RichText {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

/// The string as it is. It is not read as markup.
impl From<String> for RichText {
    fn from(text: String) -> Self {
        Self {
            text,
            spans: Vec::new(),
        }
    }
}

impl StateHash for RichText {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&(&self.text, &self.spans));
    }
}
