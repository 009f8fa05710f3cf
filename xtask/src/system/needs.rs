//! What the commands need from the machine, and how to tell that it is there.

use std::collections::BTreeSet;
use std::env;
use std::path::PathBuf;
use std::process::Command;

use crate::{process, toolchain, tools};

/// What a need is for. To add a system package, add a row to [`NEEDS`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Purpose {
    Format,
    Lint,
    OpenWindow,
    DriveWindow,
    OpenWgpuWindow,
    DriveWgpuWindow,
    BuildSound,
    BuildGamepads,
    RecordSound,
    BuildWeb,
    RunNode,
    DriveBrowser,
    RunChromium,
    RunFirefox,
    CheckDesktops,
    RunWindows,
    CheckOldestRust,
    Pack,
    CompareApi,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Need {
    pub(crate) purpose: Purpose,
    pub(crate) installer: Installer,
    pub(crate) package: &'static str,
    probe: Probe,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Installer {
    /// The package has its Debian name.
    Apt,
    /// The package is a component.
    Rustup,
    RustupTarget,
    RustupRelease,
    /// Stands in for the last two.
    Conda,
    /// The package is a tool that [`tools`] builds.
    Cargo,
}

/// Probes look for the thing itself and not for its package, so they hold on any distribution.
#[derive(Debug, PartialEq)]
enum Probe {
    Program(&'static str),
    /// Any one of these files in a library folder.
    Library(&'static [&'static str]),
    CargoCommand(&'static str),
    /// The headers of this library, as pkg-config names it.
    Headers(&'static str),
    /// A toolchain with this target, or of this release.
    Toolchain(&'static str),
    Tool(&'static str),
}

/// NVIDIA's driver does the work of Mesa's.
const NVIDIA: &str = "libGLX_nvidia.so.0";

pub(crate) const NEEDS: &[Need] = {
    use {Probe::*, Purpose::*};
    &[
        rustup(Format, "rustfmt", CargoCommand("fmt")),
        rustup(Lint, "clippy", CargoCommand("clippy")),
        rust(BuildWeb, Installer::RustupTarget, toolchain::WEB),
        rust(CheckDesktops, Installer::RustupTarget, toolchain::WINDOWS),
        rust(CheckDesktops, Installer::RustupTarget, toolchain::MACOS),
        rust(RunWindows, Installer::RustupTarget, toolchain::WINDOWS_GNU),
        rust(CheckOldestRust, Installer::RustupRelease, toolchain::OLDEST),
        Need {
            purpose: CompareApi,
            installer: Installer::Cargo,
            package: tools::SEMVER_CHECKS,
            probe: Tool(tools::SEMVER_CHECKS),
        },
        apt(OpenWindow, "libx11-6", Library(&["libX11.so.6"])),
        apt(OpenWindow, "libxi6", Library(&["libXi.so.6"])),
        apt(OpenWindow, "libxkbcommon0", Library(&["libxkbcommon.so.0"])),
        apt(OpenWindow, "libgl1", Library(&["libGL.so.1"])),
        apt(
            OpenWindow,
            "libglx-mesa0",
            Library(&["libGLX_mesa.so.0", NVIDIA]),
        ),
        apt(
            OpenWindow,
            "libgl1-mesa-dri",
            Library(&["dri/swrast_dri.so", NVIDIA]),
        ),
        apt(DriveWindow, "xvfb", Program("Xvfb")),
        apt(DriveWindow, "xdotool", Program("xdotool")),
        apt(DriveWindow, "x11-utils", Program("xmessage")),
        apt(DriveWindow, "imagemagick", Program("import")),
        apt(OpenWgpuWindow, "libvulkan1", Library(&["libvulkan.so.1"])),
        apt(
            OpenWgpuWindow,
            "mesa-vulkan-drivers",
            Library(&["libvulkan_lvp.so", NVIDIA]),
        ),
        apt(OpenWgpuWindow, "libx11-xcb1", Library(&["libX11-xcb.so.1"])),
        apt(OpenWgpuWindow, "libxcursor1", Library(&["libXcursor.so.1"])),
        apt(OpenWgpuWindow, "libxi6", Library(&["libXi.so.6"])),
        apt(
            OpenWgpuWindow,
            "libxkbcommon-x11-0",
            Library(&["libxkbcommon-x11.so.0"]),
        ),
        apt(
            DriveWgpuWindow,
            "mesa-vulkan-drivers",
            Library(&["libvulkan_lvp.so"]),
        ),
        apt(DriveWgpuWindow, "openbox", Program("openbox")),
        apt(DriveWgpuWindow, "weston", Program("weston")),
        apt(DriveWgpuWindow, "x11-xkb-utils", Program("setxkbmap")),
        apt(DriveWgpuWindow, "xclip", Program("xclip")),
        apt(DriveWindow, "openbox", Program("openbox")),
        apt(DriveWindow, "xclip", Program("xclip")),
        apt(DriveWindow, "x11-xkb-utils", Program("setxkbmap")),
        apt(DriveWindow, "libxcursor1", Library(&["libXcursor.so.1"])),
        apt(RunWindows, "wine", Program("wine")),
        apt(
            RunWindows,
            "gcc-mingw-w64-x86-64-win32",
            Program("x86_64-w64-mingw32-gcc"),
        ),
        apt(Pack, "git", Program("git")),
        apt(Pack, "tar", Program("tar")),
        apt(RunNode, "nodejs", Program("node")),
        apt(RunNode, "npm", Program("npm")),
        apt(DriveBrowser, "xvfb", Program("Xvfb")),
        apt(DriveBrowser, "xdotool", Program("xdotool")),
        apt(DriveBrowser, "xclip", Program("xclip")),
        apt(DriveBrowser, "openbox", Program("openbox")),
        apt(DriveBrowser, "x11-xkb-utils", Program("setxkbmap")),
        apt(RunChromium, "chromium", Program("chromium")),
        apt(RunFirefox, "firefox-esr", Program("firefox-esr")),
        apt(BuildSound, "pkg-config", Program("pkg-config")),
        apt(BuildSound, "libasound2-dev", Headers("alsa")),
        apt(BuildGamepads, "pkg-config", Program("pkg-config")),
        apt(BuildGamepads, "libudev-dev", Headers("libudev")),
        apt(RecordSound, "pulseaudio", Program("pulseaudio")),
        apt(RecordSound, "pulseaudio-utils", Program("parec")),
        apt(
            RecordSound,
            "libasound2-plugins",
            Library(&["alsa-lib/libasound_module_pcm_pulse.so"]),
        ),
    ]
};

const fn apt(purpose: Purpose, package: &'static str, probe: Probe) -> Need {
    Need {
        purpose,
        installer: Installer::Apt,
        package,
        probe,
    }
}

const fn rustup(purpose: Purpose, package: &'static str, probe: Probe) -> Need {
    Need {
        purpose,
        installer: Installer::Rustup,
        package,
        probe,
    }
}

const fn rust(purpose: Purpose, installer: Installer, package: &'static str) -> Need {
    Need {
        purpose,
        installer,
        package,
        probe: Probe::Toolchain(package),
    }
}

/// What this machine lacks for those purposes. Only Linux needs system packages.
pub(crate) fn missing(purposes: &[Purpose]) -> Vec<&'static Need> {
    let mut listed = BTreeSet::new();
    NEEDS
        .iter()
        .filter(|need| purposes.contains(&need.purpose))
        .filter(|need| need.installer != Installer::Apt || cfg!(target_os = "linux"))
        .filter(|need| listed.insert(need.package) && !need.probe.finds())
        .collect()
}

impl Probe {
    fn finds(&self) -> bool {
        match self {
            Self::Program(name) => has_program(name),
            Self::Library(files) => {
                library_folders().any(|folder| files.iter().any(|file| folder.join(file).is_file()))
            }
            Self::Headers(name) => {
                process::output(Command::new("pkg-config").args(["--exists", name])).is_ok()
            }
            Self::Toolchain(wanted) => toolchain::exists(wanted),
            Self::Tool(tool) => tools::program(tool).is_file(),
            Self::CargoCommand(name) => {
                process::output(process::cargo(name).arg("--version")).is_ok()
            }
        }
    }
}

pub(crate) fn has_program(name: &str) -> bool {
    let file = format!("{name}{}", env::consts::EXE_SUFFIX);
    folders_in("PATH")
        .iter()
        .any(|folder| folder.join(&file).is_file())
}

fn library_folders() -> impl Iterator<Item = PathBuf> {
    // Debian's multiarch names spell two architectures differently from Rust.
    let multiarch = match env::consts::ARCH {
        "x86" => "i386-linux-gnu".into(),
        "arm" => "arm-linux-gnueabihf".into(),
        arch => format!("{arch}-linux-gnu"),
    };
    [
        "/usr/lib",
        "/usr/lib64",
        "/lib",
        "/lib64",
        "/usr/local/lib",
        "/run/opengl-driver/lib",
    ]
    .into_iter()
    .map(PathBuf::from)
    .flat_map(move |folder| [folder.join(&multiarch), folder])
    .chain(folders_in("LD_LIBRARY_PATH"))
}

fn folders_in(variable: &str) -> Vec<PathBuf> {
    env::var_os(variable).map_or_else(Vec::new, |list| env::split_paths(&list).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn probes_tell_what_is_there_from_what_is_not() {
        assert!(Probe::CargoCommand("").finds());
        assert!(!Probe::CargoCommand("no-such-command").finds());
        assert!(!Probe::Program("no-such-program").finds());
        assert!(!Probe::Headers("no-such-library").finds());
        assert!(!Probe::Library(&["libno-such.so"]).finds());
        if cfg!(all(target_os = "linux", target_env = "gnu")) {
            assert!(Probe::Program("sh").finds());
            assert!(Probe::Library(&["libno-such.so", "libc.so.6"]).finds());
        }
    }
}
