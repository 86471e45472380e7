//! Play on the board in gomoku and renju, through the opening rule and beyond. It knows nothing of time.

use serde::Serialize;

use super::action::Action;
use super::ending::{Ending, Reason};
use super::opening::{OpeningRule, Step};
use super::prompt::{Decision, Detour, Prompt, Zone};
use super::refusal::Refusal;
use super::seat::Seat;
use super::terms::{Fouls, Terms, TermsError};
use crate::game::{Game, Point, Position, Side};

/// A move after the set-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(ts_rs::TS))]
pub struct Ply {
    pub side: Side,
    /// `None` for a pass.
    pub point: Option<Point>,
}

/// To look ahead, clone it and [`Course::apply`] actions to the copy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Course {
    opening_rule: OpeningRule,
    stone_limit: Option<usize>,
    passes: bool,
    fouls: Fouls,
    game: Game,
    setup_stones: usize,
    plies: Vec<Ply>,
    /// What remains of the opening rule.
    steps: &'static [Step],
    black: Seat,
    count: Option<u8>,
    offers: Vec<Point>,
}

impl Course {
    pub fn new(terms: &Terms) -> Result<Self, TermsError> {
        let Terms { rule, size, opening_rule, stone_limit, passes, fouls, .. } = *terms;
        if size.width().min(size.height()) < opening_rule.least_side() {
            return Err(TermsError::BoardTooSmall(opening_rule));
        }
        let empty = Position::empty(rule, size);
        let start = terms.setup.as_ref().map_or(Ok(empty.clone()), |setup| setup.position(rule, size))?;
        if opening_rule != OpeningRule::Free && (start != empty || !terms.fixed_opening.is_empty()) {
            return Err(TermsError::BoardNotEmpty(opening_rule));
        }
        let sides = [start.to_move, !start.to_move].into_iter().cycle();
        let plies = sides.zip(&terms.fixed_opening).map(|(side, &point)| Ply { side, point: Some(point) });
        let setup_stones = start.grid.stone_count();
        let mut game = Game::from_position(start);
        game.play_all(&terms.fixed_opening)?;
        Ok(Self {
            opening_rule,
            stone_limit,
            passes,
            fouls,
            game,
            setup_stones,
            plies: plies.collect(),
            steps: opening_rule.steps(),
            black: Seat::First,
            count: None,
            offers: Vec::new(),
        })
    }

    pub fn opening_rule(&self) -> OpeningRule {
        self.opening_rule
    }

    pub fn stone_limit(&self) -> Option<usize> {
        self.stone_limit
    }

    /// Its moves are the stones alone; [`Self::plies`] has the passes too.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// Every move after the set-up, the fixed opening included.
    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// The seat that holds a colour now.
    pub fn seat_of(&self, side: Side) -> Seat {
        if side == Side::Black { self.black } else { !self.black }
    }

    pub fn side_of(&self, seat: Seat) -> Side {
        if seat == self.black { Side::Black } else { Side::White }
    }

    /// How many fifth moves were asked for, once a seat has said so.
    pub fn count(&self) -> Option<u8> {
        self.count
    }

    /// The fifth moves offered so far. They stay listed after one is kept.
    pub fn offers(&self) -> &[Point] {
        &self.offers
    }

