//! Gomocup's SWAP2BOARD. Its answer SWAP means "I take black", whichever colour the engine holds.

use super::error::{AnswerError, point_at};
use crate::game::{Point, Side};
use crate::protocol::coord::spell_listing;
use crate::protocol::words::parse_number;
use crate::round::{Action, Course, Decision, Prompt};

/// The actions that led to these stones, if a decision is due with so many down.
pub fn history(stones: &[Point]) -> Option<Vec<Action>> {
    let mut actions: Vec<_> = stones.iter().map(|&point| Action::Place { point }).collect();
    match stones.len() {
        0 | 3 => {}
        5 => actions.insert(3, Action::Detour),
        _ => return None,
    }
    Some(actions)
}

/// The action that leaves the prompt's seat with this colour.
fn taking(side: Side, prompt: Prompt) -> Action {
    if side == prompt.side { Action::Stay } else { Action::Swap }
}

pub(super) fn request(course: &Course) -> String {
    spell_listing("SWAP2BOARD", course.game().moves(), "DONE")
}

pub(super) fn read(prompt: Prompt, line: &str) -> Result<Option<Vec<Action>>, AnswerError> {
    let fields = line.split(|c: char| c == ',' || c.is_whitespace()).filter(|field| !field.is_empty());
    let numbers = match fields.map(parse_number).collect::<Option<Vec<_>>>() {
        _ if line.eq_ignore_ascii_case("SWAP") => Vec::new(),
        Some(numbers) if line.contains(',') && !numbers.is_empty() && numbers.len() % 2 == 0 => numbers,
        _ => return Ok(None),
    };
    let mut actions = match (prompt.decision, numbers.len() / 2) {
        (Decision::Place { .. }, 3) => Vec::new(),
        (Decision::Swap { .. }, 0) => vec![taking(Side::Black, prompt)],
        (Decision::Swap { .. }, 1) => vec![taking(Side::White, prompt)],
        (Decision::Swap { detour: Some(_) }, 2) => vec![Action::Detour],
        (decision, count) => return Err(wrong_count(decision, count)),
    };
    for pair in numbers.chunks(2) {
        actions.push(Action::Place { point: point_at(pair[0], pair[1])? });
    }
    Ok(Some(actions))
}

fn wrong_count(decision: Decision, count: usize) -> AnswerError {
    let given = match count {
        0 => "SWAP".to_owned(),
        1 => "one point".to_owned(),
        _ => format!("{count} points"),
    };
    let expected = match decision {
        Decision::Swap { detour: Some(_) } => "SWAP, one stone or two",
        Decision::Swap { detour: None } => "SWAP or one stone",
        _ => "three stones",
    };
    AnswerError::Unexpected { given, expected }
}
