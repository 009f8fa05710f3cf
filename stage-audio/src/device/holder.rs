//! Keeps a value on a thread of its own, from its making to its end.

use std::convert::Infallible;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

/// Dropping it drops the value on its thread, and waits for that thread to end.
pub(super) struct Holder {
    /// Dropping this wakes the thread.
    alive: Option<Sender<Infallible>>,
    thread: Option<JoinHandle<()>>,
}

impl Holder {
    /// Runs `make` on a new thread, which keeps the first thing that it returns. The caller gets the second.
    pub(super) fn new<T, R: Send + 'static>(
        make: impl FnOnce() -> Result<(T, R), String> + Send + 'static,
    ) -> Result<(Self, R), String> {
        let (alive, until_dropped) = mpsc::channel();
        let (reply, outcome) = mpsc::channel();
        let hold = move || {
            let (value, result) = match make() {
                Ok((value, result)) => (Some(value), Ok(result)),
                Err(cause) => (None, Err(cause)),
            };
            let _ = reply.send(result);
            let _ = until_dropped.recv();
            drop(value);
        };
        let thread = thread::Builder::new().name("stage-audio-device".into());
        let thread = thread.spawn(hold);
        let holder = Self {
            alive: Some(alive),
            thread: Some(thread.map_err(|error| format!("cannot start a thread: {error}"))?),
        };
        let outcome = outcome.recv().map_err(|_| "its driver has failed")?;
        outcome.map(|result| (holder, result))
    }
}

impl Drop for Holder {
    fn drop(&mut self) {
        self.alive = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

#[cfg(test)]
mod tests {
    use std::thread::ThreadId;

    use super::*;

    struct Telltale(Sender<ThreadId>);

    impl Drop for Telltale {
        fn drop(&mut self) {
            self.0.send(thread::current().id()).unwrap();
        }
    }

    #[test]
    fn each_value_lives_and_ends_on_a_new_thread() {
        let (sender, drops) = mpsc::channel();
        let mut threads = vec![thread::current().id()];
        for _ in 0..2 {
            let sender = sender.clone();
            let make = || Ok((Telltale(sender), thread::current().id()));
            let (holder, made_on) = Holder::new(make).unwrap();
            assert!(!threads.contains(&made_on) && drops.try_recv().is_err());
            threads.push(made_on);
            drop(holder);
            assert_eq!(drops.try_recv(), Ok(made_on));
        }
    }

    #[test]
    fn a_failure_or_a_panic_is_an_error() {
        let failed = Holder::new::<(), ()>(|| Err("unplugged".into()));
        assert_eq!(failed.err().unwrap(), "unplugged");
        let panicked = Holder::new::<(), ()>(|| panic!("on purpose"));
        assert_eq!(panicked.err().unwrap(), "its driver has failed");
    }
}
