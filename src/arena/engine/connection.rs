//! Lines to and from a running engine.

use std::collections::VecDeque;
use std::io;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::process::{Activity, Process, Stream};
use super::reply::excerpt;
use super::transcript::Transcript;

/// More output than this after one request is a flood.
pub const FLOOD_BYTES: usize = 16 << 20;
/// The longest that a stop request or a dead process goes unnoticed.
const GLANCE: Duration = Duration::from_millis(50);
const EXIT_GRACE: Duration = Duration::from_millis(500);
/// A loader names the missing library a line or two before it gives up.
const QUOTED_ERROR_LINES: usize = 3;

/// Why no line came.
pub enum Silence {
    Timeout,
    Flood,
    /// The engine is gone, as described.
    Ended(String),
    Stopped,
}

pub struct Connection<'a> {
    process: Process,
    stop: &'a AtomicBool,
    inbox: Inbox,
    is_suspended: bool,
}

#[derive(Default)]
struct Inbox {
    lines: VecDeque<String>,
    /// The unfinished line of each stream.
    partial: [Vec<u8>; 2],
    last_error_lines: Vec<String>,
    bytes_since_request: usize,
}

impl Inbox {
    fn accept(&mut self, stream: Stream, bytes: &[u8], log: &mut Transcript) {
        let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
        self.bytes_since_request += bytes.len();
        let partial = &mut self.partial[stream as usize];
        for piece in bytes.split_inclusive(is_line_end) {
            partial.extend(piece);
            if !piece.last().is_some_and(is_line_end) {
                continue;
            }
            let line = String::from_utf8_lossy(partial.trim_ascii()).into_owned();
            partial.clear();
            match stream {
                _ if line.is_empty() => {}
                Stream::Output => {
                    log.note('<', &line);
                    self.lines.push_back(line);
                }
                Stream::Errors => {
                    log.note('!', &line);
                    self.last_error_lines.push(excerpt(&line));
                    if self.last_error_lines.len() > QUOTED_ERROR_LINES {
                        self.last_error_lines.remove(0);
                    }
                }
            }
        }
    }
}

impl<'a> Connection<'a> {
    pub fn open(command: Command, stop: &'a AtomicBool) -> io::Result<Self> {
        Ok(Self { process: Process::spawn(command)?, stop, inbox: Inbox::default(), is_suspended: false })
    }

    pub fn suspend(&mut self) {
        self.process.set_suspended(true);
        self.is_suspended = true;
    }

    pub fn resume(&mut self) {
        if std::mem::take(&mut self.is_suspended) {
            self.process.set_suspended(false);
        }
    }

    /// Sends whole lines in one write.
    pub fn send(&mut self, lines: &str, log: &mut Transcript) {
        self.resume();
        log.note('>', lines);
        self.inbox.bytes_since_request = 0;
        if cfg!(windows) {
            self.process.write(lines.replace('\n', "\r\n").as_bytes());
        } else {
            self.process.write(lines.as_bytes());
        }
    }

    /// The next line of standard output that is not blank.
    pub fn receive(&mut self, deadline: Instant, log: &mut Transcript) -> Result<String, Silence> {
        loop {
            if let Some(line) = self.inbox.lines.pop_front() {
                return Ok(line);
            }
            let patience = deadline.saturating_duration_since(Instant::now());
            if self.stop.load(Ordering::Relaxed) {
                return Err(Silence::Stopped);
            } else if self.inbox.bytes_since_request > FLOOD_BYTES {
                return Err(Silence::Flood);
            } else if patience.is_zero() {
                return Err(Silence::Timeout);
            }
            let has_ended = match self.read(patience.min(GLANCE), log) {
                Activity::Wrote => false,
                Activity::Closed => true,
                // A child of the engine can hold the pipe open after the engine has died.
                Activity::Quiet => {
                    self.process.exit_status().is_some() && self.read(GLANCE, log) != Activity::Wrote
                }
            };
            if has_ended && self.inbox.lines.is_empty() {
                return Err(self.explain_end(log));
            }
        }
    }

    pub fn peak_memory(&self) -> Option<u64> {
        self.process.peak_memory()
    }

    /// Asks the engine to exit, and gives it a moment to.
    pub fn close(mut self, log: &mut Transcript) {
        self.send("END\n", log);
        self.process.close_input();
        self.await_exit(EXIT_GRACE, log);
    }

    fn read(&mut self, patience: Duration, log: &mut Transcript) -> Activity {
        self.process.read(patience, |stream, bytes| self.inbox.accept(stream, bytes, log))
    }

    /// Tells whether it has exited.
    pub fn await_exit(&mut self, patience: Duration, log: &mut Transcript) -> bool {
        let deadline = Instant::now() + patience;
        while self.process.exit_status().is_none() && Instant::now() < deadline {
            self.read(Duration::from_millis(1), log);
            self.inbox.lines.clear();
        }
        self.process.exit_status().is_some()
    }

    fn explain_end(&mut self, log: &mut Transcript) -> Silence {
        self.await_exit(EXIT_GRACE, log);
        // A shutdown signals the engines together with us, and that is no fault of theirs.
        std::thread::sleep(GLANCE);
        if self.stop.load(Ordering::Relaxed) {
            return Silence::Stopped;
        }
        self.read(Duration::ZERO, log);
        let status = self.process.exit_status();
        let end = status.map_or("closed its output".to_owned(), |status| format!("ended with {status}"));
        Silence::Ended(match &self.inbox.last_error_lines[..] {
            [] => end,
            lines => format!("{end} after writing \"{}\"", lines.join(" / ")),
        })
    }
}
