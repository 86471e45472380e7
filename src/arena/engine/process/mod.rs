//! A child process that is read with a time limit and dies, with its children, when it is dropped
//! or when this program ends in any way.

#[cfg(unix)]
mod unix;
#[cfg(unix)]
mod unix_tree;
#[cfg(windows)]
mod windows;

use std::io;
use std::process::{Child, Command, Stdio};

#[cfg(unix)]
pub use unix::Process;
#[cfg(windows)]
pub use windows::Process;

const CHUNK_BYTES: usize = 16 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Output,
    Errors,
}

/// What came of waiting for a process to write.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    Wrote,
    Quiet,
    /// Its standard output has ended.
    Closed,
}

fn spawn_piped(command: &mut Command) -> io::Result<Child> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
}
