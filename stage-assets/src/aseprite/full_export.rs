//! Tells whether the names of frames are those that an export of every frame in order would have.
//!
//! The file does not give its Item Filename, so this searches for one that spells all the names.
//! Reading a name alone could not tell where a title, a tag and a number end, as in `attack10`.

use super::names::last_number;
use super::tags::Tag;
use crate::Limits;
use crate::packed::json::Frame;

/// More fields than anyone puts in a format, and more steps than it takes to find such a one.
const MAX_FIELDS: usize = 8;
const MAX_STEPS: usize = 1024;

/// What the fields of a format are on one frame.
#[derive(Clone, Copy, Default)]
struct Fields<'a> {
    /// `{tag}`, which is the shortest that has the frame, and `{outertag}`.
    tags: [Option<&'a Tag>; 2],
    /// `{frame}`, `{tagframe}` and `{duration}`.
    numbers: [usize; 3],
}

pub(super) fn explains(frames: &[Frame], names: &[&str], tags: &[Tag], limits: &Limits) -> bool {
    let Some(fields) = fields(frames, tags, limits) else {
        return false;
    };
    // The tags may have been renamed since the frames were named after them.
    let ends_in = |field: usize| {
        let base =
            |(name, own): (&&str, &Fields<'_>)| last_number(name)?.checked_sub(own.numbers[field]);
        let mut bases = names.iter().zip(&fields).map(base);
        let first = bases.next().flatten();
        first.is_some() && bases.all(|base| base == first)
    };
    let names = names.iter().map(|name| name.as_bytes()).collect();
    ends_in(0) || ends_in(1) || spells(names, &fields, MAX_FIELDS, &mut { MAX_STEPS })
}

/// `None` if the tags need more frames than there are, or than the limit allows.
fn fields<'a>(frames: &[Frame], tags: &'a [Tag], limits: &Limits) -> Option<Vec<Fields<'a>>> {
    let mut all = vec![Fields::default(); frames.len()];
    let (mut left, length) = (limits.cells, |tag: &Tag| tag.to - tag.from);
    for tag in tags {
        let own = all.get_mut(tag.from..=tag.to)?;
        left = left.checked_sub(own.len() as u64)?;
        for [inner, outer] in own.iter_mut().map(|own| &mut own.tags) {
            *inner = inner
                .filter(|&old| length(old) <= length(tag))
                .or(Some(tag));
            *outer = outer
                .filter(|&old| length(old) >= length(tag))
                .or(Some(tag));
        }
    }
    for (index, (own, frame)) in all.iter_mut().zip(frames).enumerate() {
        let in_tag = index - own.tags[0].map_or(0, |tag| tag.from);
        own.numbers = [index, in_tag, frame.milliseconds() as usize];
    }
    Some(all)
}

/// Whether the same letters and up to `room` fields spell what is left of each name.
fn spells(mut rests: Vec<&[u8]>, fields: &[Fields<'_>], room: usize, steps: &mut usize) -> bool {
    while rests.iter().any(|rest| !rest.is_empty()) {
        let Some(left) = steps.checked_sub(1) else {
            return false;
        };
        *steps = left;
        let first = rests[0];
        let mut goes_on = |length: &dyn Fn(&[u8], &Fields<'_>) -> Option<usize>| {
            room > 0
                && after_field(&rests, fields, length)
                    .is_some_and(|after| spells(after, fields, room - 1, steps))
        };
        for field in 0..2 {
            if goes_on(&|rest, own| {
                let name = own.tags[field].map_or("", |tag| &tag.name);
                rest.starts_with(name.as_bytes()).then_some(name.len())
            }) {
                return true;
            }
        }
        // `{frame001}` counts from 1 in three digits, and so the first name shows both.
        for (width, start) in (1..=5).map_while(|width| Some((width, number(first, width)?))) {
            let width = if first[0] == b'0' { width } else { 1 };
            for field in 0..3 {
                if goes_on(&|rest, own| {
                    let base = start.checked_sub(fields[0].numbers[field])?;
                    let value = base.checked_add(own.numbers[field])?;
                    let length = width.max(value.max(1).ilog10() as usize + 1);
                    (number(rest, length)? == value).then_some(length)
                }) {
                    return true;
                }
            }
        }
        for rest in &mut rests {
            match rest.split_first() {
                Some((letter, after)) if first.first() == Some(letter) => *rest = after,
                _ => return false,
            }
        }
    }
    true
}

/// What follows a field in each name. One that never varies is left to be matched as letters.
fn after_field<'n>(
    rests: &[&'n [u8]],
    fields: &[Fields<'_>],
    length: &dyn Fn(&[u8], &Fields<'_>) -> Option<usize>,
) -> Option<Vec<&'n [u8]>> {
    let (mut after, mut first, mut varies) = (Vec::new(), None, false);
    for (rest, own) in rests.iter().zip(fields) {
        let (field, rest) = rest.split_at(length(rest, own)?);
        varies |= *first.get_or_insert(field) != field;
        after.push(rest);
    }
    varies.then_some(after)
}

fn number(text: &[u8], digits: usize) -> Option<usize> {
    text.get(..digits)?.iter().try_fold(0_usize, |sum, &byte| {
        let digit = char::from(byte).to_digit(10)?;
        sum.checked_mul(10)?.checked_add(digit as usize)
    })
}
