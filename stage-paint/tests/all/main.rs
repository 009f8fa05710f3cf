//! Tests of the public API, most of them through the software renderer.
#![cfg(test)]

mod culling;
mod painter;
mod particles;
mod patches;
mod shapes;
mod support;
