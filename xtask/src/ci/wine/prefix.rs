//! A Windows of our own: a Wine prefix, and a display for it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::xvfb::Xvfb;
use crate::{files, process};

pub(super) const SCREEN: [u32; 2] = [1920, 1080];

/// Wine would offer to download the first two, and deadlocks on the third. The last writes menu
/// entries into the user's home.
const WITHOUT: &str = "mscoree,mshtml,windows.gaming.input,winemenubuilder.exe=";

/// Dropping it ends every program that runs in it.
pub(super) struct Prefix {
    /// Cargo's folder for the target, which also holds the prefix and the files of a run.
    folder: PathBuf,
    server: Xvfb,
}

impl Prefix {
    /// The prefix is made once, and kept until `cargo clean`.
    pub(super) fn open(folder: &Path) -> Result<Self, String> {
        files::empty_folder(&folder.join("run"))?;
        let wine = Self {
            folder: folder.into(),
            server: Xvfb::with_screen(SCREEN)?,
        };
        // It is written last, so a prefix that was cut short is made again.
        let ready = folder.join("prefix/drive_c/windows/system32/stage-ready");
        if !ready.exists() {
            quietly(wine.command("wine").args(["wineboot", "--init"]))?;
            let dll = ready.with_file_name("bcryptprimitives.dll");
            // A newer Wine has its own.
            if !dll.exists() {
                let source = process::root().join("xtask/src/ci/wine/bcryptprimitives.c");
                let mut gcc = Command::new("x86_64-w64-mingw32-gcc");
                process::output(
                    gcc.arg("-shared")
                        .arg(source)
                        .arg("-o")
                        .arg(dll)
                        .arg("-ladvapi32"),
                )?;
            }
            wine.restart();
            files::write(&ready, "")?;
        }
        Ok(wine)
    }

    /// In percent, for the programs that start from now on.
    pub(super) fn set_scale(&self, percent: u32) -> Result<(), String> {
        let dpi = (96 * percent / 100).to_string();
        let mut reg = self.command("wine");
        reg.args(["reg", "add", r"HKCU\Control Panel\Desktop", "/f"]);
        quietly(reg.args(["/v", "LogPixels", "/t", "REG_DWORD", "/d", &dpi]))?;
        self.restart();
        Ok(())
    }

    /// A program that cargo has built, which runs in the [scratch](Self::scratch) folder.
    pub(super) fn program(&self, name: &str) -> Command {
        let mut command = self.command("wine");
        command.arg(self.folder.join(format!("debug/{name}.exe")));
        command
    }

    /// A file that lasts until the next run.
    pub(super) fn scratch(&self, name: &str) -> PathBuf {
        self.folder.join("run").join(name)
    }

    /// `%APPDATA%`.
    pub(super) fn app_data(&self) -> Result<PathBuf, String> {
        let users = self.folder.join("prefix/drive_c/users");
        let user = files::names_in(&users)?
            .into_iter()
            .find(|name| name != "Public");
        Ok(users
            .join(user.ok_or("the prefix has no user")?)
            .join("AppData/Roaming"))
    }

    /// Runs a line of words with a Linux program on this display, and returns what it prints.
    pub(super) fn tool(&self, line: &str) -> Result<String, String> {
        let mut words = line.split_whitespace();
        let mut command = self.command(words.next().unwrap_or_default());
        Ok(process::output(command.args(words))?.trim().into())
    }

    fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.scratch(""))
            .env("WINEPREFIX", self.folder.join("prefix"))
            .env("WINEDLLOVERRIDES", WITHOUT)
            .env("WINEDEBUG", "-all")
            .env("LC_ALL", "C.UTF-8")
            .env("DISPLAY", self.server.display())
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("XMODIFIERS");
        command
    }

    /// Ends this prefix's server, which reads the scale only when it starts. None may be running.
    fn restart(&self) {
        for flag in ["--kill", "--wait"] {
            quietly(self.command("wineserver").arg(flag)).ok();
        }
    }
}

impl Drop for Prefix {
    fn drop(&mut self) {
        self.restart();
    }
}

/// Wine's services would inherit a pipe, and keep it open.
fn quietly(command: &mut Command) -> Result<(), String> {
    process::run(
        command
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null()),
    )
}
