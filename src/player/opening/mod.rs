//! The decisions of an opening, under any rule. It asks the [`Course`] what may happen next.

mod appraiser;
mod candidates;

use fastrand::Rng;

use super::effort::Effort;
use super::ladder::{self, LOWEST_RUNG_NODES, Trial};
use super::levels::Level;
use crate::eval::Score;
use crate::game::{Point, Side};
use crate::round::{Action, Course, Decision, Detour, Prompt, Zone};
use crate::search::{Handle, Limits, Line, Report, Searcher};
use appraiser::{Appraiser, EVEN, after, chance_of, fairest_count};

/// The opening decides more than any one move, so it may take this many moves' time.
const PACES: u32 = 2;
/// Chances this near to even are all as good, and chance picks among them. So games differ.
const AS_GOOD_AS_EVEN: f64 = 0.015;
/// The part of the limits that goes to the first half of a decision that has two.
const FIRST_HALF: f64 = 0.6;
/// Judging a fourth move takes a line for each fifth move that may be offered.
const LOWEST_RUNG_NODES_WITH_OFFERS: u64 = 3 * LOWEST_RUNG_NODES;
/// How many of the best moves are compared where a rule only restricts a stone.
const VARIED_LINES: usize = 3;

pub struct Choice {
    /// All for the prompt's seat. Stones that it lays in a row come together, with any count that it
    /// then names. So do the offers.
    pub actions: Vec<Action>,
    /// The chance that the seat gives itself, as a score. The line is the stones or offers chosen, or
    /// after a swap decision the play that is expected. There is none if nothing was searched.
    pub report: Report,
}

/// Answers the prompt of a course that is in its opening.
pub fn decide(
    searcher: &mut Searcher,
    course: &Course,
    level: Level,
    limits: Limits,
    handle: &Handle,
    rng: &mut Rng,
) -> Choice {
    let prompt = course.prompt().expect("the game goes on");
    if let [only] = course.legal_actions()[..]
        && after(course, &[only]).prompt().is_none_or(|next| next.seat != prompt.seat || !next.in_opening)
    {
        return Choice { actions: vec![only], report: Report::default() };
    }
    let (most_nodes, misjudgement) = level.opening_skill();
    let limits = Limits {
        time: limits.time.into_iter().chain(limits.pace.map(|pace| pace.saturating_mul(PACES))).min(),
        nodes: limits.nodes.into_iter().chain(most_nodes).min(),
        ..limits
    };
    let effort = &mut Effort::new(searcher, limits, handle, course.stone_limit());
    let mut decider = Decider { appraiser: Appraiser::new(misjudgement, rng.fork()), rng, course, prompt };
    let Choice { actions, report } = match prompt.decision {
        Decision::Place { zone, .. } if !course.has_swap_ahead() && !course.has_offers_ahead() => {
            decider.play_in(effort, zone)
        }
        Decision::Place { .. } => decider.lay_and_count(effort),
        Decision::Swap { detour } => decider.swap(effort, detour),
        Decision::Count { .. } => decider.count(effort, course),
        Decision::Offer { count } => decider.offer(effort, count),
        Decision::Keep => decider.keep(effort),
    };
    Choice { actions, report: effort.with_totals(report) }
}

/// The win chance of whoever holds black, with the rest of the opening rule played well. If a swap is
/// to be decided, it is the chance with the colours left as they are.
pub fn black_chance(searcher: &mut Searcher, course: &Course, limits: Limits, handle: &Handle) -> f64 {
    let mut appraiser = Appraiser::new(0.0, Rng::with_seed(0));
    let is_swap = course.prompt().is_some_and(|prompt| matches!(prompt.decision, Decision::Swap { .. }));
    let course = after(course, if is_swap { &[Action::Stay] } else { &[] });
    let mut effort = Effort::new(searcher, limits, handle, course.stone_limit());
    effort.deepen(|effort, nodes| appraiser.black_chance(effort, &course, nodes))
}

struct Decider<'a> {
    appraiser: Appraiser,
    rng: &'a mut Rng,
    course: &'a Course,
    prompt: Prompt,
}

