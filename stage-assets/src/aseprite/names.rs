//! Reads what Aseprite wrote into the name of an exported frame.
//!
//! By default that is `{title} ({layer}) #{tag} {frame}.{extension}`, less the parts that do not
//! apply. `{frame}` counts from 0 at the start of what was exported, which is the tag if the name
//! has one. It counts empty frames too, whether or not they were left out.

use std::collections::HashMap;

use super::tags::Tag;

/// More words than anyone puts in a name. It bounds the search for tags.
const MAX_WORDS: usize = 12;

#[derive(Clone, Copy, Default)]
pub(super) struct Name<'a> {
    pub(super) layer: Option<&'a str>,
    pub(super) tag: Option<usize>,
    pub(super) number: Option<usize>,
}

pub(super) struct TagNames<'a> {
    pub(super) tags: &'a [Tag],
    /// The first tag of each name, and whether there is another.
    by_name: HashMap<&'a str, (usize, bool)>,
}

impl<'a> TagNames<'a> {
    pub(super) fn new(tags: &'a [Tag]) -> Self {
        let mut by_name = HashMap::new();
        for (index, tag) in tags.iter().enumerate() {
            let known = by_name.entry(tag.name.as_str()).or_insert((index, false));
            known.1 = known.0 != index;
        }
        Self { tags, by_name }
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).map(|known| known.0)
    }

    pub(super) fn is_repeated(&self, tag: usize) -> bool {
        self.by_name[self.tags[tag].name.as_str()].1
    }

    /// The title and the rest of a name in the default format. `None` if it is in another.
    pub(super) fn standard<'n>(&self, name: &'n str) -> Option<(&'n str, Name<'n>)> {
        let body = without_extension(name)?;
        let (mut rest, mut number) = (body, None);
        // A tag of one frame has no number after it, but its own name may end in one.
        let is_whole = |(_, tag): (_, usize)| self.tags[tag].from == self.tags[tag].to;
        if !self.tag_at_end(body).is_some_and(is_whole)
            && let Some((before, digits)) = body.rsplit_once(' ')
            && let Some(parsed) = parse(digits)
        {
            (rest, number) = (before, Some(parsed));
        }
        let tagged = self.tag_at_end(rest);
        let (rest, tag) = tagged.map_or((rest, None), |(rest, tag)| (rest, Some(tag)));
        let (title, layer) = layer_at_end(rest).map_or((rest, None), |(a, b)| (a, Some(b)));
        Some((title, Name { layer, tag, number }))
    }

    fn tag_at_end<'n>(&self, text: &'n str) -> Option<(&'n str, usize)> {
        let mut marks = (0..text.len()).filter(|&at| text.as_bytes()[at..].starts_with(b" #"));
        (marks.by_ref().take(MAX_WORDS))
            .find_map(|at| Some((&text[..at], self.find(&text[at + 2..])?)))
    }

    /// The tag and the number of a name in a format of the artist's own.
    pub(super) fn custom(&self, name: &str) -> Name<'static> {
        let (mut tag, mut number) = (self.within(name).first().copied(), last_number(name));
        let body = without_extension(name).unwrap_or(name);
        let digits = body.bytes().rev().take_while(u8::is_ascii_digit).count();
        // With nothing between them, the digits that end a tag's name run into the number.
        for length in 1..digits.min(5) {
            if tag.is_some_and(|tag| number.is_some_and(|number| number <= self.tags[tag].to)) {
                break;
            }
            let (before, after) = body.split_at(body.len() - length);
            let is_last = |&tag: &usize| before.ends_with(&self.tags[tag].name);
            if let Some(last) = self.within(before).into_iter().find(is_last) {
                (tag, number) = (Some(last), parse(after));
            }
        }
        let layer = None;
        Name { layer, tag, number }
    }

    /// Every tag whose name is a run of whole words of this name, with the longest first.
    pub(super) fn within(&self, name: &str) -> Vec<usize> {
        let bytes = without_extension(name).unwrap_or(name).as_bytes();
        // Letters, digits, and what lies between words.
        let kind = |byte: u8| {
            (
                byte.is_ascii_digit(),
                byte.is_ascii_alphabetic() || byte > 127,
            )
        };
        let is_edge = |&at: &usize| {
            let inside = at > 0 && at < bytes.len();
            !inside || kind(bytes[at - 1]) != kind(bytes[at]) || kind(bytes[at]) == (false, false)
        };
        let edges = (0..=bytes.len()).rev().filter(is_edge);
        let edges: Vec<_> = edges.take(2 * MAX_WORDS).collect();
        let (mut found, mut longest) = (Vec::new(), 0);
        for (index, &end) in edges.iter().enumerate() {
            for &start in &edges[index + 1..] {
                if let Some(tag) = self.find(&name[start..end]) {
                    found.insert(
                        if end - start > longest {
                            0
                        } else {
                            found.len()
                        },
                        tag,
                    );
                    longest = longest.max(end - start);
                }
            }
        }
        found
    }
}

/// A sprite that was never saved has a dot and no extension.
fn without_extension(name: &str) -> Option<&str> {
    let (body, extension) = name.rsplit_once('.')?;
    extension
        .bytes()
        .all(|byte| byte.is_ascii_alphabetic())
        .then_some(body)
}

/// The number that a name in any format ends in.
pub(super) fn last_number(name: &str) -> Option<usize> {
    let body = without_extension(name).unwrap_or(name);
    let digits = body.bytes().rev().take_while(u8::is_ascii_digit).count();
    parse(&body[body.len() - digits..])
}

/// Aseprite's files count frames in 16 bits.
fn parse(digits: &str) -> Option<usize> {
    digits.parse::<u16>().ok().map(usize::from)
}

/// A layer's name may hold brackets of its own.
fn layer_at_end(text: &str) -> Option<(&str, &str)> {
    let inner = text.strip_suffix(')')?;
    let mut depth = 1;
    let open = inner.bytes().rposition(|byte| {
        depth += isize::from(byte == b')') - isize::from(byte == b'(');
        depth == 0
    })?;
    Some((inner[..open].strip_suffix(' ')?, &inner[open + 1..]))
}
