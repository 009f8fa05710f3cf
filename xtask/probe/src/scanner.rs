//! Has a file open while a game saves over it, as a virus scanner may.

use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;
use std::time::Duration;
use std::{fs, io, thread};

const OTHERS_MAY_ONLY_READ: u32 = 1;

/// Lets go a moment after the draft of a save has appeared beside the file.
pub(crate) fn hold(path: &Path) -> io::Result<()> {
    let count = || fs::read_dir(path.with_file_name("")).map(Iterator::count);
    let before = count()?;
    let _held = (fs::File::options()
        .read(true)
        .share_mode(OTHERS_MAY_ONLY_READ))
    .open(path)?;
    println!("Held");
    while count()? == before {
        thread::sleep(Duration::from_millis(5));
    }
    thread::sleep(Duration::from_millis(200));
    Ok(())
}
