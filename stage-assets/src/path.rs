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
///
/// This goes pair by pair, which undoes what macOS does. Full normalisation would bring in nine
/// times the tables, and change characters that have no accent.
pub(crate) fn compose(text: &str) -> String {
    let mut composed = String::with_capacity(text.len());
    for next in text.chars() {
        let last = composed.chars().next_back();
        let joined = last.and_then(|last| unicode_normalization::char::compose(last, next));
        if joined.is_some() {
            composed.pop();
        }
        composed.push(joined.unwrap_or(next));
    }
    composed
}

/// What follows the last slash or backslash.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
