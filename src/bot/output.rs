//! Writes replies.

use std::io::Write;

use crate::protocol::Reply;
use crate::search::Handle;

pub struct Output {
    sink: Box<dyn Write>,
    /// Once END has been read, searches print nothing more.
    ending: Handle,
    is_closed: bool,
}

impl Output {
    pub fn new(sink: impl Write + 'static, ending: Handle) -> Self {
        Self { sink: Box::new(sink), ending, is_closed: false }
    }

    /// Whether nobody is listening any more.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// One write for each line, since some managers never join a line that is split.
    pub fn send(&mut self, reply: &Reply) {
        log::debug!("> {reply}");
        self.is_closed |=
            self.sink.write_all(format!("{reply}\n").as_bytes()).and_then(|()| self.sink.flush()).is_err();
    }

    /// Like [`Self::send`], for what a search says.
    pub fn send_unless_ending(&mut self, reply: &Reply) {
        self.is_closed |= self.ending.is_stopped();
        if !self.is_closed {
            self.send(reply);
        }
    }
}
