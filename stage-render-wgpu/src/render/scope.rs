//! Turns wgpu's errors into results.

use stage_core::RenderError;
use wgpu::{Device, ErrorFilter};

/// Runs `work`, and returns the first error that it caused on the device, in one line.
///
/// wgpu panics on an error outside any scope. A scope leaves a user's own handler as it is.
pub(crate) fn catch<T>(device: &Device, work: impl FnOnce() -> T) -> Result<T, String> {
    let invalid = device.push_error_scope(ErrorFilter::Validation);
    let internal = device.push_error_scope(ErrorFilter::Internal);
    let no_memory = device.push_error_scope(ErrorFilter::OutOfMemory);
    let outcome = work();
    // Whatever could not be allocated is invalid afterwards, so a lack of memory is the first cause.
    let errors = [no_memory, internal, invalid].map(|scope| pollster::block_on(scope.pop()));
    match errors.into_iter().flatten().next() {
        Some(error) => Err(Vec::from_iter(error.to_string().split_whitespace()).join(" ")),
        None => Ok(outcome),
    }
}

/// A lost device reports no errors, but it maps no memory and takes no commands.
pub(super) fn lost() -> RenderError {
    RenderError::Backend("the graphics device was lost, or is out of memory".into())
}
