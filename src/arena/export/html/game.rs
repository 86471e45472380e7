//! One game, as the report's script reads it.

use serde::Serialize;

use crate::arena::played::{Choice, OpeningStep, PlayedGame, Score};
use crate::arena::setup::Settings;
use crate::game::{Game, Outcome, Point, Side, format_moves};
use crate::round::{Action, GameKind, Play, Reason, Terms};

/// The `Game` of report.js.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry<'a> {
    number: usize,
    black: &'a str,
    white: &'a str,
    winner: Option<Side>,
    ending: Reason,
    is_forfeit: bool,
    reason: &'a str,
    stones: String,
    /// In Reversi, for each disc: who placed it, and the discs that it turned.
    #[serde(skip_serializing_if = "Option::is_none")]
    turns: Option<Vec<(Side, String)>>,
    /// One for each move after the opening.
    thoughts: Vec<Thought>,
    five: Vec<Point>,
    /// An illegal or a forbidden move.
    fault: Option<Point>,
    /// The opening's decisions in words, each with the number of stones that were down.
    decisions: Vec<(usize, String)>,
    offers: Vec<Point>,
}

/// Milliseconds, depth, score and mate.
type Thought = (u64, Option<u32>, Option<Score>, Option<i32>);

pub fn game(settings: &Settings, game: &PlayedGame) -> serde_json::Result<String> {
    let stones: Vec<Point> = game.stones().collect();
    let is_gomoku = settings.game == GameKind::Gomoku;
    let replayed = is_gomoku.then(|| Game::from_moves(settings.rule, settings.size, &stones).ok()).flatten();
    let (five, foul) = match replayed.as_ref().and_then(Game::outcome) {
        Some(Outcome::Five { line, .. }) => (line.clone(), None),
        Some(Outcome::Foul(_)) => (Vec::new(), stones.last().copied()),
        _ => (Vec::new(), None),
    };
    let offer =
        |step: &OpeningStep| if let Action::Offer { point } = step.action { Some(point) } else { None };
    let thoughts = game.moves.iter().map(|played| {
        (played.ms.0.round() as u64, played.thought.depth, played.thought.score, played.thought.mate)
    });
    let entry = Entry {
        number: game.number,
        black: &game.black,
        white: &game.white,
        winner: game.winner,
        ending: game.ending,
        is_forfeit: game.ending.is_forfeit(),
        reason: &game.reason,
        stones: format_moves(&stones),
        turns: reversi_turns(settings, &stones),
        thoughts: thoughts.collect(),
        five,
        fault: game.refused.or(foul),
        decisions: decisions(game),
        offers: game.opening_steps.iter().filter_map(offer).collect(),
    };
    // Only "<" can end a script element or open a comment in it.
    Ok(serde_json::to_string(&entry)?.replace('<', "\\u003c"))
}

fn reversi_turns(settings: &Settings, discs: &[Point]) -> Option<Vec<(Side, String)>> {
    let terms = Terms { passes: false, ..settings.terms() };
    let Ok(Play::Reversi(mut course)) = Play::new(&terms) else { return None };
    let mut turns = Vec::new();
    for &point in discs {
        let mover = course.to_move();
        course.apply(Action::Place { point }).ok()?;
        turns.push((mover, format_moves(course.last_flips())));
    }
    Some(turns)
}

fn decisions(game: &PlayedGame) -> Vec<(usize, String)> {
    // Version 1 kept only the chooser's answer.
    if let (Some(swap2), []) = (&game.swap2, &game.opening_steps[..]) {
        let words = |choice| match choice {
            Choice::TwoStones => format!("{} added two stones", swap2.chooser),
            colour => format!("{} chose {colour}", swap2.chooser),
        };
        return swap2.choice.map(|choice| (3, words(choice))).into_iter().collect();
    }
    let mut decisions = Vec::new();
    let is_same_deed = |a: &OpeningStep, b: &OpeningStep| {
        a.by == b.by && std::mem::discriminant(&a.action) == std::mem::discriminant(&b.action)
    };
    for steps in game.opening_steps.chunk_by(is_same_deed) {
        let mut words = format!("{} {}", steps[0].by, OpeningStep::describe(steps[0].action));
        for point in steps[1..].iter().filter_map(|step| step.action.point()) {
            words += &format!(" {point}");
        }
        decisions.push((steps[0].stones, words));
    }
    decisions
}
