//! The games that a command is given: a move string, a file or standard input.

use std::fmt::Display;
use std::io;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use crate::game::{Foul, Game, Outcome, Point, Position, Rule, Size};
use crate::record::{self, Collection, Encoding, Format, GameRecord, NodeId, ReadOptions};

const MOST_WARNINGS_SHOWN: usize = 20;

/// What a file may leave unsaid.
#[derive(Args)]
pub struct FileOptions {
    /// The rule, if the input has none: freestyle (the default), standard, renju, caro or caro-overline
    #[arg(long)]
    pub rule: Option<Rule>,
    /// The board, if the input has none: 15 (the default), or such as 20 or 12x9
    #[arg(long)]
    pub size: Option<Size>,
    /// The input's text encoding, such as gbk, shift_jis or latin1 [default: what it declares, or UTF-8]
    #[arg(long)]
    pub encoding: Option<Encoding>,
}

impl FileOptions {
    /// Every game of a file that can be read, with its number. The others get a warning.
    pub fn read_path(&self, path: &Path) -> Result<Vec<(usize, GameRecord)>> {
        let name = path.display().to_string();
        Ok(self.all_games(self.parse_file(&name, record::read_file(path))?, &format!("{name}: ")))
    }

    /// Like [`Self::read_path`], but the source may also be `-` or a move string.
    pub fn read_all(&self, source: &str) -> Result<Vec<(usize, GameRecord)>> {
        let path = Path::new(source);
        if source != "-" && path.exists() {
            self.read_path(path)
        } else {
            Ok(self.all_games(self.open(source)?, ""))
        }
    }

    fn open(&self, source: &str) -> Result<Collection> {
        if source == "-" {
            return self.parse_file("standard input", record::read_limited(io::stdin().lock()));
        }
        let path = Path::new(source);
        if !path.exists() {
            // The command line is text already, whatever the encoding of files.
            let options = ReadOptions { encoding: None, ..self.read_options(None) };
            let typed = record::read(source.as_bytes(), &options);
            if typed.is_ok() || !source.contains(['.', '/', '\\']) {
                return Ok(typed?);
            }
        }
        self.parse_file(source, record::read_file(path))
    }

    fn parse_file(&self, name: &str, bytes: io::Result<Vec<u8>>) -> Result<Collection> {
        let bytes = bytes.with_context(|| format!("cannot read {name}"))?;
        ensure!(!bytes.trim_ascii().is_empty(), "{name} is empty");
        record::read(&bytes, &self.read_options(Some(name))).context(name.to_owned())
    }

    fn read_options<'a>(&self, file_name: Option<&'a str>) -> ReadOptions<'a> {
        ReadOptions { encoding: self.encoding, rule: self.rule, size: self.size, file_name }
    }

    fn all_games(&self, collection: Collection, prefix: &str) -> Vec<(usize, GameRecord)> {
        let mut warnings: Vec<_> = collection.warnings.iter().map(ToString::to_string).collect();
        let mut games = Vec::new();
        let mut skipped = Vec::new();
        for (number, game) in (1..).zip(collection.games) {
            match game {
                Ok(game) => games.push((number, game)),
                Err(fault) => skipped.push(format!("game {number} is skipped: {fault}")),
            }
        }
        warnings.extend(
            games
                .iter()
                .map(|(_, game)| self.overruled(game))
                .find(|all| !all.is_empty())
                .unwrap_or_default(),
        );
        warn(prefix, &warnings, "warnings");
        warn(prefix, &skipped, "games are skipped");
        games
    }

    /// A warning for each option that the game contradicts.
    fn overruled(&self, game: &GameRecord) -> Vec<String> {
        fn compare<T: PartialEq + Display>(
            flag: &str,
            given: Option<T>,
            stated: Option<T>,
        ) -> Option<String> {
            let (given, stated) = given.zip(stated).filter(|(given, stated)| given != stated)?;
            Some(format!("{flag} {given} is ignored, because the input says {stated}"))
        }
        let both = [compare("--rule", self.rule, game.rule), compare("--size", self.size, Some(game.size))];
        both.into_iter().flatten().collect()
    }
}

fn warn(prefix: &str, warnings: &[String], what_more: &str) {
    for warning in warnings.iter().take(MOST_WARNINGS_SHOWN) {
        eprintln!("warning: {prefix}{warning}");
    }
    if warnings.len() > MOST_WARNINGS_SHOWN {
        eprintln!("warning: {prefix}{} more {what_more}", warnings.len() - MOST_WARNINGS_SHOWN);
    }
}

