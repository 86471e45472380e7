//! The tournament runner, driven through its command line with mock engines.

mod checking;
mod fairness;
mod faults;
mod growing;
#[allow(dead_code)]
mod mock;
mod opening_rules;
mod openings;
mod outputs;
mod playing;
mod pooling;
#[cfg(unix)]
mod processes;
mod resuming;
mod reversi;
#[cfg(unix)]
mod scripts;
mod setup;
mod statistics;
mod support;
