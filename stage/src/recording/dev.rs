//! The game's side of `cargo stage dev`.

use std::env;
use std::path::PathBuf;

use crate::settings::Settings;
use crate::warn;

/// The tool names a recording here. A variable reaches a game that reads no flags, too.
const RECORDING: &str = "STAGE_DEV_RECORDING";

/// The number of the tool's process. A program that the game starts inherits both variables, and must
/// not write the game's recording.
#[cfg(unix)]
const TOOL: &str = "STAGE_DEV_PROCESS";

/// If the tool started the game, this records the run and carries on from the one before.
pub(crate) fn follow_dev_tool(settings: &mut Settings) {
    let Some(path) = env::var_os(RECORDING).map(PathBuf::from) else {
        return;
    };
    #[cfg(unix)]
    if env::var(TOOL).is_ok_and(|tool| tool != std::os::unix::process::parent_id().to_string()) {
        return;
    }
    if settings.replay.is_some() {
        return;
    }
    if path.exists() {
        (settings.resume, settings.seek) = (Some(path.clone()), None);
    }
    if let Some(own) = settings.record.replace(path) {
        warn(format_args!(
            "{} is not written, as `cargo stage dev` records the run itself",
            own.display()
        ));
    }
    settings.reloading.get_or_insert(true);
    settings.under_dev_tool = true;
}
