//! `fivefold review`: the win chances and mistakes of a whole game.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::common::{SearchOptions, percent, print_board, print_json, spaced, stop_on_interrupt};
use super::game_input::GameInput;
use super::many_games::read_many;
use super::review_many::{review_many, summary_text};
use crate::analysis::{Review, ReviewedDecision, ReviewedMove, review_record};
use crate::game::{Rule, Side};
use crate::record::GameRecord;
use crate::round::{Course, OpeningRule, Terms};
use crate::search::Limits;

const DEFAULT_TIME: Duration = Duration::from_millis(500);
const BAR_WIDTH: usize = 20;
const SHOWN_PLIES: usize = 7;

/// Find the mistakes of a game and where it was lost, searching 500ms a move by default
#[derive(Args)]
pub struct ReviewCommand {
    #[command(flatten)]
    input: GameInput,
    /// More files or folders, with --out
    #[arg(value_name = "FILE", requires = "out")]
    more: Vec<PathBuf>,
    /// Review every game of the files and folders into this folder; the same command resumes
    #[arg(long, value_name = "DIR", conflicts_with_all = ["game", "after"])]
    out: Option<PathBuf>,
    /// The opening rule, if the input has none, such as swap2 or soosorv-8: its stones are not judged
    #[arg(long, value_name = "NAME")]
    opening_rule: Option<OpeningRule>,
    #[command(flatten)]
    search: SearchOptions,
    /// Print the review, or with --out the summary, as JSON
    #[arg(long)]
    json: bool,
}

impl ReviewCommand {
    pub fn run(self) -> Result<()> {
        let limits = self.search.limits_or(DEFAULT_TIME);
        let first = PathBuf::from(&self.input.source);
        if let Some(out) = &self.out {
            return self.review_into(out, &[&[first], &self.more[..]].concat(), limits);
        }
        ensure!(!first.is_dir(), "{} is a folder: add --out DIR to review its games", first.display());
        let mut record = self.input.read_record()?;
        self.supply_opening_rule(&mut record)?;
        let game = record.main_game()?;
        let moves = record.tree.main_line().filter(|(_, played)| played.point.is_some()).count();
        ensure!(moves > 0, "the game has no moves to review");
        let bar =
            ProgressBar::new(moves as u64).with_style(ProgressStyle::with_template("{pos}/{len} moves")?);
        let (mut searcher, handle) = (self.search.searcher(), stop_on_interrupt()?);
        let review = review_record(&record, &mut searcher, limits, &handle, &mut |_| bar.inc(1))?;
        bar.finish_and_clear();
        if !review.is_complete() {
            eprintln!("stopped: only the last {} moves were reviewed", review.moves.len());
        }
        if self.json {
            return print_json(&game, review);
        }
        print_board(&game, &[])?;
        Ok(print_review(&review)?)
    }

    fn review_into(&self, out: &Path, sources: &[PathBuf], limits: Limits) -> Result<()> {
        let mut games = read_many(sources, &self.input.files, Some(out))?;
        for game in &mut games {
            self.supply_opening_rule(&mut game.record).with_context(|| game.describe())?;
        }
        let options = [
            limits.time.map(|time| format!("--time {}", humantime::format_duration(time))),
            limits.nodes.map(|nodes| format!("--nodes {nodes}")),
            limits.depth.map(|depth| format!("--depth {depth}")),
            self.input.files.rule.map(|rule| format!("--rule {rule}")),
            self.opening_rule.map(|rule| format!("--opening-rule {rule}")),
        ];
        let options = options.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let summary = review_many(&games, out, &mut self.search.searcher(), limits, &options)?;
        let text = if self.json { serde_json::to_string(&summary)? + "\n" } else { summary_text(&summary) };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }

    fn supply_opening_rule(&self, record: &mut GameRecord) -> Result<()> {
        let Some(opening_rule) = self.opening_rule.filter(|_| record.info.opening_rule.is_none()) else {
            return Ok(());
        };
        if !opening_rule.suits(Rule::default()) {
            record.rule.get_or_insert(Rule::Renju);
        }
        Course::new(&Terms { opening_rule, ..Terms::new(record.rule.unwrap_or_default(), record.size) })?;
        record.info.opening_rule = Some(opening_rule.to_string());
        Ok(())
    }
}

fn print_review(review: &Review) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "\n  move          black's win chance")?;
    for reviewed in &review.moves {
        writeln!(out, "{}", move_row(reviewed, review.opening_moves))?;
        for decision in review.decisions.iter().filter(|decision| decision.after == reviewed.number) {
            writeln!(out, "{}", decision_row(decision))?;
        }
    }
    let losing_move = review.moves.iter().find(|reviewed| Some(reviewed.number) == review.lost_at);
    writeln!(out, "\n{}", conclusion(losing_move))
}

fn move_row(reviewed: &ReviewedMove, opening_moves: usize) -> String {
    let ReviewedMove { number, side, point, .. } = reviewed;
    let chance = reviewed.win_chance_of(Side::Black);
    let bar = "X".repeat((chance * BAR_WIDTH as f64).round() as usize);
    let mut row = format!("{number:>3}. {side} {point:<3} {:>6} {bar:.<BAR_WIDTH$}", percent(chance));
    row.extend((*number <= opening_moves).then_some("  opening"));
    row.extend(reviewed.forced_win.map(|winner| format!("  {winner} wins")));
    row.extend(reviewed.judgement.map(|judgement| format!("  {judgement}")));
    row.extend(reviewed.missed_win.then_some("  missed win"));
    if let Some(better) = &reviewed.better {
        let chance = if *side == Side::Black { better.win_chance } else { 1.0 - better.win_chance };
        let line = &better.line[..better.line.len().min(SHOWN_PLIES)];
        row += &format!("  better: {} ({}; {})", better.point, percent(chance), spaced(line));
    }
    row
}

fn decision_row(decision: &ReviewedDecision) -> String {
    let mut row = format!("     {decision}");
    if let Some((judgement, better)) = decision.judgement.zip(decision.better.as_ref()) {
        row += &format!("  {judgement}  better: {better} ({})", percent(decision.win_chance + decision.loss));
    }
    row
}

fn conclusion(losing_move: Option<&ReviewedMove>) -> String {
    let Some(ReviewedMove { number, side, point, better, .. }) = losing_move else {
        return "No move was found to have lost the game.".to_owned();
    };
    let advice = better.as_ref().map(|better| format!("; {} was better", better.point)).unwrap_or_default();
    format!("The game was lost at move {number}, {side}'s {point}{advice}.")
}