impl Decider<'_> {
    /// One of the best moves in a zone.
    fn play_in(&mut self, effort: &mut Effort, zone: Zone) -> Choice {
        let position = self.course.position();
        let excluded = appraiser::outside(position, zone);
        let mut moves = effort.deepen(|effort, nodes| {
            self.appraiser.best_moves(effort, position, &excluded, VARIED_LINES, nodes)
        });
        let good_enough = moves[0].1 - AS_GOOD_AS_EVEN;
        moves.retain(|&(_, chance)| chance >= good_enough);
        let (point, chance) = moves[self.rng.usize(..moves.len())];
        self.choice(vec![Action::Place { point }], chance)
    }

    fn lay_and_count(&mut self, effort: &mut Effort) -> Choice {
        if !candidates::count_follows(self.course) {
            return self.lay(effort, self.course).0;
        }
        let (mut choice, _) = effort.within(FIRST_HALF, |effort| self.lay(effort, self.course));
        let count = self.count(effort, &after(self.course, &choice.actions));
        choice.actions.extend(count.actions);
        choice
    }

    /// The stones that leave the seat best off, and its chance then. Before a swap, that means even.
    fn lay(&mut self, effort: &mut Effort, course: &Course) -> (Choice, f64) {
        let candidates = candidates::stones(effort, course, self.rng.fork());
        let best_possible = if course.has_swap_ahead() { EVEN - AS_GOOD_AS_EVEN } else { 1.0 };
        let lowest =
            if course.has_offers_ahead() { LOWEST_RUNG_NODES_WITH_OFFERS } else { LOWEST_RUNG_NODES };
        let assess = |effort: &mut Effort, actions: &Vec<Action>, nodes| {
            let chance =
                self.appraiser.after_laying(effort, &after(course, actions), self.prompt.side, nodes);
            Trial { miss: (best_possible - chance).max(0.0), report: self.report(actions, chance) }
        };
        let winner = ladder::climb(effort, candidates, lowest, assess, |_| {});
        let (actions, trial) = winner.expect("there is room for the opening's stones");
        (Choice { actions, report: trial.report }, best_possible - trial.miss)
    }

    fn swap(&mut self, effort: &mut Effort, detour: Option<Detour>) -> Choice {
        let share = if detour == Some(Detour::TwoStones) { FIRST_HALF } else { 1.0 };
        let (ways, report) = effort.within(share, |effort| {
            effort.deepen(|effort, nodes| {
                let ways = self.appraiser.ways(effort, self.course, nodes);
                (ways, self.report(&[], ways.best()))
            })
        });
        let better_colour = ways.stay.max(1.0 - ways.stay);
        let is_even = better_colour <= EVEN + AS_GOOD_AS_EVEN;
        if ways.ten_offers.is_some_and(|chance| chance > better_colour) {
            return Choice { actions: vec![Action::Detour], report };
        }
        // So small a lead is no reason to walk into an opening that the opponent may have studied.
        if is_even && detour == Some(Detour::TwoStones) && !effort.is_spent() {
            let (mut choice, chance) = self.lay(effort, &after(self.course, &[Action::Detour]));
            // Five stones that favour either side would be a gift.
            if chance >= EVEN - AS_GOOD_AS_EVEN {
                choice.actions.insert(0, Action::Detour);
                return choice;
            }
        }
        let is_last_swap = !after(self.course, &[Action::Stay]).has_swap_ahead();
        let stays = if is_even && !is_last_swap { self.rng.bool() } else { ways.stay >= EVEN };
        Choice { actions: vec![if stays { Action::Stay } else { Action::Swap }], report }
    }

    fn count(&mut self, effort: &mut Effort, course: &Course) -> Choice {
        let chances = effort.deepen(|effort, nodes| self.appraiser.by_count(effort, course, nodes));
        let (count, chance) = fairest_count(&chances);
        self.choice(vec![Action::Count { count }], chance)
    }

    fn offer(&mut self, effort: &mut Effort, count: u8) -> Choice {
        let offers = effort.deepen(|effort, nodes| self.appraiser.offers(effort, self.course, count, nodes));
        let actions = offers.iter().map(|&(point, _)| Action::Offer { point }).collect();
        self.choice(actions, offers.last().map_or(EVEN, |&(_, chance)| chance))
    }

    fn keep(&mut self, effort: &mut Effort) -> Choice {
        // The unlikeliest offers first, in case the limits end before all are tried.
        let position = self.course.position();
        let others: Vec<_> =
            position.size().points().filter(|at| !self.course.offers().contains(at)).collect();
        let offers =
            effort.rank_moves(position, &others).into_iter().rev().map(|point| Action::Keep { point });
        let assess = |effort: &mut Effort, &keep: &Action, nodes| {
            let black = self.appraiser.black_chance(effort, &after(self.course, &[keep]), nodes);
            Trial { miss: black, report: self.report(&[keep], chance_of(Side::White, black)) }
        };
        let winner = ladder::climb(effort, offers, LOWEST_RUNG_NODES, assess, |_| {});
        let (keep, trial) = winner.expect("there is an offer");
        Choice { actions: vec![keep], report: trial.report }
    }

    fn choice(&self, actions: Vec<Action>, chance: f64) -> Choice {
        Choice { report: self.report(&actions, chance), actions }
    }

    /// The appraiser's last search, told as a report on these actions.
    fn report(&self, actions: &[Action], chance: f64) -> Report {
        let last = self.appraiser.last_report();
        let Some(expected) = last.lines.first() else { return Report::default() };
        let points: Vec<Point> = actions.iter().filter_map(|action| action.point()).collect();
        let moves = if points.is_empty() { expected.moves.clone() } else { points };
        let logit = (chance / (1.0 - chance)).ln();
        let score = Score::estimate((logit * f64::from(Score::PER_LOGIT)).round() as i32);
        Report { lines: vec![Line { score, moves }], ..last.clone() }
    }
}
