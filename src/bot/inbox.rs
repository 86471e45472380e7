//! Reads commands on a thread of its own, so that some can act in the middle of a search.

use std::io;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::protocol::{Command, Dialect, LineReader, ParseError, Parser, YixinCommand};
use crate::search::Handle;

/// Beyond this many waiting commands, input is left in the pipe.
const MAX_WAITING: usize = 1024;
/// What each waiting request may take once the input has ended.
const TIME_AFTER_INPUT: Duration = Duration::from_millis(400);

pub struct Incoming {
    pub command: Result<Command, ParseError>,
    pub arrived: Instant,
    /// Raised to hurry this command's search. Whoever handles the command raises it when done.
    pub handle: Handle,
}

pub struct Inbox {
    pub commands: Receiver<Incoming>,
    /// Raised as soon as END is read, which may be before its turn comes.
    pub ending: Handle,
}

impl Inbox {
    pub fn from_stdin() -> io::Result<Self> {
        let (sender, commands) = sync_channel(MAX_WAITING);
        let ending = Handle::default();
        let reader =
            Reader { sender, ending: ending.clone(), searches: Vec::new(), dialect: Dialect::default() };
        thread::Builder::new().name("input".to_owned()).spawn(move || reader.run())?;
        Ok(Self { commands, ending })
    }
}

struct Reader {
    sender: SyncSender<Incoming>,
    ending: Handle,
    /// The searches not yet finished, oldest first.
    searches: Vec<Handle>,
    dialect: Dialect,
}

impl Reader {
    fn run(mut self) {
        let mut parser = Parser::default();
        for line in LineReader(io::stdin().lock()) {
            log::debug!("< {:.200}", line.text);
            parser.feed(&line, |command| self.pass_on(command));
        }
        drop(self.sender);
        for search in self.searches {
            let started = Instant::now();
            while !search.is_stopped() && started.elapsed() < TIME_AFTER_INPUT {
                thread::sleep(Duration::from_millis(2));
            }
            search.stop();
        }
    }

    fn pass_on(&mut self, command: Result<Command, ParseError>) {
        let handle = Handle::default();
        if let Ok(command) = &command {
            self.act_at_once(command, &handle);
            // Piskvork reports mouse movements as INFO, which must not fill the queue ahead of END.
            if command.is_spent_on_arrival() {
                return;
            }
        }
        // The receiver is gone only when the process is about to exit.
        let _ = self.sender.send(Incoming { command, arrived: Instant::now(), handle });
    }

    fn act_at_once(&mut self, command: &Command, handle: &Handle) {
        match command {
            Command::End => self.ending.stop(),
            Command::Yixin(YixinCommand::ShowInfo) => self.dialect = Dialect::Yixin,
            _ => {}
        }
        if command.stops_a_search(self.dialect) {
            self.searches.drain(..).for_each(|search| search.stop());
        } else if command.starts_a_search() {
            self.searches.retain(|search| !search.is_stopped());
            self.searches.push(handle.clone());
        }
    }
}
