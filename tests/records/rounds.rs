//! A game under an opening rule keeps its swaps, counts and offers.

use std::time::Duration;

use fastrand::Rng;
use fivefold::game::{Rule, Side, Size};
use fivefold::record::{self, Choice, GameRecord, NodeId, StatedResult};
use fivefold::round::{Action, Ending, OpeningRule, Reason, Round, Ruling, Terms};

use crate::support::*;

#[test]
fn a_round_keeps_its_swaps_count_and_offers() {
    let terms = Terms { opening_rule: OpeningRule::Soosorv8, ..Terms::new(Rule::Renju, Size::STANDARD) };
    let mut round = Round::new(terms).unwrap();
    let mut actions = Vec::from_iter(points("h8i9j8").into_iter().map(|point| Action::Place { point }));
    actions.extend([
        Action::Swap,
        Action::Place { point: point("i8") },
        Action::Count { count: 2 },
        Action::Stay,
    ]);
    actions.extend(points("i7g9").into_iter().map(|point| Action::Offer { point }));
    actions.extend([Action::Keep { point: point("g9") }, Action::Resign]);
    for action in actions {
        round.act(round.prompt().unwrap().seat, action, Duration::ZERO).unwrap();
    }
    let played = game(record::to_sgf(&GameRecord::from_round(&round)));
    assert_eq!(
        (moves(&played), played.info.opening_rule.as_deref()),
        ("h8 i9 j8 i8 g9".into(), Some("soosorv-8"))
    );
    let choices = [Choice::Count(2), Choice::Stay, Choice::Offers(points("i7g9"))];
    assert_eq!(played.tree.notes(node(&played, 4)).choices, choices);
    assert_eq!(
        played.info.result,
        Some(StatedResult { winner: Some(Side::Black), reason: Reason::Resignation })
    );
}

#[test]
fn a_game_that_was_called_off_has_no_result() {
    let mut round = Round::new(Terms::new(Rule::Renju, Size::STANDARD)).unwrap();
    round.rule(Ruling::End { ending: Ending::drawn(Reason::Aborted) }, Duration::ZERO).unwrap();
    assert_eq!(GameRecord::from_round(&round).info.result, None);
}

/// The actions as a reader of the file would work them out.
fn actions_of(game: &GameRecord) -> Vec<Action> {
    let mut actions = Vec::new();
    for node in game.tree.line_from(NodeId::ROOT).skip(1) {
        let follows_offers = matches!(actions.last(), Some(Action::Offer { .. }));
        actions.push(match game.tree.played(node).unwrap().point {
            Some(point) if follows_offers => Action::Keep { point },
            Some(point) => Action::Place { point },
            None => Action::Pass,
        });
        for choice in &game.tree.notes(node).choices {
            match choice {
                Choice::Swap => actions.push(Action::Swap),
                Choice::Stay => actions.push(Action::Stay),
                Choice::Detour => actions.push(Action::Detour),
                &Choice::Count(count) => actions.push(Action::Count { count }),
                Choice::Offers(points) => actions.extend(points.iter().map(|&point| Action::Offer { point })),
                Choice::Take(_) => panic!("a round knows who swapped"),
            }
        }
    }
    actions
}

#[test]
fn every_opening_can_be_replayed_from_its_sgf() {
    let mut random = Rng::with_seed(1);
    for opening_rule in OpeningRule::ALL {
        for _ in 0..30 {
            let terms = Terms { opening_rule, passes: true, ..Terms::new(Rule::Renju, Size::STANDARD) };
            let mut round = Round::new(terms).unwrap();
            let mut actions = Vec::new();
            while let Some(prompt) = round.prompt().filter(|prompt| prompt.move_number < 9) {
                let action = random.choice(round.course().legal_actions()).unwrap();
                round.act(prompt.seat, action, Duration::ZERO).unwrap();
                actions.push(action);
            }
            let sgf = record::to_sgf(&GameRecord::from_round(&round));
            assert_eq!(actions_of(&game(&sgf)), actions, "{sgf}");
        }
    }
}
