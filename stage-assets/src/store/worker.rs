//! Runs loaders, on a thread of their own where there is one.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::task::{Context, Poll, Waker};

use super::entry::Value;
use super::message::{Link, Message};
use crate::Cause;

pub(crate) type Loading = Pin<Box<dyn Future<Output = Result<Value, Cause>> + Send>>;

pub(crate) struct Job {
    pub(super) link: Arc<Link>,
    pub(super) loading: Loading,
}

impl Job {
    /// Runs the loader until it waits or ends. False once the store is gone.
    fn step(mut self) -> bool {
        let link = Arc::clone(&self.link);
        let waker = Waker::from(Arc::clone(&link));
        let poll = || self.loading.as_mut().poll(&mut Context::from_waker(&waker));
        link.post.send(match catch_unwind(AssertUnwindSafe(poll)) {
            Ok(Poll::Pending) => Message::Waiting(self),
            Ok(Poll::Ready(result)) => Message::Ended(link.run, result),
            Err(panic) => Message::Ended(link.run, Err(panicked(&*panic))),
        })
    }
}

fn panicked(panic: &(dyn Any + Send)) -> Cause {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let text = formatted.or_else(|| panic.downcast_ref().copied());
    Cause::Invalid(format!(
        "its loader panicked: {}",
        text.unwrap_or("no reason was given")
    ))
}

pub(super) enum Worker {
    Unstarted,
    Thread(Sender<Job>),
    Absent,
}

impl Worker {
    /// Starts the thread if this is the first need of it, and says whether there is one.
    pub(super) fn ensure_thread(&mut self) -> bool {
        /// As much as a main thread has, which is what parsers are written for.
        const STACK_BYTES: usize = 8 << 20;
        if matches!(self, Self::Unstarted) {
            let (jobs, queue) = channel();
            let builder = std::thread::Builder::new().name("stage-assets".into());
            let work = move || queue.into_iter().all(Job::step);
            let thread = builder.stack_size(STACK_BYTES).spawn(work);
            *self = thread.map_or(Self::Absent, |_| Self::Thread(jobs));
        }
        matches!(self, Self::Thread(_))
    }

    pub(super) fn step(&mut self, job: Job) {
        match self {
            Self::Thread(jobs) => {
                if let Err(refused) = jobs.send(job) {
                    *self = Self::Absent;
                    refused.0.step();
                }
            }
            _ => _ = job.step(),
        }
    }
}
