//! The internals of `pbrain-fivefold` and `fivefold`.
//!
//! **This library is internal.** It exists so that the two programs and their tests share code,
//! and any item may change in any release. The stable interfaces are the command lines, the
//! protocol and the file formats.
#![doc(hidden)]

pub mod analysis;
pub mod arena;
pub mod board;
pub mod bot;
pub mod container;
pub mod eval;
pub mod files;
pub mod game;
pub mod player;
pub mod protocol;
pub mod record;
pub mod reversi;
pub mod round;
pub mod search;
pub mod solve;
pub mod toolbox;
pub mod train;
#[cfg(feature = "web")]
pub mod web;
