//! The computer's decisions under the opening rules.

use std::collections::HashSet;

use fastrand::Rng;
use fivefold::game::{CanonicalKey, Rule, Size, parse_moves};
use fivefold::player::opening::{black_chance, decide};
use fivefold::player::{Computer, Level, fallback};
use fivefold::round::OpeningRule::{self, *};
use fivefold::round::{Action, Course, Seat, Terms, gomocup_stone_limit};
use fivefold::search::{Config, Handle, Limits, Searcher};

use crate::nodes;

fn start(opening_rule: OpeningRule, size: Size) -> Course {
    let rule = if opening_rule.suits(Rule::Renju) { Rule::Renju } else { Rule::Standard };
    let stone_limit = gomocup_stone_limit(rule, size);
    Course::new(&Terms { opening_rule, stone_limit, ..Terms::new(rule, size) }).unwrap()
}

/// The course after these stones, with every swap declined and `count` named, up to the next decision.
fn with_stones(rule: OpeningRule, moves: &str, count: u8) -> Course {
    let mut course = start(rule, Size::STANDARD);
    for point in parse_moves(moves).unwrap() {
        while course.apply(Action::Place { point }).is_err() {
            course.apply(Action::Stay).or_else(|_| course.apply(Action::Count { count })).unwrap();
        }
    }
    course
}

fn then(mut course: Course, actions: &[Action]) -> Course {
    let seat = course.prompt().unwrap().seat;
    for &action in actions {
        assert_eq!(course.prompt().unwrap().seat, seat, "{actions:?}");
        course.apply(action).unwrap_or_else(|refusal| panic!("{actions:?}: {refusal}"));
    }
    course
}

fn top(course: &Course, seed: u64) -> Vec<Action> {
    Computer::new(Level::TOP, Rng::with_seed(seed)).act(course, nodes(20_000), &Handle::default())
}

fn searcher() -> Searcher {
    Searcher::new(Config { hash_bytes: 4 << 20, ..Config::default() })
}

fn is_in_opening(course: &Course) -> bool {
    course.prompt().is_some_and(|prompt| prompt.in_opening)
}

/// Random steps in between lead it to every prompt, half-laid patterns and half-made offers too.
#[test]
fn every_level_answers_every_prompt_legally_and_within_its_nodes() {
    let (mut rng, mut searcher, stopped) = (Rng::with_seed(1), searcher(), Handle::default());
    stopped.stop();
    for rule in OpeningRule::ALL {
        for (level, side) in Level::all().zip([15, rule.least_side().into(), 20].into_iter().cycle()) {
            let mut course = start(rule, Size::square(side).unwrap());
            while is_in_opening(&course) {
                for handle in [&Handle::default(), &stopped] {
                    let choice = decide(&mut searcher, &course, level, nodes(1500), handle, &mut rng);
                    assert!(!choice.actions.is_empty() && choice.report.nodes <= 1500);
                    then(course.clone(), &choice.actions);
                }
                then(course.clone(), &fallback::opening_actions(&course));
                course.apply(rng.choice(course.legal_actions()).unwrap()).unwrap();
            }
        }
    }
}

#[test]
fn a_depth_limit_alone_ends_every_decision() {
    let limits = Limits { depth: Some(1), ..Limits::default() };
    let mut computer = Computer::new(Level::TOP, Rng::with_seed(1));
    for rule in [Soosorv8, Taraguchi10, Pro] {
        let mut course = start(rule, Size::square(9).unwrap());
        while is_in_opening(&course) {
            let actions = computer.act(&course, limits, &Handle::default());
            course = then(course, &actions);
        }
        assert!(course.plies().len() >= 3);
    }
}

#[test]
fn the_better_colour_is_taken() {
    // Kagetsu is a win for black under RIF.
    assert_eq!(top(&with_stones(Rif, "h8 h9 i9", 0), 1), [Action::Swap]);
    assert_eq!(top(&with_stones(Swap, "a1 h8 o15", 0), 1), [Action::Stay]);
    let careless_fourth = then(with_stones(Soosorv8, "h8 h9 i9 a1", 0), &[Action::Count { count: 2 }]);
    assert_eq!(top(&careless_fourth, 1), [Action::Stay]);
}

#[test]
fn a_weak_fourth_move_meets_ten_offers_or_the_largest_count() {
    assert_eq!(top(&with_stones(Taraguchi10, "h8 h9 i9 e5", 0), 1), [Action::Detour]);
    let named = top(&with_stones(Soosorv8, "h8 h9 i9 a1", 0), 1);
    assert!(matches!(named[..], [Action::Count { count: 6..=8 }]), "{named:?}");
}

#[test]
fn the_best_moves_are_offered_and_the_worst_is_kept() {
    let course = with_stones(Rif, "h8 h9 i9 a1", 0);
    let offers = top(&course, 1);
    let offered = then(course.clone(), &offers);
    assert!(black_chance(&mut searcher(), &offered, nodes(20_000), &Handle::default()) > 0.9);
    let point = "o1".parse().unwrap();
    assert_eq!(top(&then(course, &[offers[0], Action::Offer { point }]), 1), [Action::Keep { point }]);
}

#[test]
fn patterns_vary_from_game_to_game() {
    let size = Size::STANDARD;
    let key = |seed| {
        let course = start(Soosorv8, size);
        CanonicalKey::of_moves(then(course.clone(), &top(&course, seed)).game().moves(), size)
    };
    assert!((0..8).map(key).collect::<HashSet<_>>().len() >= 4);
}

#[test]
fn the_weakest_level_sometimes_takes_the_worse_colour() {
    let course = with_stones(Swap, "h8 h9 j10", 0);
    let answers = |level| {
        let mut computer = Computer::new(level, Rng::with_seed(1));
        (0..20).map(|_| computer.act(&course, nodes(2000), &Handle::default())).collect::<HashSet<_>>().len()
    };
    assert_eq!([answers(Level::all().next().unwrap()), answers(Level::TOP)], [2, 1]);
}

/// Plays one game at 20,000 nodes a decision, and gives the score of the seat that thinks in the opening.
fn score_against(random_seat: Seat, rule: OpeningRule, rng: &mut Rng) -> f64 {
    let mut computer = Computer::new(Level::TOP, rng.fork());
    let mut course = start(rule, Size::STANDARD);
    while let Some(prompt) = course.prompt() {
        let actions = if prompt.in_opening && prompt.seat == random_seat {
            vec![rng.choice(course.legal_actions()).unwrap()]
        } else {
            computer.act(&course, nodes(20_000), &Handle::default())
        };
        course = then(course, &actions);
    }
    course.ending().unwrap().winner.map_or(0.5, |winner| f64::from(winner != random_seat))
}

fn mean_and_margin(scores: &[f64]) -> (f64, f64) {
    let count = scores.len() as f64;
    let mean = scores.iter().sum::<f64>() / count;
    let variance = scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (100.0 * mean, 196.0 * (variance / count).sqrt())
}

/// The figures in docs/measurements.md.
#[test]
#[ignore = "a measurement: 200 games"]
fn thought_beats_random_opening_decisions() {
    let mut rng = Rng::with_seed(1);
    let means = [Soosorv8, Taraguchi10].map(|rule| {
        let score = |random_seat| score_against(random_seat, rule, &mut rng);
        let scores: Vec<_> = Seat::BOTH.into_iter().cycle().take(100).map(score).collect();
        let (mean, margin) = mean_and_margin(&scores);
        println!("{rule}: {mean:.1}% ± {margin:.1}");
        mean
    });
    assert!(means.iter().all(|&mean| mean >= 75.0));
}
