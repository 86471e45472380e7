//! The game or position that a command is given: a move string, a file or standard input.

use std::path::Path;
use std::{io, mem};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use crate::game::{Foul, Game, Outcome, Point, Rule, Size};
use crate::record::{Record, Setup, read_file, read_limited};

#[derive(Args)]
pub struct GameInput {
    /// Moves such as h8i9j8, a .psq or SGF file, or - for standard input
    #[arg(value_name = "MOVES|FILE")]
    source: String,
    /// The rule, if the input has none: freestyle (the default), standard, renju, caro or caro-overline
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, if the input has none: 15 (the default), or such as 20 or 12x9
    #[arg(long)]
    size: Option<Size>,
    /// Which game of an SGF collection to read, counted from 1
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    /// Read only the first N moves
    #[arg(long, value_name = "N")]
    after: Option<usize>,
}

impl GameInput {
    pub fn read_game(&self) -> Result<Game> {
        self.read(|record| self.replay(&record))
    }

    /// Reads a game in which there is still a move to find.
    pub fn read_position(&self) -> Result<Game> {
        self.read(|record| ensure_unfinished(self.replay(&record)?))
    }

    /// Like [`Self::read_position`], but puzzles list their stones in any order, so in a move string
    /// a black stone may come where playing it would have been a double three or a double four.
    pub fn read_puzzle(&self) -> Result<Game> {
        self.read(|mut record| {
            let is_move_string = record == Record { moves: record.moves.clone(), ..Record::default() };
            if is_move_string && let Some(notice) = self.find_fork(&record.moves) {
                eprintln!("warning: {notice}; reading the moves as stones of a puzzle");
                Game::from_moves(Rule::Standard, self.default_size(), &record.moves)
                    .map_err(anyhow::Error::from)
                    .and_then(ensure_unfinished)?;
                record.setup = Some(Setup::from_moves(&mem::take(&mut record.moves)));
            }
            ensure_unfinished(self.replay(&record)?)
        })
    }

    fn find_fork(&self, moves: &[Point]) -> Option<String> {
        let mut game = Game::new(self.rule?, self.default_size());
        let played = moves.iter().take_while(|&&point| game.play(point).is_ok()).count();
        let Some(Outcome::Foul(foul @ (Foul::DoubleThree | Foul::DoubleFour))) = game.outcome() else {
            return None;
        };
        Some(format!("move {played}, {}, is a {foul}", moves[played - 1]))
    }

    fn read(&self, replay: impl Fn(Record) -> Result<Game>) -> Result<Game> {
        let path = Path::new(&self.source);
        let game_in = |bytes: &[u8]| replay(self.choose_moves(Record::parse(bytes)?)?);
        let (name, bytes) = if self.source == "-" {
            ("standard input", read_limited(io::stdin().lock()))
        } else if path.exists() || self.source.contains(['.', '/', '\\']) {
            (self.source.as_str(), read_file(path))
        } else {
            return game_in(self.source.as_bytes());
        };
        let bytes = bytes.with_context(|| format!("cannot read {name}"))?;
        ensure!(!bytes.trim_ascii().is_empty(), "{name} is empty");
        game_in(&bytes).context(name.to_owned())
    }

    fn default_size(&self) -> Size {
        self.size.unwrap_or(Size::STANDARD)
    }

    fn replay(&self, record: &Record) -> Result<Game> {
        warn_if_overruled("--rule", self.rule, record.rule);
        warn_if_overruled("--size", self.size, record.size);
        Ok(record.to_game(self.rule.unwrap_or_default(), self.default_size())?)
    }

    fn choose_moves(&self, mut records: Vec<Record>) -> Result<Record> {
        let (number, count) = (self.game.unwrap_or(1), records.len());
        ensure!((1..=count).contains(&number), "--game {number}: the games are numbered from 1 to {count}");
        if self.game.is_none() && count > 1 {
            eprintln!("note: reading the first of {count} games; choose another with --game N");
        }
        let mut record = records.swap_remove(number - 1);
        let (kept, played) = (self.after.unwrap_or(record.moves.len()), record.moves.len());
        ensure!(kept <= played, "--after {kept}: the game has {played} moves");
        record.moves.truncate(kept);
        Ok(record)
    }
}

fn ensure_unfinished(game: Game) -> Result<Game> {
    match (game.outcome(), game.moves().last()) {
        (None, _) => Ok(game),
        (Some(_), None) => bail!("the board is full"),
        (Some(outcome), Some(last)) => bail!(
            "move {}, {last}, ended the game ({}); choose an earlier position with --after N",
            game.moves().len(),
            describe_outcome(outcome),
        ),
    }
}

fn warn_if_overruled<T: PartialEq + std::fmt::Display>(flag: &str, given: Option<T>, stated: Option<T>) {
    if let Some((given, stated)) = given.zip(stated).filter(|(given, stated)| given != stated) {
        eprintln!("warning: {flag} {given} is ignored, because the input says {stated}");
    }
}

pub fn describe_outcome(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Five { winner, .. } => format!("{winner} wins"),
        Outcome::Foul(foul) => format!("white wins by black's {foul}"),
        Outcome::FullBoard => "a draw".to_owned(),
    }
}
