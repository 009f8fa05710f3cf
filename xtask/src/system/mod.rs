//! Finding what the machine lacks, and installing it where we may.

mod needs;

use std::env;
use std::io::{self, IsTerminal};
use std::process::Command;

use crate::process;
use needs::{Installer, has_program};
pub(crate) use needs::{Need, Purpose};

/// The circumstances that decide what we do about a missing package.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Machine {
    pub(crate) ci: bool,
    root: bool,
    terminal: bool,
    apt: bool,
    sudo: bool,
    rustup: bool,
}

#[derive(Debug, PartialEq)]
enum Remedy {
    Install,
    Ask,
    Print,
}

impl Machine {
    pub(crate) fn this() -> Self {
        Self {
            ci: env::var("CI")
                .is_ok_and(|value| value.eq_ignore_ascii_case("true") || value == "1"),
            root: process::output(Command::new("id").arg("-u")).is_ok_and(|id| id.trim() == "0"),
            terminal: io::stdin().is_terminal() && io::stderr().is_terminal(),
            apt: has_program("apt-get"),
            sudo: has_program("sudo"),
            rustup: has_program("rustup"),
        }
    }

    /// Gets what those purposes need, as far as it may, and returns what is still missing.
    pub(crate) fn provide(self, purposes: &[Purpose]) -> Vec<&'static Need> {
        let missing = needs::missing(purposes);
        if missing.is_empty() {
            return missing;
        }
        for installer in [Installer::Apt, Installer::Rustup] {
            let wanted = missing.iter().filter(|need| need.installer == installer);
            let packages: Vec<_> = wanted.map(|need| need.package).collect();
            if !packages.is_empty() {
                self.offer(installer, &packages);
            }
        }
        needs::missing(purposes)
    }

    fn offer(self, installer: Installer, packages: &[&str]) {
        let commands = self.commands(installer, packages);
        let line = commands
            .iter()
            .map(|words| words.join(" "))
            .collect::<Vec<_>>()
            .join(" && ");
        let place = if installer == Installer::Apt && !self.apt {
            " on Debian or Ubuntu"
        } else {
            ""
        };
        eprintln!(
            "Missing: {}. To install{place}:\n\n    {line}\n",
            packages.join(", ")
        );

        let install = match self.remedy(installer) {
            Remedy::Install => true,
            Remedy::Ask => confirm("Run that now?"),
            Remedy::Print => false,
        };
        // One dead source fails an update, and the install may well work all the same.
        for words in commands.iter().filter(|_| install) {
            let mut command = Command::new(words[0]);
            command
                .args(&words[1..])
                .env("DEBIAN_FRONTEND", "noninteractive");
            if let Err(error) = process::run(&mut command) {
                eprintln!("warning: {error}");
            }
        }
    }

    fn remedy(self, installer: Installer) -> Remedy {
        let able = match installer {
            Installer::Apt => self.apt && (self.root || self.sudo),
            Installer::Rustup => self.rustup,
        };
        if able && (self.root || self.ci) {
            Remedy::Install
        } else if able && self.terminal {
            Remedy::Ask
        } else {
            Remedy::Print
        }
    }

    fn commands<'a>(self, installer: Installer, packages: &[&'a str]) -> Vec<Vec<&'a str>> {
        let sudo: &[&str] = match self {
            Self { root: true, .. } => &[],
            // Nobody is there to type a password.
            Self { ci: true, .. } => &["sudo", "-n"],
            _ => &["sudo"],
        };
        match installer {
            Installer::Apt => vec![
                [sudo, &["apt-get", "update"]].concat(),
                [
                    sudo,
                    &["apt-get", "install", "-y", "--no-install-recommends"],
                    packages,
                ]
                .concat(),
            ],
            Installer::Rustup => vec![[&["rustup", "component", "add"], packages].concat()],
        }
    }
}

/// Why work with those purposes cannot be done, if it cannot.
pub(crate) fn lack(missing: &[&Need], purposes: &[Purpose]) -> Option<String> {
    let lacking = missing
        .iter()
        .filter(|need| purposes.contains(&need.purpose));
    let packages: Vec<_> = lacking.map(|need| need.package).collect();
    (!packages.is_empty()).then(|| format!("missing {}", packages.join(", ")))
}

fn confirm(question: &str) -> bool {
    eprint!("{question} [y/N] ");
    let mut answer = String::new();
    io::stdin().read_line(&mut answer).is_ok()
        && matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
}

#[cfg(test)]
mod tests {
    use super::*;

    const USER: Machine = Machine {
        ci: false,
        root: false,
        terminal: false,
        apt: true,
        sudo: true,
        rustup: true,
    };

    #[test]
    fn root_and_ci_install_a_terminal_asks_and_the_rest_print() {
        for (machine, remedy) in [
            (
                Machine {
                    root: true,
                    sudo: false,
                    ..USER
                },
                Remedy::Install,
            ),
            (
                Machine {
                    root: true,
                    terminal: true,
                    ..USER
                },
                Remedy::Install,
            ),
            (
                Machine {
                    ci: true,
                    terminal: true,
                    ..USER
                },
                Remedy::Install,
            ),
            (
                Machine {
                    terminal: true,
                    ..USER
                },
                Remedy::Ask,
            ),
            (USER, Remedy::Print),
            (
                Machine {
                    ci: true,
                    sudo: false,
                    ..USER
                },
                Remedy::Print,
            ),
            (
                Machine {
                    root: true,
                    apt: false,
                    ..USER
                },
                Remedy::Print,
            ),
        ] {
            assert_eq!(machine.remedy(Installer::Apt), remedy, "{machine:?}");
        }
        let no_rustup = Machine {
            ci: true,
            rustup: false,
            ..USER
        };
        assert_eq!(no_rustup.remedy(Installer::Rustup), Remedy::Print);
    }

    #[test]
    fn sudo_is_used_only_where_it_is_needed_and_never_waits_in_ci() {
        for (machine, sudo) in [
            (USER, "sudo "),
            (Machine { ci: true, ..USER }, "sudo -n "),
            (
                Machine {
                    ci: true,
                    root: true,
                    ..USER
                },
                "",
            ),
        ] {
            let install = machine.commands(Installer::Apt, &["a", "b"])[1].join(" ");
            assert_eq!(
                install,
                format!("{sudo}apt-get install -y --no-install-recommends a b")
            );
            assert_eq!(
                machine.commands(Installer::Rustup, &["a"]),
                [["rustup", "component", "add", "a"]]
            );
        }
    }

    #[test]
    fn work_lacks_only_what_its_own_purposes_need() {
        let missing = needs::NEEDS
            .iter()
            .filter(|need| ["xvfb", "libgl1"].contains(&need.package));
        let missing: Vec<_> = missing.collect();
        assert_eq!(lack(&missing, &[Purpose::Lint]), None);
        assert_eq!(
            lack(&missing, &[Purpose::OpenWindow]).unwrap(),
            "missing libgl1"
        );
    }
}
