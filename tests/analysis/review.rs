//! The verdicts of a review.

use fivefold::analysis::{DecisionKind, Judgement, Review, annotate, review_record};
use fivefold::game::{Rule, Side, Size, parse_moves};
use fivefold::record::{Choice, GameRecord, Mark, NodeId, to_sgf};
use fivefold::round::{Action, Course, Decision, OpeningRule, Terms};
use fivefold::search::{Config, Handle, Limits, Searcher};
use serde_json::{Value, json};

use crate::commands::GAME;
use crate::program::{error, json, run_with_input, succeed, text};

fn review_input(input: &str, limit: &str) -> Value {
    serde_json::from_str(&succeed(run_with_input(&format!("review - {limit} --json"), input.as_bytes())))
        .unwrap()
}

#[test]
fn the_game_is_lost_by_the_move_that_first_allows_a_forced_loss() {
    let review = json(&format!("review {GAME} --nodes 2000"));
    let moves = review["moves"].as_array().unwrap();
    assert_eq!((moves.len(), &moves[8]["win_chance"], &review["lost_at"]), (9, &json!(1.0), &json!(6)));
    assert_eq!((&moves[5]["win_chance"], &moves[5]["forced_win"]), (&json!(0.0), &json!("black")));
    assert!(["mistake", "blunder"].contains(&moves[5]["judgement"].as_str().unwrap()));
    assert!(["f8", "g8", "k8", "l8"].contains(&moves[5]["better"]["move"].as_str().unwrap()));
    assert_eq!((&moves[7]["judgement"], &moves[7]["loss"]), (&Value::Null, &Value::Null));
    assert!(
        text(&format!("review {GAME} --nodes 2000")).contains("The game was lost at move 6, white's a1; ")
    );
}

#[test]
fn no_move_loses_an_open_game_or_one_that_was_lost_from_the_start() {
    for open in ["h8h9", "h8a1", "h8h9i8i9"] {
        assert_eq!(json(&format!("review {open} --nodes 2000"))["lost_at"], Value::Null, "{open}");
    }
    let hopeless = "(;AB[hh][ih][jh][kh]AW[aa][ac][ae]PL[W];W[gh];B[lh])";
    assert_eq!(review_input(hopeless, "--depth 2")["lost_at"], Value::Null);
}

#[test]
fn a_five_that_is_not_made_is_a_missed_win() {
    let thrown = "(;AB[aa][ab][ac][ad]AW[hh][ih][jh][kh]PL[W];W[oo];B[ae])";
    let review = review_input(thrown, "--depth 2");
    let first = &review["moves"][0];
    assert_eq!(
        (&review["lost_at"], &first["judgement"], &first["missed_win"]),
        (&json!(1), &json!("blunder"), &json!(true))
    );
    assert!(["g8", "l8"].contains(&first["better"]["move"].as_str().unwrap()));
    assert_eq!((&review["moves"][1]["judgement"], &review["start_chance"]), (&Value::Null, &json!(0.0)));
}

#[test]
fn each_open_position_has_the_figure_that_analyse_gives_it() {
    // Along the engine's own moves, a review could pass the last figure back unchanged.
    let (mut moves, mut chances) = ("h8h9j10g7".to_owned(), Vec::new());
    for _ in 0..9 {
        let best = json(&format!("analyse {moves} --rule renju --lines 1 --nodes 3000"))["lines"][0].clone();
        moves += best["move"].as_str().unwrap();
        chances.push(best["win_chance"].as_f64().unwrap());
    }
    let review = json(&format!("review {moves} --rule renju --nodes 3000"));
    let mut compared = 0;
    for (pair, chance) in review["moves"].as_array().unwrap()[3..].windows(2).zip(chances) {
        if pair.iter().all(|reviewed| reviewed["forced_win"].is_null()) {
            assert!((pair[0]["win_chance"].as_f64().unwrap() - (1.0 - chance)).abs() < 1e-9, "{review}");
            compared += 1;
        }
    }
    assert!(compared >= 4, "{review}");
}

