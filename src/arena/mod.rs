//! Tournaments between Piskvork-protocol programs, each run as a subprocess.
//!
//! [`setup`] turns options into a [`setup::Tournament`], [`run`] plays its games into a [`store`],
//! and [`export`] derives every other file from that store.

mod engine;
pub mod export;
pub mod openings;
mod play;
pub mod played;
pub mod run;
pub mod schedule;
pub mod setup;
pub mod standings;
pub mod stats;
pub mod store;
pub mod units;
