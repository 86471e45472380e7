//! Tournaments in which the engines make the openings.

use fivefold::game::{Rule, Size};
use fivefold::record::Choice;
use fivefold::round::{Action, Course, OpeningRule, Terms};

use crate::support::*;

#[test]
fn fivefold_plays_itself_under_every_opening_rule_and_the_record_keeps_each_step() {
    for opening_rule in OpeningRule::ALL.into_iter().filter(|&rule| rule != OpeningRule::Free) {
        let lab = Lab::new();
        let rule = if opening_rule.suits(Rule::Renju) { Rule::Renju } else { Rule::Standard };
        let options = format!("--rule {rule} --opening-rule {opening_rule} --draw-after 12");
        let results = lab.play(&format!("{options} --games 2 --nodes 200"));
        let sgf = records(&lab.path("out/games.sgf"));
        for ((game, record), opener) in games(&results).iter().zip(&sgf).zip(["fivefold-1", "fivefold-2"]) {
            assert!(["length", "five"].contains(&game["ending"].as_str().unwrap()), "{}", game["reason"]);
            assert_eq!(game["opening_steps"][0]["by"], opener);
            let actions: Vec<Action> = serde_json::from_value(game["opening_steps"].clone()).unwrap();
            let mut course =
                Course::new(&Terms { opening_rule, ..Terms::new(rule, Size::STANDARD) }).unwrap();
            actions.iter().for_each(|&action| course.apply(action).unwrap());
            assert!(!course.prompt().unwrap().in_opening);
            let swaps = actions.iter().filter(|&&action| action == Action::Swap).count();
            assert_eq!(game["black"] == opener, swaps % 2 == 0);

            let nodes = record.tree.main_line();
            let choices: Vec<_> =
                nodes.flat_map(|(node, _)| record.tree.notes(node).choices.clone()).collect();
            assert_eq!(choices.iter().filter(|&choice| *choice == Choice::Swap).count(), swaps);
            assert_eq!(
                choices.contains(&Choice::Offers(course.offers().to_vec())),
                !course.offers().is_empty()
            );
            assert!(course.count().is_none_or(|count| choices.contains(&Choice::Count(count))));
        }
    }
}

#[test]
fn an_engine_that_does_not_know_the_rule_is_named_before_any_game() {
    for opening_rule in ["soosorv-8", "taraguchi-10"] {
        let lab = Lab::new();
        let engines = format!("--engine a=pbrain-fivefold {} --set b.start-time=2s", mock("b", ""));
        let mut command =
            lab.tournament(&format!("{engines} --rule renju --opening-rule {opening_rule} --nodes 200"));
        fail(
            &mut command,
            &[&format!("engine \"b\" does not know the opening rule {opening_rule}"), "UNKNOWN"],
        );
        assert_eq!(lab.read("out/games.jsonl"), "");
    }
}
