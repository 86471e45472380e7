//! Processes on Unix: a process group with a guard, and pipes polled on the caller's thread.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use super::{Activity, CHUNK_BYTES, Stream, spawn_piped, unix_tree};

/// The guard leads the engine's process group and kills it when its own input ends, which the
/// kernel sees to even if we die by SIGKILL. A wrapper such as `timeout` moves the engine to a
/// group of its own, so the guard is told the engine's id as well.
const GUARD: &str = r#"trap '' HUP INT TERM; read -r id; read -r _; kill -s KILL -- ${id:+"-$id"} 0"#;

struct Guard(Child);

impl Guard {
    fn spawn() -> io::Result<Self> {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", GUARD]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        command.process_group(0).spawn().map(Self)
    }

    fn group(&self) -> i32 {
        self.0.id().cast_signed()
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        kill(-self.group());
        _ = self.0.wait();
    }
}

pub struct Process {
    child: Child,
    /// Standard output and standard error, until each ends.
    pipes: [Option<File>; 2],
    chunk: Box<[u8]>,
    _guard: Guard,
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let mut guard = Guard::spawn()?;
        let mut child = spawn_piped(command.process_group(guard.group()))?;
        if let Some(input) = &mut guard.0.stdin {
            input.write_all(format!("{}\n", child.id()).as_bytes())?;
        }
        if let Some(input) = &child.stdin {
            // SAFETY: the descriptor is open, and this call touches no memory.
            unsafe { libc::fcntl(input.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) };
        }
        let pipes = [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        let pipes = pipes.map(|pipe| pipe.map(File::from));
        Ok(Self { child, pipes, chunk: vec![0; CHUNK_BYTES].into(), _guard: guard })
    }

    /// Never waits. A process that has stopped reading shows itself by not answering.
    pub fn write(&mut self, bytes: &[u8]) {
        if let Some(input) = &mut self.child.stdin {
            _ = input.write_all(bytes);
        }
    }

    pub fn close_input(&mut self) {
        self.child.stdin = None;
    }

    pub fn read(&mut self, patience: Duration, mut sink: impl FnMut(Stream, &[u8])) -> Activity {
        let watch = |pipe: &Option<File>| libc::pollfd {
            fd: pipe.as_ref().map_or(-1, File::as_raw_fd),
            events: libc::POLLIN,
            revents: 0,
        };
        let mut watched = self.pipes.each_ref().map(watch);
        let milliseconds = i32::try_from(patience.as_micros().div_ceil(1000)).unwrap_or(i32::MAX);
        // SAFETY: the pointer is to two entries, and `poll` skips a negative descriptor.
        unsafe { libc::poll(watched.as_mut_ptr(), 2, milliseconds) };
        let mut activity = Activity::Quiet;
        for ((pipe, watch), stream) in
            self.pipes.iter_mut().zip(watched).zip([Stream::Output, Stream::Errors])
        {
            let Some(file) = pipe.as_mut().filter(|_| watch.revents != 0) else { continue };
            match file.read(&mut self.chunk) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => *pipe = None,
                Ok(count) => {
                    sink(stream, &self.chunk[..count]);
                    activity = Activity::Wrote;
                }
            }
        }
        if self.pipes[0].is_none() { Activity::Closed } else { activity }
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    pub fn peak_memory(&self) -> Option<u64> {
        unix_tree::members(self.child.id())
            .into_iter()
            .filter_map(unix_tree::peak_memory)
            .reduce(|a, b| a + b)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // The guard's group misses whatever has left it. An id is ours only until it is reaped.
        if self.exit_status().is_none() {
            unix_tree::members(self.child.id()).into_iter().for_each(|id| kill(id.cast_signed()));
            kill(-self.child.id().cast_signed());
            _ = self.child.wait();
        }
    }
}

/// Kills a process, or a group if the id is negative.
fn kill(id: i32) {
    // SAFETY: this call touches no memory.
    unsafe { libc::kill(id, libc::SIGKILL) };
}
