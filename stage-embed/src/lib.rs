//! Builds a folder of files into an executable. A game uses it through `embed!` in `stage-assets`.
//!
//! ```
//! let files: &[(&str, &[u8])] = stage_embed::files!("src");
//!
//! let (path, bytes) = files[0];
//! assert_eq!(path, "lib.rs");
//! assert!(bytes.starts_with(b"//! Builds a folder"));
//! ```

#![forbid(unsafe_code)]

mod walk;

use std::path::Path;

use proc_macro::{Literal, Span, TokenStream, TokenTree};

/// The path and the bytes of each file under a folder of the calling crate, as a
/// `&'static [(&'static str, &'static [u8])]`.
///
/// Paths start within the folder, have forward slashes, and are sorted. Symbolic links are
/// followed. Names that start with a dot are left out, and so is what editors and file managers
/// leave behind, such as `map.tmx~` and `Thumbs.db`.
///
/// Cargo builds the crate again when one of the files changes or is removed. For it to notice a new
/// one, the crate needs a `build.rs` that prints `cargo::rerun-if-changed=` and the folder.
///
/// A folder that cannot be read is a compile error:
///
/// ```compile_fail
/// let files: &[(&str, &[u8])] = stage_embed::files!("no such folder");
/// ```
#[proc_macro]
pub fn files(input: TokenStream) -> TokenStream {
    let first = input.clone().into_iter().next();
    let span = first.map_or_else(Span::call_site, |token| token.span());
    expand(input).unwrap_or_else(|message| compile_error(&message, span))
}

fn expand(input: TokenStream) -> Result<TokenStream, String> {
    let name = only_literal(input).and_then(|literal| unquote(&literal.to_string()));
    let name =
        name.ok_or(r#"expected a folder in quotes, with forward slashes, such as "assets""#)?;
    let home = std::env::var("CARGO_MANIFEST_DIR")
        .map_err(|error| format!("cannot embed {name}: CARGO_MANIFEST_DIR: {error}"))?;
    let folder = format!("{home}/{name}");

    let mut items = String::new();
    for path in walk::files_under(Path::new(&folder))? {
        // The compiler reads the bytes, which is quick, and so Cargo knows to watch the file.
        let file = Literal::string(&format!("{folder}/{path}"));
        let path = Literal::string(&path);
        items += &format!("({path}, ::core::include_bytes!({file})),");
    }
    let code = format!("{{ static FILES: &[(&str, &[u8])] = &[{items}]; FILES }}");
    code.parse().map_err(|error| format!("{error}"))
}

/// A literal that another macro passes on comes wrapped in a group.
fn only_literal(input: TokenStream) -> Option<Literal> {
    let mut tokens = input.into_iter();
    match (tokens.next()?, tokens.next()) {
        (TokenTree::Literal(literal), None) => Some(literal),
        (TokenTree::Group(group), None) => only_literal(group.stream()),
        _ => None,
    }
}

/// The text of a plain or raw string literal that has no backslash, and so no escape.
fn unquote(literal: &str) -> Option<String> {
    let quoted = literal.trim_start_matches('r').trim_matches('#');
    let text = quoted.strip_prefix('"')?.strip_suffix('"')?;
    (!text.contains('\\')).then(|| text.into())
}

fn compile_error(message: &str, span: Span) -> TokenStream {
    let code = format!("::core::compile_error!({})", Literal::string(message));
    let tokens = code.parse::<TokenStream>().unwrap_or_default().into_iter();
    let place = |mut token: TokenTree| {
        token.set_span(span);
        token
    };
    tokens.map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::unquote;

    #[test]
    fn a_folder_is_a_plain_or_raw_string_with_no_backslash() {
        for literal in [r#""rés o""#, r#"r"rés o""#, r##"r#"rés o"#"##] {
            assert_eq!(unquote(literal).as_deref(), Some("rés o"));
        }
        for literal in ["7", r#"b"art""#, r#""art\\tiles""#] {
            assert_eq!(unquote(literal), None);
        }
    }
}
