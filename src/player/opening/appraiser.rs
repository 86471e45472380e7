//! What an unfinished opening is worth, given the swaps and offers that remain.
//!
//! Two facts spare it a search of every choice. White keeps the worst offer, so N offers are worth
//! black's Nth best move. And a player can always give an advantage away, so whoever moves before a
//! swap gets an even game if they could have had a better one, and otherwise the best they can find.

use fastrand::Rng;

use crate::game::{Point, Position, Side};
use crate::player::effort::Effort;
use crate::round::{Action, Course, Decision, Detour, Zone};
use crate::search::Report;

pub const EVEN: f64 = 0.5;
/// Roughly how far a searched chance is from the truth.
const DOUBT: f64 = 0.03;
/// How many fourth moves are tried when looking ahead to the offers.
const FOURTH_MOVES: usize = 3;
/// Larger counts would spread a search too thin.
const MOST_OFFERS_ASKED: u8 = 8;
/// A player who misjudges compares this many more moves than it needs, and so may pick a poor one.
const SPARE_LINES: usize = 5;

/// A copy of a course after some legal actions.
pub fn after(course: &Course, actions: &[Action]) -> Course {
    let mut course = course.clone();
    for &action in actions {
        course.apply(action).expect("only legal actions are tried");
    }
    course
}

/// Turns black's chance into a side's, or a side's into black's.
pub fn chance_of(side: Side, chance: f64) -> f64 {
    if side == Side::Black { chance } else { 1.0 - chance }
}

pub fn outside(position: &Position, zone: Zone) -> Vec<Point> {
    position.size().points().filter(|&point| !zone.contains(position.size(), point)).collect()
}

/// The count whose chance is nearest to even, and what the seat that names it is then left with.
pub fn fairest_count(black_chances: &[f64]) -> (u8, f64) {
    let left_with = black_chances.iter().map(|&chance| chance.min(1.0 - chance));
    (1..).zip(left_with).max_by(|a, b| a.1.total_cmp(&b.1)).expect("there is a count")
}

/// The lesser of two chances, and a little less where they are too close to tell apart.
fn at_most(limit: f64, chance: f64) -> f64 {
    limit.min(chance) - DOUBT * (-(limit - chance).abs() / DOUBT).exp().ln_1p()
}

/// The chances of a seat that decides a swap. Swapping is worth the rest of `stay`.
#[derive(Clone, Copy)]
pub struct Ways {
    pub stay: f64,
    pub ten_offers: Option<f64>,
}

impl Ways {
    pub fn best(self) -> f64 {
        self.or_ten_offers(self.stay.max(1.0 - self.stay))
    }

    fn or_ten_offers(self, chance: f64) -> f64 {
        self.ten_offers.map_or(chance, |offers| 1.0 - at_most(1.0 - chance, 1.0 - offers).max(0.0))
    }
}

pub struct Appraiser {
    /// Each searched chance is off by up to this much, as a weak player's is.
    misjudgement: f64,
    rng: Rng,
    last_report: Report,
}

impl Appraiser {
    pub fn new(misjudgement: f64, rng: Rng) -> Self {
        Self { misjudgement, rng, last_report: Report::default() }
    }

    pub fn last_report(&self) -> &Report {
        &self.last_report
    }

    /// The chance of the side that has just laid stones, and may now have to name a count.
    pub fn after_laying(&mut self, effort: &mut Effort, course: &Course, side: Side, nodes: u64) -> f64 {
        match course.prompt().map(|prompt| prompt.decision) {
            Some(Decision::Swap { .. }) => 1.0 - self.ways(effort, course, nodes).best(),
            Some(Decision::Count { .. }) => fairest_count(&self.by_count(effort, course, nodes)).1,
            _ => chance_of(side, self.black_chance(effort, course, nodes)),
        }
    }

    /// For a course in which a swap is to be decided.
    pub fn ways(&mut self, effort: &mut Effort, course: &Course, nodes: u64) -> Ways {
        let prompt = course.prompt().expect("a swap is to be decided");
        let may_offer = prompt.decision == Decision::Swap { detour: Some(Detour::TenOffers) };
        // One line takes far fewer nodes than ten.
        let for_staying = if may_offer { nodes / 4 } else { nodes };
        let ten_offers = may_offer
            .then(|| self.black_chance(effort, &after(course, &[Action::Detour]), nodes - for_staying));
        let stay = self.black_chance(effort, &after(course, &[Action::Stay]), for_staying);
        Ways { stay: chance_of(prompt.side, stay), ten_offers }
    }

