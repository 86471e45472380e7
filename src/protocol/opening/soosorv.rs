//! Yixin-Board's six steps of the Soosorv opening.

use super::error::{AnswerError, point_at};
use crate::game::Point;
use crate::protocol::coord::spell_listing;
use crate::protocol::words::{parse_numbers, split_word};
use crate::round::{Action, Course, Decision};

const PREFIX: &str = "MESSAGE SOOSORV ";

/// `yxsoosorvstep1` to `yxsoosorvstep6`, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Pattern,
    FirstSwap,
    FourthMove,
    SecondSwap { count: u8 },
    Offers { count: u8 },
    Keep,
}

impl Step {
    /// The actions that led to the listed points, or else what the list should have held. Who swapped
    /// is not told, and does not matter.
    pub fn history(self, points: &[Point]) -> Result<Vec<Action>, &'static str> {
        let mut actions: Vec<_> = points.iter().take(4).map(|&point| Action::Place { point }).collect();
        if actions.len() == 4 || (self == Self::FourthMove && actions.len() == 3) {
            actions.insert(3, Action::Stay);
        }
        match (self, points.len()) {
            (Self::Pattern, _) | (Self::FirstSwap | Self::FourthMove, 3) => {}
            (Self::FirstSwap | Self::FourthMove, _) => return Err("3 stones"),
            (Self::SecondSwap { count }, 4) => actions.push(Action::Count { count }),
            (Self::Offers { count }, 4) => actions.extend([Action::Count { count }, Action::Stay]),
            (Self::SecondSwap { .. } | Self::Offers { .. }, _) => return Err("4 stones"),
            (Self::Keep, length @ 5..=12) => {
                actions.extend([Action::Count { count: length as u8 - 4 }, Action::Stay]);
                actions.extend(points[4..].iter().map(|&point| Action::Offer { point }));
            }
            (Self::Keep, _) => return Err("4 stones and 1 to 8 offers"),
        }
        Ok(actions)
    }

    /// The engine's lines for its decision at this step.
    pub fn replies(self, actions: &[Action]) -> Vec<String> {
        let spell = |point: Point| format!("{} {}", point.x(), point.y());
        let points = actions.iter().filter_map(|action| action.point()).map(spell);
        let swaps = if actions == [Action::Swap] { "YES" } else { "NO" };
        let lines: Vec<String> = match (self, actions) {
            (Self::Pattern, _) => {
                (1..).zip(points).map(|(number, at)| format!("MOVE{number} {at}")).collect()
            }
            (Self::FirstSwap, _) => vec![format!("SWAP1 {swaps}")],
            (Self::FourthMove, &[Action::Place { point }, Action::Count { count }]) => {
                vec![format!("MOVE4 {} {count}", spell(point))]
            }
            (Self::FourthMove, _) => unreachable!("the fourth move comes with its count"),
            (Self::SecondSwap { .. }, _) => vec![format!("SWAP2 {swaps}")],
            (Self::Offers { .. }, _) => {
                let words = ["REFRESH".to_owned()].into_iter().chain(points).chain(["DONE".to_owned()]);
                words.map(|words| format!("MOVE5 {words}")).collect()
            }
            (Self::Keep, _) => points.map(|at| format!("MOVE5C {at}")).collect(),
        };
        lines.into_iter().map(|line| format!("{PREFIX}{line}")).collect()
    }

    pub(super) fn next_in(course: &Course) -> Option<Self> {
        Some(match (course.prompt()?.decision, course.count()) {
            (Decision::Place { .. }, _) if course.plies().is_empty() => Self::Pattern,
            (Decision::Place { .. } | Decision::Count { .. }, _) => Self::FourthMove,
            (Decision::Swap { .. }, None) => Self::FirstSwap,
            (Decision::Swap { .. }, Some(count)) => Self::SecondSwap { count },
            (Decision::Offer { count }, _) => Self::Offers { count },
            (Decision::Keep, _) => Self::Keep,
        })
    }

    pub(super) fn request(self, course: &Course) -> String {
        let step = match self {
            Self::Pattern => return "yxsoosorvstep1\n".to_owned(),
            Self::FirstSwap => "2".to_owned(),
            Self::FourthMove => "3".to_owned(),
            Self::SecondSwap { count } => format!("4 {count}"),
            Self::Offers { count } => format!("5 {count}"),
            Self::Keep => "6".to_owned(),
        };
        let points = [course.game().moves(), course.offers()].concat();
        spell_listing(&format!("yxsoosorvstep{step}"), &points, "done")
    }

    /// Adds what a line says to `actions`, and tells whether they are now complete.
    pub(super) fn read(self, line: &str, actions: &mut Vec<Action>) -> Result<bool, AnswerError> {
        let upper = line.to_ascii_uppercase();
        let Some(text) = upper.strip_prefix(PREFIX) else { return Ok(false) };
        let (word, rest) = split_word(text.trim_start());
        let unexpected = || AnswerError::line(text, self.expected());
        let point = || parse_numbers(rest).ok_or_else(unexpected).and_then(|[x, y]| point_at(x, y));
        match (self, word.as_str(), rest) {
            (Self::Pattern, _, _) if word == format!("MOVE{}", actions.len() + 1) => {
                actions.push(Action::Place { point: point()? });
                return Ok(actions.len() == 3);
            }
            (Self::FirstSwap, "SWAP1", "YES") | (Self::SecondSwap { .. }, "SWAP2", "YES") => {
                actions.push(Action::Swap);
            }
            (Self::FirstSwap, "SWAP1", "NO") | (Self::SecondSwap { .. }, "SWAP2", "NO") => {
                actions.push(Action::Stay);
            }
            (Self::FourthMove, "MOVE4", _) => {
                let [x, y, count] = parse_numbers(rest).ok_or_else(unexpected)?;
                let count = u8::try_from(count).map_err(|_| unexpected())?;
                actions.extend([Action::Place { point: point_at(x, y)? }, Action::Count { count }]);
            }
            (Self::Offers { .. }, "MOVE5", "REFRESH") => return Ok(false),
            (Self::Offers { count }, "MOVE5", "DONE") if actions.len() == usize::from(count) => {}
            (Self::Offers { count }, "MOVE5", _) if actions.len() < count.into() => {
                actions.push(Action::Offer { point: point()? });
                return Ok(false);
            }
            (Self::Keep, "MOVE5C", _) => actions.push(Action::Keep { point: point()? }),
            _ => return Err(unexpected()),
        }
        Ok(true)
    }

    fn expected(self) -> &'static str {
        match self {
            Self::Pattern => "MOVE1, MOVE2 and MOVE3",
            Self::FirstSwap => "SWAP1 YES or NO",
            Self::FourthMove => "MOVE4, a point and a count",
            Self::SecondSwap { .. } => "SWAP2 YES or NO",
            Self::Offers { .. } => "one MOVE5 for each offer, then MOVE5 DONE",
            Self::Keep => "MOVE5C and a point",
        }
    }
}
