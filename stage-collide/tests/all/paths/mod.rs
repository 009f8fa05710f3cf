//! Paths and flow fields, on every layout of cells.

mod budgets;
mod characters;
mod cheapest;
mod ends;
mod fields;
mod lines;
mod maps;
