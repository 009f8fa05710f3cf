//! One spelling for each path, however it was written.

/// The path that `path` means when it is written in the file `from`, in the one spelling that
/// the store and its sources use: forward slashes, no `.`, `..` only at the start, and accents
/// composed.
///
/// ```
/// use stage_assets::resolve_path;
///
/// assert_eq!(resolve_path("maps/cave.tmx", r"..\art\.\rock.png"), "art/rock.png");
/// assert_eq!(resolve_path("", "./hero.png"), "hero.png");
/// ```
pub fn resolve_path(from: &str, path: &str) -> String {
    let folder = from.rfind(SEPARATORS).map_or("", |end| &from[..=end]);
    if root(path).is_empty() {
        normalise(&format!("{folder}{path}"))
    } else {
        normalise(path)
    }
}

const SEPARATORS: [char; 2] = ['/', '\\'];

pub(crate) fn normalise(path: &str) -> String {
    let root = root(path);
    let mut names = Vec::new();
    for name in path[root.len()..].split(SEPARATORS) {
        match name {
            "" | "." => {}
            ".." if names.last().is_some_and(|&last| last != "..") => _ = names.pop(),
            name => names.push(name),
        }
    }
    compose(&(root.replace('\\', "/") + &names.join("/")))
}

/// What makes a path absolute: a slash, the two of a network share, or a drive.
pub(crate) fn root(path: &str) -> &str {
    let length = match path.as_bytes() {
        [b'/' | b'\\', b'/' | b'\\', ..] => 2,
        [b'/' | b'\\', ..] => 1,
        [drive, b':', b'/' | b'\\', ..] if drive.is_ascii_alphabetic() => 3,
        _ => 0,
    };
    &path[..length]
}

pub(crate) fn fold_case(name: &str) -> String {
    compose(name).to_lowercase()
}

/// Joins letters with the accents that follow them, as macOS keeps the two apart in file names.
pub(crate) fn compose(text: &str) -> String {
    let mut composed = String::with_capacity(text.len());
    for next in text.chars() {
        let joined = ACCENTS.iter().find(|row| row.0 == next).and_then(|row| {
            let mut pairs = row.1.chars().zip(row.2.chars());
            pairs.find(|&(bare, _)| composed.ends_with(bare))
        });
        if joined.is_some() {
            composed.pop();
        }
        composed.push(joined.map_or(next, |(_, accented)| accented));
    }
    composed
}

/// An accent, the letters that take it, and what they become. It covers the languages of Europe
/// at a hundredth of the size of Unicode's tables.
const ACCENTS: [(char, &str, &str); 13] = [
    ('\u{300}', "AEIOUaeiou", "ÀÈÌÒÙàèìòù"),
    (
        '\u{301}',
        "AEIOUYaeiouyCcLlNnRrSsZz",
        "ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹź",
    ),
    (
        '\u{302}',
        "AEIOUaeiouCcGgHhJjSsWwYy",
        "ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷ",
    ),
    ('\u{303}', "ANOanoIiUu", "ÃÑÕãñõĨĩŨũ"),
    ('\u{304}', "AaEeIiOoUu", "ĀāĒēĪīŌōŪū"),
    ('\u{306}', "AaEeGgIiOoUuИи", "ĂăĔĕĞğĬĭŎŏŬŭЙй"),
    ('\u{307}', "CcEeGgIZz", "ĊċĖėĠġİŻż"),
    ('\u{308}', "AEIOUaeiouyYЕе", "ÄËÏÖÜäëïöüÿŸЁё"),
    ('\u{30a}', "AaUu", "ÅåŮů"),
    ('\u{30b}', "OoUu", "ŐőŰű"),
    ('\u{30c}', "CcDdEeLlNnRrSsTtZz", "ČčĎďĚěĽľŇňŘřŠšŤťŽž"),
    ('\u{327}', "CcGgKkLlNnRrSsTt", "ÇçĢģĶķĻļŅņŖŗŞşŢţ"),
    ('\u{328}', "AaEeIiUu", "ĄąĘęĮįŲų"),
];
