//! Processes on Unix: a process group with a guard, and pipes polled on the caller's thread.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::{Activity, CHUNK_BYTES, Stream, spawn_piped, unix_tree};

/// The guard reads the id of the engine's process group, and kills that group when its own input
/// ends, which the kernel sees to even if we die by SIGKILL. It has a group of its own, so that it
/// is never suspended with the engine.
const GUARD: &str = r#"trap '' HUP INT TERM; read -r id; read -r _; kill -s KILL -- "-$id""#;

struct Guard(Child);

impl Guard {
    fn spawn() -> io::Result<Self> {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", GUARD]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        command.process_group(0).spawn().map(Self)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Process {
    child: Child,
    /// Standard output and standard error, until each ends.
    pipes: [Option<File>; 2],
    chunk: Box<[u8]>,
    /// What did not fit in the input pipe. It follows while the output is read.
    unsent: Vec<u8>,
    is_input_over: bool,
    _guard: Guard,
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let mut guard = Guard::spawn()?;
        let mut child = spawn_piped(command.process_group(0))?;
        if let Some(input) = &mut guard.0.stdin {
            input.write_all(format!("{}\n", child.id()).as_bytes())?;
        }
        if let Some(input) = &child.stdin {
            rustix::io::ioctl_fionbio(input, true)?;
        }
        let pipes = [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        let pipes = pipes.map(|pipe| pipe.map(File::from));
        let chunk = vec![0; CHUNK_BYTES].into();
        Ok(Self { child, pipes, chunk, unsent: Vec::new(), is_input_over: false, _guard: guard })
    }

    /// Never waits. A process that has stopped reading shows itself by not answering.
    pub fn write(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
        self.feed();
    }

    pub fn close_input(&mut self) {
        self.is_input_over = true;
        self.feed();
    }

    fn feed(&mut self) {
        if let Some(input) = self.child.stdin.as_mut().filter(|_| !self.unsent.is_empty()) {
            match input.write(&self.unsent) {
                Ok(count) => _ = self.unsent.drain(..count),
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.unsent.clear(),
                Err(_) => {}
            }
        }
        if self.is_input_over && self.unsent.is_empty() {
            self.child.stdin = None;
        }
    }

    pub fn read(&mut self, patience: Duration, mut sink: impl FnMut(Stream, &[u8])) -> Activity {
        let watch = |pipe: &Option<File>| libc::pollfd {
            fd: pipe.as_ref().map_or(-1, File::as_raw_fd),
            events: libc::POLLIN,
            revents: 0,
        };
        let input = self.child.stdin.as_ref().filter(|_| !self.unsent.is_empty());
        let room =
            libc::pollfd { fd: input.map_or(-1, AsRawFd::as_raw_fd), events: libc::POLLOUT, revents: 0 };
        let mut watched = [watch(&self.pipes[0]), watch(&self.pipes[1]), room];
        let milliseconds = i32::try_from(patience.as_micros().div_ceil(1000)).unwrap_or(i32::MAX);
        // SAFETY: the pointer is to three entries, and `poll` skips a negative descriptor.
        unsafe { libc::poll(watched.as_mut_ptr(), 3, milliseconds) };
        self.feed();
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

    pub fn set_suspended(&mut self, is_suspended: bool) {
        self.signal_group(if is_suspended { Signal::STOP } else { Signal::CONT });
    }

    pub fn peak_memory(&self) -> Option<u64> {
        self.members().into_iter().filter_map(unix_tree::peak_memory).reduce(|a, b| a + b)
    }

    fn members(&self) -> Vec<i32> {
        unix_tree::members(self.child.id().cast_signed())
    }

    fn signal_group(&self, signal: Signal) {
        _ = kill_process_group(Pid::from_child(&self.child), signal);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // The group misses whatever has left it. A process's id is ours only until it is reaped.
        if self.exit_status().is_none() {
            for id in self.members().into_iter().filter_map(Pid::from_raw) {
                _ = kill_process(id, Signal::KILL);
            }
        }
        self.signal_group(Signal::KILL);
        _ = self.child.wait();
    }
}
