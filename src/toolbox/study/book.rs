//! `fivefold book`: builds, deepens, shows and exports an opening book.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, Args, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::common::{SearchOptions, mirror_note, percent, print_board, print_json, stop_on_interrupt};
use super::game_input::FileOptions;
use super::many_games::read_many;
use super::record_output::RecordOutput;
use crate::analysis::book::{Book, BookMove, Editor, Growth, Intake, Tally, Totals};
use crate::eval::Score;
use crate::game::{Game, Point, Rule, Side, Size, parse_moves};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Build an opening book from games and libraries, and deepen it by search
#[derive(Args)]
pub struct BookCommand {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    Add(Add),
    Grow(Grow),
    Show(Show),
    Export(Export),
}

impl BookCommand {
    pub fn run(self) -> Result<()> {
        match self.action {
            Action::Add(add) => add.run(),
            Action::Grow(grow) => grow.run(),
            Action::Show(show) => show.run(),
            Action::Export(export) => export.run(),
        }
    }
}

/// Add games and libraries to a book, which is started if it is new
#[derive(Args)]
struct Add {
    book: PathBuf,
    /// Files of games or variations, and folders of them
    #[arg(value_name = "FILE", required = true)]
    sources: Vec<PathBuf>,
    /// How many moves of each game to take; a file with variations is taken whole
    #[arg(long, value_name = "N", default_value = "20")]
    moves: NonZeroUsize,
    #[command(flatten)]
    files: FileOptions,
}

impl Add {
    fn run(mut self) -> Result<()> {
        let mut existing = None;
        if self.book.exists() {
            let editor = open_editor(&self.book, self.files.rule, self.files.size)?;
            self.files.size = Some(editor.book().size());
            existing = Some(editor);
        }
        let records: Vec<_> =
            read_many(&self.sources, &self.files, None)?.into_iter().map(|game| game.record).collect();
        let book_rule = existing.as_ref().map(|editor| editor.book().rule());
        let rule = book_rule.or(self.files.rule).or(records.iter().find_map(|record| record.rule));
        let rule = rule.context("the files do not say which rule they are for: give --rule")?;
        let size = self.files.size.unwrap_or(records[0].size);
        let fits = records.iter().any(|record| (record.rule.unwrap_or(rule), record.size) == (rule, size));
        ensure!(fits, "the book is for {rule} {size}, and none of the games is");
        let mut editor = match existing {
            Some(editor) => editor,
            None => Editor::create(&self.book, rule, size).with_context(|| name(&self.book))?,
        };
        let Intake { games, lines, repeats, foreign, cut } =
            editor.add(&records, self.moves.get()).with_context(|| name(&self.book))?;
        if foreign > 0 {
            eprintln!("warning: games left out because they are not {rule} {size}: {foreign}");
        }
        if cut > 0 {
            eprintln!("warning: lines cut at a pass, at set-up stones or at a move out of turn: {cut}");
        }
        if lines > 0 {
            eprintln!("note: a book takes a library's moves, and not its comments or marks");
        }
        writeln!(io::stdout(), "added games: {games}, lines: {lines}; known already: {repeats}")?;
        print_totals(editor.book())
    }
}

/// Deepen a book by search, 1s a position by default; it is started if it is new
#[derive(Args)]
#[command(group = ArgGroup::new("budget").required(true).multiple(true))]
struct Grow {
    book: PathBuf,
    /// How long to work, such as 10min or 8h
    #[arg(long = "for", value_name = "TIME", value_parser = humantime::parse_duration, group = "budget")]
    duration: Option<Duration>,
    /// How many searches to make
    #[arg(long, value_name = "N", group = "budget")]
    searches: Option<u64>,
    /// Work only on what follows these moves
    #[arg(long, value_name = "MOVES", default_value = "", hide_default_value = true)]
    from: String,
    /// The rule of a new book
    #[arg(long)]
    rule: Option<Rule>,
    /// The board of a new book: 15 (the default), or such as 20 or 12x9
    #[arg(long)]
    size: Option<Size>,
    #[command(flatten)]
    search: SearchOptions,
}

impl Grow {
    fn run(self) -> Result<()> {
        let (started, handle) = (Instant::now(), stop_on_interrupt()?);
        let (mut editor, from) = self.open()?;
        if let Some(duration) = self.duration {
            let handle = handle.clone();
            std::thread::Builder::new().spawn(move || {
                std::thread::sleep(duration.saturating_sub(started.elapsed()));
                handle.stop();
            })?;
        }
        let (mut searcher, limits) = (self.search.searcher(), self.search.limits_or(DEFAULT_TIME));
        let bar =
            ProgressBar::no_length().with_style(ProgressStyle::with_template("{pos} searches in {elapsed}")?);
        let (mut searches, mut growth) = (0, Growth::Searched);
        while growth == Growth::Searched && self.searches.is_none_or(|most| searches < most) {
            growth = editor
                .grow(from.moves(), &mut searcher, limits, &handle)
                .with_context(|| name(&self.book))?;
            searches += u64::from(growth == Growth::Searched);
            bar.set_position(searches);
        }
        bar.finish_and_clear();
        let settled = if growth == Growth::Settled { "; nothing is left to search" } else { "" };
        writeln!(io::stdout(), "searches made: {searches}{settled}")?;
        print_totals(editor.book())
    }

