//! `fivefold review`: the win chances and mistakes of a whole game.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;

use super::common::{SearchOptions, percent, print_board, print_json, spaced, stop_on_interrupt};
use super::game_input::GameInput;
use crate::analysis::{ReviewedMove, review};
use crate::game::Side;

const DEFAULT_TIME: Duration = Duration::from_millis(500);
const BAR_WIDTH: usize = 20;
const SHOWN_PLIES: usize = 7;

/// Find the mistakes of a game and where it was lost, searching 500ms a move by default
#[derive(Args)]
pub struct ReviewCommand {
    #[command(flatten)]
    input: GameInput,
    #[command(flatten)]
    search: SearchOptions,
    /// Print the review as JSON
    #[arg(long)]
    json: bool,
}

impl ReviewCommand {
    pub fn run(self) -> Result<()> {
        let game = self.input.read_game()?;
        ensure!(!game.moves().is_empty(), "the game has no moves to review");
        let mut limits = self.search.limits();
        if limits.nodes.is_none() && limits.depth.is_none() {
            limits.time.get_or_insert(DEFAULT_TIME);
        }
        let review =
            review(&game, &mut self.search.searcher(), limits, &stop_on_interrupt()?, &mut show_progress);
        if review.moves.len() < game.moves().len() {
            eprintln!("\nstopped: only the last {} moves were reviewed", review.moves.len());
        }
        if self.json {
            return print_json(&game, review);
        }
        print_board(&game, &[])?;
        let mut out = io::stdout().lock();
        writeln!(out, "\n  move          black's win chance")?;
        review.moves.iter().try_for_each(|reviewed| writeln!(out, "{}", row(reviewed).trim_end()))?;
        let losing_move = review.moves.iter().find(|reviewed| Some(reviewed.number) == review.lost_at);
        Ok(writeln!(out, "\n{}", conclusion(losing_move))?)
    }
}

fn show_progress(reviewed: &ReviewedMove) {
    if io::stderr().is_terminal() {
        let left = reviewed.number - 1;
        let status = if left == 0 { String::new() } else { format!("{left} moves to go") };
        eprint!("{status:<20}\r");
    }
}

fn row(reviewed: &ReviewedMove) -> String {
    let ReviewedMove { number, side, point, .. } = reviewed;
    let chance = reviewed.win_chance_of(Side::Black);
    let bar = "X".repeat((chance * BAR_WIDTH as f64).round() as usize);
    let mut row = format!("{number:>3}. {side} {point:<3} {:>6} {bar:.<BAR_WIDTH$}", percent(chance));
    row.extend(reviewed.forced_win.map(|winner| format!("  {winner} wins")));
    row.extend(reviewed.judgement.map(|judgement| format!("  {judgement}")));
    if let Some(better) = &reviewed.better {
        let chance = if *side == Side::Black { better.win_chance } else { 1.0 - better.win_chance };
        let line = &better.line[..better.line.len().min(SHOWN_PLIES)];
        row += &format!("  better: {} ({}; {})", better.point, percent(chance), spaced(line));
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
