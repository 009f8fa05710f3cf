//! Each kind of widget: the function that describes it, and its control.

pub(crate) mod button;
pub(crate) mod choice;
pub(crate) mod containers;
pub(crate) mod dropdown;
pub(crate) mod image;
pub(crate) mod label;
pub(crate) mod list;
pub(crate) mod modal;
mod options;
pub(crate) mod radio;
pub(crate) mod rebind;
pub(crate) mod scroll;
pub(crate) mod slider;
pub(crate) mod tabs;
pub(crate) mod touch;
