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

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum BlankLines {
    #[default]
    Dropped,
    /// For a protocol in which a line's place gives its meaning. Only a line feed then ends a line.
    Kept,
}

pub struct Connection<'a> {
    process: Process,
    stop: &'a AtomicBool,
    inbox: Inbox,
    is_suspended: bool,
    is_last_request: bool,
}

#[derive(Default)]
struct Inbox {
    blank_lines: BlankLines,
    lines: VecDeque<String>,
    /// The unfinished line of each stream.
    partial: [Vec<u8>; 2],
    last_error_lines: Vec<String>,
    bytes_since_request: usize,
}

impl Inbox {
    fn accept(&mut self, stream: Stream, bytes: &[u8], log: &mut Transcript) {
        let drops_blank_lines = self.blank_lines == BlankLines::Dropped;
        let is_line_end = |&byte: &u8| byte == b'\n' || (byte == b'\r' && drops_blank_lines);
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
                _ if line.is_empty() && (drops_blank_lines || stream == Stream::Errors) => {}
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
    pub fn open(command: Command, blank_lines: BlankLines, stop: &'a AtomicBool) -> io::Result<Self> {
        let inbox = Inbox { blank_lines, ..Inbox::default() };
        Ok(Self {
            process: Process::spawn(command)?,
            stop,
            inbox,
            is_suspended: false,
            is_last_request: false,
        })
    }

    pub fn end_input_after_next_request(&mut self) {
        self.is_last_request = true;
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
        if self.is_last_request {
            self.process.close_input();
        }
    }

    /// The next line of standard output.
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

    /// Waits no longer than for an exit.
    pub fn lines_up_to(&mut self, last: &str, log: &mut Transcript) -> Vec<String> {
        let deadline = Instant::now() + EXIT_GRACE;
        let mut lines = Vec::new();
        let mut is_over = false;
        loop {
            while let Some(line) = self.inbox.lines.pop_front() {
                let is_last = line == last;
                lines.push(line);
                if is_last {
                    self.inbox.lines.clear();
                    return lines;
                }
            }
            if is_over || Instant::now() > deadline || self.inbox.bytes_since_request > FLOOD_BYTES {
                return lines;
            }
            is_over = self.read(GLANCE, log) == Activity::Closed;
        }
    }

    pub fn peak_memory(&self) -> Option<u64> {
        self.process.peak_memory()
    }

    /// Ends the engine's input, and gives it a moment to exit.
    pub fn close(mut self, log: &mut Transcript) {
        self.resume();
        self.process.close_input();
        self.await_exit(EXIT_GRACE, log);
    }

    fn read(&mut self, patience: Duration, log: &mut Transcript) -> Activity {
        let activity = self.process.read(patience, |stream, bytes| self.inbox.accept(stream, bytes, log));
        if activity == Activity::Closed && !self.inbox.partial[Stream::Output as usize].is_empty() {
            self.inbox.accept(Stream::Output, b"\n", log);
        }
        activity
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
