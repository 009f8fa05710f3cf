//! Just enough Markdown to find what a page refers to.

#[derive(Debug, PartialEq)]
pub(super) enum Item<'a> {
    /// The target of a link or an image.
    Link(&'a str),
    /// A word of inline code or of a shell block.
    Code(&'a str),
    /// The anchor that a heading makes.
    Anchor(String),
}

/// The items of a page, each with its line number.
pub(super) fn items(page: &str) -> Vec<(usize, Item<'_>)> {
    let (mut items, mut block_language) = (Vec::new(), None);
    for (number, line) in (1..).zip(page.lines()) {
        let mut add = |item| items.push((number, item));
        if let Some(language) = line.trim().strip_prefix("```") {
            block_language = block_language.xor(Some(language));
            continue;
        }
        match block_language {
            Some("sh" | "bash" | "shell" | "console") => code_words(line).for_each(add),
            Some(_) => {}
            None => {
                anchor(line)
                    .map(Item::Anchor)
                    .into_iter()
                    .for_each(&mut add);
                definition(line)
                    .map(Item::Link)
                    .into_iter()
                    .for_each(&mut add);
                for (index, span) in line.split('`').enumerate() {
                    match index % 2 {
                        0 => links(span).map(Item::Link).for_each(&mut add),
                        _ => code_words(span).for_each(&mut add),
                    }
                }
            }
        }
    }
    items
}

fn code_words(code: &str) -> impl Iterator<Item = Item<'_>> {
    code.split([' ', '\t', '"', '\'', '=', '(', ')', ','])
        .filter(|w| !w.is_empty())
        .map(Item::Code)
}

fn links(prose: &str) -> impl Iterator<Item = &str> {
    [("](", ')'), ("src=\"", '"'), ("href=\"", '"')]
        .into_iter()
        .flat_map(move |(open, close)| {
            prose
                .split(open)
                .skip(1)
                .filter_map(move |rest| target(rest.split_once(close)?.0))
        })
}

/// The target in `[name]: target`. A footnote looks the same but for its caret.
fn definition(line: &str) -> Option<&str> {
    let (name, rest) = line.strip_prefix('[')?.split_once(']')?;
    target(rest.strip_prefix(':').filter(|_| !name.starts_with('^'))?)
}

/// A target without its title or its angle brackets.
fn target(text: &str) -> Option<&str> {
    match text.trim().strip_prefix('<') {
        Some(rest) => rest.split('>').next(),
        None => text.split_whitespace().next(),
    }
}

/// As GitHub makes it: lower case, hyphens for spaces, and no punctuation.
fn anchor(line: &str) -> Option<String> {
    let heading = line
        .strip_prefix('#')?
        .trim_start_matches('#')
        .strip_prefix(' ')?;
    let kept = heading
        .trim()
        .chars()
        .filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    Some(kept.collect::<String>().to_lowercase().replace(' ', "-"))
}

#[cfg(test)]
mod tests {
    use super::Item::*;
    use super::*;

    #[test]
    fn links_and_code_are_told_apart() {
        let page = "\
## Pause, `dt` and more
[a](a.md \"title\") ![b](<b c.png>) `x[0](y)` <img src=\"d.png\">
[e]: e.md
[^1]: A footnote.
```rust
# hidden[0](1);
```
```sh
run --to=f/g
```";
        let expected = [
            (1, Anchor("pause-dt-and-more".into())),
            (1, Code("dt")),
            (2, Link("a.md")),
            (2, Link("b c.png")),
            (2, Code("x[0]")),
            (2, Code("y")),
            (2, Link("d.png")),
            (3, Link("e.md")),
            (9, Code("run")),
            (9, Code("--to")),
            (9, Code("f/g")),
        ];
        assert_eq!(items(page), expected);
    }
}
