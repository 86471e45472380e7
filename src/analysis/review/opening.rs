//! Finds out from a record which moves its opening rule governed, and what the players decided.

use crate::game::{Point, Side};
use crate::record::{Choice, GameRecord, NodeId};
use crate::round::{Action, Course, Decision, Detour, OpeningRule, Prompt, Terms};

/// No opening rule governs more moves than this.
const LONGEST_OPENING: usize = 5;

#[derive(Default)]
pub(super) struct Opening {
    /// How many moves were set, or laid under the rule.
    pub length: usize,
    pub decisions: Vec<Decided>,
}

/// A swap, a set of offers or a kept offer.
pub(super) struct Decided {
    /// As it stood before the decision.
    pub course: Course,
    pub actions: Vec<Action>,
    /// The colour with which the deciding player went on to play.
    pub player: Side,
}

impl Opening {
    pub fn of(record: &GameRecord) -> Self {
        let story = Story::of(record);
        let named = record.info.opening_rule.as_deref();
        let mut opening = match named.and_then(rule_named) {
            Some(rule) => story.replay(record, rule),
            None if named.is_none() && story.choices.is_empty() => Self::default(),
            None => Self { length: LONGEST_OPENING, decisions: Vec::new() },
        };
        opening.length = opening.length.max(record.set_opening_length());
        opening
    }
}

/// Files spell the rules in many ways, such as `Soosyrv-8` and `Gomoku - Swap 2`.
fn rule_named(name: &str) -> Option<OpeningRule> {
    let letters = |name: &str| name.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
    let name = letters(name).replace("gomoku", "").replace("renju", "").replace("soosyrv", "soosorv");
    OpeningRule::ALL.into_iter().find(|rule| letters(rule.name()) == name)
}

/// What a record tells of its opening. Many tell only the moves.
struct Story {
    moves: Vec<Option<Point>>,
    /// Each with the number of moves before it.
    choices: Vec<(usize, Choice)>,
}

impl Story {
    fn of(record: &GameRecord) -> Self {
        let mut story = Self { moves: Vec::new(), choices: Vec::new() };
        for node in record.tree.line_from(NodeId::ROOT) {
            story.moves.extend(record.tree.played(node).map(|played| played.point));
            let after = story.moves.len();
            story
                .choices
                .extend(record.tree.notes(node).choices.iter().map(|choice| (after, choice.clone())));
        }
        story
    }

    fn replay(&self, record: &GameRecord, opening_rule: OpeningRule) -> Opening {
        let terms = Terms { opening_rule, ..Terms::new(record.rule.unwrap_or_default(), record.size) };
        let unknown = Opening { length: LONGEST_OPENING, decisions: Vec::new() };
        let Ok(mut course) = Course::new(&terms) else { return unknown };
        let (mut steps, mut are_swaps_known) = (Vec::new(), true);
        while let Some(prompt) = course.prompt().filter(|prompt| prompt.in_opening) {
            let told = self.answer(prompt);
            let actions = match (&told, prompt.decision) {
                (Some(actions), _) => actions.clone(),
                (None, Decision::Swap { detour: Some(Detour::TwoStones) }) => vec![Action::Detour],
                (None, Decision::Swap { .. }) => vec![Action::Stay],
                (None, _) => Vec::new(),
            };
            let before = course.clone();
            let is_legal = !actions.is_empty() && actions.iter().all(|&action| course.apply(action).is_ok());
            // No swap follows the offers.
            are_swaps_known &= (is_legal && told.is_some())
                || matches!(prompt.decision, Decision::Offer { .. })
                || (told.is_none() && matches!(prompt.decision, Decision::Place { .. } | Decision::Keep));
            if !is_legal {
                break;
            }
            steps.push((prompt, before, actions));
        }
        let mut decisions = Vec::new();
        for (prompt, before, actions) in steps {
            // Who swapped can be told only if every swap is known.
            let is_judged = match prompt.decision {
                Decision::Swap { .. } => are_swaps_known,
                Decision::Offer { .. } | Decision::Keep => true,
                Decision::Place { .. } | Decision::Count { .. } => false,
            };
            if is_judged {
                decisions.push(Decided { course: before, actions, player: course.side_of(prompt.seat) });
            }
        }
        let is_over = course.prompt().is_none_or(|prompt| !prompt.in_opening);
        let length = match opening_rule {
            OpeningRule::Centre => 1,
            _ if is_over => course.plies().len(),
            _ => LONGEST_OPENING,
        };
        Opening { length, decisions }
    }

    /// `None` where the record is silent.
    fn answer(&self, prompt: Prompt) -> Option<Vec<Action>> {
        let made = prompt.move_number - 1;
        let next_point = || *self.moves.get(made)?;
        let action = match prompt.decision {
            Decision::Place { .. } => Action::Place { point: next_point()? },
            Decision::Keep => Action::Keep { point: next_point()? },
            Decision::Offer { .. } => {
                return Some(self.offers()?.iter().map(|&point| Action::Offer { point }).collect());
            }
            Decision::Count { .. } => Action::Count { count: self.count()? },
            Decision::Swap { detour: Some(Detour::TenOffers) }
                if self.offers().is_some_and(|o| o.len() > 1) =>
            {
                Action::Detour
            }
            Decision::Swap { detour: Some(Detour::TwoStones) }
                if self.swap(made + 2, prompt.side).is_some() =>
            {
                Action::Detour
            }
            Decision::Swap { .. } => self.swap(made, prompt.side)?,
        };
        Some(vec![action])
    }

    /// What the player who held `side` did after this many moves.
    fn swap(&self, after: usize, side: Side) -> Option<Action> {
        self.choices.iter().filter(|choice| choice.0 == after).find_map(|(_, choice)| match *choice {
            Choice::Swap => Some(Action::Swap),
            Choice::Stay => Some(Action::Stay),
            Choice::Detour => Some(Action::Detour),
            Choice::Take(taken) => Some(if taken == side { Action::Stay } else { Action::Swap }),
            _ => None,
        })
    }

    fn count(&self) -> Option<u8> {
        let named = self.choices.iter().find_map(|(_, choice)| match *choice {
            Choice::Count(count) => Some(count),
            _ => None,
        });
        named.or_else(|| self.offers()?.len().try_into().ok())
    }

    fn offers(&self) -> Option<&[Point]> {
        self.choices.iter().find_map(|(_, choice)| match choice {
            Choice::Offers(points) => Some(&points[..]),
            _ => None,
        })
    }
}