#[test]
fn a_symmetric_position_too_has_the_figure_that_analyse_gives_it() {
    for moves in ["h8h9", "h8i9", "h8h9j10g7i9i8"] {
        let best = &json(&format!("analyse {moves} --lines 1 --nodes 3000"))["lines"][0];
        let review = json(&format!("review {moves} --nodes 3000"));
        let last = review["moves"].as_array().unwrap().last().unwrap();
        let total = last["win_chance"].as_f64().unwrap() + best["win_chance"].as_f64().unwrap();
        assert!((total - 1.0).abs() < 1e-9, "{moves}: {total}");
    }
}

#[test]
fn a_set_opening_is_not_judged() {
    let psq = |times: [u32; 4]| {
        let moves: String =
            ["1,1", "8,8", "1,15", "15,1"].iter().zip(times).map(|(at, ms)| format!("{at},{ms}\n")).collect();
        format!("Piskvorky 15x15, 0:0, 0\n{moves}9,9,40\na.zip\nb.zip\n-1\n")
    };
    let marks = |review: Value| {
        review["moves"].as_array().unwrap()[..4].iter().filter(|m| !m["judgement"].is_null()).count()
    };
    let set = review_input(&psq([0; 4]), "--nodes 1000");
    assert_eq!((&set["opening_moves"], set["moves"][4]["loss"].is_number()), (&json!(4), true));
    assert_eq!(marks(set), 0);
    assert!(marks(review_input(&psq([40; 4]), "--nodes 1000")) > 0);
}

#[test]
fn a_review_goes_through_a_pass() {
    let review =
        review_input("(;GM[4]SZ[15];B[hh];W[];B[ih];W[aa];B[jh];W[];B[kh];W[lh];B[gh])", "--nodes 500");
    let numbers: Vec<_> =
        review["moves"].as_array().unwrap().iter().map(|m| m["number"].as_u64().unwrap()).collect();
    assert_eq!((numbers, &review["moves"][6]["forced_win"]), (vec![1, 3, 4, 5, 7, 8, 9], &json!("black")));
}

/// A game under an opening rule, with each choice after its number of moves.
fn opened(rule: Rule, opening_rule: &str, moves: &str, choices: &[(usize, Choice)]) -> (GameRecord, Review) {
    let mut record = GameRecord::from_moves(rule, Size::STANDARD, &parse_moves(moves).unwrap());
    record.info.opening_rule = Some(opening_rule.to_owned());
    for (after, choice) in choices {
        let (node, _) = record.tree.main_line().nth(after - 1).unwrap();
        record.tree.notes_mut(node).choices.push(choice.clone());
    }
    let limits = Limits { nodes: Some(4000), ..Limits::default() };
    let mut searcher = Searcher::new(Config::default());
    let review = review_record(&record, &mut searcher, limits, &Handle::default(), &mut |_| {}).unwrap();
    (record, review)
}

#[test]
fn a_swap_is_judged_and_the_balancing_stones_are_not() {
    // Black has two stones in the centre, and white one in a corner.
    for (choice, player, judgement) in
        [(Choice::Stay, Side::White, Some(Judgement::Blunder)), (Choice::Swap, Side::Black, None)]
    {
        let (mut record, review) = opened(Rule::Freestyle, "swap2", "h8a1i9g7", &[(3, choice)]);
        assert!(review.moves[..3].iter().all(|laid| laid.judgement.is_none() && laid.loss.is_none()));
        let [swap] = &review.decisions[..] else { panic!("{review:?}") };
        assert_eq!(
            (swap.kind, swap.after, swap.player, swap.judgement),
            (DecisionKind::Swap, 3, player, judgement)
        );
        assert_eq!(swap.better.as_deref(), judgement.map(|_| "black"));
        annotate(&mut record, &review);
        let (third, _) = record.tree.main_line().nth(2).unwrap();
        assert!(record.tree.notes(third).comment.contains(&format!("chooses {player}")));
    }
    // Without its choices, or under a rule that we do not know, the opening is left alone.
    for name in ["swap2", "Sakata"] {
        let (_, review) = opened(Rule::Freestyle, name, "a1h8o1a15o15i9", &[]);
        assert!(
            review.decisions.is_empty() && review.moves[..5].iter().all(|laid| laid.loss.is_none()),
            "{name}"
        );
    }
}

