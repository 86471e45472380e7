//! A manager's end of the pipes. In scripts, ` / ` separates lines.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use fivefold::game::{Game, Point, Rule, Size, parse_moves};

/// Only a hang takes this long, or a search under a limit of 30 s that was not cut short.
pub const PATIENCE: Duration = Duration::from_secs(25);
/// A search that reports fewer nodes than this has answered at once, whatever the load.
pub const AT_ONCE_NODES: u64 = 5000;
/// A quiet position, black to move, in which no search ends early.
pub const QUIET: &str = "c3m13m3c13";

pub fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

pub fn program() -> PathBuf {
    std::env::var_os("FIVEFOLD_TEST_ENGINE").unwrap_or(env!("CARGO_BIN_EXE_pbrain-fivefold").into()).into()
}

pub fn point(text: &str) -> Point {
    text.parse().unwrap()
}

pub fn coord(point: Point) -> String {
    format!("{},{}", point.x(), point.y())
}

pub fn parse_coord(text: &str) -> Point {
    let read = || text.split_once(',').and_then(|(x, y)| Point::new(x.parse().ok()?, y.parse().ok()?));
    read().unwrap_or_else(|| panic!("{text:?} is not a move"))
}

pub fn game(rule: Rule, moves: &str) -> Game {
    Game::from_moves(rule, Size::STANDARD, &parse_moves(moves).unwrap()).unwrap()
}

/// A BOARD command for alternating moves, with the engine to move.
pub fn board_of(moves: &[Point]) -> String {
    let line = |(index, &point)| format!("{},{} / ", coord(point), 1 + (moves.len() - index) % 2);
    format!("BOARD / {}DONE", moves.iter().enumerate().map(line).collect::<String>())
}

pub fn board(moves: &str) -> String {
    board_of(&parse_moves(moves).unwrap())
}

/// A reply, and the remarks that came before it.
#[derive(Debug)]
pub struct Answer {
    pub line: String,
    pub remarks: Vec<String>,
    pub elapsed: Duration,
}

impl Answer {
    pub fn point(&self) -> Point {
        parse_coord(&self.line)
    }

    pub fn points(&self) -> Vec<Point> {
        self.line.split(' ').map(parse_coord).collect()
    }

    /// What follows `prefix` in each remark that starts with it.
    pub fn said(&self, prefix: &str) -> Vec<&str> {
        self.remarks.iter().filter_map(|remark| remark.strip_prefix(prefix)).collect()
    }

    /// A field of the last search report.
    pub fn field(&self, key: &str) -> &str {
        let report = self.remarks.iter().rfind(|remark| remark.starts_with("MESSAGE depth "));
        report
            .unwrap_or_else(|| panic!("no report in {self:?}"))
            .split(' ')
            .skip_while(|&word| word != key)
            .nth(1)
            .unwrap()
    }

    pub fn nodes(&self) -> u64 {
        self.field("n").parse().unwrap()
    }

    pub fn score(&self) -> i32 {
        self.field("ev").parse().unwrap()
    }

    /// All that must be the same when a search is repeated.
    pub fn signature(&self) -> String {
        format!("{} {} {} {}", self.line, self.field("depth"), self.field("ev"), self.nodes())
    }
}

pub struct Engine {
    child: Child,
    lines: Receiver<String>,
}

impl Engine {
    pub fn launch() -> Self {
        Self::spawn(&mut Command::new(program()))
    }

    pub fn with_args(args: &[&str]) -> Self {
        Self::spawn(Command::new(program()).args(args))
    }

    pub fn spawn(command: &mut Command) -> Self {
        command.env_remove("RUST_LOG").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (stdout, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        // Split at LF alone, so that a stray CR spoils the comparison.
        let mut output = stdout.split(b'\n').map(|line| String::from_utf8(line.unwrap()).unwrap());
        thread::spawn(move || output.try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    /// On a 15x15 board, with some lines sent after START.
    pub fn started(script: &str) -> Self {
        let mut engine = Self::launch();
        engine.ok("START 15");
        engine.send(script);
        engine
    }

    /// With short searches that repeat exactly.
    pub fn quick() -> Self {
        Self::started("INFO max_node 5000")
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, script: &str) {
        self.write(format!("{}\r\n", script.replace(" / ", "\r\n")).as_bytes());
    }

    /// Sends a dialogue from `tests/fixtures/protocol`, and gives the answer to its last request.
    pub fn replay(&mut self, name: &str) -> Answer {
        let path = format!("{}/tests/fixtures/protocol/{name}", env!("CARGO_MANIFEST_DIR"));
        self.write(&std::fs::read(path).unwrap());
        assert_eq!(self.answer().line, "OK");
        self.answer()
    }

    /// The engine plays on after a panic, but no test may.
    pub fn line(&mut self) -> String {
        let line = self.lines.recv_timeout(PATIENCE).expect("the engine should say something");
        assert!(!line.contains("panicked"), "{line}");
        line
    }

    pub fn answer(&mut self) -> Answer {
        let (started, mut remarks) = (Instant::now(), Vec::new());
        loop {
            let line = self.line();
            if !line.starts_with("MESSAGE ") && !line.starts_with("INFO ") {
                return Answer { line, remarks, elapsed: started.elapsed() };
            }
            remarks.push(line);
        }
    }

    pub fn ask(&mut self, script: &str) -> Answer {
        let started = Instant::now();
        self.send(script);
        let answer = self.answer();
        Answer { elapsed: started.elapsed(), ..answer }
    }

    #[track_caller]
    pub fn ok(&mut self, script: &str) {
        assert_eq!(self.ask(script).line, "OK", "{script}");
    }

    /// Expects one ERROR line that holds `cause`, and nothing else.
    #[track_caller]
    pub fn refuses(&mut self, script: &str, cause: &str) {
        let lines = self.output_of(script);
        let is_refusal = matches!(&lines[..], [line] if line.starts_with("ERROR ") && line.contains(cause));
        assert!(is_refusal, "{script:.80}: {lines:?}");
    }

    /// Every line printed in answer to a script.
    pub fn output_of(&mut self, script: &str) -> Vec<String> {
        self.send(script);
        self.send("ABOUT");
        std::iter::repeat_with(|| self.line()).take_while(|line| !line.starts_with("name=")).collect()
    }

    #[track_caller]
    pub fn is_silent_on(&mut self, script: &str) {
        assert_eq!(self.output_of(script), [""; 0], "{script:.80}");
    }

    pub fn close_input(&mut self) {
        self.child.stdin.take();
    }

    /// Waits for a clean exit with nothing on standard error, and gives the lines not yet read.
    pub fn finish(mut self) -> Vec<String> {
        let mut lines = Vec::new();
        loop {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => lines.push(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("the engine is still running"),
            }
        }
        let mut errors = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        assert_eq!(errors, "");
        assert!(self.child.wait().unwrap().success());
        lines
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
