use std::ffi::OsString;

use lexopt::{Arg, Parser};

use super::declare::{Flag, FlagKind, Owner};
use crate::error::Kind;
use crate::{Args, Error, Flags, Result};

/// What was given for the standard flags, and for the game's own.
pub(super) fn parse(flags: &Flags, title: &str, words: Vec<OsString>) -> Result<(Args, Args)> {
    let bad = |cause: &dyn std::fmt::Display| Error::usage(format_args!("{cause} (see --help)"));
    let (mut standard, mut own) = (Args::default(), Args::default());
    let mut positionals = flags
        .own
        .iter()
        .filter(|flag| flag.kind == FlagKind::Positional);
    let mut parser = Parser::from_args(words);
    while let Some(arg) = parser.next().map_err(|cause| bad(&cause))? {
        let name = match arg {
            Arg::Long(name) => name,
            Arg::Short('h') => "help",
            Arg::Short(letter) => {
                return Err(bad(&format_args!(
                    "there is no flag -{}",
                    letter.escape_debug()
                )));
            }
            Arg::Value(word) => {
                let flag = positionals
                    .next()
                    .ok_or_else(|| bad(&format_args!("unexpected argument {word:?}")))?;
                own.given.push((flag.clone(), word));
                continue;
            }
        };
        let named = |flag: &&Flag| flag.name == name && flag.kind != FlagKind::Positional;
        let (flag, args) = match flags.find(named) {
            Some((flag, Owner::Game)) => (flag, &mut own),
            Some(_) if name == "help" => {
                return Err(Error::of_kind(Kind::Help, help(flags, title)));
            }
            Some((flag, Owner::Stage)) => (flag, &mut standard),
            None => {
                return Err(bad(&format_args!(
                    "there is no flag --{}",
                    name.escape_debug()
                )));
            }
        };
        let value = match &flag.kind {
            FlagKind::Option(what) => take_value(&mut parser)
                .ok_or_else(|| bad(&format_args!("{} needs a value: {what}", flag.spelling())))?,
            _ => OsString::new(),
        };
        args.given.push((flag.clone(), value));
    }
    Ok((standard, own))
}

/// A word that looks like the next flag is one, so that a forgotten value does not swallow it.
fn take_value(parser: &mut Parser) -> Option<OsString> {
    let next_word = |parser: &mut Parser| {
        parser
            .value()
            .ok()
            .filter(|word| !word.as_encoded_bytes().starts_with(b"--"))
    };
    parser
        .optional_value()
        .or_else(|| next_word(parser))
        .filter(|value| !value.is_empty())
}

fn help(flags: &Flags, title: &str) -> String {
    let program = std::env::current_exe()
        .ok()
        .and_then(|path| Some(path.file_stem()?.to_string_lossy().into_owned()));
    let usage = |flag: &Flag| match &flag.kind {
        FlagKind::Option(value) => format!("{} {value}", flag.spelling()),
        _ => flag.spelling(),
    };
    let all = || flags.own.iter().chain(&flags.standard);
    let positionals: String = all()
        .filter(|flag| flag.kind == FlagKind::Positional)
        .map(|flag| format!(" [{}]", flag.name))
        .collect();
    let rows = table(all(), usage);
    let (about, program) = (
        flags.about.as_deref().unwrap_or(title),
        program.as_deref().unwrap_or("game"),
    );
    format!("{about}\n\nUsage: {program}{positionals} [flags]\n\n{rows}")
}

/// A line for each flag: how it is written, and then its help.
pub(super) fn table<'a>(
    flags: impl Iterator<Item = &'a Flag> + Clone,
    usage: impl Fn(&Flag) -> String,
) -> String {
    let widths = flags.clone().map(|flag| usage(flag).chars().count());
    let width = widths.max().unwrap_or(0);
    flags
        .map(|flag| format!("  {:width$}  {}\n", usage(flag), flag.help))
        .collect()
}