#[test]
fn offers_are_as_good_as_the_worst_and_white_should_keep_that_one() {
    let choices = [(3, Choice::Stay), (4, Choice::Offers(parse_moves("g7a1").unwrap()))];
    for (kept, is_wrong) in [("g7", true), ("a1", false)] {
        let (_, review) = opened(Rule::Renju, "rif", &format!("h8h9i9i8{kept}"), &choices);
        assert!(review.moves.iter().all(|laid| laid.judgement.is_none()));
        let [_, offer, keep] = &review.decisions[..] else { panic!("{review:?}") };
        assert_eq!((offer.kind, offer.player, &*offer.choice), (DecisionKind::Offer, Side::Black, "g7 a1"));
        assert!(offer.judgement.is_some() && !offer.better.as_ref().unwrap().contains("a1"), "{offer:?}");
        assert_eq!((keep.player, keep.better.as_deref()), (Side::White, is_wrong.then_some("a1")));
    }
}

#[test]
fn every_decision_of_a_played_round_is_found_in_its_record_with_its_player() {
    let mut random = fastrand::Rng::with_seed(1);
    let limits = Limits { nodes: Some(50), ..Limits::default() };
    let mut searcher = Searcher::new(Config { hash_bytes: 1 << 20, ..Config::default() });
    for opening_rule in OpeningRule::ALL.repeat(6) {
        let terms = |rule| Terms { opening_rule, ..Terms::new(rule, Size::STANDARD) };
        let mut course = Course::new(&terms(Rule::Renju)).or(Course::new(&terms(Rule::Standard))).unwrap();
        let mut record = GameRecord::new(Some(course.position().rule), Size::STANDARD);
        record.info.opening_rule = Some(opening_rule.to_string());
        let (mut node, mut made) = (NodeId::ROOT, Vec::new());
        while let Some(prompt) = course.prompt().filter(|prompt| prompt.in_opening) {
            let mut actions = course.legal_actions();
            actions.retain(|action| !matches!(action, Action::Withdraw { .. }));
            let action = random.choice(actions).unwrap();
            match prompt.decision {
                Decision::Swap { .. } => made.push((DecisionKind::Swap, prompt.seat)),
                Decision::Offer { .. } if course.offers().is_empty() => {
                    made.push((DecisionKind::Offer, prompt.seat))
                }
                Decision::Keep => made.push((DecisionKind::Keep, prompt.seat)),
                _ => {}
            }
            course.apply(action).unwrap();
            node = record.add_action(node, action);
        }
        let review = review_record(&record, &mut searcher, limits, &Handle::default(), &mut |_| {}).unwrap();
        let found: Vec<_> = review.decisions.iter().map(|it| (it.kind, course.seat_of(it.player))).collect();
        assert_eq!((found, review.opening_moves), (made, course.plies().len()), "{}", to_sgf(&record));
    }
}

#[test]
fn the_opening_rule_comes_from_any_spelling_or_from_the_option() {
    let database = include_str!("../fixtures/records/database.rif");
    let decisions = review_input(database, "--nodes 300")["decisions"].as_array().unwrap().clone();
    let choices: Vec<_> = decisions.iter().map(|decision| decision["choice"].as_str().unwrap()).collect();
    assert_eq!(choices, ["black", "black", "i7 g9 g7", "i7"]);
    assert_eq!(json("review a1h8o1a15o15i9 --opening-rule swap2 --nodes 300")["opening_moves"], 5);
    assert_eq!(json("review h8h9 --opening-rule soosorv-8 --nodes 300")["rule"], "renju");
    assert!(error("review a1b2 --size 5 --opening-rule taraguchi-10", "").contains("taraguchi-10"));
}

#[test]
fn annotating_keeps_the_game_and_what_it_had() {
    let (mut record, review) = opened(Rule::Freestyle, "free", GAME, &[]);
    let before: Vec<_> = record.tree.main_line().collect();
    let (fifth, sixth) = (before[4].0, before[5].0);
    record.tree.notes_mut(sixth).comment = "A slip.".to_owned();
    annotate(&mut record, &review);
    assert_eq!(record.tree.main_line().collect::<Vec<_>>(), before);
    let notes = record.tree.notes(sixth);
    assert!(notes.comment.starts_with("A slip.\n") && notes.comment.ends_with("The game was lost here."));
    assert!(matches!(notes.mark, Some(Mark::Bad | Mark::VeryBad)));
    assert_eq!(record.tree.children(fifth).count(), 2);
}
