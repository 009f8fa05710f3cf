//! A private PulseAudio server with no sound card, and a recording of what it is sent.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use crate::process::{self, Running};

pub(super) const RECORDING_RATE: usize = 48_000;
/// Generous, as a busy machine is no fault. Nothing waits this long when all is well.
const PATIENCE: Duration = Duration::from_secs(60);

/// A folder that stands in for the user's home, so that no program here reaches their own server.
#[derive(Debug)]
pub(super) struct Room(PathBuf);

impl Room {
    pub(super) fn new() -> Result<Self, String> {
        // Not under the target folder, since the path of a socket must be short.
        let folder = env::temp_dir().join(format!("stage-sound-{}", std::process::id()));
        fs::create_dir(&folder).map_err(|error| cannot("create", &folder, &error))?;
        let room = Self(folder);
        for (name, text) in [
            ("alsa.conf", "pcm.!default { type pulse }\n"),
            ("client.conf", "autospawn = no\n"),
        ] {
            let path = room.0.join(name);
            fs::write(&path, text).map_err(|error| cannot("write", &path, &error))?;
        }
        Ok(room)
    }

    /// A command that knows only this room's server.
    pub(super) fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.env_clear().stdin(Stdio::null());
        for kept in ["PATH", "LD_LIBRARY_PATH"] {
            command.envs(env::var_os(kept).map(|value| (kept, value)));
        }
        for folder in [
            "HOME",
            "XDG_RUNTIME_DIR",
            "PULSE_RUNTIME_PATH",
            "PULSE_STATE_PATH",
        ] {
            command.env(folder, &self.0);
        }
        let folder = self.0.display();
        command
            .env("PULSE_SERVER", format!("unix:{folder}/socket"))
            .env(
                "DBUS_SESSION_BUS_ADDRESS",
                format!("unix:path={folder}/no-bus"),
            )
            .env("PULSE_CLIENTCONFIG", self.0.join("client.conf"))
            .env("ALSA_CONFIG_PATH", self.0.join("alsa.conf"));
        command
    }

    pub(super) fn create(&self, name: &str) -> Result<File, String> {
        let path = self.0.join(name);
        File::create(&path).map_err(|error| cannot("create", &path, &error))
    }

    pub(super) fn text(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.0.join(name)).unwrap_or_default()).into()
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// Runs and records until it is dropped.
#[derive(Debug)]
pub(super) struct Server<'a> {
    room: &'a Room,
    _recorder: Running,
    _server: Running,
}

impl<'a> Server<'a> {
    pub(super) fn start(room: &'a Room, rate: u32) -> Result<Self, String> {
        let options = "-n --daemonize=no --exit-idle-time=-1 --use-pid-file=no --disable-shm \
                       --realtime=no --high-priority=no --log-target=stderr";
        let server = Running::start(
            room.command("pulseaudio")
                .args(options.split(' '))
                .args(["-L", &format!("module-null-sink sink_name=t rate={rate}")])
                .args(["-L", "module-native-protocol-unix socket=socket"])
                .stderr(room.create("server.log")?),
        )?;
        wait_for(|| process::output(room.command("pactl").arg("info"))).map_err(|why| {
            format!(
                "PulseAudio did not start: {why}\n{}",
                room.text("server.log")
            )
        })?;

        let options = "-d t.monitor --raw --format=float32le --channels=2 --latency-msec=50";
        let recorder = Running::start(
            room.command("parec")
                .args(options.split(' '))
                .arg(format!("--rate={RECORDING_RATE}"))
                .stdout(room.create("recording")?),
        )?;
        Ok(Self {
            room,
            _recorder: recorder,
            _server: server,
        })
    }

    /// The stereo frames so far.
    pub(super) fn recording(&self) -> Vec<[f32; 2]> {
        let bytes = fs::read(self.room.0.join("recording")).unwrap_or_default();
        let frames = bytes.as_chunks::<4>().0.as_chunks::<2>().0;
        frames
            .iter()
            .map(|frame| frame.map(f32::from_le_bytes))
            .collect()
    }
}

/// Tries until it works, and gives the last error if it never does.
pub(super) fn wait_for<T>(mut attempt: impl FnMut() -> Result<T, String>) -> Result<T, String> {
    let start = Instant::now();
    loop {
        match attempt() {
            Err(_) if start.elapsed() < PATIENCE => thread::sleep(Duration::from_millis(100)),
            result => return result,
        }
    }
}

fn cannot(verb: &str, path: &Path, error: &std::io::Error) -> String {
    format!("cannot {verb} {}: {error}", path.display())
}
