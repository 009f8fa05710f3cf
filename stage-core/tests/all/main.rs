//! Tests of the public API.
#![cfg(test)]

mod cameras;
mod chunks;
mod contract;
mod deep;
mod handles;
mod model;
mod motion;
mod naive;
mod order;
mod picking;
mod pictures;
mod pointer;
mod sequences;
mod support;
mod tree;
mod tweens;
mod values;
