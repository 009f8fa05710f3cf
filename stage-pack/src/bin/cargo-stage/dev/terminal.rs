//! What the developer types or signals, and what they are told.

use std::ffi::c_int;
use std::fmt::Display;
use std::io::{Write, stderr, stdin};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use signal_hook::{consts, flag};

use crate::Result;

/// Each signal, and the exit code by which shells know it.
const SIGNALS: &[(c_int, u8)] = &[
    (consts::SIGINT, 130),
    (consts::SIGTERM, 143),
    #[cfg(unix)]
    (consts::SIGHUP, 129),
    #[cfg(unix)]
    (consts::SIGQUIT, 131),
    #[cfg(windows)]
    (consts::SIGBREAK, 130),
];

pub(super) enum Order {
    Build,
    StartAfresh,
    /// Holds the exit code.
    End(u8),
}

pub(super) struct Terminal {
    orders: Receiver<Order>,
    /// Keeps the channel open after the input has ended, so that a wait on it still takes its time.
    _sender: Sender<Order>,
    /// The exit code for the latest signal, or 0.
    caught: Arc<AtomicUsize>,
}

impl Terminal {
    pub(super) fn listen() -> Result<Self> {
        let caught = Arc::default();
        for &(signal, code) in SIGNALS {
            flag::register_usize(signal, Arc::clone(&caught), code.into())
                .map_err(|cause| format!("cannot listen for Ctrl-C: {cause}"))?;
        }
        let (sender, orders) = channel();
        let typed = sender.clone();
        thread::spawn(move || read_orders(&typed));
        Ok(Self {
            orders,
            _sender: sender,
            caught,
        })
    }

    pub(super) fn next_order(&self, patience: Duration) -> Option<Order> {
        let typed = self.orders.recv_timeout(patience).ok();
        match self.caught.load(SeqCst) {
            0 => typed,
            code => Some(Order::End(code as u8)),
        }
    }
}

fn read_orders(orders: &Sender<Order>) {
    for line in stdin().lines().map_while(std::io::Result::ok) {
        match line.trim() {
            "" => _ = orders.send(Order::Build),
            "r" | "R" => _ = orders.send(Order::StartAfresh),
            other => say(format_args!(
                "{other:?} is no order; enter r to start afresh, or nothing to build"
            )),
        }
    }
}

pub(super) fn say(message: impl Display) {
    // A terminal that has gone is no reason to panic while there is a game to stop.
    writeln!(stderr(), "stage dev: {message}").ok();
}
