//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use lexopt::prelude::*;

pub(crate) const HELP: &str = "\
Builds the stage game in this folder for the web, and writes a folder for any static host.

Usage: stage-pack [FLAG...] [-- CARGO_FLAG...]
       stage-pack serve FOLDER [--port N]

  --assets PATH  a file or a folder of the game's package, to fetch before the game starts;
                 `assets` by default, if it is there
  --lazy PATH    one to fetch only when the game asks for it
  --page FILE    a page of your own, in place of the plain index.html
  --out FOLDER   where to write; target/web/NAME by default
  --serve        then serve it on localhost
  --port N       the port to serve on, or 0 for any; 8000 by default, or any if that is taken
  --help         print this and stop

--assets and --lazy may be repeated. Cargo gets what follows `--`, such as `--bin NAME`. The build
is made small, unless that has --release or --profile.
";

#[derive(Debug, PartialEq)]
pub(crate) enum Command {
    Pack(Options),
    Serve(PathBuf, Option<u16>),
    Help,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Options {
    pub(crate) assets: Vec<PathBuf>,
    pub(crate) lazy: Vec<PathBuf>,
    pub(crate) page: Option<PathBuf>,
    pub(crate) out: Option<PathBuf>,
    pub(crate) serve: bool,
    pub(crate) port: Option<u16>,
    pub(crate) cargo_flags: Vec<OsString>,
}

pub(crate) fn parse(args: impl Iterator<Item = OsString>) -> Result<Command, lexopt::Error> {
    let mut args = args.peekable();
    let only_serves = args.next_if(|word| word == "serve").is_some();
    let mut parser = lexopt::Parser::from_args(args.by_ref().take_while(|word| word != "--"));
    let (mut options, mut folder) = (Options::default(), None);
    while let Some(arg) = parser.next()? {
        match arg {
            Short('h') | Long("help") => return Ok(Command::Help),
            Long("port") => {
                let port = parser.value()?;
                let bad = |_| format!("--port cannot be {port:?}: it takes 0 to 65535");
                options.port = Some(port.parse().map_err(bad)?);
            }
            Value(word) if only_serves && folder.is_none() => folder = Some(word.into()),
            _ if only_serves => return Err(arg.unexpected()),
            Long("assets") => options.assets.push(parser.value()?.into()),
            Long("lazy") => options.lazy.push(parser.value()?.into()),
            Long("page") => options.page = Some(parser.value()?.into()),
            Long("out") => options.out = Some(parser.value()?.into()),
            Long("serve") => options.serve = true,
            _ => return Err(format!("{}; cargo's flags go after `--`", arg.unexpected()).into()),
        }
    }
    options.cargo_flags = args.collect();
    match folder {
        Some(folder) => Ok(Command::Serve(folder, options.port)),
        None if only_serves => Err("serve needs a FOLDER".into()),
        None if options.port.is_some() && !options.serve => Err("--port needs --serve".into()),
        None => Ok(Command::Pack(options)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(line: &str) -> Result<Command, String> {
        parse(line.split_whitespace().map(OsString::from)).map_err(|error| error.to_string())
    }

    #[test]
    fn what_follows_two_dashes_is_cargos() {
        let options = Options {
            lazy: vec!["a".into(), "b".into()],
            cargo_flags: vec!["--bin".into(), "x".into(), "--serve".into()],
            ..Options::default()
        };
        let line = "--lazy a --lazy=b -- --bin x --serve";
        assert_eq!(parsed(line), Ok(Command::Pack(options)));
        let serve = Command::Serve("site".into(), Some(0));
        assert_eq!(parsed("serve site --port 0"), Ok(serve));
    }

    #[test]
    fn a_mistake_is_named() {
        for (line, part) in [
            ("--bin x", "'--bin'; cargo's flags go after"),
            ("--serve --port 70000", "--port cannot be \"70000\""),
            ("--port 1", "--port needs --serve"),
            ("--out", "'--out'"),
            ("serve", "needs a FOLDER"),
            ("serve a --lazy b", "'--lazy'"),
        ] {
            let error = parsed(line).unwrap_err();
            assert!(error.contains(part), "{error}");
        }
    }
}
