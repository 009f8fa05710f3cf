//! Language tags, such as `pt-BR`.

/// Players' systems also spell a tag as `pt_BR.UTF-8`.
fn subtags(tag: &str) -> impl Iterator<Item = &str> {
    tag.split(['-', '_', '.', '@'])
}

/// Whether `tag` is `parent` or a variety of it, as `pt-BR` is of `pt`.
pub(super) fn is_within(tag: &str, parent: &str) -> bool {
    let mut own = subtags(tag);
    subtags(parent).all(|part| own.next().is_some_and(|own| own.eq_ignore_ascii_case(part)))
}

/// unic-langid has such a test, but without its large table of likely scripts it takes Malay,
/// Punjabi and Uzbek to run from the right.
pub(super) fn is_right_to_left(tag: &str) -> bool {
    const SCRIPTS: &str = "Adlm Arab Aran Hebr Mand Nkoo Rohg Samr Syrc Thaa";
    const LANGUAGES: &str = "aeb apc ar arq ars ary arz azb bal ckb dv fa glk he iw ks lrc mzn nqo \
                             pa-PK pnb prs ps rhg sd skr syr ug ur uz-AF yi";
    let is_script = |part: &&str| part.len() == 4 && part.starts_with(char::is_alphabetic);
    match subtags(tag).nth(1).filter(is_script) {
        Some(script) => SCRIPTS.split(' ').any(|known| known == script),
        None => is_among(tag, LANGUAGES),
    }
}

/// Whether `tag` is within any of a list of tags that spaces divide.
pub(super) fn is_among(tag: &str, list: &str) -> bool {
    list.split(' ').any(|parent| is_within(tag, parent))
}