    fn open(&self) -> Result<(Editor, Game)> {
        let start = |rule, size| {
            let game = game_of(&self.from, rule, size).context("--from")?;
            ensure!(game.outcome().is_none(), "--from: these moves end the game");
            Ok(game)
        };
        if self.book.exists() {
            let editor = open_editor(&self.book, self.rule, self.size)?;
            let from = start(editor.book().rule(), editor.book().size())?;
            return Ok((editor, from));
        }
        let rule = self
            .rule
            .with_context(|| format!("there is no {}: give --rule to start it", name(&self.book)))?;
        let size = self.size.unwrap_or(Size::STANDARD);
        let from = start(rule, size)?;
        Ok((Editor::create(&self.book, rule, size).with_context(|| name(&self.book))?, from))
    }
}

/// Show a book's moves in a position, with their values and games
#[derive(Args)]
struct Show {
    book: PathBuf,
    /// Moves such as h8i9j8; the empty board by default
    #[arg(default_value = "", hide_default_value = true)]
    moves: String,
    /// Print the moves as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Page {
    to_move: Side,
    moves: Vec<ShownMove>,
    book: Totals,
}

#[derive(Serialize)]
struct ShownMove {
    #[serde(rename = "move")]
    point: Point,
    mirrors: Vec<Point>,
    win_chance: Option<f64>,
    score: Option<String>,
    games: Tally,
}

impl Show {
    fn run(self) -> Result<()> {
        let book = Book::open(&self.book).with_context(|| name(&self.book))?;
        let game = game_of(&self.moves, book.rule(), book.size())?;
        let mut moves = Vec::new();
        for BookMove { point, score, games } in book.distinct_moves(game.position()) {
            let (win_chance, score) = (score.map(Score::win_chance), score.map(|score| score.to_string()));
            moves.push(ShownMove {
                point,
                mirrors: game.position().grid.mirrors(point),
                win_chance,
                score,
                games,
            });
        }
        if self.json {
            return print_json(&game, Page { to_move: game.position().to_move, moves, book: book.totals() });
        }
        print_board(&game, &[])?;
        let mut out = io::stdout();
        let header = "move  chance  score   games   black   white   draws";
        writeln!(out, "\n{}", if moves.is_empty() { "the book has no move here" } else { header })?;
        for ShownMove { point, mirrors, win_chance, score, games } in moves {
            let (chance, score) =
                (win_chance.map_or("-".to_owned(), percent), score.unwrap_or("-".to_owned()));
            let (all, Tally { black, white, draws, .. }) = (games.games(), games);
            let mirrors = mirror_note(&mirrors);
            writeln!(
                out,
                "{point:<4} {chance:>7} {score:>6} {all:>7} {black:>7} {white:>7} {draws:>7}{mirrors}"
            )?;
        }
        writeln!(out)?;
        print_totals(&book)
    }
}

/// Write a book as a tree of variations, with its values as labels and comments
#[derive(Args)]
struct Export {
    book: PathBuf,
    #[command(flatten)]
    output: RecordOutput,
}

impl Export {
    fn run(self) -> Result<()> {
        let book = Book::open(&self.book).with_context(|| name(&self.book))?;
        self.output.write(&self.book, None, || Ok(vec![book.to_record()]))
    }
}

fn open_editor(path: &Path, rule: Option<Rule>, size: Option<Size>) -> Result<Editor> {
    let editor = Editor::open(path).with_context(|| name(path))?;
    let own = (editor.book().rule(), editor.book().size());
    let asked = (rule.unwrap_or(own.0), size.unwrap_or(own.1));
    ensure!(asked == own, "{} is a book for {} {}, not {} {}", name(path), own.0, own.1, asked.0, asked.1);
    Ok(editor)
}

fn game_of(moves: &str, rule: Rule, size: Size) -> Result<Game> {
    Ok(Game::from_moves(rule, size, &parse_moves(moves)?)?)
}

fn name(path: &Path) -> String {
    path.display().to_string()
}

fn print_totals(book: &Book) -> Result<()> {
    let Totals { positions, games, searches, proven } = book.totals();
    let (rule, size) = (book.rule(), book.size());
    let counts = format!("positions: {positions}, proven: {proven}, games: {games}, searches: {searches}");
    Ok(writeln!(io::stdout(), "book for {rule} {size}; {counts}")?)
}
