//! A page's query as a command line: `?seed=7&stats` for `--seed 7 --stats`.

use super::declare::{Flag, FlagKind, Owner};
use crate::error::Kind;
use crate::{Args, Error, Flags, Result};

/// The standard flags that have no use in a page, which cannot write files.
const FOR_FILES: [&str; 5] = ["screenshot", "wav", "record", "clip", "fps"];

/// What was given for the standard flags, and for the game's own.
///
/// Links gain parameters such as `utm_source` on their way, so one that is no flag is passed over.
pub(super) fn parse(
    flags: &Flags,
    title: &str,
    query: Vec<(String, String)>,
) -> Result<(Args, Args)> {
    let (mut standard, mut own) = (Args::default(), Args::default());
    for (name, value) in query {
        let named = |flag: &&Flag| flag.name == name;
        let (flag, args) = match flags.find(named) {
            Some((flag, Owner::Game)) => (flag, &mut own),
            Some(_) if name == "help" => {
                return Err(Error::of_kind(Kind::Help, help(flags, title)));
            }
            Some(_) if FOR_FILES.contains(&name.as_str()) => {
                let cause = "is for writing a file, which a page cannot do";
                return Err(Error::usage(format_args!("?{name} {cause}")));
            }
            Some((flag, Owner::Stage)) => (flag, &mut standard),
            None => continue,
        };
        let value = match (&flag.kind, value.as_str()) {
            (FlagKind::Switch, "" | "1" | "true") => "",
            (FlagKind::Switch, "0" | "false") => {
                args.given.retain(|(flag, _)| flag.name != name);
                continue;
            }
            (FlagKind::Switch, _) => {
                let cause = "it takes true, false or no value";
                let message = format_args!("?{name} cannot be {value:?}: {cause}");
                return Err(Error::usage(message));
            }
            (_, "") => {
                let message = format_args!("?{name} needs a value: {}", usage(flag));
                return Err(Error::usage(message));
            }
            (_, value) => value,
        };
        args.given.push((flag.clone(), value.into()));
    }
    Ok((standard, own))
}

fn usage(Flag { name, kind, .. }: &Flag) -> String {
    match kind {
        FlagKind::Switch => format!("?{name}"),
        FlagKind::Option(value) => format!("?{name}={value}"),
        FlagKind::Positional => format!("?{name}=..."),
    }
}

fn help(flags: &Flags, title: &str) -> String {
    let useful = |flag: &&Flag| !FOR_FILES.contains(&flag.name.as_str());
    let rows = super::parse::table(
        flags.own.iter().chain(flags.standard.iter().filter(useful)),
        usage,
    );
    let about = flags.about.as_deref().unwrap_or(title);
    format!("{about}\n\nAdd these to the address, joined by &:\n\n{rows}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(query: &str) -> Result<(Args, Args)> {
        let flags = Flags::standard()
            .option("count", "N", "how many")
            .positional("FILE", "what to show");
        let pair = |pair: &str| {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            (name.into(), value.into())
        };
        parse(&flags, "Game", query.split('&').map(pair).collect())
    }

    #[test]
    fn flags_are_known_by_name_and_the_rest_is_passed_over() {
        let (standard, own) =
            parsed("utm_source=x&seed=1&seed=7&headless&FILE=--a b&count=3&=&fbclid").unwrap();
        assert_eq!(standard.value("seed").unwrap(), Some(7));
        assert!(standard.is_set("headless"));
        assert_eq!(own.value("FILE").unwrap(), Some(String::from("--a b")));
        assert_eq!(own.value("count").unwrap(), Some(3));
        assert_eq!((standard.given.len(), own.given.len()), (3, 2));
    }

    #[test]
    fn a_switch_takes_true_or_false() {
        for (query, is_set) in [("headless=true", true), ("headless&headless=0", false)] {
            assert_eq!(parsed(query).unwrap().0.is_set("headless"), is_set);
        }
    }

    #[test]
    fn a_mistake_is_named() {
        for (query, start) in [
            ("headless=maybe", "?headless cannot be \"maybe\""),
            ("count", "?count needs a value: ?count=N"),
            ("screenshot=a.png", "?screenshot is for writing a file"),
        ] {
            let error = parsed(query).unwrap_err();
            assert!(error.to_string().starts_with(start), "{error}");
            assert_eq!(error.exit_code(), 2);
        }
    }

    #[test]
    fn help_lists_only_what_works_in_a_page() {
        let help = parsed("help").unwrap_err().to_string();
        assert!(help.contains("?FILE=...") && help.contains("?seed=N"));
        assert!(!help.contains("screenshot"));
    }
}
