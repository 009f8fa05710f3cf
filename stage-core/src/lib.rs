//! The tree of a 2D game.
