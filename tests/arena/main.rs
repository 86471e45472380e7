//! The tournament runner, driven through its command line with mock engines.

mod faults;
#[allow(dead_code)]
mod mock;
mod openings;
mod outputs;
mod playing;
#[cfg(unix)]
mod processes;
mod resuming;
#[cfg(unix)]
mod scripts;
mod setup;
mod statistics;
mod support;
