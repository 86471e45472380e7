use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use fastrand::Rng;
use fivefold::game::Side;
use fivefold::reversi::kernels::{Kernels, Scalar};
use fivefold::reversi::{Board, Game, Move, Position, Square, Squares};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_fivefold-reversi");
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Black takes every disc in nine moves.
pub const WIPEOUT: &str = "e6f4e3f6g5d6e7f5c5";
/// Black has no move after these, but White has.
pub const BEFORE_PASS: &str = "d3c3b3b2f5a3a1c1";

pub fn square(name: &str) -> Square {
    name.parse().unwrap()
}

pub fn game(moves: &str) -> Game {
    fivefold::reversi::record::parse_moves(moves).unwrap()
}

/// Random moves until so many squares are empty, or the game is over.
pub fn random_game(rng: &mut Rng, empties: u32) -> Game {
    let mut game = Game::default();
    while !game.position().is_over() && game.position().board().empty_count() > empties {
        game.play(rng.choice(game.position().legal_squares()).map_or(Move::Pass, Move::Place)).unwrap();
    }
    game
}

/// Discs anywhere, in proportions that no game need reach.
pub fn random_position(rng: &mut Rng, empties: usize) -> Position {
    let mut squares: Vec<Square> = Square::all().collect();
    rng.shuffle(&mut squares);
    let black_share = rng.f32();
    let discs: Vec<_> = squares[empties..]
        .iter()
        .map(|&square| (square, Side::BOTH[usize::from(rng.f32() > black_share)]))
        .collect();
    Position::from_discs(discs, Side::BOTH[rng.usize(..2)])
}

pub fn children(board: Board) -> impl Iterator<Item = Board> {
    Squares(Scalar.moves(board)).map(move |square| board.played(square, Scalar.flips(board, square)))
}

/// Alpha-beta and nothing else.
pub fn plain_result(board: Board, mut alpha: i32, beta: i32) -> i32 {
    if Scalar.moves(board) == 0 {
        let is_over = Scalar.moves(board.passed()) == 0;
        return if is_over { board.final_margin() } else { -plain_result(board.passed(), -beta, -alpha) };
    }
    for child in children(board) {
        alpha = alpha.max(-plain_result(child, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

pub struct Finished {
    pub is_success: bool,
    pub out: String,
    pub err: String,
}

impl Finished {
    #[track_caller]
    pub fn success(self) -> String {
        assert!(self.is_success, "{}", self.err);
        self.out
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.success()).unwrap()
    }

    #[track_caller]
    pub fn fails_with(self, words: &str) {
        assert!(!self.is_success, "it printed {}", self.out);
        assert!(self.err.contains(words) && !self.err.contains("panicked"), "{:?} lacks {words:?}", self.err);
    }
}

fn spawn(arguments: &[&str]) -> Child {
    let pipe = Stdio::piped;
    Command::new(PROGRAM).args(arguments).stdin(pipe()).stdout(pipe()).stderr(pipe()).spawn().unwrap()
}

pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Finished {
    let mut child = spawn(arguments);
    // The program may refuse the input before it has read it all.
    drop(child.stdin.take().unwrap().write_all(input.as_ref()));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Finished { is_success: output.status.success(), out: text(output.stdout), err: text(output.stderr) }
}

/// A running program whose input stays open.
pub struct Dialogue {
    child: Child,
    lines: Receiver<String>,
}

impl Dialogue {
    pub fn start(arguments: &[&str]) -> Self {
        let mut child = spawn(arguments);
        let (out, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        thread::spawn(move || out.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    pub fn send(&mut self, text: &str) {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    pub fn line(&mut self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("the program answers")
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines = vec![self.line()];
        while !lines[lines.len() - 1].starts_with(prefix) {
            lines.push(self.line());
        }
        lines
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
    }
}
