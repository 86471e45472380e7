//! Writes replies.

use std::io::{self, Write};

use crate::protocol::Reply;
use crate::search::{Report, Stop};

/// Keeps a MESSAGE to one short line.
const SHOWN_MOVES: usize = 12;

pub struct Output {
    /// Once END has been read, searches print nothing more.
    ending: Stop,
    is_closed: bool,
}

impl Output {
    pub fn new(ending: Stop) -> Self {
        Self { ending, is_closed: false }
    }

    /// Whether nobody is listening any more.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// One write for each line, since some managers never join a line that is split.
    pub fn send(&mut self, reply: &Reply) {
        log::debug!("> {reply}");
        let mut stdout = io::stdout().lock();
        self.is_closed |=
            stdout.write_all(format!("{reply}\n").as_bytes()).and_then(|()| stdout.flush()).is_err();
    }

    /// Like [`Self::send`], for what a search says.
    pub fn send_unless_ending(&mut self, reply: &Reply) {
        self.is_closed |= self.ending.is_stopped();
        if !self.is_closed {
            self.send(reply);
        }
    }

    pub fn send_report(&mut self, report: &Report) {
        let Some(line) = report.lines.first() else { return };
        let Report { depth, selective_depth, nodes, elapsed, .. } = report;
        let speed = u128::from(*nodes) * 1000 / elapsed.as_micros().max(1);
        let moves: Vec<String> = line.moves.iter().take(SHOWN_MOVES).map(ToString::to_string).collect();
        let (score, time, moves) = (line.score, elapsed.as_millis(), moves.join(" "));
        let text =
            format!("depth {depth}-{selective_depth} ev {score} n {nodes} n/ms {speed} tm {time} pv {moves}");
        self.send_unless_ending(&Reply::Message(text));
    }
}
