//! Tournaments between programs that play gomoku or Reversi, each run as a subprocess.
//!
//! [`setup`] turns options into [`setup::Settings`], [`run`] plays their games into a [`store`], and
//! [`export`] derives every other file from a [`pool`] of one store or more.

pub mod engine;
pub mod export;
pub mod openings;
pub mod play;
pub mod played;
pub mod pool;
mod reversi;
pub mod run;
pub mod schedule;
pub mod setup;
pub mod standings;
pub mod stats;
pub mod store;
pub mod units;
