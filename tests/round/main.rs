//! The course of a game: opening rules, clocks, proposals and endings.

mod clocks;
mod endings;
mod openings;
mod properties;
mod reversi;
mod support;
mod symmetry;
