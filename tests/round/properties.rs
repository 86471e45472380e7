//! Seeded random actions at random times.

use std::collections::HashSet;
use std::time::Duration;

use fastrand::Rng;
use fivefold::game::{Point, Rule, Size};
use fivefold::round::{
    Action, BySeat, Deed, Ending, Event, Fouls, OpeningRule, Play, Proposal, Reason, Round, Ruling, Seat,
    Terms, TimeControl,
};

use crate::support::ms;

fn random_terms(rng: &mut Rng) -> Terms {
    let opening_rule = rng.choice(OpeningRule::ALL).unwrap();
    let size = Size::square(opening_rule.least_side().into()).unwrap();
    let clocks = BySeat::from_fn(|_| TimeControl {
        per_move: rng.bool().then(|| ms(rng.u64(300..2000))),
        per_game: rng.bool().then(|| ms(rng.u64(..20_000))),
        increment: ms(rng.u64(..3) * 100),
        tolerance: ms(rng.u64(..2) * 50),
    });
    let untimed_turns = rng.u32(..3);
    if rng.u32(..8) == 0 {
        // A late start, so that passes and endings on the board are reached.
        let mut play = Play::new(&Terms::reversi()).unwrap();
        while play.plies().len() < 50
            && let Some(action) = rng.choice(play.legal_actions())
        {
            play.apply(action).unwrap();
        }
        let fixed_opening = play.plies().iter().filter_map(|ply| ply.point).collect();
        return Terms { fixed_opening, passes: rng.bool(), clocks, untimed_turns, ..Terms::reversi() };
    }
    Terms {
        opening_rule,
        stone_limit: rng.bool().then(|| rng.usize(..60)),
        passes: rng.bool(),
        fouls: if rng.bool() { Fouls::Lose } else { Fouls::Refused },
        clocks,
        untimed_turns,
        ..Terms::new(rng.choice(Rule::ALL).unwrap(), size)
    }
}

fn random_deed(round: &Round, rng: &mut Rng) -> Deed {
    let seat = rng.choice(Seat::BOTH).unwrap();
    let anywhere = Point::new(rng.i64(0..10), rng.i64(0..10)).unwrap();
    let offers = if let Play::Gomoku(course) = round.play() { course.offers() } else { &[] };
    let point = rng.choice(offers).copied().filter(|_| rng.bool()).unwrap_or(anywhere);
    let action = match (rng.u32(..400), round.prompt()) {
        (0, _) => Action::Resign,
        (1, _) => {
            return Deed::Ruling { ruling: Ruling::End { ending: Ending::lost_by(seat, Reason::Crash) } };
        }
        (2..50, _) => {
            let rulings = [Ruling::Flag, Ruling::Pause, Ruling::Resume, Ruling::Resume, Ruling::Resume];
            return Deed::Ruling { ruling: rng.choice(rulings).unwrap() };
        }
        (50..55, _) => Action::Propose { proposal: Proposal::Draw },
        (55..80, _) => Action::Propose { proposal: Proposal::TakeBack },
        (80..120, _) => Action::Accept,
        (200.., Some(prompt)) => {
            return Deed::Action {
                seat: prompt.seat,
                action: rng.choice(round.play().legal_actions()).unwrap(),
            };
        }
        _ => rng
            .choice([
                Action::Place { point },
                Action::Offer { point },
                Action::Withdraw { point },
                Action::Keep { point },
                Action::Count { count: point.x() },
                Action::Pass,
                Action::Swap,
                Action::Stay,
                Action::Detour,
                Action::Decline,
            ])
            .unwrap(),
    };
    Deed::Action { seat, action }
}

/// The clocks, kept apart from the round's: what each seat has used, and how many turns it has ended.
#[derive(Default)]
struct Ledger {
    used: BySeat<Duration>,
    turns: BySeat<u32>,
    is_paused: bool,
}

impl Ledger {
    fn check(&mut self, before: &Round, event: Event, after: &Round) {
        let seat = before.prompt().unwrap().seat;
        let turns = self.turns.first + self.turns.second;
        let is_running = before.clock(seat, event.at).running;
        if before.terms().untimed_turns == 0 || self.is_paused || turns < before.terms().untimed_turns {
            assert_eq!(is_running, !self.is_paused && turns >= before.terms().untimed_turns);
        }
        if is_running {
            self.used[seat] += event.at - before.time();
        }
        match event.deed {
            Deed::Ruling { ruling: Ruling::Pause } => self.is_paused = true,
            Deed::Ruling { ruling: Ruling::Resume } => self.is_paused = false,
            _ => {}
        }
        let is_decision = after.history().len() > before.history().len();
        self.turns[seat] += u32::from(is_decision && after.prompt().is_some_and(|next| next.seat != seat));
        for seat in Seat::BOTH {
            let (control, clock) = (after.terms().clocks[seat], after.clock(seat, event.at));
            assert_eq!(clock.used, self.used[seat]);
            let Some(time) = control.per_game else { continue };
            let given = time + control.increment * self.turns[seat];
            assert!(clock.left.unwrap() <= given.saturating_sub(self.used[seat]));
            assert!(clock.left.unwrap() >= time.saturating_sub(self.used[seat]));
            assert!(!is_decision || self.used[seat] <= given + control.tolerance);
        }
    }
}

#[test]
fn refusals_change_nothing_clocks_gain_nothing_the_end_is_final_and_events_rebuild_it() {
    let mut reasons = HashSet::new();
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let terms = random_terms(rng);
        let (mut round, mut ledger) = (Round::new(terms.clone()).unwrap(), Ledger::default());
        let (mut events, mut tries_after_the_end) = (Vec::new(), 0);
        while tries_after_the_end < 20 {
            // Now and then the time runs backwards, or leaps.
            let step = Duration::from_nanos(rng.u64(..200_000_000)) * if rng.u32(..40) == 0 { 30 } else { 1 };
            let now = (round.time() + step).saturating_sub(ms(10));
            let before = round.clone();
            let result = match random_deed(&round, rng) {
                Deed::Action { seat, action } => round.act(seat, action, now),
                Deed::Ruling { ruling } => round.rule(ruling, now),
            };
            match result {
                Ok(event) => {
                    assert_eq!(before.ending(), None, "seed {seed}");
                    ledger.check(&before, event, &round);
                    events.push(event);
                }
                Err(_) => assert_eq!(round, before, "seed {seed}"),
            }
            assert_eq!(round.prompt().is_none(), round.ending().is_some());
            tries_after_the_end += usize::from(round.ending().is_some());
        }
        let stored = serde_json::to_string(&(terms, events)).unwrap();
        let (terms, events): (Terms, Vec<Event>) = serde_json::from_str(&stored).unwrap();
        assert_eq!(Round::replay(terms, &events).as_ref(), Ok(&round), "seed {seed}");
        reasons.insert(round.ending().unwrap().reason);
    }
    use Reason::*;
    assert!(
        reasons.is_superset(&[Five, Discs, Length, Passes, Agreement, Resignation, Time, Crash].into()),
        "{reasons:?}"
    );
}
