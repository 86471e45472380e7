//! `pbrain-fivefold` as managers meet it: the real program, through real pipes.
//!
//! `FIVEFOLD_TEST_ENGINE` names another program to test, such as a wrapper around wine or qemu.

mod bad_input;
mod book;
mod clock;
mod commands;
mod engine;
mod levels;
#[cfg(target_os = "linux")]
mod memory;
mod openings;
mod pondering;
mod process;
mod rules;
mod swap2;
mod yixin;
