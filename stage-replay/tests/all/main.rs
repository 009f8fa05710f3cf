//! Tests of the public API.
#![cfg(test)]

mod damage;
mod length;
mod round_trip;
