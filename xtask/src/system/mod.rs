//! Finding what the machine lacks, and installing it where we may.

mod needs;

use std::env;
use std::io::{self, IsTerminal};
use std::process::Command;

use crate::toolchain::conda_command;
use crate::{process, tools};
use needs::Installer::{self, Apt, Cargo, Conda, Rustup, RustupRelease, RustupTarget};
use needs::has_program;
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
    micromamba: bool,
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
            micromamba: has_program("micromamba"),
        }
    }

    /// Gets what those purposes need, as far as it may, and returns what is still missing.
    pub(crate) fn provide(self, purposes: &[Purpose]) -> Vec<&'static Need> {
        let missing = needs::missing(purposes);
        if missing.is_empty() {
            return missing;
        }
        for installer in [Apt, Rustup, RustupTarget, RustupRelease, Cargo] {
            let packages = packages_of(&missing, installer);
            let is_toolchain = matches!(installer, RustupTarget | RustupRelease);
            let tried = !packages.is_empty() && self.offer(installer, &packages);
            if is_toolchain && (tried || !self.rustup) {
                let mut left = packages_of(&needs::missing(purposes), installer);
                left.retain(|wanted| crate::toolchain::is_on_conda(wanted));
                if !left.is_empty() {
                    self.offer(Conda, &left);
                }
            }
        }
        needs::missing(purposes)
    }

    /// Says how to install them, and returns whether it went on to try.
    fn offer(self, installer: Installer, packages: &[&str]) -> bool {
        let commands = self.commands(installer, packages);
        let line = commands
            .iter()
            .map(|words| words.join(" "))
            .collect::<Vec<_>>()
            .join(" && ");
        let how = match installer {
            Apt if !self.apt => " on Debian or Ubuntu",
            Conda if !self.micromamba => " without rustup, get micromamba and run",
            Conda => " without rustup",
            _ => "",
        };
        eprintln!(
            "Missing: {}. To install{how}:\n\n    {line}\n",
            packages.join(", ")
        );

        let install = match self.remedy(installer) {
            Remedy::Install => true,
            Remedy::Ask => confirm("Run that now?"),
            Remedy::Print => false,
        };
        // One dead source fails an update, and the install may well work all the same.
        for words in commands.iter().filter(|_| install) {
            let mut command = Command::new(&words[0]);
            command
                .current_dir(process::root())
                .args(&words[1..])
                .env("DEBIAN_FRONTEND", "noninteractive");
            if let Err(error) = process::run(&mut command) {
                eprintln!("warning: {error}");
            }
        }
        install
    }

    fn remedy(self, installer: Installer) -> Remedy {
        let able = match installer {
            Apt => self.apt && (self.root || self.sudo),
            Rustup | RustupTarget | RustupRelease => self.rustup,
            Conda => self.micromamba,
            Cargo => true,
        };
        if able && (self.root || self.ci) {
            Remedy::Install
        } else if able && self.terminal {
            Remedy::Ask
        } else {
            Remedy::Print
        }
    }

    fn commands(self, installer: Installer, packages: &[&str]) -> Vec<Vec<String>> {
        let sudo = match self {
            Self { root: true, .. } => "",
            // Nobody is there to type a password.
            Self { ci: true, .. } => "sudo -n",
            _ => "sudo",
        };
        let names = packages.join(" ");
        let lines = match installer {
            Apt => vec![
                format!("{sudo} apt-get update"),
                format!("{sudo} apt-get install -y --no-install-recommends {names}"),
            ],
            Rustup => vec![format!("rustup component add {names}")],
            RustupTarget => vec![format!("rustup target add {names}")],
            RustupRelease => vec![format!(
                "rustup toolchain install --profile minimal --no-self-update {names}"
            )],
            Cargo => {
                return packages
                    .iter()
                    .copied()
                    .map(tools::install_command)
                    .collect();
            }
            // One toolchain has all the targets.
            Conda => return Vec::from_iter(packages.first().copied().map(conda_command)),
        };
        let words = |line: &String| line.split_whitespace().map(String::from).collect();
        lines.iter().map(words).collect()
    }
}

fn packages_of(needs: &[&Need], installer: Installer) -> Vec<&'static str> {
    let wanted = needs.iter().filter(|need| need.installer == installer);
    wanted.map(|need| need.package).collect()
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
        micromamba: false,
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
            assert_eq!(machine.remedy(Apt), remedy, "{machine:?}");
        }
        let no_rustup = Machine {
            ci: true,
            rustup: false,
            ..USER
        };
        assert_eq!(no_rustup.remedy(Rustup), Remedy::Print);
        assert_eq!(no_rustup.remedy(Conda), Remedy::Print);
        let conda = Machine {
            micromamba: true,
            ..no_rustup
        };
        assert_eq!(conda.remedy(Conda), Remedy::Install);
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
            let install = machine.commands(Apt, &["a", "b"])[1].join(" ");
            assert_eq!(
                install,
                format!("{sudo}apt-get install -y --no-install-recommends a b")
            );
            assert_eq!(
                machine.commands(Rustup, &["a"]),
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