    /// The chance of whoever holds black, if every seat is still free to level the game before a swap.
    pub fn black_chance(&mut self, effort: &mut Effort, course: &Course, nodes: u64) -> f64 {
        let position = course.position();
        let Some(prompt) = course.prompt() else {
            let winner = course.ending().and_then(|ending| ending.winner);
            return winner.map_or(EVEN, |seat| f64::from(course.side_of(seat) == Side::Black));
        };
        let own_chance = match prompt.decision {
            // Too much is still to be chosen.
            _ if prompt.move_number <= 3 && course.has_swap_ahead() => EVEN,
            Decision::Place { zone, .. } if course.has_offers_ahead() => {
                let mut best = 0.0_f64;
                for next in likely_sequels(effort, course, zone) {
                    let black = self.black_chance(effort, &next, nodes / FOURTH_MOVES as u64);
                    best = best.max(chance_of(prompt.side, black));
                }
                best
            }
            Decision::Place { stone, zone } => {
                let best = self.best_moves(effort, position, &outside(position, zone), 1, nodes);
                // With only fouls left, the mover is lost.
                let mover = best.first().map_or(0.0, |&(_, chance)| chance);
                let own = if stone == prompt.side { mover } else { 1.0 - mover };
                if course.has_swap_ahead() { at_most(EVEN, own).max(0.0) } else { own }
            }
            Decision::Swap { .. } => {
                let ways = self.ways(effort, course, nodes);
                ways.or_ten_offers(1.0 - at_most(EVEN, 1.0 - ways.stay).max(0.0))
            }
            Decision::Count { most } => {
                let count = if prompt.side == Side::Black { 1 } else { most.min(MOST_OFFERS_ASKED) };
                return self.black_chance(effort, &after(course, &[Action::Count { count }]), nodes);
            }
            Decision::Offer { count } => {
                let worst_made = self.worst_offer(effort, course, nodes / 2);
                let nodes = if course.offers().is_empty() { nodes } else { nodes / 2 };
                let offers = self.offers(effort, course, count, nodes);
                offers.last().map_or(EVEN, |&(_, chance)| chance).min(worst_made)
            }
            Decision::Keep => 1.0 - self.worst_offer(effort, course, nodes),
        };
        chance_of(prompt.side, own_chance)
    }

    /// For a course in which a count is to be named: black's chance with 1 offer, with 2, and so on.
    pub fn by_count(&mut self, effort: &mut Effort, course: &Course, nodes: u64) -> Vec<f64> {
        let Some(Decision::Count { most }) = course.prompt().map(|prompt| prompt.decision) else {
            unreachable!("a count is to be named")
        };
        let count = most.min(MOST_OFFERS_ASKED);
        let course = after(course, &[Action::Count { count }, Action::Stay]);
        let before_offers = match course.prompt().map(|prompt| prompt.decision) {
            Some(Decision::Place { zone, .. }) => likely_sequels(effort, &course, zone),
            _ => vec![course],
        };
        // If the fourth move is still to come, white picks the one that suits the count.
        let mut chances = vec![1.0_f64; count.into()];
        for course in &before_offers {
            let offers = self.offers(effort, course, count, nodes / before_offers.len() as u64);
            for (least, (_, chance)) in chances.iter_mut().zip(offers) {
                *least = least.min(chance);
            }
        }
        chances
    }

    /// The best distinct fifth moves that bring the offers up to `count`, best first.
    pub fn offers(
        &mut self,
        effort: &mut Effort,
        course: &Course,
        count: u8,
        nodes: u64,
    ) -> Vec<(Point, f64)> {
        let (position, made) = (course.position(), course.offers());
        // Of moves that make the same shape, the one nearest the centre has the most room.
        let order = |point: Point| (point.distance(position.size().centre()), point);
        let mut excluded = made.to_vec();
        for (point, mirrors) in position.grid.all_shape_mirrors() {
            if mirrors.iter().any(|&mirror| made.contains(&mirror) || order(mirror) < order(point)) {
                excluded.push(point);
            }
        }
        self.best_moves(effort, position, &excluded, usize::from(count) - made.len(), nodes)
    }

    /// Black's chance after the worst of the offers made so far: 1 if there is none.
    fn worst_offer(&mut self, effort: &mut Effort, course: &Course, nodes: u64) -> f64 {
        let mut worst = 1.0_f64;
        for &offer in course.offers() {
            let mut position = course.position().clone();
            position.place(offer);
            let reply = self.best_moves(effort, &position, &[], 1, nodes / course.offers().len() as u64);
            worst = worst.min(reply.first().map_or(EVEN, |&(_, white)| 1.0 - white));
        }
        worst
    }

    /// The mover's best moves and their chances, best first.
    pub fn best_moves(
        &mut self,
        effort: &mut Effort,
        position: &Position,
        excluded: &[Point],
        count: usize,
        nodes: u64,
    ) -> Vec<(Point, f64)> {
        let spare = if self.misjudgement > 0.0 && count > 1 { SPARE_LINES } else { 0 };
        self.last_report = effort.search(position, excluded, count + spare, nodes);
        let mut moves = Vec::new();
        for line in &self.last_report.lines {
            let error = self.misjudgement * (2.0 * self.rng.f64() - 1.0);
            moves.push((line.moves[0], (line.score.win_chance() + error).clamp(0.0, 1.0)));
        }
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        moves.truncate(count);
        moves
    }
}

/// The course after each of the mover's likeliest distinct moves.
fn likely_sequels(effort: &mut Effort, course: &Course, zone: Zone) -> Vec<Course> {
    let position = course.position();
    let mut excluded = outside(position, zone);
    let mut sequels = Vec::new();
    while sequels.len() < FOURTH_MOVES
        && let Some(point) = effort.search(position, &excluded, 1, 0).best_move()
    {
        sequels.push(after(course, &[Action::Place { point }]));
        excluded.push(point);
        excluded.extend(position.grid.mirrors(point));
    }
    sequels
}