/// Which game of an input to take, and how much of it.
#[derive(Args)]
pub struct GameChoice {
    /// Which game of a collection to read, counted from 1
    #[arg(long, value_name = "N")]
    pub game: Option<usize>,
    /// Read only the first N moves
    #[arg(long, value_name = "N")]
    pub after: Option<usize>,
}

impl GameChoice {
    /// The chosen game of a file, `-` or a move string, and the format that it came in.
    pub fn read(&self, source: &str, options: &FileOptions) -> Result<(GameRecord, Format)> {
        let Collection { format, mut games, warnings, .. } = options.open(source)?;
        let (number, count) = (self.game.unwrap_or(1), games.len());
        ensure!((1..=count).contains(&number), "--game {number}: the games are numbered from 1 to {count}");
        if self.game.is_none() && count > 1 {
            eprintln!("note: reading the first of {count} games; choose another with --game N");
        }
        let mut game = games.swap_remove(number - 1).with_context(|| format!("game {number}"))?;
        let relevant = warnings.into_iter().filter(|warning| warning.game.is_none_or(|game| game == number));
        let texts: Vec<_> = relevant.map(|warning| warning.text).chain(options.overruled(&game)).collect();
        warn("", &texts, "warnings");
        if let Some(kept) = self.after {
            cut_main_line(&mut game, kept)?;
        }
        Ok((game, format))
    }
}

fn cut_main_line(game: &mut GameRecord, kept: usize) -> Result<()> {
    let moves: Vec<_> = game.tree.main_line().map(|(node, _)| node).collect();
    ensure!(kept <= moves.len(), "--after {kept}: the game has {} moves", moves.len());
    if let Some(last) = moves.get(kept).and_then(|&first_cut| game.tree.parent(first_cut)) {
        let later = game.tree.children(last).collect();
        game.tree.delete_all(&later);
        (game.info.result, game.info.result_details) = (None, None);
    }
    Ok(())
}

#[derive(Args)]
pub struct GameInput {
    /// Moves such as h8i9j8, a game file (SGF, .psq, .lib and others), or - for standard input
    #[arg(value_name = "MOVES|FILE")]
    pub source: String,
    #[command(flatten)]
    pub files: FileOptions,
    #[command(flatten)]
    choice: GameChoice,
}

impl GameInput {
    pub fn read_record(&self) -> Result<GameRecord> {
        Ok(self.read_main_line()?.0)
    }

    pub fn read_game(&self) -> Result<Game> {
        Ok(self.read_record()?.main_game()?)
    }

    /// Reads a game in which there is still a move to find.
    pub fn read_position(&self) -> Result<Game> {
        ensure_unfinished(self.read_game()?)
    }

    /// Like [`Self::read_position`], but puzzles list their stones in any order, so in a move string
    /// a black stone may come where playing it would have been a double three or a double four.
    pub fn read_puzzle(&self) -> Result<Game> {
        let (record, format) = self.read_main_line()?;
        if format == Format::Moves
            && let Some(notice) = find_fork(&record)
        {
            eprintln!("warning: {notice}; reading the moves as stones of a puzzle");
            let stones = ensure_unfinished(GameRecord { rule: Some(Rule::Standard), ..record }.main_game()?)?;
            let position = Position { rule: Rule::Renju, ..stones.position().clone() };
            return ensure_unfinished(GameRecord::from_position(&position).game_at(NodeId::ROOT)?);
        }
        ensure_unfinished(record.main_game()?)
    }

    fn read_main_line(&self) -> Result<(GameRecord, Format)> {
        let (record, format) = self.choice.read(&self.source, &self.files)?;
        let (in_all, on_main_line) = (record.tree.move_count(), record.tree.main_line().count());
        if in_all > on_main_line {
            eprintln!("note: reading the main line, which has {on_main_line} of the tree's {in_all} moves");
        }
        Ok((record, format))
    }
}

fn find_fork(record: &GameRecord) -> Option<String> {
    let moves: Vec<Point> = record.tree.main_line().map_while(|(_, played)| played.point).collect();
    let mut game = Game::new(record.rule?, record.size);
    let played = moves.iter().take_while(|&&point| game.play(point).is_ok()).count();
    let Some(Outcome::Foul(foul @ (Foul::DoubleThree | Foul::DoubleFour))) = game.outcome() else {
        return None;
    };
    Some(format!("move {played}, {}, is a {foul}", moves[played - 1]))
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

pub fn describe_outcome(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Five { winner, .. } => format!("{winner} wins"),
        Outcome::Foul(foul) => format!("white wins by black's {foul}"),
        Outcome::FullBoard => "a draw".to_owned(),
    }
}
