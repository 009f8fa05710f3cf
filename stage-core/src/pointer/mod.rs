//! What lies under the pointer, and what the pointer does to it.

mod hit;
mod pick;
