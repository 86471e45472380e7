//! Writes replies.

use std::io::{self, Write};

use crate::protocol::Reply;
use crate::search::Handle;

pub struct Output {
    /// Once END has been read, searches print nothing more.
    ending: Handle,
    is_closed: bool,
}

impl Output {
    pub fn new(ending: Handle) -> Self {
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
}
