//! Fivefold's own OPENING and DECIDE, which carry any opening rule as a list of actions.

use super::error::AnswerError;
use crate::game::Point;
use crate::protocol::coord::Coord;
use crate::protocol::words::{parse_numbers, split_word};
use crate::round::{Action, OpeningRule};

pub(in crate::protocol) const ACTIONS: &str = "actions such as place 7,7 or swap";

/// Writes actions as `place 7,7 swap count 3`, each after a space.
fn spell(actions: &[Action]) -> String {
    let word = |&action: &Action| match action {
        Action::Place { point } => format!(" place {}", Coord::from(point)),
        Action::Offer { point } => format!(" offer {}", Coord::from(point)),
        Action::Keep { point } => format!(" keep {}", Coord::from(point)),
        Action::Count { count } => format!(" count {count}"),
        Action::Swap => " swap".to_owned(),
        Action::Stay => " stay".to_owned(),
        Action::Detour => " detour".to_owned(),
        Action::Pass => " pass".to_owned(),
        _ => unreachable!("{action:?} is no step of an opening"),
    };
    actions.iter().map(word).collect()
}

pub(in crate::protocol) fn parse_actions(text: &str) -> Option<Vec<Action>> {
    let point = |word: Option<&str>| parse_numbers(word?).and_then(|[x, y]| Point::new(x, y));
    let (mut words, mut actions) = (text.split_whitespace(), Vec::new());
    while let Some(word) = words.next() {
        actions.push(match word.to_ascii_lowercase().as_str() {
            "place" => Action::Place { point: point(words.next())? },
            "offer" => Action::Offer { point: point(words.next())? },
            "keep" => Action::Keep { point: point(words.next())? },
            "count" => Action::Count { count: words.next()?.parse().ok()? },
            "swap" => Action::Swap,
            "stay" => Action::Stay,
            "detour" => Action::Detour,
            "pass" => Action::Pass,
            _ => return None,
        });
    }
    Some(actions)
}

pub(super) fn request(rule: OpeningRule, history: &[Action]) -> String {
    format!("OPENING {rule}{}\n", spell(history))
}

pub(in crate::protocol) fn reply(actions: &[Action]) -> String {
    format!("DECIDE{}", spell(actions))
}

pub(super) fn read(line: &str) -> Result<Option<Vec<Action>>, AnswerError> {
    let (word, rest) = split_word(line);
    if word != "DECIDE" {
        return Ok(None);
    }
    let actions = parse_actions(rest).filter(|actions| !actions.is_empty());
    actions.map(Some).ok_or_else(|| AnswerError::line(rest, ACTIONS))
}
