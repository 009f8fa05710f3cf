//! Files that another program has open. Windows refuses to replace, move or even read one, and a virus
//! scanner, an indexer or a sync client opens each file just after it is written.

use std::io;
use std::thread::sleep;
use std::time::Duration;

/// The pauses between tries double from a millisecond, and come to about two seconds.
const PAUSES: u32 = 11;

/// Does something to a file, and tries again for a while if the file seems to be held.
pub(super) fn retry<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retry_with(attempt, is_held, sleep)
}

/// Access denied, a sharing violation, a lock violation, and a file that is mapped. The first may also
/// be for good, but it is all that a rename says.
fn is_held(error: &io::Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33 | 1224))
}

fn retry_with<T>(
    mut attempt: impl FnMut() -> io::Result<T>,
    is_held: impl Fn(&io::Error) -> bool,
    mut pause: impl FnMut(Duration),
) -> io::Result<T> {
    for doublings in 0..PAUSES {
        match attempt() {
            Err(error) if is_held(&error) => pause(Duration::from_millis(1 << doublings)),
            outcome => return outcome,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use std::io::ErrorKind::{self, ResourceBusy, StorageFull};

    use super::*;

    /// How it ends if it fails so at first, and how many milliseconds it has paused for.
    fn after(failures: &[ErrorKind]) -> (Result<(), ErrorKind>, u128) {
        let (mut failures, mut paused) = (failures.iter(), 0);
        let outcome = retry_with(
            || failures.next().map_or(Ok(()), |&kind| Err(kind.into())),
            |error| error.kind() == ResourceBusy,
            |pause| paused += pause.as_millis(),
        );
        (outcome.map_err(|error| error.kind()), paused)
    }

    #[test]
    fn only_a_held_file_is_waited_for_and_not_for_ever() {
        assert_eq!(after(&[]), (Ok(()), 0));
        assert_eq!(after(&[ResourceBusy; 3]), (Ok(()), 7));
        assert_eq!(after(&[ResourceBusy, StorageFull]), (Err(StorageFull), 1));
        assert_eq!(after(&[ResourceBusy; 99]), (Err(ResourceBusy), 2047));
    }
}
