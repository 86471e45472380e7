//! Reads commands on a thread of its own, so that some can act in the middle of a search.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::protocol::{Command, Dialect, LineReader, ParseError, Parser, YixinCommand};
use crate::search::Handle;

/// Once the waiting commands take this much memory, searches are cut short to make room. If input
/// were left in the pipe instead, an END behind it would not be seen.
const MAX_WAITING_BYTES: usize = 4 << 20;
/// Generous guesses at the memory for a waiting command, and for each stone or action that it lists.
const COMMAND_BYTES: usize = 256;
const ITEM_BYTES: usize = 32;
/// What each waiting request may take once the input has ended.
const TIME_AFTER_INPUT: Duration = Duration::from_millis(400);
const POLL: Duration = Duration::from_millis(1);

pub struct Incoming {
    pub command: Result<Command, ParseError>,
    pub arrived: Instant,
    /// Raised to hurry this command's search. Whoever handles the command raises it when done.
    pub handle: Handle,
    /// Raised as soon as any later line is read, or the input ends.
    pub next_input: Handle,
}

impl Incoming {
    fn bytes(&self) -> usize {
        COMMAND_BYTES + ITEM_BYTES * self.command.as_ref().map_or(0, Command::item_count)
    }
}

pub struct Inbox {
    commands: Receiver<Incoming>,
    waiting_bytes: Arc<AtomicUsize>,
    /// Raised as soon as END is read, which may be before its turn comes.
    pub ending: Handle,
}

impl Inbox {
    pub fn from_stdin() -> io::Result<Self> {
        let (sender, commands) = channel();
        let inbox = Self { commands, waiting_bytes: Arc::default(), ending: Handle::default() };
        let reader = Reader {
            sender,
            waiting_bytes: inbox.waiting_bytes.clone(),
            ending: inbox.ending.clone(),
            next_input: Handle::default(),
            searches: VecDeque::new(),
            dialect: Dialect::default(),
        };
        thread::Builder::new().name("input".to_owned()).spawn(move || reader.run())?;
        Ok(inbox)
    }
}

impl Iterator for Inbox {
    type Item = Incoming;

    fn next(&mut self) -> Option<Incoming> {
        let incoming = self.commands.recv().ok()?;
        self.waiting_bytes.fetch_sub(incoming.bytes(), Relaxed);
        Some(incoming)
    }
}

struct Reader {
    sender: Sender<Incoming>,
    waiting_bytes: Arc<AtomicUsize>,
    ending: Handle,
    /// The last command's.
    next_input: Handle,
    /// The searches not yet finished, oldest first.
    searches: VecDeque<Handle>,
    dialect: Dialect,
}

impl Reader {
    fn run(mut self) {
        let mut parser = Parser::default();
        for line in LineReader(io::stdin().lock()) {
            self.next_input.stop();
            log::debug!("< {:.200}", line.text);
            parser.feed(&line, |command| self.pass_on(command));
        }
        self.next_input.stop();
        drop(self.sender);
        for search in self.searches {
            let started = Instant::now();
            while !search.is_stopped() && started.elapsed() < TIME_AFTER_INPUT {
                thread::sleep(POLL);
            }
            search.stop();
        }
    }

    fn pass_on(&mut self, command: Result<Command, ParseError>) {
        let (handle, arrived) = (Handle::default(), Instant::now());
        if let Ok(command) = &command {
            self.act_at_once(command, &handle);
            // Piskvork reports mouse movements as INFO, which must not fill the queue.
            if command.is_spent_on_arrival() {
                return;
            }
        }
        std::mem::take(&mut self.next_input).stop();
        let incoming = Incoming { command, arrived, handle, next_input: self.next_input.clone() };
        self.waiting_bytes.fetch_add(incoming.bytes(), Relaxed);
        // The receiver is gone only when the process is about to exit.
        let _ = self.sender.send(incoming);
        while self.waiting_bytes.load(Relaxed) > MAX_WAITING_BYTES {
            self.stop_searches();
            thread::sleep(POLL);
        }
    }

    fn act_at_once(&mut self, command: &Command, handle: &Handle) {
        match command {
            Command::End => self.ending.stop(),
            Command::Yixin(YixinCommand::ShowInfo) => self.dialect = Dialect::Yixin,
            _ => {}
        }
        if command.stops_a_search(self.dialect) {
            self.stop_searches();
        } else if command.starts_a_search() {
            while self.searches.front().is_some_and(Handle::is_stopped) {
                self.searches.pop_front();
            }
            self.searches.push_back(handle.clone());
        }
    }

    fn stop_searches(&mut self) {
        self.searches.drain(..).for_each(|search| search.stop());
    }
}
