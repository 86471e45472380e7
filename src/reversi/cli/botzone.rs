//! The Botzone bot.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::input::read_line;
use crate::reversi::protocol::botzone::{Encoding, History, KEEP_RUNNING, Turn};
use crate::reversi::rules::Move;
use crate::reversi::{Computer, Level};

/// Far more than a turn needs, even as indented JSON.
const MAX_TURN_BYTES: usize = 4 << 20;
/// In the simple encoding, `data` and `globaldata` may follow the history.
const STORED_DATA_LINES: usize = 2;

#[derive(Args)]
pub struct BotzoneCommand {
    /// Ask Botzone not to restart the bot for each turn
    #[arg(long)]
    keep_running: bool,
    /// Time for a turn. The default leaves a quarter of Botzone's second for the launch
    #[arg(long, value_name = "TIME", default_value = "750ms", value_parser = humantime::parse_duration)]
    move_time: Duration,
    /// From 1, which a beginner can beat, to full strength
    #[arg(long, default_value_t = Level::TOP)]
    level: Level,
}

impl BotzoneCommand {
    pub fn run(self) -> Result<()> {
        if io::stdin().is_terminal() {
            eprintln!("Waiting for a Botzone turn. See `fivefold-reversi --help` for the other commands.");
        }
        let keeps_running = self.keep_running || cfg!(feature = "keep-running");
        let mut line = next_line(0)?.context("the input is empty: expected a Botzone turn")?;
        let encoding = Encoding::of(&line);
        let (mut history, mut computer) = (History(Vec::new()), None);
        loop {
            let started = Instant::now();
            let mut data_lines = 0;
            match read_turn(encoding, &line)? {
                Turn::Request(played) => history.0.push(played),
                Turn::Whole(whole) => {
                    history = whole;
                    data_lines = if encoding == Encoding::Simple { STORED_DATA_LINES } else { 0 };
                }
            }
            let game = history.replay()?;
            let response = if game.position().legal_squares().len() == 0 {
                Move::Pass
            } else {
                // Loading the weights counts against the first turn.
                let computer =
                    computer.get_or_insert_with(|| Computer::new(self.level, fastrand::Rng::new()));
                computer.choose(game.position(), self.move_time.saturating_sub(started.elapsed()), &|| false)
            };
            history.0.push(response);

            io::stdout().write_all(encoding.write_response(response).as_bytes())?;
            if !keeps_running {
                return Ok(());
            }
            writeln!(io::stdout(), "{KEEP_RUNNING}")?;
            let Some(next) = next_line(data_lines)? else { return Ok(()) };
            line = next;
        }
    }
}

/// The next line that is not blank. The first `data_lines` may be stored data, which is skipped.
fn next_line(mut data_lines: usize) -> Result<Option<String>> {
    while let Some(line) = read_line()? {
        let is_data = data_lines > 0 && line.split_whitespace().any(|word| word.parse::<i64>().is_err());
        if !line.is_empty() && !is_data {
            return Ok(Some(line));
        }
        data_lines = data_lines.saturating_sub(1);
    }
    Ok(None)
}

fn read_turn(encoding: Encoding, first_line: &str) -> Result<Turn> {
    let (mut bytes, mut failure) = (0, Ok(()));
    let mut read_more = || -> Result<Option<String>> {
        let line = next_line(0)?;
        bytes += line.as_ref().map_or(0, String::len);
        ensure!(bytes <= MAX_TURN_BYTES, "the turn is longer than {MAX_TURN_BYTES} bytes");
        Ok(line)
    };
    let more = std::iter::from_fn(|| read_more().map_err(|error| failure = Err(error)).ok()?);
    let turn = encoding.read_turn(first_line, more);
    failure?;
    Ok(turn?)
}