    /// Whether the opening rule has a swap to be decided, now or later.
    pub fn has_swap_ahead(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, Step::Swap { .. }))
    }

    /// Whether fifth moves are being offered, or may be.
    pub fn has_offers_ahead(&self) -> bool {
        self.steps.iter().any(|step| {
            matches!(step, Step::Offers(_) | Step::Swap { detour: Some((Detour::TenOffers, _)), .. })
        })
    }

    /// How play has ended the game, if it has.
    pub fn ending(&self) -> Option<Ending> {
        let stones = self.setup_stones + self.game.moves().len();
        if let Some(outcome) = self.game.outcome() {
            Some(Ending { winner: outcome.winner().map(|side| self.seat_of(side)), reason: outcome.into() })
        } else if matches!(self.plies[..], [.., Ply { point: None, .. }, Ply { point: None, .. }]) {
            Some(Ending::drawn(Reason::Passes))
        } else if self.steps.is_empty() && self.stone_limit.is_some_and(|limit| stones >= limit) {
            Some(Ending::drawn(Reason::Length))
        } else {
            None
        }
    }

    /// `None` once play has ended the game.
    pub fn prompt(&self) -> Option<Prompt> {
        if self.ending().is_some() {
            return None;
        }
        let stone = self.position().to_move;
        let (side, decision) = match self.steps.first() {
            None => (stone, Decision::Place { stone, zone: Zone::Anywhere }),
            Some(&Step::Stone { by, zone }) => (by, Decision::Place { stone, zone }),
            Some(&Step::Swap { by, detour }) => (by, Decision::Swap { detour: detour.map(|(name, _)| name) }),
            Some(&Step::Count { by, most }) => (by, Decision::Count { most }),
            Some(&Step::Offers(fixed)) => {
                let count = fixed.or(self.count).expect("every rule names a count before it needs one");
                (Side::Black, Decision::Offer { count })
            }
            Some(Step::Keep) => (Side::White, Decision::Keep),
        };
        let move_number = self.setup_stones + self.plies.len() + 1;
        let is_a_move = match decision {
            Decision::Place { .. } => true,
            Decision::Offer { .. } => self.offers.is_empty(),
            _ => false,
        };
        Some(Prompt {
            seat: self.seat_of(side),
            side,
            decision,
            move_number,
            may_pass: self.passes && is_a_move && move_number >= self.opening_rule.first_pass(),
            in_opening: !self.steps.is_empty(),
        })
    }

    /// Every answer to the prompt that would be accepted, other than withdrawing an offer.
    pub fn legal_actions(&self) -> Vec<Action> {
        let Some(prompt) = self.prompt() else { return Vec::new() };
        let empty = self.position().grid.empty_points();
        let mut actions: Vec<_> = match prompt.decision {
            Decision::Place { .. } => empty.map(|point| Action::Place { point }).collect(),
            Decision::Swap { .. } => vec![Action::Stay, Action::Swap, Action::Detour],
            Decision::Count { most } => (1..=most).map(|count| Action::Count { count }).collect(),
            Decision::Offer { .. } => empty.map(|point| Action::Offer { point }).collect(),
            Decision::Keep => self.offers.iter().map(|&point| Action::Keep { point }).collect(),
        };
        actions.push(Action::Pass);
        actions.retain(|&action| self.check(prompt, action).is_ok());
        actions
    }

    /// The points that may now be played, offered or kept.
    pub fn open_points(&self) -> Vec<Point> {
        self.legal_actions().into_iter().filter_map(Action::point).collect()
    }

    /// Answers the prompt, for whichever seat it names.
    pub fn apply(&mut self, action: Action) -> Result<(), Refusal> {
        let prompt = self.prompt().ok_or(Refusal::GameOver)?;
        self.check(prompt, action)?;
        let mut next_steps = self.steps.get(1..).unwrap_or_default();
        match action {
            Action::Place { point } | Action::Keep { point } => self.make_move(Some(point)),
            Action::Pass => {
                self.make_move(None);
                if matches!(prompt.decision, Decision::Offer { .. }) {
                    // There is nothing for white to keep.
                    next_steps = &[];
                }
            }
            Action::Swap => self.black = !self.black,
            Action::Detour => {
                if let Some(&Step::Swap { detour: Some((_, steps)), .. }) = self.steps.first() {
                    next_steps = steps;
                }
            }
            Action::Count { count } => self.count = Some(count),
            Action::Offer { point } => {
                self.offers.push(point);
                if matches!(prompt.decision, Decision::Offer { count } if self.offers.len() < count.into()) {
                    next_steps = self.steps;
                }
            }
            Action::Withdraw { point } => {
                self.offers.retain(|&offer| offer != point);
                next_steps = self.steps;
            }
            _ => {}
        }
        self.steps = next_steps;
        Ok(())
    }

    fn make_move(&mut self, point: Option<Point>) {
        self.plies.push(Ply { side: self.position().to_move, point });
        match point {
            Some(point) => self.game.play(point).expect("the point was checked"),
            None => self.game.pass(),
        }
    }

    fn check(&self, prompt: Prompt, action: Action) -> Result<(), Refusal> {
        let require = |holds: bool, refusal| if holds { Ok(()) } else { Err(refusal) };
        match (prompt.decision, action) {
            (_, Action::Pass) => require(prompt.may_pass, Refusal::NoPass),
            (Decision::Place { zone, .. }, Action::Place { point }) => self.check_stone(point, zone),
            (Decision::Swap { .. }, Action::Swap | Action::Stay) => Ok(()),
            (Decision::Swap { detour: Some(_) }, Action::Detour) => Ok(()),
            (Decision::Count { most }, Action::Count { count }) => {
                require((1..=most).contains(&count), Refusal::BadCount { most })
            }
            (Decision::Offer { .. }, Action::Offer { point }) => self.check_offer(point),
            (Decision::Offer { .. }, Action::Withdraw { point })
            | (Decision::Keep, Action::Keep { point }) => {
                require(self.offers.contains(&point), Refusal::NotOffered { point })
            }
            (expected, _) => Err(Refusal::WrongStep { expected }),
        }
    }

    fn check_stone(&self, point: Point, zone: Zone) -> Result<(), Refusal> {
        let (position, size) = (self.position(), self.position().size());
        if !size.contains(point) {
            return Err(Refusal::OffBoard { size });
        } else if position.grid.get(point).is_some() {
            return Err(Refusal::Occupied { point });
        } else if !zone.contains(size, point) {
            return Err(Refusal::OutsideZone { zone });
        }
        if self.fouls == Fouls::Refused
            && let Some(foul) = position.foul(point)
            && position.legal_moves().next().is_some()
        {
            return Err(Refusal::Forbidden { foul });
        }
        Ok(())
    }

    fn check_offer(&self, point: Point) -> Result<(), Refusal> {
        self.check_stone(point, Zone::Anywhere)?;
        if self.offers.contains(&point) {
            return Err(Refusal::AlreadyOffered { point });
        }
        let mirrors = self.position().grid.shape_mirrors(point);
        match self.offers.iter().find(|offer| mirrors.contains(offer)) {
            Some(&offer) => Err(Refusal::Mirrors { point, offer }),
            None => Ok(()),
        }
    }
}
